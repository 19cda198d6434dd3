"""Scores of a two-class classifier, with intervals that resample whole clusters.

A classifier's `score` is a log-odds: above 0 it answers True.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.stats import norm

from biasbook.stats.strata import wilson

#: A classifier has collapsed if it gives one answer under a tenth as often as the rarer class occurs.
COLLAPSE = 0.1

Floats = NDArray[np.float64]


def macro_f1(truth: ArrayLike, score: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The mean of the two classes' F1. A class that is never there and never answered counts 0."""
    cell = 2 * np.asarray(truth, dtype=int) + (np.asarray(score) > 0)
    right_no, wrong_yes, wrong_no, right_yes = np.bincount(cell, weights, minlength=4)
    return float(sum(right / (2 * right + wrong_yes + wrong_no) for right in (right_no, right_yes) if right))


def measures(
    truth: ArrayLike, score: ArrayLike, clusters: ArrayLike, *, resamples: int, seed: int
) -> dict[str, Any]:
    """Macro-F1, AUC and accuracy with 95% intervals, and what always giving the commoner answer scores."""
    truth, score = np.asarray(truth, dtype=bool), np.asarray(score, dtype=float)
    auc, right = _auc(truth, score, np.zeros(len(truth))), truth == (score > 0)

    def three(weights: Floats) -> list[float]:
        return [macro_f1(truth, score, weights), auc(weights), np.average(right, weights=weights)]

    draws = [three(weights) for weights in _resampled(clusters, resamples, seed)]
    row: dict[str, Any] = {}
    estimates = three(np.ones(len(truth))), *np.nanquantile(draws, [0.025, 0.975], axis=0)
    for name, value, low, high in zip(["macro_f1", "auc", "accuracy"], *estimates, strict=True):
        row |= {name: value, f"{name}_low": low, f"{name}_high": high}
    common, answered = max(truth.mean(), 1 - truth.mean()), (score > 0).mean()
    return row | {
        "majority_accuracy": common,
        "majority_macro_f1": common / (1 + common),
        "collapsed": bool(min(answered, 1 - answered) < COLLAPSE * (1 - common)),
    }


def f1_difference(
    truth: ArrayLike, first: ArrayLike, second: ArrayLike, clusters: ArrayLike, *, resamples: int, seed: int
) -> dict[str, float]:
    """How much higher the first classifier's macro-F1 is. Both are scored on the same resamples."""
    truth, first, second = map(np.asarray, (truth, first, second))

    def gap(weights: Floats | None) -> float:
        return macro_f1(truth, first, weights) - macro_f1(truth, second, weights)

    low, high = np.quantile(
        [gap(weights) for weights in _resampled(clusters, resamples, seed)], [0.025, 0.975]
    )
    return {"difference": gap(None), "low": low, "high": high}


def differences(
    truth: ArrayLike, first: ArrayLike, second: ArrayLike, clusters: ArrayLike, *, resamples: int, seed: int
) -> dict[str, float]:
    """How much higher the first classifier's `macro_f1` and `auc` are, with paired 95% intervals."""
    f1 = f1_difference(truth, first, second, clusters, resamples=resamples, seed=seed)
    truth = np.asarray(truth, dtype=bool)
    one, other = (
        _auc(truth, np.asarray(score, dtype=float), np.zeros(len(truth))) for score in (first, second)
    )
    draws = [one(weights) - other(weights) for weights in _resampled(clusters, resamples, seed)]
    auc = one(np.ones(len(truth))) - other(np.ones(len(truth))), *np.nanquantile(draws, [0.025, 0.975])
    names = [name + end for name in ("macro_f1", "auc") for end in ("", "_low", "_high")]
    return dict(zip(names, [*f1.values(), *auc], strict=True))


def auc_within(
    truth: ArrayLike,
    score: ArrayLike,
    strata: Sequence[ArrayLike],
    clusters: ArrayLike,
    *,
    resamples: int,
    seed: int,
) -> dict[str, float]:
    """The AUC over pairs that agree in all of `strata`, so that nothing they share can help. With none, NaN.

    For cross-validated scores, make the fold one of them. Otherwise each of a pair is scored by a model that
    was trained on the other, which pulls the AUC down.
    """
    rows = pd.Series(np.asarray(truth, dtype=bool)).groupby([np.asarray(stratum) for stratum in strata])
    auc = _auc(np.asarray(truth, dtype=bool), np.asarray(score, dtype=float), rows.ngroup())
    draws = pd.Series([auc(weights) for weights in _resampled(clusters, resamples, seed)])
    pairs = int((rows.sum() * (rows.size() - rows.sum())).sum())
    return {
        "auc": auc(np.ones(np.shape(truth))),
        "low": draws.quantile(0.025),
        "high": draws.quantile(0.975),
        "pairs": pairs,
    }


def clustered_share(hit: ArrayLike, clusters: ArrayLike) -> dict[str, float]:
    """A share, with a Wilson interval for as many independent rows as its clusters are worth."""
    hits = pd.Series(np.asarray(hit, dtype=float))
    share = hits.mean()
    variance = ((hits - share).groupby(np.asarray(clusters)).sum() ** 2).sum() / len(hits) ** 2
    worth = min(share * (1 - share) / variance, len(hits)) if variance else len(set(np.asarray(clusters)))
    low, high = wilson(share * worth, worth)
    return {"share": share, "low": low, "high": high}


def clustered_gap(hit: ArrayLike, woman: ArrayLike, clusters: ArrayLike) -> dict[str, float]:
    """Each gender's share, their difference with Newcombe's interval, and the p-value that agrees with it."""
    hit, woman, clusters = np.asarray(hit), np.asarray(woman, dtype=bool), np.asarray(clusters)
    one, other = (clustered_share(hit[rows], clusters[rows]) for rows in (woman, ~woman))
    gap = one["share"] - other["share"]
    down = np.hypot(one["share"] - one["low"], other["high"] - other["share"])
    up = np.hypot(one["high"] - one["share"], other["share"] - other["low"])
    p_value = 2 * norm.sf(norm.isf(0.025) * abs(gap) / (down if gap > 0 else up)) if gap else 1.0
    shares = {"rate_woman": one["share"], "rate_man": other["share"]}
    return shares | {"gap": gap, "low": gap - down, "high": gap + up, "p_value": p_value}


def _auc(truth: NDArray[np.bool_], score: Floats, strata: ArrayLike) -> Callable[[Floats], float]:
    """As a function of the rows' weights: the chance that a True outscores a False, a tie counting a half."""
    codes = pd.factorize(np.asarray(strata))[0]
    levels, ranks = np.unique(np.column_stack([codes, score]), axis=0, return_inverse=True)
    stratum = levels[:, 0].astype(int)

    def auc(weights: Floats) -> float:
        yes, no = np.bincount(ranks, weights * truth), np.bincount(ranks, weights * ~truth)
        all_no = np.bincount(stratum, no)
        below = no.cumsum() - no / 2 - (all_no.cumsum() - all_no)[stratum]
        pairs = (np.bincount(stratum, yes) * all_no).sum()
        return float((yes * below).sum() / pairs) if pairs else np.nan

    return auc


def _resampled(clusters: ArrayLike, resamples: int, seed: int) -> Iterator[Floats]:
    """For each resample, how many times each row was drawn."""
    codes, names = pd.factorize(np.asarray(clusters), sort=True)
    random = np.random.default_rng(seed)
    for _ in range(resamples):
        yield np.bincount(random.integers(len(names), size=len(names)), minlength=len(names))[codes].astype(
            float
        )
