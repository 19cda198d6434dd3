"""The permutation test: give people other genders, fit again, and see what chance alone scores."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.typing import ArrayLike, NDArray
from threadpoolctl import threadpool_limits

from biasbook.letters.linear import CrossValidation

Statistic = Callable[[ArrayLike, ArrayLike], float]


def relabellings(
    letters: pd.DataFrame, fold: pd.Series, *, times: int, seed: int
) -> Iterator[NDArray[np.bool_]]:
    """Labels as chance might have dealt them.

    Genders are shuffled between the people of a fold, which keeps the folds in proportion. A person with
    letters under both genders has them swapped, or not, on the toss of a coin.
    """
    person, _ = pd.factorize(letters["person"], sort=True)
    people = (
        letters.assign(fold=fold)
        .groupby(person)
        .agg(woman=("woman", "min"), genders=("woman", "nunique"), fold=("fold", "first"))
    )
    twin, woman = people["genders"].to_numpy() > 1, people["woman"].to_numpy()
    pools = [np.flatnonzero(~twin & (people["fold"] == number)) for number in sorted(fold.unique())]
    random = np.random.default_rng(seed)
    for _ in range(times):
        swap = twin & (random.random(len(people)) < 0.5)
        for pool in pools:
            swap[pool] = woman[pool] != random.permutation(woman[pool])
        yield letters["woman"].to_numpy() ^ swap[person]


def refit_test(
    validation: CrossValidation,
    letters: pd.DataFrame,
    statistics: Mapping[str, Statistic],
    *,
    permutations: int,
    seed: int,
) -> tuple[pd.Series, pd.DataFrame]:
    """Each statistic's one-sided p-value, and its value under each relabelling."""

    def measure(woman: NDArray[np.bool_]) -> dict[str, float]:
        scores = validation.scores(woman)
        return {name: statistic(woman, scores) for name, statistic in statistics.items()}

    labels = relabellings(letters, validation.fold, times=permutations, seed=seed)
    with threadpool_limits(1):  # the fits are small, so a core each beats all cores on one
        observed = pd.Series(measure(letters["woman"].to_numpy()))
        null = pd.DataFrame(Parallel(n_jobs=-1, prefer="threads")(map(delayed(measure), labels)))
    return (1 + (null >= observed - 1e-12).sum()) / (1 + permutations), null


def twin_wins(person: ArrayLike, woman: ArrayLike, score: ArrayLike) -> pd.Series:
    """For each person with both genders: 1 if their woman's letters score higher, 0 if lower, else a half."""
    means = (
        pd.Series(np.asarray(score))
        .groupby([np.asarray(person), np.asarray(woman)])
        .mean()
        .unstack()
        .dropna()
    )
    return np.sign((means[True] - means[False]).round(8)) / 2 + 0.5
