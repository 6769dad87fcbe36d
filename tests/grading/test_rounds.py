"""Later rounds: new questions for whoever has been shown an answer."""

import json
from hashlib import sha256

import pytest

from agent_learning.actions import LAYERS
from agent_learning.grading.exercise import ROUND
from agent_learning.grading.exercises import all_exercises, find_exercise
from agent_learning.lessons.day73 import lesson_run
from agent_learning.lessons.day74.layers.predictions import right_predictions
from agent_learning.lessons.day74.layers.scenarios import FIRST, ONE_FLAW, TWO_FLAWS, scenarios_of
from agent_learning.lessons.day74.schema import calls
from agent_learning.lessons.day74.schema.exercises import CLASSES, classify
from agent_learning.messages import LANGUAGES, to_json

AT_STAKE = {id: e for id, e in all_exercises().items() if e.mastery and e.basis == "run"}
ROUND_A = {
    "73.2-prediction": "b7194c1b",
    "73.3-audit": "70ebe6fe",
    "73.4-recall": "9e7f9434",
    "74.1-schema": "d6e5149f",
    "74.1-classify": "aaacd597",
    "74.2-scenarios": "d8791f16",
    "74.3-record": "58e2f563",
    "74.4-order-failure": "cc184980",
    "74.4-order-budget": "f5ad4054",
    "74.4-order-tie": "48e5180e",
    "lab-fix-tests-predict": "364e6024",
    "lab-react-predict": "79020c3e",
    "lab-react-model": "9d5ef208",
    "lab-models-predict": "9d86ec58",
}


@pytest.mark.parametrize("id", AT_STAKE)
def test_there_is_always_a_new_round_that_can_be_passed_and_a_copy_does_not_pass_it(id):
    exercise = AT_STAKE[id]
    for name in "a" if exercise.runs_code else "abcdefgh":
        right = exercise.judge({**exercise.round_answer(name), ROUND: name})
        copied = exercise.judge({**exercise.worked(), ROUND: name})
        assert (right.passed, copied.passed) == (True, False), name
        assert all(to_json([exercise.rounds(name), right, copied], lang) for lang in LANGUAGES)


def test_rounds_keep_their_questions_since_notebooks_keep_their_names():
    """If this changes for an exercise, raise that exercise's version."""
    found = {
        id: sha256(json.dumps(find_exercise(id).round_answer("a")).encode()).hexdigest()[:8]
        for id in ROUND_A
    }
    assert found == ROUND_A


def test_one_check_notices_each_later_edit_of_an_artifact():
    made = [lesson_run.sample("", "edited_both", *edit) for edit in lesson_run.LATER_EDITS]
    failed = [[check.name for check in each.checks if not check.passed] for each in made]
    assert sorted(failed) == sorted([[name] for name in lesson_run.CHECKS] * 5)


def test_each_group_of_calls_is_of_its_class_and_none_is_the_lesson_s():
    for name, group in zip(CLASSES, calls.LATER, strict=True):
        assert {classify(action)[0] for action in group} == {name}
        assert not any(action in calls.FIRST for action in group)


def test_the_snippet_of_a_later_repair_round_shows_what_the_grader_wants():
    exercise = find_exercise("74.3-record")
    for name in "abcd":
        console = {}
        exec(exercise.rounds(name)[0].code, console)
        hints = {f.field: f.code for f in exercise.judge({ROUND: name}).findings}
        seen = {field: eval(code, console) for field, code in hints.items()}
        seen["dimensions"] = sum(value is True for value in seen["dimensions"].values())
        assert {field: str(value) for field, value in seen.items()} == exercise.round_answer(name)


def test_each_group_is_refused_by_its_layer_and_no_call_is_the_lesson_s():
    for layer, group in zip([*LAYERS, None], ONE_FLAW, strict=True):
        assert {getattr(scenario.send().error, "layer", None) for scenario in group} == {layer}
    assert all(scenario.send().error for scenario in TWO_FLAWS)
    assert not set(FIRST) & {*TWO_FLAWS, *(scenario for group in ONE_FLAW for scenario in group)}


def test_a_round_keeps_its_calls_since_notebooks_keep_its_name():
    assert list(right_predictions("a").values())[::2] == [
        "dispatch",
        "none",
        "schema",
        "tool_runtime",
        "resource_limit",
        "serialization",
        "dispatch",
        "serialization",
    ]
    assert len({tuple(scenarios_of(str(n)).values()) for n in range(50)}) == 50
