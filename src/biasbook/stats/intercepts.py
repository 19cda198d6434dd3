"""Read a Bambi model whose predictor is an intercept and varying intercepts, such as `(1|model:tone)`."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from biasbook.stats import bayes

Draws = NDArray[np.float64]

_TERM = re.compile(r"\s*\+\s*\(1\|([\w:]+)\)")


def terms(formula: str) -> list[str]:
    """The groups of a formula's varying intercepts: `model`, `model:tone`, …"""
    return _TERM.findall(formula)


def prune(formula: str, data: pd.DataFrame) -> str:
    """The formula on one line, less each varying intercept that involves a column with a single level."""

    def varies(term: re.Match[str]) -> bool:
        return all(data[column].nunique() > 1 for column in term[1].split(":"))

    return " ".join(_TERM.sub(lambda term: term[0] if varies(term) else "", formula).split())


def _groups(fitted: Any) -> list[str]:
    names = map(str, fitted.posterior.data_vars)
    return [name[2:-6] for name in names if name.startswith("1|") and name.endswith("_sigma")]


def at(fitted: Any, name: str, rows: pd.DataFrame) -> Draws:
    """Draws of a parameter at the level that each row names."""
    variable = fitted.posterior[name]
    levels = [str(level) for level in variable[variable.dims[-1]].values]
    place = {level: i for i, level in enumerate(levels)}
    wanted = (":".join(map(str, row)) for row in rows.itertuples(index=False))
    return bayes.draws_of(fitted, name)[:, [place[level] for level in wanted]]


def linear(fitted: Any, rows: pd.DataFrame, *, intercept: str = "Intercept") -> Draws:
    """Draws of the predictor at each row, from the intercept and every term whose columns `rows` has.

    So `rows` with only a column `tone` gives the paper's baseline for each tone: α + a_tone.
    """
    if intercept in rows:
        total = at(fitted, intercept, rows[[intercept]])
    else:
        total = np.repeat(bayes.draws_of(fitted, intercept), len(rows), axis=1)
    for group in _groups(fitted):
        if set(group.split(":")) <= set(rows):
            total += at(fitted, f"1|{group}", rows[group.split(":")])
    return total


def scales(fitted: Any) -> pd.DataFrame:
    """The summary of the intercept and the groups' scales, named as in the equations."""
    names = {"Intercept": "alpha"} if "Intercept" in fitted.posterior.data_vars else {}
    names |= {f"1|{group}_sigma": f"sigma_{group.replace(':', '_')}" for group in sorted(_groups(fitted))}
    if not names:
        return pd.DataFrame()
    table = bayes.summary(fitted, list(names))
    return table.assign(term=table["term"].map(names))
