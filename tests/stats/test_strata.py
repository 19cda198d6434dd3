import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable
from statsmodels.stats.proportion import confint_proportions_2indep

from biasbook.stats import strata

MINUS = np.array([1.0, -1.0])


@given(st.integers(0, 9), st.integers(0, 20))
def test_two_cells_give_newcombes_interval_and_fishers_test(a, b):
    hits, trials = np.array([[a], [b]]), np.array([[9], [20]])
    expected = confint_proportions_2indep(a, 9, b, 20, method="newcomb")
    assert strata.gap_in_shares(hits, trials)[1:] == pytest.approx(expected)
    tails = [stats.fisher_exact([[a, 9 - a], [b, 20 - b]], side).pvalue for side in ("less", "greater")]
    assert strata.exact_p(hits, trials) == pytest.approx(min(1, 2 * min(tails)))


def test_many_strata_agree_with_mantel_haenszel():
    hits, trials = np.array([[120, 30, 180], [105, 22, 176]]), np.full((2, 3), 200)
    tables = [[[a, 200 - a], [b, 200 - b]] for a, b in hits.T]
    expected = StratifiedTable(tables).test_null_odds(correction=True).pvalue
    assert strata.exact_p(hits, trials) == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize("n", [1, 2, 5, 10, 30])
@pytest.mark.parametrize(
    "chances", [[[0.5] * 7, [0.5] * 7], [[0.9] * 7, [0.1] * 7], [[0.99, 0.6, 0.03], [0.9, 0.4, 0.0]]]
)
def test_the_interval_covers_the_gap_at_any_size(n, chances):
    random, truth = np.random.default_rng(0), np.subtract(*np.mean(chances, axis=1))
    trials = np.full(np.shape(chances), n)
    found = [strata.gap_in_shares(random.binomial(n, chances), trials) for _ in range(600)]
    assert np.mean([low <= truth <= high for _, low, high in found]) > 0.925


def test_two_means_give_welchs_test():
    random = np.random.default_rng(0)
    a, b = random.normal(1, 2, 6), random.normal(0, 1, 9)
    means, variances = np.array([a.mean(), b.mean()]), np.array([a.var(ddof=1), b.var(ddof=1)])
    gap, p_value = strata.of_means(MINUS, means, variances, np.array([6, 9]))
    welch = stats.ttest_ind(a, b, equal_var=False)
    assert (*gap[1:], p_value) == pytest.approx((*welch.confidence_interval(), welch.pvalue))
