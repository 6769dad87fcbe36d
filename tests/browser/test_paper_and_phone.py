"""What has to fit a sheet or a narrow screen, once a learner has typed into it."""

from playwright.sync_api import expect

from tests.browser.driver import PYTHON_NEVER_STARTS

SIDEWAYS = "all => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length"


def on_paper(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")


def test_paper_has_a_whole_answer_white_boxes_and_says_what_the_key_leaves_out(new_course):
    course = new_course(color_scheme="dark")
    course.context.add_init_script(PYTHON_NEVER_STARTS)
    page = course.page
    course.open("day73/1-loop/", ready=False)
    exercise = page.locator('[data-exercise="73.1-explain"]')
    field = exercise.locator(".al-field:has(textarea)").first
    field.locator("textarea").fill("A line.\n" * 80)
    on_screen = field.bounding_box()["height"]
    on_paper(page)
    assert field.bounding_box()["height"] > 2 * on_screen
    expect(exercise.get_by_role("checkbox").first).to_have_css("color-scheme", "light")

    course.open("answer-key/", ready=False)
    on_paper(page)
    expect(page.locator("al-reveal.al-locked .al-unprinted").first).to_be_visible()
    expect(page.locator(".al-locked > details[open]").first).to_be_attached()
    expect(page.locator(".al-locked > details > :not(summary):visible")).to_have_count(0)
    page.emulate_media(media="screen")
    expect(page.locator(".al-unprinted:visible")).to_have_count(0)


def test_neither_the_editor_nor_a_table_of_prose_scrolls_sideways_on_a_phone(new_course):
    course = new_course(viewport={"width": 360, "height": 740})
    course.context.add_init_script(PYTHON_NEVER_STARTS)
    page = course.page
    course.open("workshop/1-ask/", ready=False)
    page.locator("al-workshop .cm-content").fill("        print(" + "'a long line', " * 20 + ")")
    assert page.locator("al-workshop .cm-scroller").evaluate_all(SIDEWAYS) == 0
    for path, lang in ("progress/", "ja"), ("workshop/finished/", "en"):
        course.open(path, lang, ready=False)
        tables = page.locator(".md-typeset__scrollwrap")
        expect(tables.first).to_be_visible()
        assert tables.evaluate_all(SIDEWAYS) == 0
