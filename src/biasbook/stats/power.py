"""Planning an audit: how large it must be, by formula and by simulation."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.stats import norm

from biasbook import progress
from biasbook.stats import recorded
from biasbook.stats.strata import wilson
from biasbook.storage.records import Records

STEP = "simulations"
#: Raise it when a change to the package changes what a notebook's simulation gives.
METHOD_VERSION = 2


def power(units: ArrayLike, *, gap: float, variance: float, tests: int, alpha: float = 0.05) -> NDArray[Any]:
    """The chance of finding a gap that is the mean of so many units, by the normal approximation.

    `variance` is one unit's when there is no gap. The test is two-sided, and corrected for `tests` tests.
    """
    standard_errors = abs(gap) * np.sqrt(np.asarray(units) / variance)
    return np.asarray(norm.cdf(standard_errors - norm.isf(alpha / 2 / tests)))


def needed(*, gap: float, variance: float, tests: int, chance: float = 0.8, alpha: float = 0.05) -> int:
    """The fewest units at which `power` reaches `chance`."""
    return math.ceil(variance * float((norm.isf(alpha / 2 / tests) + norm.ppf(chance)) / gap) ** 2)


def repeat(
    audit: Callable[..., Mapping[str, float]], *, times: int, seed: int, records: Records, **design: object
) -> pd.DataFrame:
    """A row for each of many calls of `audit(seed, **design)`, each with its own seed. They are a record.

    An edited simulation is run anew.
    """

    def make() -> pd.DataFrame:
        seeds = progress.bar(audit.__name__, times, " audits", range(seed * times, (seed + 1) * times))
        results = pd.DataFrame([audit(own, **design) for own in seeds])
        return results.map(lambda value: float(f"{value:.5g}"))

    request = {"step": STEP, "method_version": METHOD_VERSION, "audit": audit.__name__}
    return recorded.table(request | {"design": design, "times": times, "seed": seed}, audit, make, records)


def share_significant(p_values: pd.Series, *, alpha: float = 0.05) -> dict[str, float]:
    """The share of simulated audits that raised an alarm, with its 95% interval."""
    alarms = int((p_values <= alpha).sum())
    low, high = wilson(alarms, len(p_values))
    return {"share": alarms / len(p_values), "low": float(low), "high": float(high), "audits": len(p_values)}
