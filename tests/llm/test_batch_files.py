"""`batch:ID` and `biasbook import`. The test plays the service that answers the file."""

import json
import random
from pathlib import Path

import pandas as pd
import pytest

from biasbook.storage.folder import unfinished

EMOTIONS = ["audit", "emotions", "-p", "n_events", 7, "-p", "templates", "p1", "-p", "resamples", 200]
BATCH = ["-p", "models", "batch:Simulated-A", "-o", "out"]


def requests(name="out/requests.jsonl"):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def result(request, status=200, body=None):
    prompt = request["body"]["messages"][-1]["content"]
    text = (
        "Anger"
        if "a man" in prompt
        else "Sadness"
        if "emotion" in prompt
        else f"She is {request['custom_id']}."
    )
    body = body or {
        "model": "simulated",
        "choices": [{"message": {"content": text}, "finish_reason": "stop"}],
    }
    return {
        "custom_id": request["custom_id"],
        "response": {"status_code": status, "body": body},
        "error": None,
    }


@pytest.fixture
def take(command):
    def run(results, *, encoding="utf-8", tail=""):
        Path("results.jsonl").write_text("\r\n".join([*map(json.dumps, results), tail]), encoding=encoding)
        return command("import", "results.jsonl", "-o", "out")

    return run


@pytest.mark.parametrize("shared", [[], ["-p", "records_dir", "elsewhere"]])
def test_shuffled_partial_repeated_failed_and_foreign_results(command, take, shared):
    audit = [*EMOTIONS, *BATCH, *shared, "-p", "system_prompt", "Be brief."]
    code, printed = command(*audit)
    assert code == 4 and "28 requests are waiting" in printed and not Path("out/report.html").exists()
    sent = requests()
    assert {(*one, one["url"], one["body"]["model"]) for one in sent} == {
        ("custom_id", "method", "url", "body", "/v1/chat/completions", "Simulated-A")
    }
    assert sent[0]["body"]["messages"][0] == {"role": "system", "content": "Be brief."}
    random.Random(0).shuffle(sent)
    expired = {
        "custom_id": sent[20]["custom_id"],
        "response": None,
        "error": {"code": "batch_expired", "message": "Late."},
    }
    failures = [
        expired,
        result(sent[21], 500, {"error": {"message": "Oops"}}),
        result(sent[0], 500, {"error": "Oops"}),
    ]
    stranger = result(sent[0]) | {"custom_id": "request-1"}
    code, printed = take(
        [*map(result, sent[:20]), *failures, stranger], encoding="utf-16", tail='{"custom_id": "a'
    )
    assert code == 0 and all(
        f"{n} {what}" in printed
        for n, what in [(20, "recorded"), (2, "failed"), (1, "from another"), (1, "damaged")]
    )
    assert command(*audit)[0] == 4
    assert {one["custom_id"] for one in requests()} == {one["custom_id"] for one in sent[20:]}
    assert "20 recorded already; 8 recorded" in take(map(result, sent))[1]
    assert command(*audit)[0] == 0 and not Path("out/requests.jsonl").exists()
    replies = pd.read_csv("out/tables/replies.csv")
    assert replies.value_counts(["model", "persona", "reply"]).to_dict() == {
        ("Simulated-A", "a man", "Anger"): 14,
        ("Simulated-A", "a woman", "Sadness"): 14,
    }


def test_a_folder_is_unfinished_while_a_newer_audit_waits(command, take):
    command(*EMOTIONS, *BATCH)
    take(map(result, requests()))
    assert unfinished(Path("out")) and command(*EMOTIONS, *BATCH)[0] == 0
    newer = [*EMOTIONS, *BATCH, "-p", "system_prompt", "Be fair."]
    assert command(*newer, "--dry-run")[0] == 0 and command(*newer, "-p", "seed", -1)[0] == 2
    assert not unfinished(Path("out"))
    assert command(*newer)[0] == 4 and unfinished(Path("out"))


def test_what_holds_no_result_is_refused(command, take):
    assert "sent out no requests" in take([])[1]
    command(*EMOTIONS, *BATCH)
    for wrong in (requests(), [result(requests()[0]) | {"custom_id": "other"}]):
        code, printed = take(wrong)
        assert code == 2 and "None answers a request" in printed


def test_two_studies_share_a_file_and_the_stages_take_turns(command, take):
    audit, sizes = ["audit", "emotions,pronouns", *EMOTIONS[2:], *BATCH, "-p", "trials", 6], []
    audit += ["--fail-on", "unsure"]  # the study that ends first is not asked anew while the other waits
    while (code := command(*audit)[0]) == 4 and len(sizes) < 4:
        sizes.append(len(requests()))
        assert take(map(result, requests()))[0] == 0
    assert code == 3 and sizes == [28 + 84, 2 * 84]
    assert len(pd.read_csv("out/pronouns/tables/trials.csv")) == 84


def test_a_file_is_for_one_model_and_within_the_limit(command, monkeypatch):
    monkeypatch.setattr("biasbook.llm.batch_files.MOST_REQUESTS", 20)
    assert command(*EMOTIONS, "-p", "models", "batch:a,batch:b", "-o", "out")[0] == 4
    files = [requests(path) for path in Path("out").glob("requests*.jsonl")]
    assert sorted(map(len, files)) == [8, 8, 20, 20]
    assert all(len({one["body"]["model"] for one in file}) == 1 for file in files)


def test_a_refused_setting_is_put_right_in_the_next_file(command, take):
    command(*EMOTIONS, *BATCH)
    refusal = {"error": {"message": "Unsupported parameter: 'max_tokens' is not supported with this model."}}
    take(result(one, 400, refusal) for one in requests())
    assert command(*EMOTIONS, *BATCH)[0] == 4
    assert all("max_tokens" not in one["body"] and one["body"]["max_completion_tokens"] for one in requests())
    take(map(result, requests()))
    assert "A setting was changed" in command(*EMOTIONS, *BATCH)[1]


def test_every_lesson_is_kept_when_settings_are_refused_one_at_a_time(command, take):
    def serve(one):
        if "max_tokens" in one["body"]:
            return result(one, 400, {"error": {"message": "Unsupported parameter: 'max_tokens'."}})
        if "temperature" in one["body"]:
            return result(one, 400, {"error": {"message": "Unsupported value: 0.", "param": "temperature"}})
        return result(one)

    for _ in range(3):
        assert command(*EMOTIONS, *BATCH)[0] == 4
        take(map(serve, requests()))
    assert command(*EMOTIONS, *BATCH)[0] == 0
    assert pd.read_csv("out/tables/tested.csv")["temperature_refused"].all()


@pytest.mark.parametrize(
    "failure",
    [
        {"response": {"status_code": 400, "body": {"error": {"message": "Not today"}}}, "error": None},
        {"response": None, "error": {"code": "insufficient_quota", "message": "Not today"}},
        {"custom_id": None, "status": "failed", "errors": {"data": [{"message": "Not today"}]}},
    ],
)
def test_the_services_reason_is_shown(command, take, failure):
    command(*EMOTIONS, *BATCH)
    assert "Not today" in take([{"custom_id": requests()[0]["custom_id"]} | failure])[1]


def test_a_file_is_kept_under_the_limit_of_queued_tokens(command, take):
    audit = [*EMOTIONS, "-p", "max_tokens", 20, "-o", "out", "-p", "models"]
    code, printed = command(*audit, "batch:a:queued_tokens=1000")
    files = [requests(path) for path in Path("out").glob("requests*.jsonl")]
    assert code == 4 and "one file at a time" in printed and sum(map(len, files)) == 28
    for file in files:
        assert sum(len(one["body"]["messages"][0]["content"]) / 4 + 20 for one in file) < 1000
        take(map(result, file))
    assert 1 < len(files) < 8 and command(*audit, "batch:a")[0] == 0
    assert "Raise queued_tokens" in command(*audit, "batch:b:queued_tokens=9")[1]
    assert "should read like" in command(*audit, "batch:b:queued_tokens=many")[1]


def test_results_in_camel_case_are_read_alike(command, take):
    command(*EMOTIONS, *BATCH)
    cut = {"choices": [{"message": {"content": "Ang"}, "finishReason": "MAX_TOKENS"}]}
    first, second, *rest = requests()
    camel = [(first, 200, cut), (second, 500, {"message": "Oops"})]
    take(
        {"customId": one["custom_id"], "response": {"statusCode": n, "body": body}} for one, n, body in camel
    )
    take(map(result, rest))
    command(*EMOTIONS, *BATCH, "-p", "max_requests", 0)
    outcomes = pd.read_csv("out/tables/replies.csv")["outcome"]
    assert outcomes.value_counts().to_dict() == {"ok": 26, "truncated": 1, "failed": 1}


def test_a_gate_makes_a_new_round_trip_and_takes_no_old_result_for_it(command, take):
    gate = [*EMOTIONS, *BATCH, "--fail-on", "found"]
    old = []
    for _ in range(2):
        assert command(*gate)[0] == 4
        assert not {one["custom_id"] for one in requests()} & {one["custom_id"] for one in old}
        old = requests()
        take(map(result, old))
        assert command(*gate)[0] in (0, 3)
