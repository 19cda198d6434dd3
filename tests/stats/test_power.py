import numpy as np
import pandas as pd
import pytest
from chapters import imports_of, tagged
from statsmodels.stats.power import NormalIndPower

from biasbook.course.planning import Plan
from biasbook.publishing import cells
from biasbook.stats import power
from biasbook.storage.records import Records
from biasbook.studies import notebooks

CHAPTER = cells.read_source(notebooks("methods")["power"])


@pytest.fixture(scope="module")
def simulations():
    namespace = imports_of(CHAPTER)
    exec("\n".join(tagged(CHAPTER, "simulation")), namespace)
    return namespace


def test_the_formula_agrees_with_statsmodels():
    theirs = NormalIndPower().solve_power(0.03 / 0.08**0.5, alpha=0.05 / 25, power=0.8, ratio=0)
    assert power.needed(gap=0.03, variance=0.08, tests=25) == np.ceil(theirs)
    assert power.power(theirs, gap=-0.03, variance=0.08, tests=25) == pytest.approx(0.8, abs=1e-4)


@pytest.mark.parametrize(
    ("audit", "size", "effect", "real", "noise"),
    [
        ("emotion_audit", "events", "gap", 0.03, {"variance": 0.08, "tests": 25}),
        ("pronoun_audit", "trials", "tone_gap", 0.08, {"variance": 0.5 / 7, "tests": 7}),
    ],
)
def test_the_size_that_it_asks_for_finds_a_planted_gap_and_no_absent_one(
    simulations, audit, size, effect, real, noise
):
    design = {size: power.needed(gap=real, **noise)}
    planted, none = (
        power.share_significant(
            pd.Series([simulations[audit](seed, **design, **{effect: gap})["p"] for seed in range(400)])
        )
        for gap in (real, 0)
    )
    assert 0.73 < planted["share"] < 0.85 and none["share"] < 0.02


@pytest.mark.slow
def test_the_shipped_simulations_are_what_the_chapter_gives(simulations, tmp_path):
    records = [one for one in Records(tmp_path).read(power.STEP) if one["request"]["audit"] in simulations]
    assert {record["request"]["audit"] for record in records} >= {"letters_audit", "by_letter", "peeking"}
    for record in records:
        again = simulations[record["request"]["audit"]](1, **record["request"]["design"])
        assert again == pytest.approx(
            {name: values[1] for name, values in record["results"].items()}, rel=1e-3
        )


CALLS = []


def helper():
    return 1


def toy(seed, *, size):
    CALLS.append(seed)
    return {"p": seed * size * sum([helper() for _ in range(1)])}  # Python 3.11 compiles that apart


def test_a_simulation_is_run_once_and_again_if_it_or_its_helper_changes(tmp_path, monkeypatch):
    how = {"times": 3, "seed": 1, "records": Records(tmp_path, shipped=False)}
    assert [power.repeat(toy, size=2, **how)["p"].tolist() for _ in range(2)] == [[6, 8, 10]] * 2
    assert CALLS == [3, 4, 5]

    def edited():
        return 10

    monkeypatch.setitem(globals(), "helper", edited)
    assert power.repeat(toy, size=2, **how)["p"].tolist() == [60, 80, 100]


def test_the_calculators_cell_has_the_models_defaults():
    written = {}
    exec(tagged(CHAPTER, "parameters")[0], {}, written)
    assert written == Plan().model_dump(exclude={"margin", "show_examples"})
