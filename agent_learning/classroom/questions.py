"""Answers laid out for a teacher to read and review: by question, and by learner."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agent_learning.classroom.prose import reading_of
from agent_learning.classroom.roster import Person
from agent_learning.grading.answer_layout import (
    Part,
    answer_parts,
    fields_of,
    latest_answer,
    verdict_parts,
)
from agent_learning.grading.exercise import Exercise
from agent_learning.grading.exercises import all_exercises
from agent_learning.grading.notebook import Entry, answer_in
from agent_learning.grading.progress import (
    ActivityProgress,
    ExerciseProgress,
    Progress,
    by_exercise,
)
from agent_learning.grading.review import Review, review_in
from agent_learning.grading.standing import Check, Rerun, record_of
from agent_learning.grading.transcript import history, outside_exercises
from agent_learning.messages import Message


@dataclass(frozen=True)
class Card:
    """One learner's latest answer to one exercise."""

    learner: str
    progress: ExerciseProgress
    owner: str  # With `entry` and `version`, what a review of this answer must name.
    entry: str
    version: int
    answer: list[Part]
    remarks: list[Part]
    is_short: bool
    handed_in: Review | None  # A review that came in the learner's file, which they can edit.
    history: list[Part] = field(default_factory=list)


@dataclass(frozen=True)
class WrongAnswer:
    learner: str
    answer: list[Part]
    remark: Message


@dataclass(frozen=True)
class MistakeGroup:
    about: Message | str | None
    answers: list[WrongAnswer]


@dataclass(frozen=True)
class Question:
    exercise: str
    cards: list[Card]
    mistakes: list[MistakeGroup]
    unanswered: list[str]


@dataclass(frozen=True)
class ActivityCards:
    progress: ActivityProgress
    cards: list[Card]


@dataclass(frozen=True)
class Portfolio:
    learner: str
    files: list[str]
    activities: list[ActivityCards]
    rest: list[Part]


def question(
    exercise: Exercise, graded: Sequence[tuple[Person, Progress]], rerun: Rerun | None = None
) -> Question:
    """Everyone's latest answer, and the mistakes of every attempt, commonest first."""
    cards, unanswered = [], []
    groups: dict[tuple[str | None, str], MistakeGroup] = {}
    for person, progress in graded:
        log = by_exercise(person.notebook.entries).get(exercise.id, [])
        if not latest_answer(exercise, log):
            unanswered.append(person.name)
            continue
        checks = record_of(exercise, log, rerun=rerun).checks
        standing = next(e for a in progress.activities for e in a.exercises if e.id == exercise.id)
        cards.append(_card(person, standing, log, checks))
        # The kinds of the class's table, each with the last attempt that held it.
        made = {
            (finding.field, finding.text.key): (check, finding.text)
            for check in checks
            for finding in check.verdict.findings
            if finding.ok is False
        }
        for (name, key), (check, remark) in made.items():
            answer = answer_in(check.entry.value) or {}
            asked = fields_of(exercise, answer).get(name or "")
            about = (asked.heading or asked.label) if asked else name
            parts = list(answer_parts(exercise.id, answer, only=name if asked else None))
            group = groups.setdefault((name, key), MistakeGroup(about, []))
            group.answers.append(WrongAnswer(person.name, parts, remark))
    mistakes = sorted(groups.values(), key=lambda group: -len(group.answers))
    return Question(exercise.id, cards, mistakes, unanswered)


def portfolio(person: Person, progress: Progress, rerun: Rerun | None = None) -> Portfolio:
    logs = by_exercise(person.notebook.entries)
    activities = []
    for activity in progress.activities:
        cards = []
        for each in activity.exercises:
            if log := logs.get(each.id):
                checks = record_of(all_exercises()[each.id], log, rerun=rerun).checks
                earlier = list(history(log, each.id, checks))
                cards.append(replace(_card(person, each, log, checks), history=earlier))
        if cards or activity.marked_complete:
            activities.append(ActivityCards(activity, cards))
    rest = list(outside_exercises(person.notebook, progress))
    return Portfolio(person.name, person.files, activities, rest)


def _card(
    person: Person, progress: ExerciseProgress, log: Sequence[Entry], checks: Sequence[Check]
) -> Card:
    exercise = all_exercises()[progress.id]
    entry, answer = latest_answer(exercise, log) or (log[0], {})
    reviews = [e for e in log if e.kind == "review" and e.field == entry.id]
    handed_in = [review_in(e) for e in reviews if e not in person.reviews]
    remarks = list(verdict_parts(exercise, checks[-1])) if checks else []
    if exercise.basis != "run":  # The rest only tells each learner that their words were recorded.
        remarks = [part for part in remarks if part.kind == "wrong"]
    artifacts = {e.value.rstrip() for e in log if e.kind == "artifact"}
    parts = [
        replace(part, kind="artifact") if part.written in artifacts else part
        for part in answer_parts(exercise.id, answer)
    ]
    return Card(
        learner=person.name,
        progress=progress,
        owner=person.owner_of(entry),
        entry=entry.id,
        version=entry.version,
        answer=parts,
        remarks=remarks,
        is_short=reading_of(progress, log) == "short",
        handed_in=handed_in[-1] if handed_in else None,
    )
