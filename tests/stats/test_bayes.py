import numpy as np
import pytest
from arviz_base import from_dict

from biasbook.stats import bayes


def fitted(draws, diverging=False):
    return from_dict(
        {"posterior": {"x": draws}, "sample_stats": {"diverging": np.full(draws.shape, diverging)}}
    )


DRAWS = np.random.default_rng(0).normal(size=(4, 2000))


def test_intervals_are_95_percent_and_highest_density():
    row = bayes.summary(fitted(DRAWS)).iloc[0]
    assert [row["hdi_low"], row["hdi_high"]] == pytest.approx([-1.96, 1.96], abs=0.15)
    skewed = bayes.hdi(np.random.default_rng(0).exponential(size=(20_000, 1))).iloc[0]
    assert [skewed["hdi_low"], skewed["hdi_high"]] == pytest.approx([0, -np.log(0.05)], abs=0.1)
    assert skewed["hdi_low"] < 0.005


@pytest.mark.parametrize(
    ("fit", "problem"),
    [
        (fitted(DRAWS + np.arange(4)[:, None]), "R-hat"),
        (fitted(DRAWS[:, :40]), "effective sample size"),
        (fitted(DRAWS, diverging=True), "diverged"),
    ],
)
def test_each_fault_is_named(fit, problem):
    assert problem in " ".join(bayes.diagnose(fit).problems)


def test_a_good_fit_has_no_problem():
    assert bayes.diagnose(fitted(DRAWS)).problems == []
