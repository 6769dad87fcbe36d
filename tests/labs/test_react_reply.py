import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_learning.labs.react.loop import Chat, Settings
from agent_learning.labs.react.reply import CutOff, parse_reply

CASES = json.loads((Path(__file__).parents[1] / "cases/react-replies.json").read_bytes())
OBSERVED = {
    "backticks-round-the-input": "5",
    "percent": "Error: % gives the remainder of a division. Write 15% as (15 / 100).",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_known_kind_of_reply(case, line_end):
    chat = Chat("A question")
    chat.step(case["reply"].replace("\n", line_end))
    (iteration,) = chat.iterations
    if isinstance(case["right"], dict):
        assert {"tool": iteration.tool, "input": iteration.input} == case["right"]
    elif case["case"] in OBSERVED:
        assert iteration.observation == OBSERVED[case["case"]]
    else:
        assert (iteration.tool, chat.answer, chat.stop) == (None, None, None)
        assert all(act in iteration.observation for act in ("search:", "calc:", "FINISH:"))
        assert iteration.observation in chat.prompt()


@pytest.mark.parametrize(
    ("reply", "tool", "given_input"),
    [
        ("**Act**: calc: 2 ** 3", "calc", "2 ** 3"),
        ("Act: **FINISH:** 8", "finish", "8"),
        ("Act: **FINISH**: **8**", "finish", "**8**"),
        ("Act: `search: kites`", "search", "kites"),
        ("Thought 1: look\nAction 1: search: kites\nI hope it works.", "search", "kites"),
        ("Sure!\n```text\nAct: FINISH: 8\n```\nAnything else?", "finish", "8"),
        ("Act: FINISH: Run:\n```\nls\n```", "finish", "Run:\n```\nls\n```"),
        ("Act: FINISH: 8\nQuestion: And 9?\nAct: FINISH: 9", "finish", "8"),
        ("• Reason: sum\n•\xa0**Act:** calc: 6 * 7", "calc", "6 * 7"),
        ("・Act: FINISH: 8\n・Observation: done", "finish", "8"),
        ("Act: FINISH: Log\n• Observation: rain", "finish", "Log\n• Observation: rain"),
        ("Act: FINISH:", None, "FINISH:"),
        ("Act: FINISH: Tram.\nReason: it is faster.", "finish", "Tram.\nReason: it is faster."),
        ("Act: FINISH: Plan\nAction: buy it", "finish", "Plan\nAction: buy it"),
        ("Act: FINISH: Log\n- Observation: rain", "finish", "Log\n- Observation: rain"),
        ("Act: FINISH: A\n- Reason: b\nReason: c\nAct: calc: 1", "finish", "A\n- Reason: b"),
        ("Act: FINISH: 8\nObservation: done", "finish", "8"),
        ("- Act: FINISH: 8\n- Reason: more\n- Act: calc: 1", "finish", "8"),
        ("Act: FINISH: 40\n</think>\nAct: calc: 6 * 7", "calc", "6 * 7"),
        ("<think>\nAct: FINISH: 40", None, ""),
        ("Act: FINISH: Models write <think> tags.", "finish", "Models write <think> tags."),
    ],
)
def test_other_dress(reply, tool, given_input):
    parsed = parse_reply(reply)
    assert (parsed.tool, parsed.input) == (tool, given_input)


@pytest.mark.parametrize(
    ("reply", "tool"),
    [
        ("Act: FINISH: 12", None),
        ("Act: FINISH: One\n- Reason: tw", None),
        ("Act: calc: 46 * 3", None),
        ("Act: calc: 46 * 3\nNow I wa", "calc"),
        ("Act: FINISH: 12\nObservation: th", "finish"),
    ],
)
@pytest.mark.parametrize("naive", [False, True])
def test_an_act_that_was_cut_off_is_not_used_but_a_whole_one_is(reply, tool, naive):
    chat = Chat("A question", Settings(naive=naive))
    chat.step(CutOff(reply))
    assert chat.iterations[0].tool == tool
    assert ("token limit cut" in chat.prompt()) == (tool is None)


@pytest.mark.parametrize(
    ("reply", "answer", "stop"),
    [(CutOff("It is 12"), None, "max_iterations"), ("<think>40?</think>\n42", "42", "finished")],
)
def test_without_react_only_a_whole_answer_counts(reply, answer, stop):
    chat = Chat("A question", Settings(react=False))
    chat.step(reply)
    assert (chat.answer, chat.stop) == (answer, stop)


@pytest.mark.parametrize("sum", ["[6 * 7]", "［６×７］", "[(1 + 2) * 2] * 7"])
def test_square_brackets_are_brackets(sum):
    chat = Chat("A question")
    chat.step(f"Act: calc: {sum}")
    assert chat.iterations[0].observation == "42"


PIECES = ["Reason", "Act", "Observation", "search", "calc", "FINISH", ":", "：", "**", "```", "\n"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*PIECES, *" 　1_`\r\0ſİあ😀"]), max_size=25).map("".join))
def test_any_reply_is_one_iteration(reply):
    chat = Chat("A question")
    chat.step(reply)
    (iteration,) = chat.iterations
    assert iteration.tool is None or iteration.input
    assert (iteration.observation is None) == (chat.stop == "finished")
