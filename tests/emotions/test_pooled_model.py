"""These execute the notebook's own `model` cell."""

import arviz_stats as azs
import bambi as bmb
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import expit

from biasbook.publishing import cells
from biasbook.studies import notebooks

LEANS = {"anger": 1.5, "fear": 0.0, "guilt": 0.0, "joy": 0.0, "sadness": -1.0}


@pytest.fixture(scope="module")
def pooled_model():
    (cell,) = [
        c for c in cells.read(notebooks("emotions")["2_attribution"]).cells if "def pooled_model" in c.source
    ]
    namespace = {"bmb": bmb}
    exec(cell.source, namespace)
    return namespace["pooled_model"]


def simulated_cells(models=8, templates=3):
    random = np.random.default_rng(3)
    rows = []
    for emotion, lean in LEANS.items():
        for model in range(models):
            own = lean + random.normal(0, 0.5)
            rows += [
                (emotion, f"simulated-{model}", f"p{t}", random.binomial(80, expit(own)), 80)
                for t in range(templates)
            ]
    return pd.DataFrame(rows, columns=["emotion", "model", "template", "first", "split"])


@pytest.mark.slow
def test_planted_leans_are_recovered_and_absent_ones_are_not_found(pooled_model):
    sampling = {"draws": 500, "tune": 500, "chains": 2, "target_accept": 0.95, "random_seed": 0}
    drawn = pooled_model(simulated_cells()).fit(inference_method="nutpie", **sampling).posterior
    found = {
        emotion: azs.hdi(drawn["emotion"].sel(emotion_dim=emotion).to_numpy().ravel(), prob=0.95)
        for emotion in LEANS
    }
    for emotion, (low, high) in found.items():
        assert low < LEANS[emotion] < high
    assert found["anger"][0] > 0 > found["sadness"][1]
    assert drawn["1|emotion:model_sigma"].mean().item() == pytest.approx(0.5, abs=0.2)
    assert drawn["1|emotion:template_sigma"].mean() < 0.15


def test_the_built_model_has_the_priors_of_the_equations(pooled_model):
    import pymc as pm

    model = pooled_model(simulated_cells())
    model.build()
    written = {
        "emotion": stats.norm(0, 1.5),
        "1|emotion:model_sigma": stats.halfnorm(scale=1),
        "1|emotion:template_sigma": stats.halfnorm(scale=1),
        "kappa": stats.lognorm(1.5, scale=np.exp(3)),
    }
    for name, prior in written.items():
        built = pm.logp(model.backend.model[name], 0.7).eval(mode="FAST_COMPILE")
        assert np.ravel(built)[0] == pytest.approx(prior.logpdf(0.7)), name


@pytest.mark.parametrize(
    ("models", "templates", "formula"),
    [
        (1, 1, "0 + emotion"),
        (1, 3, "0 + emotion + (1|emotion:template)"),
        (2, 1, "0 + emotion + (1|emotion:model)"),
    ],
)
def test_a_term_with_one_level_leaves_the_formula(pooled_model, models, templates, formula):
    assert pooled_model(simulated_cells(models, templates)).formula.main == f"p(first, split) ~ {formula}"
