"""Every grader, both ways: right answers written otherwise pass, and mutations of them do not."""

import json
from pathlib import Path

import pytest

from agent_learning.grading.exercise import ROUND
from agent_learning.grading.exercises import all_exercises, find_exercise
from agent_learning.grading.typed_number import whole_number
from agent_learning.lessons.day73.audit.names import STAGES

CASES = json.loads((Path(__file__).parents[1] / "cases/answers.json").read_bytes())
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
CHOSEN = [
    id
    for id, exercise in all_exercises().items()
    if exercise.basis == "run" and any(f.kind in ("choice", "number") for f in exercise.fields)
    if id != "workshop-study-predict"  # Only its order counts. test_study.py tries that both ways.
]


def passes(id, round_name="", **changes):
    exercise = find_exercise(id)
    right = exercise.round_answer(round_name) if round_name else exercise.worked()
    return exercise.judge({**right, ROUND: round_name, **changes}).passed


def edited(id, *edits, round_name=""):
    """Whether the right answer passes once each (old, new) is replaced wherever it occurs."""
    exercise = find_exercise(id)
    right = answer = exercise.round_answer(round_name) if round_name else exercise.worked()
    for old, new in edits:
        answer = {name: text.replace(old, new) for name, text in answer.items()}
    assert answer != right
    return passes(id, round_name, **answer)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_answers_that_were_once_misjudged(case):
    assert find_exercise(case["exercise"]).judge(case["answer"]).passed is case["passes"]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *((text, 58) for text in ("58", " 58.0 ", "５８回。", "058", "+58", "58 steps", "58.")),
        *((text, -1) for text in ("-1", "－１", "−1", "ー1")),
        *((text, None) for text in ("", "58.5", "5 8", "five", "1e3", "5 or 6", "9" * 101)),
    ],
)
def test_a_typed_number(typed, number):
    assert whole_number(typed) == number


@pytest.mark.parametrize("round_name", ["", "a"])
@pytest.mark.parametrize("id", CHOSEN)
def test_each_number_may_be_written_otherwise_and_no_choice_or_number_may_change(id, round_name):
    exercise = find_exercise(id)
    right = exercise.round_answer(round_name) if round_name else exercise.worked()
    fields = exercise.fields_of(round_name)
    numbers = {f.name: right[f.name] for f in fields if f.kind == "number"}
    for write in ("{}.0".format, lambda digits: f" {digits.translate(FULL_WIDTH)}。"):
        assert passes(id, round_name, **{name: write(text) for name, text in numbers.items()})

    mutations = [{name: str(int(text) + 1)} for name, text in numbers.items()]
    for field in fields:
        others = [option for option in field.options if option != right[field.name]]
        mutations += [{field.name: other} for other in others[:2]]
    if id == "74.2-scenarios":  # One miss is allowed, so each comes with another.
        mutations = [
            {"code8": "write_error", **each} for each in mutations if "8" not in str([*each])
        ]
    assert mutations
    assert [each for each in mutations if passes(id, round_name, **each)] == []


NAMES = [[names.split("|")[language] for names in STAGES] for language in (0, 1)]
BETWEEN = ("\t", "\u3000", " ⇨ ", " ▶ ", "\n▼\n", "\n|\nv\n", "」「", "][")
MARKERS = (
    *(
        [form.format(n) for n in range(1, 6)]
        for form in ("#{} ", "| {} | ", "{}つ目：", "段階{}：")
    ),
    [f"{n}. " for n in ("I", "II", "III", "IV", "V")],
    [f"{n}) " for n in "abcde"],
    [f"{n}: " for n in ("First", "Second", "Third", "Fourth", "Fifth")],
)


@pytest.mark.parametrize("names", NAMES)
def test_the_stages_pass_in_any_layout_but_only_in_their_order(names):
    def layouts(names):
        numbered = ["\n".join(map(str.__add__, markers, names)) for markers in MARKERS]
        headed = "\n".join(["The five stages:", *(f"{name}＝…" for name in names)])
        return [*(between.join(names) for between in BETWEEN), *numbered, headed]

    assert [text for text in layouts(names) if not passes(RECALL, stages=text)] == []
    assert [text for text in layouts(names[::-1]) if passes(RECALL, stages=text)] == []
    assert not passes(RECALL, stages="\n".join(f"no {name}" for name in names))


ADAPTER = "74.4-adapter"
NEXT = "        listings = "
RECALL = "73.4-recall"


@pytest.mark.parametrize(
    ("id", "edits", "expected"),
    [
        ("73.2-prediction", [("true", "True"), ('"steps": 4', '"steps": "４"')], True),
        ("73.2-prediction", [('"steps": 4', '"steps": 4.0,  // counted\n"x": 1')], True),
        ("73.2-prediction", [("\\nBeta", " Beta")], False),
        ("73.2-prediction", [("alpha.txt", "Alpha.txt")], False),
        ("73.2-prediction", [("read_note", "read_notes")], False),
        (RECALL, [("steps >= max_steps", "max_steps − steps ＜＝ ０.")], True),
        (RECALL, [("retries > max_retries", "retriesー1 ≧ max_retries ｏｒ false;")], True),
        (RECALL, [(": steps >= max_steps", ": if steps => max_steps  # the last")], True),
        (RECALL, [("\ntool_failure", "; tool_failure"), ("goal_", "```\ngoal_")], True),
        ("73.4-transitions", [("\n", ", ")], True),
        ("73.4-transitions", [("\n", "; "), ("IDLE -> MODEL_REQUEST", "IDLE -> TERMINATE")], False),
        ("74.4-order-failure", [("\n", " -> ")], True),
        ("74.4-order-failure", [("list_notes", "list_notes  # succeeds")], True),
        ("lab-react-model", [("1926 - 1868", "1926 - 1868。")], True),
        (RECALL, [(" and ok", " or ok")], False),
        (RECALL, [("retries > max_retries", "retries − 1 > max_retries")], False),
        (RECALL, [("steps >= max_steps", "steps + retries >= max_steps")], False),
        ("74.2-build", [("LIST_NOTES", " list_notes"), ("a/b.txt", ".."), ("🍅", "雨雨")], True),
        ("74.2-build", [("NaN", "null")], False),
        ("74.2-build", [("saturday", "monday")], False),
        ("74.4-order-tie", [("list_notes", "- list_notes()。"), ("missing.txt", "「x」")], True),
        ("74.4-order-tie", [("missing.txt", "monday.txt")], False),
        ("74.4-order-budget", [("read_note missing.txt", "sing")], True),
        ("74.4-order-budget", [("list_notes", "write_report done")], False),
        ("74.4-order-failure", [("read_note missing.txt", '{"name": "list_notes"}')], True),
        ("74.4-order-failure", [("list_notes\nlist_notes", "list_notes")], False),
        ("lab-fix-tests-edit", [(">= 5000", "> 4999")], True),
        ("lab-fix-tests-edit", [("\n", "\r\n")], True),
        ("lab-fix-tests-edit", [(">= 5000", "== 5000")], False),
        (
            "lab-react-model",
            [("1926 - 1868", "１９２６−１８６８"), ("FINISH: 58", "finish: 58.0")],
            True,
        ),
        ("lab-react-model", [("Ossery", "Tarnwick")], False),
        (ADAPTER, [(NEXT, f"        print(history * 3)\n{NEXT}")], True),
        (
            ADAPTER,
            [('"".join(read[name] for name in wanted)', '"".join(map(read.get, wanted))')],
            True,
        ),
        (ADAPTER, [('last_error == "not_found"', 'last_error == "read_error"')], False),
        (ADAPTER, [("read[name] for", "read[name].rstrip() for")], False),
        (ADAPTER, [("read[name] for", 'read[name].replace("\\r", "") for')], False),
        (ADAPTER, [("join(read[name] for name in wanted)", "join(sorted(read.values()))")], False),
    ],
)
def test_an_edit_of_the_worked_answer(id, edits, expected):
    assert edited(id, *edits) is expected


@pytest.mark.parametrize(
    ("id", "edit", "expected"),
    [
        ("74.1-schema", ('"enum"', '"type": "string", "enum"'), True),
        ("74.1-schema", ('"type": "integer"', '"type": "number", "multipleOf": 1'), True),
        ("74.1-schema", ('"integer"', '"number"'), False),
        ("74.1-schema", ('"maximum"', '"exclusiveMaximum"'), False),
        ("74.1-schema", ('"minimum"', '"default"'), False),
        ("74.1-schema", ('"enum": [', '"enum": ["other", '), False),
        ("74.1-schema", ('"enum"', '"type": "string", "examples"'), False),
        ("74.1-schema", ('"required"', '"examples"'), False),
        (ADAPTER, ("parts.pop()", "parts = parts[:-1]"), True),
        (ADAPTER, ("parts.pop()", "parts.pop(0)"), False),
        (ADAPTER, ("]\\n", "]"), False),
    ],
)
def test_an_edit_of_a_later_round_s_answer(id, edit, expected):
    assert edited(id, edit, round_name="a") is expected


@pytest.mark.parametrize(
    "case", [c for c in CASES if c["exercise"] == ADAPTER], ids=lambda c: c["case"]
)
def test_no_comment_changes_an_adapter_s_verdict(case):
    verdicts = (
        find_exercise(ADAPTER).judge({"adapter": f"{case['answer']['adapter']}# {number}"})
        for number in range(10)
    )
    assert len({tuple(finding.ok for finding in verdict.findings) for verdict in verdicts}) == 1


@pytest.mark.parametrize("unseen", ["\xa0", "\u200b", "\ufeff"])
def test_a_character_that_cannot_be_seen_is_named(unseen):
    (finding,) = find_exercise("74.1-schema").judge({"schema": f'{{"type":{unseen}1}}'}).findings
    assert "column 9: there is a no-break space or another invisible" in finding.text.text()
