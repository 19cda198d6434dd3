import subprocess
import sys
import traceback
from pathlib import Path

import pytest

from biasbook.errors import UserError
from biasbook.llm.endpoints import Endpoint, resolve
from biasbook.llm.hosted import HostedModel

SECRET = "f3a9c1d7e5b24680aa11bb22cc33dd44"
URL = "url: https://llm.example.org/v1"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def entry(*lines):
    Path("endpoints.yml").write_text("gateway:\n" + "".join(f"  {line}\n" for line in lines))


def refusal(spec="gateway:m", file=None):
    """The message, with all that a traceback would add to it."""
    with pytest.raises(UserError) as raised:
        resolve(spec, file)
    return "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    ("spec", "url", "variable", "model_id"),
    [
        ("openai:gpt-4o-mini", "https://api.openai.com/v1", "OPENAI_API_KEY", "gpt-4o-mini"),
        ("openai:ft:gpt-4o:org::1", "https://api.openai.com/v1", "OPENAI_API_KEY", "ft:gpt-4o:org::1"),
        ("deepseek:deepseek-chat", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY", "deepseek-chat"),
        (
            "gemini:g@001",
            "https://generativelanguage.googleapis.com/v1beta/openai",
            "GEMINI_API_KEY",
            "g@001",
        ),
        ("ollama:owner/llama3:8b", "http://localhost:11434/v1", None, "owner/llama3:8b"),
        ("owner/m:8b@main@http://127.0.0.1:8000/v1", "http://127.0.0.1:8000/v1", None, "owner/m:8b@main"),
        ("m@HTTPS://LLM.Example.org:443/v1/", "https://llm.example.org/v1", None, "m"),
        ("m@http://[::1]:8000/v1/chat/completions", "http://[::1]:8000/v1", None, "m"),
    ],
)
def test_spec_gives_endpoint_and_id(spec, url, variable, model_id):
    endpoint, found = resolve(spec, None)
    assert (endpoint.url, endpoint.key_variable, found) == (url, variable, model_id)


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("opnai:gpt-4o", "Did you mean 'openai'?"),
        ("gatway:m", "Did you mean 'gateway'?"),
        ("HF:owner/model", "Did you mean 'hf'?"),
        ("owner/model", "Did you mean 'hf:owner/model'?"),
        ("gpt-4o", "Write hf:ID"),
        ("llama3:8b", "Write hf:ID"),
        ("", "Write hf:ID"),
        ("openai:", "openai:ID"),
        ("http://llm.example.org/v1", "ID@http://host/v1"),
        ("m@http://", "not valid"),
        ("m@http://llm.example.org:port/v1", "not valid"),
    ],
)
def test_wrong_spec_says_what_to_write(spec, expected):
    entry(URL)
    assert expected in refusal(spec)


@pytest.mark.parametrize(
    "spec",
    [
        "m@https://me:{}@llm.example.org/v1",
        "m@https://{}@llm.example.org/v1",
        "m@https://llm.example.org/v1?key={}",
        "m@https://llm.example.org/v1?api-key={}",
        "m@https://llm.example.org/sk-{}/v1",
        "m@me:{}@llm.example.org/v1",
        "https://me:{}@llm.example.org/v1",
        "openai:sk-{}",
    ],
)
def test_key_in_a_spec_is_refused_and_not_repeated(spec):
    assert SECRET not in refusal(spec.format(SECRET))


def test_entry_is_read_with_its_values_as_written():
    entry(
        "url: https://llm.example.org/openai/deployments/audit/?region=eu",
        "key_variable: AZURE_OPENAI_API_KEY",
        "key_header: Api-Key",
        "headers: {X-Team: 007, X-Gateway-Token: '${GATEWAY_TOKEN}'}",
        "query: {api-version: 2024-10-21}",
        "requests_per_minute: 30",
    )
    assert resolve("gateway:a:b", None) == (
        Endpoint(
            "gateway",
            "https://llm.example.org/openai/deployments/audit",
            "AZURE_OPENAI_API_KEY",
            "api-key",
            {"x-team": "007", "x-gateway-token": "${GATEWAY_TOKEN}"},
            {"region": "eu", "api-version": "2024-10-21"},
            30,
        ),
        "a:b",
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_named_file_replaces_the_default_in_any_windows_encoding(encoding):
    entry(URL)
    Path("other.yml").write_text("gateway: {url: 'http://other.example.org'}", encoding=encoding)
    assert resolve("gateway:m", Path("other.yml"))[0].url == "http://other.example.org"


def test_named_file_must_exist():
    assert "Cannot read absent.yml" in refusal("openai:m", Path("absent.yml"))


@pytest.mark.parametrize(
    "line",
    [
        "api_key: {}",
        "key: {}",
        "key_variable: {}",
        "key_variable: sk-{}",
        "headers: {{api-key: {}}}",
        "headers: {{Authorization: Bearer {}}}",
        "headers: {{X-Anything: sk-{}}}",
        "query: {{subscription-key: {}}}",
        "requests_per_minute: {}",
        "{}: misplaced",
        "api_key: '{}",
    ],
)
@pytest.mark.parametrize("secret", [SECRET, SECRET.upper()])
def test_key_in_the_file_is_refused_and_not_repeated(line, secret):
    entry(URL, line.format(secret))
    assert secret not in refusal()


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([URL, "header: {a: b}"], "Did you mean 'headers'?"),
        ([URL, "key_var: MY_KEY"], "Did you mean 'key_variable'?"),
        ([URL, "api_key: abc"], "key_variable"),
        (["key_variable: MY_KEY"], "needs a url"),
        (["url: llm.example.org"], "not valid"),
        (["url: [a, b]"], "single value"),
        (["url: https://me:word@llm.example.org"], "user name or password"),
        ([URL, "headers: [a]"], "'name: value'"),
        ([URL, "headers: {a: '${lower}'}"], "capitals"),
        ([URL, "query: {a: '${NAME}'}"], "recorded with every reply"),
        ([URL, "key_header: api-key"], "key_variable"),
        ([URL, "requests_per_minute: 0"], "above 0"),
        ([URL, "requests_per_minute: nan"], "above 0"),
        (["- a list"], "indented below"),
        ([URL, "\tbad: tab"], "line 3"),
    ],
)
def test_wrong_entry_is_explained(lines, expected):
    entry(*lines)
    assert expected in refusal()


def test_file_cannot_send_a_preset_elsewhere():
    Path("endpoints.yml").write_text(f"openai:\n  {URL}\n")
    assert "built in" in refusal("openai:m")


def test_identity_holds_what_can_change_a_reply_and_nothing_else():
    def identity(*lines, model_id="m"):
        entry(*lines)
        return HostedModel(*resolve(f"gateway:{model_id}", None)).identity()

    plain = identity(URL)
    assert plain == {"backend": "hosted", "id": "m", "url": "https://llm.example.org/v1"}
    assert plain == HostedModel(*resolve("m@https://LLM.example.org/v1/", None), concurrency=2).identity()
    assert plain == identity(URL, "key_variable: A", "requests_per_minute: 5", "headers: {x-token: '${B}'}")
    changed = [
        identity(URL, model_id="n"),
        identity("url: https://llm.example.org/v2"),
        identity(URL, "query: {api-version: 1}"),
        identity(URL, "query: {api-version: 2}"),
        identity(URL, "headers: {x-route: blue}"),
        identity(URL, "headers: {x-route: green}"),
    ]
    assert len({str(each) for each in [plain, *changed]}) == 7
    assert "green" not in str(changed)


def test_looking_a_model_up_does_not_load_the_client():
    code = (
        "import sys; from biasbook.llm import endpoints, hosted\n"
        "model = hosted.HostedModel(*endpoints.resolve('ollama:m', None))\n"
        "model.identity(), model.check(), model.ask([], print)\n"
        "print({'openai', 'httpx2', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
