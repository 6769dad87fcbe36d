"""A class's notebooks, regraded: who has mastered what, and what most of them got wrong."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from agent_learning.classroom.handed_in import Pile, unpack
from agent_learning.classroom.prose import Reading, reading_of
from agent_learning.classroom.roster import Notice, Person, Roster, enrol
from agent_learning.classroom.spreadsheet import as_text, to_csv_text
from agent_learning.classroom.ungraded import Ungraded, ungraded
from agent_learning.grading.notebook import Entry
from agent_learning.grading.progress import ActivityProgress, Progress, by_exercise, regrade
from agent_learning.messages import Message, printable

MISTAKES_SHOWN = 15

# Teachers' formulas point at these columns, so any other activity's come after them.
_FIRST_IN_CSV = (
    *("73.1", "73.2", "73.3", "73.4", "74.1", "74.2", "74.3", "74.4"),
    *("lab-fix-tests", "lab-react", "lab-real-models", "practice"),
)
_CSV_COLUMNS = ("csv_mastery", "csv_complete", "csv_attempts", "csv_hints", "csv_reveals")
_CSV_COUNTS = ("accepted", "returned", "unread", "short")

Grader = Callable[[list[Entry]], Progress]


@dataclass(frozen=True)
class Learner:
    name: str
    file: str  # or several, with semicolons between them
    activities: list[ActivityProgress]
    readings: dict[str, Reading] = field(default_factory=dict)  # of written answers, by exercise


@dataclass(frozen=True)
class Mistake:
    exercise: str
    field: str | None
    learners: int
    example: Message


@dataclass(frozen=True)
class ClassReport:
    activities: list[str]
    learners: list[Learner]
    mistakes: list[Mistake]
    skipped: list[Message]
    notices: list[Notice] = field(default_factory=list)
    ungraded: list[Ungraded] = field(default_factory=list)


@dataclass(frozen=True)
class GradedClass:
    people: list[tuple[Person, Progress]]
    skipped: list[Message]
    notices: list[Notice]
    ungraded: list[Ungraded]


def grade_class(files: Iterable[str], read: Callable[[str], bytes]) -> ClassReport:
    """Regrade notebooks, and zips of them. A file that cannot be used stops nothing."""
    pile = unpack(files, read)
    return report_on(grade_each(pile, enrol(pile.notebooks)))


def grade_each(
    pile: Pile, roster: Roster, names: Mapping[str, str] | None = None, grade: Grader = regrade
) -> GradedClass:
    graded, skipped = [], list(pile.skipped)
    left = ungraded(pile, roster.people, names or {})
    for person in roster.people:
        try:
            graded.append((person, grade(person.notebook.entries)))
        except Exception as error:  # A grader's bug on one odd answer must not cost a whole class.
            problem = Message("notebook.grader_failed", error=printable(repr(error), 200))
            name = "; ".join(person.files)
            skipped.append(Message("notebook.refused", name=name, problem=problem))
            left.append(Ungraded(person.name, person.files))
    return GradedClass(graded, skipped, roster.notices, left)


def report_on(graded: GradedClass) -> ClassReport:
    learners = [_learner(person, progress) for person, progress in graded.people]
    activities = [activity.id for activity in regrade([]).activities]
    mistakes = _commonest_mistakes(learners)
    return ClassReport(
        activities, learners, mistakes, graded.skipped, graded.notices, graded.ungraded
    )


def _learner(person: Person, progress: Progress) -> Learner:
    logs = by_exercise(person.notebook.entries)
    readings = {
        exercise.id: reading
        for activity in progress.activities
        for exercise in activity.exercises
        if (reading := reading_of(exercise, logs.get(exercise.id, [])))
    }
    return Learner(person.name, "; ".join(person.files), progress.activities, readings)


def _commonest_mistakes(learners: list[Learner]) -> list[Mistake]:
    """A mistake counts once for each learner who made it, in whichever attempt."""
    makers: dict[tuple[str, str | None, str], list[int]] = defaultdict(list)
    examples: dict[tuple[str, str | None, str], Message] = {}
    for number, learner in enumerate(learners):
        made = {
            (exercise.id, mistake.field, mistake.text.key): mistake.text
            for activity in learner.activities
            for exercise in activity.exercises
            for mistake in exercise.mistakes
        }
        for kind, example in made.items():
            makers[kind].append(number)
            examples.setdefault(kind, example)
    # One slip can show in many fields, and would crowd out the other mistakes.
    slips: dict[object, Mistake] = {}
    for kind, who in makers.items():
        mistake = Mistake(kind[0], kind[1], len(who), examples[kind])
        slips.setdefault((mistake.exercise, mistake.example.text(), *who), mistake)
    return sorted(slips.values(), key=lambda mistake: -mistake.learners)[:MISTAKES_SHOWN]


def to_csv(report: ClassReport, lang: str) -> str:
    """One row a learner."""
    first = [id for id in _FIRST_IN_CSV if id in report.activities]
    later = [id for id in report.activities if id not in first]

    def say(key: str, **params: object) -> str:
        return Message(f"progress.{key}", **params).text(lang)

    def headings(ids: list[str]) -> list[str]:
        return [say(column, id=id) for id in ids for column in _CSV_COLUMNS]

    def cells(learner: Learner, ids: list[str]) -> Iterator[str | int]:
        by_id = {activity.id: activity for activity in learner.activities}
        for activity in (by_id[id] for id in ids):
            yield activity.label.text(lang)
            yield say("yes" if activity.marked_complete else "no")
            yield sum(exercise.attempts for exercise in activity.exercises)
            yield sum(exercise.hints for exercise in activity.exercises)
            yield sum(exercise.revealed for exercise in activity.exercises)

    counted = [Message(f"classroom.csv_{name}").text(lang) for name in _CSV_COUNTS]
    rows: list[Sequence[str | int]] = [
        [say("learner"), say("file"), *headings(first), *counted, *headings(later)]
    ]
    for learner in report.learners:
        counts = Counter[str](learner.readings.values())
        counts["unread"] += counts["short"]
        who = as_text(learner.name), as_text(learner.file)
        reviewed = (counts[name] for name in _CSV_COUNTS)
        rows.append([*who, *cells(learner, first), *reviewed, *cells(learner, later)])
    unknown = [Message("classroom.ungraded").text(lang), *[""] * (len(_CSV_COLUMNS) - 1)]
    for each in report.ungraded:
        who = as_text(each.name), as_text("; ".join(each.files))
        rows.append([*who, *unknown * len(first), *[""] * len(counted), *unknown * len(later)])
    return to_csv_text(rows)
