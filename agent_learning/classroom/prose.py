"""What learners wrote in their own words. Nothing here scores it: it is sorted for a teacher."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal

from agent_learning.classroom.roster import Person
from agent_learning.classroom.spreadsheet import as_text, to_csv_text
from agent_learning.grading.answer_layout import fields_of, label_for, latest_answer
from agent_learning.grading.exercise import Answer, Exercise
from agent_learning.grading.exercises import all_exercises
from agent_learning.grading.notebook import Entry
from agent_learning.grading.progress import ExerciseProgress, Progress, by_exercise
from agent_learning.grading.review import review_in
from agent_learning.messages import Message

# In bytes, which treats the languages about alike: 24 letters, or 8 Japanese characters.
SHORT_BYTES = 24

Reading = Literal["accepted", "returned", "short", "unread"]  # A short one is unread too.

_CSV_COLUMNS = ("exercise", "question", "answer", "standing", "comment")


def prose_in(exercise: Exercise, answer: Answer) -> Iterator[tuple[Message | str, str]]:
    """Each question that was answered in words, and the words."""
    fields = fields_of(exercise, answer)
    for name, text in answer.items():
        field = fields.get(name)
        # A diff adds a field for each mismatch, as in "cause:steps".
        if (field.kind == "text" if field else ":" in name) and text.strip():
            yield field.label if field else label_for(name), text.strip()


def reading_of(progress: ExerciseProgress, log: Sequence[Entry]) -> Reading | None:
    """None unless the teacher has decided, or mastery rests on words that nobody has read."""
    if progress.review:
        return progress.review
    exercise = all_exercises()[progress.id]
    if not (progress.reviewable and progress.required and progress.standing == "passed"):
        return None
    _, answer = latest_answer(exercise, log) or (None, {})
    lengths = [len(text.encode()) for _, text in prose_in(exercise, answer)]
    if not lengths:
        return None
    return "short" if min(lengths) < SHORT_BYTES else "unread"


def prose_csv(graded: Sequence[tuple[Person, Progress]], lang: str) -> str:
    """One row for each answer in words, exercise by exercise."""

    def say(text: Message | str) -> str:
        return as_text(text.text(lang) if isinstance(text, Message) else text)

    rows: dict[str, list[list[Message | str]]] = {id: [] for id in all_exercises()}
    for person, progress in graded:
        logs = by_exercise(person.notebook.entries)
        for each in (exercise for a in progress.activities for exercise in a.exercises):
            exercise, log = all_exercises()[each.id], logs.get(each.id, [])
            is_prose = exercise.basis == "self" or each.reviewable
            if not (latest := is_prose and latest_answer(exercise, log)):
                continue
            entry, answer = latest
            reviews = [review_in(e) for e in log if e.kind == "review" and e.field == entry.id]
            comment = reviews[-1].comment if reviews else ""
            rows[each.id] += [
                [person.name, each.id, question, text, each.label, comment]
                for question, text in prose_in(exercise, answer)
            ]
    headings: list[Message | str] = [
        Message("progress.learner"),
        *(Message(f"classroom.csv_{c}") for c in _CSV_COLUMNS),
    ]
    return to_csv_text([say(cell) for cell in row] for row in chain([headings], *rows.values()))
