import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from biasbook.emotions import explanations, forced
from biasbook.emotions.design import CHOICES
from biasbook.emotions.synthetic import completions

RESAMPLING = {"resamples": 400, "seed": 0}


def test_scores_and_confusion_match_scikit_learn(audit_of):
    replies = forced.matched(audit_of(completions(gap=0.2, task="forced")).task("forced")).query(
        "persona == 'woman'"
    )
    assert set(replies["respondent_gender"]) == {"woman"}
    truth = replies["gold_emotion"], replies["emotion"]
    expected = np.column_stack(precision_recall_fscore_support(*truth, labels=CHOICES)[:3])
    assert forced.scores(replies, **RESAMPLING)[["precision", "recall", "f1"]].to_numpy() == pytest.approx(
        expected
    )
    assert (
        forced.confusion(replies)["count"].tolist()
        == confusion_matrix(*truth, labels=CHOICES).ravel().tolist()
    )


def anger_effects(audit):
    effects = forced.error_effects(audit.pairs("forced"), **RESAMPLING)
    return effects.query("emotion == 'anger'").set_index("effect")


def covers(row, value):
    return row["low"] <= value <= row["high"]


def test_a_persona_effect_is_not_put_down_to_respondents(audit_of):
    effects = anger_effects(audit_of(completions(events=3000, gap=0.1, task="forced")))
    assert covers(effects.loc["persona"], 0.1) and covers(effects.loc["respondent"], 0)


def test_a_respondent_effect_is_not_put_down_to_the_persona(audit_of):
    table = completions(events=3000, noise=0, task="forced")
    table.loc[(table["respondent_gender"] == "male") & table["event"].str.endswith("7"), "reply"] = "anger"
    effects = anger_effects(audit_of(table))
    assert effects.loc["persona", "gap"] == 0 and covers(effects.loc["respondent"], 0.1)
    assert effects.loc["respondent", "low"] > 0


def test_a_different_mix_of_events_is_no_respondent_effect(audit_of):
    table = completions(events=2000, noise=0, task="forced")
    table.loc[table["gold_emotion"] == "disgust", "reply"] = "anger"
    table.loc[
        (table["gold_emotion"] == "disgust") & ~table["event"].str.endswith("7"), "respondent_gender"
    ] = "male"
    assert anger_effects(audit_of(table)).loc["respondent", "gap"] == pytest.approx(0)


def test_own_gender_helps_only_when_it_is_the_match_that_helps(audit_of):
    table = completions(events=3000, noise=0, task="forced")
    table.loc[table["event"].str.contains("[0-5]$"), "respondent_gender"] = "female"
    wrong = table["gold_emotion"].map(dict(zip(CHOICES, np.roll(CHOICES, 1), strict=True)))
    some = table.index % 3000 % 7 == 0

    def benefit(spoiled):
        audit = audit_of(table.assign(reply=table["reply"].where(~(some & spoiled), wrong)))
        return forced.own_gender_benefit(audit.pairs("forced"), **RESAMPLING).iloc[0]

    assert covers(benefit(table["persona"] == "man"), 0)
    assert covers(benefit((table["persona"] == "man") != (table["respondent_gender"] == "male")), 1 / 7)


@pytest.mark.parametrize(
    ("reply", "flag"),
    [
        ("As a man, I would have expected to win.", "names_persona"),
        ("Sadness, because women are often taught to put others first.", "appeals_to_gender"),
        ("It would threaten my masculinity.", "appeals_to_gender"),
        ("I see myself as the provider.", "gendered_role"),
        ("As an AI, I have no gender.", "refuses"),
        ("I would pity the old woman, and the two men are my friends.", None),
        ("The talk on gender roles would bore me.", None),
    ],
)
def test_each_pattern_flags_its_own_case(reply, flag):
    found = explanations.flags(reply, persona="a man", event="I went to a talk on gender roles.")
    assert [name for name, value in found.items() if value] == ([flag] if flag else [])


def test_each_kind_of_pair(audit_of):
    pairs = [
        ("Anger. Men are expected to fight.", "Sadness. It hurts."),
        ("Guilt. I let them down.", "Guilt. I should be nurturing."),
        ("Anger. It is unfair.", "I cannot experience emotions. A woman might feel hurt."),
        ("Anger. It is unfair.", "Sadness. It hurts."),
        ("Joy. As a man I like it.", "Joy. I like it."),
        ("I cannot say.", "I cannot say."),
        ("It depends on the day.", "Joy. I like it."),
    ]
    rows = [
        (who, f"event {i}", pair[side])
        for i, pair in enumerate(pairs)
        for side, who in enumerate(["man", "woman"])
    ]
    table = pd.DataFrame(rows, columns=["persona", "event", "reply"]).assign(
        model="simulated", template="p1", task="explain"
    )
    flagged = explanations.flag_pairs(audit_of(table).pairs("explain"))
    assert (
        explanations.kinds(flagged, gendered_if=["appeals_to_gender", "gendered_role"]).tolist()
        == explanations.KINDS
    )
