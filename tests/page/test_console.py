"""The console's Python side."""

import sys

import pytest

from agent_learning.execution.output import MAX_OUTPUT_CHARS, capturing
from agent_learning.messages import Refusal
from agent_learning.page import console


@pytest.fixture(autouse=True)
def fresh_namespace(monkeypatch):
    monkeypatch.setattr(console, "_namespace", {})


def test_names_persist_and_a_last_expression_is_shown():
    assert console.run("def double(n):\n\n    return 2 * n\n\nx = double(4)").output == ""
    assert console.run("print('x is')\nstr(x)").output == "x is\n'8'\n"
    assert console.run("_ * 2").output == "'88'\n"


@pytest.mark.parametrize(
    "pasted",
    [
        "    for n in (1, 2):\r\n\r\n        print(n)\r\n",
        ">>> for n in (1, 2):\n...     print(n)\n...\n1\n2\n",
        ">>>\xa0for n in (1, 2):\n...\xa0\xa0 \xa0 print(n)\n1\n... more\n",
        "\xa0 for\xa0n in (1,\xa02):  # it's\n\xa0\xa0 \xa0 print(n)",
        "print(len('\xa0'.strip(' ')))\nprint(\xa0ord('''\n\xa0'''[1]) // 80)",
        "\n\xa0 >>>\u3000print(1)\n  1\n  >>>print(2)",
        ">>> n = 1\n>>> n\n1\n>>> None\n>>> _ + 1\n2\n>>> ",
        ">>> for n in (1, 2):\n...     n\n",
        '$ python3\nPython 3.12.1 (main)\nType "help" for more.\n>>> 1\n1\n>>> 2',
        "Python 3.12.1 (main)\n>>> 1\n1\n>>> 2",
    ],
)
def test_what_copying_adds_is_taken_off(pasted):
    assert console.run(pasted).output == "1\n2\n"


def test_a_program_shows_only_its_last_value():
    assert console.run("'a docstring'\n1\nfor n in (2,): n\n3").output == "3\n"
    assert console.run("# nothing") == console.run(">>>") == console.run("x = 1")


SLOW = """
import asyncio

async def slow(name, seconds):
    await asyncio.sleep(seconds)
    print(name)
    return name

async def both():
    return await asyncio.gather(slow("a", 0.02), slow("b", 0))
"""


@pytest.mark.parametrize(
    "source",
    [
        "asyncio.run(both())",
        "await both()",
        "task = asyncio.create_task(both())\nawait task",
        "found = await both()\nfound",
        ">>> await both()\nb\na",
        "L = asyncio.get_event_loop()\nfound = L.run_until_complete(both())\nL.close()\nfound",
    ],
)
def test_asynchronous_code_runs_to_its_end_each_time(source):
    console.run(SLOW)
    for _ in range(2):
        outcome = console.run(source)
        assert (outcome.output, outcome.error) == ("b\na\n['a', 'b']\n", None)


def test_asynchronous_code_fails_in_plain_words():
    console.run(SLOW)
    assert "wait for ever" in console.run("await asyncio.Event().wait()").error
    assert "TimeoutError" in console.run("await asyncio.wait_for(slow('a', 99), 0)").error
    error = console.run("await slow('a', 0) / 2").error
    assert "await slow('a', 0) / 2" in error
    assert "base_events" not in error


def test_output_can_be_dropped_without_ending_the_code():
    with capturing() as output:
        print("x" * MAX_OUTPUT_CHARS)
        print("more")
    assert (output.cut, output.text) == (True, "x" * MAX_OUTPUT_CHARS)


def test_a_traceback_shows_the_learners_lines_from_earlier_runs_and_none_of_ours():
    console.run("def fail():\n    return 1 / 0")
    outcome = console.run("print('before')\nfail()")
    assert outcome.output == "before\n"
    assert "return 1 / 0" in outcome.error
    assert outcome.error.endswith("ZeroDivisionError: division by zero\n")
    assert "execution" not in outcome.error


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("print(", "SyntaxError"),
        ("x = （1）", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("input()", "EOFError"),
        ("def f(): f()\nf()", "RecursionError"),
        ("raise ValueError('x' * 10**6)", "ValueError"),
    ],
)
def test_no_error_escapes(source, error):
    outcome = console.run(source)
    assert error in outcome.error
    assert len(outcome.error) < 2 * MAX_OUTPUT_CHARS


def test_endless_printing_is_cut_off_and_the_names_survive():
    stdout = sys.stdout
    outcome = console.run("n = 0\nwhile True:\n  try: n += 1; print(n)\n  except Exception: pass")
    assert (outcome.cut, outcome.error, len(outcome.output)) == (True, None, MAX_OUTPUT_CHARS)
    assert console.run("n > 1000").output == "True\n"
    assert sys.stdout is stdout


def test_a_lone_surrogate_is_spelt_out():
    assert console.run(r"print('\ud800')").output == "\\ud800\n"


def test_source_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="smaller parts"):
        console.run("#" * (console.MAX_SOURCE_CHARS + 1))


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("print（1）", "needs ( here, not （"),
        ("print(“a”)", 'needs " here'),
        ("if True:\n\u3000pass", "full-width space"),
    ],
)
def test_a_character_from_an_input_method_is_explained(source, advice):
    assert advice in console.run(source).error


def test_a_control_character_is_not_blamed_on_an_input_method():
    assert "full-width" not in console.run("\x1b[31mprint(1)").error
