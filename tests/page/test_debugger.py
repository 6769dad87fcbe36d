import json
from base64 import b64encode

import pytest

from agent_learning.agent import FAULTS, call
from agent_learning.fixtures import expected_report
from agent_learning.messages import to_json
from agent_learning.page import agent_lines, be_the_model, browser, debugger, shell

DEMO = {"fixture": "demo-notes", "fault": "", "max_steps": "6", "max_retries": "2"}
NO_CHANGE = {"max_steps": "6", "max_retries": "2", "step": "", "action": ""}
LIST = json.dumps(call("list_notes"))


def encoded(text):
    return b64encode(text.encode()).decode()


def from_cli(options, **files):
    files = {name: encoded(text) for name, text in files.items()}
    return shell.run(f"evaluate --fixture demo-notes {options}", files).output


def compared(source, **change):
    inspection = debugger.inspect(source, NO_CHANGE | change)
    return *inspection.timelines, inspection.parting


def code_at(line):
    return agent_lines.source()[line - 1]


@pytest.mark.parametrize("fault", ["", *FAULTS])
def test_the_timeline_is_the_run_that_the_cli_makes(fault):
    text = from_cli(f"--fault {fault}" if fault else "")
    result = json.loads(text)["result"]
    (timeline,) = debugger.inspect(DEMO | {"fault": fault}).timelines
    assert [json.loads(s.action) for s in timeline.steps] == [e["action"] for e in result["trace"]]
    assert timeline.steps[-1].retries == result["retries"]
    assert result["termination"] in code_at(timeline.lines["TERMINATE"])
    assert debugger.inspect({"artifact": encoded(text)}).timelines == [timeline]


def test_the_report_appears_in_the_workspace_only_at_the_step_that_writes_it():
    (timeline,) = debugger.inspect(DEMO).timelines
    *before, last = timeline.steps
    assert not any(step.written for step in before)
    assert last.written == {"report.txt": expected_report("demo-notes")}


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("{oops", "read_action("),
        ('{"name": "sing"}', "find_tool("),
        ('{"name": "read_note"}', "tool.check("),
        (json.dumps(call("read_note", filename="no.txt")), "tool.run("),
    ],
)
def test_a_refused_action_points_at_the_line_that_refused_it(action, code):
    _, changed, parting = compared(DEMO, step="２", action=action)
    assert code in code_at(changed.steps[1].refused_at)
    assert (parting.step, parting.ending) == (2, False)
    assert (changed.termination, changed.steps[-1].retries) == ("goal_reached", 1)


@pytest.mark.parametrize(
    ("max_steps", "termination", "key"),
    [("5", "goal_reached", "debugger.same"), ("4", "step_budget", "debugger.end_differently")],
)
def test_a_changed_budget_is_run_beside_the_original(max_steps, termination, key):
    original, changed, parting = compared(DEMO, max_steps=max_steps)
    assert (original.termination, changed.termination) == ("goal_reached", termination)
    assert parting.text.key == key


def test_the_adapter_in_an_artifact_reacts_to_a_change_and_a_script_does_not():
    adapter = {"artifact": encoded(from_cli(""))}
    assert compared(adapter, step="2", action=LIST)[1].termination == "goal_reached"

    actions = [call("list_notes"), call("write_report", content="x")]
    script = {"artifact": encoded(from_cli("--script s", s=json.dumps(actions)))}
    _, changed, _ = compared(script, step="2", action=LIST)
    assert (changed.termination, len(changed.steps)) == (None, 2)


def test_an_opened_artifact_runs_its_own_actions_under_other_budgets():
    actions = json.dumps([call("list_notes")] * 6)
    source = DEMO | {"artifact": encoded(from_cli("--script s", s=actions))}
    assert [notice.text.key for notice in debugger.inspect(source).notices] == ["debugger.opened"]
    inspection = debugger.inspect(source | {"max_steps": "３"})
    assert [step.call for step in inspection.timelines[0].steps] == ["list_notes()"] * 3
    assert "own are max_steps 6" in str(inspection.notices[-1].text)


def test_an_edited_artifact_is_shown_as_it_really_runs_with_a_warning():
    forged = from_cli("").replace("rain all day", "sun all day", 1)
    inspection = debugger.inspect({"artifact": encoded(forged)})
    assert inspection.notices[-1].text.key == "debugger.untrue"


@pytest.mark.parametrize(
    ("source", "change", "words"),
    [
        (DEMO | {"max_steps": "six"}, None, "whole number"),
        (DEMO | {"max_steps": "0"}, None, "max_steps"),
        (DEMO | {"max_steps": "999999999"}, None, "50,000"),
        (DEMO, NO_CHANGE | {"step": "9"}, "no step 9"),
        ({"artifact": encoded("[]")}, None, "artifact"),
    ],
)
def test_bad_input_is_refused_with_its_cause(source, change, words):
    request = {"call": "debugger.inspect", "args": {"source": source, "change": change}}
    assert words in json.loads(browser.handle(json.dumps(request)))["refused"]


def test_the_person_playing_the_model_sees_only_the_request():
    assert "monday" not in to_json(be_the_model.play("demo-notes", []), "en")
    turn = be_the_model.play("demo-notes", [LIST])
    assert set(vars(turn.request)) == {"task", "tools", "history"}
    assert "monday.txt" in turn.request.history[0]
    assert "tomatoes" not in to_json(turn, "en")


def test_a_persons_run_says_so_and_the_cli_replays_it():
    write = call("write_report", content=expected_report("demo-notes")) | {"thought": "easy"}
    ending = be_the_model.play("demo-notes", ["Sure! I will list.", LIST, json.dumps(write)]).ending
    played = json.loads(ending.artifact)
    assert played["evidence"]["model_adapter"] == "person"
    assert played["result"]["trace"][0]["observation"]["error"] == "malformed_action"
    assert json.loads(from_cli("--script s", s=ending.script))["result"] == played["result"]


def test_a_person_who_guesses_reaches_the_goal_and_fails_the_outcome():
    guess = json.dumps(call("write_report", content="All is well."))
    ending = be_the_model.play("demo-notes", [guess]).ending
    assert ending.view.ending.name == "goal_reached"
    assert dict(ending.scores)["outcome_passed"] is False
