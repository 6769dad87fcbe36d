"""One answer laid out for a person to read: its questions, what was typed, and the verdict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from agent_learning.grading.exercise import MAX_NUMBER_LENGTH, ROUND, Answer, Exercise, Field
from agent_learning.grading.exercises import all_exercises
from agent_learning.grading.notebook import Entry, answer_in
from agent_learning.grading.standing import Check
from agent_learning.messages import Message, Refusal


@dataclass(frozen=True)
class Part:
    """A heading or a remark. `written` is the learner's own text, which goes under it as it is."""

    kind: Literal[
        "title", "activity", "exercise", "attempt", "group", "remark", "artifact", "right", "wrong"
    ]
    text: Message | str
    written: str | None = None


def latest_answer(exercise: Exercise, log: Sequence[Entry]) -> tuple[Entry, Answer] | None:
    """The newest attempt's answer, or what has been typed, and the entry that a review names.

    That is the first attempt to say so, since recording an answer again does not make it new.
    """
    current = [entry for entry in log if entry.version in exercise.versions]
    if attempts := [entry for entry in current if entry.kind == "attempt" and entry.value]:
        first = next(entry for entry in attempts if entry.value == attempts[-1].value)
        return first, answer_in(first.value) or {"?": first.value}
    drafts = drafts_in(current)
    if any(text.strip() for name, text in drafts.items() if name != ROUND):
        return [entry for entry in current if entry.kind == "draft"][-1], drafts
    return None


def verdict_parts(exercise: Exercise, check: Check) -> Iterator[Part]:
    verdict = check.verdict
    if check.claimed:
        yield Part("remark", Message(f"classroom.claims_{'pass' if verdict.passed else 'failure'}"))
        return
    if exercise.basis == "run":
        outcome = Message("progress.passed" if verdict.passed else "classroom.failed")
        yield Part("right" if verdict.passed else "wrong", outcome)
    fields = fields_of(exercise, {ROUND: check.round})
    for finding in verdict.findings:
        if finding.ok is True:
            continue
        field, text = fields.get(finding.field or ""), finding.text
        if about := (field.heading or field.label) if field else finding.field:
            text = Message("notebook.standing", id=about, label=text)
        yield Part("wrong" if finding.ok is False else "remark", text)


def answer_parts(id: str, answer: Answer, only: str | None = None) -> Iterator[Part]:
    """The fields in the exercise's order, each under the heading that says what it was about."""
    fields = fields_of(all_exercises()[id], answer) if id in all_exercises() else {}
    heading: Part | None = None
    for name in dict.fromkeys([*fields, *answer]):
        field, value = fields.get(name), answer.get(name, "")
        if field and (field.heading or field.code):
            heading = Part("group", field.heading or field.label, field.code)
        if not value.strip() or name == ROUND or only not in (None, name):
            continue
        if heading:
            yield heading
            heading = None
        if not field:
            yield Part("remark", label_for(name), value.rstrip())
        elif field.kind == "check" and value == "yes":
            yield Part("remark", Message("notebook.ticked", label=field.label))
        elif field.option_labels and value in field.options:
            chosen = field.option_labels[field.options.index(value)]
            yield Part("remark", Message("classroom.chosen", label=field.label, option=chosen))
        else:
            yield Part("remark", field.label, value.rstrip())


def fields_of(exercise: Exercise, answer: Answer) -> dict[str, Field]:
    """The questions that this answer was given to, which differ from round to round."""
    fields = exercise.fields
    with suppress(Refusal):
        fields = exercise.fields_of(exercise.round_of(answer)[:MAX_NUMBER_LENGTH])
    return {field.name: field for field in fields}


def label_for(name: str) -> Message | str:
    """The fields of a diff are named after its mismatches and its open questions."""
    kind, _, about = name.partition(":")
    if kind in ("cause", "question"):
        return Message(f"notebook.{kind}", about=about.rpartition(":")[0] or about)
    return name


def drafts_in(log: Sequence[Entry]) -> dict[str, str]:
    return {entry.field: entry.value for entry in log if entry.kind == "draft"}
