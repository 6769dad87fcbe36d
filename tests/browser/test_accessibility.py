"""Every page, its exercises open: axe-core at WCAG 2.2 AA, light and dark, 360 px, and paper.

The page check holds both languages to the same elements. So a page is audited and printed in one
language, and in the other is only laid out again, since its words are of other widths.
"""

import re
import zlib
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import PYTHON_NEVER_STARTS
from tests.browser.paper import blank_sheets

ROOT = Path(__file__).parents[2]
AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
AUDIT = Path(__file__).with_name("accessibility.js").read_text(encoding="utf-8")
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 360, "height": 740}
A4 = {"width": 658, "height": 986}  # inside its margins
FILLED_BY_PYTHON = re.compile(r"<al-(exercise|debugger|practice|progress|inspector|files)\b")
# Many pages have the other two, so the audit itself meets them in both languages.
RARELY_FILLED = re.compile(r"<al-(debugger|practice|progress|inspector)\b")
STALL_PYTHON = f'if (location.search === "?stall") {PYTHON_NEVER_STARTS}'


def pages_of(site_dir):
    japanese = site_dir / "ja"
    files = sorted(japanese.rglob("index.html"))
    assert files
    return [file.relative_to(japanese).as_posix().removesuffix("index.html") for file in files]


def audited(course):
    for script in (AXE, AUDIT, STALL_PYTHON):
        course.context.add_init_script(script)
    return course.page


def languages_of(path):
    """The one that is audited, and the other. Each has about half of the pages, and keeps them."""
    return ("en", "ja") if zlib.crc32(path.encode()) % 2 else ("ja", "en")


def visit(course, path, lang, size, *, needs_python):
    course.page.emulate_media(media="screen")
    course.page.set_viewport_size(size)
    course.open(path if needs_python else f"{path}?stall", lang, ready=needs_python)
    if needs_python:  # A file view out of sight is drawn a moment after Python has started.
        expect(course.page.locator(".al-files-text[data-chosen]:empty")).to_have_count(0)


def on_paper(page):
    page.emulate_media(media="print")
    page.set_viewport_size(A4)
    return page.evaluate("audit.onPaper()")


def test_every_page_in_both_schemes_on_a_phone_and_on_paper(new_course, site_dir):
    course = new_course(reduced_motion="reduce")
    page, faults = audited(course), []
    for path in pages_of(site_dir):
        lang = languages_of(path)[0]
        html = (site_dir / path / "index.html").read_text("utf-8")
        visit(course, path, lang, DESKTOP, needs_python=bool(FILLED_BY_PYTHON.search(html)))
        found = page.evaluate("audit.onDesktop()")
        page.set_viewport_size(PHONE)
        found += page.evaluate("audit.onPhone()") + on_paper(page)
        found += [f"sheet {number} is blank" for number in blank_sheets(page)]
        faults += [f"{lang} {path}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_every_page_fits_a_phone_and_paper_in_its_other_language(new_course, site_dir):
    course = new_course(reduced_motion="reduce")
    for script in (AUDIT, STALL_PYTHON):
        course.context.add_init_script(script)
    page, faults = course.page, []
    for path in pages_of(site_dir):
        lang = languages_of(path)[1]
        html = (site_dir / path / "index.html").read_text("utf-8")
        visit(course, path, lang, PHONE, needs_python=bool(RARELY_FILLED.search(html)))
        found = page.evaluate("audit.unfold().then(() => audit.overflow())") + on_paper(page)
        faults += [f"{lang} {path}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_the_audit_can_fail_and_passes_the_search_dialog(course):
    page = audited(course)
    course.open("reference/sources/", ready=False)
    page.get_by_role("button", name="Search", exact=True).click()
    page.get_by_role("searchbox").fill("retries")
    page.locator("al-search mark").first.wait_for()
    for scheme in ("default", "slate"):
        assert page.evaluate("(scheme) => audit.violations(scheme)", scheme) == []
    page.keyboard.press("Escape")

    bad = '<input><p style="color: #333; width: 2000px">Too dark, and too wide</p>'
    page.locator("h1").evaluate("(h1, html) => h1.insertAdjacentHTML('afterend', html)", bad)

    found = page.evaluate("audit.violations('slate')")
    assert {fault.split()[0] for fault in found} == {"label", "color-contrast"}
    assert page.evaluate("audit.overflow()")
    page.locator("h1").evaluate("h1 => { h1.style = 'height: 9px; overflow: auto' }")
    assert "cut off" in page.evaluate("audit.onPaper()")[0]
    page.locator("h1").evaluate("h1 => { h1.style = 'padding-top: 40cm' }")
    assert 1 in blank_sheets(page)
