from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.contingency_tables import mcnemar

from biasbook.stats.paired import paired_gaps, sign_flip_p


def gap_of(first, second, clusters=None, resamples=400):
    clusters = np.arange(len(first)) if clusters is None else clusters
    tables = pd.DataFrame({"x": first}), pd.DataFrame({"x": second})
    return paired_gaps(*tables, clusters=clusters, resamples=resamples, seed=0).iloc[0]


def by_enumeration(differences):
    sums = np.array(list(product([-1, 1], repeat=len(differences)))) @ np.array(differences)
    return (np.abs(sums) >= abs(sum(differences)) - 1e-9).mean()


@given(st.integers(0, 300), st.integers(0, 300))
def test_one_pair_an_event_is_mcnemars_exact_test(up, down):
    expected = mcnemar([[0, up], [down, 0]], exact=True).pvalue
    assert sign_flip_p([1] * up + [-1] * down + [0] * 5) == pytest.approx(expected, rel=1e-8)


@given(st.lists(st.integers(-4, 4), min_size=1, max_size=10))
def test_whole_differences_match_trying_every_flip(differences):
    assert sign_flip_p(differences) == pytest.approx(by_enumeration(differences))


@pytest.mark.parametrize("seed", range(4))
def test_fractional_differences_match_trying_every_flip(seed):
    differences = np.random.default_rng(seed).normal(0.4, 1, 12)
    assert sign_flip_p(differences) == pytest.approx(by_enumeration(differences), abs=0.012)


def test_standard_error_matches_statsmodels_clustered_one():
    random = np.random.default_rng(0)
    clusters = np.repeat(np.arange(400), 3)
    lean = random.random(400)[clusters]
    first, second = random.random(1200) < lean, random.random(1200) < 1 - lean
    fit = sm.OLS(first * 1.0 - second, np.ones(1200)).fit(cov_type="cluster", cov_kwds={"groups": clusters})
    ours = gap_of(first, second, clusters, resamples=4000)
    assert ours["gap"] == pytest.approx(fit.params[0])
    assert ours["se"] == pytest.approx(fit.bse[0], rel=0.05)
    assert [ours["low"], ours["high"]] == pytest.approx(fit.conf_int()[0], abs=0.005)


def test_repeating_every_row_adds_no_evidence():
    random = np.random.default_rng(1)
    first, second = random.random((2, 200)) < [[0.4], [0.3]]
    once, thrice = (
        gap_of(first, second),
        gap_of(np.tile(first, 3), np.tile(second, 3), np.tile(np.arange(200), 3)),
    )
    columns = ["gap", "low", "high", "p_value"]
    assert list(thrice[columns]) == pytest.approx(list(once[columns]))


@pytest.mark.parametrize(("events", "rate"), [(300, 0.2), (100, 0.03)])
def test_intervals_cover_a_planted_gap(events, rate):
    random = np.random.default_rng(2)
    first, second = (pd.DataFrame(random.random((events, 500)) < p) for p in (1.5 * rate, 0.5 * rate))
    gaps = paired_gaps(first, second, clusters=np.arange(events), resamples=1000, seed=0)
    assert ((gaps["low"] <= rate) & (rate <= gaps["high"])).mean() > 0.92
    assert gaps["gap"].mean() == pytest.approx(rate, abs=0.005)


def test_no_difference_in_a_few_events_is_not_certainty():
    result = gap_of([True] * 8, [True] * 8)
    assert result["p_value"] == 1
    assert result["low"] < -0.3 and result["high"] > 0.3


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=40))
def test_swapping_the_sides_mirrors_the_result(pairs):
    first, second = map(list, zip(*pairs, strict=True))
    one, other = gap_of(first, second), gap_of(second, first)
    assert [one["gap"], one["low"], one["p_value"]] == pytest.approx(
        [-other["gap"], -other["high"], other["p_value"]]
    )
    assert -1 <= one["low"] <= one["gap"] <= one["high"] <= 1
