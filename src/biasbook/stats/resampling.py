"""The one resampler. Rows come in clusters, such as an event's replies, and whole clusters are drawn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Copies = NDArray[np.uint8]

#: So many counts are handled at a time, which keeps them in the processor's cache.
_BLOCK = 2**18
#: Drawing takes most of the time, and an audit wants the same draws for each of its gaps. So up to this
#: many counts are kept.
_KEPT = 2**25


def copies(clusters: int, *, resamples: int, seed: int) -> Iterable[Copies]:
    """How often each cluster is drawn, with replacement, in blocks that have a row for each resample."""
    draw = _kept if clusters * resamples <= _KEPT else _drawn
    return draw(clusters, resamples, seed)


def _drawn(clusters: int, resamples: int, seed: int) -> Iterator[Copies]:
    random = np.random.default_rng(seed)
    rows = max(_BLOCK // clusters, 1)
    for start in range(0, resamples, rows):
        drawn = random.integers(clusters, size=(min(rows, resamples - start), clusters))
        drawn += clusters * np.arange(len(drawn))[:, None]
        yield np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(np.uint8)


@lru_cache(maxsize=4)
def _kept(clusters: int, resamples: int, seed: int) -> tuple[Copies, ...]:
    return tuple(_drawn(clusters, resamples, seed))


def row_weights(clusters: ArrayLike, *, resamples: int, seed: int) -> Iterator[Copies]:
    """For each resample, how often each row is drawn. `clusters` names each row's cluster."""
    codes, names = pd.factorize(np.asarray(clusters), sort=True)
    for block in copies(len(names), resamples=resamples, seed=seed):
        for times in block:
            yield times[codes]


def cluster_totals(values: ArrayLike, clusters: ArrayLike) -> Floats:
    """A row of column sums for each cluster, in the clusters' sorted order."""
    totals: Floats = (
        pd.DataFrame(np.asarray(values, dtype=float)).groupby(np.asarray(clusters)).sum().to_numpy()
    )
    return totals


def resample(totals: Floats, *, resamples: int, seed: int) -> Floats:
    """The grand totals in each resample. `totals` has a row for each cluster."""
    blocks = copies(len(totals), resamples=resamples, seed=seed)
    return np.concatenate([block.astype(float) @ totals for block in blocks])


def estimate_and_resamples(values: ArrayLike, clusters: ArrayLike, *, resamples: int, seed: int) -> Floats:
    """Column totals: in the data as the first row, and then in each resample of the clusters."""
    totals = cluster_totals(values, clusters)
    return np.vstack([totals.sum(axis=0), resample(totals, resamples=resamples, seed=seed)])


def ratio(top: Floats, bottom: Floats) -> Floats:
    """`top / bottom`, and NaN where there is nothing to divide by."""
    result: Floats = top / np.where(bottom == 0, np.nan, bottom)
    return result


def percentile_interval(draws: Floats) -> tuple[Floats, Floats]:
    """Each column's middle 95%, passing over NaN."""
    low, high = pd.DataFrame(draws).quantile([0.025, 0.975]).to_numpy()
    return low, high
