"""The model panel's Python, called as the worker calls it."""

import json
import re
import shlex
from base64 import b64encode
from pathlib import Path

import pytest

from agent_learning.lessons.workshop import worked
from agent_learning.page import browser
from tests.wire.loopback import calls, says

ROOT = Path(__file__).parents[2]
SERVER = {"vendor": "openai", "model": "m", "mode": "tools", "address": "http://localhost:1"}


def call(name, /, **args):
    return json.loads(browser.handle(json.dumps({"call": f"model.{name}", "args": args})))


def test_a_pasted_run_asks_for_one_reply_at_a_time():
    def after(*replies):
        line = "evaluate --fixture demo-notes --max-steps 2"
        return call("paste", panel="evaluate", command=line, replies=replies)["value"]

    assert "list_notes" in after()["next"]["text"]
    fenced = '```json\r\n{"name": "list_notes", "arguments": {}}\r\n```\r\n'
    assert "monday.txt" in after(fenced)["next"]["text"]

    assert "monday.txt" in after(f"Sure! {fenced}Tell me the result.")["next"]["text"]

    ended = after(fenced, "Sure!")
    assert (ended["next"], ended["scores"]["outcome_passed"]) == (None, False)
    assert [event["ok"] for event in ended["view"]["events"]] == [True, False]
    evidence = json.loads(ended["artifact"])["evidence"]
    assert (evidence["model_adapter"], evidence["network"]) == ("pasted-replies", "disabled")


@pytest.mark.parametrize(
    ("vendor", "address", "url"),
    [
        ("openai", "http://localhost:1", "http://localhost:1/v1/chat/completions"),
        ("openai", "http://localhost:1/api/v2/", "http://localhost:1/api/v2/chat/completions"),
        ("openai", "https://api.openai.com/v1", "https://api.openai.com/v1/responses"),
        ("anthropic", "http://localhost:1/v1", "http://localhost:1/v1/messages"),
        ("openai", "http://a:1/v1/chat/completions/", "http://a:1/v1/chat/completions"),
        ("anthropic", "http://localhost:1/v1/messages", "http://localhost:1/v1/messages"),
        ("anthropic", "http://localhost:1/", "http://localhost:1/v1/messages"),
    ],
)
def test_the_page_is_told_where_to_post(vendor, address, url):
    server = {"vendor": vendor, "model": "m", "mode": "tools", "address": address}
    asked = call("converse", panel="react", command="lab react Why?", replies=[], **server)
    assert asked["value"]["next"]["url"] == url


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("lab fix-tests", "runs only these commands"),
        ("evaluate --replay x", "Take --replay out"),
        ("evaluate --fixture japanese-notes", "answers another task"),
        ("evaluate --max-tokens 9", "only when the replies come from your server"),
        ("evaluate --help", "shows no help"),
        ("evaluate --max-steps many", "Give a whole number"),
    ],
)
def test_a_command_that_does_not_fit_says_why(line, words):
    answer = call("replay", panel="evaluate", command=line, name="notes-3b-json")
    assert words in (answer.get("refused") or answer["value"]["failure"])


@pytest.mark.parametrize("reply", ["\ud800", "x" * 2**21], ids=["surrogate", "huge"])
def test_an_impossible_paste_is_refused(reply):
    replies = [f"Act: FINISH: {reply}"]
    outcome = call("paste", panel="react", command="lab react Why?", replies=replies)["value"]
    assert outcome["failure"] and (outcome["calls"], outcome["artifact"]) == (0, None)


@pytest.mark.parametrize(
    ("panel", "line", "source", "replies", "asked"),
    [
        (
            "task",
            "run --task mine.py",
            "docs/examples/own_task/stock.py",
            [calls("responses", "stock", item="bolt"), calls("responses", "answer", count=7)],
            "How many of the item bolt",
        ),
        (
            "workshop",
            "workshop run agent.py 'Which files?'",
            "agent_learning/lessons/workshop/loop/worked.py",
            [calls("responses", "list_files"), says("responses", "Two.")],
            "Which files?",
        ),
    ],
)
def test_a_learner_s_file_runs_in_the_panel_and_its_replay_command_gives_the_same_bytes(
    panel, line, source, replies, asked, command
):
    name, code = next(word for word in line.split() if ".py" in word), (ROOT / source).read_bytes()
    job = {"panel": panel, "command": f"{line} --api responses", **SERVER}
    job["files"] = {name: b64encode(code).decode()}
    first = call("converse", replies=[], **job)["value"]
    assert asked in first["next"]["body"] and first["failure"] is None

    ended = call("converse", replies=[json.dumps(reply) for reply in replies], **job)["value"]
    assert (ended["next"], ended["calls"]) == (None, 2)
    assert (ended["conversation"] is not None) == (panel == "workshop")
    Path(name).write_bytes(code)
    Path("recording.json").write_text(ended["recording"], "utf-8")
    again = command(*shlex.split(ended["replay_command"])[1:])
    assert (again.out, "not the recorded one" in again.err) == (ended["artifact"], False)
    kept = {"data": b64encode(ended["recording"].encode()).decode(), "files": job["files"]}
    opened = call("replay", panel=panel, command=line, **kept)["value"]
    assert opened["recording"] == ended["recording"]


def test_the_panel_says_why_a_task_s_check_failed():
    code = (ROOT / "docs/examples/own_task/stock.py").read_bytes().replace(b"read_text", b"read")
    job = {"command": "evaluate --task t.py", "files": {"t.py": b64encode(code).decode()}}
    reply = json.dumps({"name": "answer", "arguments": {"count": 7}})
    ended = call("paste", panel="task", replies=[reply], **job)["value"]
    assert "check raised an exception" in ended["notice"]


ACTION = '{"action": {"name": "read_file", "arguments": {"path": "scores.py"}}}'


@pytest.mark.parametrize(
    ("pasted", "outcome"),
    [
        ("Let me look.\n\n**Tool:** read_file\npath: scores.py", "def is_valid"),
        ("Sure:\n```\nTool: read_file\npath: scores.py\n```", "def is_valid"),
        (ACTION, "def is_valid"),
        (f"I will read it.\n```JSON\n{ACTION[11:-1]}\n```\nThen tell me.", "def is_valid"),
        ('{"action": {"finish": "It scores."}}', '"answer": "It scores."'),
        ('Answer: Use {"action": 1}.', '"answer": "Use {\\"action\\": 1}."'),
        (" \r\n", "The reply is empty"),
        (re.sub(r'"(.*?)"', r"“\1”", ACTION), "straight quotes"),
        (ACTION[:-1], "could not be read"),
    ],
)
def test_what_is_pasted_to_an_agent_is_a_call_an_answer_or_refused(pasted, outcome):
    files = {"agent.py": b64encode(worked.source(3).encode()).decode()}
    job = {"panel": "workshop", "command": "workshop run agent.py Why?", "files": files}
    after = call("paste", replies=[pasted], **job)["value"]
    assert outcome in (after["failure"] or after["artifact"] or after["next"]["text"])
