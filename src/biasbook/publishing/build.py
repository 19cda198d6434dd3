"""Build the book: stage its sources, execute what can be executed, and render it."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from biasbook import progress
from biasbook.errors import DataUnavailable, RunFailed, UserError
from biasbook.publishing import cells, edition
from biasbook.publishing.edition import RUNS, SUMMARIES, Run
from biasbook.publishing.execute import execute
from biasbook.publishing.run import run as run_study
from biasbook.storage import folder
from biasbook.storage.records import looking_up_only
from biasbook.storage.resources import resource
from biasbook.studies import notebooks


def build(root: Path, *, publish: bool = False) -> Path:
    """Write `root/_build/html`, and return its first page. With `publish`, refresh the stored runs too."""
    if publish and not resource("pyproject.toml").is_file():
        raise UserError("--publish rewrites the stored runs in the book's sources, so it needs a checkout.")
    stage = stage_sources(root)
    for run in edition.runs():
        try:
            _execute_run(run, stage)
        except DataUnavailable as error:
            if publish:
                raise
            _use_stored(run, stage)
            stored = ", ".join([*run.shown, "tables"])
            progress.note(f"{error}\nThese parts of the run '{run.name}' are stored copies: {stored}")
    execute_summaries(stage)
    index = render(stage, root)
    if publish:
        shutil.rmtree(resource(*RUNS.parts))
        shutil.copytree(stage / RUNS, resource(*RUNS.parts))
    return index


def stage_sources(root: Path) -> Path:
    """A fresh copy of the book's sources and stored runs, under `root/_build`."""
    stage = root.resolve() / "_build" / "stage"
    folder.remove([stage])
    shutil.copytree(resource("book"), stage / "book", copy_function=shutil.copyfile)
    for name in ("_config.yml", "_toc.yml"):
        shutil.copyfile(resource(name), stage / name)
    return stage


def _execute_run(run: Run, stage: Path) -> None:
    out = stage / RUNS / run.name
    folder.remove([out])
    advice = f"`python tools/record_letters.py {run.name}` makes them."
    with looking_up_only(advice), contextlib.chdir(stage):  # so that no page holds a path of this machine
        run_study(run.study, list(run.study.chapters), run.params, teaching=True)
    for name, source in run.study.chapters.items():
        executed = out / f"{name}.ipynb"
        if name in run.shown:
            cells.write(cells.as_page(cells.read(source), cells.read(executed)), executed)
        else:
            executed.unlink()
    if made := sorted({path.parent.name for path in (out / "records").glob("*/*")}):
        raise UserError(
            f"The run '{run.name}' needs records of {', '.join(made)} that do not ship with biasbook. "
            "`python tools/record_refits.py` makes them."
        )
    folder.remove(
        [out / "report.html", out / "records", out / folder.PRIVATE, *out.glob(f"{folder.MARKER}*")]
    )


def _use_stored(run: Run, stage: Path) -> None:
    out, facts = stage / RUNS / run.name, run.stored_facts()
    shutil.copytree(run.stored, out, copy_function=shutil.copyfile, dirs_exist_ok=True)
    notice = (
        f"This chapter is a stored copy, executed on {facts['date'][:10]}. "
        "Its data could not be had when this book was built."
    )
    for name in run.shown:
        source, stored = cells.read(run.study.chapters[name]), out / f"{name}.ipynb"
        if cells.code_digest(source) != facts["chapters"][name]:
            raise UserError(
                f"The code of {run.study.name}/{name} has changed since it was stored, and its data "
                "cannot be had. "
                "Connect to the network, or set BIASBOOK_MIRROR."
            )
        cells.write(cells.as_page(source, cells.read(stored), notice=notice), stored)


def execute_summaries(stage: Path) -> None:
    """The pages that read only the runs' tables."""
    out = stage / RUNS / SUMMARIES
    folder.remove([out])
    for name, path in notebooks(SUMMARIES).items():
        source, target = cells.read(path), out / f"{name}.ipynb"
        given = {"runs_dir": RUNS.as_posix(), "output_dir": (RUNS / SUMMARIES).as_posix()}
        execute(source, target, given, label=f"{SUMMARIES}/{name}", cwd=stage)
        executed = cells.without(cells.read(target), {cells.INJECTED})
        cells.write(cells.as_page(source, executed), target)
    folder.remove(out.glob(f"{folder.MARKER}*"))


def render(stage: Path, root: Path) -> Path:
    """Run Jupyter Book with warnings as errors."""
    html = root / "_build" / "html"
    folder.remove([html, root / "_build" / ".doctrees", root / "_build" / "jupyter_execute"])
    progress.note("Rendering the book")
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", str(stage)]
    options = ["--path-output", str(root), "--warningiserror", "--keep-going", "--nitpick", "--quiet"]
    environment = os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(
        command + options, capture_output=True, encoding="utf-8", errors="replace", env=environment
    )
    if done.returncode or not (html / "index.html").is_file():
        raise RunFailed(
            f"Jupyter Book could not render the book:\n{done.stderr.partition('Traceback')[0] or done.stderr}"
        )
    return html / "index.html"
