"""The teacher's pages: the class, the timetables, the notes on each activity and the answer key."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from agent_learning.grading.exercise import Exercise
from agent_learning.grading.exercises import all_exercises
from site_hooks.plugin import current_page
from site_hooks.plugin.elements import element
from site_hooks.plugin.lesson_records import BadRecord, Text
from site_hooks.plugin.macros.exercises import answers_to, worked_values
from site_hooks.plugin.syllabus import ACTIVITIES, LESSONS, in_language, title_of
from site_hooks.plugin.tables import table
from site_hooks.plugin.words import spoken, translator

__all__ = ["answer_key", "class_desk", "teaching_notes", "timetable"]

t = translator(Path(__file__).with_suffix(".json"))

_NOTES = ("demonstrate", "stuck", "discuss")


def class_desk() -> str:
    titles = {id: title_of(activity.page) for id, activity in ACTIVITIES.items()}
    return element("al-teacher", f"<p>{t('no_script')}</p>", titles=titles)


def timetable(*items: str | tuple[str, int]) -> str:
    """Each item is an activity's id, which takes its estimated time, or (Markdown, minutes)."""
    rows, clock = [], 0
    for item in items:
        if isinstance(item, str):
            activity = ACTIVITIES[item]
            item = (_link(item), activity.working_minutes)
        what, minutes = item
        rows.append([_time(clock), t("lasting", what=what, minutes=minutes)])
        clock += minutes
    return table([t("from"), t("what")], [*rows, [_time(clock), t("end")]])


def teaching_notes() -> str:
    """From the teaching.toml beside each lesson's record. A lesson need not have one."""
    notes = dict(_notes())
    blocks = []
    for id in (id for id in ACTIVITIES if id in notes):
        points = [f"- **{t(name)}** {in_language(text)}" for name, text in notes[id].items()]
        blocks += [f"### {_link(id)} {{#{_anchor(id)}}}", "\n".join(points)]
    return "\n\n".join(blocks)


def answer_key() -> str:
    """Every exercise's worked answer, or for one that has none, its checklist."""
    blocks = []
    for id, activity in ACTIVITIES.items():
        exercises = [each for each in all_exercises().values() if each.activity == id]
        answers = [
            f"**{each.id}**\n\n{answer}" for each in exercises if (answer := _answer(each).strip())
        ]
        title = f'{title_of(activity.page)} <span class="al-unprinted">{t("unprinted")}</span>'
        if graded := [each for each in exercises if each.basis == "run" and each.worked]:
            blocks.append(answers_to(graded, title, "\n\n".join(answers)))
        elif answers:
            summary = f"<summary>{title}</summary>"
            blocks += [f'<details class="example" markdown="1">\n{summary}', *answers, "</details>"]
    return "\n\n".join(blocks)


def _answer(exercise: Exercise) -> str:
    checks = [f"- {spoken(field.label)}" for field in exercise.fields if field.kind == "check"]
    checklist = [t("checklist"), "", *checks] if checks and exercise.basis == "self" else []
    return "\n".join([worked_values(exercise) if exercise.basis == "run" else "", *checklist])


def _notes() -> Iterator[tuple[str, dict[str, Text]]]:
    for lesson in LESSONS:
        if not (file := lesson.file.with_name("teaching.toml")).exists():
            continue
        try:
            tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise BadRecord(f"{file}: {error}.") from None
        for id, notes in tables.items():
            if id not in {activity.id for activity in lesson.activities}:
                raise BadRecord(f'{file}: {id} is no activity of its lesson. Write ["73.1"].')
            if not isinstance(notes, dict) or notes.keys() - _NOTES:
                raise BadRecord(f"{file}: {id} may have only {', '.join(_NOTES)}.")
            yield id, notes


def _link(id: str) -> str:
    page = ACTIVITIES[id].page
    return f"[{title_of(page)}]({current_page.link_to(page)})"


def _anchor(id: str) -> str:
    return "notes-" + id.replace(".", "-")


def _time(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"
