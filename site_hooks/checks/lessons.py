"""Every activity has all of its parts, and every exercise stands on its activity's page."""

import re
from collections.abc import Iterator

from agent_learning.grading.exercises import all_exercises
from site_hooks.checks.pages import Page, Problem
from site_hooks.plugin import markup, syllabus
from site_hooks.plugin.current_page import LANGUAGES, ROOT
from site_hooks.plugin.lesson_records import Activity, Lesson

SECTIONS = ("objective", "steps", "exercise", "mastery", "sources")
_HELP = {"hint": "a hint", "reveal": "a worked answer"}


def check(loaded: list[Page]) -> Iterator[Problem]:
    for page in loaded:
        if activity := syllabus.activity_on(page.path):
            for part in _missing_parts(page, activity):
                yield page.problem_at("course-facts", f"Activity {activity.id} lacks {part}.")
    for lesson in syllabus.LESSONS:
        yield from _untranslated(lesson)


def _untranslated(lesson: Lesson) -> Iterator[Problem]:
    values = [lesson.menu.title] if lesson.menu else []
    for source in lesson.sources:
        values += [*vars(source).values(), *source.alternatives]
    for text in (value for value in values if isinstance(value, dict)):
        for language in LANGUAGES.keys() - text.keys():
            file = lesson.file.relative_to(ROOT).as_posix()
            yield Problem(file, 1, f"{text} has no {language} text.", untranslated=True)


def _missing_parts(page: Page, activity: Activity) -> Iterator[str]:
    if 'class="course-facts"' not in page.markdown:
        yield f'its time, kind and prerequisites: add {{{{ activity("{activity.id}") }}}}'
    headings = [line for line in page.prose.values() if line.startswith("## ")]
    ids = re.findall(r"\{ *#([\w-]+)", "\n".join(headings))
    yield from (f"the section {{#{id}}}" for id in SECTIONS if id not in ids)
    if len(headings) <= len(set(ids) & set(SECTIONS)):
        yield "any teaching: add a section after the objective"

    elements = markup.elements(page.lines).values()
    if not any(element.tag == "al-complete" for element in elements):
        yield "{{ mark_complete() }}"
    kinds = {element.attributes.get("kind") for element in elements}
    yield from (part for kind, part in _HELP.items() if kind not in kinds)

    own = [each for each in all_exercises().values() if each.activity == activity.id]
    shown = {element.exercise for element in elements if element.tag != "al-reveal"}
    yield from (f'{{{{ exercise("{each.id}") }}}}' for each in own if each.id not in shown)
    if not any(each.mastery and each.basis != "declared" for each in own):
        yield "an exercise with mastery=True"
    if activity.kind == "independent" and not any(each.basis == "declared" for each in own):
        yield f'its declaration, unaided("{activity.id}")'
