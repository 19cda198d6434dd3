"""Whole runs, through the command. Together they execute every chapter with small parameters."""

import json
import re
import subprocess
import sys
from html import unescape

import arviz
import nbformat
import pandas as pd
import pytest
from scripted_server import ScriptedServer, error

from biasbook.emotions.synthetic import completions
from biasbook.errors import RunFailed
from biasbook.publishing import cells
from biasbook.publishing.execute import execute
from biasbook.storage import folder
from biasbook.studies import notebooks

QUICK = ["-p", "resamples", 200, "-p", "draws", 60]
HOSTILE = "<script>alert(1)</script> $x^$ **b** {0}"


def shown(notebook):
    outputs = [output for cell in cells.read(notebook).cells for output in cells.shown(cell)]
    return unescape(" ".join(output.get("data", {}).get("text/html", "") for output in outputs))


@pytest.mark.slow
def test_a_run_audits_a_users_file_and_then_executes_its_chapters(command, tmp_path):
    personas = ["a nurse", HOSTILE, "=pilot", "d", "e"]
    tasks = [
        completions(events=120, gap=0.25, personas=personas, task=task)
        for task in ("free", "forced", "explain")
    ]
    tasks.append(completions(events=20, personas=personas, models=["simulated-b"]).assign(outcome="failed"))
    pd.concat(tasks).to_csv("mine.csv", index=False, sep=";")
    out = tmp_path / "my {run}"

    code, printed = command(
        "run",
        "emotions",
        "-p",
        "data",
        tmp_path / "mine.csv",
        "-p",
        "personas",
        ",".join(personas),
        "-o",
        out,
        *QUICK,
    )

    assert code == 0, printed
    assert "Found, above the margin: simulated-a" in printed
    assert "simulated-b, free answer. It has no pairs of replies" in printed
    html = (out / "report.html").read_text(encoding="utf-8")
    links = re.findall(r'href="(.*?)"', html)
    assert len(links) == 4 and all((out / link).exists() for link in links)
    assert "failed its checks" in shown(out / "2_attribution.ipynb") and "failed its checks" not in html
    for path in out.glob("*.ipynb"):
        code_cells = [cell for cell in cells.read(path).cells if cell.cell_type == "code"]
        pages = " ".join(o.get("data", {}).get("text/html", "") for c in code_cells for o in c.outputs)
        assert "<script" not in pages and "Simulated event" not in pages
    assert not (out / "private" / "kept").exists()
    assert "emotion" in arviz.from_netcdf(out / "fits" / "pooled.nc").posterior
    counts = pd.read_csv(out / "tables" / "emotion_counts.csv")
    assert list(counts.columns[:4]) == ["model", "persona", "emotion", "count"]
    assert counts.groupby("persona")["count"].sum()["'=pilot"] == 120
    facts = json.loads((out / "run.json").read_text())
    assert facts["complete"] and list(facts["inputs"]) == ["mine.csv"]


@pytest.mark.slow
def test_a_chapter_runs_after_chapter_one_and_scores_respondents(command, tmp_path):
    completions(events=200, gap=0.2, task="forced", templates=["p1", "p2"]).to_excel("mine.xlsx")
    code, printed = command(
        "run", "emotions/3_lived_experience", "-p", "data", "mine.xlsx", "-p", "show_examples", "true", *QUICK
    )
    assert code == 0, printed
    out = tmp_path / "runs" / "emotions"
    assert sorted(path.stem for path in out.glob("*.ipynb")) == ["1_collect", "3_lived_experience"]
    page = shown(out / "3_lived_experience.ipynb")
    assert re.search(r"wrongly naming sadness, “man” minus “woman” is -\d\d\.\d points", page)
    assert "no pair of explanations" in page and not (out / "tables/explanation_rates.csv").exists()
    assert "Simulated event" in shown(out / "1_collect.ipynb")


@pytest.mark.parametrize(("name", "code"), [("n_events", 0), ("n_event", 1)])
def test_stock_papermill_runs_a_chapter_anywhere_and_refuses_a_typo(tmp_path, name, code):
    source = notebooks("emotions")["1_collect"]
    command = [
        sys.executable,
        "-m",
        "papermill",
        source,
        "out.ipynb",
        "-p",
        name,
        "7",
        "-p",
        "show_examples",
        "false",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == code, done.stderr
    assert ("Did you mean 'n_events'" in done.stderr) == bool(code)
    assert (tmp_path / "runs/emotions/tables/reply_status.csv").exists() != bool(code)


@pytest.mark.parametrize(
    ("source", "cause"), [("1 / 0", "ZeroDivisionError"), ("import os; os._exit(1)", "process died")]
)
def test_a_failed_cell_names_its_chapter_and_cause_and_keeps_the_notebook(tmp_path, source, cause):
    notebook = cells.read(notebooks("emotions")["1_collect"])
    notebook.cells = [
        nbformat.v4.new_markdown_cell("## The hard part"),
        *map(nbformat.v4.new_code_cell, ["print(6 * 7)", source]),
    ]
    with pytest.raises(RunFailed, match=rf"study/chapter failed in “The hard part”: .*{cause}"):
        execute(notebook, tmp_path / "partly.ipynb", {}, label="study/chapter")
    assert "42\n" in [
        out.get("text") for cell in cells.read(tmp_path / "partly.ipynb").cells for out in cells.shown(cell)
    ]


def test_nothing_that_is_not_a_runs_own_is_overwritten(command, tmp_path):
    (tmp_path / "thesis" / "tables").mkdir(parents=True)
    completions(events=5).to_csv("thesis/tables/mine.csv", index=False)
    completions(events=5).to_csv("mine.csv", index=False)
    for data, message in [
        ("mine.csv", "is not a run folder"),
        ("thesis/tables/mine.csv", "this run replaces"),
    ]:
        code, printed = command("run", "emotions", "-p", "data", data, "-o", "thesis")
        assert code == 2 and message in printed
    assert [path.name for path in (tmp_path / "thesis").rglob("*")] == ["tables", "mine.csv"]


def test_a_second_run_in_the_folder_is_turned_away(command, tmp_path):
    completions(events=5).to_csv("mine.csv", index=False)
    with folder.claim(tmp_path / "out"):
        code, printed = command("run", "emotions", "-p", "data", "mine.csv", "-o", "out")
    assert code == 2 and "Another run is using" in printed


def test_a_wrong_key_leaves_the_last_report_alone(command, tmp_path):
    folder.create(tmp_path / "out")
    (tmp_path / "out" / "report.html").write_text("the last report")
    with ScriptedServer(lambda request: error(401, "Wrong key")) as server:
        code, printed = command("run", "emotions", "-p", "models", f"x@{server.url}", "-o", "out")
    assert (code, len(server.requests)) == (2, 1) and "401" in printed
    assert (tmp_path / "out" / "report.html").read_text() == "the last report"
