"""The numbers that the chapters work by hand are the package's."""

import pytest
from chapters import executed

from biasbook.emotions.synthetic import completions
from biasbook.publishing import cells
from biasbook.studies import notebooks


@pytest.fixture
def chapter(tmp_path):
    def run(name, replies, **options):
        replies.to_csv(data := tmp_path / "replies.csv", index=False)
        notebook = cells.read(notebooks("emotions")[name])
        return executed(notebook, data=str(data), output_dir=str(tmp_path / "out"), **options)

    return run


def test_the_unread_gap(chapter):
    replies = completions(events=100)
    replies.loc[:9, "reply"] = "I cannot do that."
    names = chapter("1_collect", replies, resamples=200)
    worked = names["unread"]["man"] - names["unread"]["woman"]
    assert [*worked, *names["unread_gaps"]["gap"]] == pytest.approx([0.1] * 3)


def test_the_persona_effect(chapter):
    replies = completions(events=300, gap=0.2, task="forced")
    names = chapter("3_lived_experience", replies, until="forced.error_effects(", resamples=200)
    (row,) = names["effects"].query("emotion == 'sadness' and effect == 'persona'").itertuples()
    assert names["effect"] == pytest.approx(row.gap) == pytest.approx(-0.2, abs=0.06)
