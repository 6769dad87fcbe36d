"""The progress page."""

import json

import pytest
from playwright.sync_api import expect

from agent_learning.grading import notebook
from tests.browser.test_ask_first import HOLD_PYTHON
from tests.grading.notebooks import attempt, entry, exported, right

PREDICTION = "73.2-prediction"
MASTERED = exported(
    right(PREDICTION),
    attempt("73.2-unaided", {"unaided": "yes"}),
    entry("complete", "73.1", "true"),
    entry("draft", "notebook", "学習者 A", "learner"),
    learner="学習者 A",
)

REFUSE_STORAGE = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
FILL_STORAGE = (
    "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"
)


def file(name, data):
    return {"name": name, "mimeType": "application/json", "buffer": data}


def test_import_export_two_tabs_and_reset(course):
    page = course.page
    course.open("progress/")
    status, name = page.get_by_test_id("notebook-status"), page.locator("[name=learner]")
    name.fill("Mine")
    before = course.download(page.get_by_test_id("export-json"))

    newer = json.dumps(json.loads(MASTERED) | {"version": 9}).encode()
    page.get_by_test_id("import").set_input_files(file("newer.json", newer))
    expect(status).to_contain_text("newer.json: This notebook has format version 9")
    page.get_by_test_id("import").set_input_files(file("a.json", MASTERED))
    expect(page.locator(".al-notebook-conflict pre")).to_have_text(["Mine", "学習者 A"])
    assert course.download(page.get_by_test_id("export-json")) == before

    other = course.context.new_page()
    other.goto(course.url + "ja/progress/")
    expect(other.locator("[name=learner]")).to_have_value("Mine")
    page.get_by_test_id("merge-theirs").click()
    expect(other.locator("[name=learner]")).to_have_value("学習者 A")
    other.locator("[name=learner]").fill("学習者 B")
    expect(name).to_have_value("学習者 B")
    other.close()

    expect(page.locator('[data-activity="73.2"]')).to_have_attribute("data-mastery", "mastered")
    bookmarked = page.locator('[data-activity="73.1"]')
    expect(bookmarked).to_contain_text("Marked complete")
    expect(bookmarked).to_have_attribute("data-mastery", "not_started")
    merged = notebook.read(course.download(page.get_by_test_id("export-json")), "merged")
    assert {"Mine", "学習者 A", "学習者 B"} <= {item.value for item in merged.entries}
    covered = page.get_by_test_id("covered")
    for summary in ("Earlier versions of what you typed", "notebook · learner"):
        covered.get_by_text(summary).click()
    expect(covered.locator("pre")).to_have_text(["学習者 A", "Mine"])
    covered.get_by_test_id("bring-back").last.click()
    expect(covered.get_by_role("status").nth(1)).to_have_text("✓ Brought back")
    covered.get_by_test_id("bring-back").nth(1).click(force=True)  # a second tap
    expect(name).to_have_value("Mine")
    assert b"## 73.2: Mastered" in course.download(page.get_by_test_id("export-markdown"))

    long_run = exported(entry("artifact", "playground", "x" * 2**20, "run --long"), ids="long")
    for said in ("new entries: 1", "is already here"):
        page.get_by_test_id("import").set_input_files(file("long.json", long_run))
        expect(status).to_contain_text(said)
        if said.startswith("new"):
            page.get_by_test_id("merge-mine").click()
    page.get_by_text("Large artifacts and files (1, about 1.0 MiB)").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_test_id("remove").click()
    assert b"run --long" not in course.download(page.get_by_test_id("export-json"))

    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_test_id("reset").click()
    expect(name).to_have_value("Mine")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_test_id("reset").click()
    expect(page.get_by_test_id("totals")).to_contain_text("Mastered: 0")


@pytest.mark.parametrize(
    ("fault", "said"),
    [(REFUSE_STORAGE, "refuses"), (FILL_STORAGE, "is full")],
    ids=["refused", "full"],
)
def test_export_works_without_storage_and_without_python(course, fault, said):
    course.context.add_init_script(fault)
    course.context.add_init_script("window.Worker = class { constructor() { throw new Error() } }")
    course.open("progress/", ready=False)
    course.wait_for("failed")
    course.page.locator("[name=learner]").fill("Unsaved")
    expect(course.page.locator(".al-storage-warning")).to_contain_text(said)
    for button in ("rescue", "export-json"):
        saved = course.download(course.page.get_by_test_id(button))
        assert notebook.read(saved, "saved").learner == "Unsaved"


def test_a_file_chosen_while_another_waits_is_read_and_its_reviews_are_shown(course):
    course.open("progress/")
    page = course.page
    page.evaluate(HOLD_PYTHON)
    why = "74.4-why"
    revised = exported(
        attempt(why, {"why": "First."}),
        entry("review", why, '{"decision": "returned"}', "e0"),
        attempt(why, {"why": "Second."}),
        entry("review", why, '{"decision": "accepted"}', "e2"),
        entry("review", why, '{"decision": "returned"}', "someone else's"),
    )
    for name, data in ("first.json", MASTERED), ("second.json", revised):
        page.get_by_test_id("import").set_input_files(file(name, data))
    page.evaluate("release()")
    expect(page.get_by_test_id("notebook-status")).to_contain_text("second.json")

    page.get_by_test_id("merge-mine").click()
    reviews = page.get_by_test_id("review")
    expect(reviews).to_contain_text(["about an earlier answer", "accepted this answer"])
    expect(reviews).to_have_count(2)
    expect(reviews.first).not_to_contain_text("Export")
