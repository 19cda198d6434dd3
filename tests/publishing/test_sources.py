"""The source notebooks, and the stored runs made from them."""

import ast
import re

import pytest

from biasbook.publishing import cells, edition
from biasbook.storage.hashing import file_sha256
from biasbook.storage.resources import resource
from biasbook.studies import STUDIES, notebooks

CHAPTERS = [
    pytest.param(study, path, id=name) for study in STUDIES.values() for name, path in study.chapters.items()
]
RUNS = [pytest.param(run, id=run.name) for run in edition.runs()]
REFRESH = "run `biasbook build --publish`"


def test_sources_have_no_outputs():
    paths = list(resource("notebooks").glob("*/*.ipynb"))
    assert paths and not [path for path in paths for cell in cells.read(path).cells if cell.get("outputs")]


@pytest.mark.parametrize(("study", "path"), CHAPTERS)
def test_the_parameters_cell_is_the_models_defaults_as_literals(study, path):
    first, second = [cell for cell in cells.read(path).cells if cell.cell_type == "code"][:2]
    assert "parameters" in cells.tags(first) and "Params.from_notebook(globals())" in second.source
    written = {line.targets[0].id: ast.literal_eval(line.value) for line in ast.parse(first.source).body}
    assert written == study.steps.Params().model_dump()


@pytest.mark.parametrize("run", RUNS)
def test_a_stored_run_has_the_sources_code_parameters_and_inputs(run):
    facts = run.stored_facts()
    assert facts["chapters"] == {
        name: cells.code_digest(cells.read(path)) for name, path in run.study.chapters.items()
    }, REFRESH
    assert facts["parameters"] == run.params.model_dump(mode="json"), REFRESH
    assert {path.name: file_sha256(path) for path in run.study.steps.own_files(run.params)}.items() <= facts[
        "inputs"
    ].items(), REFRESH


def test_stored_pages_have_their_sources_code():
    pages = {
        run.stored / f"{name}.ipynb": run.study.chapters[name] for run in edition.runs() for name in run.shown
    }
    pages |= {
        resource(*edition.RUNS.parts, edition.SUMMARIES, path.name): path
        for path in notebooks(edition.SUMMARIES).values()
    }
    for stored, source in pages.items():
        page = cells.without(cells.read(stored), {cells.INJECTED, "lifted"})
        assert cells.code_digest(page) == cells.code_digest(cells.read(source)), f"{stored.name}: {REFRESH}"


def test_stored_pages_hold_no_log_or_path_and_each_figure_has_alt_text():
    figures = 0
    for path in resource(*edition.RUNS.parts).glob("*/*.ipynb"):
        assert not re.search(
            r'[" ](/home/|/Users/|/tmp/|/root/|[A-Z]:\\\\)', path.read_text(encoding="utf-8")
        ), path.name
        for cell in cells.read(path).cells:
            assert {output.output_type for output in cell.get("outputs", [])} <= {"display_data"}, path.name
            if images := [output for output in cell.get("outputs", []) if "image/png" in output.data]:
                assert len(images) == 1 and len(cell.metadata.mystnb.image.alt) > 20
                figures += 1
    assert figures > 5
