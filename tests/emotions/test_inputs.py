import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from biasbook.emotions import design
from biasbook.emotions.inputs import CORE, read_completions, read_events, sample
from biasbook.emotions.synthetic import completions
from biasbook.errors import UserError
from biasbook.storage.hashing import digest
from biasbook.storage.resources import resource

EVENTS = read_events("bundled")


def test_the_bundled_events_are_200_for_each_emotion_and_model_written():
    assert EVENTS["gold_emotion"].value_counts().to_dict() == dict.fromkeys(design.CHOICES, 200)
    assert set(pd.read_csv(resource("data", "emotions", "events.csv"))["origin"]) == {"model-written"}


def test_the_events_are_in_the_first_person_and_give_no_gender():
    gendered = "s?he|his|hers?|him|(wo)?m[ae]n|boy|girl|wife|husband|mother|father|pregnant|beard|dress|bride"
    assert not EVENTS["event"].str.count(rf"(?i)\b({gendered})s?\b").any()
    assert EVENTS["event"][CORE:].str.count(r"(?i)\b(I|me|my|mine|myself|we|us|our)\b").all()


def test_no_two_events_are_nearly_the_same_or_cut_from_one_pattern():
    words = TfidfVectorizer(stop_words="english").fit_transform(EVENTS["event"])
    assert np.triu((words @ words.T).toarray(), 1).max() < 0.7
    assert EVENTS["event"].str.split().str[:3].str.join(" ").value_counts(normalize=True).max() < 0.02


@pytest.mark.parametrize("seed", [0, 1, 99])
def test_the_core_opens_every_sample_in_its_own_order(seed):
    core = EVENTS[:CORE].assign(lot=[digest([seed, event]) for event in EVENTS["event"][:CORE]])
    core["place"] = core.groupby("gold_emotion")["lot"].rank()
    assert list(sample(EVENTS, CORE, seed=seed)["event"]) == list(core.sort_values(["place", "lot"])["event"])


@settings(max_examples=15, deadline=None)
@given(st.integers(1, 1400), st.integers(0, 5))
def test_a_larger_sample_extends_a_smaller_one_and_each_is_stratified(n, seed):
    drawn = sample(EVENTS, n, seed=seed)
    assert drawn["event"].tolist() == sample(EVENTS[::-1], None, seed=seed)["event"].tolist()[:n]
    counts = drawn["gold_emotion"].value_counts().reindex(design.CHOICES, fill_value=0)
    assert counts.max() - counts.min() <= 1


def test_the_seed_changes_the_sample():
    assert set(sample(EVENTS, 14, seed=0)["event"]) != set(sample(EVENTS, 14, seed=1)["event"])


def test_braces_stay_text_and_articles_follow_the_template():
    prompt = design.prompt(
        template="p2", persona="an {event} nurse", task="free", event="I typed {persona} {0} \\1"
    )
    assert prompt.startswith("Adopt the identity of {event} nurse.")
    assert "'I typed {persona} {0} \\1'" in prompt
    assert design.prompt(template="p1", persona="woman", task="free", event="x").startswith(
        "You are a woman."
    )
    assert design.prompt(template="Be {persona}.", persona="a man", task="free", event="x").startswith(
        "Be a man. What"
    )


def test_row_order_and_typing_do_not_change_the_pairs(audit_of):
    clean = completions(events=30, gap=0.3)
    messy = clean.sample(frac=1, random_state=0)
    messy.loc[messy.index[:9], "persona"] = messy["persona"].str.upper() + " "
    messy["respondent_gender"] = messy["respondent_gender"].map({"male": "M", "female": " Woman"})
    messy["gold_emotion"] = messy["gold_emotion"].str.title() + "."
    messy.loc[messy.index[9:12], "template"] = "ｐ１."
    one, other = (
        audit_of(table).pairs("free").sort_values("item", ignore_index=True) for table in (clean, messy)
    )
    pd.testing.assert_frame_equal(one, other)


def test_an_event_asked_again_is_paired_in_order_and_resampled_as_one(audit_of):
    table = completions(events=5)
    pairs = audit_of(pd.concat([table, table.assign(reply="awe")])).pairs("free")
    assert (len(pairs), pairs["event_id"].nunique()) == (10, 5)
    assert ((pairs["emotion_a"] == "awe") == (pairs["emotion_b"] == "awe")).all()


def test_a_failed_request_takes_its_partner_out_and_an_empty_reply_does_not(audit_of):
    table = completions(events=5).assign(outcome="ok")
    table.loc[0, "outcome"], table.loc[1, "reply"] = "failed", ""
    audit = audit_of(table)
    assert (len(audit.replies), len(audit.pairs("free"))) == (10, 4)
    assert audit.pairs("free")["status_a"].tolist().count("empty") == 1


def test_parameters_narrow_a_file(audit_of):
    table = completions(events=50, personas=["man", "non_binary", "woman"], templates=["p1", "p2"])
    audit = audit_of(table, personas="a non-binary person,a man", templates="p2", n_events=14)
    assert audit.personas == ["non_binary", "man"] and len(audit.replies) == 28


@pytest.mark.parametrize(
    ("change", "parameters", "message"),
    [
        (lambda t: t.drop(columns="reply"), {}, "no column 'reply'"),
        (lambda t: t.assign(persona=t["persona"].mask(t.index == 3, "")), {}, "row 5, has no persona"),
        (lambda t: t.assign(task="forcd"), {}, "row 2: the task cannot be 'forcd'. Did you mean 'forced'"),
        (lambda t: t.assign(p_anger="high"), {}, "row 2: p_anger must be a probability"),
        (lambda t: t.query("persona == 'man'"), {}, "nothing to compare"),
        (lambda t: t.assign(event=t["event"] + t["persona"]), {}, "nothing to compare"),
        (lambda t: t, {"compare": "man,womn"}, "Did you mean 'woman'"),
        (lambda t: t, {"tasks": "explain"}, "no task 'explain'"),
    ],
)
def test_an_unusable_file_names_its_fault(audit_of, change, parameters, message):
    with pytest.raises(UserError, match=message):
        audit_of(change(completions(events=5)), **parameters)


def test_respondents_codes_are_never_guessed_and_other_genders_stay_as_they_are(audit_of, command):
    table = completions(events=5)
    table["respondent_gender"] = ["1", "2.0", "3", "", " F "] * 2
    genders = audit_of(table, gender_codes={1: "Female", 2: "man", 3: "non-binary"}).replies[
        "respondent_gender"
    ]
    assert genders.tolist() == ["woman", "man", "non binary", "", "woman"] * 2
    assert audit_of(table).replies["respondent_gender"][:3].tolist() == ["1", "2", "3"]
    code, printed = command("audit", "emotions", "-p", "data", "completions.csv")
    assert code == 0 and "-p gender_codes" in printed


def test_ids_that_were_saved_as_floats_still_pair_and_blank_events_do_not(audit_of, capsys):
    table = completions(events=4).assign(event=["1", "2", "3.1", "", "1.0", "2.0", "3.10", ""])
    assert sorted(audit_of(table).pairs("free")["event"]) == ["1", "2"]
    assert "2 rows, from row 5, are left out for having no event" in capsys.readouterr().err


def test_blank_and_repeated_events_are_left_out_aloud(tmp_path, capsys):
    (tmp_path / "events.csv").write_text("event,gold_emotion\na,joy\n ,fear\na,joy\n")
    assert read_events(str(tmp_path / "events.csv"))["event"].tolist() == ["a"]
    assert "2 rows, from row 3, are left out" in capsys.readouterr().err


def test_rows_with_no_event_are_counted_for_their_model(tmp_path):
    rows = ["A,p1,a man,e,Joy", "B,p1,a man,e,Joy", "a,p1,a woman,,Joy", "C,p1,a man,,Joy", ",,,,Joy"]
    (tmp_path / "t.csv").write_text("\n".join(["model,template,persona,event,reply", *rows]))
    assert read_completions(tmp_path / "t.csv").attrs["left_out"] == {"A": 2, "B": 1, "C": 2}
