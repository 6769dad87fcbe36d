"""The model panel: recordings, a loopback server and a pasted chat, against the command line."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from agent_learning.lessons.workshop import worked
from agent_learning.wire import openai_shape
from agent_learning.wire.endpoint import ANTHROPIC_VERSION
from tests.wire.loopback import HANG_UP, SILENCE, Loopback, Raw, calls, good_run, says

# Stands in for the network, so that nothing leaves the page.
HOSTED_NEVER_ANSWERS = """() => {
  const real = fetch;
  window.hosted = [];
  window.fetch = (url, options) => {
    if (!String(url).startsWith("https:")) return real(url, options);
    hosted.push(url);
    return Promise.reject(new TypeError("Failed to fetch"));
  };
}"""
KEY = "sk-page-0123456789abcdef"
ROOT = Path(__file__).parents[2]
DEMO = ["evaluate", "--fixture", "demo-notes", "--max-steps", "8"]

# Notes every message to a worker, which is the only way into either Python.
WATCH_WORKERS = """
    window.toWorkers = [];
    for (const { prototype } of [Worker, MessagePort]) {
        const post = prototype.postMessage;
        prototype.postMessage = function (...given) {
            toWorkers.push(JSON.stringify(given[0], (k, v) => ArrayBuffer.isView(v) ? null : v));
            return post.apply(this, given);
        };
    }
"""


@pytest.fixture
def server(course):
    with Loopback() as started:
        course.allow(started.url)
        yield started


def terminal(*words):
    command = [sys.executable, "-m", "agent_learning", *words]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout


class Panel:
    def __init__(self, course, index=0):
        self.course = course
        self.root = course.page.locator("al-model").nth(index)

    def __getitem__(self, name):
        return self.root.get_by_test_id(f"model-{name}")

    def use_server(self, server, vendor="openai"):
        self["fromServer"].click()
        self["address"].fill(server.url)
        self["name"].fill("tiny")
        self["vendor"].select_option(vendor)

    def press(self, button, status):
        self[button].click()
        expect(self["status"]).to_contain_text(status)

    def artifact(self):
        return self.course.download(self["saveArtifact"])

    def save_recording(self, path):
        path.write_bytes(self.course.download(self["saveRecording"]))
        return path


def test_a_server_s_run_survives_failures_and_replays_alike_everywhere(course, server, tmp_path):
    course.context.add_init_script(WATCH_WORKERS)
    course.open("playground/")
    panel = Panel(course)
    panel["recording"].select_option(label="notes-3b-json (SmolLM3-3B-Q4_0)")
    panel.press("start", "The run has ended")
    assert panel.artifact() == terminal(*DEMO, "--replay", "notes-3b-json")
    expect(panel["scores"]).to_contain_text("outcome_passed: true")

    panel["command"].fill("evaluate --fixture demo-notes")
    panel.press("start", "The options differ")
    panel["command"].fill(" ".join(DEMO))

    course.page.evaluate(HOSTED_NEVER_ANSWERS)
    panel["fromServer"].click()
    panel["key"].fill(KEY)
    panel["provider"].select_option("Anthropic")
    expect(panel["address"]).to_have_value("https://api.anthropic.com")
    expect(panel["vendor"]).to_have_value("anthropic")
    expect(panel["key"]).to_have_value("")
    panel["name"].fill("tiny")
    panel.press("start", "Anthropic needs a key, so nothing was sent")
    panel["key"].fill(KEY)
    assert course.page.evaluate("hosted") == []
    panel.press("retry", "No reply from Anthropic could be read")
    assert course.page.evaluate("hosted") == ["https://api.anthropic.com/v1/messages"]

    server.answers = [SILENCE]
    panel.use_server(server, "anthropic")
    expect(panel["key"]).to_have_value("")  # Anthropic's key does not follow the address.
    panel.press("start", "Waiting for reply 1")
    assert server.asked.wait(30)
    assert "anthropic-version" not in server.headers[-1]  # Ollama's CORS rules refuse it.
    panel.press("stop", "Stopped.")

    for shape, provider, options in (
        ("openai", "gemini", ""),
        ("responses", "openai", " --api responses --max-tokens 9000"),
        ("anthropic", "anthropic", ""),
    ):
        vendor = "anthropic" if shape == "anthropic" else "openai"
        server.provider, replies = provider, good_run(shape, provider)
        panel["command"].fill(" ".join(DEMO) + options)
        echo = Raw(401, json.dumps({"error": {"message": f"<b>{KEY}</b>"}}))
        server.answers = [*replies[:2], echo, Raw(429), Raw(200), *replies[2:]]
        server.requests.clear()
        panel.use_server(server, vendor)
        panel["key"].fill(KEY)
        panel.press("start", "The server said: <b>[key]</b>")
        panel["name"].fill("another")
        expect(panel["status"]).to_contain_text("cannot go on")
        expect(panel["retry"]).to_be_hidden()
        panel["name"].fill("tiny")
        panel.press("retry", "rate limit")
        panel.press("retry", "The reply was empty")
        panel.press("retry", "Model calls: 5. Tokens: 500 in, 50 out.")
        assert KEY in server.headers[-1]["x-api-key" if vendor == "anthropic" else "authorization"]
        assert ("9000" in json.dumps(server.requests[-1])) == bool(options)
        expect(panel.root.locator("al-trace").get_by_text("Request 5")).to_be_visible()

        made = panel.artifact()
        tape = panel.save_recording(tmp_path / f"{vendor}.json")
        assert json.loads(tape.read_bytes())["exchanges"][-1]["request"] == server.requests[-1]
        assert KEY not in tape.read_text("utf-8")
        _, *line, _ = shlex.split(panel["replayWith"].inner_text())
        assert made == terminal(*line, tape)

    assert server.headers[-1]["anthropic-version"] == ANTHROPIC_VERSION
    course.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    assert panel["key"].input_value() == ""

    panel["fromRecording"].click()
    panel["file"].set_input_files(tape)
    expect(panel["recording"]).to_contain_text("anthropic.json")
    panel.press("start", "The run has ended")
    assert panel.artifact() == made

    sent = course.page.evaluate("toWorkers.join()")
    assert "model.converse" in sent and KEY not in sent
    assert KEY not in json.dumps(course.context.storage_state(indexed_db=True))
    assert KEY not in course.page.evaluate("JSON.stringify(sessionStorage)")
    assert server.url not in json.dumps(course.context.storage_state(indexed_db=True))

    course.open("playground/")
    panel["openLast"].click()
    expect(panel["recording"]).to_contain_text("My last run (tiny)")
    panel.press("start", "The run has ended")
    assert panel.artifact() == made

    course.allow("CORS policy")
    panel.use_server(server, "anthropic")
    panel["key"].fill(KEY)
    with Loopback() as other:
        server.answers = [Raw(307, headers=[("location", f"{other.url}/messages")])]
        panel.press("start", "the key is not sent on")
        assert other.requests == []
    server.answers = [HANG_UP] * 3  # A browser tries again by itself on a connection it reused.
    panel.press("start", "ended before the reply came")
    course.allow(other.url)
    panel["address"].fill(other.url)
    panel.press("start", "Could not connect")
    server.cors = False
    panel["address"].fill(f"{server.url}/closed")
    panel.press("start", "OLLAMA_ORIGINS=http://")


def test_a_pasted_chat_and_a_model_s_code_in_japanese(course, server, tmp_path):
    course.open("labs/real-models/", "ja")
    chat, coding = Panel(course, 1), Panel(course, 2)
    chat["fromChatbot"].click()
    expect(chat["command"]).to_have_value("lab react 'ベルモ島の首都の人口は？'")
    chat["command"].fill("lab react '6 かける 7 は？'")
    chat.press("start", "リクエスト 1")
    chat.press("send", "返答が空")
    chat["reply"].fill("Reason: <img src=x>\nAct: calc: 6 * 7")
    chat.press("send", "リクエスト 2")
    course.open("labs/real-models/", "ja")
    chat["fromChatbot"].click()
    chat.press("start", "リクエスト 1")
    chat["reply"].fill("Act: search: volcano")
    chat.press("send", "リクエスト 2")
    runs = chat.root.get_by_test_id("earlier-versions").filter(has_text="以前の実行")
    runs.locator("summary").click()
    runs.get_by_test_id("bring-back").click()
    expect(chat["command"]).to_have_value("lab react '6 かける 7 は？'")
    expect(chat.root).to_contain_text("Observation: 42")
    chat.press("start", "リクエスト 1")
    chat.press("resume", "リクエスト 2")
    expect(chat.root.get_by_role("group", name="次のリクエスト").last).to_contain_text(
        "Observation: 42"
    )
    chat["reply"].fill("Act: FINISH: 42")
    chat.press("send", "実行が終わりました")
    tape = chat.save_recording(tmp_path / "chat.json")
    assert chat.artifact() == terminal("lab", "react", "6 かける 7 は？", "--replay", tape)
    chat["command"].fill("lab fix-tests")
    chat.press("start", "このパネルで実行できるコマンドは")

    # This edit would wreck the replay below if it ran in the interpreter that grades.
    wreck = "import agent_learning.tools as t\nt.TOOLS.clear()\nfrom scores"
    edit = calls("openai", "edit_file", path="test_scores.py", old="from scores", new=wreck)
    server.answers = [edit, SILENCE, calls("openai", "run_tests"), says("openai", "Done.")]
    coding.use_server(server)
    coding.press("start", "チェックを入れて")
    assert server.requests == []
    coding["approve"].check()
    coding.press("start", "返答 2 を待っています")
    while len(server.requests) < 2:
        course.page.wait_for_timeout(20)
    coding["approve"].uncheck()
    coding.press("retry", "チェックを入れて")
    assert len(server.requests) == 2
    coding["approve"].check()
    coding.press("retry", "実行が終わりました")
    assert json.loads(coding.artifact())["turns"][1]["events"][0]["observation"]["passed"] > 0

    notes = Panel(course, 0)
    notes["recording"].select_option(label="notes-3b-json (SmolLM3-3B-Q4_0)")
    notes.press("start", "実行が終わりました")
    assert notes.artifact() == terminal(*DEMO, "--replay", "notes-3b-json")

    box = course.page.locator("al-command")
    replay = ["lab", "fix-tests", "--max-turns", "8", "--replay", "fix-tests-3b"]
    for approval, said in (([], "--yes を付けると"), (["--yes"], "tests_passed")):
        box.get_by_test_id("command").fill(" ".join(replay + approval))
        box.get_by_test_id("run").click()
        expect(box.get_by_test_id("output")).to_contain_text(said)
    assert course.download(box.get_by_test_id("download")) == terminal(*replay, "--yes")


def test_an_agent_s_questions_are_answered_in_the_panel(course, server):
    def use(source):
        course.open("workshop/take-it-home/")
        own = course.page.locator("al-workshop-own")
        file = {"name": "agent.py", "mimeType": "text/plain", "buffer": source.encode()}
        own.get_by_test_id("file").set_input_files(file)
        expect(own.locator(".cm-content")).to_contain_text(source.split("\n")[0])

    panel = Panel(course)
    use(worked.source(3))
    expect(panel["command"]).to_have_value(re.compile("Read scores.py"))
    panel.press("start", "The run has ended")
    expect(panel["ending"]).to_contain_text("No file was changed. The tests fail.")
    expect(panel["ending"]).to_have_class(re.compile("al-warn"))
    panel.use_server(server)

    use(worked.finished())
    expect(panel["command"]).to_have_value(re.compile("Make the tests pass"))
    panel["fromServer"].click()
    expect(panel["address"]).to_have_value(server.url)
    fixes = [("> 60", "> 59"), ("> 60", ">= 60"), ("ranked[len(ranked)]", "ranked[-1]")]
    actions = [{"name": "read_file", "arguments": {"path": "scores.py"}}]
    actions += [
        {"name": "edit_file", "arguments": {"path": "scores.py", "old": old, "new": new}}
        for old, new in fixes
    ]
    replies = [openai_shape.mock_reply(n, "", action) for n, action in enumerate(actions)]
    server.answers = [Raw(400, "Use max_completion_tokens."), *replies, says("openai", "<b>Fixed")]
    panel.press("start", "waiting for your answer")
    assert "max_completion_tokens" in server.requests[1]
    panel["no"].click()
    panel["words"].fill("Keep the 60.")
    panel["sendWords"].click()
    expect(panel["question"]).to_contain_text(">= 60")
    assert "Keep the 60." in server.requests[-1]["messages"][-1]["content"]
    panel["yesToAll"].click()
    expect(panel["question"]).to_contain_text("<b>Fixed")
    panel["noWords"].click()
    expect(panel["ending"]).to_contain_text("Files changed (1): scores.py The tests pass.")
    expect(panel["ending"]).to_have_class(re.compile("al-ok"))
