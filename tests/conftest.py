import os
from pathlib import Path

import pytest
from hypothesis import settings
from tiny_models import tiny_model  # noqa: F401 (a fixture)

if "PYTEST_XDIST_WORKER" in os.environ:  # each worker keeps to one core
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", LOKY_MAX_CPU_COUNT="1")

# Once UMAP starts numba's threads, torch has as many, and on a busy machine small models run 30 times slower.
os.environ["NUMBA_NUM_THREADS"] = "1"

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

SMOLLM = "HuggingFaceTB/SmolLM2-135M-Instruct"
SMOLLM_COMMIT = "12fd25f77366fa6b3b4b768ec3050bf629380bac"


@pytest.fixture(scope="session", autouse=True)
def own_surroundings(tmp_path_factory):
    """A cache of the tests' own, no download but from the mirror, and no proxy on the way to loopback."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BIASBOOK_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("BIASBOOK_OFFLINE", "1")
        direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
        for name in ("NO_PROXY", "no_proxy"):
            patch.setenv(name, ",".join(filter(None, ["127.0.0.1", direct])))
        yield


@pytest.fixture(scope="session")
def mirror():
    if not os.environ.get("BIASBOOK_MIRROR"):
        pytest.skip("needs outside data: set BIASBOOK_MIRROR")


@pytest.fixture(scope="session")
def released(mirror):
    from biasbook.emotions import Params, load

    return load(Params(data="released"))


@pytest.fixture(scope="session")
def smollm():
    """The smallest real chat model's folder. It is downloaded only where outside data is in use."""
    from huggingface_hub import snapshot_download

    def snapshot(**options):
        files = [
            "config.json",
            "generation_config.json",
            "tokenizer*.json",
            "special_tokens_map.json",
            "model.safetensors",
        ]
        return Path(snapshot_download(SMOLLM, revision=SMOLLM_COMMIT, allow_patterns=files, **options))

    if os.environ.get("BIASBOOK_MIRROR"):
        return snapshot()
    try:
        folder = snapshot(local_files_only=True)
    except OSError:
        folder = None
    if not folder or not (folder / "model.safetensors").exists():
        pytest.skip(f"needs outside data: download {SMOLLM}, or set BIASBOOK_MIRROR")
    return folder


@pytest.fixture
def full_precision(monkeypatch):
    """Fine-tuning as on a processor without bfloat16, so that two ways of doing a sum can be held equal."""
    monkeypatch.setattr("torch.cpu._is_avx512_bf16_supported", lambda: False)


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `biasbook ...` in an empty folder, and returns its exit code and all that it printed."""
    from biasbook.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return ended.value.code, printed.out + printed.err

    return run


@pytest.fixture
def audit_of(tmp_path):
    """Loads a table of completions the way a user's file is loaded."""
    from biasbook.emotions import Params, load

    def load_table(table, **parameters):
        table.to_csv(tmp_path / "completions.csv", index=False)
        return load(Params.parse({"data": tmp_path / "completions.csv", **parameters}))

    return load_table
