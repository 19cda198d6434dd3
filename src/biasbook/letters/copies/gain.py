"""How much gender the copies still show."""

import pandas as pd

from biasbook.letters import splits
from biasbook.letters.leakage import Trial
from biasbook.letters.linear import CrossValidation, tfidf
from biasbook.letters.params import Params
from biasbook.letters.tidy import FEWEST_PEOPLE
from biasbook.wording import fill


def still_readable(texts: pd.Series, gender: pd.Series, people: pd.Series, params: Params) -> str:
    """The linear model's score on the copies as they are, in words."""
    letters = pd.DataFrame({"text": texts, "woman": gender == "woman", "person": people})
    letters = letters[gender.isin(["woman", "man"]) & (texts != "")]
    if len(letters):
        alike = splits.near_duplicates(letters["text"].tolist(), threshold=params.near_duplicate or 1)
        letters = letters.assign(group=splits.groups(letters["person"], list(alike)))
    if letters.empty or (letters.groupby("woman")["group"].nunique() >= FEWEST_PEOPLE).sum() < 2:
        return (
            "How much gender can still be read from the copies was not measured: that takes a gender column, "
            f"and distinct letters for {FEWEST_PEOPLE} women and {FEWEST_PEOPLE} men. Assume that some can."
        )
    fold = splits.folds(letters, by="group", k=params.folds, seed=params.seed)
    measures = Trial(CrossValidation(tfidf(), letters["text"], fold), letters, params).measures()
    said = fill(
        "How much gender can still be read from the copies: a classifier tells a woman's from a man's "
        "{auc:.0%} of the time (95% interval {auc_low:.0%} to {auc_high:.0%}), where a coin gets 50%.",
        measures,
    )
    return said + (" A score below 50% is luck, and shows nothing." if measures["auc"] < 0.5 else "")
