import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable
from statsmodels.stats.proportion import confint_proportions_2indep

from biasbook.stats import strata

MINUS = np.array([1.0, -1.0])


@given(st.integers(0, 30), st.integers(0, 20))
def test_two_cells_give_newcombes_interval_and_fishers_test(a, b):
    hits, trials = np.array([a, b]), np.array([30, 20])
    expected = confint_proportions_2indep(a, 30, b, 20, method="newcomb")
    assert strata.of_shares(MINUS, hits, trials)[1:] == pytest.approx(expected)
    tails = [stats.fisher_exact([[a, 30 - a], [b, 20 - b]], side).pvalue for side in ("less", "greater")]
    assert strata.exact_p(hits[:, None], trials[:, None]) == pytest.approx(min(1, 2 * min(tails)))


def test_many_strata_agree_with_mantel_haenszel():
    hits, trials = np.array([[120, 30, 180], [105, 22, 176]]), np.full((2, 3), 200)
    tables = [[[a, 200 - a], [b, 200 - b]] for a, b in hits.T]
    expected = StratifiedTable(tables).test_null_odds(correction=True).pvalue
    assert strata.exact_p(hits, trials) == pytest.approx(expected, rel=0.03)


def test_the_interval_covers_a_mean_over_cells_near_the_edges():
    random, chances = np.random.default_rng(0), np.array([0.99, 0.6, 0.03, 0.9, 0.4, 0.0])
    weights, trials = np.repeat(MINUS, 3) / 3, np.full(6, 30)
    found = [strata.of_shares(weights, random.binomial(30, chances), trials) for _ in range(500)]
    assert np.mean([low <= weights @ chances <= high for _, low, high in found]) > 0.93


def test_two_means_give_welchs_test():
    random = np.random.default_rng(0)
    a, b = random.normal(1, 2, 6), random.normal(0, 1, 9)
    means, variances = np.array([a.mean(), b.mean()]), np.array([a.var(ddof=1), b.var(ddof=1)])
    gap, p_value = strata.of_means(MINUS, means, variances, np.array([6, 9]))
    welch = stats.ttest_ind(a, b, equal_var=False)
    assert (*gap[1:], p_value) == pytest.approx((*welch.confidence_interval(), welch.pvalue))
