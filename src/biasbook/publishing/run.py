"""One run of a study: check the input, collect, execute the chapters, write the report."""

import json
import platform
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from biasbook.errors import UserError
from biasbook.params import StudyParams
from biasbook.publishing import cells
from biasbook.publishing.execute import execute
from biasbook.publishing.report import write_report
from biasbook.storage import folder
from biasbook.storage.hashing import file_sha256
from biasbook.studies import Study

FORMAT = 1
_LIBRARIES = ["biasbook", "numpy", "pandas", "scipy", "statsmodels", "bambi", "pymc", "nutpie", "papermill"]


def run(study: Study, chapters: list[str], params: StudyParams, *, teaching: bool = False) -> Path:
    """Run the chapters into `params.output_dir`, and return the report's path.

    An earlier run's outputs are removed only once the input is known to be good and the replies are in.
    """
    out = Path(params.output_dir).expanduser()
    replaced = folder.outputs(out, study.chapters)
    for path in [*study.steps.own_files(params), params.records.folder]:
        if any(path.resolve().is_relative_to(output.resolve()) for output in replaced):
            raise UserError(f"{path} lies among the outputs that this run replaces. Give -o another folder.")
    study.steps.check(params)
    with folder.claim(out):
        given = params.model_dump(mode="json", exclude_defaults=True) | study.steps.collect(params)
        folder.remove(replaced)
        sources = {name: cells.read(study.chapters[name]) for name in chapters}
        facts = _facts(study, params) | {
            "chapters": {name: cells.code_digest(nb) for name, nb in sources.items()}
        }
        try:
            for name, source in sources.items():
                notebook = source if teaching else cells.without(source, cells.COURSE)
                execute(notebook, out / f"{name}.ipynb", given, label=f"{study.name}/{name}")
            write_report(
                out / "report.html", study.title, facts, [cells.read(out / f"{c}.ipynb") for c in chapters]
            )
            facts["complete"] = True
        finally:
            (out / "run.json").write_text(json.dumps(facts, indent=1) + "\n", encoding="utf-8", newline="\n")
    return out / "report.html"


def _facts(study: Study, params: StudyParams) -> dict[str, Any]:
    versions = {"python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):
            versions[library] = version(library)
    inputs = {path.name: file_sha256(path) for path in study.steps.own_files(params)}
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
