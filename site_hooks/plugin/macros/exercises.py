"""An exercise, its hints and its worked answer."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from textwrap import dedent

from agent_learning.grading.exercise import Exercise, Field, describe
from agent_learning.grading.exercises import all_exercises, find_exercise
from site_hooks.plugin import current_page, fences
from site_hooks.plugin.elements import element, preformatted
from site_hooks.plugin.syllabus import ACTIVITIES, title_of
from site_hooks.plugin.tables import code, fence, table
from site_hooks.plugin.words import spoken, t

__all__ = ["exercise", "gives_away", "hint", "worked_answer"]

_LONGEST_CELL = 60
_LOOKS = {"hint": "tip", "reveal": "success", "source": "example"}


def exercise(id: str) -> str:
    found = find_exercise(id)
    questions = "".join(map(_question, found.fields))
    fallback = f"<p>{t('exercise.no_script')}</p><ul>{questions}</ul>"
    shows = [_owner(other) for other in found.also_shows]
    reads = {part: _owner(other) for part, other in found.reads.items()}
    shown = element(found.element, fallback, **describe(found), alsoShows=shows, reads=reads)
    return f'{shown}<al-review exercise="{id}"></al-review>'


def hint(id: str, caller: Callable[[], str]) -> str:
    """`{% call hint(id) %}Markdown{% endcall %}`. Hints are numbered in the page's order."""
    number = current_page.next_number(f"hint {id}")
    return _reveal(
        find_exercise(id), "hint", number, t("exercise.hint", n=number), dedent(caller())
    )


def worked_answer(id: str, caller: Callable[[], str], values: bool | None = None) -> str:
    """Like `hint`. An exercise checked by running also shows the answer that passes its grader."""
    found = find_exercise(id)
    shown = worked_values(found) if (found.basis == "run" if values is None else values) else ""
    return _reveal(found, "reveal", 1, t("exercise.worked"), f"{dedent(caller())}\n\n{shown}")


def gives_away(id: str, title: str, caller: Callable[[], str]) -> str:
    """Like `hint`, for other material that holds an exercise's answer. It asks before it opens."""
    return _reveal(find_exercise(id), "source", 1, escape(title), dedent(caller()))


def answers_to(exercises: Sequence[Exercise], title: str, markdown: str) -> str:
    """Like `gives_away`, for the answers to several exercises at once."""
    first, *others = dict.fromkeys(id for each in exercises for id in (each.id, *each.also_shows))
    return _reveal(replace(find_exercise(first), also_shows=others), "source", 1, title, markdown)


def lesson_titles() -> str:
    """For any page whose warnings may name an exercise: each lesson's title and its exercises."""
    checked = [each for each in all_exercises().values() if each.basis == "run"]
    lessons = [
        [title_of(activity.page), [each.id for each in checked if each.activity == id]]
        for id, activity in ACTIVITIES.items()
    ]
    data = json.dumps(lessons, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="al-lessons">{data}</script>'


def _owner(id: str) -> dict[str, object]:
    """What the page needs to write to an exercise's record."""
    return {"id": id, "version": find_exercise(id).version}


def _question(field: Field) -> str:
    heading = f"<strong>{escape(spoken(field.heading))}</strong> " if field.heading else ""
    about = preformatted(field.code) if field.code else ""
    return f"<li>{heading}{about}{escape(spoken(field.label))}</li>"


def _reveal(about: Exercise, kind: str, number: int, summary: str, markdown: str) -> str:
    marks = " at-stake" if kind != "hint" and about.mastery and about.basis == "run" else ""
    if kind != "hint" and about.also_shows:
        marks += f' also-shows="{escape(json.dumps([*map(_owner, about.also_shows)]))}"'
    return (
        f'\n<al-reveal exercise="{about.id}" version="{about.version}" kind="{kind}" '
        f'number="{number}" since="{min(about.versions)}"{marks}>'
        f'<details class="{_LOOKS[kind]}" '
        f"data-search-exclude><summary>{summary}</summary>\n\n"
        f"{markdown.strip()}\n\n</details></al-reveal>\n"
    )


def worked_values(about: Exercise) -> str:
    """Short values in a table, and longer ones each in a block."""
    answer = about.worked() if about.worked else {}
    rows, blocks = [], []
    for field in about.fields:
        group = f"**{spoken(field.heading)}**<br>" if field.heading else ""
        value, label = answer.get(field.name, ""), spoken(field.label)
        if not value or field.kind == "check":
            continue
        if field.option_labels:
            rows.append([group + label, spoken(field.option_labels[field.options.index(value)])])
        elif "\n" not in value and len(value) <= _LONGEST_CELL:
            rows.append([group + label, code(value)])
        elif field.kind == "python":
            blocks.append(f"{group}{label}\n" + fence("python", value, title=fences.FRAGMENT))
        else:
            language = "json" if field.kind == "json" else "text"
            blocks.append(f"{group}{label}\n" + fence(language, value))
    header = [t("exercise.field"), t("exercise.value")]
    return "\n".join([*blocks, table(header, rows) if rows else ""])
