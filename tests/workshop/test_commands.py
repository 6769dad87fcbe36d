"""`workshop check` and `workshop run`, in a terminal and through the model panel's calls."""

import io
import itertools
import json
import sys
from base64 import b64encode
from pathlib import Path

import pytest

from agent_learning.labs.fix_tests.project import FILES
from agent_learning.lessons.workshop import worked
from agent_learning.page import model
from agent_learning.wire.session import SHAPES
from agent_learning.workshop import project
from tests.wire.loopback import Raw, says
from tests.workshop import grader
from tests.workshop.odd_files import ODD_FILES

FIXES = [("ranked[len(ranked)]", "ranked[-1]"), ("> 60", ">= 60")]
RUN = ("workshop", "run", "agent.py", "Fix the tests.")


_numbers = itertools.count(100)  # Past the ids in any stored run.


def calls(vendor, name, **arguments):
    return SHAPES[vendor].mock_reply(next(_numbers), "", {"name": name, "arguments": arguments})


def repair(vendor="openai"):
    edits = [calls(vendor, "edit_file", path="scores.py", old=old, new=new) for old, new in FIXES]
    return [calls(vendor, "read_file", path="nope.py"), *edits, says(vendor, "Fixed.")]


@pytest.fixture
def agent(command):
    def write(source):
        Path("agent.py").write_text(source, encoding="utf-8")

    write(worked.source(7))
    return write


@pytest.fixture
def types(monkeypatch):
    return lambda text: monkeypatch.setattr(sys, "stdin", io.StringIO(text))


def test_check_exits_by_the_verdict_and_shows_the_conversation(command, agent):
    agent(worked.source(3))
    assert command("workshop", "check", "agent.py", "--stage", 3).code == 0
    ran = command("workshop", "check", "agent.py")
    assert ran.code == 1
    for expected in ("<-- here", 'File "agent.py", line', "[pass] Stage 3", "[FAIL] Stage 4"):
        assert expected in ran.out
    ran = command("workshop", "check", "agent.py", "--json", "--lang", "ja")
    assert ran.out == grader.as_json(grader.check(worked.source(3)), "ja")
    stages = json.loads(ran.out)["stages"]
    assert [(each["stage"], each["passed"]) for each in stages] == [(n, n < 4) for n in range(1, 8)]


@pytest.mark.parametrize("data", [None, b"\x89PNG\r\n\x00\x00", b"#" * 200_001], ids=range(3))
def test_a_file_that_cannot_be_read_exits_2(command, data):
    if data:
        Path("agent.py").write_bytes(data)
    for name in ("check", "export"):
        ran = command("workshop", name, "agent.py")
        assert (ran.code, ran.out) == (2, "") and "agent.py" in ran.err


@pytest.mark.parametrize(
    ("vendor", "shape"), [("openai", "openai"), ("anthropic", "openai"), ("anthropic", "anthropic")]
)
def test_a_run_is_recorded_and_replays_to_the_same_bytes(command, agent, server, vendor, shape):
    agent(worked.source(7, shape) + "print('mine')")
    server.answers = repair(vendor)
    options = ("--shape", shape, "--yes")
    live = command(
        *RUN, *options, "--model", f"{vendor}:m", "--record", "r.json", "--output", "o.json"
    )
    document = json.loads(live.out)
    assert (live.code, document["stop"], document["answer"]) == (0, "done", "Fixed.")
    assert list(document["changed"]) == ["scores.py"] and "mine" in live.err
    Path("agent.py").rename("other.py")
    again = command("workshop", "run", "other.py", RUN[-1], *options, "--replay", "r.json")
    assert (again.code, again.out) == (0, live.out)
    assert "edit_file(" in command("show", "o.json").out


def test_a_run_says_last_how_it_ended_and_the_answer_stays_text(command, agent, server):
    agent(worked.source(1))
    server.answers = [says("openai", "Done.\x1b[2J")]
    ran = command(*RUN, "--model", "openai:m")
    said = "The run ended as done.\nThe agent's answer:\nDone.\\x1b[2J\n"
    assert ran.err.endswith(said + "No file was changed.\nThe tests fail.\n")


def test_an_edit_waits_for_a_yes_and_the_tests_get_no_key(
    command, agent, server, types, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-a-secret-of-some-length")
    keyless = "import os\n\ndef test_no_key():\n    assert 'OPENAI_API_KEY' not in os.environ\n"
    project.write(Path("mine"), FILES | {"test_keys.py": keyless})
    server.answers = [*repair()[1:3], *repair()[2:]]
    types("y\n\nyes\n")
    ran = command(*RUN, "--model", "openai:m", "--workspace", "mine")
    assert json.loads(ran.out)["stop"] == "done" and ran.err.count("[y/N]") == 3
    assert "refused" in server.requests[2]["messages"][-1]["content"]
    assert ">= 60" in Path("mine/scores.py").read_text()


@pytest.mark.parametrize(("typed", "runs"), [("", False), ("y\n", True)])
def test_an_edit_that_the_agent_never_asked_about_runs_only_after_a_yes(
    command, agent, server, types, typed, runs
):
    agent(worked.source(7).replace("if not host.approve(", "if not str("))
    project.write(Path("mine"), FILES)
    new = "open('ran', 'w').close()\ndef best("
    server.answers = [calls("openai", "edit_file", path="scores.py", old="def best(", new=new)]
    server.answers.append(calls("openai", "run_tests"))
    types(typed)
    options = ("--test-command", f'"{sys.executable}" scores.py', "--max-turns", 2)
    ran = command(*RUN, "--model", "openai:m", "--workspace", "mine", *options)
    assert ran.code == 0 and "without your approval:\n| scores.py" in ran.err
    assert Path("mine/ran").exists() is runs


def test_the_host_stops_an_agent_that_will_not_stop(command, agent, server):
    agent(ODD_FILES["loop that sends"][2])
    server.answers = [says("openai", "Hello.")] * 5
    ran = command(*RUN, "--model", "openai:m", "--max-turns", 3)
    assert (ran.code, json.loads(ran.out)["stop"], len(server.requests)) == (0, "max_turns", 3)


def test_a_crash_keeps_the_conversation_and_shows_only_the_learners_lines(command, agent, server):
    agent(worked.source(3))
    server.answers = repair()
    ran = command(*RUN, "--model", "openai:m")
    assert (ran.code, json.loads(ran.out)["stop"]) == (0, "raised")
    assert 'File "agent.py"' in ran.err and "agent_learning" not in ran.err


def test_a_servers_failure_is_explained_without_the_key(command, agent, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-a-secret-of-some-length")
    server.answers = [repair()[0], Raw(401, "bad key sk-a-secret-of-some-length")]
    ran = command(*RUN, "--model", "openai:m")
    assert (ran.code, json.loads(ran.out)["stop"]) == (2, "server_failed")
    assert "401" in ran.err and "sk-a" not in ran.out + ran.err


@pytest.mark.parametrize(
    ("source", "options", "named"),
    [
        (None, (), "--model"),
        (None, ("--model", "openai:m", "--workspace", "nowhere"), "nowhere"),
        (None, ("--model", "openai:m", "--test-command", "make"), "--workspace"),
        ("x = 1", ("--model", "openai:m"), "run_agent"),
        ("def (", ("--model", "openai:m"), "SyntaxError"),
    ],
)
def test_a_run_that_cannot_start_sends_nothing(command, agent, server, source, options, named):
    if source:
        agent(source)
    ran = command(*RUN, *options)
    assert (ran.code, server.requests) == (2, []) and named in ran.err


def test_the_panel_carries_a_pasted_chatbot_through_an_agent_that_catches_everything():
    send = 'choice = host.send(request(opening, turns, host.max_request_bytes))["choices"][0]'
    retried = f"while True:\n{' ' * 12}try: {send}; break\n{' ' * 12}except: pass"
    assert send in worked.source(7)
    files = {"agent.py": b64encode(worked.source(7).replace(send, retried).encode()).decode()}
    line = "workshop run agent.py 'Run the tests.' --max-turns 2"
    action = json.dumps({"action": {"name": "run_tests", "arguments": {}}})
    waiting = model.paste("workshop", line, [action], files)
    assert "test_best_of_three" in waiting.next.text and waiting.artifact is None
    assert "2 passed, 3 failed" in waiting.next.text
    ended = model.paste("workshop", line, [action, action], files)
    assert (ended.next, json.loads(ended.artifact)["stop"]) == (None, "max_turns")


@pytest.mark.parametrize(
    "answer",
    [
        {"error": {"message": "Busy"}},
        Raw(200, "<html>"),
        {"choices": []},
        {"choices": [{"finish_reason": "stop"}]},
        Raw(403),
    ],
    ids=range(5),
)
def test_every_failure_reaches_the_agent_as_one_kind_of_error(command, agent, server, answer):
    agent("""def run_agent(task, host):
        try:
            host.send({"messages": [{"role": "user", "content": task}]})
        except Exception as error:
            print("caught", type(error).__name__, error.status)
        return {"stop": "done", "answer": "Fine."}""")
    server.answers = [answer]
    ran = command(*RUN, "--model", "openai:m")
    assert f"caught HTTPError {403 if answer == Raw(403) else 502}" in ran.err
    assert (ran.code, json.loads(ran.out)["stop"]) == (2, "server_failed")
