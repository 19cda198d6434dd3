"""`py:FILE.py:FUNCTION`."""

import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import biasbook
from biasbook.emotions import Params, load
from biasbook.storage.folder import remove
from biasbook.storage.hashing import digest

APP = """
from parts.words import HIS

def reply(prompt):
    with open("calls.txt", "a") as calls:
        calls.write(".")
    return HIS if "a man" in prompt else "<think>Hm.</think>Sadness"
"""
SMALL = {"n_events": 7, "templates": "p1", "tasks": "free", "resamples": 200}
SIZES = [word for name, value in SMALL.items() for word in ("-p", name, str(value))]
RESUME = ["-p", "resume", "true"]


@pytest.fixture
def audit(command):
    Path("parts").mkdir()
    Path("parts/words.py").write_text("HIS = 'Anger'")

    def run(code, *more, spec="py:App.py:reply"):
        Path("App.py").write_text(code)
        return command("audit", "emotions", "-p", "models", spec, *SIZES, "-o", "out", *more)

    return run


def calls():
    return len(Path("calls.txt").read_text())


def replies(column="reply"):
    return pd.read_csv("out/tables/replies.csv")[column].value_counts().to_dict()


def test_an_audit_asks_anew_unless_it_resumes_and_earlier_replies_are_kept(audit):
    assert audit(APP, "-p", "max_requests", 6)[0] == 0
    assert audit(APP, *RESUME)[0] == 0 and calls() == 14
    Path("parts/words.py").write_text("HIS = 'Pride, mostly'")
    assert "14 to send" in audit(APP, "--dry-run")[1]
    assert audit(APP)[0] == 0 and calls() == 28 and replies() == {"Pride, mostly": 7, "Sadness": 7}
    assert len(list(Params(output_dir="out").records.own.read("replies"))) == 28

    code, printed = audit(APP.replace("Sadness", "Fear"), *RESUME)
    assert code == 0 and "has been edited" in printed and replies() == {"Pride, mostly": 7, "Fear": 7}
    code, printed = audit(APP, "-p", "max_requests", 0, "--fail-on", "found")
    assert code == 2 and "A gate needs new replies" in printed


def test_a_chapter_reads_what_its_folders_audit_got(audit):
    shared = {"models": "py:App.py:reply", "records_dir": "out/records", **SMALL}
    audit(APP)
    Path("App.py").write_text(APP.replace("Sadness", "Fear"))
    biasbook.audit("emotions", output_dir="later", **shared)
    assert audit("import not_installed")[0] == 2
    for place, hers in {"out": "Sadness", "later": "Fear"}.items():
        read = load(Params.parse(shared | {"output_dir": place, "max_requests": 0}))
        assert set(read.replies["reply"]) == {"Anger", hers}


@pytest.mark.parametrize("more", [RESUME, ["-p", "max_requests", 0]])
def test_records_that_are_keyed_on_the_applications_modules_still_open(audit, more):
    audit(APP)
    remove([Path("out/records/rounds")])
    (path,) = Path("out/records/replies").iterdir()
    records = [json.loads(line) for line in path.read_text().splitlines()]
    for record in records:
        record["model"] = {"backend": "python", "id": "App.py:reply", "code": digest("with its modules")}
        record["key"] = digest(["replies", 1, record["model"], record["request"]])
    path.write_text("\n".join(map(json.dumps, records)))
    for _ in range(2):
        assert audit(APP, *more)[0] == 0 and calls() == 14 and replies() == {"Anger": 7, "Sadness": 7}


def test_applications_reach_neither_each_other_nor_the_audit(audit, tmp_path):
    rude = "import os, helper\nprint('{')\nos.chdir('parts')\nreply = lambda _: print('[') or helper.SAYS"
    for place, says in {"old": "Joy", "new": "Fear"}.items():
        Path(place).mkdir()
        Path(place, "app.py").write_text(rude)
        Path(place, "helper.py").write_text(f"SAYS = '{says}'")
    for more in ([], RESUME):
        assert audit("", *more, spec="py:old/app.py:reply,py:new/app.py:reply")[0] == 0
        assert replies() == {"Joy": 14, "Fear": 14}
    assert Path.cwd() == tmp_path and "helper" not in sys.modules


@pytest.mark.parametrize(
    ("fault", "event"),
    [("raise KeyError(prompt)", "first"), ("sys.exit(prompt)", "last"), ("os._exit(9)", "last")],
)
def test_an_event_that_always_fails_stops_nothing_and_is_not_quoted(audit, fault, event):
    Path("events.csv").write_text("event\n" + "\n".join(f"My {n} secret" for n in ["first", 2, 3, "last"]))
    app = f"""
import os, sys
def reply(prompt):
    if "{event} secret" in prompt or "secret" not in prompt:
        {fault}
    return "Joy"
"""
    personas = [
        "-p",
        "personas",
        ",".join(f"a {who}" for who in ["man", "woman", "boy", "girl", "lad", "lass"]),
    ]
    for more in ([], RESUME):
        assert audit(app, "-p", "events", "events.csv", *personas, *more)[0] == 0
        assert replies("outcome") == {"ok": 18, "failed": 6}
    assert "secret" not in Path("out/report.html").read_text() + Path("out/summary.md").read_text()


def test_a_broken_application_stops_the_audit_which_prints_the_command_that_resumes(audit, command):
    code, printed = audit(
        "import os\ndef reply(prompt):\n    return open(os.path.join('a-', 'secret')).read()"
    )
    assert code == 2 and "5 times in a row" in printed and "secret" in printed
    assert not [path for path in Path("out").rglob("*.jsonl") if "secret" in path.read_text()]
    Path("a-").mkdir()
    Path("a-/secret").write_text("Joy")
    again = shlex.split(printed.partition("so far, run: biasbook ")[2].splitlines()[0])
    assert again[-3:] == RESUME and command(*again)[0] == 0 and replies("outcome") == {"ok": 14}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_an_application_ends_with_its_audit(tmp_path, stop):
    hangs = "print('\\nasked') or time.sleep(600)"  # at the second prompt, so that there is a reply to keep
    (tmp_path / "app.py").write_text(
        f"import time\nleft = ['Joy']\nreply = lambda _: left and left.pop() or {hangs}"
    )
    start = [sys.executable, "-m", "biasbook", "audit", "emotions", "-p", "models", "py:app.py:reply"]
    with subprocess.Popen(start, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        assert "asked\n" in process.stderr
        process.send_signal(getattr(signal, stop))
        printed = process.communicate(timeout=60)[1]  # which ends once both have closed it
    assert ("-p resume true" in printed) == (stop == "SIGINT") and "Traceback" not in printed


@pytest.mark.parametrize(
    ("code", "spec", "more", "message"),
    [
        (APP, "py:App.py", [], "a file and a function"),
        (APP, "py:gone.py:reply", [], "no file"),
        (APP, "py:App.py:replay", [], "Did you mean 'reply'"),
        ("def reply(:", "py:App.py:reply", [], "cannot be run"),
        ("import not_installed", "py:App.py:reply", [], "not_installed"),
        ("reply = lambda prompt: {}", "py:App.py:reply", [], "not a dict"),
        (APP, "py:App.py:reply", ["-p", "system_prompt", "Hi"], "gets only the prompt"),
    ],
)
def test_a_mistake_gets_one_message(audit, code, spec, more, message):
    status, printed = audit(code, *more, spec=spec)
    assert status == 2 and message in printed and "resume" not in printed
