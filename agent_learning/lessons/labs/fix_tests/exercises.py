"""The coding lab's exercises: predict five runs, write one edit, and explain."""

import re
from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from agent_learning.grading.answers import judge_run, unanswered
from agent_learning.grading.exercise import ROUND, Answer, Exercise, Field, Finding, Verdict
from agent_learning.labs.fix_tests import record
from agent_learning.labs.fix_tests.loop import Session, Settings
from agent_learning.labs.fix_tests.policies import ScriptedModel
from agent_learning.labs.fix_tests.runner import is_green, run_here
from agent_learning.labs.fix_tests.tools import Workspace
from agent_learning.lessons.labs.fix_tests.rounds import project_of, runs_of
from agent_learning.messages import Message
from agent_learning.view import one_line

ACTIVITY = "lab-fix-tests"


def _say(key: str, **params: object) -> Message:
    return Message(f"labs/fix_tests.{key}", **params)


def _prediction_fields(round_name: str = "") -> list[Field]:
    return [f for name, run in runs_of(round_name).items() for f in _run_fields(name, *run)]


def _run_fields(name: str, policy: str, settings: Settings) -> list[Field]:
    flags = f"--policy {policy} --max-turns {settings.max_turns}"
    flags += " --verify" * settings.verify + " --detect-repeats" * settings.detect_repeats
    stops = ["natural", "max_turns", "interrupted", "repeated"]
    heading = _say("run", name=name.upper())
    return [
        Field(f"{name}_stop", "choice", "stop", stops, heading=heading, code=flags),
        Field(f"{name}_turns", "number", _say("turns")),
        Field(f"{name}_passed", "choice", "tests_passed", ["true", "false"]),
    ]


@cache
def played(policy: str, settings: Settings) -> dict[str, Any]:
    session, model = Session(settings), ScriptedModel(policy)
    session.drive(model)
    return record.artifact(session, model.evidence)


def _facts(name: str, run: dict[str, Any]) -> dict[str, str]:
    return {
        f"{name}_stop": run["stop"],
        f"{name}_turns": str(len(run["turns"])),
        f"{name}_passed": one_line(run["tests_passed"]),
    }


def _outcomes(round_name: str = "") -> dict[str, str]:
    runs = runs_of(round_name).items()
    return {k: fact for name, run in runs for k, fact in _facts(name, played(*run)).items()}


def _judge(name: str, run: dict[str, Any], answer: Answer) -> Finding:
    say = partial(_say, name=name.upper())
    return judge_run(answer, _facts(name, run), record.trace_view(run), say)


def _grade_prediction(answer: Answer) -> Verdict:
    round_name = answer.get(ROUND, "")
    if unfinished := unanswered(answer, [field.name for field in _prediction_fields(round_name)]):
        return unfinished
    findings = [_judge(name, played(*run), answer) for name, run in runs_of(round_name).items()]
    return Verdict(all(finding.ok for finding in findings), findings)


def _edit_fields(round_name: str = "") -> list[Field]:
    files = project_of(round_name).files
    listing = "\n\n".join(f"# {path}\n{text}" for path, text in files.items())
    return [
        Field("path", "choice", "path", list(files), heading=_say("project"), code=listing),
        Field("old", "text", "old", help=_say("old_help")),
        Field("new", "text", "new"),
    ]


def _grade_edit(answer: Answer) -> Verdict:
    project = project_of(answer.get(ROUND, ""))
    workspace = Workspace(dict(project.files))
    arguments = {name: answer[name].replace("\r\n", "\n") for name in ("path", "old", "new")}
    if not (arguments["path"] and arguments["old"]):
        return Verdict(False, [Finding(False, _say("edit_blank"), "old")])
    (event,) = workspace.answer([{"name": "edit_file", "arguments": arguments}])
    if code := event["observation"].get("error"):
        advice = _say(code if code in ("no_match", "many_matches") else "edit_refused")
        return Verdict(False, [Finding(False, advice, "old", one_line(event["observation"]))])

    edited = {project.source: workspace.files[project.source]}
    report = run_here(project.files | edited)
    if is_green(report):
        if not is_green(unseen := run_here(edited | {"test_unseen.py": project.unseen_tests})):
            return Verdict(False, [Finding(False, _say("fits_the_tests"), "new", _failed(unseen))])
        return Verdict(True, [Finding(True, _say("edit_right"), code=one_line(report))])
    failures = _failed(report)
    key = "still_red" if arguments["path"] == project.source else "edited_tests"
    advice = _say(key, boundary=project.boundary, source=project.source)
    if re.search(r"\b(?:Syntax|Indentation|Tab)Error", failures):
        advice = _say("not_python" if arguments["new"].isascii() else "not_ascii")
    return Verdict(False, [Finding(False, advice, "new", failures)])


def _failed(report: Mapping[str, Any]) -> str:
    return "\n".join(f"{failure['test']}: {failure['error']}" for failure in report["failures"])


def _edit(old: str, new: str, path: str = "shipping.py") -> Answer:
    return {"path": path, "old": old, "new": new}


def _right_edit(round_name: str = "") -> Answer:
    project = project_of(round_name)
    return _edit(project.old, project.new, project.source)


EXERCISES = [
    Exercise(
        "lab-fix-tests-predict",
        ACTIVITY,
        2,
        "run",
        _prediction_fields(),
        _grade_prediction,
        worked=_outcomes,
        wrong=lambda: {
            "out of turns means failure": _outcomes() | {"a_passed": "false"},
            "natural means success": _outcomes() | {"b_passed": "true"},
            "the last reply is not a turn": _outcomes() | {"c_turns": "7"},
            "verifying cures repetition": _outcomes() | {"d_stop": "repeated"},
            "blank": {},
        },
        mastery=True,
        rounds=_prediction_fields,
        round_answer=_outcomes,
        earlier={1: dict},
    ),
    Exercise(
        "lab-fix-tests-edit",
        ACTIVITY,
        1,
        "run",
        _edit_fields(),
        _grade_edit,
        worked=_right_edit,
        wrong=lambda: {
            "matches twice": _edit("total > 5000", "total >= 5000"),
            "drops the indentation": _edit("> 5000:\nreturn 0", ">= 5000:\nreturn 0"),
            "edits the test": _edit("[500, 0, 0]", "[500, 500, 0]", "test_shipping.py"),
            "edits the other function": _edit('"standard"', '"tracked"'),
            "loses the indentation": _edit("> 5000:\n        return 0", ">= 5000:\nreturn 0"),
            "fits only the tests": _edit("> 5000:\n        return 0", "!= 4999:\n        return 0"),
            "never returns": _edit("return 500", "while True: pass"),
        },
        mastery=True,
        runs_code=True,
        rounds=_edit_fields,
        may_retry=True,
        round_answer=_right_edit,
    ),
    Exercise(
        "lab-fix-tests-why",
        ACTIVITY,
        1,
        "self",
        [
            Field("natural", "text", _say("why_natural")),
            Field("together", "text", _say("why_together")),
            Field("check_who", "check", _say("check_who"), heading=_say("checklist")),
            Field("check_evidence", "check", _say("check_evidence")),
            Field("check_example", "check", _say("check_example")),
        ],
        mastery=True,
    ),
]
