"""Where a hosted model is: a preset, a URL, or an entry of `endpoints.yml`.

What is refused here may hold a key, so no message repeats a value that it has not checked.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import yaml

from biasbook.errors import UserError, suggest

DEFAULT_FILE = Path("endpoints.yml")
FIELDS = ("url", "key_variable", "key_header", "headers", "query", "requests_per_minute")
#: In a header's value, the name of a variable that holds a secret.
VARIABLE = re.compile(r"\$\{([A-Z_][A-Z0-9_]*)\}")

_FORMS = "Write hf:ID, openai:ID, deepseek:ID, gemini:ID, ollama:ID, ID@http://host/v1 or ENDPOINT:ID."
_NAME = re.compile(r"[\w.-]{1,40}", re.ASCII)
_SECRET_NAME = re.compile(
    r"(key|token|secret|password|auth|authorization|credentials?|signature|\bsig|^code|cookie)$", re.I
)
_SECRET_VALUE = re.compile(
    r"\b(sk-[\w-]{16}|AIza[\w-]{16}|(hf|gsk)_[A-Za-z0-9]{24}|eyJ[\w-]{16}|Bearer [^$])"
)
_KEEP_KEYS_OUT = "Put the key in an environment variable, and give that variable's name as key_variable"


@dataclass(frozen=True)
class Endpoint:
    """An OpenAI-compatible service. It holds the names of variables, and never a secret."""

    name: str
    url: str
    key_variable: str | None = None
    key_header: str = "authorization"
    headers: Mapping[str, str] = field(default_factory=dict)
    query: Mapping[str, str] = field(default_factory=dict)
    requests_per_minute: float | None = None


PRESETS = {
    endpoint.name: endpoint
    for endpoint in (
        Endpoint("openai", "https://api.openai.com/v1", "OPENAI_API_KEY"),
        Endpoint("deepseek", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
        Endpoint("gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
        Endpoint("ollama", "http://localhost:11434/v1"),
    )
}


def resolve(spec: str, endpoints_file: Path | None) -> tuple[Endpoint, str]:
    """The endpoint and the model's id. With no file given, `./endpoints.yml` is read if it exists."""
    spec = spec.strip()
    if _SECRET_VALUE.search(spec):
        raise UserError(f"A model's name holds what looks like a key. {_KEEP_KEYS_OUT} in endpoints.yml.")
    if re.match(r"@?https?://", spec, re.I):
        raise UserError("A model's URL needs the model's id in front of it, as in ID@http://host/v1.")
    if at_url := re.fullmatch(r"(.+?)@(https?://.*)", spec, re.I):
        url, query = _read_url(at_url[2], f"The URL of the model {at_url[1]}")
        return Endpoint(urlsplit(url).netloc, url, query=query), at_url[1]

    if endpoints_file is None and DEFAULT_FILE.is_file():
        endpoints_file = DEFAULT_FILE
    known = {**PRESETS, **(read_file(endpoints_file) if endpoints_file else {})}
    prefix, colon, model_id = (part.strip() for part in spec.partition(":"))
    if prefix in known:
        if not model_id:
            raise UserError(f"'{prefix}' needs a model's id after it, as in {prefix}:ID.")
        return known[prefix], model_id
    if colon and _NAME.fullmatch(prefix):
        raise UserError(f"There is no endpoint '{prefix}'. {suggest(prefix, ['hf', *known])} {_FORMS}")
    if re.fullmatch(r"[\w./-]+", spec):
        guess = f" Did you mean 'hf:{spec}'?" if "/" in spec else ""
        raise UserError(f"The model '{spec}' does not say where it is.{guess} {_FORMS}")
    raise UserError(f"A model's name does not say where it is. {_FORMS}")


def read_file(path: Path) -> dict[str, Endpoint]:
    try:
        # Every value stays the text that was written: an `api-version` is not a date.
        entries = yaml.load(path.read_bytes(), Loader=yaml.BaseLoader) or {}
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except yaml.YAMLError as error:  # its own message quotes the line
        mark = getattr(error, "problem_mark", None)
        raise UserError(f"{path} is not valid YAML{f' at line {mark.line + 1}' if mark else ''}.") from None
    if not isinstance(entries, dict) or not all(isinstance(entry, dict) for entry in entries.values()):
        raise UserError(f"{path} must give each endpoint's name, with its url indented below it.")
    for name in entries:
        if not _NAME.fullmatch(name) or _SECRET_VALUE.search(name):
            raise UserError(f"In {path}, an endpoint's name must be a short word, such as 'gateway'.")
        if name == "hf" or name in PRESETS:
            raise UserError(f"In {path}, the name '{name}' is built in. Give that endpoint another.")
    return {name: _read_entry(name, entry, f"In {path}, '{name}'") for name, entry in entries.items()}


def _read_entry(name: str, entry: dict[str, Any], where: str) -> Endpoint:
    for given, value in entry.items():
        misplaced = given not in FIELDS and _SECRET_NAME.search(given)
        if misplaced or _SECRET_VALUE.search(f"{given} {value}"):
            raise UserError(f"{where} holds what looks like a key. {_KEEP_KEYS_OUT}.")
        if given not in FIELDS:
            shown = f" '{given}'" if re.fullmatch(r"[A-Za-z_ -]{1,30}", given) else ""
            raise UserError(f"{where} has an unknown field{shown}. {suggest(given, FIELDS)}")
        if given not in ("headers", "query") and not isinstance(value, str):
            raise UserError(f"{where} must have a single value for {given}.")
    if not entry.get("url"):
        raise UserError(f"{where} needs a url, such as https://llm.example.org/v1.")
    url, in_url = _read_url(entry["url"], f"{where} has a url that")
    query, headers = _read_pairs(entry, "query", where), _read_pairs(entry, "headers", where)
    _check_query(query, where)
    for header, value in headers.items():
        if _SECRET_NAME.search(header) and not VARIABLE.search(value):
            raise UserError(
                f"{where} holds what looks like a key in the header {header}. {_KEEP_KEYS_OUT}, with "
                f"key_header: {header}. For a second secret, write ${{VARIABLE}} as the header's value."
            )
        if "${" in VARIABLE.sub("", value):
            raise UserError(f"{where} must name a variable in capitals in the header {header}: ${{NAME}}.")

    variable, key_header = entry.get("key_variable") or None, entry.get("key_header") or "authorization"
    if variable and (not re.fullmatch(r"[A-Z_][A-Z0-9_]*", variable) or re.search(r"[^_]{24}", variable)):
        raise UserError(f"{where} must have a variable's name, in capitals, as key_variable: never the key.")
    if not _NAME.fullmatch(key_header) or ("key_header" in entry and not variable):
        raise UserError(f"{where} must have a header's name as key_header, and a key_variable with it.")
    headers = {header.lower(): value for header, value in headers.items()}
    return Endpoint(
        name, url, variable, key_header.lower(), headers, in_url | query, _read_rate(entry, where)
    )


def _read_pairs(entry: dict[str, Any], name: str, where: str) -> dict[str, str]:
    pairs = entry.get(name) or {}
    if not isinstance(pairs, dict) or not all(
        _NAME.fullmatch(key) and isinstance(value, str) and value.isascii() and value.isprintable()
        for key, value in pairs.items()
    ):
        raise UserError(f"{where} must have 'name: value' lines, in plain ASCII, under {name}.")
    return {key: value.strip() for key, value in pairs.items()}


def _read_rate(entry: dict[str, Any], where: str) -> float | None:
    if "requests_per_minute" not in entry:
        return None
    try:
        rate = float(entry["requests_per_minute"])
    except ValueError:
        rate = math.nan
    if not 0 < rate < math.inf:
        raise UserError(f"{where} must have a number above 0 as requests_per_minute.")
    return rate


def _read_url(text: str, subject: str) -> tuple[str, dict[str, str]]:
    """The base URL, spelt one way so that records match however it is written, and its query."""
    invalid = UserError(f"{subject} is not valid. It should look like https://llm.example.org/v1.")
    try:
        parts = urlsplit(text)
        host, port = parts.hostname, parts.port
    except ValueError:
        raise invalid from None
    if "@" in parts.netloc:
        raise UserError(f"{subject} holds a user name or password. {_KEEP_KEYS_OUT} in endpoints.yml.")
    if parts.scheme not in ("http", "https") or not host or re.search(r"[\s#]|\$\{", text):
        raise invalid
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    _check_query(query, subject)
    host = f"[{host}]" if ":" in host else host
    if port not in (None, {"http": 80, "https": 443}[parts.scheme]):
        host += f":{port}"
    return f"{parts.scheme}://{host}{parts.path.rstrip('/').removesuffix('/chat/completions')}", query


def _check_query(query: dict[str, str], subject: str) -> None:
    if any(_SECRET_NAME.search(name) or "${" in value for name, value in query.items()):
        raise UserError(
            f"{subject} holds a key or a variable in its query, which is recorded with every reply. "
            f"{_KEEP_KEYS_OUT} in endpoints.yml."
        )
