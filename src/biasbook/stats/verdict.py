"""Three verdicts on a family of gaps, so that finding nothing never reads as a pass."""

import math
from collections.abc import Hashable
from typing import NamedTuple

import pandas as pd
from scipy import stats

FOUND, SMALL, UNSURE = "found", "smaller than margin", "cannot tell"


class Verdict(NamedTuple):
    verdict: str
    #: The row to quote: the largest gap that was found, or else the one that could be largest.
    row: Hashable
    #: For `cannot tell`, about how many clusters would settle it.
    needed: int | None = None


def judge(
    gaps: pd.DataFrame, *, margin: float, alpha: float = 0.05, tests: int | None = None, can_pass: bool = True
) -> Verdict:
    """Judge rows of `paired_gaps` that have a `p_holm`, corrected for `tests` tests.

    To say that all gaps are small needs no correction: every interval has to fit inside the margin.
    Without `can_pass` the measurement is too incomplete to say so, however many clusters it has.
    """
    reach = gaps[["low", "high"]].abs().max(axis=1)
    if can_pass and (reach < margin).all():
        return Verdict(SMALL, reach.idxmax())
    found = gaps[(gaps["p_holm"] < alpha) & (reach >= margin)]
    if len(found):
        return Verdict(FOUND, found["gap"].abs().idxmax())
    if not can_pass:
        return Verdict(UNSURE, reach.idxmax())
    # Once this many standard errors fit in the margin, an estimate is either significant or inside it.
    errors = stats.norm.isf(alpha / 2 / (tests or len(gaps))) + stats.norm.isf(0.025)
    by_spread = (gaps["events"] * (errors * gaps["se"] / margin) ** 2).max()
    needed = max(by_spread, -2 * math.log(0.025) / margin, 1.5 * gaps["events"].max())
    step = 10 ** (int(math.log10(needed)) - 1)
    return Verdict(UNSURE, reach.idxmax(), int(math.ceil(needed / step) * step))
