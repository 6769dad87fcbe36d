"""Both labs as a learner uses them. Each download must equal what a CLI subprocess prints."""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from agent_learning.grading.exercises import find_exercise
from agent_learning.labs.react.scripted import known_questions


def cli(*arguments):
    command = [sys.executable, "-m", "agent_learning", "lab", *arguments]
    root = Path(__file__).parents[2]
    return subprocess.run(command, cwd=root, capture_output=True, check=True).stdout


def check(page, exercise, answer):
    box = page.locator(f"[data-exercise={exercise.id}]")
    for field in exercise.fields:
        control = box.locator(f"[name={field.name}]")
        (control.select_option if field.kind == "choice" else control.fill)(answer[field.name])
    box.get_by_test_id("check").click()
    return box


def come_back(lab):
    """Replace the lab with a new one, which like a reloaded page has only the notebook to go on."""
    lab.evaluate("""old => old.replaceWith(
        Object.assign(document.createElement(old.localName), { props: old.props }))""")


def test_coding_lab(course):
    course.open("labs/fix-tests/")
    page = course.page
    lab = page.locator("al-coding-lab")
    outcome, turns = lab.get_by_test_id("outcome"), lab.get_by_test_id("turn")

    def press(name):
        lab.get_by_test_id(name).click()

    def step_to(last):
        for number in range(turns.count() + 1, last + 1):
            press("step")
            expect(turns).to_have_count(number)

    lab.locator("[name=policy]").select_option("hasty")
    step_to(5)
    expect(outcome).to_contain_text("do not pass")
    assert course.download(lab.get_by_test_id("save")) == cli("fix-tests", "--policy", "hasty")

    lab.locator("[name=verify]").check()
    step_to(8)
    # The exercise asks about this run, so not even the table tells how it ended.
    expect(lab.get_by_test_id("spoiler")).to_be_visible()
    expect(lab.get_by_test_id("comparison").locator("tbody tr")).to_have_count(1)
    press("show-run")
    expect(outcome).to_contain_text("The original tests pass")
    saved = course.download(lab.get_by_test_id("save"))
    assert saved == cli("fix-tests", "--policy", "hasty", "--verify")
    expect(lab.get_by_test_id("comparison").locator("tbody tr")).to_have_count(2)
    lab.locator("[name=verify]").uncheck()

    # Esc keeps the turns so far, and an instruction gets the model out of its rut.
    lab.locator("[name=policy]").select_option("stuck")
    lab.locator("[name=max_turns]").select_option("50")
    step_to(4)
    page.get_by_role("button", name="Search", exact=True).click()
    page.get_by_role("searchbox").press("Escape")  # closes the search, and nothing else
    press("play")
    expect(turns.nth(4)).to_be_attached()
    page.keyboard.press("Escape")
    expect(outcome).to_contain_text("interrupted")
    expect(turns.nth(4)).to_contain_text("no_match")
    runs = lab.get_by_test_id("comparison").locator("tbody tr")
    come_back(lab)
    expect(outcome).to_contain_text("interrupted")
    expect(lab.locator("[name=policy]")).to_have_value("stuck")
    expect(lab.locator("[name=max_turns]")).to_have_value("50")
    expect(runs).to_have_count(3)
    press("instruct")
    expect(outcome).to_contain_text("instruction is empty")
    lab.locator("[name=instruction]").fill("<b>Read</b> the file again")
    page.keyboard.press("Enter")
    expect(outcome).to_contain_text("The original tests pass")
    expect(lab).to_contain_text("<b>Read</b> the file again")
    expect(runs.last).to_contain_text("your instruction after turn")
    expect(lab).to_contain_text("no command repeats this run")
    press("reset")
    lab.get_by_text("Earlier runs with your instructions").click()
    press("bring-back")
    expect(outcome).to_contain_text("The original tests pass")

    lab.locator("[name=policy]").select_option("parallel")
    lab.locator("[name=approve]").check()
    step_to(1)
    press("step")
    press("allow")
    expect(turns).to_have_count(2)
    step_to(3)
    press("step")
    press("decline")
    expect(turns.nth(3)).to_contain_text("declined")
    step_to(5)
    expect(outcome).to_contain_text("do not pass")

    box = page.locator("al-command")
    for policy in ("eager", "plan-first"):
        arguments = ["fix-tests", "--policy", policy, "--race", "--detect-repeats"]
        box.get_by_test_id("command").fill(" ".join(["lab", *arguments]))
        box.get_by_test_id("run").click()
        expect(box.get_by_test_id("output")).to_contain_text(f"scripted:{policy}")
        assert course.download(box.get_by_test_id("download")) == cli(*arguments)

    exercise = find_exercise("lab-fix-tests-edit")
    expect(check(page, exercise, exercise.wrong()["never returns"])).to_contain_text(
        "loop for ever"
    )
    expect(check(page, exercise, exercise.worked()).locator("[data-passed=true]")).to_be_visible()


def test_react_lab(course, tmp_path):
    course.open("labs/react/", "ja")
    page, questions = course.page, known_questions("ja")
    lab = page.locator("al-react-lab")
    chats = lab.get_by_test_id("chat")
    newest = chats.first

    def ask(question):
        count = chats.count()
        lab.locator("[name=question]").fill(question)
        page.keyboard.press("Enter")
        expect(chats).to_have_count(count + 1)

    def saved():
        return course.download(newest.get_by_test_id("save"))

    lab.locator("[name=question]").fill("ぷりん")
    lab.locator("[name=question]").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    ask(questions["long"])
    expect(chats).to_have_count(1)
    expect(newest.get_by_test_id("no-answer")).to_be_visible()
    assert saved() == cli("react", questions["long"])

    ask("２＾０．５")
    assert saved() == cli("react", "２＾０．５ は？")

    lab.locator("[name=naive]").check()
    ask(questions["greeting"])
    expect(newest.get_by_test_id("answer")).to_have_text("None")
    lab.locator("[name=naive]").uncheck()

    lab.locator("[name=style]").fill("関西弁")
    lab.locator("[name=react]").uncheck()
    ask(questions["pudding"])
    assert saved() == cli("react", questions["pudding"], "--no-react", "--style", "関西弁")
    lab.locator("[name=style]").fill("")
    lab.locator("[name=react]").check()

    lab.locator("[name=model]").select_option("learner")
    ask("湖の深さは？")
    replies = ["Act: calc: 9**9**9", "**Act:** search: イルメト湖 水深", "Act: FINISH: <b>89</b>"]
    for number, reply in enumerate(replies, 1):
        expect(lab.locator("[name=reply]")).to_be_focused()
        lab.locator("[name=reply]").fill(reply)
        lab.get_by_test_id("send-reply").click()
        expect(newest.get_by_test_id("iteration")).to_have_count(number)
    come_back(lab)
    expect(chats).to_have_count(5)
    expect(newest.get_by_test_id("answer")).to_have_text("<b>89</b>")
    last_prompt = newest.get_by_test_id("iteration").last.locator("pre").first
    expect(last_prompt).to_contain_text("Observation: イルメト湖の水深（深さ）は 89")
    file = tmp_path / "replies.json"
    file.write_bytes(course.download(newest.get_by_test_id("save-replies")))
    assert saved() == cli("react", "湖の深さは？", "--replies", str(file))

    exercise = find_exercise("lab-react-model")
    expect(check(page, exercise, exercise.worked()).locator("[data-passed=true]")).to_be_visible()
