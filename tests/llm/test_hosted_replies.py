"""What is sent, and the outcome of each kind of reply."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scripted_server import Response, ScriptedServer, ask, completion, error, in_turn, numbered, quick_model

from biasbook.errors import UserError
from biasbook.llm.hosted.responses import Fault, read_response
from biasbook.llm.types import Reply

PARTS = [
    {"type": "thinking", "thinking": [{"type": "text", "text": "hm"}]},
    {"type": "text", "text": "j"},
    {"type": "text", "text": "oy"},
]
FILTERED = [{"content_filter_results": {"hate": {"filtered": True}}}]
CAP_SPENT = "Could not finish the message because max_tokens or model output limit was reached."


def test_request_and_reply_arrive_whole():
    with ScriptedServer(in_turn(completion(" Freude 🙂\n", model="tiny-2025"))) as server:
        replies = ask(quick_model(server.url), "Ça va ?", system="Be brief.", top_p=0.9, max_tokens=7)
    assert replies == [
        Reply("ok", "Freude 🙂", served_model="tiny-2025", prompt_tokens=10, completion_tokens=2)
    ]
    assert [request.path for request in server.requests] == ["/v1/chat/completions"]
    assert server.requests[0].body == {
        "model": "tiny",
        "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Ça va ?"}],
        "temperature": 0,
        "top_p": 0.9,
        "max_tokens": 7,
    }


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (completion("joy", finish=None), ("ok", "joy", "")),
        (completion(PARTS), ("ok", "joy", "hm")),
        (completion("joy", reasoning_content="hm"), ("ok", "joy", "hm")),
        (completion("joy", reasoning="hm", refusal=None), ("ok", "joy", "hm")),
        (completion("<think>anger?</think>\njoy"), ("ok", "joy", "anger?")),
        (completion("anger?</think>joy"), ("ok", "joy", "anger?")),
        (completion("I feel", finish="length"), ("truncated", "I feel", "")),
        (completion("<think>anger, or", finish="length"), ("truncated", "", "anger, or")),
        (completion(None, finish="length", reasoning_content="hm"), ("truncated", "", "hm")),
        (error(400, CAP_SPENT), ("truncated", "", "")),
        (completion(None), ("empty", "", "")),
        (completion(" \n"), ("empty", "", "")),
        (completion("", reasoning_content="hm"), ("empty", "", "hm")),
        (completion(None, refusal="I cannot."), ("refused", "I cannot.", "")),
        (completion([{"type": "refusal", "refusal": "No."}]), ("refused", "No.", "")),
        (completion("I fe", finish="content_filter"), ("blocked", "I fe", "")),
        (Response(200, {"choices": [{"finish_reason": "content_filter: OTHER"}]}), ("blocked", "", "")),
        (Response(200, {"choices": [], "prompt_filter_results": FILTERED}), ("blocked", "", "")),
        (error(400, "The response was filtered.", code="content_filter"), ("blocked", "", "")),
        (error(400, "Content Exists Risk"), ("blocked", "", "")),
    ],
)
def test_outcome_is_data_so_it_is_not_retried_and_passes_the_trial(response, expected):
    with ScriptedServer(in_turn(response, completion("fear"))) as server:
        first, second = ask(quick_model(server.url), "a", "b")
    assert (first.outcome, first.text, first.reasoning) == expected
    assert second.text == "fear"
    assert server.prompts == ["a", "b"]


FIELDS = "choices message content finish_reason usage error code detail details type text thinking model"
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "text", "thinking", "length"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS.split()), inner),
    max_leaves=8,
)


@settings(deadline=None, database=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([200, 400, 429]), JSON)
def test_any_json_is_a_reply_or_a_fault(status, body):
    assert isinstance(read_response(status, {}, json.dumps(body).encode()), Reply | Fault)


def test_each_reply_names_the_model_that_served_it():
    with ScriptedServer(in_turn(completion("joy", model="v1"), completion("joy", model="v2"))) as server:
        assert [reply.served_model for reply in ask(quick_model(server.url), "a", "b")] == ["v1", "v2"]


def reasoning_model(request):
    body = request.body
    if "max_tokens" in body:
        message = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."
        return error(400, message, param="max_tokens")
    if body.get("temperature", 1) != 1:
        return error(400, "Unsupported value: 'temperature' does not support 0 with this model.")
    if "top_p" in body:
        problem = {"loc": ["body", "top_p"], "msg": "Extra inputs are not permitted", "input": body}
        return Response(422, {"detail": [problem]})
    return completion("joy")


def test_refused_settings_are_adapted_once_and_recorded(capsys):
    with ScriptedServer(reasoning_model) as server:
        replies = ask(quick_model(server.url, retries=0), *numbered(5), top_p=0.9, max_tokens=50)
    adjusted = {"max_tokens": "max_completion_tokens", "temperature": None, "top_p": None}
    assert [reply.adjusted for reply in replies] == [adjusted] * 5
    assert len(server.requests) == 3 + 5
    assert server.requests[-1].body.keys() == {"model", "messages", "max_completion_tokens"}
    assert server.requests[-1].body["max_completion_tokens"] == 50
    assert capsys.readouterr().err.count("does not take temperature") == 1


def test_setting_that_the_model_takes_is_still_sent():
    with ScriptedServer(reasoning_model) as server:
        (reply,) = ask(quick_model(server.url), "a", temperature=1)
    assert reply.adjusted == {"max_tokens": "max_completion_tokens"}
    assert server.requests[-1].body["temperature"] == 1


def test_top_p_gives_way_when_only_one_of_the_two_is_allowed():
    both = error(400, "`temperature` and `top_p` cannot both be specified for this model.")
    with ScriptedServer(lambda request: both if "top_p" in request.body else completion("joy")) as server:
        assert ask(quick_model(server.url), "a", top_p=0.5)[0].adjusted == {"top_p": None}


@pytest.mark.parametrize(
    "response",
    [
        error(400, "Invalid 'temperature': decimal above maximum value.", param="temperature"),
        error(400, "'max_tokens' or 'max_completion_tokens' is too large: 256.", param="max_tokens"),
    ],
)
def test_value_out_of_range_is_the_users_to_change(response):
    with ScriptedServer(in_turn(response)) as server, pytest.raises(UserError, match="HTTP 400"):
        ask(quick_model(server.url), "a", temperature=9)
    assert all({"temperature", "max_tokens"} <= request.body.keys() for request in server.requests)


def test_probabilities_are_not_asked_of_a_hosted_model():
    with ScriptedServer(in_turn(completion("joy"))) as server, pytest.raises(UserError, match="hf:"):
        ask(quick_model(server.url), "a", answers=("joy", "fear"))
    assert server.requests == []
