"""The permutation test: give people other genders, fit again, and see what chance alone scores."""

import hashlib
from collections.abc import Callable, Iterator, Mapping

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.typing import ArrayLike, NDArray
from threadpoolctl import threadpool_limits

from biasbook.letters.linear import CrossValidation, regression
from biasbook.storage.records import Records

STEP = "permutations"
_SETTINGS = ("C", "class_weight", "solver", "tol")

Statistic = Callable[[ArrayLike, ArrayLike], float]


def relabellings(
    letters: pd.DataFrame, fold: pd.Series, *, times: int, seed: int
) -> Iterator[NDArray[np.bool_]]:
    """Labels as chance might have dealt them.

    A group of one gender may be one person under several ids, so it moves whole: genders are shuffled
    between such groups of a fold, which keeps the folds in proportion. In a mixed group they are shuffled
    between its people. Twins have theirs swapped, or not, on the toss of a coin.
    """
    mixed = letters.groupby("group")["woman"].transform("nunique") > 1
    unit, _ = pd.factorize(letters["person"].where(mixed, letters["group"]), sort=True)
    units = letters.assign(pool=("group " + letters["group"]).where(mixed, fold.astype(str))).groupby(unit)
    twin, woman = units["woman"].nunique().to_numpy() > 1, units["woman"].min().to_numpy()
    pools = [rows.index.to_numpy() for _, rows in units[["pool"]].first()[~twin].groupby("pool")]
    coin, groups = pd.factorize(units["group"].first(), sort=True)
    random = np.random.default_rng(seed)
    for _ in range(times):
        swap = twin & (random.random(len(groups)) < 0.5)[coin]
        for pool in pools:
            swap[pool] = woman[pool] != random.permutation(woman[pool])
        yield letters["woman"].to_numpy() ^ swap[unit]


def refit_test(
    validation: CrossValidation,
    letters: pd.DataFrame,
    statistics: Mapping[str, Statistic],
    *,
    permutations: int,
    seed: int,
    records: Records | None = None,
) -> tuple[pd.Series, pd.DataFrame]:
    """Each statistic's one-sided p-value, and its value under each relabelling.

    With `records`, the relabellings' values are looked up, or kept. A statistic is known there by its name.
    """

    def measure(woman: NDArray[np.bool_]) -> dict[str, float]:
        scores = validation.scores(woman)
        return {name: statistic(woman, scores) for name, statistic in statistics.items()}

    def refit() -> dict[str, list[dict[str, float]]]:
        return {"null": Parallel(n_jobs=-1, prefer="threads")(map(delayed(measure), labels))}

    labels = list(relabellings(letters, validation.fold, times=permutations, seed=seed))
    with threadpool_limits(1):  # the fits are small, so a core each beats all cores on one
        observed = pd.Series(measure(letters["woman"].to_numpy()))
        if records:
            request = {
                "step": STEP,
                "model": {name: getattr(regression(), name) for name in _SETTINGS},
                "features": validation.fingerprint(),
                "labels": hashlib.sha256(np.packbits(labels).tobytes()).hexdigest(),
                "statistics": list(statistics),
            }
            null = pd.DataFrame(records.made(request, refit, always=True)["null"])
        else:
            null = pd.DataFrame(refit()["null"])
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
