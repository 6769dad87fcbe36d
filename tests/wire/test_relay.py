"""An agent that writes Chat Completions requests, against a model of any shape."""

import json
import re
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import pytest

from agent_learning.messages import Refusal
from agent_learning.page.model import Replies
from agent_learning.wire import pasting, relay
from agent_learning.wire.drive import drive
from agent_learning.wire.parts import Settings
from agent_learning.wire.recording import Command, Recording
from agent_learning.wire.session import Session
from tests.wire.loopback import calls, says
from tests.wire.sdk_types import check_reply, check_request
from tests.wire.test_replies import session_of

PATH = {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}
TOOLS = [{"type": "function", "function": {"name": "read_file", "parameters": PATH}}]


def agent(session, keep=lambda message: message):
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Read a."}]
    while True:
        reply = relay.send(session, {"messages": messages, "tools": TOOLS})
        message = reply["choices"][0]["message"]
        messages.append(keep(message))
        if not message.get("tool_calls"):
            return message["content"]
        for call in message["tool_calls"]:
            text = "text of " + json.loads(call["function"]["arguments"])["path"]
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("shape", ["openai", "responses", "anthropic"])
def test_one_agent_runs_on_every_shape_and_replays(shape, whole):
    session = session_of(shape, calls(shape, "read_file", path="a"), says(shape, "Done."))
    known = ("role", "content", "tool_calls")
    keep = dict if whole else lambda message: {k: v for k, v in message.items() if k in known}
    assert agent(session, keep) == "Done."

    first, second = (json.dumps(exchange.request) for exchange in session.exchanges)
    assert "Be brief." in first and "text of a" not in first and "text of a" in second
    assert ("c2VhbGVk" in second) == (shape == "responses" and whole)
    for exchange, relayed in zip(session.exchanges, session.relayed, strict=True):
        check_request(shape, exchange.request)
        check_reply("openai", relayed.reply)

    replay = Recording.of(session, Command([])).replay()
    assert (agent(replay, keep), replay.transport.changed) == ("Done.", [])


def test_a_pasted_chatbot_is_told_the_tools_and_its_action_becomes_a_call():
    texts = ['{"action": {"name": "read_file", "arguments": {"path": "a"}}}', "It says hello."]
    session = Session(pasting.SETTINGS, Replies(texts, pasting.as_reply), pasted=True)
    assert agent(session) == "It says hello."
    asked = pasting.as_text(session.exchanges[1].request)
    assert all(words in asked for words in ("- read_file", texts[0], "Result: text of a"))


ACTION = '{"action": {"name": "read_file", "arguments": {"path": "a"}}}'


def test_a_chatbots_words_around_its_action_are_passed_over():
    texts = [f"Sure! I will read it.\n```json\n{ACTION}\n```\nTell me the result.", "Done."]
    session = Session(pasting.SETTINGS, Replies(texts, pasting.as_reply), pasted=True)
    assert agent(session) == "Done."
    assert "Result: text of a" in pasting.as_text(session.exchanges[1].request)


@pytest.mark.parametrize("text", [ACTION[:-1], f"Sure: {ACTION}", f"{ACTION}\n{ACTION}"])
def test_a_pasted_action_that_cannot_be_read_is_not_taken_for_the_answer(text):
    session = Session(pasting.SETTINGS, Replies([text], pasting.as_reply), pasted=True)
    with pytest.raises(Refusal, match="Paste one whole JSON object"):
        agent(session)


def test_a_reply_that_was_cut_off_reaches_the_agent_as_one():
    session = session_of("responses", says("responses", "Half") | {"status": "incomplete"})
    (choice,) = relay.send(session, {"messages": [{"role": "user", "content": "Hi"}]})["choices"]
    assert (choice["finish_reason"], choice["message"]["content"]) == ("length", "Half")


@pytest.mark.parametrize(
    ("body", "shape", "words"),
    [
        ([], "openai", "not a dict"),
        ({"messages": {1, 2}}, "openai", "not a dict of JSON"),
        ({"messages": [{"content": "Hi"}]}, "openai", "not in the Chat Completions shape"),
        ({"messages": [], "tools": [{"name": "x"}]}, "openai", "not in the Chat Completions"),
        ({"messages": []}, "anthropic", "needs a model that speaks it"),
    ],
)
def test_a_request_that_cannot_be_sent_says_why(body, shape, words):
    with pytest.raises(Refusal, match=words):
        relay.send(session_of("responses"), body, shape)


def test_an_agent_that_catches_everything_is_still_waiting():
    @dataclass
    class Careless:
        command = Command([])
        document = None

        def play(self, session):
            try:
                agent(session)
            except BaseException:
                self.document = {"stop": "done"}

    outcome = drive(Careless(), Session(Settings("openai", "m"), Replies([], None)))
    assert (outcome.document, outcome.waiting["model"]) == (None, "m")


HI = [{"role": "user", "content": "Hi"}]
FORCED = {"type": "function", "function": {"name": "read_file"}}


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("openai", {"tool_choice": FORCED, "temperature": 0, "max_completion_tokens": 77}),
        (
            "responses",
            {
                "tool_choice": {"type": "function", "name": "read_file"},
                "temperature": 0,
                "max_output_tokens": 77,
            },
        ),
        ("anthropic", {"tool_choice": {"type": "tool", "name": "read_file"}, "max_tokens": 77}),
    ],
)
def test_the_agent_s_options_reach_the_server(shape, expected):
    session = session_of(shape, says(shape, "Hello."))
    options = {"tool_choice": FORCED, "temperature": 0, "max_completion_tokens": 77}
    relay.send(session, {"messages": HI, "tools": TOOLS, **options})
    sent = session.exchanges[0].request
    check_request(shape, sent)
    assert {k: v for k, v in sent.items() if k in options or k.startswith("max_")} == expected


@pytest.mark.parametrize("shape", ["openai", "responses", "anthropic"])
def test_a_reply_may_hold_64_calls_and_no_more(shape):
    def reply_with(count):
        reply = calls(shape, "read_file", path="a")
        held = reply.get("output") or reply.get("content")
        held = held or reply["choices"][0]["message"]["tool_calls"]
        held += held[-1:] * (count - 1)
        return reply

    session = session_of(shape, reply_with(64), reply_with(65))
    assert len(relay.send(session, {"messages": HI})["choices"][0]["message"]["tool_calls"]) == 64
    with pytest.raises(Refusal, match="more than 64"):
        relay.send(session, {"messages": HI})


def test_claude_s_thinking_goes_back_only_until_a_turn_before_it_is_dropped():
    replies = [says("anthropic", f"Reply {n}.") for n in range(4)]
    for number, reply in enumerate(replies):
        reply["content"].insert(0, {"type": "thinking", "thinking": "", "signature": f"s{number}"})
    session, messages = session_of("anthropic", *replies), list(HI)
    for number in range(4):
        if number == 2:
            del messages[1:3]
        messages += [relay.send(session, {"messages": messages})["choices"][0]["message"], *HI]
    sent = [re.findall(r'"(s\d)"', json.dumps(each.request)) for each in session.exchanges]
    assert sent == [[], ["s0"], [], ["s2"]]


@pytest.mark.parametrize(("window", "step"), [(4096, 800), (4096, 30_000), (10**6, 800)])
def test_a_run_stops_when_the_server_silently_drops_its_task(window, step):
    code, lost = Path(json.decoder.__file__).read_text() * 4, []

    def ollama(request):
        counts = [len(message["content"]) // 4 + 5 for message in request["messages"]]
        lost.append(sum(counts) > window)
        while sum(counts) > window and len(counts) > 1:
            del counts[0]
        return says("openai", "Go on.") | {"usage": {"prompt_tokens": min(sum(counts), window)}}

    session, messages = Session(Settings("openai", "m", compatible=True), ollama), list(HI)
    with pytest.raises(Refusal, match="OLLAMA_CONTEXT") if window == 4096 else nullcontext():
        for start in range(0, 40_000, step):
            messages += [relay.send(session, {"messages": messages})["choices"][0]["message"]]
            messages += [{"role": "user", "content": code[start : start + step]}]
    assert lost.count(True) == (window == 4096)
