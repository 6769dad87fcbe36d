"""Missing files and dying workers: a clear message, a way on, and nothing lost."""

import threading

import pytest
from playwright.sync_api import expect

from agent_learning.scenario import MAX_STEPS_LIMIT
from site_hooks.tooling.bench.host import Host
from tests.browser.runtime.steps import check_parity, run_python, submit
from tests.parity import SAMPLE


@pytest.fixture
def host(site_dir):
    with Host(site_dir) as host:
        yield host


def test_a_missing_or_damaged_file_is_named_and_retry_recovers(host, new_course):
    course = new_course(host.url)
    course.allow(r"404 .*\.wasm")
    page, notice = course.page, course.page.get_by_test_id("runtime-failure")

    host.damage = {".wasm": lambda _: None}
    course.open("playground/", ready=False)
    course.wait_for("failed")
    expect(notice).to_contain_text(".wasm is missing")
    submit(page, "evaluate --max-steps 5")
    expect(page.get_by_test_id("output")).to_contain_text("Check your connection")

    host.damage = {".wasm": lambda content: content[:-1]}
    page.reload()
    expect(notice).to_contain_text("arrived damaged")

    # The right size, so that only Python's failure to start shows it, and the browser caches it.
    host.damage = {".wasm": lambda content: bytes(len(content))}
    course.open("playground/", "ja", ready=False)
    expect(notice).to_contain_text("このブラウザーでは")

    host.damage = {}
    notice.get_by_role("button", name="再試行").click()
    course.wait_for("ready")
    expect(notice).to_have_count(0)
    expect(page.get_by_test_id("command")).to_have_value("evaluate --max-steps 5")
    check_parity(course, SAMPLE[:1])


def test_the_first_run_does_not_wait_for_the_library_and_a_call_that_needs_it_does(
    host, new_course
):
    arrived = threading.Event()
    host.damage = {"/library.": lambda content: content if arrived.wait(120) else None}
    course = new_course(host.url)
    course.open("playground/")
    check_parity(course, SAMPLE[:1])

    # This encoding is a module of the library that start-up does not use.
    script = '[{"name": "write_report", "arguments": {"content": "報告"}}]'.encode("utf-16-be")
    upload = course.page.locator("al-disk").get_by_test_id("upload")
    upload.set_input_files({"name": "s.json", "mimeType": "text/plain", "buffer": script})
    expect(course.page.locator('[data-path="s.json"]')).to_be_attached()
    submit(course.page, "run --script s.json")
    course.page.wait_for_timeout(500)
    course.wait_for("busy")
    arrived.set()
    expect(course.page.get_by_test_id("output")).to_contain_text('"content": "報告"')


def test_a_long_recording_is_fetched_only_when_it_is_played_and_again_after_a_failure(
    host, new_course
):
    host.damage = {"sw.js": lambda _: None, "/recording-": lambda content: content[:-1]}
    course = new_course(host.url)
    asked = []
    course.page.on("request", lambda request: asked.append(request.url))
    course.open("playground/")
    submit(course.page, "lab compare --replay compare-3c")
    expect(course.page.locator("al-command")).to_contain_text("compare-3b, fix-tests-3b")
    assert not any("/recording-" in url for url in asked)

    submit(course.page, "lab compare --replay compare-3b")
    expect(course.page.locator("al-command")).to_contain_text("recording-compare-3b")
    del host.damage["/recording-"]
    submit(course.page, "lab compare --replay compare-3b")
    expect(course.page.get_by_test_id("output")).to_contain_text('"overall"')
    assert all("compare-3b" in url for url in asked if "/recording-" in url)


def test_storage_that_never_answers_does_not_keep_python_from_starting(course):
    course.context.add_init_script("""{
        const open = indexedDB.open.bind(indexedDB);
        const silent = Object.setPrototypeOf(new EventTarget(), IDBOpenDBRequest.prototype);
        indexedDB.open = (name, version) => name.endsWith("runtime") ? silent : open(name, version);
    }""")
    course.open("playground/")
    check_parity(course, SAMPLE[:1])


def test_leaving_mid_run_loses_nothing(course):
    course.open("playground/")
    command = f"run --fault loop --max-steps {MAX_STEPS_LIMIT}"
    submit(course.page, command)
    course.wait_for("busy")
    course.open("playground/")
    expect(course.page.get_by_test_id("command")).to_have_value(command)
    check_parity(course, SAMPLE[:1])


def test_a_worker_that_hangs_dies_or_runs_out_of_memory_is_replaced(course):
    course.open("console/")
    page, console = course.page, course.page.locator("al-console")

    endless = "print('begun')\nwhile True: pass"
    expect(run_python(page, endless)).to_contain_text("begun")
    console.get_by_role("button", name="Stop").click()
    course.wait_for("ready")
    expect(console.locator(".cm-content")).to_contain_text("while True")

    for deadly in ("import os; os._exit(1)", "import os; os.abort()", "import js; js.close()"):
        run_python(page, deadly)
        expect(console).to_contain_text("broke down")
        expect(console.locator(".cm-content")).to_have_text(deadly)
        expect(run_python(page, "6 * 7")).to_contain_text("42")

    expect(run_python(page, "bytes(1_500_000_000)[:1]")).to_contain_text("MemoryError")
    expect(run_python(page, "6 * 7")).to_contain_text("42")
