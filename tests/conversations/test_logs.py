"""Other agents' logs. Every sample is made up, in the shape that the agent's source gives."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_learning import cli
from agent_learning.conversations import records
from agent_learning.conversations.saved import saved_view
from agent_learning.conversations.text import lines
from agent_learning.conversations.view import Span, Tokens
from agent_learning.messages import Refusal, to_json

CASES = Path(__file__).parents[1] / "cases" / "logs"
TASK = {"role": "user", "content": "Mend the late fee."}
DONE = {"role": "assistant", "content": "Mended."}


def opened(name):
    return saved_view(records.parse((CASES / name).read_bytes()))


def remarks(view):
    texts = (remark.text.params.get("heading", remark.text) for remark in view.remarks)
    return [(text.key.partition(".")[2], text.params.get("tool")) for text in texts]


def notes(view):
    return {note.key.partition(".")[2]: note.params for note in view.notes}


def asks(*commands):
    calls = [{"id": c, "function": {"name": "bash", "arguments": c[0]}} for c in commands]
    return {"role": "assistant", "tool_calls": calls}


def answer(call_id, content="ok"):
    return {"role": "tool", "tool_call_id": call_id, "content": content}


@pytest.mark.parametrize(
    ("name", "requests", "expected"),
    [
        ("claude-code.jsonl", 2, [("ends_after_failure", "Bash")]),
        ("returncode.json", 2, [("ends_after_failure", "bash")]),
        ("codex.jsonl", 2, []),
        ("one-message-a-line.jsonl", 2, []),
        ("under-another-key.json", 2, []),
        ("tool-call-ids.json", 2, []),
        ("exit-role.json", 1, []),
        ("inspect.json", 3, [("ends_after_failure", "order")]),
        (
            "custom-tool.json",
            3,
            [("repeated", "apply_patch"), ("ends_after_failure", "apply_patch")],
        ),
        ("claude-code-day.jsonl", 5, []),
        ("codex-day.jsonl", 4, [("repeated_timed", "exec_command")]),
        ("atif.json", 4, [("ends_after_failure", "check")]),
        ("mini-text.traj.json", 3, [("repeated", "bash")]),
        ("swe-agent.traj", 2, []),
        ("inspect-log.json", 3, [("ends_after_failure", "order")]),
    ],
)
def test_each_sample_gets_its_right_result(name, requests, expected, capsys):
    view = opened(name)
    assert (len(view.requests), remarks(view)) == (requests, expected)
    assert cli.main(["show", str(CASES / name), "--lang", "ja"]) == 0
    assert capsys.readouterr().out.splitlines() == lines(view, "ja")


def test_a_field_that_was_never_sent_is_counted_and_adds_no_size():
    view = opened("extra-counted.json")
    assert view.requests[1].size == 269
    assert notes(view) == {"other_fields": {"count": 1, "kinds": "extra"}}


def test_claude_codes_replies_are_joined_and_its_subagent_and_compaction_kept_apart():
    view = opened("claude-code-day.jsonl")
    first, second, compacted, *apart = view.requests
    reply = view.messages[first.reply.start]
    assert [part.kind for part in reply.parts] == ["thinking", "call", "call"]
    assert [request.tokens for request in (first, second)] == [Tokens(1000, 0), Tokens(1200, 990)]
    assert compacted.compacted
    assert compacted.sent == [Span(compacted.new.end - 1, compacted.new.end)]
    assert compacted.size < second.size
    assert [str(request.aside) for request in apart] == ["Subagent 1"] * 2
    assert not any(part.failed for entry in view.messages for part in entry.parts)
    assert notes(view)["other_lines"]["count"] == 3
    assert "cut_short" in notes(view)
    assert "from 1,000 to 300 tokens. In all, 2,500 tokens were sent, and 39%" in str(view.growth)


def test_codexs_counts_go_to_their_requests_and_its_exit_codes_are_read():
    view = opened("codex-day.jsonl")
    assert [request.tokens.sent for request in view.requests] == [500, 600, 700, 200]
    assert [request.compacted for request in view.requests] == [False, False, False, True]
    assert sum(part.failed for entry in view.messages for part in entry.parts) == 2


def test_atif_and_inspect_give_their_tokens_and_separate_conversations():
    atif, inspect = opened("atif.json"), opened("inspect-log.json")
    assert [request.tokens for request in atif.requests[:2]] == [Tokens(80, 0), Tokens(120, 64)]
    assert [bool(request.aside) for request in atif.requests] == [False, False, False, True]
    assert inspect.requests[0].tokens == Tokens(50, 30)
    assert str(inspect.requests[2].aside) == "Sample b, epoch 1"


@pytest.mark.parametrize(
    ("after", "unanswered"),
    [
        ([asks("a1")], 0),
        ([asks("a1"), answer("a1"), asks("b1", "a2", "c1"), answer("b1")], 0),  # Stops at a repeat.
        ([asks("a1", "b1"), answer("a1")], 1),
        ([asks("a1"), TASK, DONE], 1),
    ],
)
def test_a_call_is_unanswered_only_if_the_run_went_on(after, unanswered):
    assert remarks(saved_view([TASK, *after])) == [("unanswered", "bash")] * unanswered


@pytest.mark.parametrize(
    ("one", "other", "repeat"),
    [
        ("3 passed in 0.21s", "3 passed in 1.07s", True),
        ('{"out": "", "duration_seconds": 0.1}', '{"out": "", "duration_seconds": 2}', True),
        ("3 passed in 0.21s", "4 passed in 0.21s", False),
        ("3 skipped", "4 skipped", False),
        ([{"type": "image", "source": "a"}], [{"type": "image", "source": "b"}], False),
    ],
)
def test_only_a_duration_may_differ_in_a_repeat(one, other, repeat):
    view = saved_view([TASK, asks("a1"), answer("a1", one), asks("a2"), answer("a2", other)])
    assert remarks(view) == [("repeated_timed", "bash")] * repeat


def test_a_log_cut_anywhere_in_its_last_lines_opens_with_no_fault():
    said = [TASK, asks("a1", "b1"), answer("a1", "延滞\u2028料"), answer("b1"), DONE]
    data = "\r\n".join(json.dumps(each, ensure_ascii=False) for each in said).encode("utf-8-sig")
    for end in range(data.index(b"\n"), len(data)):
        assert remarks(saved_view(records.parse(data[:end]))) == []


def test_a_lost_line_is_counted_and_not_blamed_on_the_agent():
    said = [
        json.dumps(TASK),
        json.dumps(asks("a1")),
        '{"role": "to',
        json.dumps(TASK),
        json.dumps(DONE),
    ]
    view = saved_view(records.parse("\n".join(said).encode()))
    assert (remarks(view), notes(view)) == ([], {"broken_lines": {"count": 1}})


@pytest.mark.parametrize(
    "data",
    [b"# Chat\n> hi", b'{"events": [1]}', b'{"a": 1}\n{"a": 2}', b"PK\x03\x04\0\xff.", b"[]"],
)
def test_any_other_file_is_told_which_formats_are_read(data, tmp_path, capsys):
    (tmp_path / "log").write_bytes(data)
    assert cli.main(["show", str(tmp_path / "log"), "--lang", "en"]) == 2
    said = capsys.readouterr().err
    assert "ATIF" in said
    assert "damaged" not in said


def test_a_log_whose_start_is_cut_off_opens():
    data = (CASES / "claude-code.jsonl").read_bytes()
    view = saved_view(records.parse(data[data.index(b"make check") :]))
    assert (len(view.messages), remarks(view)) == (2, [])


def test_a_subagents_lines_stay_together_without_their_chain():
    said = records.parse((CASES / "claude-code.jsonl").read_bytes()).records
    view = saved_view([line | {"isSidechain": True, "uuid": "same"} for line in said])
    assert [str(request.aside) for request in view.requests] == ["Subagent 1"] * 2
    assert remarks(view) == [("ends_after_failure", "Bash")]


def test_too_many_lines_are_refused():
    with pytest.raises(Refusal, match="200,000 lines"):
        records.parse(b"{}\n" * (records.MAX_LINES + 1))


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@settings(max_examples=150)
@given(st.sampled_from(sorted(CASES.iterdir())), st.data())
def test_a_value_of_the_wrong_type_anywhere_is_shown_or_refused(file, data):
    document = records.parse(file.read_bytes())
    places = list(slots(getattr(document, "records", document)))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = data.draw(st.sampled_from([None, 1, float("nan"), "x", [], [[]], {}, {"a": []}]))
    with suppress(Refusal):
        view = saved_view(document)
        spans = [span for request in view.requests for span in (request.new, request.reply)]
        shown = [index for span in spans for index in range(span.start, span.end)]
        assert shown == list(range(len(view.messages)))
        assert to_json(view, "ja")
