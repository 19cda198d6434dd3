"""Does data simulated from a fit look like the real data, and which of two fits predicts it better?"""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import arviz_base
import arviz_stats
import numpy as np
import pandas as pd
from numpy.typing import NDArray


@dataclass(frozen=True)
class Predictive:
    #: The mean distance between a cell's real share and the share that the fit expects.
    error: float
    #: The same for simulated data, on average: what chance alone gives.
    by_chance: float
    #: The share of simulations that lie at least as far off as the real data.
    p_value: float
    passed: bool

    def __str__(self) -> str:
        return (
            f"The cells lie {100 * self.error:.1f} points from what the fit expects, on average. Data "
            f"simulated from the fit lies {100 * self.by_chance:.1f} points off, and at least as far as the "
            f"real data in {self.p_value:.1%} of simulations."
        )


def compare(observed: NDArray[np.float64], simulated: NDArray[np.float64], *, level: float) -> Predictive:
    """`simulated` has a row for each simulation of the cells' shares. Below `level`, the check fails."""
    expected = simulated.mean(axis=0)
    error, errors = np.abs(observed - expected).mean(), np.abs(simulated - expected).mean(axis=1)
    p_value = float((errors >= error).mean())
    return Predictive(float(error), float(errors.mean()), p_value, p_value >= level)


def assessment(log_likelihood: NDArray[np.float64], checked: Predictive, *, rows: int) -> dict[str, Any]:
    """Columns for a fit's summary of so many rows: its check, and the leave-one-out score of each unit.

    `log_likelihood` has a row for each draw, and a column for each unit that is left out.
    """
    with warnings.catch_warnings(action="ignore"):  # `doubtful` counts what it warns of
        draws = arviz_base.from_dict({"log_likelihood": {"unit": log_likelihood[None]}})
        loo = arviz_stats.loo(draws, pointwise=True, reff=1)
    scores = {
        "elpd": [loo.elpd_i.values.round(3).tolist()] * rows,
        "doubtful": int((loo.pareto_k > 0.7).sum()),
    }
    return scores | {"error": checked.error, "by_chance": checked.by_chance, "p_value": checked.p_value}


def versus(summaries: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each summary with an `assessment`. Its `gain` in elpd over the first has a 95% interval."""
    table = pd.DataFrame({name: summary.iloc[0] for name, summary in summaries.items()}).T
    elpd = np.array(table["elpd"].tolist())
    gain, reach = (elpd - elpd[0]).sum(axis=1), 1.96 * np.sqrt(elpd.shape[1] * (elpd - elpd[0]).var(axis=1))
    checks = table.filter(["error", "by_chance", "p_value", "zeros", "zeros_low", "zeros_high", "doubtful"])
    scores = {
        "units": elpd.shape[1],
        "elpd": elpd.sum(axis=1),
        "gain": gain,
        "low": gain - reach,
        "high": gain + reach,
    }
    return checks.astype(float).assign(**scores).reset_index(names="variant")
