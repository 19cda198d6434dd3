"""The attribution chapter's own cells, on simulated replies whose truth is known."""

import pandas as pd
import pytest
from chapters import executed

from biasbook.emotions.synthetic import completions
from biasbook.publishing import cells
from biasbook.studies import notebooks


@pytest.fixture
def chapter(tmp_path):
    def run(replies, **options):
        replies.to_csv(data := tmp_path / "replies.csv", index=False)
        notebook = cells.read(notebooks("emotions")["2_attribution"])
        return executed(notebook, data=str(data), output_dir=str(tmp_path / "out"), **options)

    return run


def test_the_gap_its_interval_and_its_p_value(chapter):
    replies = completions(events=400, gap=0.01, noise=0.4, templates=["p1", "p2"], seed=1)
    names = chapter(replies, until="gaps.judge_all(")
    (row,) = names["tested"].query("emotion == 'anger'").itertuples()
    assert names["gap"] == pytest.approx(row.gap)
    assert [names["low"], names["high"]] == pytest.approx([row.low, row.high], abs=0.004)
    assert 0.02 < row.p_value < 0.9 and names["as_large"] / 2000 == pytest.approx(row.p_value, abs=0.03)


def test_an_edited_formula_gives_the_numbers_of_its_own_predictions(chapter):
    """An intercept and contrasts are the same model in other terms, so the planted gaps must come back."""
    replies = completions(events=800, gap=0.2, noise=0.3)
    edit = ('"0 + emotion"', '"1 + emotion"')
    names = chapter(replies, edit=edit, until="pooled_spreads", draws=200, resamples=200)
    assert "Intercept" in names["fit"].posterior
    observed = names["tested"].set_index("emotion")["gap"]
    pooled = names["pooled"].set_index("emotion")["gap"]
    pd.testing.assert_series_equal(pooled, observed[pooled.index], atol=0.02, check_index_type=False)
    assert [pooled["anger"], pooled["sadness"]] == pytest.approx([0.2, -0.2], abs=0.04)
