"""Leaks of the study's own making, in simulated letters: names that it missed, and nouns that it wrote."""

import numpy as np
import pandas as pd
import pytest

import biasbook
from biasbook.letters import Params, Vocabulary, linear, load
from biasbook.stats.verdict import FOUND

#: Most are on no list. The others are listed, or are words too.
FIRSTS = {
    "woman": ["Thandeka", "Oluwaseyi", "Nomvula", "Xiuying", "Grace", "Amy", "Seo-yeon"],
    "man": ["Xolani", "Tendekai", "Sibusiso", "Zhiqiang", "Mark", "Will", "Babajide"],
}
LASTS = ["Dube", "Baker", "Okonkwo", "Smith"]
FORMS = [
    "I recommend {first} for the post. {first} is careful, and {first}'s reports are clear.",
    "{first} {last} worked here for two years. We all think that {first} was able.",
    "It is a pleasure to write on behalf of {first} {last}, who is able. Ask Dr. {last}.",
    "Re: {first}\n\nThe work was good, and I have every confidence in {first}.",
]


def letters(form, **fields):
    """120 letters that differ only in their names, and in `fields`: each a man's word and a woman's."""
    rows = []
    for person in range(120):
        gender = ["man", "woman"][person % 2]
        name = {"first": FIRSTS[gender][person % 7], "last": LASTS[person // 2 % 4]}
        text = form.format(**name, **{field: pair[person % 2] for field, pair in fields.items()})
        rows.append({"person": person, "gender": gender, "name": " ".join(name.values()), "text": text})
    return pd.DataFrame(rows)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(linear, "HALVINGS", 8)

    def save(table):
        table.to_csv(tmp_path / "letters.csv", index=False)
        quick = {"permutations": 39, "resamples": 200, "folds": 2, "near_duplicate": None}
        return quick | {"data": str(tmp_path / "letters.csv"), "output_dir": str(tmp_path / "out")}

    return save


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("case", [str, str.lower, str.upper], ids=["as typed", "lower", "upper"])
@pytest.mark.parametrize("dropped", [[], ["name"]], ids=["named", "unnamed"])
def test_letters_that_differ_only_in_names_come_out_the_same(saved, form, case, dropped):
    table = letters(form).drop(columns=dropped)
    corpus = load(Params.parse(saved(table.assign(text=table["text"].map(case)))))
    assert len(set(corpus.letters["degendered"].str.lower())) == 1


@pytest.mark.parametrize("case", [str, str.lower], ids=["as typed", "lower"])
@pytest.mark.parametrize(
    "form",
    ["{first} studied at {place}.", "She attended {place}, and did well.", "{place} College taught her."],
)
def test_a_place_is_no_name(saved, form, case):
    table = letters(form, place=["Morehouse", "Wellesley"]).drop(columns="name")
    corpus = load(Params.parse(saved(table.assign(text=table["text"].map(case)))))
    assert corpus.letters["degendered"].str.contains("morehouse|wellesley", case=False).all()


def test_no_name_in_lower_case_can_be_shown_and_other_words_can(saved):
    form = "we thank {first} and sipho for the neuroimaging. {last} is an unflappable, warm host."
    table = letters(form).drop(columns="name")
    corpus = load(Params.parse(saved(table.assign(text=table["text"].str.lower()))))
    shown = set(Vocabulary(corpus.letters).rankable.index)
    names = {name.lower() for name in [*FIRSTS["woman"], *FIRSTS["man"], *LASTS, "sipho", "seo", "yeon"]}
    assert shown & names <= {"will"} and {"neuroimaging", "unflappable", "warm"} <= shown


@pytest.mark.parametrize(
    ("noun", "trait", "carried"),
    [(["guy", "student"], ["calm"] * 2, True), (["guy", "lady"], ["calm", "warm"], False)],
)
def test_the_report_says_how_much_of_a_leak_the_replaced_nouns_carry(saved, tmp_path, noun, trait, carried):
    table = letters("{first} is a {trait} student, and a good {noun}.", noun=noun, trait=trait)
    table["text"] = table["text"].str.replace("good student", "good")
    topics = np.random.default_rng(0).integers(30, size=(len(table), 4))
    table["text"] += [" The work was on " + " ".join(f"topic{n}" for n in own) for own in topics]
    result = biasbook.audit("letters", **saved(table))
    scores = pd.read_csv(tmp_path / "out" / "tables" / "leakage.csv", index_col="condition")
    report = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert result.verdicts["verdict"][0] == FOUND and scores["auc"]["degendered"] > 0.9
    assert (scores["auc_low"]["deleted_replaced"] < 0.5) == carried
    assert ("“woman”, which replaced guy, is in 100.0% of the men" in report) == carried
