"""Checking and previewing the answer to any exercise, and where that leaves the learner."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent_learning.grading.exercise import Answer, Field, Finding, Verdict
from agent_learning.grading.exercises import find_exercise
from agent_learning.grading.next_round import next_round
from agent_learning.grading.notebook import read_entries
from agent_learning.grading.progress import label_of
from agent_learning.grading.standing import EARNED, Standing, is_at_stake, record_of
from agent_learning.messages import Message

__all__ = ["grade", "new_round", "prepare", "preview", "reveal_costs", "round_fields", "standing"]


@dataclass(frozen=True)
class StandingView:
    standing: Standing
    label: Message
    earned: bool
    last_passed: bool | None  # None with no attempt, or while its verdict is withheld
    last_counts: bool
    spent: list[str]  # the rounds in which no further check can count
    locked: str


@dataclass(frozen=True)
class RevealCost:
    id: str
    version: int
    at_stake: bool


def grade(exercise: str, answer: Answer) -> Verdict:
    return find_exercise(exercise).judge(answer)


def prepare(exercise: str) -> None:
    """Load the graders while the learner types, so that the first check is as quick as the rest."""
    if work := find_exercise(exercise).prepare:
        work()


def preview(exercise: str, answer: Answer) -> Sequence[Finding]:
    found = find_exercise(exercise)
    return found.preview(found.complete(answer)) if found.preview else ()


def new_round(exercise: str, entries: list[object], seed: str) -> str:
    return next_round(find_exercise(exercise), read_entries(entries), seed)


def round_fields(exercise: str, name: str) -> Sequence[Field]:
    return find_exercise(exercise).fields_of(name)


def standing(exercise: str, entries: list[object]) -> StandingView:
    """What the progress page would say of one exercise, from that exercise's entries."""
    found = find_exercise(exercise)
    record = record_of(found, read_entries(entries), sealed=True)
    last = record.checks[-1] if record.checks else None
    return StandingView(
        standing=record.standing,
        label=label_of(found, record),
        earned=record.standing in EARNED,
        last_passed=last.verdict.passed if last else None,
        last_counts=not (last and last.void),
        spent=sorted(record.spent),
        locked=record.locked,
    )


def reveal_costs(exercises: list[str], entries: list[object]) -> list[RevealCost]:
    """What it would cost to see the answers to these exercises now."""
    log = read_entries(entries)
    return [
        RevealCost(
            each.id, each.version, is_at_stake(each, [e for e in log if e.exercise == each.id])
        )
        for each in map(find_exercise, exercises)
    ]
