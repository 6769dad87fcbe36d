import json
from base64 import b64encode

import pytest

from agent_learning import cli
from agent_learning.grading.exercises import find_exercise
from agent_learning.lessons.workshop import worked
from agent_learning.lessons.workshop.exercises import exercise_id
from agent_learning.lessons.workshop.stages import STAGES
from agent_learning.page import browser
from agent_learning.workshop import rounds
from agent_learning.workshop.check import Checker
from tests.workshop import grader
from tests.workshop.grader import PART_ONE


def ask(name, lang="en", **args):
    reply = json.loads(
        browser.handle(json.dumps({"call": f"workshop.{name}", "lang": lang, "args": args}))
    )
    assert "crashed" not in reply, reply["crashed"]
    return reply.get("value", reply)


def changed(stage, *replacements, shape="openai"):
    source = worked.source(stage, shape)
    for old, new in replacements:
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


@pytest.mark.parametrize("stage", PART_ONE)
def test_each_stage_is_failed_by_the_answer_before_it_at_a_place_that_exists(stage):
    checked = ask("check", source=worked.source(stage - 1), stage=7, shape="openai")
    assert checked["held"] == list(range(1, stage))
    failed = checked["failed"]
    view = failed["conversation"]
    assert (failed["stage"], view["fault"]["text"]) == (stage, failed["sentence"])
    assert view["scripted"]
    assert view["marked"] in (range(len(view["requests"])) or [None])


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_report_is_what_the_command_prints(lang, tmp_path, capsys):
    file = tmp_path / "agent.py"
    file.write_bytes(worked.source(3).replace("\n", "\r\n").encode("utf-8-sig"))
    assert cli.main(["workshop", "check", str(file), "--stage", "5", "--json"], lang=lang) == 1
    source = ask("file_text", data=b64encode(file.read_bytes()).decode())
    assert source == worked.source(3)
    checked = ask("check", lang, source=source, stage=5, shape="openai")
    assert checked["report"] == capsys.readouterr().out


@pytest.mark.parametrize(
    ("source", "unread"),
    [("def f(", True), ("x = 1\0", True), ("x = 1 / 0", False), ("", False)],
)
def test_a_file_that_python_cannot_read_is_told_from_one_that_fails(source, unread):
    assert ask("check", source=source, stage=3, shape="openai")["failed"]["unread"] is unread


def test_a_crash_shows_the_learners_prints_traceback_and_line():
    source = changed(1, ("    message = ", "    print('before')\n    message = "))
    source = source.replace("    return {", "    print('after')\n    1 / 0\n    return {")
    failed = ask("check", source=source, stage=1, shape="openai")["failed"]
    view = failed["conversation"]
    assert source.splitlines()[failed["line"] - 1] == "    1 / 0"
    assert [each["text"] for each in view["opening"]] == ["before\n"]
    assert [each["text"] for each in view["requests"][0]["afterwards"]] == ["after\n"]
    assert view["ending"][0]["text"].endswith("ZeroDivisionError: division by zero")


@pytest.mark.parametrize(("shape", "role"), [("openai", "tool"), ("anthropic", "user")])
def test_the_marked_message_is_the_one_at_fault_in_either_shape(shape, role):
    source = changed(7, ('f"Error: {problem}"', '"It went well."'), shape=shape)
    source = source.replace('"is_error": True', '"is_error": False')
    view = ask("check", source=source, stage=7, shape=shape)["failed"]["conversation"]
    marked = view["messages"][view["fault"]["message"]]
    assert (marked["role"], marked["parts"][0]["text"]) == (role, "It went well.")


def test_a_pass_shows_every_scenario_with_its_questions():
    views = ask("watch", source=worked.source(5), stage=5, shape="openai")
    assert len({view["title"] for view in views}) == len(grader.scenario_names(5))
    assert not any(view["fault"] for view in views)
    labels = {d["label"] for view in views for r in view["requests"] for d in r["afterwards"]}
    assert {label.split()[-1] for label in labels} == {"yes", "no"}


def passing_source(stage):
    return find_exercise(exercise_id(stage)).round_answer("x")["code"]


def passes_later_round(stage, source):
    return find_exercise(exercise_id(stage)).judge({"code": source, "round": "x"}).passed


@pytest.mark.parametrize("stage", STAGES)
def test_a_later_round_is_not_passed_by_a_constant(stage):
    seen, _ = grader.watch(passing_source(stage), grader.scenario_names(stage)[0])
    key = STAGES[stage].fact.__name__
    constant = f'"stop": "done", "{key}": ({seen.returned})["{key}"],'
    checker = Checker(worked.source(stage).replace('"stop": "done",', constant))
    assert rounds.check(checker, [STAGES[stage]]).failure.sentence.key == "grader.wrong_fact"


@pytest.mark.parametrize(
    ("stage", "value"),
    [
        (1, "message"),
        (3, 'sum(m["role"] == "tool" for turn in turns for m in turn)'),
        (
            4,
            'sum("error" in m["content"].lower() for t in turns for m in t if m["role"] == "tool")',
        ),
        (5, 'sum(turn[-1]["role"] == "user" for turn in turns)'),
        (
            6,
            '[m["tool_call_id"] for t in turns for m in t[1:] if m["content"].startswith("Error")]',
        ),
    ],
)
def test_a_later_round_is_passed_from_the_agents_own_history(stage, value):
    reported = f'"stop": "done", "{STAGES[stage].fact.__name__}": {value},'
    assert passes_later_round(stage, changed(7, ('"stop": "done",', reported)))
