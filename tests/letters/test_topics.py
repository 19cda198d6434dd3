import sys

import numpy as np
import pandas as pd
import pytest
from chapters import executed
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from biasbook.errors import UserError
from biasbook.letters import Params
from biasbook.letters.cues.vocabulary import Vocabulary
from biasbook.letters.inputs.synthetic import planted
from biasbook.letters.topics import Topics, find_topics, log_odds, new_forest, sentences
from biasbook.publishing import cells
from biasbook.storage.resources import resource

THEMES = {
    "woman": ["pottery", "baking", "knitting", "gardening", "origami"],
    "man": ["sepsis", "asthma", "migraine", "stroke", "diabetes"],
    "both": ["ward", "clinic", "theatre", "library", "classroom"],
}


def themed(people):
    """Everyone has a sentence on the shared theme, and one on their gender's."""
    random, woman = np.random.default_rng(0), np.arange(people) % 2 == 0
    texts = [
        " ".join(
            " ".join(random.choice(THEMES[theme], 6)) + "." for theme in ("both", "woman" if own else "man")
        )
        for own in woman
    ]
    ids = dict.fromkeys(["id", "person"], np.arange(people).astype(str))
    return pd.DataFrame({"degendered": texts, "woman": woman, "names": [[]] * people} | ids)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ask Dr. LAST_NAME. She knows!! Really", ["Ask Dr. LAST_NAME.", "She knows!!", "Really"]),
        ("A 3.9 GPA, e.g. in\nmaths.Then more", ["A 3.9 GPA, e.g. in maths.", "Then more"]),
        ("Dear all,\n\nShe said “go.” We went", ["Dear all,", "She said “go.”", "We went"]),
        ("...", []),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


@given(st.text("aB .!\n", max_size=40))
def test_sentences_lose_no_letter(text):
    assert list(filter(str.isalpha, "".join(sentences(text)))) == list(filter(str.isalpha, text))


@pytest.mark.slow
def test_planted_themes_are_topics_that_tell_gender_and_are_then_looked_up(tiny_model, tmp_path, monkeypatch):
    letters = themed(100)
    params = Params(topics=True, topic_encoder=str(tiny_model("bert")), output_dir=tmp_path)
    found = find_topics(Vocabulary(letters), params)
    assert sorted(sorted(label.split(", ")) for label in found.labels) == sorted(map(sorted, THEMES.values()))
    forest = new_forest(0).fit(found.vectors[:60], letters["woman"][:60])
    assert roc_auc_score(letters["woman"][60:], log_odds(forest, found.vectors[60:])) > 0.95

    monkeypatch.setitem(sys.modules, "bertopic", None)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    again = find_topics(Vocabulary(letters[::-1]), params)
    pd.testing.assert_frame_equal(again.vectors[::-1], found.vectors)
    with pytest.raises(UserError, match=r'pip install "\.\[topics\]"'):
        find_topics(Vocabulary(letters[1:]), params)


def test_too_few_sentences_get_a_message(tiny_model, tmp_path):
    params = Params(topics=True, topic_encoder=str(tiny_model("bert")), output_dir=tmp_path)
    with pytest.raises(UserError, match="Lower topic_size"):
        find_topics(Vocabulary(themed(12)), params)


def test_the_chapters_worked_forest_is_the_packages(tmp_path, monkeypatch):
    def by_cue(words, params):
        vectors = pd.DataFrame(words.counts(words=list(planted())).toarray() > 0, words.letters.index)
        return Topics(vectors.astype(int), pd.Series(list(planted())), sentences=10, unassigned=1)

    monkeypatch.setattr("biasbook.letters.topics.find_topics", by_cue)
    chapter = cells.read(resource("notebooks", "letters", "4_topics.ipynb"))
    given = {"topics": True, "people": 100, "resamples": 200, "output_dir": tmp_path}
    names = executed(chapter, until="topic_scores", **given)
    vectors, woman, split = names["vectors"], names["woman"], names["split"]
    forest = new_forest(0).fit(vectors.loc[split.train], woman[split.train])
    expected = roc_auc_score(woman[split.test], log_odds(forest, vectors.loc[split.test]))
    assert [names["auc"], names["measured"]["auc"][0]] == pytest.approx([expected] * 2)
    assert len(names["toy_topics"].dropna()) >= 6
