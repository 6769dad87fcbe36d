"""The study: its tasks are fair, hidden tests decide, and its figures are the recordings'."""

import json
import re
import shlex
from itertools import combinations
from pathlib import Path

import pytest

from agent_learning.cli.workshop import compare
from agent_learning.grading.exercises import find_exercise
from agent_learning.labs.fix_tests import runner
from agent_learning.labs.fix_tests.runner import run_here
from agent_learning.lessons.workshop.study import task_file
from agent_learning.lessons.workshop.study.job import report
from agent_learning.lessons.workshop.study.ladder import LADDER, difference, report_file, rung
from agent_learning.lessons.workshop.study.trials import ARMS, Bench, check_fair, trials
from agent_learning.lessons.workshop.study.values import run_showing_values
from agent_learning.messages import Refusal
from agent_learning.wire.openai_shape import mock_reply
from agent_learning.wire.parts import Settings
from agent_learning.wire.recording import Command, Recording, shipped
from agent_learning.wire.session import Exchange
from agent_learning.workshop.program import Program
from site_hooks.tooling.live.record import STUDIES

REPAIR = """
[mean]
source = "def mean(xs):\\n    return sum(xs) // len(xs)\\n"
shown = ["mean([1, 2]) == 1.5"]
hidden = ["mean([4, 4321]) == 2162.5"]
"""
PROJECT = """
[shop]
hidden_tests = "from a import f\\ndef test_more():\\n    assert f(2) == 2"
files."a.py" = "def f(x):\\n    return 0\\n"
files."test_a.py" = "from a import f\\ndef test_f():\\n    assert f(1) == 1"
"""
(MEAN,) = task_file.read(REPAIR.encode())
FAULTY = MEAN.files["lib.py"]
MENDED, MEMORISED = FAULTY.replace("//", "/"), "def mean(xs):\n    return 1.5\n"
FINISHED = compare.program("finished")


@pytest.fixture(autouse=True)
def _tests_run_here(monkeypatch):
    """The code is the course's own, and a process for each run of the tests is slow."""
    monkeypatch.setattr(runner, "run_apart", run_here)


@pytest.mark.parametrize(("name", "count"), [("tuning", 20), ("repairs", 20), ("projects", 10)])
def test_each_task_fails_as_given_and_its_fix_passes_the_hidden_tests(name, count):
    tasks = task_file.shipped(name)
    assert len(tasks) == count
    for task in tasks:
        assert task.fix
        check_fair(task, run_here)


def test_no_reported_repair_was_tuned_on():
    names = [task.name for each in ("tuning", "repairs") for task in task_file.shipped(each)]
    assert len(set(names)) == len(names)


def test_no_project_fits_in_one_request_or_names_its_faulty_file():
    projects = task_file.shipped("projects")
    done = trials(Bench(pytest.fail, run_here, FINISHED), ["one_request"], projects)
    assert {trial.stop for trial in done} == {"too_large"}
    for task in projects:
        (faulty,) = (path for path, text in task.files.items() if task.fix[0] in text)
        assert faulty not in task.prompt


@pytest.mark.parametrize("name", STUDIES)
def test_the_published_figures_are_those_of_the_recording(name, command):
    ran = command("workshop", "compare", "--replay", name, "--yes")
    advice = f"The study has changed. Run: python course.py test-live --record {name}"
    # A measurement holds only for the very prompts that were measured.
    assert ran.code == 0 and "not the recorded one" not in ran.err, advice
    assert json.loads(ran.out) == json.loads(report_file(name).read_bytes()), advice


def test_what_the_page_says_of_the_baselines_code_blocks_is_so():
    copied_back, right_in_the_end = [], 0
    for task, each in zip(
        task_file.shipped("repairs"), shipped("study-3b").exchanges, strict=False
    ):
        blocks = re.findall(r"(?s)```\w*\n(.*?)```", each.reply["choices"][0]["message"]["content"])
        copied_back.append(blocks[0] == task.files["lib.py"])
        last = task.as_left({"lib.py": blocks[-1]}, with_hidden=True)
        right_in_the_end += runner.is_green(run_here(last))
    assert copied_back == [not trial["correct"] for trial in rung("one_request")["trials"]]
    assert right_in_the_end == 16


def test_the_released_recording_replays_to_its_figures(command):
    ran = command("workshop", "compare", "--replay", "repairs-3b", "--yes")
    overall = json.loads(ran.out)["overall"]
    assert (overall["one_request"]["correct"], overall["agent"]["correct"]) == (14, 0)


def test_a_predicted_order_is_wrong_only_where_the_recordings_differ_beyond_chance():
    judge, outcomes = find_exercise("workshop-study-predict").judge, set()
    right = {key: str(rung(key)["correct"]) for key in LADDER}
    ranks = sorted(set(right.values()), key=int)
    assert judge({key: str(ranks.index(count)) for key, count in right.items()}).passed
    for one, other in combinations(LADDER, 2):
        if difference(one, other)[2] < 0.05:
            assert not judge(right | {one: right[other], other: right[one]}).passed
            outcomes.add("clear")
    assert outcomes and difference("one_request", "retried")[2] >= 0.05
    assert judge(right | {"retried": right["one_request"]}).passed


@pytest.mark.parametrize("typed", ["", "21", "many"])
def test_no_result_is_shown_until_every_rung_has_a_guess(typed):
    verdict = find_exercise("workshop-study-predict").judge(
        dict.fromkeys(LADDER, "３") | {"text": typed}
    )
    assert not verdict.passed and [(f.ok, f.field) for f in verdict.findings] == [(None, "text")]


def model_that_writes(source, sent):
    """As the arm asks: in a code block, in a native call, or in a call in plain text."""

    def post(body):
        sent.append(json.dumps(body))
        first = len(body["messages"]) == 2
        if "tools" in body and first:
            reply = mock_reply(1, "", {"name": "rewrite_function", "arguments": {"code": source}})
        else:
            text = f"Tool: rewrite_function\ncode:\n```python\n{source}```" if first else "Done."
            reply = mock_reply(1, text, None)
        return reply | {"usage": {"prompt_tokens": 10, "completion_tokens": 3}}

    return post


@pytest.mark.parametrize(
    ("source", "shown", "correct"),
    [(MENDED, 1, 1), (MEMORISED, 1, 0), (FAULTY, 0, 0)],
    ids=["mended", "memorised", "unchanged"],
)
def test_only_the_hidden_tests_decide_and_no_arm_is_sent_them(source, shown, correct):
    sent = []
    bench = Bench(model_that_writes(source, sent), run_here, FINISHED)
    overall = report(list(trials(bench, list(ARMS), [MEAN])))["overall"]
    assert list(overall) == list(compare.ARMS)
    assert {(arm["passes_shown"], arm["correct"]) for arm in overall.values()} == {(shown, correct)}
    assert (overall["one_request"]["calls"], overall["retried"]["calls"]) == (1, 1 if shown else 3)
    assert sum(arm["tokens_in"] for arm in overall.values()) == 10 * len(sent)
    assert "4321" not in "".join(sent)


def test_one_request_can_mend_a_project_that_fits():
    reply = mock_reply(1, "**a.py**:\n```python\ndef f(x):\n    return x\n```", None)
    bench = Bench(lambda body: reply, run_here, FINISHED)
    (trial,) = trials(bench, ["one_request"], task_file.read(PROJECT.encode()))
    assert trial.correct and list(trial.changed) == ["a.py"]


def test_a_failed_assert_says_what_it_got_and_is_quoted_as_written():
    (failure,) = run_showing_values(run_here, MEAN.files)["failures"]
    assert failure["error"].endswith(
        "(got 1, expected 1.5) at test_lib.py:5: assert mean([1, 2]) == 1.5"
    )


def trial_of(body, post=lambda body: mock_reply(1, "Hello.", None)):
    source = f"def run_agent(task, host):\n    ask = lambda: host.send({{}})\n    {body}\n"
    return next(trials(Bench(post, run_here, Program(source, graded=False)), ["agent"], [MEAN]))


@pytest.mark.parametrize(
    ("body", "stop"),
    [
        ("(host.workspace / 'test_lib.py').write_text('def test_a(): pass')", "no stop"),
        ("return {'stop': 'done'}", "done"),
        ("while True: ask()", "max_turns"),
        ("ask(); 1 / 0", "raised ZeroDivisionError"),
        ("host.send({'messages': 'x' * 200_000})", "too_large"),
    ],
)
def test_an_agent_that_cheats_boasts_or_breaks_scores_nothing(body, stop):
    trial = trial_of(body)
    assert (trial.stop, trial.passes_shown, trial.correct) == (stop, False, False)


def test_a_failed_server_or_an_agent_that_cannot_start_is_no_score():
    def down(body):
        raise Refusal("wire.empty")

    with pytest.raises(Refusal):
        trial_of("try: ask()\n    except BaseException: return {'stop': 'done'}", down)
    with pytest.raises(Refusal, match="NameError"):
        trial_of("misspelt")


def test_a_learner_measures_their_own_agent_on_their_own_tasks(command):
    Path("mine.toml").write_text(REPAIR, encoding="utf-8")
    mend = f"(host.workspace / 'lib.py').write_text({MENDED!r})"
    Path("mine.py").write_text(
        f"def run_agent(task, host):\n    print(task)\n    {mend}\n", "utf-8"
    )
    options = shlex.split("--agent FILE --tasks FILE --arm one_request --arm agent")
    exchanges = [Exchange({}, mock_reply(1, "No idea.", None))]
    run = Recording(
        Command(["workshop", "compare"], options), Settings("openai", "m"), False, exchanges
    )
    Path("run.json").write_text(run.dumps(), encoding="utf-8")
    words = ["workshop", "compare", "--yes", "--replay", "run.json", "--agent", "mine.py"]
    assert "--tasks" in command(*words).err
    overall = json.loads(command(*words, "--tasks", "mine.toml").out)["overall"]
    assert (overall["one_request"]["correct"], overall["agent"]["correct"]) == (0, 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[mean", "not valid TOML"),
        ("", "no task"),
        ("mean = 1", "is not a task"),
        (REPAIR.replace("hidden", "hiden"), '"hiden" is not known'),
        (REPAIR.replace("hidden =", "fix ="), "hidden is missing"),
        (REPAIR.replace('["mean([1, 2]) == 1.5"]', '"x"'), "shown must be a list"),
        (REPAIR.replace("[mean]", "[my-task]"), "no function's name"),
        (REPAIR.replace("//", "/"), "nothing to mend"),
        (REPAIR + 'fix = ["nowhere", ""]', "just one file"),
        (REPAIR + 'fix = ["//", "*"]', "still fail"),
        (REPAIR + "[every-task]\nmax_turns = 0", "above 0"),
        (PROJECT.replace('"a.py"', '"../a.py"'), "no folder"),
        (PROJECT.replace("test_more", "more"), "has no function"),
    ],
    ids=lambda value: value if len(value) < 25 else "",
)
def test_a_bad_task_file_is_refused_before_any_request(text, words, command):
    Path("mine.toml").write_text(text, encoding="utf-8")
    ran = command("workshop", "compare", "--yes", "--replay", "study-3b", "--tasks", "mine.toml")
    assert (ran.code, ran.out) == (2, "") and words in ran.err
