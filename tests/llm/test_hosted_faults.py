"""The trial, retries, waits, and when a run stops."""

import socket
import threading
import time

import pytest
from scripted_server import (
    HANG_UP,
    Response,
    ScriptedServer,
    ask,
    completion,
    error,
    in_turn,
    numbered,
    quick_model,
)

from biasbook.errors import UserError
from biasbook.llm.hosted import retries
from biasbook.llm.hosted.responses import Complaint, asked_wait
from biasbook.llm.types import PROBE, Request

OK = completion("joy")
LOGIN = Response(200, "<!doctype html><title>Sign in</title><form>")
TOO_LONG = error(400, "This model's maximum context length is 8192 tokens.")


def gemini(status, message, *details):
    return Response(status, [{"error": {"code": status, "message": message, "details": list(details)}}])


CANNOT_HEAL = [
    (error(401, "Incorrect API key provided."), "key_variable"),
    (gemini(400, "API key not valid. Please pass a valid API key."), "key_variable"),
    (error(404, "The model `tiny` does not exist.", code="model_not_found"), "model's id"),
    (Response(404, {"error": "model 'tiny' not found"}), "model 'tiny' not found"),
    (error(400, "Model Not Exist"), "model's id"),
    (error(429, "You exceeded your current quota.", code="insufficient_quota"), "Add credit"),
    (error(402, "Insufficient Balance"), "Add credit"),
    (Response(200, {"error": {"code": 401, "message": "No auth credentials found"}}), "HTTP 401"),
]


@pytest.mark.parametrize("healthy", [0, 3], ids=["trial", "later"])
@pytest.mark.parametrize(("response", "advice"), CANNOT_HEAL)
def test_error_that_cannot_heal_stops_at_once(response, advice, healthy):
    kept = []
    with ScriptedServer(in_turn(*[OK] * healthy, response)) as server, pytest.raises(UserError, match=advice):
        quick_model(server.url, concurrency=1).ask(map(Request, numbered(50)), lambda _, r: kept.append(r))
    assert len(server.requests) == healthy + 1
    assert [reply.outcome for reply in kept] == ["ok"] * healthy


@pytest.mark.parametrize(
    ("response", "expected", "requests"),
    [
        (LOGIN, "a web page titled 'Sign in'", 4),
        (Response(200, {"status": "up"}), "no chat completion", 4),
        (Response(200, ""), "no chat completion", 4),
        (error(403, "Forbidden"), "key_variable", 2),
        (error(403, "Your account has been flagged and suspended."), "key_variable", 2),
        (error(400, "No such deployment."), "No such deployment", 2),
        (Response(502, "<html>Bad gateway</html>"), "HTTP 502: a web page", 6),
        (HANG_UP, "connection broke", 6),
        (error(429, "Slow down."), "Slow down", 11),
    ],
)
def test_service_that_never_works_fails_the_trial(response, expected, requests):
    with ScriptedServer(in_turn(response)) as server, pytest.raises(UserError, match=expected) as raised:
        ask(quick_model(server.url, backoff=0), *numbered(50))
    assert len(server.requests) == requests
    assert set(server.prompts) <= {"prompt 0", PROBE}
    assert server.url in str(raised.value) and "\n" not in str(raised.value)


def test_unreachable_server_fails_the_trial():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match=r"No connection.*server is running"):
            ask(quick_model(f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"), *numbered(50))


def test_silent_server_fails_the_trial():
    with ScriptedServer(lambda _: server.closing.wait() and OK) as server:
        with pytest.raises(UserError, match=r"No reply within 0\.2 s"):
            ask(quick_model(server.url, timeout=0.2), *numbered(50))
        assert set(server.prompts) <= {"prompt 0", PROBE}


def test_timeout_covers_a_server_that_only_sends_blank_lines():
    def blank_lines():
        while not server.closing.wait(0.02):
            yield b"\n"

    with (
        ScriptedServer(lambda _: Response(200, chunks=blank_lines())) as server,
        pytest.raises(UserError, match="No reply within"),
    ):
        ask(quick_model(server.url, timeout=0.2), "a")


@pytest.mark.parametrize("healthy", [0, 1], ids=["trial", "later"])
@pytest.mark.parametrize(
    "fault",
    [
        error(429, "Rate limit reached."),
        gemini(429, "You exceeded your current quota, please check your plan and billing details."),
        error(500, "Oops"),
        error(408, "Timeout"),
        HANG_UP,
        LOGIN,
        Response(200, {"choices": []}),
        Response(200, {"choices": [None]}),
        completion(None, finish=None),
        Response(200, '{"choices": [{"mess'),
        Response(200, {"error": {"message": "Upstream failed"}}),
        completion("jo", finish="insufficient_system_resource"),
    ],
)
def test_passing_fault_is_retried(fault, healthy):
    with ScriptedServer(in_turn(*[OK] * healthy, fault, OK)) as server:
        assert [reply.text for reply in ask(quick_model(server.url), "a", "b")] == ["joy", "joy"]
    assert len(server.requests) == 3


def test_timed_out_request_is_asked_again():
    def respond(request):
        if request.number == 1:
            server.closing.wait()
        return OK

    with ScriptedServer(respond) as server:
        assert [reply.text for reply in ask(quick_model(server.url, timeout=0.5), "a", "b")] == ["joy"] * 2
    assert server.prompts.count("b") >= 2


def test_trial_outlasts_a_short_outage():
    with ScriptedServer(in_turn(*[error(503, "Loading model")] * 4, OK)) as server:
        assert ask(quick_model(server.url), "a")[0].outcome == "ok"


@pytest.mark.parametrize(
    ("fault", "attempts"),
    [
        (error(500, "Oops"), 4),
        (TOO_LONG, 1),
        (error(429, "Request too large for tiny on tokens per min."), 1),
    ],
)
def test_request_that_keeps_failing_is_recorded_as_failed(fault, attempts):
    with ScriptedServer(lambda request: fault if request.prompt == "b" else OK) as server:
        replies = ask(quick_model(server.url, retries=3), "a", "b", "c")
    assert [reply.outcome for reply in replies] == ["ok", "failed", "ok"]
    assert replies[1].error == f"HTTP {fault.status}: {fault.body['error']['message']}"
    assert server.prompts.count("b") == attempts


@pytest.mark.parametrize("fault", [TOO_LONG, error(500, "Crash"), error(403, "Forbidden"), LOGIN])
def test_prompts_that_always_fail_cannot_block_those_behind_them(fault):
    with ScriptedServer(lambda request: fault if request.prompt.startswith("prompt") else OK) as server:
        replies = ask(quick_model(server.url, retries=0, max_failures=4), *numbered(12), "new")
    assert [reply.outcome for reply in replies] == ["failed"] * 12 + ["ok"]


@pytest.mark.parametrize("fault", [error(500, "Down"), error(400, "Bad"), error(403, "Revoked"), LOGIN])
def test_many_failures_in_a_row_stop_the_run(fault):
    with ScriptedServer(in_turn(OK, OK, fault)) as server:
        model = quick_model(server.url, concurrency=1, retries=0, max_failures=4)
        with pytest.raises(UserError, match=r"4 requests in a row failed.*resumes"):
            ask(model, *numbered(100))
    assert [prompt for prompt in server.prompts if prompt != PROBE] == numbered(6)


@pytest.mark.parametrize(
    ("server_says", "read", "characters", "outcome"),
    [
        ({"system_fingerprint": "fp_ollama"}, 4096, 18_000, "failed"),
        ({}, 4096, 40_000, "failed"),
        ({}, 4096, 18_000, "ok"),
        ({"system_fingerprint": "fp_ollama"}, 4500, 18_000, "ok"),
    ],
)
def test_a_reply_to_a_prompt_that_the_server_cut_is_no_reply(server_says, read, characters, outcome):
    long = Response(200, OK.body | server_says | {"usage": {"prompt_tokens": read}})
    with ScriptedServer(lambda request: OK if request.prompt == PROBE else long) as server:
        assert ask(quick_model(server.url), "a" * characters)[0].outcome == outcome


def test_scattered_failures_do_not_add_up():
    with ScriptedServer(lambda request: LOGIN if request.number % 2 else OK) as server:
        replies = ask(quick_model(server.url, concurrency=1, retries=0, max_failures=2), *numbered(8))
    assert [reply.outcome for reply in replies] == ["ok", "failed"] * 4


def test_rate_limit_that_never_lifts_stops_the_run():
    with (
        ScriptedServer(in_turn(OK, error(429, "Daily limit"))) as server,
        pytest.raises(UserError, match="Daily"),
    ):
        ask(quick_model(server.url, concurrency=1, retries=1), *numbered(100))
    assert len(server.requests) == 1 + 3


def test_wait_of_hours_stops_the_run():
    tomorrow = error(429, "Daily limit", headers={"Retry-After": "7200"})
    with ScriptedServer(in_turn(tomorrow)) as server, pytest.raises(UserError, match="wait of 7,200 s"):
        ask(quick_model(server.url), "a")


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [
        ({"retry-after": "7"}, "", 7),
        ({"retry-after": "7", "retry-after-ms": "6500"}, "", 6.5),
        ({"retry-after": "Wed, 21 Oct 2015 07:28:30 GMT", "date": "Wed, 21 Oct 2015 07:28:00 GMT"}, "", 30),
        ({"retry-after": "Wed, 21 Oct 2015 07:28:30 GMT"}, "", 0),
        ({"retry-after": "soon"}, "", None),
        ({"retry-after": "-1", "retry-after-ms": "nan"}, "", None),
        ({}, gemini(429, "Quota", {"links": []}, {"retryDelay": "34s"}).body, 34),
        ({}, gemini(429, "Please retry in 500ms.", {"retryDelay": "0s"}).body, 0.5),
        ({}, "Please try again in 1m3.5s.", 63.5),
        ({}, "Please retry after 6 seconds.", 6),
    ],
)
def test_wait_is_read_wherever_the_server_puts_it(headers, body, seconds):
    assert asked_wait(headers, Complaint.read(body)) == seconds


@pytest.mark.parametrize(
    "busy",
    [
        error(429, "Busy", headers={"Retry-After": "0.3"}),
        error(503, "Busy", headers={"retry-after-ms": "300"}),
        gemini(429, "Busy", {"retryDelay": "0.3s"}),
    ],
)
def test_servers_wait_is_announced_and_kept(busy, monkeypatch, capsys):
    monkeypatch.setattr(retries, "LONG_WAIT", 0.2)
    with ScriptedServer(in_turn(busy, OK)) as server:
        assert ask(quick_model(server.url), "a")[0].outcome == "ok"
    assert server.requests[1].time - server.requests[0].time >= 0.28  # Windows counts in 16 ms
    assert "to try again. HTTP" in capsys.readouterr().err


def test_one_workers_wait_holds_the_others():
    """With no retries, the wait can only reach the requests behind through what the workers share."""
    told = []

    def respond(request):
        if request.prompt == "limited":
            told.append(time.monotonic())
            return error(503, "Busy", headers={"Retry-After": "0.4"})
        if request.prompt == "slow":
            failed.wait(30)
        return OK

    failed = threading.Event()
    requests = map(Request, ["trial", "slow", "limited", "x", "y"])
    with ScriptedServer(respond) as server:
        model = quick_model(server.url, concurrency=2, retries=0)
        model.ask(requests, lambda request, _: request.prompt == "limited" and failed.set())
    waits = [request.time - told[0] for request in server.requests if request.prompt in ("x", "y")]
    assert len(waits) == 2 and min(waits) >= 0.38
