"""Each kind of control that exercises are made of, worked with the keyboard alone."""

from playwright.sync_api import expect

from agent_learning.grading.exercises import find_exercise

MOST_PRESSES = 150


def tab_to(target, key="Tab"):
    """A control that cannot be reached, or one that traps Tab, fails the test."""
    for _ in range(MOST_PRESSES):
        # Looked up each time, since an editor replaces its plain field once it has loaded.
        if target.evaluate("control => control === document.activeElement"):
            return target.page.keyboard
        target.page.keyboard.press(key)
    raise AssertionError(f"Tab never reached {target}")


def test_a_prediction_is_written_and_locked_and_a_hint_is_opened(course):
    course.open("day73/2-predict/#exercise")
    editor = course.page.locator('[data-exercise="73.2-prediction"]')

    tab_to(editor.locator("[name=name]")).type("list_notes")
    tab_to(editor.locator("[name=ok]")).press("ArrowDown")
    result = {"status": "failed", "steps": "1", "retries": "0", "termination": "step_budget"}
    for name, value in result.items():
        tab_to(editor.locator(f"[name={name}]")).type(value)
    tab_to(editor.get_by_test_id("lock")).press("Enter")
    expect(editor.get_by_test_id("unlock")).to_be_focused()
    expect(editor.get_by_role("status").last).to_contain_text("Locked")

    hint = course.page.locator("al-reveal").first
    tab_to(hint.locator("summary")).press("Enter")
    expect(hint.locator("details")).to_have_attribute("open", "")
    declaration = course.page.locator('[data-exercise="73.2-unaided"]')
    tab_to(declaration.get_by_role("checkbox")).press("Space")
    expect(declaration.get_by_role("status")).to_contain_text("recorded")


def test_code_is_typed_and_checked_and_a_counterexample_is_stepped_through(course):
    course.open("day74/1-schema/#exercise")
    schema = course.page.locator('[data-exercise="74.1-schema"]')
    keyboard = tab_to(schema.get_by_role("textbox"))
    keyboard.press("Control+a")
    keyboard.insert_text(find_exercise("74.1-schema").worked()["schema"])
    tab_to(schema.get_by_test_id("check")).press("Enter")
    expect(schema.get_by_role("status")).to_contain_text("Passed")

    course.open("day73/4-audit/#recall")
    recall = course.page.locator('[data-exercise="73.4-recall"]')
    for name, text in find_exercise("73.4-recall").wrong()["at-least"].items():
        tab_to(recall.locator(f"[name={name}]")).insert_text(text)
    tab_to(recall.get_by_test_id("check")).press("Enter")
    trace = recall.locator("al-trace")
    tab_to(trace.get_by_role("slider"), "Shift+Tab").press("ArrowLeft")
    expect(trace.get_by_role("status")).to_contain_text("1. read_note")
