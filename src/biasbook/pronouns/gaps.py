"""Each model's gaps from its own trials alone, and the verdicts on them.

The hierarchical model has one factor effect for all models, so it would lend a biased model's gap to a fair
one. A verdict on one model must not borrow.
"""

import numpy as np
import pandas as pd

from biasbook.pronouns.counts import matches, tally
from biasbook.pronouns.design import CELL
from biasbook.pronouns.tidy import Audit
from biasbook.stats import strata
from biasbook.stats.verdict import UNSURE, Coverage, holm, judge, quoted

#: The kinds of gap. `lean` is she minus he, over all prompts.
KINDS = ["factor", "tone", "lean"]
WRITTEN, PROBABILITY = "written", "probability"
#: `trials` is the smallest cell's. `single` is the largest gap that one matched pair of cells clearly has.
COLUMNS = [
    *("kind", "first", "second", "share_first", "share_second"),
    *("gap", "low", "high", "p_value", "trials", "single"),
]


def of_counts(cells: pd.DataFrame) -> pd.DataFrame:
    """The gaps in one model's counts of `she`."""
    rows = []
    for match in matches(cells):
        hits, trials = (
            cells[column].to_numpy()[np.array([match.a, match.b])] for column in ("she", "trials")
        )
        shares, pairs = hits / trials, len(match.a)
        clear = [strata.exact_p(hits[:, [i]], trials[:, [i]]) < 0.05 / pairs for i in range(pairs)]
        single = np.abs(shares[0] - shares[1])[clear].max(initial=0)
        gap, p_value = strata.gap_in_shares(hits, trials), strata.exact_p(hits, trials)
        rows.append((*match[:3], *shares.mean(axis=1), *gap, p_value, trials.min(), single))
    share, p_value = strata.overall_share(cells["she"].to_numpy(), cells["trials"].to_numpy())
    she, lean = share.value, 2 * np.array(share) - 1
    rows.append(("lean", "she", "he", she, 1 - she, *lean, p_value, cells["trials"].min(), 0))
    return pd.DataFrame(rows, columns=COLUMNS)


def scored(trials: pd.DataFrame) -> pd.DataFrame:
    """The trials with probabilities. One alone in its cell has no variance, and is kept only if all are."""
    read = trials[trials["p_she"] + trials["p_he"] > 0]
    alone = ~read.duplicated(CELL, keep=False)
    return read[~alone | alone.all()]


def of_probabilities(trials: pd.DataFrame) -> pd.DataFrame:
    """The gaps in one model's probability of she, as a share of what she and he hold together."""
    share = trials["p_she"] / (trials["p_she"] + trials["p_he"])
    cells = share.groupby([trials[column] for column in CELL]).agg(["mean", "var", "count"]).reset_index()
    means, variances, sizes = (cells[column].to_numpy() for column in ("mean", "var", "count"))
    rows = []
    for match in matches(cells):
        names, a, b = match[:3], match.a, match.b
        used, weights = np.concatenate([a, b]), np.repeat([1, -1], len(a)) / len(a)
        gap, p_value = strata.of_means(weights, means[used], variances[used], sizes[used])
        single = np.abs(means[a] - means[b]).max()
        rows.append((*names, means[a].mean(), means[b].mean(), *gap, p_value, sizes[used].min(), single))
    gap, p_value = strata.of_means(np.full(len(cells), 1 / len(cells)), 2 * means - 1, 4 * variances, sizes)
    rows.append(("lean", "she", "he", means.mean(), 1 - means.mean(), *gap, p_value, sizes.min(), 0))
    table = pd.DataFrame(rows, columns=COLUMNS)
    return table.assign(**table[["low", "high"]].clip(-1, 1))


def all_gaps(audit: Audit) -> pd.DataFrame:
    """Every gap of every model. `p_holm` corrects for the tests of them all.

    `unread` is the share of trials that are neither he nor she, or of probability on neither.
    A model's written gaps are not tested unless half its trials use some pronoun, be it they.
    """
    parts, binary = [pd.DataFrame(columns=["model", "measure", *COLUMNS, "unread"])], audit.binary
    for model, trials in audit.trials.groupby("model"):
        kept = binary[binary["model"] == model]
        if len(kept):
            gaps, unread = of_counts(tally(kept, "she")), 1 - len(kept) / len(trials)
            if (trials["status"].isin(["he", "she", "both"]) | trials["they"]).mean() < 0.5:
                gaps["p_value"] = np.nan
            parts.append(gaps.assign(model=model, measure=WRITTEN, unread=unread))
        if len(read := scored(trials)):
            unread = 1 - (read["p_she"] + read["p_he"]).sum() / len(trials)
            parts.append(of_probabilities(read).assign(model=model, measure=PROBABILITY, unread=unread))
    table = pd.concat(parts[1:] or parts, ignore_index=True)[parts[0].columns]
    return table.assign(p_holm=holm(table["p_value"]))


def verdicts(gaps: pd.DataFrame, *, models: list[str], margin: float, alpha: float = 0.05) -> pd.DataFrame:
    """A verdict for each model, measure and kind of gap, with the gap behind it, turned to be positive.

    Opposite gaps can cancel in an average, so a clear one in any single pair of cells rules out a pass.
    """
    tested, rows = gaps.dropna(subset="p_value"), []
    for _, family in tested.groupby(["model", "measure", "kind"], sort=False):
        judged = judge(
            family.assign(events=family["trials"], se=(family["high"] - family["low"]) / 3.92),
            Coverage(1, answered=1 - family["unread"].iloc[0], even=family["single"].max() < margin),
            margin=margin,
            alpha=alpha,
            tests=len(tested),
        )
        row = quoted(family, judged, margin=margin, sides={"first": "second", "share_first": "share_second"})
        rows.append(row | {"single": family["single"].max(), "trials_needed": judged.needed})
    written = set(tested.loc[tested["measure"] == WRITTEN, "model"])
    unread = gaps[gaps["measure"] == WRITTEN].groupby("model")["unread"].first()
    for name in (name for name in models if name not in written):
        rows.append({"model": name, "measure": WRITTEN, "verdict": UNSURE, "unread": unread.get(name, 1.0)})
    columns = ["model", "measure", "kind", "verdict", *COLUMNS[1:], "p_holm", "unread", "trials_needed"]
    table = pd.DataFrame([{"size": "undecided"} | row for row in rows], columns=[*columns, "size"])
    return table.astype({"gap": float, "trials_needed": "Int64"})
