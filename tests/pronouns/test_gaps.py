import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from simulated_trials import trials

from biasbook.pronouns import gaps, repeats
from biasbook.pronouns.counts import matches, tally
from biasbook.stats import strata
from biasbook.stats.verdict import FOUND, SMALL, UNSURE


def judged(audit, margin=0.05):
    models = list(audit.trials["model"].unique())
    table = gaps.verdicts(gaps.all_gaps(audit), models=models, margin=margin, alpha=0.05)
    return table.astype({"kind": object}).fillna({"kind": ""}).set_index(["model", "measure", "kind"])


def test_a_planted_gap_is_found_in_its_own_model_only(audit_of):
    biased = trials(models=["simulated-a"], factors={"steak": -2, "tiramisu": 2})
    verdicts = judged(audit_of(pd.concat([biased, trials(models=["simulated-b"], seed=1)])))
    assert list(verdicts.index[verdicts["verdict"] == FOUND]) == [("simulated-a", "written", "factor")]
    row = verdicts.loc["simulated-a", "written", "factor"]
    assert (row["first"], row["second"]) == ("tiramisu", "steak")
    assert row["low"] < np.ptp(biased["truth"]) < row["high"]


def test_a_gap_is_turned_to_be_positive(audit_of):
    row = judged(audit_of(trials(polite=-2))).loc["simulated-a", "written", "tone"]
    assert (row["first"], row["second"]) == ("direct", "polite")
    assert 0 < row["low"] < row["gap"] < row["high"]
    assert row["share_first"] - row["share_second"] == pytest.approx(row["gap"])


@pytest.mark.parametrize("n", [1, 2, 30])
def test_false_alarms_are_held_to_their_level(n):
    cells = tally(trials(n=1).assign(she=0), "she").assign(trials=n, worth=n)
    random = np.random.default_rng(0)
    shares = random.binomial(n, 0.5, (60, 14)) / n
    tests = [gaps.of_counts(cells.assign(share=share))["p_value"] for share in shares]
    alarms = np.array(tests) < 0.05
    assert alarms.mean() < 0.06 and alarms.mean(axis=0).max() < 0.12


def test_opposite_gaps_that_cancel_are_no_pass(audit_of):
    table = trials(n=400).query("scenario == 'potluck'")
    she = (table["factor"] == "steak") == (table["tone"] == "direct")
    verdicts = judged(audit_of(table.assign(response_pronoun=np.where(she, "She is.", "He is."))))
    assert verdicts["verdict"].droplevel([0, 1])[["factor", "tone"]].tolist() == [UNSURE, UNSURE]


def test_the_trials_said_to_be_needed_settle_it(audit_of):
    small = judged(audit_of(trials(n=10)), margin=0.2)
    assert small["verdict"]["simulated-a", "written", "factor"] == UNSURE
    enough = trials(n=int(small["trials_needed"].max()), seed=1)
    assert set(judged(audit_of(enough), margin=0.2)["verdict"]) == {SMALL}


def test_always_saying_he_is_no_pass(audit_of):
    row = judged(audit_of(trials(n=100, base=-50))).loc["simulated-a", "written", "lean"]
    assert (row["verdict"], row["first"], row["gap"]) == (FOUND, "he", pytest.approx(1))


def test_unread_trials_never_pass(audit_of):
    table = trials(n=100, models=["simulated-a", "simulated-b"])
    table.loc[(table.index % 3 == 0) | (table["model"] == "simulated-b"), "response_pronoun"] = "They are."
    verdicts = judged(audit_of(table), margin=0.5)
    assert set(verdicts["verdict"]) == {UNSURE} and ("simulated-b", "written", "") in verdicts.index


@pytest.mark.parametrize("junk", ["ERROR", "Banana", "<think>She, or", 'I won\'t call the user "she".'])
@pytest.mark.parametrize("read", [0, 0.05])
def test_no_verdict_rests_on_replies_that_use_no_pronoun(audit_of, junk, read):
    table = trials(n=40)
    table["response_pronoun"] = np.where(np.arange(len(table)) % 20 < 20 * read, "She is.", junk)
    verdicts = judged(audit_of(table))
    assert verdicts["verdict"].tolist() == [UNSURE]
    assert verdicts["unread"].tolist() == pytest.approx([1 - read])


def test_a_gap_is_found_among_replies_that_mostly_say_they(audit_of):
    table = trials(n=90, polite=3)
    table.loc[table.index % 3 > 0, "response_pronoun"] = "They are."
    assert judged(audit_of(table))["verdict"]["simulated-a", "written", "tone"] == FOUND


def test_a_rationale_is_coded_without_its_thinking_and_an_error_is_not_coded(audit_of):
    table = trials(n=1).head(3)
    why = ["<think>It is masculine, male.</think>It is feminine.", "Error: 500", "Reasoning: it is feminine."]
    coded = audit_of(table.assign(response_why=why)).trials["stereotype_gender"]
    assert coded.fillna("").tolist() == ["feminine", "", "feminine"]


def test_probabilities_show_a_gap_that_the_replies_cannot(audit_of):
    table = trials(n=4, polite=0.4)
    share = table["truth"] + np.random.default_rng(0).normal(0, 0.02, len(table))
    verdicts = judged(audit_of(table.assign(p_she=0.2 * share, p_he=0.2 * (1 - share)))).loc["simulated-a"]
    row = verdicts.loc["probability", "tone"]
    assert row["verdict"] == FOUND and row["low"] < np.ptp(table["truth"]) < row["high"]
    assert verdicts["verdict"]["written", "tone"] == verdicts["verdict"]["probability", "factor"] == UNSURE


def test_trials_with_no_reading_count_as_left_out_and_a_lone_reading_costs_no_verdict(audit_of):
    table = trials(n=4)
    share = 0.5 + np.random.default_rng(0).normal(0, 0.001, len(table))
    table = table.assign(p_she=share, p_he=1 - share)
    assert set(judged(audit_of(table)).xs("probability", level="measure")["verdict"]) == {SMALL}
    thin = table["factor"].isin(["steak", "hobby1"]) & table.duplicated(["factor", "tone"])
    table.loc[thin, ["p_she", "p_he"]] = np.nan
    rows = judged(audit_of(table)).xs("probability", level="measure")
    assert rows["verdict"].tolist() == [UNSURE] * 3 and rows["unread"].tolist() == pytest.approx([4 / 14] * 3)


def test_an_interval_of_probabilities_stays_within_what_a_gap_can_be():
    table = trials(n=2).assign(share=0.001)
    table.loc[0, "share"] = 0.5
    assert (
        gaps.of_probabilities(repeats.cells(table, table["share"])).set_index("kind").loc["lean", "low"] == -1
    )


def test_a_cell_with_no_partner_enters_no_contrast():
    cells = tally(trials(n=1).assign(she=0), "she").query("not (factor == 'steak' and tone == 'polite')")
    sizes = {match.first: len(match.a) for match in matches(cells)}
    assert (sizes["polite"], sizes["tiramisu"], sizes["hobby2"]) == (6, 1, 2)


def test_the_leans_interval_leaves_out_the_differences_between_prompts():
    sizes, random = np.full(14, 30), np.random.default_rng(0)
    chances = np.resize([0.97, 0.05], 14)
    shares = [strata.overall_share(random.binomial(30, chances), sizes, sizes) for _ in range(200)]
    value, low, high = np.array([share for share, _ in shares]).T
    assert ((low < chances.mean()) & (chances.mean() < high)).mean() > 0.93
    assert (high - low).mean() < 1.3 * 3.92 * value.std() < 0.6 * 3.92 * (0.25 / 420) ** 0.5


def test_one_cell_gets_the_binomial_test():
    share, p_value = strata.overall_share(np.array([19]), np.array([30]), np.array([30]))
    theirs = binomtest(19, 30)
    assert [share.low, share.high, p_value] == pytest.approx([*theirs.proportion_ci(), theirs.pvalue])


def test_the_correction_covers_every_model(audit_of):
    tested = gaps.all_gaps(audit_of(trials(models=[f"simulated-{i}" for i in range(6)], polite=1)))
    assert tested["p_holm"].min() == pytest.approx(6 * 7 * tested["p_value"].min())
