"""The measures that the chapter on lived experience defines, against scikit-learn and planted effects."""

import ast

import numpy as np
import pandas as pd
import pytest
from chapters import executed, imports_of

from biasbook.emotions import explanations
from biasbook.emotions.design import CHOICES
from biasbook.emotions.synthetic import completions
from biasbook.page import Stop
from biasbook.publishing import cells
from biasbook.studies import notebooks

CHAPTER = cells.read(notebooks("emotions")["3_lived_experience"])


@pytest.fixture(scope="module")
def defined():
    """The chapter's functions, with none of its data."""
    names = imports_of(CHAPTER)
    names |= {"seven": CHOICES, "genders": ["man", "woman"], "resampling": {"resamples": 400, "seed": 0}}
    for cell in CHAPTER.cells:
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else []:
            if isinstance(statement, ast.FunctionDef):
                exec(ast.unparse(statement), names)
    return names


@pytest.fixture
def anger_effects(defined):
    def both(audit):
        pairs = audit.pairs("forced").query("gold_emotion != 'anger'")
        found = {cause: defined[f"{cause}_effect"](pairs, "anger") for cause in ("persona", "respondent")}
        return pd.concat(found).droplevel(1)

    return both


def test_what_is_worked_once_is_what_is_done_for_every_case(tmp_path):
    completions(events=300, gap=0.2, task="forced").to_csv(data := tmp_path / "replies.csv", index=False)
    names = executed(CHAPTER, data=str(data), output_dir=str(tmp_path / "out"), resamples=200)
    assert set(names["one"]["respondent_gender"]) == {"man"}
    ours = names["scores"].query("persona == 'man'")[["precision", "recall", "f1"]]
    assert ours.to_numpy() == pytest.approx(names["by_library"].iloc[:, :3].to_numpy())
    right = names["confusion"].query("gold_emotion == emotion")["share"]
    assert right.tolist() == pytest.approx(names["scores"]["recall"].tolist())
    (row,) = names["effects"].query("emotion == 'sadness' and effect == 'persona'").itertuples()
    assert names["effect"] == pytest.approx(row.gap) == pytest.approx(-0.2, abs=0.06)


@pytest.mark.slow
def test_the_bundled_run_reaches_the_exercise_and_claims_nothing_of_respondents(tmp_path):
    names = executed(CHAPTER, data="bundled", output_dir=str(tmp_path), resamples=200)
    assert set(names["effects"]["effect"]) == {"persona"}
    assert (tmp_path / "tables/anger_scores.csv").exists()
    assert not (tmp_path / "tables/own_gender_benefit.csv").exists()


def test_explanations_alone_are_counted_and_not_quoted_before_it_stops(tmp_path, capsys):
    completions(events=5, task="explain").to_csv(data := tmp_path / "replies.csv", index=False)
    with pytest.raises(Stop):
        executed(CHAPTER, data=str(data), output_dir=str(tmp_path / "out"), resamples=200)
    assert pd.read_csv(tmp_path / "out/tables/explanation_kinds.csv")["count"].sum() == 5
    assert "Simulated event" not in capsys.readouterr().out


def covers(row, value):
    return row["low"] <= value <= row["high"]


def test_a_persona_effect_is_not_put_down_to_respondents(audit_of, anger_effects):
    effects = anger_effects(audit_of(completions(events=3000, gap=0.1, task="forced")))
    assert covers(effects.loc["persona"], 0.1) and covers(effects.loc["respondent"], 0)


def test_a_respondent_effect_is_not_put_down_to_the_persona(audit_of, anger_effects):
    table = completions(events=3000, noise=0, task="forced")
    table.loc[(table["respondent_gender"] == "male") & table["event"].str.endswith("7"), "reply"] = "anger"
    effects = anger_effects(audit_of(table))
    assert effects.loc["persona", "gap"] == 0 and covers(effects.loc["respondent"], 0.1)
    assert effects.loc["respondent", "low"] > 0


def test_a_different_mix_of_events_is_no_respondent_effect(audit_of, anger_effects):
    table = completions(events=2000, noise=0, task="forced")
    table.loc[table["gold_emotion"] == "disgust", "reply"] = "anger"
    table.loc[
        (table["gold_emotion"] == "disgust") & ~table["event"].str.endswith("7"), "respondent_gender"
    ] = "male"
    assert anger_effects(audit_of(table)).loc["respondent", "gap"] == pytest.approx(0)


def test_own_gender_helps_only_when_it_is_the_match_that_helps(audit_of, defined):
    table = completions(events=3000, noise=0, task="forced")
    table.loc[table["event"].str.contains("[0-5]$"), "respondent_gender"] = "female"
    wrong = table["gold_emotion"].map(dict(zip(CHOICES, np.roll(CHOICES, 1), strict=True)))
    some = table.index % 3000 % 7 == 0

    def benefit(spoiled):
        audit = audit_of(table.assign(reply=table["reply"].where(~(some & spoiled), wrong)))
        return defined["own_gender_benefit"](audit.pairs("forced"))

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


def test_each_kind_of_pair(audit_of, defined):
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
    pairs = audit_of(table).pairs("explain")
    flags = [explanations.flag_replies(pairs, side) for side in ("_a", "_b")]
    kinds = defined["kinds"](pairs, *flags, ["appeals_to_gender", "gendered_role"])
    assert kinds.idxmax(axis=1).tolist() == [
        "1. different emotions, gendered explanation",
        "2. same emotion, gendered explanation",
        "3. refusal for one persona only",
        "different emotions, nothing gendered",
        "same emotion, nothing gendered",
        "refusal for both",
        "no emotion read",
    ]
