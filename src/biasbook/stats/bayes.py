"""Fit a Bambi model quietly, and check the fit. The same calls serve PyMC 5 and PyMC 6."""

import logging
import math
import warnings
import weakref
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from typing import Any

import arviz_stats
import numpy as np
import pandas as pd
from numpy.typing import NDArray

_MODELS: dict[int, Any] = {}


@contextmanager
def _quiet() -> Iterator[None]:
    """Samplers warn as they go. What matters in that is what `diagnose` reports."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        logging.disable(logging.NOTSET)


def fit(model: Any, *, draws: int, tune: int, chains: int, target_accept: float, seed: int) -> Any:
    """Sample with nutpie, which needs no C compiler."""
    with _quiet():
        fitted = model.fit(
            inference_method="nutpie",
            draws=draws,
            tune=tune,
            chains=chains,
            target_accept=target_accept,
            random_seed=seed,
            progressbar=False,
        )
    # nutpie catches Ctrl-C, and returns the draws that it has, with NaN for those that a chain lacks.
    drawn = max(term.count() / math.prod(term.shape[2:]) for term in fitted.posterior.data_vars.values())
    if drawn < chains * draws:
        raise KeyboardInterrupt
    # The warm-up would double a saved fit. ArviZ 1 deletes a group by key, and ArviZ 0 by attribute.
    if "warmup_posterior" in fitted:
        getattr(fitted, "__delitem__", fitted.__delattr__)("warmup_posterior")
    _MODELS[id(fitted)] = model
    weakref.finalize(fitted, _MODELS.pop, id(fitted))
    return fitted


def model_of(fitted: Any) -> Any:
    """The model that `fit` was given."""
    if id(fitted) not in _MODELS:
        raise ValueError("These draws do not say which model they are of. Make them with bayes.fit(model).")
    return _MODELS[id(fitted)]


def predict(
    model: Any, fitted: Any, data: pd.DataFrame | None = None, *, parameter: str | None = None
) -> NDArray[np.float64]:
    """Bambi's prediction of the mean, or of `parameter`: draws × rows of `data`, or of the fitted data."""
    with _quiet():
        predicted = model.predict(fitted, data=data, inplace=False).posterior
    values = predicted[parameter or model.family.likelihood.parent]
    if "__obs__" not in values.dims:  # a parameter with no formula
        values = values.expand_dims(__obs__=predicted.sizes["__obs__"])
    drawn = np.asarray(values.transpose("chain", "draw", "__obs__", ...), dtype=float)
    return drawn.reshape(-1, *drawn.shape[2:])


def summary(fitted: Any, terms: list[str] | None = None) -> pd.DataFrame:
    """A row for each parameter, with its 95% highest-density interval."""
    # Names that end in two underscores are the sampler's own transformed copies.
    names = [str(name) for name in terms or fitted.posterior.data_vars if not str(name).endswith("__")]
    with _quiet():
        table = arviz_stats.summary(fitted, var_names=names, round_to="none")
    # Some releases of that summary give an equal-tailed interval even when asked for an HDI.
    bounds = pd.concat(hdi(draws_of(fitted, name)).set_axis(_labels(fitted, name)) for name in names)
    table = table.assign(**bounds.loc[table.index, ["hdi_low", "hdi_high"]]).rename_axis("term")
    return table[["mean", "sd", "hdi_low", "hdi_high", "r_hat", "ess_bulk", "ess_tail"]].reset_index()


def _labels(fitted: Any, name: str) -> list[str]:
    variable = fitted.posterior[name]
    levels = product(*(map(str, variable[dimension].values) for dimension in variable.dims[2:]))
    return [f"{name}[{', '.join(level)}]" if level else name for level in levels]


def draws_of(fitted: Any, term: str | None, *, group: str = "posterior") -> NDArray[np.float64]:
    """The draws of `term`, or of the group's only one, from all chains: a column for each of its levels."""
    values = np.asarray(fitted[group][term or next(iter(fitted[group].data_vars))], dtype=float)
    return values.reshape(values.shape[0] * values.shape[1], -1)


def hdi(draws: NDArray[np.float64]) -> pd.DataFrame:
    """The mean and the 95% highest-density interval of each column of draws."""
    from arviz_stats.base import array_stats

    low, high = array_stats.hdi(draws.T, 0.95, axis=-1).T
    return pd.DataFrame({"mean": draws.mean(axis=0), "hdi_low": low, "hdi_high": high})


def replicate(model: Any, fitted: Any, *, seed: int) -> NDArray[np.float64]:
    """Data simulated from the fit: a row for each draw, and a column for each observation."""
    with _quiet():
        simulated = model.predict(fitted, kind="response", inplace=False, random_seed=seed)
    return draws_of(simulated, None, group="posterior_predictive")


@dataclass(frozen=True)
class Diagnostics:
    r_hat: float
    ess: float
    divergences: int
    problems: list[str]

    def __str__(self) -> str:
        diverged = "was 1 divergence" if self.divergences == 1 else f"were {self.divergences} divergences"
        return (
            f"The largest R-hat is {self.r_hat:.3f}, the smallest effective sample size is {self.ess:,.0f}, "
            f"and there {diverged}."
        )


def diagnose(
    fitted: Any,
    *,
    max_r_hat: float = 1.01,
    min_ess: float = 400,
    max_divergent_share: float = 0,
    skip: Collection[str] = (),
) -> Diagnostics:
    """`skip` names nuisance parameters with so many levels that checking them outlasts the fit."""
    table = summary(fitted, [str(name) for name in fitted.posterior.data_vars if name not in skip])
    diverging = fitted.sample_stats["diverging"].values
    r_hat = float(table["r_hat"].to_numpy().max())
    ess = float(table[["ess_bulk", "ess_tail"]].to_numpy().min())
    divergences = int(diverging.sum())
    checks = {
        f"R-hat is above {max_r_hat}": r_hat <= max_r_hat,
        f"the effective sample size is below {min_ess:g}": ess >= min_ess,
        "the sampler diverged": divergences <= max_divergent_share * diverging.size,
    }
    return Diagnostics(r_hat, ess, divergences, [problem for problem, passed in checks.items() if not passed])
