import json
from base64 import b64encode

import pytest
from anthropic.types import Message as AnthropicMessage
from hypothesis import given, settings
from hypothesis import strategies as st
from openai.types.chat import ChatCompletionMessage

from agent_learning import cli
from agent_learning.conversations.log import MAX_MESSAGES
from agent_learning.conversations.results import reads_as_failure
from agent_learning.conversations.saved import saved_view
from agent_learning.conversations.text import lines
from agent_learning.conversations.view import Sent, Span, exchanges_view
from agent_learning.messages import Refusal, to_json
from agent_learning.page import browser

TASK = {"role": "user", "content": "Fix it."}
DONE = {"role": "assistant", "content": "Done."}
IMAGE = "A" * 9000


def chat(*turns):
    """Each turn is (id, tool, arguments, result or None). The replies are the SDK's own dumps."""
    messages = [{"role": "system", "content": "Be brief."}, TASK]
    for id, name, arguments, result in turns:
        function = {"name": name, "arguments": json.dumps(arguments)}
        calls = [{"id": id, "type": "function", "function": function}]
        messages.append(ChatCompletionMessage(role="assistant", tool_calls=calls).model_dump())
        if result is not None:
            messages.append({"role": "tool", "tool_call_id": id, "content": result})
    return [*messages, DONE]


def anthropic(*turns):
    messages = [TASK]
    for id, name, arguments, result in turns:
        content = [
            {"type": "thinking", "thinking": "Hm.", "signature": "c2ln"},
            {"type": "tool_use", "id": id, "name": name, "input": arguments},
        ]
        usage = {"input_tokens": 1, "output_tokens": 1}
        fields = {"id": "m", "type": "message", "role": "assistant", "model": "m", "usage": usage}
        messages.append(AnthropicMessage(**fields, content=content).model_dump())
        if result is not None:
            said = [{"type": "text", "text": result}]
            block = {"type": "tool_result", "tool_use_id": id, "content": said}
            messages.append({"role": "user", "content": [block]})
    return {"system": [{"type": "text", "text": "Be brief."}], "messages": [*messages, DONE]}


def responses(*turns):
    items = [TASK]
    for id, name, arguments, result in turns:
        call = {"call_id": id, "id": f"fc_{id}", "name": name, "arguments": json.dumps(arguments)}
        items += [{"type": "reasoning", "summary": []}, {"type": "function_call", **call}]
        if result is not None:
            items.append({"type": "function_call_output", "call_id": id, "output": result})
    return {"instructions": "Be brief.", "input": [*items, DONE]}


def remarks(document):
    found = saved_view(document).remarks
    return [(remark.text.key.partition(".")[2], remark.request + 1) for remark in found]


READ = ("a", "read", {"path": "x", "n": 1}, "text")
FAILS = ("f", "edit", {}, "Error: no match")


@pytest.mark.parametrize("shape", [chat, anthropic, responses])
@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ([READ], []),
        ([READ, ("b", "read", {}, None)], [("unanswered", 2)]),
        ([READ, ("b", "read", {"n": 1, "path": "x"}, "text")], [("repeated", 2)]),
        ([READ, ("b", *READ[1:3], "changed")], []),
        ([READ, ("a", "list", {}, "an id used again")], []),
        ([READ, FAILS], [("ends_after_failure", 3)]),
        ([FAILS, READ], []),
    ],
)
def test_the_same_run_gets_the_same_remarks_in_every_shape(shape, turns, expected):
    assert remarks(shape(*turns)) == expected


def test_results_are_paired_without_ids_and_a_stray_one_is_named():
    calls = [{"function": {"name": name, "arguments": {}}} for name in ("a", "b")]
    asked = [TASK, {"role": "assistant", "tool_calls": calls}, {"role": "tool", "content": "1"}]
    (remark,) = saved_view(asked).remarks
    assert remark.text.params == {"tool": "b"}
    assert remarks([TASK, {"role": "tool", "tool_call_id": "x", "content": ""}]) == [("no_call", 1)]


def test_a_failure_that_the_talk_has_moved_on_from_is_not_the_ending():
    assert remarks([*chat(FAILS), TASK, DONE]) == []
    assert remarks(chat(FAILS)[:-1]) == [("ends_after_failure", 2)]


@pytest.mark.parametrize(
    ("text", "failed"),
    [
        ("FileNotFoundError: x", True),
        ("Error reading x.py: denied", True),
        ("Traceback (most recent call last):", True),
        ('{"passed": false, "output": ""}', True),
        ('{"error": "no_match"}', True),
        ('{"status": "error", "message": "No such file"}', True),
        ('{"stdout": "", "exit_code": 2}', True),
        ("Exit code 1\nmake: no rule", True),
        ("The tests fail.\nFAILED test_a: IndexError\n2 passed, 1 failed", True),
        (".F\n===== 1 failed, 1 passed in 0.02s =====\n", True),
        ("Ran 2 tests\n\nFAILED (failures=1)", True),
        ("<returncode>-9</returncode>\n<output></output>", True),
        ('{"output": "", "metadata": {"exit_code": 1}}', True),
        ("<returncode>0</returncode>\n<output>Error: x</output>", False),
        ("Wall time: 1 seconds\nProcess exited with code 0\nOutput:\nExit code 1", False),
        ("3 passed, 0 failed", False),
        ("2 failed attempts were logged", False),
        ('{"status": "ok", "exit_code": 0}', False),
        ('{"ok": true, "error": null}', False),
        ("errors: 0", False),
        ("def f():\n    raise ValueError('error: x')", False),
    ],
)
def test_what_reads_as_a_failure(text, failed):
    assert reads_as_failure(text) is failed


def test_each_request_is_as_large_as_the_messages_before_its_reply():
    messages = chat(READ, ("b", "read", {}, "日本語"))
    sizes = [len(json.dumps(messages[:end], ensure_ascii=False).encode()) for end in (2, 4, 6)]
    view = saved_view(messages)
    assert [request.size for request in view.requests] == sizes
    assert view.growth.params["total"] == sum(sizes)


def test_images_are_named_and_an_sdks_nulls_are_not_shown():
    image = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{IMAGE}"}}
    view = saved_view([{"role": "user", "content": [image]}, *chat(READ)[2:]])
    assert [(p.kind, p.name) for entry in view.messages[:2] for p in entry.parts] == [
        ("other", "image_url"),
        ("call", "read"),
    ]
    assert view.requests[0].size > len(IMAGE) > len(to_json(view, "en"))


def test_real_requests_show_what_was_dropped_and_what_a_reply_lost_on_its_way_back():
    system, task, call, result, _ = chat(READ)
    signed = call | {"reasoning_content": "Hm."}
    view = exchanges_view(
        [
            Sent({"messages": [system, task]}, {"choices": [{"message": signed}]}),
            Sent({"messages": [system, task, signed, result]}, {"choices": [{"message": signed}]}),
            Sent({"messages": [system, call, result]}, refusal="400"),
        ],
        marked=2,
    )
    assert [request.dropped for request in view.requests] == [0, 0, 3]
    assert view.requests[1].sent == [Span(0, 4)]
    assert view.requests[2].sent == [Span(0, 1), Span(5, 6), Span(3, 4)]
    assert next(line for line in lines(view, "en") if "<-- here" in line).startswith("Request 3")


def test_a_summary_and_a_helper_are_drawn_apart_and_drop_nothing_of_the_main_conversation():
    system, task, call, result, _ = chat(READ)
    errand = {"role": "user", "content": "Find x."}

    def sent(tools, *messages, reply=call):
        body = {"messages": [system, *messages], "tools": [{"name": name} for name in tools]}
        return Sent(body, {"choices": [{"message": reply}]})

    view = exchanges_view(
        [
            sent("rw", task),
            sent("r", errand),
            sent("r", errand, call, result, reply=DONE),
            sent("rw", task, call, result, reply=DONE),
            sent("", {"role": "user", "content": "Sum up."}, reply=DONE),
            sent("rw", task, {"role": "user", "content": "So far: x."}),
        ]
    )
    assert [request.follows for request in view.requests] == [None, None, 1, 0, None, 3]
    assert [i for i, request in enumerate(view.requests) if request.aside] == [1, 2, 4]
    assert [request.dropped for request in view.requests] == [0, 0, 0, 0, 0, 3]
    assert view.growth.params["count"] == view.growth.params["growth"].params["count"] == 3


@pytest.mark.parametrize(
    ("document", "key"),
    [
        ({"messages": []}, "no_messages"),
        ({"messages": "hi"}, "not_one"),
        ([TASK, str(ChatCompletionMessage(role="assistant"))], "printed_object"),
        ([{"role": "user", "parts": [{"text": "hi"}]}], "not_one"),
        ([TASK] * (MAX_MESSAGES + 1), "too_many"),
        ([1], "not_one"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_cause(document, key):
    with pytest.raises(Refusal) as refusal:
        saved_view(document)
    assert refusal.value.message.key == f"conversation.{key}"


def test_show_and_the_page_open_the_same_file(tmp_path, capsys):
    file = tmp_path / "messages.json"
    file.write_text(json.dumps(anthropic(("f", "edit", {}, "Error: \x1b[2J\nRequest 9"))), "utf-16")
    assert cli.main(["show", str(file)]) == 0
    printed = capsys.readouterr().out
    asked = {"call": "conversation.read", "args": {"data": b64encode(file.read_bytes()).decode()}}
    view = json.loads(browser.handle(json.dumps(asked)))["value"]
    assert f"! Request 2: {view['remarks'][0]['text']}\n{view['growth']}\n" in printed
    assert "\x1b" not in printed
    assert "\nRequest 9" not in printed


WORDS = st.sampled_from(
    [
        "role",
        "content",
        "type",
        "text",
        "tool_calls",
        "function",
        "name",
        "arguments",
        "id",
        "tool_call_id",
        "tool_use",
        "input",
        "tool_result",
        "tool_use_id",
        "assistant",
        "tool",
        "user",
        "thinking",
        "messages",
        "system",
        "tools",
        "choices",
        "message",
        "output",
        "function_call",
        "function_call_output",
        "summary",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | WORDS | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=8,
)
MESSAGES = st.lists(
    st.sampled_from([*chat(READ, FAILS), *anthropic(READ)["messages"], *responses(READ)["input"]])
    .flatmap(lambda sound: st.dictionaries(WORDS, VALUES, max_size=1).map(lambda d: sound | d)),
    max_size=6,
)  # fmt: skip


@settings(max_examples=60)
@given(MESSAGES, VALUES)
def test_any_json_is_shown_whole_or_refused(messages, odd):
    views = [exchanges_view([Sent({"messages": messages}, odd), Sent(odd), Sent({"tools": odd})])]
    for document in (messages, odd):
        try:
            views.append(saved_view(document))
        except Refusal as refusal:
            assert refusal.message.text("ja")
    for view in views:
        spans = [span for request in view.requests for span in (request.new, request.reply)]
        shown = [index for span in spans for index in range(span.start, span.end)]
        assert shown == list(range(len(view.messages)))
        assert to_json(view, "ja")
        assert all("\n" not in line for line in lines(view, "ja"))
