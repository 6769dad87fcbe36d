"""Whatever a file does, the check ends with a verdict and leaves the interpreter as it was."""

import json
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_learning.execution import watchdog
from agent_learning.lessons.workshop import worked
from agent_learning.messages import LANGUAGES, Refusal
from agent_learning.workshop import program
from tests.workshop import grader
from tests.workshop.odd_files import AGENT, ODD_FILES


def surroundings():
    return sys.stdin, sys.stdout, sys.stderr, time.sleep, os.scandir, os.listdir, Path.cwd()


@pytest.mark.parametrize("name", ODD_FILES)
def test_an_odd_file_fails_stage_one_with_its_cause(name):
    key, line, source = ODD_FILES[name]
    before = surroundings()
    report = grader.check(source)
    assert surroundings() == before
    failure = report.stages[0].failure
    assert (failure.sentence.key, failure.mark.line) == (f"grader.{key}", line)
    for lang in LANGUAGES:
        text = grader.as_json(report, lang)
        assert tempfile.gettempdir() not in text and "0x" not in text and "Errno" not in text


@pytest.mark.parametrize(("typed", "advice"), [("x\u3000= 1", "全角スペース"), ("f（)", "（")])
def test_a_full_width_character_is_named(typed, advice):
    said = grader.check(AGENT + typed).failure.sentence.text("ja")
    assert advice in said and "U+" not in said


def test_a_loop_that_slows_down_is_ended_by_the_clock(monkeypatch):
    monkeypatch.setattr(watchdog, "MAX_SECONDS", 0.05)
    monkeypatch.setattr(watchdog, "MAX_WORK", 10**12)
    failure = grader.check(AGENT + "while True: pass").failure
    assert failure.sentence.key == "grader.endless"


def test_a_failure_has_the_learners_own_traceback_and_prints():
    source = worked.source(3).replace(
        "    name, arg", "    print('calling', end='!')\n    name, arg"
    )
    conversation = grader.check("print('loaded')\n" + source).failure.conversation
    assert conversation.printed == "loaded\n"
    assert [exchange.printed for exchange in conversation.exchanges] == ["calling!"]
    lines = conversation.traceback.split("\n")
    assert [line.rpartition(" ")[2] for line in lines[1:-1:2]] == [
        "run_agent",
        "run_call",
        "read_file",
    ]
    assert lines[-1].startswith("FileNotFoundError: No such file or directory: '/home/you/project")


def test_printing_a_great_deal_changes_no_verdict_and_little_is_kept():
    source = worked.source(2).replace(
        "    messages = [", "    print('あ' * 10**6)\n    messages = ["
    )
    report = grader.check(source, 3)
    assert [stage.passed for stage in report.stages] == [True, True, False]
    assert len(report.failure.conversation.printed) == 4001


def test_what_is_logged_is_shown_in_a_later_scenario_too():
    source = "import logging\nlogging.basicConfig(level='INFO')\nlogging.info('loaded')\n"
    conversation = grader.check(source + worked.source(2)).failure.conversation
    assert conversation.printed == "INFO:root:loaded\n"


def test_a_request_is_kept_as_it_was_sent():
    conversation, _ = grader.watch(worked.source(3), "two-steps")
    assert [len(each.request["messages"]) for each in conversation.exchanges] == [2, 4, 6]


def test_ctrl_c_is_not_a_verdict():
    with pytest.raises(KeyboardInterrupt):
        grader.check("raise KeyboardInterrupt")


@settings(max_examples=60)
@given(
    st.binary(max_size=40) | st.text("def run_agent(a,b):\n\t\r\f'\"\\#あ\u3000").map(str.encode)
)
def test_any_bytes_are_refused_or_get_a_verdict(data):
    try:
        source = program.read_source(data)
    except Refusal:
        return
    assert json.loads(grader.as_json(grader.check(source), "ja"))["passed"] is False


@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
@settings(max_examples=60)
@given(st.data(), st.sampled_from(["", "None", "0", "[]", "host", "あ", "\u3000"]))
def test_a_working_file_with_one_word_changed_gets_a_verdict_with_a_reason(data, new):
    source = worked.source(3)
    word = data.draw(st.sampled_from([each.span() for each in re.finditer(r"\w+", source)]))
    report = grader.check(source[: word[0]] + new + source[word[1] :], 3)
    assert json.loads(grader.as_json(report, "ja"))["passed"] or report.failure.sentence.text("ja")
