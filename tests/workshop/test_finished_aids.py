"""What the finished agent does for a small model, beyond what the stages ask."""

import json

import pytest

from agent_learning.lessons.workshop.finished import Agent
from agent_learning.workshop import project
from agent_learning.workshop.host import Host

FILES = {
    "cart.py": "def total(x):\r\n    return x + Tax().on(x)\r\n\r\n\r\ndef unused():\r\n    pass",
    "tax.py": "class Tax:\n    @staticmethod\n    def on(x):\n        return x\ndef unused(): 1\n",
    "test_cart.py": "def total(): 'a test'\n",
    ".secret.py": "def total(): 'a key'\n",
    "broken.py": "def total(:\n",
}


@pytest.fixture
def agent(tmp_path):
    project.write(tmp_path, FILES)
    (tmp_path / "latin.py").write_bytes(b"# coding: latin-1\ndef total(): '\xe9'\n")
    tests = {"passed": False, "output": "assert total(10) == 11"}
    host = Host(send=pytest.fail, workspace=tmp_path, approve=bool, run_tests=lambda: tests)
    return Agent(host, iter([]))


def use(agent, name, **arguments):
    call = {"id": "a", "function": {"name": name, "arguments": json.dumps(arguments)}}
    return agent.answer(call)["content"]


def test_the_opening_follows_calls_from_the_failure_and_shows_nothing_else(agent):
    opening = agent.briefing()
    assert all(part in opening for part in ("total(10) == 11", "def total(x)", "def on(x)"))
    assert not any(part in opening for part in ("unused", "a test", "a key"))


def test_the_opening_shows_the_function_that_raised(agent):
    agent.host.run_tests = lambda: {"passed": False, "output": "TypeError at tax.py:4: return x"}
    assert "def on(x)" in agent.briefing() and "def total" not in agent.briefing()


def test_the_opening_leaves_room_for_the_work(agent):
    project.write(agent.root, {"cart.py": "def total(x):\n" + "    x += 1\n" * 5000})
    assert len(agent.briefing()) < 100


def test_a_function_is_replaced_where_it_stands_and_the_tests_run(agent):
    agent.briefing()
    code = "def total(x):\n    return Tax().on(x) + x\n@staticmethod\ndef on(x):\n    return 1"
    assert "The tests fail" in use(agent, "rewrite_function", code=code)
    for path, old, new in (
        ("cart.py", "x + Tax().on(x)", "Tax().on(x) + x"),
        ("tax.py", "return x", "return 1"),
    ):
        assert (agent.root / path).read_bytes().decode() == FILES[path].replace(old, new)


@pytest.mark.parametrize(
    "code", ["def unused(): 2", "def new(): 2", "x = 1", "def on(:", "def on(x):\n    return x"]
)
def test_a_function_that_is_ambiguous_unknown_broken_or_unchanged_is_refused(agent, code):
    agent.briefing()
    before = project.read(agent.root)
    assert use(agent, "rewrite_function", code=code).startswith("Error")
    assert project.read(agent.root) == before


def test_an_edit_must_follow_a_read_and_leave_python_as_python(agent):
    assert "not read" in use(agent, "rewrite_function", code="def on(x): 1")
    use(agent, "read_file", path="tax.py")
    assert "no longer be Python" in use(agent, "edit_file", path="tax.py", old="Tax:", new="Tax")
    use(agent, "read_file", path="broken.py")
    assert "Edited" in use(agent, "edit_file", path="broken.py", old="(:", new="():")
