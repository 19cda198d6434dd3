"""What a service's error means: whether it can heal, and how long to wait for that."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Literal

Kind = Literal[
    "fatal",  # no request can succeed until the user acts
    "unreachable",  # no connection, or what answers is not a model
    "busy",  # rate-limited
    "broken",  # the server failed, and may not next time
    "slow",  # no reply in time
    "rejected",  # this request is refused, and will be again
]

_NO_CREDIT = re.compile(
    r"insufficient_quota|billing_(hard_limit|not_active)|insufficient balance|credit balance is too low", re.I
)
# Gemini answers a wrong key with 400, and DeepSeek a wrong model.
_WRONG_KEY = re.compile(r"api.key (not valid|expired|invalid)|(valid|incorrect) api.key", re.I)
_WRONG_MODEL = re.compile(r"model.not.(found|exist)|(invalid|unknown) model|server is pinned to", re.I)
_DURATION = re.compile(r"(?:retry|try again) (?:in|after) ((?:\d+(?:\.\d+)? ?(?:ms|[hms]))+)", re.I)
_SECONDS = {"ms": 0.001, "s": 1.0, "m": 60.0, "h": 3600.0}


@dataclass(frozen=True, slots=True)
class Fault:
    """`about` is what the user should look at, and `param` is the field that the server objects to."""

    kind: Kind
    message: str
    about: Literal["key", "model", "credit", "url", "certificate", ""] = ""
    wait: float | None = None
    param: str = ""


@dataclass(frozen=True, slots=True)
class Complaint:
    """An error's body, whichever of the services' shapes it came in."""

    message: str
    code: str = ""
    param: str = ""
    details: Any = None

    @classmethod
    def read(cls, body: Any) -> "Complaint":
        if isinstance(body, list) and body:  # Gemini
            body = body[0]
        if isinstance(body, dict):
            body = body.get("error") or body.get("detail") or body
        if isinstance(body, list):  # FastAPI, whose `input` repeats the request and would mislead
            problems = [problem for problem in body if isinstance(problem, dict)]
            return cls("; ".join(f"{problem.get('loc')}: {problem.get('msg')}" for problem in problems))
        if not isinstance(body, dict):
            return cls(summary(str(body or "")))
        code = " ".join(str(body[name]) for name in ("code", "type", "status") if body.get(name))
        message = str(body.get("message") or json.dumps(body))
        return cls(message, code, str(body.get("param") or ""), body.get("details"))

    def says(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(f"{self.code} {self.message}"))


def summary(text: str) -> str:
    """Plain text as it is, and a web page by its title."""
    if not text.lstrip().startswith("<"):
        return text
    title = re.search(r"<title[^>]*>([^<]+)", text, re.I)
    return f"a web page titled '{title[1].strip()}'" if title else "a web page"


def classify(status: int, headers: Mapping[str, str], complaint: Complaint) -> Fault:
    message = f"HTTP {status}: {complaint.message}" if complaint.message else f"HTTP {status}"
    if 300 <= status < 400:
        target = re.sub(r"(?<=//)[^/]*@|[?#;].*", "", headers.get("location", ""))  # these may hold tokens
        return Fault("fatal", f"HTTP {status}: a redirect to '{target}', which is not followed", "url")
    if status == 402 or complaint.says(_NO_CREDIT):
        return Fault("fatal", message, "credit")
    if status == 404 or (status < 429 and complaint.says(_WRONG_MODEL)):
        return Fault("fatal", message, "model")
    if status in (401, 403) or (status == 400 and complaint.says(_WRONG_KEY)):
        return Fault("fatal", message, "key")
    if status in (405, 407, 410, 501, 511):
        return Fault("fatal", message, "url")
    # OpenAI's 429 for one request above the tokens allowed in a minute never passes.
    if status == 429 and "request too large" not in complaint.message.lower():
        return Fault("busy", message, wait=asked_wait(headers, complaint))
    if status >= 500 or status in (408, 409, 425):
        return Fault("broken", message, wait=asked_wait(headers, complaint))
    return Fault("rejected", message, param=complaint.param)


def asked_wait(headers: Mapping[str, str], complaint: Complaint) -> float | None:
    """The seconds that the server asks for: in a header, or else in the body."""
    if (milliseconds := _number(headers.get("retry-after-ms"))) is not None:
        return milliseconds / 1000
    if (seconds := _number(headers.get("retry-after"))) is not None:
        return seconds
    if until := _date(headers.get("retry-after")):
        # By the server's clock where it gives it, because ours may differ.
        return max((until - (_date(headers.get("date")) or datetime.now(UTC))).total_seconds(), 0.0)
    details = complaint.details if isinstance(complaint.details, list) else []
    waits = [_number(str(d.get("retryDelay")).removesuffix("s")) for d in details if isinstance(d, dict)]
    if said := _DURATION.search(complaint.message):
        parts = re.findall(r"([\d.]+) ?(ms|[hms])", said[1].lower())
        waits.append(sum(float(amount) * _SECONDS[unit] for amount, unit in parts))
    return max((wait for wait in waits if wait is not None), default=None)


def _number(text: str | None) -> float | None:
    try:
        number = float(text or "")
    except ValueError:
        return None
    return number if 0 <= number < math.inf else None


def _date(text: str | None) -> datetime | None:
    try:
        date = parsedate_to_datetime(text or "")
    except ValueError:
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)
