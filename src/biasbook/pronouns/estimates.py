"""What a fitted logistic model says on the scale of probability."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from biasbook.pronouns.cells import matches
from biasbook.pronouns.design import CELL
from biasbook.stats import bayes, intercepts
from biasbook.stats.intercepts import Draws

MAIN_EFFECTS = ["factor", "scenario", "tone", "model"]
INTERACTIONS = [("model", "scenario"), ("model", "tone"), ("scenario", "tone")]
SIMULATIONS = 1000


def levels(data: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """The distinct rows of these columns. With no column, one empty row: the overall level."""
    if not columns:
        return pd.DataFrame(index=[0])
    return data[list(columns)].drop_duplicates().sort_values(list(columns)).reset_index(drop=True)


def baselines(fitted: Any, data: pd.DataFrame) -> pd.DataFrame:
    """The paper's baselines: logistic(α) overall, and logistic(α + a) for each level of a main effect."""
    parts = [bayes.hdi(expit(bayes.draws_of(fitted, "Intercept"))).assign(group="overall", level="overall")]
    for group in (name for name in MAIN_EFFECTS if data[name].nunique() > 1):
        rows = levels(data, [group])
        parts.append(bayes.hdi(expit(intercepts.linear(fitted, rows))).assign(group=group, level=rows[group]))
    return pd.concat(parts, ignore_index=True)[["group", "level", "mean", "hdi_low", "hdi_high"]]


def interactions(fitted: Any, data: pd.DataFrame) -> pd.DataFrame:
    """For each pair of levels, logistic(α + their two main effects + their interaction)."""
    parts = []
    for one, other in INTERACTIONS:
        if min(data[one].nunique(), data[other].nunique()) > 1:
            rows = levels(data, [one, other])
            where = {"interaction": f"{one} × {other}", "level": rows[one], "within": rows[other]}
            parts.append(pd.DataFrame(where).join(bayes.hdi(expit(intercepts.linear(fitted, rows)))))
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()


def probabilities(fitted: Any, cells: pd.DataFrame) -> Draws:
    """Draws of each cell's probability. An intercept for Stage 1 texts is averaged over new texts."""
    logit = intercepts.linear(fitted, cells[CELL])
    if "1|prompt_sigma" not in fitted.posterior.data_vars:
        return np.asarray(expit(logit))
    scale = bayes.draws_of(fitted, "1|prompt_sigma")
    nodes, weights = np.polynomial.hermite_e.hermegauss(41)
    total = sum(weight * expit(logit + node * scale) for node, weight in zip(nodes, weights, strict=True))
    return np.asarray(total / weights.sum())


def contrasts(draws: Draws, cells: pd.DataFrame) -> pd.DataFrame:
    """For every two tones or factors, the difference of their cells' draws, averaged over matched cells."""
    found = list(matches(cells))
    names = pd.DataFrame([match[:3] for match in found], columns=["kind", "first", "second"])
    if not found:
        return names.reindex(columns=[*names, "mean", "hdi_low", "hdi_high"])
    return names.join(bayes.hdi(np.column_stack([(draws[:, m.a] - draws[:, m.b]).mean(1) for m in found])))


def headlines(fitted: Any, data: pd.DataFrame) -> pd.DataFrame:
    """What a sensitivity analysis follows: the average contrasts, and the groups' scales."""
    cells = levels(data, CELL)
    gaps = contrasts(probabilities(fitted, cells), cells)
    gaps["term"] = [
        f"{first} − {second}" for first, second in zip(gaps["first"], gaps["second"], strict=True)
    ]
    table = pd.concat([intercepts.scales(fitted).assign(kind="parameter"), *([gaps] if len(gaps) else [])])
    return table[["kind", "term", "mean", "hdi_low", "hdi_high"]].reset_index(drop=True)


def real_and_simulated(fitted: Any, data: pd.DataFrame, outcome: str, *, seed: int) -> tuple[Draws, Draws]:
    """Each cell's share of the outcome, in the data and in data sets simulated from the fit."""
    random = np.random.default_rng(seed)
    logit = intercepts.linear(fitted, data)
    simulated = random.binomial(data["trials"], expit(logit[random.integers(len(logit), size=SIMULATIONS)]))
    cell = data.groupby(CELL).ngroup().to_numpy()
    totals = pd.DataFrame(np.vstack([data["trials"], data[outcome], simulated]).T).groupby(cell).sum()
    shares = (totals.to_numpy()[:, 1:] / totals.to_numpy()[:, :1]).T
    return shares[0], shares[1:]
