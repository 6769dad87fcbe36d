"""The real host, on a folder of one's own: what it says, what it hands over, and what it keeps."""

import json
import os
import shlex
import sys
from base64 import b64encode
from pathlib import Path

import pytest

from agent_learning.labs.fix_tests.project import FILES
from agent_learning.lessons.workshop import worked
from agent_learning.page import model
from agent_learning.workshop import project
from agent_learning.workshop.running import changes, programs
from agent_learning.workshop.running.masks import Masks
from tests.wire.loopback import says
from tests.workshop.test_commands import FIXES, RUN, agent, calls, repair, types

__all__ = ["agent", "types"]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX shell")


def call(name, **arguments):
    return calls("openai", name, **arguments)


def python(code):
    return shlex.join([sys.executable, "-S", "-c", code])


def script(body):
    """An agent whose answer is the JSON of `body`."""
    return f"""import json, os, subprocess
def run_agent(task, host):
    here = host.workspace
    return {{"stop": "done", "answer": json.dumps({body})}}"""


READ = call("read_file", path="scores.py")
EDITS = [call("edit_file", path="scores.py", old=old, new=new) for old, new in FIXES]
DONE = says("openai", "Fixed.")
QUICK = ("--test-command", "grep -q '>= 60' scores.py")


@pytest.fixture
def run(command, agent, server):
    project.write(Path("mine"), FILES)

    def run(*options, answers=(), source=None):
        agent(source or worked.finished())
        server.answers, server.requests[:] = list(answers), []
        ran = command(*RUN, "--model", "openai:m", "--workspace", "mine", *options)
        run.saved = json.loads(ran.out or "null")
        return ran

    return run


def test_without_a_test_or_without_pytest_nothing_is_sent(run, server, monkeypatch):
    Path("mine/test_scores.py").unlink()
    no_test = run(answers=[DONE])
    monkeypatch.setattr(programs, "find_spec", lambda name: None)
    for ran in (no_test, run(answers=[DONE])):
        assert (ran.code, server.requests) == (2, [])
        assert "--test-command" in ran.err and "--no-tests" in ran.err
    assert run("--no-tests", answers=[DONE]).err.endswith("Nothing was checked (--no-tests).\n")


def test_an_undo_is_not_asked_about_and_the_fresh_tries_are_saved_apart(run, types):
    def rewrite(body):
        return call("rewrite_function", code=f"def best(scores):\n    return {body}")

    fresh = says("openai", "```\ndef passed(scores):\n    return best(scores) >= 60\n```")
    types("y\n" * 3)
    ran = run(answers=[READ, rewrite("max(scores)"), rewrite("0"), fresh, DONE])
    assert (ran.code, run.saved["tests"]) == (0, "pass")
    assert "without your approval" not in ran.err and len(run.saved["other_conversations"]) == 1
    assert "return max(scores)" in Path("mine/scores.py").read_text()


def test_the_account_does_not_take_the_agents_word(run):
    ran = run(*QUICK, answers=[READ, DONE], source=worked.source(4))
    assert "    -> read_file(" in ran.err and "    <- read_file: def is_valid" in ran.err
    assert ran.err.endswith("answer:\nFixed.\nNo file was changed.\nThe tests fail.\n")
    ran = run(*QUICK, "--yes", "--max-turns", 3, answers=[DONE, READ, EDITS[1]])
    assert ran.err.endswith(
        "max_turns.\nThe model's last words:\nFixed.\n"
        "Files changed (1): scores.py\nThe tests pass.\n"
    )


def test_a_stuck_model_meets_the_same_test_output_each_time(run, server):
    noisy = "def test_a(tmp_path):\n    assert not (object(), tmp_path, {'a', 'b', 'c'})\n"
    Path("mine/test_scores.py").write_text(noisy)
    run(answers=[call("run_tests") for _ in range(5)])
    assert (run.saved["stop"], len(server.requests)) == ("repeated", 3)


@pytest.mark.parametrize("said", ["Ran 0 tests in 0.000s\n\nOK", "s  [100%]\n2 skipped in 0.01s"])
def test_a_run_of_no_tests_is_no_pass(said, tmp_path):
    runner = programs.Programs(tmp_path, [], 30)
    assert not runner.run_tests(python(f"print({said!r})"))["passed"]


def test_programs_get_few_variables_and_no_value_of_an_env_file_comes_back(run, monkeypatch):
    for name in ("MYSQL_PWD", "GITHUB_PAT", "DATABASE_URL", "WANTED"):
        monkeypatch.setenv(name, "from-the-shell")
    project.write(
        Path("mine"), {".env": "A=first-secret\nB=short\n", "api/.env.local": "C=2nd-secret"}
    )
    both = "env; cat .env api/.env.local"
    options = ("--test-command", both, "--allow", f"sh -c '{both}'", "--pass-env", "WANTED")
    run(*options, source=script(f"[host.run_tests(), host.run(['sh', '-c', {both!r}])]"))
    for result in json.loads(run.saved["answer"]):
        assert result["output"].endswith("A=[masked]\nB=short\nC=[masked]")
        assert result["output"].count("from-the-shell") == 1 and "WANTED=" in result["output"]


@pytest.mark.parametrize(
    ("line", "shown", "right"),
    [
        ('\ufeffexport A="two words" # why\r\n', "two words", "[masked]"),
        ("A = plain-value # why", "plain-value # why", "[masked] # why"),
        ("A='back\\slash'", "'back\\\\slash'", "'[masked]'"),
        ('A="first line\nsecond line"', "second line", "[masked]"),
        ("A=postgres://me:hunter2222@db/x", "password hunter2222", "password [masked]"),
        ("A=sk-0123456789abcdefghij", "'sk-012345...efghij'", "'[masked]...[masked]'"),
        ("# A=commented-out\nB=seven77", "seven77", "seven77"),
    ],
)
def test_an_env_file_as_people_write_it(line, shown, right, tmp_path):
    (tmp_path / ".env").write_bytes(line.encode())
    assert Masks(tmp_path).applied(shown) == right


@pytest.mark.parametrize(("rest", "code"), [("; wait", 124), ("", 0)])
def test_a_programs_children_end_with_it_and_its_output_is_kept(rest, code, tmp_path):
    os.mkfifo(tmp_path / "alive")
    alive = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)
    ran = programs.Programs(tmp_path, [], 0.5).run(f"exec 3>alive; sleep 60 & echo so far{rest}")
    assert ran["code"] == code and ran["output"].startswith("so far")
    assert os.read(alive, 1) == b""  # While a writer lived, this would raise.
    os.close(alive)


def test_a_flood_leaves_only_its_end(tmp_path):
    ran = programs.Programs(tmp_path, [], 30).run("yes | head -c 20000000; echo the end")
    assert len(ran["output"]) == programs.MAX_OUTPUT and ran["output"].endswith("y\nthe end\n")


@pytest.mark.parametrize(
    ("options", "first", "typed", "runs"),
    [
        (["--yes"], "host.approve('Run touch made')", "", False),
        (["--yes", "--allow", "touch"], "0", "", False),
        (["--yes", "--allow", "touch 'made'"], "0", "", True),
        ([], "host.approve('Run touch made')", "y\n", True),
        ([], "host.approve('Edit a file?')", "y\nn\n", False),
        ([], "host.approve('touch made'), (here / 'a.py').touch()", "y\nn\n", False),
        ([], "0", "y\n", True),
        (["--allow", "touch made"], "(here / 'a.py').touch()", "n\n", False),
    ],
)
def test_a_command_runs_only_if_a_person_has_read_it(run, types, options, first, typed, runs):
    types(typed)
    run("--no-tests", *options, source=script(f"[{first}, host.run(['touch', 'made'])]"))
    assert Path("mine/made").exists() is runs
    assert ("made" in run.saved["files_changed"]) is runs


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("(here / 'new.py').write_text('x')", ["new.py"]),
        ("os.remove(here / 'scores.py')", ["scores.py"]),
        ("os.rename(here / 'scores.py', here / 'b.py')", ["b.py", "scores.py"]),
        ("subprocess.call('echo >> scores.py', shell=True, cwd=here)", ["scores.py"]),
        ("(f := here / 'scores.py').write_bytes(f.read_bytes())", []),
    ],
)
def test_a_change_is_noticed_however_it_is_made(run, change, named):
    run("--no-tests", source=script(change))
    assert run.saved["files_changed"] == named


def test_a_read_and_an_edit_list_no_folder(run, monkeypatch):
    monkeypatch.setattr(changes, "folders_of", None)
    run("--no-tests", "--yes", answers=[READ, *EDITS, DONE])
    assert (run.saved["stop"], run.saved["files_changed"]) == ("done", ["scores.py"])


@pytest.mark.parametrize("flag", ["--output", "--record"])
@pytest.mark.parametrize("name", ["mine/scores.py", "mine/package.json", "n.json", "n.ipynb"])
def test_an_output_replaces_no_notebook_and_no_file_of_the_workspace(run, server, flag, name):
    notebook = Path(__file__).parents[1] / "cases/notebooks/version-1.json"
    files = {"n.json": notebook.read_text("utf-8"), "n.ipynb": '{"nbformat": 4}'}
    project.write(Path(), files | {"mine/package.json": "{}"})
    before = Path(name).read_bytes()
    assert run("--no-tests", flag, name, answers=[DONE]).code == 2
    assert (server.requests, Path(name).read_bytes()) == ([], before)


def said(messages):
    return [m.get("content") or m["tool_calls"][0]["function"]["name"] for m in messages]


def test_the_saved_run_is_the_main_conversation_whole(run, server):
    Path("mine/long.txt").write_text("some words\n" * 250)
    reads = [call("read_file", path="long.txt", start=n) for n in (1, 2, 3)]
    helper = [call("delegate", task=RUN[-1]), call("list_files"), says("openai", "Two files.")]
    summary = says("openai", "So far, so good.")
    answers = [READ, EDITS[1], *helper, *reads[:2], summary, reads[2], summary, DONE]
    run(*QUICK, "--yes", "--max-request-bytes", 9000, answers=answers)
    assert ["tools" in each for each in server.requests].count(False) == 2
    assert "edit_file" not in json.dumps(server.requests[-1]["messages"])
    assert [text[:10] for text in said(run.saved["messages"][1:])] == [
        *("Fix the te", "read_file", "def is_val", "edit_file", "Edited sco"),
        *("delegate", "Two files.", *("read_file", "some words") * 3, "Fixed."),
    ]
    assert [said(other)[-1] for other in run.saved["other_conversations"]] == [
        "Two files.",
        *["So far, so good."] * 2,
    ]
    assert json.loads(Path(".agent-runs/messages-1.json").read_bytes()) == run.saved


def test_an_agent_that_drops_turns_loses_none_from_the_saved_run(run, server):
    answers = [EDITS[1], *(call("read_file", path="./" * n + "scores.py") for n in range(6)), DONE]
    run(*QUICK, "--yes", "--max-request-bytes", 2500, answers=answers, source=worked.source(7))
    assert "Edited" not in json.dumps(server.requests[-1])
    assert len(run.saved["messages"]) == 2 + 2 * 7 + 1 and "Edited" in json.dumps(run.saved)


class Keyboard:
    """A terminal. A line that is None is Ctrl-C."""

    def __init__(self, *lines):
        self.lines = list(lines)

    def isatty(self):
        return True

    def readline(self):
        if (line := self.lines.pop(0)) is None:
            raise KeyboardInterrupt
        return line + "\n"


def test_ctrl_c_and_then_resume_does_nothing_twice(run, server, monkeypatch):
    monkeypatch.setattr(sys, "stdin", Keyboard("y", None))
    ran = run(*QUICK, "--output", "run.json", answers=[READ, *EDITS])
    assert (ran.code, run.saved["stop"], run.saved["tests"]) == (130, "interrupted", "fail")
    earlier = run.saved["messages"][1:]
    edited, interrupted = said(earlier)[-2:]
    assert edited.startswith("Edited scores.py.") and interrupted == "edit_file"

    monkeypatch.setattr(sys, "stdin", Keyboard("And now?", ""))
    resume = (*QUICK, "--resume", "run.json", "--output", "run.json")
    assert run(*resume, answers=[says("openai", "Half."), DONE]).code == 0
    assert server.requests[0]["messages"][1:-2] == earlier
    added = said(run.saved["messages"][1 + len(earlier) :])
    assert "interrupted" in added[0] and added[1].startswith(RUN[-1])
    assert added[2:] == ["Half.", "And now?", "Fixed."]
    assert (run.saved["files_changed"], run.saved["tests"]) == (["scores.py"], "fail")

    ran = run(*resume, answers=[DONE], source=worked.source(7))
    assert (ran.code, server.requests) == (2, []) and "host.history" in ran.err


def test_words_typed_at_the_last_turn_are_kept(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", Keyboard("One more thing."))
    run("--no-tests", "--max-turns", 1, answers=[DONE])
    assert said(run.saved["messages"])[-2:] == ["Fixed.", "One more thing."]


def test_a_run_of_format_1_opens_and_resumes_with_its_edits(command, agent, server):
    old = Path(__file__).parents[1] / "cases/workshop-run-format-1.json"
    assert "edit_file(" in command("show", old).out
    agent(worked.finished())
    server.answers = [READ, EDITS[1], DONE]
    ran = command(*RUN[:-1], "--model", "openai:m", "--yes", "--resume", old)
    assert json.loads(ran.out)["tests"] == "pass"
    assert server.requests[0]["messages"][1:3] == json.loads(old.read_bytes())["messages"][1:3]


@pytest.mark.parametrize(
    "saved",
    [
        "{",
        '{"messages": 3}',
        '{"kind": "workshop-run", "format": 2, "messages": [{"role": "user"}]}',
        '{"messages": [{"role": "user"}], "changed": {"../x": ""}}',
        '[{"role": "assistant", "content": [{"type": "tool_use"}]}]',
    ],
)
def test_a_file_that_cannot_be_resumed_is_named(run, saved):
    Path("bad.json").write_text(saved)
    ran = run("--no-tests", "--resume", "bad.json")
    assert ran.code == 2 and "bad.json" in ran.err


# Answers the handshake, and then does as its argument says when a tool is called.
FRAIL = """
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    info = {"capabilities": {"tools": {}}, "serverInfo": {"name": "frail", "version": "1"}}
    results = {
        "initialize": {"protocolVersion": "2025-11-25", **info},
        "tools/list": {"tools": [{"name": "go", "inputSchema": {"type": "object"}}]},
    }
    if asked["method"] == "tools/call":
        if sys.argv[1] == "dies":
            sys.exit("my last words")
    elif "id" in asked:
        result = results.get(asked["method"])
        said = {"result": result} if result else {"error": {"code": -32601, "message": "No."}}
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **said}), flush=True)
"""


def test_a_real_mcp_server_is_offered_and_called(run, server):
    zones = {"source_timezone": "UTC", "time": "12:00", "target_timezone": "Asia/Tokyo"}
    answers = [call("time__convert_time", **zones), call("time__get_current_time", timezone="?")]
    time_server = shlex.join([sys.executable, "-m", "mcp_server_time"])
    run("--no-tests", "--yes", "--mcp", f"time={time_server}", answers=[*answers, DONE])
    right, wrong = (request["messages"][-1]["content"] for request in server.requests[1:])
    assert "T21:00:00+09:00" in right and wrong.startswith("Error")


@pytest.mark.parametrize(
    ("program", "words", "began"),
    [
        ("no-such-program", "could not be started", False),
        (python("raise SystemExit('my last words')"), "log:\nmy last words", False),
        (python("import sys; sys.stdin.read()"), "did not answer in 1 seconds", False),
        (python(FRAIL) + " dies", "log:\nmy last words", True),
        (python(FRAIL) + " hangs", "did not answer in 1 seconds", True),
    ],
    ids=["missing", "crashes", "silent", "dies", "hangs"],
)
def test_an_mcp_server_that_fails_is_named_and_the_run_is_saved(run, program, words, began):
    options = ("--no-tests", "--yes", "--test-timeout", 1 if "answer" in words else 30)
    ran = run(*options, "--mcp", f"frail={program}", answers=[READ, call("frail__go"), DONE])
    assert ran.code == 2 and "The MCP server frail" in ran.err and words in ran.err
    if began:
        saved = json.loads(Path(".agent-runs/messages-1.json").read_bytes())
        assert (saved["stop"], said(saved["messages"])[-1]) == ("server_failed", "frail__go")


def test_the_panel_asks_each_question_until_a_yes_to_all():
    files = {"agent.py": b64encode(worked.finished().encode()).decode()}
    replies = [json.dumps(reply) for reply in (READ, EDITS[0], *repair()[1:])]

    def after(*answers):
        line, server = "workshop run agent.py Fix.", ("openai", "m", "tools", "http://localhost:1")
        return model.converse("workshop", line, replies, *server, files, list(answers))

    assert (after().question.kind, after().next, after().account) == ("approve", None, None)
    assert after("no").question.kind == "ask"
    assert "> 60" in after("no", "Why?", "yes").question.text
    assert after("no", "Why?", "all").question.text == "Fixed."
    ended = after("no", "Say why.", "all", "")
    assert ended.account.tone == "ok" and "Say why." in ended.artifact
