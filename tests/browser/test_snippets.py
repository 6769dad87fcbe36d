"""Every runnable block of the built site, run in Pyodide by its own Run button."""

import re

from bs4 import BeautifulSoup
from playwright.sync_api import expect

FORGET = "[globals().pop(name) for name in list(globals()) if name[:2] != '__'] and None"


def distinct_blocks(site_dir):
    """A block that both languages share is run once: the docs check holds them to one output."""
    seen = set()
    for path in sorted(site_dir.rglob("index.html"), key=lambda path: "ja" in path.parts):
        html = path.read_text(encoding="utf-8")
        if "<al-snippet" not in html:
            continue
        blocks_only = "".join(re.findall(r"<al-snippet.*?</al-snippet>", html, re.DOTALL))
        snippets = BeautifulSoup(blocks_only, "html.parser").select("al-snippet")
        blocks = {tuple(code.get_text() for code in each.select("code")): each for each in snippets}
        yield from (str(each) for block, each in blocks.items() if block not in seen)
        seen.update(blocks)


def lines(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def test_every_block_prints_in_pyodide_what_its_page_shows(course, site_dir):
    blocks = list(distinct_blocks(site_dir))
    assert len(blocks) > 10
    # All on one page, because a page load starts two interpreters.
    course.open("console/")
    page = course.page
    console = page.locator("al-console")
    for markup in blocks:
        page.evaluate("html => { document.querySelector('al-snippet').outerHTML = html }", markup)
        snippet = page.locator("al-snippet")
        source, *shown = snippet.locator("code").all_text_contents()
        snippet.get_by_role("button", name="Run").dispatch_event("click")
        status = snippet.get_by_role("status").last
        expect(status.locator(".al-ok, .al-bad, .al-warn")).to_be_attached()
        printed = "".join(snippet.locator(".al-pre").all_text_contents())
        assert "Finished" in status.text_content(), f"{source}\n{printed}"
        if shown:
            assert lines(printed) == lines(shown[0]), source

        # Each block must stand alone, so the next one may not find this one's names.
        console.get_by_role("textbox").fill(FORGET)
        console.get_by_role("button", name="Run").dispatch_event("click")
        expect(console.locator("al-editor")).to_have_js_property("value", "")
