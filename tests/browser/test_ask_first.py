"""Nothing spoils 73.2 without asking, and a learner who has looked can still master it."""

import json

from playwright.sync_api import expect

from agent_learning.grading.exercises import find_exercise

PREDICTION, LESSON = "73.2-prediction", "“73.2 Predict the trace”"
# Holds back every message to Python, as a slow machine would, until `release()`.
HOLD_PYTHON = """() => {
  const send = MessagePort.prototype.postMessage, held = [];
  MessagePort.prototype.postMessage = function (...message) { held.push([this, message]); };
  window.release = () => {
    MessagePort.prototype.postMessage = send;
    for (const [worker, message] of held) send.apply(worker, message);
  };
}"""


def test_a_learner_is_asked_and_after_looking_masters_a_fresh_workspace(course):
    page = course.page
    page.set_viewport_size({"width": 375, "height": 600})
    course.open("day73/3-run/")
    audit = page.locator('[data-exercise="73.3-audit"]')
    audit.get_by_test_id("make-run").first.click()
    expect(audit.locator(".al-asks")).to_contain_text(LESSON)
    audit.get_by_test_id("keep-trying").click()
    expect(audit.get_by_test_id("download-run")).to_have_count(0)
    answer = page.locator('al-reveal[exercise="73.3-diff"][kind=reveal]')
    answer.locator("summary").click()
    expect(answer.get_by_role("status")).to_contain_text(LESSON)
    answer.get_by_test_id("keep-trying").click()

    course.open("answer-key/")
    key = page.locator(f'al-reveal[exercise="{PREDICTION}"]')
    key.locator("summary").click()
    expect(key.get_by_role("status")).to_contain_text(LESSON)
    key.get_by_test_id("keep-trying").click()
    expect(key.locator("pre")).to_be_hidden()

    course.open("day73/3-run/")
    box = page.locator("al-command").last
    box.get_by_test_id("run").click()
    expect(box.get_by_test_id("spoiler")).to_contain_text(LESSON)
    expect(box.get_by_test_id("download")).to_have_count(0)
    folded = box.bounding_box()["height"]
    box.get_by_test_id("show-run").click()
    expect(box.get_by_test_id("spoiler")).to_have_count(0)
    assert box.bounding_box()["height"] > folded + 200

    # Both runs are offered the saved file, and one file is not two runs.
    for name in ("first", "second"):
        audit.locator(f"[data-run={name}]").get_by_role("button", name="agent-run.json").click()
        expect(audit.locator(f"[data-run={name}]").get_by_test_id("download-run")).to_be_visible()
    expect(audit.locator("[data-holds=false]")).to_contain_text("one file")
    audit.locator("[data-run=second]").get_by_test_id("make-run").click()
    expect(audit.get_by_test_id("checks").locator("[data-holds=true]")).to_have_count(3)
    for sample in audit.locator("[data-sample]").all():
        sample.locator("select").select_option("identical")
    audit.get_by_test_id("check").click()
    audit.get_by_test_id("new-round").click()
    expect(audit.locator("[data-sample] [data-holds]")).to_have_count(0)
    expect(audit.locator("[data-sample]").first).not_to_contain_text("cut short")

    course.open("day73/2-predict/")
    panel = page.locator(f'[data-exercise="{PREDICTION}"]')
    page.clock.set_fixed_time(page.evaluate("Date.now() + 1000") / 1000)
    name = page.evaluate("Date.now().toString(36)")
    panel.get_by_test_id("new-round").click()
    right = find_exercise(PREDICTION).round_answer(name)["new_prediction"]
    expect(panel.locator(".al-question")).to_contain_text(
        json.loads(right)["trace"][1]["action"]["arguments"]["filename"]
    )
    panel.get_by_test_id("as-text").click()
    editor = panel.get_by_role("textbox")

    editor.fill(right.replace('"list_notes"', '"list_notes()"'))
    panel.get_by_test_id("first-round").click()
    panel.get_by_test_id("resume-round").click()
    expect(panel.locator(".al-question")).to_be_visible()
    panel.get_by_test_id("as-text").click()
    expect(editor).to_contain_text("list_notes()")
    panel.get_by_test_id("lock").evaluate("button => button.scrollIntoView({block: 'end'})")
    panel.get_by_test_id("lock").click()
    expect(panel.get_by_text('"list_notes()". The harness')).to_be_in_viewport(ratio=0.9)

    editor.fill(right.replace("completed", "typed before"))
    page.evaluate(HOLD_PYTHON)
    panel.get_by_test_id("lock").click()
    editor.fill(right)
    page.evaluate("release()")
    expect(panel.get_by_test_id("verdict")).to_contain_text("Nothing was locked")
    panel.get_by_test_id("lock").click()
    expect(panel.locator('[data-standing="passed"]')).to_be_visible()
    expect(panel.locator(".al-diff-row.al-bad")).to_have_count(0)

    # The learner ticks the box, and leaves before Python has answered.
    page.evaluate(HOLD_PYTHON)
    page.locator('[data-exercise="73.2-unaided"]').get_by_role("checkbox").check()
    course.open("progress/", "ja")
    expect(page.locator('[data-activity="73.2"]')).to_have_attribute("data-mastery", "mastered")

    # Nothing was ever locked for the first workspace, and 73.3 goes on all the same.
    course.open("day73/3-run/")
    diff = page.locator('[data-exercise="73.3-diff"]')
    diff.get_by_test_id("check").click()
    expect(diff.locator('[data-standing="passed"]')).to_be_visible()
