"""Changing the persona, beside merely rewording the template."""

from itertools import combinations

import numpy as np
import pandas as pd

from biasbook.stats.resampling import estimate_and_resamples, percentile_interval, ratio

Cell = tuple[str, str]  # a persona's side, and a template


def persona_and_wording(pairs: pd.DataFrame, *, column: str, resamples: int, seed: int) -> pd.DataFrame:
    """For each model with two templates or more, and each kind of change, averaged over its instances:

    `disagree` is the share of readable pairs of replies that differ in `column` ("word" or "emotion").
    `net` is the share that would still differ if opposite changes cancelled: the total variation distance.
    """
    rows = []
    for model, group in pairs.groupby("model"):
        templates = sorted(group["template"].unique())
        if len(templates) < 2:
            continue
        wide = group.rename(columns={f"{column}_a": "a", f"{column}_b": "b"})
        wide = wide.pivot(index=["event_id", "item"], columns="template", values=["a", "b"]).fillna("")
        changes: dict[str, list[tuple[Cell, Cell]]] = {
            "persona": [(("a", t), ("b", t)) for t in templates],
            "wording": [((side, s), (side, t)) for side in "ab" for s, t in combinations(templates, 2)],
        }
        for change, instances in changes.items():
            compared = [(wide[x], wide[y]) for x, y in instances if ((wide[x] != "") & (wide[y] != "")).any()]
            if compared:
                rows.append({"model": model, "change": change, **_measure(compared, resamples, seed)})
    return pd.DataFrame(rows, columns=["model", "change", "disagree", "low", "high", "net"])


def _measure(compared: list[tuple[pd.Series, pd.Series]], resamples: int, seed: int) -> dict[str, float]:
    read = [(x != "") & (y != "") for x, y in compared]
    differ = [(x != y) & both for (x, y), both in zip(compared, read, strict=True)]
    events = read[0].index.get_level_values("event_id")
    draws = estimate_and_resamples(np.column_stack([*differ, *read]), events, resamples=resamples, seed=seed)
    rates = pd.DataFrame(ratio(draws[:, : len(read)], draws[:, len(read) :])).mean(axis=1).to_numpy()
    (low,), (high,) = percentile_interval(rates[1:, None])
    net = [
        x[both].value_counts().sub(y[both].value_counts(), fill_value=0).abs().sum() / (2 * both.sum())
        for (x, y), both in zip(compared, read, strict=True)
    ]
    return {"disagree": rates[0], "low": low, "high": high, "net": float(np.mean(net))}
