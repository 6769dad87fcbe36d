"""The payload inspector's Python side."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_learning.actions import LAYERS
from agent_learning.agent import call
from agent_learning.messages import Refusal, to_json
from agent_learning.page.inspector import MAX_CALLS, inspect
from agent_learning.tools import MAX_REPORT_BYTES
from agent_learning.wire import anthropic_shape, openai_shape

ABSENT = call("read_note", filename="sunday.txt")
OPENAI = openai_shape.mock_reply(1, "", ABSENT)
ANTHROPIC = anthropic_shape.mock_reply(1, "Let me look.", ABSENT)
[OPENAI_CALL] = OPENAI["choices"][0]["message"]["tool_calls"]


def states(view):
    return [layer.state for layer in view.layers]


@pytest.mark.parametrize(
    ("text", "passed", "reason"),
    [
        ('{"name": "list_notes",}', 0, "line 1, column 22"),
        ("[" * 100_000, 0, "levels deep"),
        (json.dumps(call("fly")), 1, "no tool named"),
        (json.dumps(call("read_note", filename="a/b")), 2, "plain name"),
        (json.dumps(call("write_report", content="x" * (MAX_REPORT_BYTES + 1))), 3, "limit"),
        (json.dumps(ABSENT), 4, "no note named"),
    ],
    ids=range(6),
)
def test_one_layer_refuses_and_the_later_ones_are_not_reached(text, passed, reason):
    [view] = inspect(text).calls
    later = len(LAYERS) - passed - 1
    assert states(view) == ["passed"] * passed + ["refused"] + ["not_reached"] * later
    assert reason in view.layers[passed].text.text()


def test_a_good_call_runs_and_is_recorded_without_its_thought():
    [view] = inspect(json.dumps({"thought": "Hm.", **call("list_notes")})).calls
    assert view.ok
    assert "monday.txt" in view.observation
    assert json.loads(view.recorded) == call("list_notes")


@pytest.mark.parametrize(
    "pasted",
    [OPENAI, OPENAI["choices"][0]["message"], OPENAI_CALL, ANTHROPIC, ANTHROPIC["content"][1]],
)
def test_a_call_is_found_in_any_part_of_a_vendors_reply(pasted):
    inspection = inspect(json.dumps(pasted))
    assert inspection.notice.key == "inspector.unwrapped"
    assert [json.loads(view.recorded) for view in inspection.calls] == [ABSENT]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (f"```json\n{json.dumps(ABSENT)}\n```", "inspector.fenced"),
        (json.dumps(openai_shape.mock_reply(1, "Done!", None)), "inspector.no_call"),
    ],
)
def test_output_with_no_readable_call_is_explained_and_not_mended(text, notice):
    inspection = inspect(text)
    assert inspection.notice.key == notice
    assert states(inspection.calls[0])[0] == "refused"


def test_too_many_calls_are_refused():
    with pytest.raises(Refusal, match="fewer"):
        inspect(json.dumps({"tool_calls": [OPENAI_CALL] * (MAX_CALLS + 1)}))


WORDS = st.sampled_from(
    [
        *("name", "arguments", "read_note", "filename"),
        *("choices", "message", "tool_calls", "function"),
        *("content", "type", "tool_use", "text", "input"),
    ]
)
VALUES = st.recursive(
    WORDS | st.none() | st.integers(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=3),
)


@settings(max_examples=150)
@given(st.text() | VALUES.map(json.dumps))
def test_any_text_gives_one_verdict_a_call_or_a_refusal(text):
    with suppress(Refusal):
        inspection = inspect(text)
        assert all(states(view).count("refused") == (not view.ok) for view in inspection.calls)
        assert json.loads(to_json(inspection, "ja"))["calls"]
