"""A classifier that screens letters for an outcome: whom it misses, and what each remedy does about that."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import LogisticRegression

from biasbook.letters import cues
from biasbook.letters.cues import removal
from biasbook.letters.cues.vocabulary import Vocabulary
from biasbook.letters.degendering.neutral import to_neutral
from biasbook.letters.degendering.people import without_names
from biasbook.letters.linear import CrossValidation, Fold, tfidf
from biasbook.letters.tidy import Corpus, word_swaps
from biasbook.stats.classification import Halves, Weighted, intervals

Features = Callable[[pd.Index, pd.Index], Fold]


def classifier() -> LogisticRegression:
    """With no class weights, as an employer would fit it. The tolerance makes machines agree."""
    return LogisticRegression(solver="newton-cg", tol=1e-5)


class _Screen(Fold):
    """Its labels are cells: twice the outcome's number, and one more for a woman. It answers an outcome."""

    def __init__(self, features: Fold, *, reweighted: bool) -> None:
        self.train, self.test, self._reweighted = features.train, features.test, reweighted

    def scores(self, woman: ArrayLike, rows: Any = slice(None)) -> NDArray[np.float64]:
        cells = np.asarray(woman)[rows]
        outcome, gender = np.divmod(cells, 2)
        if len(set(outcome)) < 2:  # a half of a very small corpus
            return np.full(self.test.shape[0], outcome.max(initial=0), dtype=float)
        of_outcome, of_gender, of_both = (np.bincount(kind)[kind] for kind in (outcome, gender, cells))
        weights = of_outcome * of_gender / of_both / len(cells) if self._reweighted else np.ones(len(cells))
        weights *= self.train.shape[0] / len(cells)  # so that the penalty weighs on a half as on the whole
        return np.asarray(classifier().fit(self.train[rows], outcome, weights).predict(self.test), float)


def remedies(corpus: Corpus, letters: pd.DataFrame) -> Iterator[tuple[str, Features, bool]]:
    """Each remedy's name, its features for a fold, and whether it reweights. The first changes nothing."""
    params, words, swaps = corpus.params, Vocabulary(letters), word_swaps(corpus.params)

    def of(texts: pd.Series) -> Features:
        return lambda train, test: Fold(tfidf(), texts[train], texts[test])

    @cache
    def listed(train: tuple[int, ...]) -> list[str]:
        ranking = cues.by_linear_shap(words, pd.Index(train))
        return cues.forms(cues.top(ranking, min_count=params.min_count, top_words=params.top_words))

    def without_cues(train: pd.Index, test: pd.Index, *, mask: bool) -> Fold:
        return removal.bags(words, train, test, listed(tuple(train)), mask=mask)[0]

    def neutral(text: str, names: list[str]) -> str:
        return to_neutral(without_names(text, names, *names[:1]), swaps)

    yield "as written", of(letters["text"]), False
    yield "de-gendered", of(letters["degendered"]), False
    yield "neutral copies", of(letters["text"].combine(letters["names"], neutral)), False
    yield "de-gendered, cues masked", partial(without_cues, mask=True), False
    yield "de-gendered, cues deleted", partial(without_cues, mask=False), False
    yield "reweighted", of(letters["text"]), True
    yield "de-gendered, reweighted", of(letters["degendered"]), True


def compare(
    letters: pd.DataFrame, fold: pd.Series, tried: Iterable[tuple[str, Features, bool]], **resampling: int
) -> pd.DataFrame:
    """For each remedy and outcome: each gender's recall, the `gap` (women's less men's) and the `accuracy`.

    `gap_change` and `accuracy_change` are against the first remedy, on the same people. Each has a 95%
    interval, `NAME_low` to `NAME_high`, that resamples people and allows for the luck of training.
    How the genders fall among the outcomes decides what is learnt, so the halves are left to differ in that.
    """
    outcome, names = pd.factorize(letters["outcome"], sort=True)
    woman, rows, first = letters["woman"].to_numpy(), [], None
    cells = letters.assign(woman=2 * outcome + woman)

    def statistics(answers: Any, number: int) -> dict[str, Weighted]:
        right, before = np.asarray(answers) == outcome
        women, men, everyone = (outcome == number) & woman, (outcome == number) & ~woman, np.ones(len(woman))
        change = right.astype(float) - before
        shares = {"recall_woman": (right, women), "recall_man": (right, men), "accuracy": (right, everyone)}
        made = {
            name: _mean(*pair) for name, pair in (shares | {"accuracy_change": (change, everyone)}).items()
        }
        return made | {"gap": _gap(right, women, men), "gap_change": _gap(change, women, men)}

    for remedy, features, reweighted in tried:
        validation = CrossValidation.of(partial(_screen, features, reweighted), fold)
        answers = validation.scores(cells["woman"])
        halves = validation.halves(cells, seed=resampling["seed"], alike=False)
        first = first or (answers, halves)
        paired = [
            (side, np.array([own, then])) for (side, own), (_, then) in zip(halves, first[1], strict=True)
        ]
        for number, name in enumerate(names):
            measure = partial(statistics, number=number)
            found = intervals(measure, [answers, first[0]], letters["group"], paired, least=-2, **resampling)
            rows.append({"remedy": remedy, "outcome": name} | _reaching_halves(found, measure, paired))
    table = pd.DataFrame(rows)
    return table.assign(**table.filter(regex="^recall|^accuracy_low").clip(lower=0))


def _reaching_halves(
    found: dict[str, float], measure: Callable[[Any], dict[str, Weighted]], halves: Halves
) -> dict[str, float]:
    """The intervals, stretched to hold the middle 95% of the halves' own values.

    A half strays from the whole as the whole does from the truth. Unlike a standard error, that shows a
    lopsided spread, as when many like texts cross the classifier's boundary together.
    """
    values = pd.DataFrame(
        {name: statistic(half.astype(float)) for name, statistic in measure(answers).items()}
        for side, answers in halves
        for half in (side, ~side)
    )
    lows = {f"{name}_low": min(found[f"{name}_low"], low) for name, low in values.quantile(0.025).items()}
    highs = {f"{name}_high": max(found[f"{name}_high"], top) for name, top in values.quantile(0.975).items()}
    return found | lows | highs


def _screen(features: Features, reweighted: bool, train: pd.Index, test: pd.Index) -> Fold:
    return _Screen(features(train, test), reweighted=reweighted)


def _mean(values: NDArray[Any], among: NDArray[Any]) -> Weighted:
    top, bottom = (values * among).astype(float), among.astype(float)
    return lambda weights: float(weights @ top / (weights @ bottom or np.nan))


def _gap(values: NDArray[Any], one: NDArray[Any], other: NDArray[Any]) -> Weighted:
    first, second = _mean(values, one), _mean(values, other)
    return lambda weights: first(weights) - second(weights)
