"""The workshop and the conversation reader, as a learner uses them."""

import json
import re
import subprocess

from playwright.sync_api import expect

from agent_learning.lessons.workshop import worked
from agent_learning.lessons.workshop.stages import STAGES
from agent_learning.workshop import export, rounds
from tests.browser.test_accessibility import PHONE, audited
from tests.browser.test_keyboard import tab_to
from tests.parity import CLI, ROOT


def open_file(box, text, name="mine.py"):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    box.get_by_test_id("file").set_input_files(file)
    expect(box).to_contain_text(name)


def assert_accessible(page):
    assert page.evaluate("audit.violations('default')") == []
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    assert page.evaluate("audit.onPhone()") == []
    page.set_viewport_size(size)


def test_one_file_from_the_first_stage_to_a_script(course):
    page = audited(course)
    box = page.locator("al-workshop")
    editor, verdict = box.locator("[program] .cm-content"), box.get_by_test_id("verdict")

    def press(name):
        box.get_by_test_id(name).first.click()

    def file():
        return course.download(box.get_by_test_id("download")).decode()

    # Typed with the keyboard alone, and checked without waiting for Python.
    course.open("workshop/1-ask/#exercise", ready=False)
    keyboard = tab_to(editor)
    keyboard.press("Tab")
    expect(box.get_by_test_id("check")).to_be_focused()
    keyboard.press("Shift+Tab")
    keyboard.press("Control+a")
    keyboard.type("def run_agent(task, host):\nprint('<b>")
    input_method = course.context.new_cdp_session(page)
    for text in ("こ", "こんにちわ"):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        input_method.send("Input.imeSetComposition", {"text": text, **caret})
    keyboard.insert_text("こんにちは")
    keyboard.type("')\n")
    keyboard.press("Shift+Tab")
    keyboard.press("Tab")
    keyboard.type("1 / 0")
    keyboard.press("Control+Enter")
    expect(verdict).to_contain_text("ZeroDivisionError")
    expect(box.locator("al-conversation pre").first).to_have_text("<b>こんにちは")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(box.get_by_test_id("check")).to_be_focused()
    press("go-to-line")
    expect(editor).to_be_focused()
    mine = "def run_agent(task, host):\n    print('<b>こんにちは')\n    1 / 0"
    assert file() == mine

    open_file(box, "def run_agent(task, host):\n    sum(iter(int, 1))\n")
    press("check")
    press("stop-check")
    expect(verdict).to_contain_text("Stopped")
    open_file(box, worked.source(1), "one.py")
    press("check")
    expect(verdict).to_contain_text("Stage 1 passes")

    # Skipping a stage costs that stage, and not this one.
    course.open("workshop/3-loop/")
    other = course.context.new_page()
    other.goto(course.url + "ja/workshop/2-tool/#exercise")
    press("versions")
    press("start-from")
    press("reveal")
    expect(other.locator("al-workshop .cm-content")).to_contain_text("stage 2")
    press("check")
    expect(box.locator("[data-state=failed]")).to_contain_text("3.")
    expect(box.get_by_test_id("fault")).to_be_visible()
    expect(box.locator("al-conversation")).to_contain_text("Scripted")
    assert_accessible(page)

    # The worked answer passes as practice. A new round asks for more, and counts.
    answer = page.locator("al-reveal[kind=reveal]")
    answer.locator("summary").first.click()
    answer.get_by_test_id("reveal").click()
    answer.get_by_test_id("take-answer").click()
    expect(answer.get_by_role("link", name="On to stage 4")).to_be_visible()
    box.locator("al-workshop-file").evaluate("file => file.scrollIntoView({block: 'end'})")
    editor.evaluate("text => text.focus({preventScroll: true})")
    keyboard.press("Control+Enter")
    expect(verdict).to_contain_text("Stage 3 passes")
    expect(verdict).to_be_in_viewport()
    press("new-round")
    expect(box).to_contain_text('"calls"')
    expect(verdict).to_be_empty()
    press("check")
    expect(verdict).to_contain_text("is not there")
    open_file(box, rounds.with_fact(worked.source(3), STAGES[3]))
    press("check")
    expect(verdict).to_contain_text("Stage 3 passes")
    press("watch")
    press("conversation-next")
    expect(box.locator("[data-request]")).to_have_attribute("data-request", "2")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(box.locator("[data-request='1']")).to_be_attached()
    page.evaluate("dispatchEvent(new Event('afterprint'))")

    # A slip is not a step back, and a real one leads to the learner's own file.
    for text, said in (("def f(", "The file could not run"), ("", "your own file that passed")):
        editor.fill(text)
        press("check")
        expect(verdict).to_contain_text(said)

    # Every text so far can be had back, from either tab.
    other.locator("al-workshop .cm-content").fill("# 別のタブ")
    expect(editor).to_have_text("# 別のタブ")
    other.close()
    box.get_by_test_id("earlier-versions").locator("summary").click()
    versions = box.get_by_test_id("version")
    expect(versions.first).to_contain_text("Your file")
    versions.filter(has_text="Worked answer of stage 1").get_by_test_id("restore").click()
    expect(box.get_by_test_id("file-status")).to_contain_text("Restored: Worked answer of stage 1")
    expect(versions).to_have_count(0)
    assert file() == worked.source(1)
    press("versions")
    versions.first.get_by_test_id("view").click()
    expect(box.locator("al-workshop-versions")).to_contain_text("# 別のタブ")

    course.open("progress/")
    for stage, mastery in ((1, "mastered"), (2, "started"), (3, "mastered"), (4, "not_started")):
        row = page.locator(f"[data-activity=workshop-{stage}][data-mastery^={mastery}]")
        expect(row).to_be_visible()
    expect(page.get_by_test_id("route").first).to_contain_text("2 of 3 mastered Next: Stage 2")
    exported = json.loads(course.download(page.get_by_test_id("export-json")))
    assert mine in [entry["value"] for entry in exported["entries"]]

    course.open("workshop/take-it-home/")
    script = course.download(page.get_by_test_id("export").first)
    assert script.decode() == export.script(worked.source(1))
    page.get_by_test_id("model-fromChatbot").click()
    page.get_by_test_id("model-approve").check()
    page.get_by_test_id("model-start").click()
    expect(page.locator("al-model")).to_contain_text("You are a coding agent. Answer briefly.")
    page.get_by_test_id("model-reply").fill("I cannot see the tests.")
    page.get_by_test_id("model-send").click()
    expect(page.locator("al-model .al-reply")).to_contain_text("I cannot see the tests.")
    expect(page.get_by_test_id("model-ending")).to_contain_text("done")
    port = page.locator("al-workshop-port")
    open_file(port, worked.source(7, "anthropic"))
    port.get_by_test_id("check").click()
    expect(port.locator("[data-state=held]")).to_have_count(7)
    assert course.download(page.get_by_test_id("export").first) == script


def test_a_file_opened_and_checked_before_python_is_ready_then_meets_the_recording(course):
    course.open("workshop/7-context/", ready=False)
    page, box = course.page, course.page.locator("al-workshop")
    file = {"name": "mine.py", "mimeType": "text/plain", "buffer": worked.source(7).encode()}
    box.get_by_test_id("file").set_input_files(file)
    box.get_by_test_id("check").click()
    expect(box.locator("[data-state=held]")).to_have_count(7)

    course.open("workshop/take-it-home/")
    expect(page.get_by_test_id("model-command")).to_have_value(re.compile("Make the tests pass"))
    page.get_by_test_id("model-start").click()
    expect(page.get_by_test_id("model-question")).to_contain_text("ranked[-1]")
    page.get_by_test_id("model-yesToAll").click()
    expect(page.get_by_test_id("model-ending")).to_contain_text("repeated")
    expect(page.locator("al-model")).to_contain_text("Tests may not be edited.")


def test_part_two_after_a_pass_of_part_one_that_today_checks_more(course, tmp_path):
    old = (ROOT / "tests/workshop/agents/released/by_recursion.py").read_text("utf-8")
    entry = {"id": "a", "at": "2026-01-01T00:00:00.000Z", "exercise": "workshop-7-agent"}
    entry |= {
        "version": 1,
        "kind": "attempt",
        "field": "passed",
        "value": json.dumps({"code": old}),
    }
    notebook = json.loads((ROOT / "tests/cases/notebooks/version-1.json").read_bytes())
    (tmp_path / "old.json").write_text(json.dumps(notebook | {"entries": [entry]}))
    page, box = course.page, course.page.locator("al-workshop")
    course.open("progress/")
    page.get_by_test_id("import").set_input_files(tmp_path / "old.json")
    page.get_by_test_id("merge-mine").click()
    expect(page.locator("[data-activity=workshop-7][data-mastery^=mastered]")).to_be_visible()
    course.open("workshop/7-context/", ready=False)
    expect(box.get_by_test_id("stricter")).to_contain_text("Your pass stays")

    course.open("workshop/12-summaries/")
    open_file(box, old)
    box.get_by_test_id("check").click()
    expect(box.get_by_test_id("verdict")).to_contain_text("Stage 4 now checks more")
    open_file(box, worked.source(7), "seven.py")
    box.get_by_test_id("check").click()
    expect(box.locator("[data-state=failed]")).to_contain_text("12.")
    open_file(box, worked.source(12), "twelve.py")
    box.get_by_test_id("check").click()
    expect(box.locator("[data-state=held]")).to_have_count(8)
    page.reload()
    expect(box.locator("[data-state=held]")).to_have_count(8)
    course.open("workshop/8-find/", ready=False)
    expect(box.locator("[data-state=held]")).to_have_count(7)


def test_on_a_phone_a_failure_shows_that_its_conversation_follows(new_course):
    course = new_course(viewport=PHONE)
    course.open("workshop/1-ask/")
    box = course.page.locator("al-workshop")
    box.get_by_test_id("check").evaluate("button => button.scrollIntoView({block: 'end'})")
    box.get_by_test_id("check").click()
    expect(box.get_by_test_id("verdict")).to_be_in_viewport(ratio=1)
    expect(box.locator("al-conversation").get_by_text("Scripted").first).to_be_in_viewport()


def test_the_page_and_the_command_give_the_same_bytes(course, tmp_path):
    """Pyodide's Python words errors, numbers them and lays out its folders in its own way."""
    broken = [
        "def run_agent(task, host):\n　pass",
        "def run_agent(task, host):\n    while True:\n        print(host.workspace)",
        "import json\ndef run_agent(task, host):\n    json.loads('[1 2]')",
        "def run_agent(task, host):\n    return run_agent(task, host)",
    ]
    course.open("workshop/7-context/", "ja")
    box, file = course.page.locator("al-workshop"), tmp_path / "agent.py"
    for number, source in enumerate([*broken, *map(worked.source, (3, 5, 6, 7))]):
        open_file(box, source, f"{number}.py")
        box.get_by_test_id("check").click()
        file.write_text(source, "utf-8")
        command = [*CLI, "--lang", "ja", "workshop", "check", file, "--json"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True)
        passed = json.dumps(done.returncode == 0)
        expect(box.locator("[data-passed]")).to_have_attribute("data-passed", passed)
        assert course.download(box.get_by_test_id("report")).decode() == done.stdout.decode()


def test_the_study_replays_in_the_page_to_the_commands_bytes(course):
    course.open("workshop/does-the-loop-help/")
    course.page.get_by_test_id("run").click()
    words = ["workshop", "compare", "--replay", "study-projects-3b", "--yes"]
    done = subprocess.run([*CLI, *words], cwd=ROOT, capture_output=True, check=True)
    expect(course.page.get_by_test_id("output")).to_contain_text(done.stdout.decode())


def test_the_ladder_is_predicted_and_the_guesses_outlast_a_reload(course):
    course.open("workshop/does-the-loop-help/", "ja")
    box = course.page.locator("al-exercise")
    for number in range(8):
        box.get_by_role("textbox").nth(number).fill(str(10 + number))
    box.get_by_test_id("check").click()
    expect(box).to_contain_text("この段のほうが上になります")
    course.page.reload()
    expect(box.get_by_role("textbox").last).to_have_value("17")


def test_a_saved_conversation_is_opened_and_searched_for_trouble(course):
    page = audited(course)
    course.open("conversation/", "ja", ready=False)
    reader = page.locator("al-conversation-reader")
    open_file(reader, '{"messages": [1]}', "wrong.json")
    expect(reader.get_by_test_id("error")).to_contain_text('"role"')
    reader.get_by_role("textbox").fill("[1")
    reader.get_by_test_id("read").click()
    expect(reader.get_by_test_id("error")).to_contain_text("JSON")
    reader.get_by_role("textbox").fill("[]")
    expect(reader.get_by_test_id("error")).to_have_count(0)
    reader.get_by_test_id("example").first.click()
    expect(reader.get_by_test_id("remark")).to_have_count(2)
    reader.get_by_test_id("remark").last.get_by_role("button").click()
    expect(reader.locator("[data-request='5']")).to_be_focused()
    assert_accessible(page)

    log = (ROOT / "tests/cases/logs/claude-code-day.jsonl").read_text("utf-8")
    open_file(reader, log, "day.jsonl")
    expect(reader.get_by_test_id("aside")).to_have_count(2)
    expect(reader.get_by_test_id("growth")).to_contain_text("2,500 トークン")
    expect(reader.get_by_test_id("notes")).to_contain_text("Claude Code")

    turn = [{"role": "user", "content": "<img src=x>"}, {"role": "assistant", "content": "Hi."}]
    open_file(reader, json.dumps(turn * 5000), "long.json")
    reader.get_by_test_id("conversation-later").click()
    expect(reader.locator("[data-request]").first).to_have_attribute("data-request", "41")
    expect(reader.locator("img")).to_have_count(0)
