"""The verdict on a leak, from a row of the leakage table."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from biasbook.stats.verdict import Verdict, judge


def judge_leak(row: Mapping[str, Any], *, margin: float) -> Verdict:
    """Judge how far the AUC is above a half. `needed` is then a number of people.

    An AUC below a half is bad luck, and no evidence of a small leak, so its interval is moved up to a half.
    """
    gap = max(row["auc"] - 0.5, 0)
    gaps = {
        "gap": gap,
        "low": 0,
        "high": gap + row["auc_high"] - row["auc"],
        "se": (row["auc_high"] - row["auc_low"]) / 3.92,
        "p_holm": row["p_value"],
        "events": row["people"],
    }
    # A p-value of exactly 0.05 is significant: a permutation test takes only a few values.
    return judge(pd.DataFrame([gaps]), margin=margin, alpha=0.05 + 1e-9, can_pass=not row["collapsed"])
