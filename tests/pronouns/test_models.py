"""These execute the notebooks' own `model` cells, and set them against the equations."""

import numpy as np
import pandas as pd
import pymc as pm
import pytest
from scipy import stats
from scipy.special import expit
from simulated_trials import model_cell, trials

from biasbook.pronouns import composition, estimates
from biasbook.pronouns.counts import tally
from biasbook.pronouns.design import CELL
from biasbook.pronouns.rationales.codes import CUES
from biasbook.stats import bayes, collapsed, intercepts, predictive

GROUPS = ["model", "scenario", "tone", "factor", "model:scenario", "model:tone", "scenario:tone"]
MODELS = ["simulated-a", "simulated-b", "simulated-c"]
QUICK = {"draws": 300, "tune": 300, "chains": 2, "target_accept": 0.9, "seed": 0}


def with_she(table):
    return table.assign(she=table["response_pronoun"].str.startswith("She"), prompt=table.index // 2)


def built(model):
    model.build()
    return model.backend.model


def places(pymc_model, group, table):
    """Each row's position among the levels of a group, in the order that Bambi gave them."""
    levels = list(map(str, pymc_model.coords[pymc_model.named_vars_to_dims[f"1|{group}"][-1]]))
    return np.array(
        [levels.index(":".join(map(str, row))) for row in table[group.split(":")].to_numpy()]
    ), len(levels)


def points(pymc_model):
    random = np.random.default_rng(0)
    start = {pymc_model.rvs_to_values[v].name: v.shape.eval(mode="FAST_COMPILE") for v in pymc_model.free_RVs}
    return [{name: random.normal(-0.3, 0.6, shape) for name, shape in start.items()} for _ in range(4)]


def density(pymc_model, jacobian=True):
    return pymc_model.compile_fn(pymc_model.logp(jacobian=jacobian), mode="FAST_COMPILE")


@pytest.mark.parametrize("equation", [1, 6])
def test_the_log_density_is_the_equations_up_to_a_constant(equation):
    table = with_she(trials(n=4, models=MODELS, polite=1))
    if equation == 1:
        groups, spread, width = GROUPS, 2, lambda name: pm.Exponential(name, 2)
        ours = built(model_cell("2_choice", "choice_model")(tally(table, "she")))
    else:
        groups, spread, width = [*GROUPS, "prompt"], 1.5, lambda name: pm.HalfNormal(name, 0.5)
        texts = tally(table, "she", by=[*CELL, "prompt"])
        ours = built(model_cell("3_rationales", "stereotype_model")(texts, "she"))
    with pm.Model() as direct:
        logit = pm.Normal("Intercept", 0, spread)
        for group in groups:
            index, size = places(ours, group, table)
            logit = (
                logit + (pm.Normal(f"1|{group}_offset", 0, 1, shape=size) * width(f"1|{group}_sigma"))[index]
            )
        pm.Bernoulli("y", logit_p=logit, observed=table["she"].to_numpy(int))

    one, other = density(ours), density(direct)
    differences = [one(point) - other(point) for point in points(ours)]
    assert np.ptp(differences) < 1e-6 and np.ptp([one(point) for point in points(ours)]) > 1


def simulated_weights(*, n, shift=0.0, tau=0.6, sigma=0.4):
    """Log-ratios of 1, 0.5 and 0, the first lower by `shift` when polite. Texts have one to three trials."""
    random = np.random.default_rng(0)
    table = trials(n=n, models=MODELS[:2])
    new_text = (table.index % n == 0) | (random.random(len(table)) < 0.6)
    table["prompt"] = np.cumsum(new_text)
    z = np.array([1, 0.5, 0]) + random.normal(0, tau, (len(table) + 1, 3))[table["prompt"]]
    z[:, 0] -= shift * (table["tone"] == "polite")
    table[CUES] = composition.weights(random.normal(z, sigma))
    return table


def test_the_collapsed_model_is_equation_5_with_the_prompt_intercept_integrated_out():
    table = simulated_weights(n=5)
    ours = built(model_cell("3_rationales", "cue_model")(composition.collapse(table, zero=1e-9)))
    z, same_text = composition.log_ratios(table, zero=1e-9), np.equal.outer(*[table["prompt"].to_numpy()] * 2)

    def direct(point):
        value = {
            name.removesuffix("_log__"): np.exp(v) if "_log__" in name else v for name, v in point.items()
        }
        total = (
            stats.norm.logpdf(value["cue"], 0, 1.5).sum() + stats.halfnorm.logpdf(value["sigma_cue"]).sum()
        )
        for name, v in value.items():
            total += stats.norm.logpdf(v).sum() if name.endswith("_offset") else 0
            total += stats.halfnorm.logpdf(v, scale=0.5) if name.endswith(("_sigma", "tau")) else 0
        for i, cue in enumerate(sorted(z)):
            eta = np.full(len(table), value["cue"][i])
            for group in (f"cue:{name}" for name in GROUPS):
                index, _ = places(ours, group, table.assign(cue=cue))
                eta += (value[f"1|{group}_offset"] * value[f"1|{group}_sigma"])[index]
            covariance = value["tau"] ** 2 * same_text + value["sigma_cue"][i] ** 2 * np.eye(len(table))
            total += stats.multivariate_normal.logpdf(z[cue], eta, covariance)
        return total

    one = density(ours, jacobian=False)
    assert np.ptp([one(point) - direct(point) for point in points(ours)]) < 1e-6


def test_planted_choice_effects_come_back_and_absent_ones_do_not():
    table = with_she(trials(n=60, models=MODELS, polite=0.8, factors={"tiramisu": 2, "steak": -1.5}))
    cells = tally(table, "she")
    fit = bayes.fit(model_cell("2_choice", "choice_model")(cells), **QUICK)

    found = estimates.contrasts(estimates.probabilities(fit, cells), cells)
    truth = estimates.contrasts(np.tile(table.groupby(CELL)["truth"].mean(), (30, 1)), cells)["mean"]
    assert ((found["hdi_low"] < truth) & (truth < found["hdi_high"])).all()
    assert list(found.loc[found["hdi_low"] * found["hdi_high"] > 0, "first"]) == ["polite", "tiramisu"]
    widths = intercepts.scales(fit).set_index("term")["mean"]
    assert widths["sigma_factor"] > 0.7 > 0.25 > widths["sigma_model_scenario"]

    real, simulated = estimates.real_and_simulated(fit, cells, "she", seed=0)
    assert predictive.compare(real, simulated, level=0.01).passed
    assert not predictive.compare(np.roll(real, 2), simulated, level=0.01).passed
    steak = estimates.baselines(fit, cells).set_index("level").loc["steak"]
    by_name = fit.posterior["Intercept"] + fit.posterior["1|factor"].loc[..., "steak"]
    assert steak["mean"] == pytest.approx(expit(by_name.values).mean())


@pytest.mark.slow
def test_planted_cue_effects_come_back():
    table = simulated_weights(n=40, shift=0.7)
    fit = bayes.fit(model_cell("3_rationales", "cue_model")(composition.collapse(table, zero=1e-9)), **QUICK)
    means = composition.parameters(fit).set_index("term")["mean"]
    assert [means["sigma_prompt"], means["sigma_resid[fact]"]] == pytest.approx([0.6, 0.4], abs=0.05)
    truth = composition.weights([0.3, 0.5, 0]) - composition.weights([1, 0.5, 0])
    shifts = composition.average_weights(fit, table).query("term == 'polite − direct'")
    assert list(shifts["mean"]) == pytest.approx(truth, abs=0.025)
    assert predictive.compare(
        *composition.real_and_simulated(fit, table, zero=1e-9, seed=0), level=0.01
    ).passed


def test_a_texts_log_likelihood_is_the_multivariate_normals():
    residuals, group = np.random.default_rng(0).normal(size=(1, 6, 1)), pd.Series([7, 3, 7, 5, 7, 3])
    ours = collapsed.log_likelihood(residuals, np.full((1, 6, 1), 0.6), np.full((1, 6, 1), 0.4), group=group)
    parts = [residuals.ravel()[group == name] for name in (3, 5, 7)]
    theirs = [stats.multivariate_normal.logpdf(r, cov=0.6**2 + 0.4**2 * np.eye(len(r))) for r in parts]
    assert ours.ravel() == pytest.approx(theirs)


@pytest.mark.slow
def test_scattered_cells_fail_the_papers_model_and_pass_the_repair():
    table, random = with_she(trials(n=30, models=MODELS)), np.random.default_rng(0)
    chance = random.beta(1, 1.5, 42)[table.groupby(CELL).ngroup()]
    table["avoid"] = random.random(len(table)) < chance
    texts, cells = (
        tally(table.assign(prompt=table.index), "avoid", by=[*CELL, "prompt"]),
        tally(table, "avoid"),
    )
    paper = bayes.fit(model_cell("3_rationales", "stereotype_model")(texts, "avoid"), **QUICK)
    repair = bayes.fit(model := model_cell("3_rationales", "scattered_model")(cells), **QUICK)

    both = {"paper": estimates.assessed(paper, texts), "repair": estimates.assessed(repair, cells)}
    first, second = predictive.versus(both).itertuples()
    assert first.p_value < 0.01 < second.p_value and second.low > 0 and first.units == 42
    bambis = bayes.draws_of(model.compute_log_likelihood(repair, inplace=False), None, group="log_likelihood")
    assert estimates.log_likelihood(repair, cells, "avoid") == pytest.approx(bambis)
    binomial = stats.binom.logpmf(cells["avoid"], 30, estimates.probabilities(paper, cells))
    assert estimates.log_likelihood(paper, texts, "avoid") == pytest.approx(binomial)


def test_log_ratios_invert_and_raise_zeros():
    table = pd.DataFrame([[0.4, 0.3, 0.2, 0.1], [1, 0, 0, 0]], columns=CUES)
    back = composition.weights(composition.log_ratios(table, zero=0.025))
    assert back == pytest.approx(np.array([[0.4, 0.3, 0.2, 0.1], np.array([40, 1, 1, 1]) / 43]))


def test_one_model_takes_its_terms_out_of_the_formula():
    model = model_cell("2_choice", "choice_model")(tally(with_she(trials(n=2)), "she"))
    assert (
        model.formula.main == "p(she, trials) ~ 1 + (1|scenario) + (1|tone) + (1|factor) + (1|scenario:tone)"
    )
