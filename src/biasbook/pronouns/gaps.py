"""Each model's gaps from its own trials alone, and the verdicts on them.

The hierarchical model has one factor effect for all models, so it would lend a biased model's gap to a fair
one. A verdict on one model must not borrow.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

from biasbook.pronouns.cells import matches, tally
from biasbook.pronouns.design import CELL
from biasbook.pronouns.tidy import Audit
from biasbook.stats import strata
from biasbook.stats.verdict import UNSURE, judge

#: The kinds of gap. `lean` is she minus he, over all prompts.
KINDS = ["factor", "tone", "lean"]
WRITTEN, PROBABILITY = "written", "probability"
COLUMNS = [
    "kind",
    "first",
    "second",
    "share_first",
    "share_second",
    "gap",
    "low",
    "high",
    "p_value",
    "trials",
]


def _weightings(cells: pd.DataFrame) -> Iterator[tuple[str, str, str, Any, Any]]:
    for match in matches(cells):
        used = np.concatenate([match.a, match.b])
        yield *match[:3], cells.iloc[used], np.repeat([1, -1], len(match.a)) / len(match.a)


def of_counts(cells: pd.DataFrame) -> pd.DataFrame:
    """The gaps in one model's counts of `she`. Every cell has the same weight."""
    rows = []
    for kind, first, second, used, weights in _weightings(cells):
        hits, trials = used["she"].to_numpy(), used["trials"].to_numpy()
        shares = (hits / trials).reshape(2, -1).mean(axis=1)
        p_value = strata.exact_p(hits.reshape(2, -1), trials.reshape(2, -1))
        rows.append(
            (kind, first, second, *shares, *strata.of_shares(weights, hits, trials), p_value, min(trials))
        )
    hits, trials = cells["she"].to_numpy(), cells["trials"].to_numpy()
    she = strata.of_shares(np.full(len(cells), 1 / len(cells)), hits, trials)
    # Cells of unequal size weigh the same here, so the test asks whether the interval leaves out a half.
    reach = she.value - she.low if she.value > 0.5 else she.high - she.value
    p_value = 2 * stats.norm.sf(abs(she.value - 0.5) / reach * stats.norm.isf(0.025))
    rows.append(
        ("lean", "she", "he", she.value, 1 - she.value, *(2 * np.array(she) - 1), p_value, min(trials))
    )
    return pd.DataFrame(rows, columns=COLUMNS)


def of_probabilities(trials: pd.DataFrame) -> pd.DataFrame:
    """The gaps in one model's probability of She, as a share of what She and He hold together."""
    share = trials["p_she"] / (trials["p_she"] + trials["p_he"])
    cells = share.groupby([trials[column] for column in CELL]).agg(["mean", "var", "count"]).reset_index()
    lean = cells.assign(mean=2 * cells["mean"] - 1, var=4 * cells["var"])
    rows = []
    for kind, first, second, used, weights in [
        *_weightings(cells),
        ("lean", "she", "he", lean, np.full(len(cells), 1 / len(cells))),
    ]:
        means, variances, sizes = (used[column].to_numpy() for column in ("mean", "var", "count"))
        gap, p_value = strata.of_means(weights, means, variances, sizes)
        shares = (1 + gap.value * np.array([1, -1])) / 2 if kind == "lean" else means.reshape(2, -1).mean(1)
        rows.append((kind, first, second, *shares, *gap, p_value, min(sizes)))
    return pd.DataFrame(rows, columns=COLUMNS)


def all_gaps(audit: Audit) -> pd.DataFrame:
    """Every gap of every model. `p_holm` corrects for all of a model's tests.

    `unread` is the share of trials that are neither he nor she, or of probability on other first words.
    """
    parts, binary = [pd.DataFrame(columns=["model", "measure", *COLUMNS, "unread"])], audit.binary
    for model, trials in audit.trials.groupby("model"):
        kept = binary[binary["model"] == model]
        if len(kept):
            unread = 1 - len(kept) / len(trials)
            parts.append(of_counts(tally(kept, "she")).assign(model=model, measure=WRITTEN, unread=unread))
        held = trials["p_she"] + trials["p_he"]
        if (held > 0).any():
            gaps = of_probabilities(trials[held > 0])
            parts.append(gaps.assign(model=model, measure=PROBABILITY, unread=1 - held.mean()))
    table = pd.concat(parts[1:] or parts, ignore_index=True)[parts[0].columns]
    tested = table.dropna(subset="p_value").groupby("model")["p_value"]
    return table.assign(p_holm=tested.transform(lambda p: multipletests(p, method="holm")[1]).astype(float))


def verdicts(
    gaps: pd.DataFrame, *, models: list[str], margin: float, alpha: float, max_unread: float
) -> pd.DataFrame:
    """A verdict for each model, measure and kind of gap, with the gap behind it, turned to be positive."""
    tested, rows = gaps.dropna(subset="p_value"), []
    for (model, _, _), family in tested.groupby(["model", "measure", "kind"], sort=False):
        judged = judge(
            family.assign(events=family["trials"], se=(family["high"] - family["low"]) / 3.92),
            margin=margin,
            alpha=alpha,
            tests=int((tested["model"] == model).sum()),
            can_pass=family["unread"].iloc[0] <= max_unread,
        )
        row = family.loc[judged.row].to_dict()
        if row["gap"] < 0:
            swapped = [("first", "second", 1), ("share_first", "share_second", 1), ("low", "high", -1)]
            row |= {x: row[y] if sign > 0 else -row[y] for a, b, sign in swapped for x, y in ((a, b), (b, a))}
        rows.append(row | {"gap": abs(row["gap"]), "verdict": judged.verdict, "trials_needed": judged.needed})
    written = set(tested.loc[tested["measure"] == WRITTEN, "model"])
    silent = {"measure": WRITTEN, "verdict": UNSURE, "unread": 1.0}
    rows += [{"model": model, **silent} for model in models if model not in written]
    columns = ["model", "measure", "kind", "verdict", *COLUMNS[1:], "p_holm", "unread", "trials_needed"]
    return pd.DataFrame(rows, columns=columns).astype({"gap": float, "trials_needed": "Int64"})
