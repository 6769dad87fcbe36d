"""What the teacher's page asks of Python. Each call is sent the whole class."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from agent_learning.classroom import questions
from agent_learning.classroom.feedback import feedback_file, feedback_zip, file_stem
from agent_learning.classroom.handed_in import Pile, unpack
from agent_learning.classroom.prose import prose_csv
from agent_learning.classroom.report import ClassReport, GradedClass, grade_each, report_on, to_csv
from agent_learning.classroom.rerun import Job, Result, jobs_in, run_again, verdicts_of
from agent_learning.classroom.roster import Note, Person, enrol
from agent_learning.grading.exercises import find_exercise
from agent_learning.grading.notebook import Entry
from agent_learning.grading.progress import Progress, regrade
from agent_learning.grading.transcript import to_markdown, transcript
from agent_learning.messages import Message, Refusal, language

__all__ = ["class_file", "learner", "learner_file", "overview", "question", "rerun"]


@dataclass(frozen=True)
class ClassContents:
    """All that the teacher has opened and written."""

    files: list[tuple[str, str]]  # name and base64, in the order they came
    names: dict[str, str]
    notes: list[Note]
    reruns: list[Result]


@dataclass(frozen=True)
class Owned:
    file: str
    learner: str


@dataclass(frozen=True)
class Overview:
    report: ClassReport
    legend: Message
    files: list[Owned]
    to_rerun: list[Job]
    with_feedback: int


@dataclass(frozen=True)
class Download:
    name: str
    base64: str


def overview(contents: ClassContents) -> Overview:
    graded = _graded(contents)
    people = [person for person, _ in graded.people]
    # On a slow computer, code that was stopped may finish the next time.
    done = {result.job for result in contents.reruns if result.outcome != "unfinished"}
    jobs = dict.fromkeys(job for person in people for job in jobs_in(person.notebook.entries))
    return Overview(
        report_on(graded),
        Message("progress.legend"),
        [Owned(file, person.name) for person in people for file in person.files],
        [job for job in jobs if job not in done],
        sum(bool(person.reviews) for person in people),
    )


def question(contents: ClassContents, exercise: str) -> questions.Question:
    rerun = verdicts_of(contents.reruns)
    return questions.question(find_exercise(exercise), _graded(contents).people, rerun)


def learner(contents: ClassContents, name: str) -> questions.Portfolio:
    return questions.portfolio(*_named(contents, name), verdicts_of(contents.reruns))


def rerun(job: Job) -> Result:
    """For the sandbox only."""
    return run_again(job)


def class_file(contents: ClassContents, kind: Literal["table", "prose", "feedback"]) -> Download:
    graded, lang = _graded(contents), language.get()
    if kind == "table":
        return _download("class.csv", to_csv(report_on(graded), lang).encode())
    if kind == "prose":
        return _download("answers.csv", prose_csv(graded.people, lang).encode())
    return _download("feedback.zip", feedback_zip([person for person, _ in graded.people]))


def learner_file(
    contents: ClassContents, name: str, kind: Literal["markdown", "feedback"]
) -> Download:
    person, _ = _named(contents, name)
    if kind == "feedback":
        return _download(f"{file_stem(person, 'feedback')}.json", feedback_file(person).encode())
    parts = transcript(person.notebook, rerun=verdicts_of(contents.reruns))
    text = to_markdown(parts, language.get())
    return _download(f"{file_stem(person, 'notebook')}.md", text.encode())


def _download(name: str, data: bytes) -> Download:
    return Download(name, b64encode(data).decode())


def _named(contents: ClassContents, name: str) -> tuple[Person, Progress]:
    for person, progress in _graded(contents).people:
        if person.name == name:
            return person, progress
    raise Refusal("classroom.gone", name=name)


def _graded(contents: ClassContents) -> GradedClass:
    pile = _unpacked(tuple((name, data) for name, data in contents.files))
    roster = enrol(pile.notebooks, contents.names, contents.notes)

    def grade(entries: list[Entry]) -> Progress:
        jobs = set(jobs_in(entries)) if contents.reruns else ()
        return _regraded(tuple(entries), tuple(r for r in contents.reruns if r.job in jobs))

    return grade_each(pile, roster, contents.names, grade)


# These two only save time: a comment changes one learner, and the class need not be graded again.
@lru_cache(maxsize=1)
def _unpacked(files: tuple[tuple[str, str], ...]) -> Pile:
    data = dict(files)
    return unpack(data, lambda name: b64decode(data[name]))


@lru_cache(maxsize=1024)
def _regraded(entries: tuple[Entry, ...], reruns: tuple[Result, ...]) -> Progress:
    return regrade(entries, rerun=verdicts_of(reruns))
