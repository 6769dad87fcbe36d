"""`workshop check` in its own process, and `workshop answer`."""

import json
from pathlib import Path

import pytest

from agent_learning.cli.workshop import check
from agent_learning.lessons.workshop import worked
from tests.workshop.odd_files import AGENT


def checked(command, source, stage=1):
    Path("agent.py").write_text(source, "utf-8")
    ran = command("workshop", "check", "agent.py", "--stage", stage, "--json")
    failures = [each["failure"] for each in json.loads(ran.out)["stages"] if each["failure"]]
    assert ran.code == len(failures)
    return failures[0]["sentence"] if failures else "passed"


@pytest.mark.parametrize("line", ["__import__('queue').Queue().get()", "sum(iter(int, 1))"])
def test_what_the_watchdog_cannot_end_is_ended_at_its_line(command, monkeypatch, line):
    monkeypatch.setattr(check, "MAX_WAIT_SECONDS", 1)
    assert "stopped at line 2" in checked(command, AGENT + line)


def test_ending_the_process_fails_the_stage_that_was_running(command):
    source = worked.source(3).replace(
        "    name, arg", "    __import__('os')._exit(0)\n    name, arg"
    )
    assert "os._exit" in checked(command, source, 3)
    assert "[pass] Stage 1: Ask\n[FAIL] Stage 2" in command("workshop", "check", "agent.py").out


def test_a_right_file_passes_with_a_live_thread_no_keys_and_a_prompt_beside_it(
    command, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    Path("prompt.txt").write_text("Be brief.")
    start = f"""\
import os, pathlib, sys, threading
threading.Thread(target=threading.Event().wait).start()
sys.stdin.reconfigure(encoding="utf-8")
assert "OPENAI_API_KEY" not in os.environ and str(pathlib.Path.home()) != {str(Path.home())!r}
assert open("prompt.txt").read() == pathlib.Path(__file__).with_name("prompt.txt").read_text()
"""
    assert checked(command, start + worked.source(1)) == "passed"


def test_a_stage_of_part_two_is_checked_with_part_one_and_no_other(command):
    Path("agent.py").write_text(command("workshop", "answer", 12).out, "utf-8")
    ran = command("workshop", "check", "agent.py", "--stage", 12, "--json")
    stages = [each["stage"] for each in json.loads(ran.out)["stages"]]
    assert (ran.code, stages) == (0, [1, 2, 3, 4, 5, 6, 7, 12])


def test_answer_prints_the_finished_agent_in_either_language_and_refuses_no_stage(command):
    assert command("workshop", "answer", "all", "--lang", "ja").out == worked.finished("ja")
    ran = command("workshop", "answer", 99)
    assert (ran.code, ran.out) == (2, "") and "all" in ran.err
