"""A pass that was earned under the first version of the checks stays a pass."""

import json

import pytest

from agent_learning.classroom import rerun
from agent_learning.grading.exercises import find_exercise
from agent_learning.grading.notebook import Entry
from agent_learning.grading.standing import record_of
from agent_learning.lessons.day74.termination.exercises import MISTAKES
from tests.workshop.test_right_agents import agents_in

RELEASED = agents_in("agents/released")


def standing_after_a_rerun(exercise, version, answer):
    at = "2026-01-01T00:00:00.000Z"
    log = [Entry("a", at, exercise, version, "attempt", "passed", json.dumps(answer))]
    verdicts = rerun.verdicts_of([rerun.run_again(job) for job in rerun.jobs_in(log)])
    assert record_of(find_exercise(exercise), log).standing == "unchecked"
    return record_of(find_exercise(exercise), log, rerun=verdicts).standing


@pytest.mark.parametrize("name", RELEASED)
def test_an_agent_that_passed_then_passes_the_teachers_rerun(name):
    answer = {"code": RELEASED[name]}
    assert standing_after_a_rerun("workshop-7-agent", 1, answer) == "passed"
    assert standing_after_a_rerun("workshop-7-agent", 2, answer) == "not_yet"


def test_an_old_claim_of_a_pass_is_still_run():
    answer = {"code": RELEASED["by_recursion"].replace(">= host.max_turns", "> host.max_turns")}
    assert standing_after_a_rerun("workshop-7-agent", 1, answer) == "not_yet"


def test_an_adapter_that_never_met_an_empty_note_keeps_its_pass():
    source = find_exercise("74.4-adapter").worked()["adapter"]
    answer = {"adapter": source.replace(*MISTAKES["takes an empty note for an unread one"])}
    assert standing_after_a_rerun("74.4-adapter", 1, answer) == "passed"
    assert standing_after_a_rerun("74.4-adapter", 2, answer) == "not_yet"
