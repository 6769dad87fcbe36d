"""The clues by which output is known to give an answer away, held to real runs."""

import json

import pytest

from agent_learning import strict_json
from agent_learning.agent import call
from agent_learning.fixtures import FIXTURES, expected_report
from agent_learning.grading.exercises import all_exercises
from agent_learning.grading.giveaways import giveaways, given_away_by
from agent_learning.labs.fix_tests.loop import Settings
from agent_learning.lessons.day74.layers.scenarios import scenarios_of
from agent_learning.lessons.day74.schema.calls import FIRST
from agent_learning.lessons.labs.fix_tests.exercises import played
from agent_learning.lessons.labs.fix_tests.rounds import RUNS
from agent_learning.lessons.labs.real_models.exercises import CHATS, NOTES_RUNS
from agent_learning.page import shell
from agent_learning.page.exercises import RevealCost, reveal_costs
from agent_learning.scenario import Setup, play
from agent_learning.wire.recording import shipped


def printed(command):
    return shell.run(command).output


def test_every_exercise_that_is_named_exists():
    named = {*giveaways(), *(id for e in all_exercises().values() for id in e.also_shows)}
    assert named <= all_exercises().keys()


def test_what_the_page_assumes_without_a_grader_is_what_the_grader_says():
    assumed = [RevealCost(id, each["version"], at_stake=True) for id, each in giveaways().items()]
    assert reveal_costs(list(giveaways()), []) == assumed


def test_the_predicted_run_is_known_however_it_is_printed():
    trace = play(Setup()).result().trace
    artifact = printed("evaluate")
    shown = [artifact, json.dumps({"output": artifact}), repr(trace), expected_report()]
    for text in [*shown, printed("run --fault unknown_tool"), printed("run --max-steps 2")]:
        assert given_away_by(text) == ["73.2-prediction"]


def test_what_the_lesson_shows_anyway_gives_nothing_away():
    script = [call("list_notes"), call("write_report", content="hello")]
    other = repr(play(Setup(), script).result())
    for text in (other, repr(FIXTURES), printed("evaluate --fixture demo-notes")):
        assert given_away_by(text) == []


def test_the_coding_lab_s_questions_are_known_by_their_settings():
    for run in RUNS.values():
        assert given_away_by(strict_json.dumps(played(*run))) == ["lab-fix-tests-predict"]
    for run in ("careful", Settings()), ("stuck", Settings(detect_repeats=True)):
        assert given_away_by(strict_json.dumps(played(*run))) == []


@pytest.mark.parametrize("name", (NOTES_RUNS | CHATS).values())
def test_a_recording_that_is_asked_about_gives_itself_away_once_it_is_replayed(name):
    command = f"{shipped(name).command.line()} --replay {name}"
    assert given_away_by(command) == []
    assert given_away_by(command + printed(command)) == ["lab-models-predict"]


def test_the_first_scenarios_are_known_in_the_inspector():
    typed = [each.shown for each in scenarios_of("").values() if not each.count]
    typed = [text for text in typed if "'" not in text]  # Its quotes are all that marks it.
    assert [given_away_by(text) for text in typed] == [["74.2-scenarios"]] * len(typed)
    assert given_away_by(json.dumps(call("list_notes"))) == []


def test_so_are_the_first_calls_to_classify_except_the_one_that_lessons_show():
    for action in FIRST:
        is_example = action == call("read_note", filename="sunday.txt")
        assert given_away_by(json.dumps(action)) == ([] if is_example else ["74.1-classify"])
