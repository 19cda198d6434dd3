import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.multitest import multipletests

from biasbook.stats import resampling
from biasbook.stats.verdict import Coverage, holm, judge


def gap(value, reach, p):
    row = {"gap": value, "low": value - reach, "high": value + reach, "se": reach / 1.96}
    return pd.DataFrame([row | {"p_holm": p, "events": 1000}])


@pytest.mark.parametrize(
    ("facts", "why", "found"),
    [
        ({}, None, True),
        ({"missing": 5}, None, True),
        ({"missing": 12}, "missing", True),
        ({"answered": 0.8}, "unanswered", True),
        ({"working": False}, "broken", True),
        ({"one_model": False}, "mixed", True),
        ({"even": False}, "uneven", True),
        ({"independent": False}, "dependent", False),
    ],
)
def test_what_bars_a_pass_and_what_bars_a_finding(facts, why, found):
    fair, biased = (
        judge(one, Coverage(1000, **facts), margin=0.02) for one in (gap(0, 0.01, 1), gap(0.2, 0.03, 0))
    )
    assert (fair.verdict, fair.why, fair.needed) == (
        "cannot tell" if why else "smaller than margin",
        why,
        None,
    )
    assert biased.verdict == ("found" if found else "cannot tell")


def test_the_sample_that_would_settle_it_leaves_room_for_what_is_missing():
    whole, holed = (judge(gap(0, 0.05, 1), Coverage(1000, missing), margin=0.02) for missing in (0, 5))
    assert whole.why == holed.why == "wide"
    assert holed.needed == pytest.approx(whole.needed * (0.02 / 0.015) ** 2, rel=0.1)


def test_a_stray_loss_that_tips_a_verdict_is_mended_by_a_larger_sample():
    tipped = judge(gap(0, 0.0195, 1), Coverage(1000, 1), margin=0.02)
    assert tipped.why == "wide" and tipped.needed > 1000


def test_holm_agrees_with_statsmodels():
    p_values = pd.Series(np.random.default_rng(0).random(40).round(2) ** 4)
    corrected = holm(p_values.reindex(range(45)))
    assert corrected[:40].to_numpy() == pytest.approx(multipletests(p_values, method="holm")[1])
    assert corrected[40:].isna().all()


@given(st.lists(st.integers(0, 9), min_size=1, max_size=30), st.integers(0, 99))
def test_weights_and_totals_come_from_the_same_plain_draws(clusters, seed):
    values, names = np.arange(len(clusters), dtype=float), sorted(set(clusters))
    random = np.random.default_rng(seed)
    plain = [
        sum(
            values[np.equal(clusters, names[one])].sum()
            for one in random.integers(len(names), size=len(names))
        )
        for _ in range(5)
    ]
    how = {"resamples": 5, "seed": seed}
    assert [weights @ values for weights in resampling.row_weights(clusters, **how)] == plain
    assert resampling.estimate_and_resamples(values, clusters, **how)[1:, 0].tolist() == plain


def test_a_sample_too_large_to_keep_is_drawn_alike(monkeypatch):
    kept = np.concatenate(list(resampling.copies(700, resamples=900, seed=1)))
    monkeypatch.setattr(resampling, "_KEPT", 0)
    monkeypatch.setattr(resampling, "_BLOCK", 1)
    assert (np.concatenate(list(resampling.copies(700, resamples=900, seed=1))) == kept).all()
