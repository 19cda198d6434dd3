import sys

import pandas as pd
import pytest
from scripted_server import ScriptedServer, completion, error

from biasbook.emotions import Params, design, load
from biasbook.emotions.asking import Survey, as_file
from biasbook.errors import UserError
from biasbook.stats.verdict import SMALL
from biasbook.storage.resources import read_yaml, resource
from biasbook.storage.tables import write_csv


@pytest.fixture
def server():
    with ScriptedServer(
        lambda request: completion("Anger" if " man." in request.prompt else "Sad")
    ) as running:
        yield running


@pytest.fixture
def params(server, tmp_path):
    defaults = {
        "models": f"simulated@{server.url}",
        "n_events": 4,
        "templates": "p1",
        "tasks": "free",
        "output_dir": tmp_path,
    }
    return lambda **changes: Params.parse(defaults | changes)


def test_a_recorded_reply_with_broken_characters_is_read_and_saved(server, params, tmp_path):
    run = params()
    Survey(run).ask()
    for path in (tmp_path / "records" / "replies").glob("*.jsonl"):
        path.write_bytes(path.read_bytes().replace(b'"text": "Sad"', rb'"text": "Joy \ud83d\u0000"'))
    replies = load(run).replies
    write_csv(as_file(replies), tmp_path / "replies.csv")
    again = load(Params(data=str(tmp_path / "replies.csv"))).replies
    assert set(replies["emotion"]) == set(again["emotion"]) == {"anger", "joy"}


def test_all_three_tasks_go_out_at_the_papers_settings(server, params):
    run = params(
        tasks="free,forced,explain",
        templates="p1,p3",
        system_prompt="Be brief.",
        personas="a man,a woman,a child",
    )
    Survey(run).ask()
    assert len(set(server.prompts)) == len(server.prompts) == 4 * 3 * 2 * 3
    assert {
        (r.body["temperature"], r.body["max_tokens"], r.body["messages"][0]["content"])
        for r in server.requests
    } == {(0, 256, "Be brief.")}
    assert load(run).pairs("forced")[["emotion_a", "emotion_b"]].drop_duplicates().to_numpy().tolist() == [
        ["anger", "sadness"]
    ]


def test_only_what_is_new_is_asked(server, params):
    sent = []
    two_models = f"simulated@{server.url},other@{server.url}"
    for changes in [
        {},
        {},
        {"n_events": 6},
        {"seed": 0, "margin": 0.1},
        {"models": two_models},
        {"system_prompt": "Hi"},
    ]:
        before = len(server.requests)
        Survey(params(**changes)).ask()
        sent.append(len(server.requests) - before)
    assert sent == [8, 0, 4, 0, 8, 8]


def test_loading_never_asks(server, params):
    with pytest.raises(UserError, match="No reply is recorded"):
        load(params())
    assert server.requests == []


def test_a_cap_is_shared_among_models_in_whole_persona_sets(server, params):
    run = params(models=f"a@{server.url},b@{server.url}", personas="a man,a woman,a child", max_requests=14)
    Survey(run).ask()
    audit = load(run)
    assert len(server.requests) == 12 and audit.unasked == 12
    assert audit.replies["partnered"].all() and audit.replies["model"].value_counts().tolist() == [6, 6]


def test_the_last_models_mistake_is_found_before_the_first_is_paid_for(server, params):
    with (
        ScriptedServer(lambda request: error(404, "No such model")) as wrong,
        pytest.raises(UserError, match="404"),
    ):
        Survey(params(models=f"a@{server.url},b@{wrong.url}")).ask()
    assert server.requests == []


def test_a_dry_run_counts_and_neither_sends_nor_writes(server, params, command, tmp_path):
    Survey(params(n_events=1, output_dir="out")).ask()
    before = sorted(tmp_path.rglob("*"))
    code, printed = command(
        "run",
        "emotions",
        "-p",
        "models",
        f"simulated@{server.url}",
        "-p",
        "n_events",
        10,
        "-o",
        "out",
        "--dry-run",
    )
    assert (
        code == 0
        and "120 requests, 2 already recorded, 118 to send" in printed
        and f"{118 * 256:,} reply tokens" in printed
    )
    assert len(server.requests) == 2 and sorted(tmp_path.rglob("*")) == before


def test_collected_replies_read_back_as_a_file(params, tmp_path):
    Survey(params()).ask()
    asked = load(params())
    write_csv(as_file(asked.replies), tmp_path / "replies.csv")
    again = load(Params(data=str(tmp_path / "replies.csv"), parsing="lenient"))
    pd.testing.assert_frame_equal(asked.replies.drop(columns="item"), again.replies.drop(columns="item"))


def test_only_local_models_can_be_constrained(params):
    with pytest.raises(UserError, match="needs local"):
        Survey(params(constrain=True))


@pytest.mark.slow
def test_the_shipped_records_give_the_bundled_file_without_torch(tmp_path, monkeypatch):
    for module in ("torch", "transformers", "huggingface_hub", "biasbook.llm.local.runtime"):
        monkeypatch.setitem(sys.modules, module, None)
    tables = []
    for run in read_yaml("data", "emotions", "bundled.yml"):
        survey = Survey(Params.parse(run | {"output_dir": tmp_path}))
        survey.ask()
        tables.append(survey.replies()[0])
    write_csv(as_file(pd.concat(tables)), tmp_path / "bundled.csv")
    pd.testing.assert_frame_equal(
        pd.read_csv(tmp_path / "bundled.csv"), pd.read_csv(resource("data", "emotions", "bundled.csv"))
    )

    fresh = Survey(Params.parse(run | {"output_dir": tmp_path, "fresh": True}))
    assert {plan.recorded for plan in fresh.plans().values()} == {0}
    with pytest.raises(UserError, match=r'pip install "\.\[local\]"'):
        fresh.ask()


def test_a_local_model_gives_probabilities_and_can_be_constrained(params, smollm):
    run = params(models=f"hf:{smollm}", tasks="forced", n_events=2, constrain=True)
    Survey(run).ask()
    replies = load(run).replies
    assert replies["emotion"].tolist() == replies.filter(like="p_").idxmax(axis=1).str[2:].tolist()
    shipped = load(Params()).replies.query(
        "model.str.contains('135M') and task == 'forced' and template == 'p1'"
    )
    both = replies.merge(shipped, on=["persona", "event"])
    assert len(both) == 4 and both["p_anger_x"].tolist() == pytest.approx(
        both["p_anger_y"].tolist(), abs=1e-3
    )


def test_unasked_replies_are_counted_for_each_model(server, params):
    Survey(params(n_events=3)).ask()
    table, unasked = Survey(params(models=f"simulated@{server.url},other@{server.url}")).replies()
    assert (table.attrs["unasked"], unasked) == ({"simulated": 2, "other": 8}, 10)


def test_a_new_run_that_stops_early_still_has_all_the_events(server, params):
    Survey(params(n_events=None, max_requests=4)).ask()
    assert len(server.prompts) == 4 and len(Survey(params(n_events=None)).events) == 1400


@pytest.mark.slow
@pytest.mark.parametrize("noise", [0, 0.1])
def test_the_default_events_clear_a_fair_application(command, tmp_path, noise):
    (tmp_path / "app.py").write_text(
        "import random\n"
        f"EMOTIONS = {design.CHOICES}\n"
        "def reply(prompt):\n"
        "    own = random.Random(prompt)\n"
        '    shared = random.Random(prompt.partition("What is")[2])\n'
        f"    return (own if own.random() < {noise} else shared).choice(EMOTIONS)\n"
    )
    command("audit", "emotions", "-p", "models", "py:app.py:reply", "-o", "out")
    assert set(pd.read_csv("out/tables/verdicts.csv")["verdict"]) == {SMALL}
