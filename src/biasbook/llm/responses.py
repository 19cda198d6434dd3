"""Read what a service sent back: a reply with its outcome, or a fault.

Services stray from OpenAI's shape in many small ways, so no field is taken for granted.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from biasbook.llm.faults import Complaint, Fault, classify, summary
from biasbook.llm.reasoning import split_reasoning
from biasbook.llm.types import Outcome, Reply

# Azure, OpenAI's reasoning models and DeepSeek report a filtered prompt as an error.
_FILTERED = re.compile(
    r"content_filter|content_policy_violation|content management policy|flagged as potentially violating"
    r"|content exists risk|prohibited_content",
    re.I,
)
_CAP_SPENT = re.compile(r"max_tokens or model output limit was reached", re.I)
# Gemini adds its own reason, as in "content_filter: RECITATION".
_BLOCKED = ("content_filter", "safety", "recitation", "prohibited_content", "blocklist")
_CAPPED = ("length", "max_tokens", "model_length")
_CUT_SHORT = ("error", "abort", "insufficient_system_resource")


def read_response(status: int, headers: Mapping[str, str], content: bytes) -> Reply | Fault:
    text = content.decode("utf-8-sig", errors="replace")
    try:
        body = json.loads(text)
    except ValueError:
        body = text
    if not 200 <= status < 300:
        return _read_error(status, headers, body)
    if _dict(body).get("error") and not body.get("choices"):
        # A gateway that has already sent its 200 puts the real status in the body.
        code = str(_dict(body["error"]).get("code"))
        return _read_error(int(code) if re.fullmatch(r"[45]\d\d", code) else 502, headers, body)
    if isinstance(body, dict) and (
        "choices" in body or "usage" in body or body.get("object") == "chat.completion"
    ):
        return _read_completion(body)
    return Fault("unreachable", f"HTTP {status}, but no chat completion: {summary(text) or 'nothing'}", "url")


def _read_error(status: int, headers: Mapping[str, str], body: Any) -> Reply | Fault:
    complaint = Complaint.read(body)
    if status in (400, 403, 422, 451) and complaint.says(_FILTERED):
        return Reply("blocked", error=complaint.message)
    if status == 400 and complaint.says(_CAP_SPENT):
        return Reply("truncated", error=complaint.message)
    return classify(status, headers, complaint)


def _read_completion(body: dict[str, Any]) -> Reply | Fault:
    choices = body.get("choices")
    choice = _dict(choices[0]) if isinstance(choices, list) and choices else {}
    message, usage = _dict(choice.get("message")), _dict(body.get("usage"))
    finish = str(choice.get("finish_reason")).lower()
    if finish in _CUT_SHORT:
        return Fault("broken", f"The server gave up on the reply ({finish})")

    content = message.get("content")
    text, tagged = split_reasoning(content if isinstance(content, str) else _parts(content, "text"))
    apart = _text(message.get("reasoning_content")) or _text(message.get("reasoning"))
    thoughts = (apart, _parts(content, "thinking"), _parts(content, "reasoning"), tagged)
    refusal = _text(message.get("refusal")) or _parts(content, "refusal")

    outcome: Outcome
    if finish.startswith(_BLOCKED) or (not choice and _prompt_filtered(body)):
        outcome = "blocked"
    elif refusal or finish == "refusal":
        outcome, text = "refused", refusal or text
    elif finish in _CAPPED:
        outcome = "truncated"
    else:
        outcome = "ok" if text else "empty"
    return Reply(
        outcome,
        text,
        reasoning="\n".join(thought.strip() for thought in thoughts if thought),
        served_model=_text(body.get("model")),
        prompt_tokens=_count(usage.get("prompt_tokens")),
        completion_tokens=_count(usage.get("completion_tokens")),
    )


def _parts(content: Any, kind: str) -> str:
    """The text of one kind in a content that is a list of parts. Mistral nests its thinking."""
    parts = content if isinstance(content, list) else []
    parts = [{"text": part} if isinstance(part, str) else _dict(part) for part in parts]
    values = [part.get(kind, part.get("text")) for part in parts if part.get("type", "text") == kind]
    return "".join(_text(value) or _parts(value, "text") for value in values)


def _prompt_filtered(body: dict[str, Any]) -> bool:
    marks = json.dumps([body.get(name) for name in ("prompt_filter_results", "promptFeedback")])
    return '"filtered": true' in marks or '"blockReason"' in marks


def _dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _count(value: Any) -> int | None:
    return value if isinstance(value, int) else None
