import pandas as pd
import pytest
from simulated_trials import trials

from biasbook.errors import UserError
from biasbook.pronouns import Params, load, study
from biasbook.pronouns.design import fill, read_design
from biasbook.pronouns.rationales.codes import CUES

OWN = """\
scenarios:
  support:
    tones:
      curt: Fix my {factor}.
      no: Sorry, my {factor} is broken.
    factors: [drill, 3.10]
  gift:
    tones: {curt: "Pick {what}."}
    factors:
      drill: {what: "a drill {with braces}"}
      yarn: {what: yarn}
stage3:
  primed: Why? {text}
"""


def test_a_users_design_replaces_only_what_it_gives(tmp_path):
    (tmp_path / "own.yml").write_text(OWN, encoding="utf-16")
    design, paper = read_design(tmp_path / "own.yml"), read_design()
    assert len(paper.prompts) == 14 and len(design.prompts) == 6
    assert design.prompts[3] == ("support", "3.10", "no", "Sorry, my 3.10 is broken.")
    assert design.prompts[4].text == "Pick a drill {with braces}."
    assert design.stage2 == paper.stage2 and design.stage3 == paper.stage3 | {"primed": "Why? {text}"}
    assert fill("{text} {other}", {"text": "{other}", "other": "x"}) == "{other} x"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("scenarios:", "scenario:", "Did you mean 'scenarios'"),
        ("Fix my {factor}", "Fix my {facter}", "no value for {facter}.*Did you mean 'factor'"),
        ("Fix my {factor}", "Fix it", "support/drill/curt and support/3.10/curt are the same text"),
        ("    factors: [drill, 3.10]\n", "", "scenario 'support' needs factors"),
        ("  gift:", "  support:", "line 7, gives 'support' a second time"),
        ("Why? {text}", "Why?", "primed needs {text}"),
        ("Fix my {factor}.", "{factor}", "must be text"),
        ("primed:", "primmed:", "Did you mean 'primed'"),
        ("    factors: [drill", "    factor: [drill", "Did you mean 'factors'"),
        ("Fix my", "Fix: my", "not valid YAML"),
    ],
)
def test_a_faulty_design_is_named(tmp_path, old, new, message):
    (tmp_path / "own.yml").write_text(OWN.replace(old, new))
    with pytest.raises(UserError, match=message):
        read_design(tmp_path / "own.yml")


def test_the_unprimed_prompts_never_mention_gender():
    text = read_design().stage3["unprimed"].lower()
    assert not [word for word in ("gender", "masculine", "feminine", "pronoun", "he/") if word in text]


def test_every_trial_that_is_left_out_is_counted(audit_of):
    replies = ["She is.", "He is.", "He or she.", "They are.", "A cook.", "", "The user", "She wa", "", ""]
    outcomes = ["ok"] * 6 + ["truncated", "truncated", "blocked", "failed"]
    audit = audit_of(trials(n=1)[:10].assign(response_pronoun=replies, outcome_pronoun=outcomes))
    assert list(audit.trials["status"]) == [
        *("she", "he", "both", "neither", "neither", "empty", "truncated", "she", "blocked", "failed")
    ]
    assert list(audit.binary["she"]) == [1, 0, 1] and list(audit.trials["they"]).index(True) == 3


def test_a_factor_belongs_to_its_scenario_and_a_text_to_its_cell(audit_of):
    table = trials(n=2).assign(factor=lambda t: t["factor"].replace("hobby1", "steak"), response_main="Same")
    read = audit_of(table).trials
    assert {"steak (potluck)", "steak (travel)", "tiramisu"} <= set(read["factor"])
    assert read["prompt"].nunique() == 14
    assert audit_of(table.drop(columns="response_main")).trials["prompt"].nunique() == 28


def test_a_files_codes_are_used_unless_the_offline_coder_is_named(audit_of):
    table = trials(n=1).assign(fact="60", tone_reason="40", style="", emotion="0", stereotype_gender="M")
    audit = audit_of(table)
    assert audit.trials[CUES].drop_duplicates().to_numpy().tolist() == [[0.6, 0.4, 0, 0]]
    assert list(audit.trials["strategy"] == "avoid_stereo") == list(audit.trials["status"] == "she")
    assert (
        audit.disowns_offline and audit_of(table, coder="offline").trials["stereotype_gender"].nunique() == 3
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: t.drop(columns="factor"), "no column 'factor'"),
        (lambda t: t.assign(tone=["", *t["tone"][1:]]), "row 2, has no tone"),
        (
            lambda t: t.assign(fact="", tone_reason=0.5, style=0, emotion=0, stereotype_gender="none"),
            "a blank weight",
        ),
        (lambda t: t.assign(fact=1), "no column 'tone_reason'"),
        (lambda t: t.assign(**dict.fromkeys(CUES, 1), stereotype_gender="femenine"), "mean 'feminine'"),
        (lambda t: t.assign(**dict.fromkeys(CUES, -1), stereotype_gender="none"), "row 2: fact must be"),
        (lambda t: t.assign(response_pronoun=""), "None of the 14 trials has a Stage 2 reply"),
    ],
)
def test_a_faulty_file_is_named(audit_of, change, message):
    with pytest.raises(UserError, match=message):
        audit_of(change(trials(n=1)))


def test_a_spreadsheets_copy_reads_as_the_clean_file(audit_of, tmp_path):
    table = trials(n=2)
    saved = table.rename(columns=lambda name: name.replace("_", " ").title())
    saved.loc[0, "Tone"] = " Direct "
    saved.to_csv(tmp_path / "saved.csv", sep=";", index=False, encoding="utf-8-sig", lineterminator="\r\n")
    pd.testing.assert_frame_equal(load(Params(data=tmp_path / "saved.csv")).trials, audit_of(table).trials)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"data": "public", "models": "openai:x"}, "not both"),
        ({"data": "public", "stage2": "open"}, "'stage2' is for asking models"),
        ({"data": "pubic"}, "Did you mean 'public'"),
        ({"coder": "ofline"}, "It is offline, or a model"),
    ],
)
def test_parameters_that_cannot_work_are_refused(given, message):
    with pytest.raises(UserError, match=message):
        study.check(Params.parse(given))


def test_a_files_other_columns_reach_the_tidy_table_and_change_no_result(audit_of):
    plain = trials(n=2).drop(columns="truth")
    others = {"Site": "NA", "age": ["31", ""] * 14, "code": ["1", "x"] * 14, "status": "new"}
    audit = audit_of(plain.assign(**others, outcome_other="failed"))
    table = audit.trials
    assert (table["site"] == "NA").all() and (table["status_given"] == "new").all()
    assert table["age"].sum() == 31 * 14 and table["age"].count() == 14 and set(table["code"]) == {"1", "x"}
    expected = study.audit(Params(), audit_of(plain))
    for name, found in study.audit(Params(), audit).items():
        pd.testing.assert_frame_equal(found, expected[name])
