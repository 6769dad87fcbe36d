"""Whatever can be typed or ticked before Python is ready outlasts the page, and the browser.

The fields are found, not listed, so a new one is tested as soon as a page has it.
"""

import re

from playwright.sync_api import expect

from tests.browser.driver import PYTHON_NEVER_STARTS
from tests.browser.test_notebook import file

WORK = re.compile(r"<al-(?!status|search|trace|scroll|files|diagram|spoiler|reveal|review)\w")
TEXTS = "textarea, input:not([type]), input[type=text], .cm-content:not([aria-readonly])"
TICKS = ":is(al-exercise, al-complete) input[type=checkbox]"
# A seed is kept in the address, once it is loaded. The tab keeps a server's, not the notebook.
# The debugger opens on the run that its page describes, so its budgets are settings of one visit.
NOT_KEPT = """.al-practice-seed, [data-testid=model-address], [data-testid=model-name],
  al-debugger [inputmode=numeric]"""

SETTLED = """() => document.querySelectorAll("al-editor").length
  === document.querySelectorAll(".cm-editor").length
  && [...document.querySelectorAll("article *")].every((each) => each.loaded !== false)"""
# In a field, or in a list of earlier versions.
MISSING = """async ([texts, selector]) => {
  const giveUp = AbortSignal.timeout(60_000);
  for (;;) {
    for (const list of document.querySelectorAll("al-earlier details")) list.open = true;
    const found = [...document.querySelectorAll(selector + ", al-editor, al-earlier pre")];
    const all = found.map((each) => each.value ?? each.textContent).join();
    const missing = texts.filter((text) => !all.includes(text));
    if (!missing.length || giveUp.aborted) return missing;
    await new Promise(requestAnimationFrame);
  }
}"""


def pages_with_work(site_dir):
    for page in sorted(site_dir.rglob("index.html")):
        path = page.relative_to(site_dir).as_posix().removesuffix("index.html")
        if not path.startswith("ja/") and WORK.search(page.read_text(encoding="utf-8")):
            yield path


def visit(course, path, lang="en"):
    course.open(path, lang, ready=False)
    while not course.page.evaluate(SETTLED):
        course.page.wait_for_timeout(20)


def fill_in(course, path):
    """A field that several pages share is given one text, on the first of them."""
    visit(course, path)
    page, texts = course.page, []
    for field in page.locator(f"article :is({TEXTS}):not({NOT_KEPT}):visible").all():
        if "typed:" not in field.evaluate("field => field.value ?? field.textContent"):
            texts.append(f"typed:{path}{len(texts)}。")
            field.fill(texts[-1])
    ticks = page.locator(f"{TICKS}:visible").all()
    for tick in ticks:
        tick.check()
    return texts, len(ticks)


def test_every_field_on_another_computer_in_the_other_language(new_course, site_dir):
    course, elsewhere = new_course(), new_course()
    course.context.add_init_script(PYTHON_NEVER_STARTS)
    typed = {path: fill_in(course, path) for path in pages_with_work(site_dir)}
    assert all(typed[path][0] for path in ("day73/2-predict/", "workshop/1-ask/", "own-task/"))
    visit(course, "progress/")
    saved = course.download(course.page.get_by_test_id("export-json"))

    elsewhere.open("progress/")
    page = elsewhere.page
    page.get_by_test_id("import").set_input_files(file("notebook.json", saved))
    page.get_by_test_id("merge-mine").click()
    # The tick was left before Python could answer.
    expect(page.locator('[data-id="73.2-unaided"]')).to_have_attribute("data-standing", "passed")

    elsewhere.context.add_init_script(PYTHON_NEVER_STARTS)
    for path, (texts, ticks) in typed.items():
        if not (texts or ticks):  # Such as a later stage, whose one field is the first stage's.
            continue
        # What is typed over a command stays with that command, and this page translates its own.
        visit(elsewhere, path, "en" if path == "labs/react/" else "ja")
        expect(page.locator(f"{TICKS}:checked")).to_have_count(ticks)
        assert page.evaluate(MISSING, [texts, TEXTS]) == []
