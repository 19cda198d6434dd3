"""The source notebooks, and the stored runs made from them."""

import ast
import re
from symtable import symtable

import pytest
from chapters import executed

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
    first, second, *_ = (cell for cell in cells.read_source(path).cells if cell.cell_type == "code")
    assert "parameters" in cells.tags(first) and "Params.from_notebook(globals())" in second.source
    written = {line.targets[0].id: ast.literal_eval(line.value) for line in ast.parse(first.source).body}
    assert written.items() <= study.steps.Params().model_dump().items()


@pytest.mark.parametrize(("study", "path"), CHAPTERS)
def test_a_chapter_reuses_no_parameters_name_and_imports_from_the_top(study, path):
    first, *rest = (cell.source for cell in cells.read_source(path).cells if cell.cell_type == "code")
    assert all("  # " in line for line in first.splitlines()[:4])
    code = "\n".join(rest)
    assigned = {
        name.get_name() for name in symtable(code, path.name, "exec").get_symbols() if name.is_assigned()
    }
    assert not assigned & set(study.steps.Params.model_fields)
    allowed = {"biasbook", *(f"biasbook.{name}" for name in (study.name, "stats", "page", "plots", "course"))}
    imported = re.findall(r"(?m)^\s*from (biasbook\S*) import", code)
    assert {name for name in imported if not name.startswith("biasbook.stats.")} <= allowed


@pytest.mark.parametrize("run", RUNS)
def test_a_stored_run_has_the_sources_code_parameters_and_inputs(run):
    facts = run.stored_facts()
    assert facts["chapters"] == {
        name: cells.code_digest(cells.read(path)) for name, path in run.chapters.items()
    }, REFRESH
    assert facts["parameters"] == run.params.model_dump(mode="json"), REFRESH
    assert {path.name: file_sha256(path) for path in run.study.steps.own_files(run.params)}.items() <= facts[
        "inputs"
    ].items(), REFRESH


def test_the_edition_has_each_transformer_before_and_after_both_maskings():
    table = edition.stored_tables("reviews")
    scores = table("leakage").query("classifier != 'linear' and condition != 'original'")
    wide = scores.pivot(index="classifier", columns="condition", values="macro_f1")
    assert wide.shape == (3, 3) and len(scores.query("macro_f1_low < macro_f1 < macro_f1_high")) == 9
    changes = table("masking").query("classifier != 'linear'").set_index(["classifier", "condition"])
    expected = wide.sub(wide["degendered"], axis=0).drop(columns="degendered").stack()
    assert changes["macro_f1"].to_dict() == pytest.approx(expected.to_dict(), abs=1e-6)


def test_stored_pages_have_their_sources_code():
    pages = {resource(f"{chapter.page}.ipynb"): chapter.source for chapter in edition.chapters()}
    assert set(pages.values()) == set(resource("notebooks").glob("*/*.ipynb"))
    for stored, source in pages.items():
        page = cells.without(cells.read(stored), {cells.INJECTED})
        assert cells.code_digest(page) == cells.code_digest(cells.read(source)), f"{stored.name}: {REFRESH}"


@pytest.mark.parametrize("name", ["private", "records"])
def test_no_stored_run_has_a_private_folder_or_records(name):
    assert not list(resource(*edition.RUNS.parts).glob(f"*/{name}"))


def test_stored_pages_hold_no_log_or_path_and_each_figure_has_alt_text():
    figures, kinds = 0, {"display_data", "execute_result", "stream"}
    for path in resource(*edition.RUNS.parts).glob("*/*.ipynb"):
        assert not re.search(
            r'[" ](/home/|/Users/|/tmp/|/root/|[A-Z]:\\\\)', path.read_text(encoding="utf-8")
        ), path.name
        for cell in cells.read(path).cells:
            assert {output.output_type for output in cell.get("outputs", [])} <= kinds, path.name
            assert cell.get("outputs", []) == cells.shown(cell), path.name
            if images := [output for output in cells.shown(cell) if "image/png" in output.get("data", {})]:
                assert len(images) == 1 and len(cell.metadata.mystnb.image.alt) > 20
                figures += 1
    assert figures > 5


@pytest.mark.parametrize("chapter", edition.chapters(), ids=lambda chapter: chapter.page)
def test_a_source_installs_itself_first_and_its_cells_are_short(chapter):
    setup, *code = (cell for cell in cells.read(chapter.source).cells if cell.cell_type == "code")
    assert cells.SETUP in cells.tags(setup)
    for cell in code:
        folded = cells.tags(cell) & {"hide-input", "remove-input", "remove-cell"}
        assert len(cell.source.splitlines()) <= (65 if folded else 26), cell.source[:80]


@pytest.mark.parametrize(
    ("run", "tables", "figures", "not_results"),
    [
        ("released", 8, 9, {"Table 1", "Figure 1"}),
        ("public", 13, 9, {"Table 2", "Table 3"}),
        ("reviews", 14, 3, {"Figure 1", "Table 5", "Table 6", "Table 7"}),
    ],
)
def test_the_replication_page_has_every_result_of_each_paper(run, tables, figures, not_results):
    rows = edition.stored_tables(edition.SUMMARIES)("replication").query("run == @run")
    listed = {
        f"{kind} {number}"
        for kind, numbers in re.findall(r"(Table|Figure)s? ([\d, ]+)", ";".join(rows["exhibit"]))
        for number in re.findall(r"\d+", numbers)
    }
    every = {f"Table {n + 1}" for n in range(tables)} | {f"Figure {n + 1}" for n in range(figures)}
    assert listed == every - not_results
    assert rows.query("verdict in ['differs', 'cannot be checked']")["why"].notna().all()
    assert ("reproduced" in set(rows["verdict"])) == (run == "released")


@pytest.mark.parametrize(
    ("ours", "reach", "verdict"),
    [
        (0.08, 0.03, "replicated"),
        (0.02, 0.01, "same direction"),
        (0.3, 0.05, "same direction"),
        (0.1, 0.2, "cannot be checked"),
        (0.01, 0.03, "differs"),
        (-0.1, 0.03, "differs"),
    ],
)
def test_the_replication_rule_on_a_printed_effect_of_a_tenth(ours, reach, verdict, tmp_path):
    page = cells.read(notebooks(edition.SUMMARIES)["replication"])
    rule = executed(page, until="def rule(", output_dir=str(tmp_path))["rule"]
    assert (
        rule(0.1, ours, ours - reach, ours + reach)
        == rule(-0.1, -ours, -ours - reach, reach - ours)
        == verdict
    )
