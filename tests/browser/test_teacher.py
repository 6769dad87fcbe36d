"""The whole circle: from two learners' exports to a comment beside the exercise."""

import io
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.test_accessibility import A4
from tests.browser.test_notebook import file
from tests.browser.test_paper_and_phone import SIDEWAYS
from tests.classroom.classes import moodle, zipped
from tests.grading.notebooks import exported, right

WHY, CODE = "73.1-explain", "74.4-adapter"
COMMENT = "Say <b>who</b> runs the tool.\nもう一度。"


def explain_and_export(course, lang, words, name):
    """With no name, the learner declines the question that export asks."""
    page = course.page
    course.open("day73/1-loop/", lang)
    exercise = page.locator(f'[data-exercise="{WHY}"]')
    expect(exercise.get_by_role("checkbox").first).to_be_visible()
    for box in exercise.get_by_role("textbox").all():
        box.fill(words)
    for box in exercise.get_by_role("checkbox").all():
        box.check()
    exercise.get_by_test_id("check").click()
    expect(exercise.locator('[data-passed="true"]')).to_be_visible()
    course.open("progress/", lang, ready=False)
    page.once("dialog", lambda asked: asked.accept(name) if name else asked.dismiss())
    return course.download(page.get_by_test_id("export-json"))


def test_a_teacher_returns_an_answer_and_its_writer_reads_why(new_course):
    ann, taro, teacher = new_course(), new_course(), new_course()
    download = {
        moodle("Lee Ann", 31): explain_and_export(ann, "en", "x", "Ann"),
        moodle("山田 太郎", 32): explain_and_export(taro, "ja", "実行するのはハーネスです。", ""),
        moodle("Cy", 33, "essay.pdf"): b"%PDF-1.7\n\0",
    }
    taro.page.close()

    page, find = teacher.page, teacher.page.get_by_test_id
    teacher.open("teacher/", ready=False)
    find("notebooks").set_input_files(file("class.zip", zipped(download)))
    expect(page.locator("tbody th")).to_have_text(["Ann", "山田 太郎", "Cy"])
    expect(find("ungraded")).to_contain_text("Ask for a new export")
    expect(find("notices")).to_contain_text("essay.pdf: This is not a notebook")
    first_activity = page.locator('td[data-activity="73.1"]')
    expect(first_activity.first).to_contain_text("very short answer")

    find("notebooks").set_input_files(file("Di.json", exported(right(CODE))))
    expect(page.locator("tbody th")).to_have_text(["Ann", "山田 太郎", "Di", "Cy"])

    page.set_viewport_size(A4)
    page.emulate_media(media="print")
    assert page.locator(".al-teacher-scroll").evaluate_all(SIDEWAYS) == 0
    page.emulate_media(media="screen")

    find("byQuestion").click()
    find("exercise").select_option(WHY)
    find("card").first.get_by_role("textbox").fill(COMMENT)
    find("card").first.get_by_test_id("returned").click()
    find("card").last.get_by_test_id("accepted").click()
    expect(find("card").last).to_contain_text("Teacher-reviewed")

    find("anonymous").click()
    page.reload()
    expect(find("card").locator("h3")).to_have_text(["Answer 1", "Answer 2"])
    assert "山田" not in page.locator("al-teacher").inner_text()
    find("byClass").click()
    expect(page.get_by_role("heading", name="Commonest mistakes")).to_be_visible()
    assert "山田" not in page.locator("al-teacher").inner_text()
    find("byQuestion").click()
    find("anonymous").click()
    expect(find("card").first.get_by_role("textbox")).to_have_value(COMMENT)

    find("exercise").select_option(CODE)
    expect(find("card").locator("[data-standing]")).to_have_attribute("data-standing", "unchecked")
    find("rerun").click()
    expect(find("card").locator("[data-standing]")).to_have_attribute("data-standing", "passed")

    feedback = ZipFile(io.BytesIO(teacher.download(find("feedback"))))
    hers = moodle("Lee Ann", 31, "feedback-Ann.json")
    assert feedback.namelist() == [hers, moodle("山田 太郎", 32, "feedback-山田-太郎.json")]

    page = ann.page
    his = feedback.read(feedback.namelist()[1])
    page.get_by_test_id("import").set_input_files(file("feedback.json", his))
    expect(page.get_by_test_id("notebook-status")).to_contain_text("seems to be for 山田 太郎")
    page.get_by_test_id("import").set_input_files(file("feedback-Ann.json", feedback.read(hers)))
    page.get_by_test_id("merge-mine").click()
    expect(page.locator('[data-activity="73.1"]')).to_have_attribute("data-mastery", "started")
    ann.open("day73/1-loop/", ready=False)
    review = page.locator(f'al-review[exercise="{WHY}"]')
    expect(review).to_contain_text("Your teacher returned this answer.")
    expect(review).to_contain_text(COMMENT)
