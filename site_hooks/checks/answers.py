"""No answer can be seen before its exercise, or found by search."""

import re
from collections.abc import Iterator

from agent_learning.fixtures import DEFAULT_FIXTURE, expected_report, notes_of
from agent_learning.grading.exercises import find_exercise
from agent_learning.tools import TOOLS
from site_hooks.checks.pages import Page, Problem, reading_order
from site_hooks.plugin import markup, search, syllabus

# The first activity that may show a run of the fixture that learners predict.
FIRST_RUN = "73.3"
# The pages whose answers stand apart from their exercises.
ANSWER_KEYS = ("answer-key.md", "workshop/finished.md")
# A shorter answer, such as a number or one name, is also an ordinary word of the lessons.
_SHORTEST_TELLING = 25


def check(loaded: list[Page]) -> Iterator[Problem]:
    order = reading_order()
    before_the_run = order[: order.index(syllabus.ACTIVITIES[FIRST_RUN].page)]
    for page in (page for page in loaded if page.in_site):
        if page.path not in ANSWER_KEYS:
            yield from _own_answers(page)
        if page.path in before_the_run:
            yield from _early_run(page)
        yield from _searchable_report(page)


def _own_answers(page: Page) -> Iterator[Problem]:
    placed: dict[str, int] = {}
    for index, element in markup.elements(page.lines).items():
        if element.exercise and element.tag != "al-reveal":
            placed[element.exercise] = index
        elif element.exercise and element.exercise not in placed:
            yield page.problem(index, f"This stands before its exercise, {element.exercise}.")
    if not placed:
        return
    shown = _squeezed(_open_text(page) + _searchable(page))
    for id, index in placed.items():
        exercise = find_exercise(id)
        if exercise.basis != "run" or not exercise.worked:
            continue
        given = _squeezed(" ".join(f"{field.initial} {field.code}" for field in exercise.fields))
        for value in map(_squeezed, exercise.worked().values()):
            if len(value) >= _SHORTEST_TELLING and value in shown and value not in given:
                yield page.problem(index, f"The page shows the answer to {id}: {value[:60]}")


def _early_run(page: Page) -> Iterator[Problem]:
    """A note may be shown with its text. Anywhere else, its name is part of the trace."""
    hidden = False
    for index, line in enumerate(page.lines):
        hidden = "<al-reveal" in line or (hidden and "</al-reveal>" not in line)
        if hidden or "<al-files>" in line:
            continue
        for name, content in notes_of(DEFAULT_FIXTURE).items():
            if name in line and (content.strip() not in line or any(t in line for t in TOOLS)):
                advice = f"Before {FIRST_RUN}, use demo-notes."
                yield page.problem(index, f"This gives away the run of {DEFAULT_FIXTURE}. {advice}")
                break


def _searchable_report(page: Page) -> Iterator[Problem]:
    report = expected_report()
    start = report.partition("\n")[0]
    if start in page.markdown and _squeezed(report) in _squeezed(_searchable(page)):
        text = f"Search would show the report of {DEFAULT_FIXTURE}. Add data-search-exclude."
        yield page.problem_at(start, text)


def _searchable(page: Page) -> str:
    if search.is_left_out(page.front_matter):
        return ""
    return " ".join(section.text for section in search.sections(page.html, ""))


def _open_text(page: Page) -> str:
    """What a reader sees without opening anything."""
    soup = page.parse()
    for closed in soup.select("details:not([open]), script"):
        closed.extract()
    return soup.get_text()


def _squeezed(text: str) -> str:
    """Without white space, whether real or written as in JSON."""
    return re.sub(r"\s+|\\n", "", text)
