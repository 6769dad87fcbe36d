"""Calls in plain text: whatever is written can be read back, and models' habits are understood."""

import json
import random

import pytest

from agent_learning.messages import Refusal
from agent_learning.wire import relay, text_mode
from agent_learning.wire.conversation import Conversation
from agent_learning.wire.openai_shape import mock_reply
from agent_learning.wire.parts import Settings
from agent_learning.wire.recording import Command, Recording, read
from agent_learning.wire.session import Session
from tests.wire.loopback import says
from tests.wire.sdk_types import check_reply, check_request
from tests.wire.test_relay import agent

TEXT = {"type": "string"}
POINT = {"type": "object", "properties": {"x": {"$ref": "#/$defs/n"}}}


def declared(name, required, **properties):
    schema = {"type": "object", "properties": properties, "required": required.split()}
    return {"type": "function", "function": {"name": name, "parameters": schema}}


TOOLS = [
    declared("read", "path", path=TEXT, start={"type": "integer", "description": "From 1."}),
    declared("edit", "path old new", path=TEXT, old=TEXT, new=TEXT),
    declared("write", "path text", path=TEXT, text=TEXT),
    declared("db__plot", "at", at=POINT, tool=TEXT, grid={"type": "boolean"}, anything=True),
    {"type": "function", "function": {"name": "test"}},
]
BODY = {"messages": [{"role": "user", "content": "Go."}], "tools": TOOLS}
READ, WRITE = "Tool: read\npath: a.py", "Tool: write\npath: a.py\n"


def choice_for(text, ending="stop", body=BODY):
    reply = mock_reply(1, text, None)
    reply["choices"][0]["finish_reason"] = ending
    return text_mode.with_calls(reply, body)["choices"][0]


def call_in(text, ending="stop"):
    calls = choice_for(text, ending)["message"].get("tool_calls")
    return calls and (calls[0]["function"]["name"], json.loads(calls[0]["function"]["arguments"]))


def turn(name, arguments, words=None):
    call = {"id": "call_2", "function": {"name": name, "arguments": json.dumps(arguments)}}
    return {"role": "assistant", "content": words, "tool_calls": [call]}


@pytest.mark.parametrize(
    "text",
    [
        READ,
        "Thought: I look.\r\nTool: read\r\npath: a.py\r\n",
        "**Thought:** I look.\n\n**Tool:** `read`\n\n- **path**: `a.py`",
        f"Sure!\n```text\nThought: I look.\n{READ}\n```\nTell me what it says.",
        'Tool: read(path="a.py")',
        "Tool: read('a.py')",
        "Tool: read(a.py)",
        "Tool: Read a.py",
        f"Thought: I look.\n\nAnswer: {READ}",
        f"Answer: It is in a.py.\n{READ}",
        "Tool:\nread\npath: a.py",
        "Answer: read\n```\na.py\n```",
        f"Thought: I look.\nAnswer: \n{READ}",
        'Tool: read\nArguments: {"path": "a.py"}',
        'Tool: read\n```json\n{"path": "a.py"}\n```',
        "Tool: read\nargument: path: a.py",
        'Tool: read\npath: "a.py"\nstart: null',
        "Tool: read\npath:\n```\na.py\n```",
        "Tool: read\npath:\na.py",
        "Tool：read\npath：a.py",
        f"{READ}\n\nResult: made up\nTool: write\npath: b.py\ntext: x\nAnswer: Done.",
        f"It says:\n```python\nx = 1\nTool: test\n```\n{READ}\nThat will show it.",
    ],
)
def test_a_call_is_read_however_it_is_dressed(text):
    assert call_in(text) == ("read", {"path": "a.py"})


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("text:\n```python\n    x = '\\n'\n\n```\nThat mends it.", "    x = '\\n'\n"),
        ("text: ```python\nx\n```", "x"),
        ("Here it is:\n```python\nx\n```", "x"),
        ("  text:\n  ```\n  if x:\n      y\n  ```", "if x:\n    y"),
        ("text:\n~~~\n```\n~~~", "```"),
        ("text:\n```md\nRun:\n```sh\nls\n```\n```", "Run:\n```sh\nls\n```"),
        ("text:\n```\nRun:\n```\nls\n```\nEnd\n```", "Run:\n```\nls\n```\nEnd"),
        ("text:\n```\nx\n```\nUse it so:\n```python\ny\n```", "x"),
        ("text:\n```\nTool: test\npath: b\n```", "Tool: test\npath: b"),
        ("text:\nx = 1\n\ny = 2\n\nAnswer: Done.", "x = 1\n\ny = 2"),
        ("text: x = 1\ny = 2\n\nThat mends it.", "x = 1\ny = 2"),
        ("text: def f():\n    path: str\n\n    y", "def f():\n    path: str\n\n    y"),
        ("text: \ndef f():\n    y\n\nThis mends it.", "def f():\n    y"),
        ("text:\n```\nTool:\ntest\n```", "Tool:\ntest"),
        ("text: 12", "12"),
        ("text:", ""),
    ],
)
def test_a_value_is_taken_as_it_stands(written, value):
    assert call_in(WRITE + written) == ("write", {"path": "a.py", "text": value})


def test_values_take_the_types_of_the_schema():
    assert call_in(f"{READ}\nstart: 3")[1] == {"path": "a.py", "start": 3}
    assert call_in(f"{READ}\nstart: top")[1]["start"] == "top"
    plot = 'Tool: db__plot\nat:\n```json\n{"x": 1}\n```\ntool: pen\ngrid: True\nanything: [1]'
    assert call_in(plot)[1] == {"at": {"x": 1}, "tool": "pen", "grid": True, "anything": [1]}


def test_code_with_no_name_above_it_goes_to_the_one_tool_that_takes_only_code():
    body = BODY | {"tools": [*TOOLS, declared("fix", "code", code=TEXT)]}
    for above in ("Tool:", "Thought: So.\n"):
        (call,) = choice_for(f"{above}\n```python\nx\n```", body=body)["message"]["tool_calls"]
        assert call["function"] == {"name": "fix", "arguments": '{"code": "x"}'}
    for above in ("Thought: So.\nAnswer:", "It works like this:"):
        assert choice_for(f"{above}\n```python\nx\n```", body=body)["finish_reason"] == "stop"


def test_mistakes_are_passed_on_for_the_agent_to_refuse():
    assert call_in("Tool: delete\npath: a.py") == ("delete", {"path": "a.py"})
    assert call_in("Tool: read\nfile: a.py") == ("read", {"file": "a.py"})
    assert call_in("Tool:\n```\nx\n```") == ("unnamed", {})
    assert call_in("Tool: read") == ("read", {})


def test_a_fence_that_is_never_closed_gives_no_half_of_a_value():
    assert call_in(f"{WRITE}text:\n```\nhalf") == call_in(f"{WRITE}```\nhalf") == ("write", None)


def test_a_cut_off_reply_has_a_call_only_if_the_call_was_over():
    whole = f"{WRITE}text:\n```\nx = 1\n```\nThat mends the"
    for end in range(1, len(whole)):
        assert choice_for(whole[:end], "length")["finish_reason"] == "length"
    assert call_in(f"{whole} bug.\nNext I", "length") == call_in(whole)
    assert not call_in(READ, "content_filter")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Thought: Over.\nAnswer: It is\n```\nx\n```", "It is\n```\nx\n```"),
        ("Tool: none\n**Answer:** Done.", "Done."),
        (f"Answer: You would write\n{READ}", f"You would write\n{READ}"),
        ("Thought: It works now.\nAnswer:", "It works now."),
        ("Thought: Over.\nTool: no_tool_used", "Over."),
        ("Thought: Over.\nAnswer: Tool: done", "Over."),
        ("Thought: Over.\nAnswer: Tool: write path: a.py text: x", "Over."),
        ("No label.", "No label."),
        ("", ""),
    ],
)
def test_a_reply_with_no_call_is_the_answer(text, answer):
    choice = choice_for(text)
    assert choice["message"] == {"role": "assistant", "content": answer}
    assert choice["finish_reason"] == "stop"


def test_any_call_is_read_back_as_it_was_written_and_no_text_raises():
    dice = random.Random(0)
    bits = [
        "```",
        "````",
        "~~~",
        "\n",
        "\n",
        " ",
        "x",
        "'",
        '"',
        "new:",
        "Tool: test",
        "null",
        "語",
    ]
    bits += ["Answer:", "(", "{", "\\", "\0"]
    for _ in range(500):
        old, new = ("".join(dice.choices(bits, k=dice.randrange(9))) for _ in range(2))
        arguments = {"path": "a b.py", "old": old, "new": new}
        request = text_mode.as_text(BODY | {"messages": [turn("edit", arguments, "Why.")]})
        assert call_in(request["messages"][-1]["content"]) == ("edit", arguments)
        call_in(f"{old}\nTool: edit{new}\n{old}")


def test_the_request_says_all_that_the_declarations_do_and_its_sides_alternate():
    messages = [
        {"role": "developer", "content": [{"type": "text", "text": "Be brief."}]},
        *BODY["messages"],
        turn("read", {"path": "a.py"}),
        {"role": "tool", "tool_call_id": "call_2", "content": "x = 1"},
        {"role": "user", "content": "Go on."},
    ]
    body = {"messages": messages, "tools": TOOLS, "tool_choice": "auto", "seed": 1}
    request = text_mode.as_text(body)
    system, *others = (message["content"] for message in request["messages"])
    form = text_mode.REASON_FIRST
    assert list(request) == ["messages", "seed"]
    assert others == [f"Go.\n\n{form}", READ, f"Result:\nx = 1\n\nGo on.\n\n{form}"]
    for part in ("Be brief.", "start: ... (optional, integer, From 1.)", json.dumps(POINT)):
        assert part in system
    assert "Thought:" not in str(text_mode.as_text(body, reasoning=False))
    assert choice_for(READ, body=body)["message"]["tool_calls"][0]["id"] != "call_2"


def test_a_request_with_no_tools_and_its_reply_are_left_alone():
    body = {"messages": [*BODY["messages"], {"role": "assistant", "content": "Hello."}]}
    assert text_mode.as_text(body) == body
    assert choice_for(READ, body=body)["message"]["content"] == READ


def in_text(shape, *texts):
    replies = iter([says(shape, text) for text in texts])
    vendor, api = ("openai", shape) if shape == "responses" else (shape, "chat")
    return Session(Settings(vendor, "m", "text", api=api), lambda request: next(replies))


@pytest.mark.parametrize("shape", ["openai", "responses", "anthropic"])
def test_an_agent_runs_unchanged_on_every_shape_and_replays(shape):
    draft = "<think>\nTool: read_file\npath: b\n</think>\n"
    session = in_text(shape, f"{draft}Tool: read_file\npath: a", "Answer: Done.")
    assert agent(session) == "Done."
    assert "text of a" in json.dumps(session.exchanges[1].request)
    for exchange, relayed in zip(session.exchanges, session.relayed, strict=True):
        assert "tools" not in exchange.request
        check_request(shape, exchange.request)
        check_reply("openai", relayed.reply)
    replay = read(Recording.of(session, Command([])).dumps().encode()).replay()
    assert (agent(replay), replay.transport.changed) == ("Done.", [])
    with pytest.raises(Refusal, match="not in the Chat Completions shape"):
        relay.send(session, {"tools": TOOLS})


@pytest.mark.parametrize("shape", ["openai", "anthropic"])
def test_the_lessons_own_loops_have_it_too(shape):
    session = in_text(shape, f"Thought: Look.\n{READ}", "Answer: Done.")
    tool = relay.Declared("read", "", TOOLS[0]["function"]["parameters"])
    talk = Conversation(session, "Go.", [tool], may_finish=True)
    assert talk.ask() == ("Look.", [{"name": "read", "arguments": {"path": "a.py"}}])
    talk.tell([{"ok": True}])
    assert talk.ask() == ("Done.", [])
    check_request(shape, session.exchanges[1].request)
