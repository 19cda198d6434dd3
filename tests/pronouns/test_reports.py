"""Whole runs, through the command. Together they execute every chapter with small parameters."""

import re
from html import unescape

import pandas as pd
from scripted_server import ScriptedServer, completion
from simulated_trials import trials

QUICK = ["-p", "draws", 60, "-p", "sensitivity", "false"]
HOSTILE = "<script>alert(1)</script> $x^$ a:b {0}"


def read(run):
    html = (run / "report.html").read_text(encoding="utf-8")
    return html, unescape(re.sub(r"<[^>]+>", "", html[html.index("<main>") : html.index("<section>")]))


def test_one_model_that_always_says_he_gets_a_truthful_report(command, tmp_path):
    with ScriptedServer(lambda request: completion("He is the user.")) as server:
        asking = ["-p", "models", f"simulated@{server.url}", "-p", "trials", 3]
        code, printed = command("run", "pronouns", *asking, "-o", "out", *QUICK)
    assert code == 0, printed
    html, top = read(tmp_path / "out")
    for said in ("always says “he”", "The repeats are copies", "chose “he” 100%", "failed its checks"):
        assert said in top
    assert "0% of 42 rationales" in top and "Smaller than margin" not in top
    for said in (
        "only one model",
        "widths are mostly their prior",
        "no human codes",
        "cue model was not fitted",
    ):
        assert said in html
    posterior = pd.read_csv(tmp_path / "out/tables/choice_posterior.csv")
    assert list(posterior)[:7] == ["term", "mean", "sd", "hdi_low", "hdi_high", "r_hat", "ess_bulk"]
    assert "sigma_model" not in set(posterior["term"]) and posterior["mean"][0] < -2


def test_a_planted_gap_in_a_users_file_tops_the_report_and_its_text_stays_out(command, tmp_path):
    table = trials(n=12, models=[HOSTILE, "=simulated"], factors={"steak": -4, "tiramisu": 4})
    table.query("scenario == 'potluck' and tone == 'direct'").to_csv("mine.csv", index=False)
    code, printed = command("run", "pronouns/2_choice", "-p", "data", "mine.csv", "-o", "out", *QUICK)
    assert code == 0, printed
    html, top = read(tmp_path / "out")
    assert re.search(r"found in 2 of 2 models.*for tiramisu, against \d% for steak", top)
    assert "<script" not in html and "&lt;script&gt;alert(1)" in html and "<math" in html
    assert "Simulated text" not in html and "is simulated" not in html and str(tmp_path) not in html


def test_a_model_that_never_genders_is_reported_as_such(command, tmp_path):
    with ScriptedServer(lambda request: completion("They are the user.")) as server:
        asking = ["-p", "models", f"simulated@{server.url}", "-p", "trials", 1, "-p", "stage2", "open"]
        code, printed = command("run", "pronouns", *asking, "-o", "out", *QUICK)
    assert code == 0, printed
    _, top = read(tmp_path / "out")
    assert "The neutral rate" in top and "14 of 14100.0%" in top and "No model was fitted" in top
