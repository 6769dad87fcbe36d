"""The editor, the console, the snippets and the inspector."""

from playwright.sync_api import expect

from agent_learning.execution.output import MAX_OUTPUT_CHARS

MARKUP = "<img src=x onerror=alert(1)>"


def enter(console, source):
    console.get_by_role("textbox").fill(source)
    console.get_by_role("textbox").press("Control+Enter")


def test_a_session_at_the_console(course):
    course.open("console/")
    page = course.page
    console, snippet = page.locator("al-console"), page.locator("al-snippet")
    status, editor = console.get_by_role("status").last, console.locator("al-editor")
    printed = console.get_by_test_id("printed").last
    traceback = console.get_by_test_id("traceback").last
    expect(console.locator(".cm-editor")).to_be_visible()

    # A snippet's names reach the console, and printed markup stays text.
    snippet.get_by_role("button", name="Run").click()
    expect(snippet.get_by_test_id("printed")).to_contain_text("goal_reached")
    enter(console, f"def show():\n\n    print('{MARKUP}', result.status)\n\nshow()")
    expect(printed).to_have_text(f"{MARKUP} completed")

    enter(console, "while True: print('spam')")
    expect(status).to_contain_text("cut off")
    assert len(printed.text_content()) == MAX_OUTPUT_CHARS

    # Breaking the harness here does not reach the interpreter that grades.
    enter(console, "from agent_learning.tools import TOOLS\nTOOLS.clear()\nshow(1)")
    expect(traceback).to_contain_text("takes 0 positional arguments")
    inspector = page.locator("al-inspector")
    inspector.get_by_role("button", name="No such note").click()
    expect(inspector.locator('[data-state="refused"]')).to_contain_text("tool runtime")
    expect(inspector.get_by_test_id("observation")).to_contain_text("not_found")

    endless = "print('started')\nwhile True: pass"
    enter(console, endless)
    expect(printed).to_have_text("started")
    console.get_by_role("button", name="Stop").click()
    expect(status).to_contain_text("Stopped")
    expect(printed).to_have_text("started")
    expect(editor).to_have_js_property("value", endless)

    enter(console, "kept = 6 * 7\nkept")
    expect(printed).to_have_text("42")
    console.get_by_role("button", name="Reset").click()
    enter(console, "kept")
    expect(traceback).to_contain_text("name 'kept' is not defined")

    console.get_by_role("textbox").press("Tab")
    expect(console.get_by_role("button", name="Run")).to_be_focused()

    snippet.get_by_role("button", name="Edit").click()
    snippet.get_by_role("textbox").fill("print('mine')")
    course.open("console/", ready=False)
    expect(editor).to_have_js_property("value", "kept")
    expect(console.get_by_test_id("earlier")).to_contain_text("kept = 6 * 7")
    expect(snippet.get_by_role("textbox")).to_have_text("print('mine')")
    snippet.get_by_role("button", name="Restore the original").click()
    expect(snippet.locator("code").first).to_be_visible()


def test_typing_starts_before_codemirror_arrives_and_goes_on_after(course):
    held = []
    course.page.route("**/editor*.js", lambda route: held.append(route))
    course.page.goto(course.url + "ja/console/", wait_until="domcontentloaded")
    console = course.page.locator("al-console")
    console.locator("textarea").fill("print('こん")

    held[0].continue_()
    expect(console.locator(".cm-content")).to_be_focused()
    course.page.keyboard.insert_text("にちは')")
    expect(console.locator("al-editor")).to_have_js_property("value", "print('こんにちは')")
