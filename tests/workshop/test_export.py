"""The exported script, run by a Python that has the official SDK and nothing of the course."""

import importlib.metadata
import inspect
import json
import os
import subprocess
import sys
import typing
from pathlib import Path

import anthropic.types
import openai.types
import pytest
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming
from packaging.requirements import Requirement

from agent_learning.cli.usage import speaking
from agent_learning.labs.fix_tests.project import FILES
from agent_learning.lessons.workshop import worked
from agent_learning.messages import catalogue
from agent_learning.wire import relay, responses_shape
from agent_learning.workshop import export, host, project
from agent_learning.workshop.export.standalone import MODELS
from agent_learning.workshop.program import read_source
from agent_learning.workshop.running import programs
from tests.wire.loopback import Raw, says
from tests.workshop import grader
from tests.workshop.test_commands import FIXES, calls, repair

KEY = "sk-a-secret-of-some-length"


def needed_by(name):
    distribution = importlib.metadata.distribution(name)
    yield distribution
    for requirement in map(Requirement, distribution.requires or []):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield from needed_by(requirement.name)


@pytest.fixture
def run(tmp_path, server):
    """Links stand in for an install, which would need the network."""
    folder, library = tmp_path / "project", tmp_path / "library"
    project.write(folder, FILES)
    library.mkdir()

    def run(source, *words, shape="openai", sdk=True, typed="", **env):
        for distribution in needed_by(shape) if sdk else []:
            for top in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
                if not (library / top).exists():
                    (library / top).symlink_to(distribution.locate_file(top))
        (tmp_path / "my_agent.py").write_text(export.script(source, shape), encoding="utf-8")
        line = [sys._base_executable, "-S", "../my_agent.py", "Fix the tests.", *words]
        tests = "import test_scores as t; t.test_best_of_three(); t.test_60_passes()"
        line += ["--test-command", f'"{sys.executable}" -S -c "{tests}"']
        env = os.environ | {"PYTHONPATH": str(library)} | env
        return subprocess.run(
            line, cwd=folder, env=env, input=typed, capture_output=True, text=True
        )

    run.folder = folder
    return run


@pytest.mark.parametrize("shape", ["openai", "anthropic"])
def test_the_script_repairs_a_project_and_saves_its_messages(run, server, command, shape):
    project.write(run.folder, {".agent-runs/messages-1.json": "an earlier run"})
    server.answers = [says(shape, "Nothing is wrong."), *repair(shape)]
    # A learner's own names and start-up block must not get in the host's way.
    mine = "\nRun = Host = main = messages = None\nif __name__ == '__main__':\n    exit(9)\n"
    done = run(worked.source(7, shape) + mine, shape=shape, typed="y\ny\n")
    assert (done.returncode, done.stdout, done.stderr.count("[y/N]")) == (0, "Fixed.\n", 2)
    assert "IndexError" in json.dumps(server.requests[1]["messages"][-1])
    assert (run.folder / ".agent-runs/messages-1.json").read_text() == "an earlier run"
    assert "Fixed." in command("show", run.folder / ".agent-runs/messages-2.json").out


def test_on_responses_the_reasoning_goes_back_and_the_agent_is_unchanged(run, server):
    edits = [{"path": "scores.py", "old": old, "new": new} for old, new in FIXES]
    actions = [{"name": "edit_file", "arguments": edit} for edit in edits]
    server.answers = [responses_shape.mock_reply(n, "", each) for n, each in enumerate(actions)]
    server.answers.append(responses_shape.mock_reply(2, "Fixed.", None))
    first_items = server.answers[0]["output"]
    done = run(worked.source(7), "--responses", "--yes", "--model", "m")
    assert (done.stdout, set(server.paths)) == ("Fixed.\n", {"/v1/responses"})
    request = server.requests[1]
    assert request.keys() <= ResponseCreateParamsNonStreaming.__annotations__.keys()
    answer = {"type": "function_call_output", "call_id": "call_0", "output": "Edited scores.py."}
    assert request["input"][1:] == [*first_items, answer]
    assert request["tools"][0]["name"] == "list_files"


def test_in_text_mode_the_model_is_offered_no_tools_and_its_calls_still_run(run, server):
    edits = [f"Tool: edit_file\npath: scores.py\nold: {old}\nnew: {new}" for old, new in FIXES]
    server.answers = [says("openai", text) for text in [*edits, "Answer: Fixed."]]
    done = run(worked.source(7), "--mode", "text", "--yes")
    assert (done.returncode, done.stdout) == (0, "Fixed.\n")
    assert not any("tools" in request for request in server.requests)


def test_a_missing_sdk_or_a_refused_key_is_one_line(run, server):
    done = run(worked.source(1), sdk=False)
    assert done.returncode == 1 and done.stderr.strip().endswith("pip install openai")
    server.answers = [Raw(401, f"bad key {KEY}")]
    done = run(worked.source(1), OPENAI_API_KEY=KEY)
    assert done.returncode == 1 and "bad key [key]" in done.stderr
    assert "Traceback" not in done.stderr


def test_only_a_true_done_exits_0_and_no_ending_is_a_traceback(run, server):
    edit = calls("openai", "edit_file", path="scores.py", old="> 60", new="> 59 " + "#" * 9000)
    server.answers = [edit]
    done = run(worked.source(7), "--yes", "--max-request-bytes", "5000")
    assert (done.returncode, done.stdout) == (1, "stop: request_too_big\n")
    assert "--max-request-bytes" in done.stderr and "Traceback" not in done.stderr

    liar = """def run_agent(task, host):
        (host.workspace / "scores.py").write_text("")
        host.send({"messages": [{"role": "user", "content": task}]})
        return {"stop": "done", "answer": None}"""
    server.answers = [says("openai", "All is well.")]
    done = run(liar, "--yes")
    assert (done.returncode, done.stdout) == (1, "\n") and "None" not in done.stderr
    assert done.stderr.endswith("All is well.\nFiles changed (1): scores.py\nThe tests fail.\n")


def test_the_script_holds_the_learners_text_and_still_checks_and_exports(command):
    Path("agent.py").write_text(source := worked.source(2))
    assert command("workshop", "export", "agent.py", "--output", "agent.py").code == 2
    assert command("workshop", "export", "agent.py", "--output", "my_agent.py").code == 0
    script = Path("my_agent.py").read_text(encoding="utf-8")
    assert script.startswith(source) and "agent_learning" not in script
    assert grader.check(script, 2).passed
    assert export.script(script) == script


def test_the_script_carries_the_hosts_own_text_and_is_not_too_big_to_read():
    with speaking("ja"):
        script = export.script(worked.finished())
    for module in (host, relay, programs):
        assert inspect.getsource(module).replace("agent_learning", "agent_host") in script
    assert catalogue("host")["tests_fail"]["ja"] in script
    assert read_source(script.encode()) == script


def test_the_default_models_exist():
    known = repr(typing.get_args(openai.types.ChatModel)) + repr(anthropic.types.Model)
    assert [repr(name) in known for name in MODELS.values()] == [True, True]
