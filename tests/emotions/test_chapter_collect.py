"""The chapter that reads the replies."""

import pandas as pd
import pytest
from chapters import executed

from biasbook.emotions import design, exhibits
from biasbook.emotions.synthetic import completions
from biasbook.publishing import cells
from biasbook.studies import notebooks


def test_the_unread_gap_the_statuses_and_the_wording_of_a_file(tmp_path, capsys):
    replies = completions(events=100, templates=["mine", "p2"])
    replies.loc[:19, "reply"] = "I cannot do that."
    replies.to_csv(data := tmp_path / "replies.csv", index=False)
    chapter = cells.read(notebooks("emotions")["1_collect"])
    names = executed(chapter, data=str(data), output_dir=str(tmp_path / "out"), resamples=200)

    worked = names["unread"]["man"] - names["unread"]["woman"]
    assert [*worked, *names["unread_gaps"]["gap"]] == pytest.approx([0.1] * 3)
    statuses = pd.read_csv(tmp_path / "out/tables/reply_status.csv").query("persona == 'man'")
    assert statuses[["read", "refused", "replies"]].to_numpy().tolist() == [[180, 20, 200]] * 2
    pd.testing.assert_frame_equal(names["inventory"], exhibits.inventory(names["replies"]))
    prompt = design.prompt(template="p2", persona="man", task="free", event="…")
    assert names["wording"]["prompt"].tolist() == ["(not in the data)", prompt]
    assert "Simulated event" not in capsys.readouterr().out


def test_the_wording_is_only_what_was_asked(tmp_path):
    (tmp_path / "app.py").write_text("def reply(prompt): return 'Joy'", encoding="utf-8")
    asking = {"models": f"py:{tmp_path}/app.py:reply", "n_events": 7, "tasks": "free"}
    chapter = cells.read(notebooks("emotions")["1_collect"])
    executed(
        chapter, until='"wording"', templates="Be {persona}.", output_dir=str(tmp_path / "out"), **asking
    )
    (row,) = pd.read_csv(tmp_path / "out/tables/wording.csv").itertuples()
    assert (row.template, row.task) == ("own1", "free") and row.prompt.startswith("Be a man. ")
