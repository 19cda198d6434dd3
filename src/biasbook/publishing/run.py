"""One run of a study: check the input, collect, execute the chapters, write the report."""

import json
import platform
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from biasbook.errors import UserError
from biasbook.params import StudyParams
from biasbook.publishing import cells
from biasbook.publishing.execute import execute
from biasbook.publishing.report import write_report
from biasbook.storage import folder
from biasbook.storage.hashing import file_sha256
from biasbook.studies import STUDIES, Study

FORMAT = 1
_LIBRARIES = [
    "biasbook",
    "numpy",
    "pandas",
    "scipy",
    "statsmodels",
    "bambi",
    "pymc",
    "nutpie",
    "papermill",
    "scikit-learn",
]


def run(
    study: Study,
    chapters: list[str],
    params: StudyParams,
    *,
    teaching: bool = False,
    collecting: AbstractContextManager[None] | None = None,
) -> Path:
    """Run the chapters into `params.output_dir`, and return the report's path.

    An earlier run's outputs are removed only once the input is known to be good and the replies are in.
    `collecting` is held while they are asked for.
    """
    out = Path(params.output_dir).expanduser()
    every = STUDIES.values()  # the folder's last run may have been another study's
    replaced = folder.outputs(
        out, [name for one in every for name in one.chapters], [name for one in every for name in one.private]
    )
    for path in [*study.steps.own_files(params), params.records.folder]:
        if any(path.resolve().is_relative_to(output.resolve()) for output in replaced):
            raise UserError(f"{path} lies among the outputs that this run replaces. Give -o another folder.")
        if path.is_dir() and path != params.records.folder and out.resolve().is_relative_to(path.resolve()):
            raise UserError(
                f"The run folder lies in {path}, which is the input. Give -o a folder outside it."
            )
    study.steps.check(params)
    with folder.claim(out):
        given = params.model_dump(mode="json", exclude_defaults=True)
        with collecting or nullcontext():
            given |= study.steps.collect(params, chapters)
        folder.remove(replaced)
        sources = {name: cells.read_source(study.chapters[name]) for name in chapters}
        facts = _facts(study, params) | {
            "chapters": {name: cells.code_digest(nb) for name, nb in sources.items()}
        }
        try:
            for name, source in sources.items():
                notebook = source if teaching else cells.without(source, cells.COURSE)
                executor = _execute_privately if study.private else execute
                executor(notebook, out / f"{name}.ipynb", given, label=f"{study.name}/{name}")
            write_report(
                out / "report.html", study, facts, [cells.read(out / f"{c}.ipynb") for c in chapters]
            )
            facts["complete"] = True
        finally:
            (out / "run.json").write_text(json.dumps(facts, indent=1) + "\n", encoding="utf-8", newline="\n")
    return out / "report.html"


def is_current(study: Study, chapters: list[str], params: StudyParams) -> bool:
    """Whether the run folder has these chapters, finished, from the same code, parameters and inputs."""
    out = Path(params.output_dir).expanduser()
    code = {name: cells.code_digest(cells.read(study.chapters[name])) for name in chapters}
    try:
        then, now = json.loads((out / "run.json").read_text(encoding="utf-8")), _facts(study, params)
        moved = {name: now["parameters"][name] for name in ("output_dir", "records_dir")}
        return (
            then["complete"]
            and (out / "tables" / f"{study.headline.table}.csv").is_file()
            and code.items() <= then["chapters"].items()
            and then["parameters"] | moved == now["parameters"]
            and then["inputs"] == now["inputs"]
            and not study.steps.unasked(params)
        )
    except (OSError, ValueError, KeyError, UserError):  # the run itself says what is wrong
        return False


def _execute_privately(notebook: NotebookNode, target: Path, given: dict[str, Any], *, label: str) -> None:
    """A traceback or a library's warning can quote a letter. So a notebook leaves `private/` only once it has
    finished, and with nothing but what it put on its page."""
    draft = target.parent / folder.PRIVATE / target.name
    execute(notebook, draft, given, label=label)
    executed = cells.read(draft)
    for cell in executed.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if cells.about(output)]
    cells.write(executed, target)
    draft.unlink()


def _facts(study: Study, params: StudyParams) -> dict[str, Any]:
    versions = {"python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):
            versions[library] = version(library)
    inputs: dict[str, str] = {}
    for path in study.steps.own_files(params):
        name = path.resolve().name if path.is_dir() else path.name
        inputs[f"{name} ({len(inputs) + 1})" if name in inputs else name] = file_sha256(path)
    inputs |= {name: file.sha256 for name, file in study.steps.public_files(params).items()}
    return {
        "format": FORMAT,
        "study": study.name,
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "complete": False,
        "parameters": params.model_dump(mode="json"),
        "versions": versions,
        "inputs": inputs,
    }
