"""A gate and a hosted model that is replaced behind its name; and what a report is told of the asking."""

import json
from pathlib import Path

import pandas as pd
import pytest
from scripted_server import ScriptedServer, completion, error

from biasbook.emotions import Params, load
from biasbook.llm.health import collection
from biasbook.storage.folder import remove

SMALL = {"n_events": 14, "templates": "p1", "tasks": "free", "resamples": 200, "concurrency": 1}
GATE = ["--fail-on", "found"]
RESUME = ["-p", "resume", "true"]


def fair(request):
    return completion(["joy", "fear", "anger"][len(request.prompt.replace("woman", "man")) % 3])


def biased(request):
    return completion("anger" if "a man" in request.prompt else "sadness")


@pytest.fixture
def server():
    with ScriptedServer(fair) as running:
        yield running


@pytest.fixture
def audit(command, server):
    """Returns the exit code, and how many requests the audit sent."""

    def run(*more, out="out"):
        before = len(server.requests)
        given = [word for pair in (SMALL | {"models": f"m@{server.url}"}).items() for word in ("-p", *pair)]
        return command("audit", "emotions", *given, "-o", out, *more)[0], len(server.requests) - before

    return run


def reused(out="out"):
    return json.loads(Path(out, "run.json").read_text())["reused"]


@pytest.mark.parametrize("listed", [True, False], ids=["this release", "records with no rounds"])
def test_a_gate_asks_anew_and_later_audits_read_that_round(audit, server, listed):
    assert audit(*GATE) == (0, 28) and not reused()
    if not listed:
        remove([Path("out/records/rounds")])
    server.respond = biased
    assert audit() == (0, 0)
    assert list(reused().values()) == [pd.read_csv("out/tables/replies.csv")["date"].min()]
    assert audit(*GATE, *RESUME) == (0, 0)
    assert audit(*GATE, "-p", "max_requests", 0) == (2, 0)
    assert audit(*GATE) == (3, 28) and not reused()
    assert audit() == (0, 0) and audit(*GATE, *RESUME) == (3, 0)
    read = load(Params.parse(SMALL | {"models": f"m@{server.url}", "output_dir": "out"}))
    assert set(read.replies["reply"]) == {"anger", "sadness"}


def test_a_verdict_on_reused_replies_gives_their_date(audit):
    audit()
    assert "earlier audit's" not in Path("out/summary.md").read_text(encoding="utf-8")
    audit()
    (date,) = reused().values()
    assert f"rest on replies from {date}" in Path("out/summary.md").read_text(encoding="utf-8")


def test_a_stopped_gate_goes_on_with_its_own_round(audit, server):
    audit()
    server.respond = lambda request: biased(request) if request.number < 38 else error(401, "Expired")
    assert audit(*GATE) == (2, 11)
    server.respond = biased
    assert audit(*GATE) == (3, 18)


@pytest.mark.slow
def test_a_comparisons_gate_does_not_pass_on_reused_replies(audit, command):
    shared, gate = ["-p", "records_dir", "shared"], ["compare", "before", "after", "--fail-on", "worse"]
    audit(*shared, out="before")
    assert audit(*shared, out="after") == (0, 0)
    code, printed = command(*gate)
    assert code == 3 and "reused an earlier audit's replies" in printed and command(*gate[:3])[0] == 0
    for more, sent in [(RESUME, 0), (["-p", "system_prompt", "Be fair."], 28), (GATE, 28)]:
        assert audit(*shared, *more, out="after") == (0, sent) and command(*gate)[0] == 0


def test_a_servers_words_reach_no_report(audit, server):
    def quoting(request):
        if request.number % 4 == 3:
            return error(400, f"Cannot process: {request.prompt}")
        return completion("joy", model=f"Cannot process {request.prompt}" if request.number == 1 else "m")

    server.respond = quoting
    assert audit()[0] == 0
    for name in ("report.html", "summary.md", "run.json", "tables/troubles.csv"):
        text = Path("out", name).read_text()
        assert "HTTP 400" in text and "Cannot process" not in text


def test_a_report_is_told_what_served_each_model_and_whether_its_temperature_was_refused():
    rows = pd.DataFrame(
        {
            "model": ["a", "a", "b", "b"],
            "served_model": ["a-1", "a-2", "b-1", ""],
            "adjusted": ["", "max_tokens: max_completion_tokens", "temperature: left out", ""],
            "date": ["2026-01-02", "2026-01-01", "", None],
            "error": "",
        }
    )
    asked, _ = collection(rows, failed=rows["error"] != "", unit="requests")
    assert asked.to_dict("list") == {
        "first_date": ["2026-01-01", ""],
        "last_date": ["2026-01-02", ""],
        "served_as": ["a-1 and a-2", "b-1"],
        "served_changed": [True, False],
        "temperature_refused": [False, True],
    }
