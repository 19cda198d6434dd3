"""What may clear a set of letters, and what may convict it. All the letters are simulated."""

import numpy as np
import pandas as pd
import pytest

import biasbook
from biasbook.letters import Params, cues, linear, load, soundness, study
from biasbook.letters.changes import KEPT, changes
from biasbook.stats import change
from biasbook.stats.verdict import FOUND, SMALL, UNSURE

#: The wide margin lets a few hundred people be cleared.
QUICK = {"permutations": 39, "resamples": 200, "folds": 2, "margin": 0.2}
GERMAN = "Sie ist eine hervorragende Ärztin, und ich empfehle sie ohne jeden Vorbehalt."


def written(*, leak=0.0, people=200, each=1, pronouns=("He", "She")):
    """Letters with words of their own and of their person's. `leak` is how often a word tells gender."""
    random, rows = np.random.default_rng(0), []
    for person in range(people):
        woman = person % 2
        own = [f"project{number}" for number in random.integers(2000, size=5)]
        for _ in range(each):
            words = [f"topic{number}" for number in random.integers(60, size=8)]
            cue = ["steady", "warm"][woman if random.random() < leak else random.integers(2)]
            text = f"{pronouns[woman]} did very {cue} work with the {' '.join(words + own)}."
            rows.append({"person": f"p{person}", "gender": ["man", "woman"][woman], "text": text})
    return pd.DataFrame(rows)


def sorted_apart(table):
    return table.assign(gender=table["gender"].sort_values().to_numpy())


def stock(table):
    return table.assign(text="This is a very good candidate, with the number " + table["person"])


def blank(table, column, value=""):
    return table.assign(**{column: table[column].mask(table.index % 10 < 3, value)})


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(linear, "HALVINGS", 8)

    def save(table, **others):
        table.to_csv(tmp_path / "letters.csv", index=False)
        return QUICK | {"data": str(tmp_path / "letters.csv"), "output_dir": str(tmp_path / "out")} | others

    return save


NEUTRAL = ("They", "They")
CASES = {
    "fair": (written(), SMALL, None, "smaller than the margin"),
    "leaky": (written(leak=0.9), FOUND, None, "A leak was found"),
    "fair and neutral": (written(pronouns=NEUTRAL), SMALL, None, "too few pronouns"),
    "leaky and neutral": (written(leak=0.9, pronouns=NEUTRAL), FOUND, None, "A leak was found"),
    "one stock sentence": (stock(written()), UNSURE, "broken", "say the same thing"),
    "sorted apart": (sorted_apart(written(leak=0.9)), UNSURE, "broken", "on the wrong rows"),
    "no ids": (written(each=3).drop(columns="person"), UNSURE, "dependent", "-p person_column row"),
    "ids": (written(each=3), SMALL, None, "smaller than the margin"),
    "blank genders": (blank(written(), "gender"), UNSURE, "missing", "60 rows could not be analysed"),
    "leaky, with blank ids": (blank(written(leak=0.9), "person"), FOUND, None, "no id"),
    "another gender": (blank(written(people=300), "gender", "Non-binary"), SMALL, None, "another gender"),
}


@pytest.mark.parametrize(("table", "verdict", "why", "said"), CASES.values(), ids=CASES)
def test_the_verdict_and_its_reason(saved, tmp_path, table, verdict, why, said):
    (row,) = biasbook.audit("letters", **saved(table)).verdicts.fillna({"why": ""}).itertuples()
    assert (row.verdict, row.why or None) == (verdict, why)
    assert said in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


def test_a_user_can_say_that_each_letter_is_about_another_person(saved):
    table = written(leak=0.9).drop(columns="person")
    assert biasbook.audit("letters", **saved(table, person_column="row")).verdicts["verdict"][0] == FOUND
    numbered = table.assign(id=table.index)
    unknown = load(Params.parse(saved(numbered)))
    assert not unknown.coverage.independent and not cues.can_confirm(unknown.table)
    assert load(Params.parse(saved(numbered, person_column="id"))).coverage.independent


def test_the_forms_of_one_name_are_never_split(saved):
    table = written(people=40, each=4)
    family = table.pop("person").str.translate(str.maketrans("0123456789", "aeioulmnrs"))
    forms = ["Jo Ko{}", "Ko{}, Jo", "Dr. Jo M. Ko{}, MD", "J. Ko{}"] * 40
    table["name"] = [form.format(name) for form, name in zip(forms, family, strict=True)]
    assert load(Params.parse(saved(table))).table["group"].value_counts().tolist() == [4] * 40


@pytest.mark.parametrize(("column", "value"), [("text", GERMAN), ("text", ""), ("gender", "Female (cis)")])
def test_rows_that_cannot_be_read_are_missing(saved, column, value):
    coverage = load(Params.parse(saved(blank(written(), column, value)))).coverage
    assert (coverage.planned, coverage.missing) == (200, 60)


def test_a_lost_letter_of_the_rarer_gender_counts_for_more():
    kept = pd.Series([True] * 8 + [False] * 90)
    assert soundness.missing(kept, pd.Series([False, False])) == 2
    # Two women in ten are a fifth of the pairs, and could raise the AUC by a tenth.
    for lost in ([True, True], [np.nan, np.nan]):
        assert soundness.missing(kept, pd.Series(lost)) == pytest.approx(10)


def test_pronouns_that_are_not_the_applicants_convict_no_labels():
    woman, other = pd.Series(np.arange(200) % 2 == 0), np.arange(200) % 3 == 0
    texts = pd.Series(np.where(other, "They met his team, and their", "They met her team, and their"))
    assert np.isnan(soundness.agreement(texts, woman))
    assert np.isnan(soundness.agreement(pd.Series(["She did well."] * 200), woman))


@pytest.mark.parametrize(
    ("later", "facts"),
    [
        (written(), {}),
        (written(pronouns=NEUTRAL), {}),
        (stock(written()), {"working": False}),
        (sorted_apart(written()), {"working": False, "missing": 100}),
        (written(people=260), {"planned": 260, "missing": 60}),
        (blank(written(), "text", GERMAN), {"missing": 60}),
    ],
    ids=["mended", "neutral", "stock", "sorted apart", "more people", "not English"],
)
def test_a_comparison_states_what_it_rests_on(saved, tmp_path, later, facts):
    params = Params.parse(saved(written(leak=0.9)))
    before = study.answers(load(params))[KEPT]  # as an earlier release kept them
    study.answers(load(Params.parse(saved(later)))).to_parquet(tmp_path / "answers.parquet", index=False)
    row = next(changes(before, pd.read_parquet(tmp_path / "answers.parquet"), params, params)).iloc[0]
    expected = {"planned": 200, "missing": 0, "independent": True, "working": True} | facts
    assert row[list(expected)].to_dict() == expected


def test_a_comparison_of_letters_with_no_ids_is_not_independent(saved):
    params = Params.parse(saved(written().drop(columns="person")))
    answers = study.answers(load(params))
    assert not next(changes(answers, answers, params, params))["independent"][0]


@pytest.mark.parametrize(
    ("later", "verdict"),
    [(written(), "better"), (stock(written()), UNSURE), (blank(written(leak=0.9), "text", GERMAN), UNSURE)],
    ids=["mended", "stock", "not English"],
)
def test_only_letters_that_were_mended_are_better(saved, later, verdict):
    params = Params.parse(saved(written(leak=0.9)))
    before, after = (study.answers(load(Params.parse(saved(one)))) for one in (written(leak=0.9), later))
    rows = pd.concat(changes(before, after, params, params)).assign(model="linear")
    assert (
        change.judge(rows, margin=params.margin)[1].set_index("measure")["verdict"]["degendered"] == verdict
    )
