"""Each provider's habits, through the real SDKs. No vendor's host is ever contacted."""

import json
import re
from pathlib import Path

import anthropic
import pytest

from agent_learning.messages import Refusal
from agent_learning.wire import endpoint, live, openai_shape
from agent_learning.wire.live import without_key
from agent_learning.wire.parts import Reply
from tests.wire.loopback import HANG_UP, SILENCE, Loopback, Raw, good_run, says

DEMO = ["evaluate", "--fixture", "demo-notes"]
REACT = ["lab", "react", "What is 2 + 2?"]
PROVIDERS = {
    "openai": "responses",
    "anthropic": "anthropic",
    "gemini": "openai",
    "deepseek": "openai",
}


@pytest.fixture
def hosted(server, monkeypatch):
    """Gives the loopback server a provider's habits, and returns the options that reach it."""

    def become(provider):
        vendor = "anthropic" if provider == "anthropic" else "openai"
        server.provider = provider
        monkeypatch.setenv(f"{vendor.upper()}_API_KEY", "sk-test-0123456789abcdef")
        if provider == vendor:
            monkeypatch.setattr(endpoint, "VENDOR_HOSTS", ("127.0.0.1",))
        return ["--model", f"{vendor}:newest", "--base-url", server.url]

    return become


@pytest.mark.parametrize(("provider", "shape"), PROVIDERS.items())
def test_the_default_command_works_first_time(provider, shape, hosted, server, command):
    server.answers = good_run(shape, provider)
    ran = command(*DEMO, *hosted(provider), "--record", "tape.json")
    assert ran.code == 0, ran.err
    assert json.loads(ran.out)["report"]["metrics"]["outcome_passed"] == 1
    assert set(server.paths) == {
        endpoint.url(shape, server.url).partition(str(server.server_port))[2]
    }
    assert not any(word in ran.out for word in ("signature", "reasoning", "Let me see"))
    assert "sk-test" in server.headers[0]["authorization"]

    assert json.loads(Path("tape.json").read_bytes())["format"] == 1 + (shape == "responses")
    again = command(*DEMO, "--replay", "tape.json")
    assert (again.out, "not the recorded one" in again.err) == (ran.out, False)

    server.answers = [says(shape, "Act: FINISH: 4")]
    assert json.loads(command(*REACT, *hosted(provider)).out)["answer"] == "4"


@pytest.mark.parametrize("provider", ["gemini", "deepseek"])
def test_the_server_notices_a_message_that_is_not_whole(
    provider, hosted, server, command, monkeypatch
):
    whole = openai_shape.assistant_message
    monkeypatch.setattr(openai_shape, "assistant_message", lambda r: whole(Reply(r.text, r.calls)))
    server.answers = good_run("openai", provider)
    assert "must be passed back" in command(*DEMO, *hosted(provider)).err


def test_api_overrides_the_choice_and_the_refusal_says_so(hosted, server, command):
    server.answers = [says("openai", "Act: FINISH: 4")]
    assert command(*REACT, *hosted("openai"), "--api", "chat").code == 0
    assert "Put --api responses" in command(*DEMO, *hosted("openai"), "--api", "chat").err


def test_an_older_model_and_reasoning_that_comes_empty_work_too(hosted, server, command):
    server.answers = good_run("responses")
    del server.answers[0]["output"][0]["encrypted_content"]
    ran = command(*DEMO, *hosted("openai"), "--model", "openai:gpt-4.1")
    assert json.loads(ran.out)["report"]["metrics"]["outcome_passed"] == 1
    assert [item.get("id") for item in server.requests[1]["input"]] == [None] * 3


@pytest.mark.parametrize(
    ("status", "said", "options", "advice"),
    [
        (400, "tiny does not support tools", [], ["--mode"]),
        (400, '"auto" tool choice requires --enable-auto-tool-choice', [], ["--mode"]),
        (400, "This response_format type is unavailable now", ["--mode", "json"], ["--mode"]),
        (400, "Unsupported parameter: 'temperature'", ["--temperature", "0"], ["--temperature"]),
        (400, "max_tokens is too large", [], ["--max-tokens"]),
        (400, "Please pass a valid API key", [], ["--key-env"]),
        (401, "", [], ["--key-env"]),
        (404, "", ["--api", "responses"], ["--api"]),
        (404, "", [], []),
        (400, "Something else.", [], []),
        (400, "the request exceeds the available context size", [], ["--max-tokens"]),
        (400, "Your credit balance is too low", [], ["your plan"]),
        (400, "Invalid 'tools[0].name': string does not match pattern.", [], ["ASCII"]),
        (400, "tools.0.custom.input_schema.properties: Property keys should", [], ["ASCII"]),
        (400, "Invalid schema for function 'set': 'temperature' lacks items", [], ["ASCII"]),
    ],
)
def test_a_refusal_gets_only_the_advice_that_fits(status, said, options, advice, server, command):
    server.answers = [Raw(status, json.dumps({"error": {"message": said}}))]
    ran = command(*DEMO, "--model", "openai:m", *options)
    ours = ran.err.partition("The server said")[0]
    assert re.findall(r"--[a-z-]+|\w+_KEY|ASCII|your plan", ours) == advice


def test_a_dropped_connection_is_not_called_a_dead_server(server, command, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    server.answers = [HANG_UP] * 3
    assert "ended before the reply came" in command(*DEMO, "--model", "openai:m").err


@pytest.mark.parametrize("vendor", ["openai", "anthropic"])
def test_a_redirect_does_not_take_the_key_along(vendor, hosted, server, command):
    with Loopback() as other:
        server.answers = [Raw(307, headers=[("location", other.url)])]
        command(*DEMO, *hosted(vendor))
    assert "sk-test" in str(server.headers) and "sk-test" not in str(other.headers)


@pytest.mark.parametrize(
    ("address", "shape", "compatible"),
    [
        (None, "responses", False),
        ("https://api.openai.com/v1", "responses", False),
        ("https://JP.api.openai.com./v1", "responses", False),
        ("https://mine.openai.azure.com/openai/v1/", "responses", False),
        ("https://mine.services.ai.azure.com/openai/v1/", "openai", False),
        ("https://generativelanguage.googleapis.com/v1beta/openai/", "openai", True),
        ("https://api.openai.com.example/v1", "openai", True),
        ("https://notapi.openai.com/v1", "openai", True),
        ("http://localhost:11434", "openai", True),
        ("http://localhost:11434/v1/responses/", "responses", True),
    ],
)
def test_the_host_chooses_the_shape(address, shape, compatible):
    settings = endpoint.settings_for("openai", "m", address, {})
    assert (settings.shape, settings.compatible) == (shape, compatible)


def test_a_bare_azure_address_gets_its_path():
    url = endpoint.url("responses", "https://mine.openai.azure.com/")
    assert url == "https://mine.openai.azure.com/openai/v1/responses"


@pytest.mark.parametrize(
    ("chosen", "words"),
    [({"temperature": 0}, "no temperature"), ({"api": "responses"}, "--api out")],
)
def test_what_anthropic_does_not_take_is_refused_before_sending(chosen, words):
    with pytest.raises(Refusal, match=words):
        endpoint.settings_for("anthropic", "m", None, chosen)


def test_anthropic_s_version_is_the_sdk_s_and_an_old_model_takes_many_tokens(server, command):
    server.answers = [says("anthropic", "Act: FINISH: 4")]
    model = ["--model", "anthropic:claude-opus-4-0", "--base-url", server.url]
    assert command(*REACT, *model, "--max-tokens", "20000").code == 0
    sent = server.headers[0]["anthropic-version"]
    assert sent == endpoint.ANTHROPIC_VERSION == anthropic._constants.ANTHROPIC_API_VERSION


@pytest.mark.parametrize(
    "answer",
    [
        {"error": {"message": "Upstream is busy", "code": 502}},
        {"choices": [{"error": {"message": "Upstream is busy"}, "finish_reason": "error"}]},
        Raw(400, '[{"error": {"message": "Upstream is busy"}}]'),
    ],
)
def test_the_server_s_own_words_are_shown(answer, server, command):
    server.answers = [answer]
    ran = command(*DEMO, "--model", "openai:m", "--base-url", server.url)
    assert (ran.code, ran.out) == (2, "")
    assert ran.err.endswith("The server said: Upstream is busy\n")


KEY_CASES = json.loads((Path(__file__).parents[1] / "cases/echoed-keys.json").read_bytes())


@pytest.mark.parametrize("case", KEY_CASES, ids=lambda case: case["case"])
def test_an_echoed_key_is_blanked_and_nothing_else(case):
    assert without_key(case["reply"], case["key"], case["request"]) == case["right"]


def test_a_short_key_never_reaches_the_recording(server, command, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "hunter2")
    server.answers = [says("openai", "Act: FINISH: 4") | {"user": "Bearer hunter2"}]
    command(*REACT, "--model", "openai:m", "--base-url", server.url, "--record", "tape.json")
    assert "Bearer [key]" in Path("tape.json").read_text()


@pytest.mark.parametrize("vendor", ["openai", "anthropic"])
def test_another_server_gets_a_key_only_when_it_is_named(vendor, server, command, monkeypatch):
    for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID"):
        monkeypatch.setenv(f"{vendor.upper()}_{name}", "of-the-vendor")
    monkeypatch.setenv(f"{vendor.upper()}_CUSTOM_HEADERS", "x-proxy: of-the-vendor")
    monkeypatch.setenv("THEIRS", "of-the-other")
    with Loopback() as other:
        line = [*REACT, "--model", f"{vendor}:m", "--base-url", other.url]
        other.answers = [Raw(401), says(vendor, "Act: FINISH: 4")]
        assert "--key-env NAME" in command(*line).err
        assert command(*line, "--key-env", "THEIRS").code == 0
        mistaken = command(*line, "--key-env", "sk-the-key-itself")
    assert "of-the-vendor" not in str(other.headers)
    assert ["of-the-other" in str(sent) for sent in other.headers] == [False, True]
    assert mistaken.code == 2 and "sk-the" not in mistaken.err


@pytest.mark.parametrize(
    ("vendor", "address", "gets_it"),
    [
        ("openai", None, True),
        ("openai", "https://jp.api.openai.com/v1", True),
        ("anthropic", "https://api.anthropic.com", True),
        ("openai", "http://api.openai.com/v1", False),
        ("openai", "https://api.anthropic.com/v1", False),
        ("openai", "https://api.openai.com.example/v1", False),
        ("openai", "https://mine.openai.azure.com", False),
    ],
)
def test_a_vendor_s_key_is_for_that_vendor(vendor, address, gets_it, server):
    assert live.Server(vendor, address).gets_vendors_key is gets_it


def test_a_silent_server_is_mentioned_and_then_given_up(server, command, monkeypatch):
    monkeypatch.setattr(live, "REMINDERS", [1])
    server.answers = [SILENCE] * 3
    ran = command(*DEMO, "--model", "openai:m", "--timeout", 1.1)
    assert (ran.code, len(server.requests)) == (2, 1)
    assert "still waiting" in ran.err and "did not answer in 1.1 seconds" in ran.err


def test_a_server_that_asks_for_max_completion_tokens_gets_it_from_then_on(server, command):
    asked = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    server.answers = [Raw(400, asked), *good_run("openai")]
    assert command(*DEMO, "--model", "openai:m").code == 0
    limits = [[name for name in sent if name.startswith("max_")] for sent in server.requests]
    assert limits == [["max_tokens"], *[["max_completion_tokens"]] * 5]


def test_a_404_names_the_address_tried(server, command):
    server.answers = [Raw(404)]
    assert f"{server.url}/chat/completions" in command(*DEMO, "--model", "openai:m").err
