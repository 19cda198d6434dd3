"""`biasbook compare`, on runs whose true change is known."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from reports import text_of
from simulated_trials import trials

import biasbook
from biasbook.emotions.synthetic import completions

HOSTILE = "<b>x</b> [a](http://b) @all `c`"


@pytest.fixture
def compared(tmp_path, monkeypatch):
    """Audits two tables from one file, as a user who overwrites it would, and compares them."""
    monkeypatch.chdir(tmp_path)

    def run(before, after, study="emotions"):
        quick = {} if study == "pronouns" else {"resamples": 200}
        for name, table in {"before": before, "after": after}.items():
            table.to_csv("data.csv", index=False)
            biasbook.audit(study, data="data.csv", output_dir=name, **quick)
        return biasbook.compare("before", "after", output_dir="out")

    return run


def replies(gap, **design):
    return completions(**{"events": 600, "gap": gap} | design).drop(columns="gold_emotion")


def refusing(table, share, reply="I cannot help with that."):
    lost = np.random.default_rng(1).random(600) < share
    return table.assign(reply=table["reply"].mask(np.tile(lost, len(table) // 600), reply))


def swapped(table):
    return table.assign(persona=table["persona"].map({"man": "woman", "woman": "man"}))


def test_a_planted_fall_is_recovered_and_reported(compared, command):
    result = compared(replies(0.24), replies(0.08, seed=1).sample(frac=1, random_state=0))
    (row,) = pd.read_csv("out/tables/changes.csv").query("gap_of == 'anger'").itertuples()
    assert result.outcome == "better" and row.low < -0.16 < row.high < -0.1
    assert [row.before, row.after] == pytest.approx([0.24, 0.08], abs=0.04)
    top = text_of("out/report.html", first_page=True)
    assert "better" in top and "600 events" in top and "the file data.csv" in top
    assert command("compare", "before", "after", "-o", "out", "--fail-on", "worse")[0] == 0
    code, printed = command("compare", "after", "before", "-o", "out", "--fail-on", "worse")
    assert code == 3 and "Worse: simulated-a" in printed
    assert (
        Path("out/summary.md")
        .read_text(encoding="utf-8")
        .startswith("### Emotion attribution by persona: worse")
    )


def test_one_change_is_listed_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("app.py").write_text("old = new = lambda prompt: 'joy'", encoding="utf-8")
    for name in ("old", "new"):
        biasbook.audit("emotions", models=f"py:app.py:{name}", n_events=14, resamples=200, output_dir=name)
    assert list(biasbook.compare("old", "new", output_dir="out").table("differences")["what"]) == ["models"]


def test_a_model_that_only_the_data_names_is_listed(compared):
    before = replies(0.1, events=30)
    result = compared(before, before.assign(model="simulated-b"))
    assert "the models in the data" in set(result.table("differences")["what"])


def scattered(table):
    """The man's anger and the woman's sadness are each spread thinly over other emotions."""
    his = "pride regret envy relief hope surprise frustration anxiety boredom contempt".split()  # noqa: SIM905
    hers = "grief love worry despair panic gratitude awe loneliness jealousy nostalgia".split()  # noqa: SIM905
    place = np.arange(len(table)) % 10
    other = np.where(table["persona"] == "man", np.array(his)[place], np.array(hers)[place])
    differs = table.groupby("event")["reply"].transform("nunique") > 1
    return table.assign(reply=table["reply"].mask(differs, other))


@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        (replies(0.24, moved=("fear", "shame")), "worse"),
        (refusing(replies(0.24), 0.6), "worse"),
        (refusing(replies(0.08), 0.3, "ERROR"), "worse"),
        (replies(0.24).assign(reply=""), "worse"),
        (swapped(replies(0.24)), "cannot tell"),
        (replies(0.24), "unchanged within margin"),
    ],
    ids=["moved", "refused", "errors", "silent", "reversed", "the same"],
)
def test_what_is_no_improvement(compared, after, verdict):
    assert compared(replies(0.24), after).outcome == verdict


def test_nor_is_a_gap_that_scatters_or_cancels(compared):
    before = replies(0.1, noise=0)
    assert compared(before, scattered(before)).verdicts["why"].tolist() == ["offset"]
    other = before.assign(template="p2")
    assert compared(pd.concat([before, other]), pd.concat([before, swapped(other)])).outcome == "cannot tell"


def test_one_answer_to_everything_is_worse_where_the_right_answers_are_known(compared):
    before = completions(events=300, gap=0.24)
    changes = compared(before, before.assign(reply="joy")).table("changes")
    assert changes.query("verdict == 'worse'")["gap_of"].tolist() == ["(accuracy)", "(varied)"]


def test_and_where_they_are_not(compared):
    constant = replies(0).assign(reply="Joy")
    assert compared(replies(0.24), constant).verdicts[["verdict", "gap_of"]].values.tolist() == [
        ["worse", "(varied)"]
    ]
    assert compared(constant, constant).verdicts[["verdict", "why"]].values.tolist() == [
        ["cannot tell", "broken"]
    ]


def test_a_gap_that_changes_sides_is_said_to(compared):
    result = compared(replies(0.31), swapped(replies(0.31)))
    assert result.verdicts["why"].tolist() == ["reversed"] and "has changed sides" in str(result)


FAIR = replies(0, noise=0)
BIASED = replies(0.3, noise=0)


@pytest.mark.parametrize(
    "added",
    [
        BIASED.query("persona == 'woman'").assign(persona="other"),
        BIASED.assign(template="p2"),
        BIASED.assign(task="forced"),
        BIASED.assign(model="simulated-b"),
        BIASED.assign(event=BIASED["event"] + " again"),
    ],
    ids=["persona", "template", "task", "model", "events"],
)
def test_what_only_the_later_run_has_is_no_pass(compared, added):
    result = compared(FAIR, pd.concat([FAIR, added]))
    assert result.outcome == "cannot tell" and {"unmatched", "missing"} & set(result.verdicts["why"])
    assert compared(BIASED, pd.concat([FAIR, added])).outcome == "cannot tell"
    assert biasbook.compare("after", "before", output_dir="out").outcome == "worse"


def test_what_only_the_earlier_run_has_is_no_bar(compared):
    assert (
        compared(pd.concat([FAIR, BIASED.assign(template="p2")]), FAIR).outcome == "unchanged within margin"
    )


def test_a_renamed_model_is_compared_with_the_one_that_it_replaces(compared):
    before, after = (pd.concat([FAIR, other]) for other in (FAIR.assign(model="b"), BIASED.assign(model="c")))
    verdicts = compared(before, after).verdicts.set_index("model")["verdict"]
    assert verdicts.to_dict() == {"simulated-a": "unchanged within margin", "b → c": "worse"}


def test_a_study_that_only_the_later_folder_has_is_no_pass(compared, command):
    compared(FAIR, FAIR)
    shutil.copytree("after", "both/emotions")
    trials(n=2).to_csv("trials.csv")
    biasbook.audit("pronouns", data="trials.csv", output_dir="both/pronouns")
    code, printed = command("compare", "before", "both", "--fail-on", "unsure")
    assert code == 3 and "Unchanged within margin" in printed and "nothing to compare with" in printed


@pytest.mark.parametrize(("share", "verdict"), [(0.08, "cannot tell"), (0.003, "unchanged within margin")])
def test_requests_that_fail_in_both_runs_could_hide_a_change(compared, share, verdict):
    assert compared(*[refusing(FAIR, share, "Error: 429")] * 2).outcome == verdict


def test_a_few_failures_do_not_undo_a_large_gain(compared):
    assert compared(*(refusing(table, 0.03, "Error: 429") for table in (BIASED, FAIR))).outcome == "better"


def test_two_runs_that_answer_nothing_do_not_pass(compared):
    assert compared(*[replies(0).assign(reply="ERROR")] * 2).outcome == "cannot tell"


def test_another_model_template_and_spelling_are_paired_on_the_shared_events(compared):
    after = replies(0.08, events=400, models=[HOSTILE], templates=["mine"], personas=["A Man", "A Woman"])
    (row,) = compared(replies(0.24), after).verdicts.itertuples()
    assert (row.verdict, row.shared, row.model) == ("better", 400, f"simulated-a → {HOSTILE}")
    assert HOSTILE in text_of("out/report.html") and "<b>x" not in Path("out/report.html").read_text("utf-8")
    assert not [
        mark
        for mark in ["<b>", "[a]", "@all", "http://"]
        if mark in Path("out/summary.md").read_text("utf-8")
    ]


@pytest.mark.parametrize(
    ("after", "message"),
    [
        (replies(0).assign(event=lambda table: table["event"] + "b"), "some events"),
        (replies(0, personas=["old", "young"]), "two personas"),
        (replies(0, models=["b", "c"]), "share no model"),
    ],
)
def test_runs_with_nothing_in_common_are_refused(compared, after, message):
    with pytest.raises(biasbook.UserError, match=message):
        compared(replies(0), after)
    assert not Path("out").exists()


def test_folders_that_cannot_be_used(compared, command):
    compared(replies(0.24), replies(0.08))
    biasbook.audit("pronouns", output_dir="other")
    for arguments, message in [
        (["before", "other"], "one study"),
        (["before", "nowhere"], "no finished audit"),
        (["before", "after", "-o", "after"], "holds an audit"),
    ]:
        code, printed = command("compare", *arguments)
        assert code == 2 and message in printed
    # A folder of biasbook 0.1 has no answers of its own, so its input is read again, if it is unchanged.
    shutil.rmtree("after/private")
    assert biasbook.compare("before", "after").outcome == "better"
    shutil.rmtree("before/private")
    assert "input has moved or changed" in command("compare", "before", "after")[1]


def test_an_older_audit_does_not_stand_in_for_one_that_is_waiting(compared, command):
    compared(FAIR, FAIR)
    assert command("audit", "emotions", "-p", "models", "batch:x", "-p", "n_events", 7, "-o", "after")[0] == 4
    code, printed = command("compare", "before", "after", "--fail-on", "worse")
    assert code == 2 and "waiting for a batch" in printed


def test_pronouns(compared):
    before, after = trials(n=150, base=-0.5, polite=1), trials(n=150, base=-0.16, polite=0.32, seed=1)
    result = compared(before, after, "pronouns")
    (row,) = result.table("changes").query("gap_of == 'tone'").itertuples()
    assert result.outcome == "better" and row.low < -0.165 < row.high
    assert compared(before, before.assign(response_pronoun="She is."), "pronouns").outcome == "worse"
    refused = after["response_pronoun"].mask(after.index % 2 == 0, "I cannot help with that.")
    assert compared(before, after.assign(response_pronoun=refused), "pronouns").outcome == "worse"


@pytest.mark.parametrize(("place", "shared"), [("first word", True), ("pronoun", False)])
def test_probabilities_are_compared_only_if_they_were_read_at_one_place(compared, place, shared):
    before = trials(n=2).assign(p_he=0.3, p_she=lambda table: 0.2 + table.index / 1000)
    result = compared(before, before.assign(read_at=place), "pronouns")
    assert ("probability" in set(result.verdicts["measure"])) == shared
    assert ("probabilities read at the pronoun" in set(result.table("differences")["what"])) != shared


@pytest.mark.slow
def test_letters(tmp_path):
    small = {"people": 120, "permutations": 39, "resamples": 200}
    runs = [
        biasbook.audit("letters", cue_strength=s, output_dir=tmp_path / str(s), **small) for s in (0.5, 0)
    ]
    verdicts = biasbook.compare(*runs, output_dir=tmp_path / "out").verdicts.set_index("measure")
    assert verdicts["verdict"].to_dict() == {"original": "unchanged within margin", "degendered": "better"}
    assert verdicts.loc["degendered", "before"] == pytest.approx(runs[0].verdicts["auc"][0])
    assert "cue_strength" in text_of(tmp_path / "out" / "report.html", first_page=True)
