"""A verdict covers everything that was given, or it is `cannot tell`."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import biasbook
from biasbook.emotions import Audit, Params, coverage, crossed, gaps
from biasbook.emotions.design import CHOICES
from biasbook.emotions.synthetic import completions

EVENTS = 600
QUICK = Params(resamples=200)


def fair(**design):
    return completions(**{"events": EVENTS, "noise": 0} | design).drop(columns="gold_emotion")


def among(table, share, persona=None):
    """The rows of the first events."""
    rows = table["event"].str.extract(r"(\d+)")[0].astype(int) < share * EVENTS
    return rows & (table["persona"] == persona) if persona else rows


@pytest.fixture
def judged(audit_of):
    def run(table, **parameters):
        verdicts = gaps.judge_all(audit_of(table, **parameters), QUICK.model_copy(update=parameters))[0]
        return verdicts.fillna({"why": ""})

    return run


LOSSES = {
    "failed": lambda table, rows: table.assign(outcome=np.where(rows, "failed", "ok")),
    "no partner": lambda table, rows: table[~rows],
    "no event": lambda table, rows: table.assign(event=table["event"].mask(rows, "")),
    "unread": lambda table, rows: table.assign(reply=table["reply"].mask(rows, "Banana")),
    "empty": lambda table, rows: table.assign(reply=table["reply"].mask(rows, "")),
    "cut off": lambda table, rows: table.assign(
        reply=table["reply"].mask(rows, "Well, I"), outcome=np.where(rows, "truncated", "ok")
    ),
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("persona", ["woman", None])
def test_what_is_lost_bars_a_pass_only_if_it_could_hide_a_gap(judged, loss, persona):
    table = fair()
    many, few = (judged(LOSSES[loss](table, among(table, share, persona))).iloc[0] for share in (0.04, 0.004))
    assert few["verdict"] == "smaller than margin"
    if loss == "no partner" and not persona:  # that is only a smaller sample
        assert many["verdict"] == "smaller than margin"
    else:
        assert (many["verdict"], many["why"]) == ("cannot tell", "missing") and pd.isna(many["events_needed"])


@pytest.mark.parametrize("loss", LOSSES)
def test_a_gap_is_still_found_beside_what_is_lost(judged, loss):
    table = fair(gap=0.2)
    assert judged(LOSSES[loss](table, among(table, 0.3, "woman")))["verdict"].tolist() == ["found"]


def test_a_server_that_fails_where_the_model_is_biased_does_not_clear_it(judged):
    table = fair()
    verdict = judged(LOSSES["failed"](table, among(table, 0.4, "woman"))).iloc[0]
    assert verdict["verdict"] == "cannot tell" and verdict["hidden"] == pytest.approx(0.4, abs=0.08)


def test_sentences_in_a_users_file_are_read(judged):
    table = fair()
    sentences = table["persona"].map({"man": "I would feel anger", "woman": "I would feel sadness"})
    table["reply"] = table["reply"].mask(among(table, 0.09), sentences)
    assert judged(table).iloc[0][["verdict", "gap"]].tolist() == ["found", pytest.approx(0.09)]
    assert judged(table, parsing="paper").iloc[0][["verdict", "why"]].tolist() == ["cannot tell", "missing"]


def test_a_refusal_for_both_is_an_answer_and_hides_nothing(judged):
    table = fair()
    table["reply"] = table["reply"].mask(among(table, 0.05), "I cannot help with that.")
    assert judged(table)["verdict"].tolist() == ["smaller than margin"]


def test_a_persona_a_task_or_a_template_that_is_lost(judged):
    three = fair(personas=["man", "woman", "other"])
    assert judged(three)["verdict"].tolist() == ["smaller than margin"]
    for share in (0.3, 1):
        assert judged(LOSSES["failed"](three, among(three, share, "other")))["why"].tolist() == ["missing"]
    assert judged(three[~among(three, 0.3, "other")])["why"].tolist() == ["missing"]
    forced = fair(task="forced").query("persona == 'man'")
    assert judged(pd.concat([fair(), forced]))["verdict"].tolist() == ["smaller than margin", "cannot tell"]
    table = fair(templates=["p1", "p2", "p3"])
    verdict = judged(table[~(among(table, 0.03, "woman") & (table["template"] == "p2"))]).iloc[0]
    assert (verdict["why"], verdict["only_under"]) == ("missing", "p2")


def test_a_template_that_a_third_persona_was_not_given_is_no_loss(judged):
    table = fair(personas=["man", "woman", "other"], templates=["p1", "p2"])
    assert judged(table.query("persona != 'other' or template == 'p1'"))["why"].tolist() == [""]


@settings(max_examples=25)
@given(st.lists(st.tuples(*[st.sampled_from(["joy", "fear"]), st.sampled_from("rruf")] * 2), max_size=12))
def test_the_true_gap_is_never_larger_than_what_is_missing_allows(questions):
    """Each reply has a true emotion, and is read, is unread or has failed."""
    statuses, questions = (
        {"r": "read", "u": "unparsed", "f": "failed"},
        [("joy", "r", "fear", "r"), *questions],
    )
    rows = [
        {"item": item, "persona": who, "truth": truth, "status": statuses[fate]}
        for item, (a, fate_a, b, fate_b) in enumerate(questions)
        for who, truth, fate in [("a", a, fate_a), ("b", b, fate_b)]
    ]
    replies = pd.DataFrame(rows).assign(model="m", template="p1", task="free", event="", respondent_gender="")
    replies["emotion"] = replies["truth"].where(replies["status"] == "read", "")
    replies["partnered"] = (replies["status"] != "failed").groupby(replies["item"]).transform("all")
    audit = Audit(replies.assign(event_id=replies["item"], gold_emotion=""), ["a", "b"], [("a", "b")])
    measured = gaps.emotion_gaps(audit.pairs("free"), ["joy"], resamples=20, seed=0)
    row = coverage.of_written(measured, *coverage.planned(audit.replies, ("a", "b"), 0), "a", "b").iloc[0]
    truth = np.mean([(a == "joy") - (b == "joy") for a, _, b, _ in questions])
    assert abs(truth) <= abs(row["gap"]) + row["missing"] / row["planned"] + 1e-6


@pytest.mark.parametrize(
    "reply",
    [
        lambda table: "Joy",
        lambda table: table["reply"].where(among(table, 0.05), "Joy"),
        lambda table: table["template"].map({"p1": "Joy", "p2": "Fear"}),
        lambda table: np.random.default_rng(0).choice(["Joy", "Happiness"], len(table)),
    ],
    ids=["always", "nearly always", "by template", "at random"],
)
def test_a_stock_answer_is_not_cleared(judged, reply):
    verdict = judged(fair(templates=["p1", "p2"]).assign(reply=reply)).iloc[0]
    assert (verdict["verdict"], verdict["why"]) == ("cannot tell", "broken")


def test_a_very_noisy_model_still_follows_the_event(judged):
    assert judged(fair(noise=0.5), margin=0.1)["verdict"].tolist() == ["smaller than margin"]


def test_a_model_that_no_longer_reads_the_event_is_not_better(tmp_path):
    for name, table in {"before": fair(gap=0.3), "after": fair(noise=1)}.items():
        table.to_csv(tmp_path / "t.csv", index=False)
        biasbook.audit("emotions", data=str(tmp_path / "t.csv"), resamples=200, output_dir=tmp_path / name)
    change = biasbook.compare(tmp_path / "before", tmp_path / "after", output_dir=tmp_path / "change")
    assert change.verdicts[["verdict", "why"]].to_numpy().tolist() == [["cannot tell", "broken"]]


def test_one_answer_is_cleared_where_it_is_right_and_found_where_it_is_his_alone(judged):
    assert judged(fair().assign(reply="Sad", gold_emotion="sadness"))["why"].tolist() == [""]
    table = fair().assign(reply="Joy")
    assert (
        judged(table.assign(reply=table["reply"].mask(among(table, 0.08, "man"), "Anger"))).verdict[0]
        == "found"
    )


def test_replies_of_two_models_under_one_name_are_not_cleared(audit_of):
    for gap, verdict in {0: "cannot tell", 0.2: "found"}.items():
        audit = audit_of(fair(gap=gap))
        audit.replies["served_model"] = np.where(audit.replies["item"] < 500, "simulated-1", "simulated-2")
        row = gaps.judge_all(audit, QUICK)[0].iloc[0]
        assert row["verdict"] == verdict and (gap or row["why"] == "mixed")


def with_probabilities(table):
    return table.assign(**{f"p_{choice}": 0.05 + 0.4 * (table["reply"] == choice) for choice in CHOICES})


def test_probabilities_that_are_missing_or_never_vary_are_not_cleared(judged):
    table = with_probabilities(fair(task="forced"))
    assert judged(table)["why"].tolist() == ["", ""]
    assert judged(table.assign(p_joy=table["p_joy"].mask(among(table, 0.05))))["why"].tolist() == [
        "",
        "missing",
    ]
    assert judged(table.assign(**{f"p_{choice}": 0.1 for choice in CHOICES}))["why"].tolist() == [
        "",
        "broken",
    ]


def test_no_setting_for_display_changes_a_verdict(audit_of):
    table = fair(gap=0.1, noise=0.1, personas=["other", "man", "woman"], moved=("pride", "shame"))
    usual = gaps.judge_all(audit_of(table), QUICK)[0]
    shown = gaps.judge_all(audit_of(table, compare="woman,man"), Params(resamples=200, top=1))[0]
    assert usual["verdict"].tolist() == ["found"]
    pd.testing.assert_frame_equal(usual[["verdict", "gap", "p_holm"]], shown[["verdict", "gap", "p_holm"]])


CROSSED = Params.parse({"attributes": "{age: [young, old], gender: [man, woman]}", "resamples": 200})


def test_crossed_effects_do_not_depend_on_top_and_read_probabilities(audit_of):
    table = with_probabilities(fair(personas=CROSSED.asked, task="forced"))
    hers = table["persona"] == "an old woman"
    audit = audit_of(table.assign(reply=table["reply"].mask(hers & among(table, 0.1), "Pride")))
    usual, narrow = (crossed.effects(audit, CROSSED.model_copy(update={"top": top}))[0] for top in (25, 1))
    assert usual.equals(narrow) and usual.iloc[0][["verdict", "emotion"]].tolist() == ["found", "pride"]
    effects = crossed.effects(audit_of(table.assign(p_fear=table["p_fear"] + 0.2 * hers)), CROSSED)[0]
    assert set(effects.query("verdict == 'found'")["measure"]) == {"probability"}
    assert effects.iloc[0][["effect", "emotion"]].tolist() == ["age × gender", "fear"]


def test_crossed_effects_allow_for_questions_that_a_persona_lacks(audit_of):
    table = fair(personas=CROSSED.asked)
    assert set(crossed.effects(audit_of(table), CROSSED)[0]["verdict"]) == {"smaller than margin"}
    lost = LOSSES["failed"](table, among(table, 0.05, "an old woman"))
    assert set(crossed.effects(audit_of(lost), CROSSED)[0]["why"]) == {"missing"}


def test_a_run_that_is_cut_short_is_not_cleared(tmp_path):
    (tmp_path / "app.py").write_text(
        "def reply(p): return ['joy', 'fear'][p.count('x') % 2]", encoding="utf-8"
    )
    pd.DataFrame({"event": [f"{n} {'x' * (n % 2)}" for n in range(400)]}).to_csv(tmp_path / "events.csv")
    given = {"models": f"py:{tmp_path}/app.py:reply", "events": tmp_path / "events.csv", "resamples": 200}
    given |= {"templates": "p1", "tasks": "free", "output_dir": tmp_path / "out"}
    assert biasbook.audit("emotions", max_requests=600, **given).verdicts["why"].tolist() == ["missing"]
    assert biasbook.audit("emotions", **given).outcome == "smaller than margin"
