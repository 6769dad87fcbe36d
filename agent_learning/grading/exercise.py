"""What an exercise is: the fields to fill in, and the function that judges them."""

import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from agent_learning.grading.typed_number import whole_number
from agent_learning.messages import Message, Refusal
from agent_learning.view import TraceView

# The raw text of each field. A ticked "check" is "yes"; an unticked one is "".
Answer = Mapping[str, str]

# The key of an answer that names its round, in an exercise that has rounds.
ROUND = "round"

# The key that asks a grader for no more than an earlier version checked.
VERSION = "version"

MAX_FIELD_LENGTH = 1024 * 1024
MAX_NUMBER_LENGTH = 100  # A choice and a tick are as short.


@dataclass(frozen=True)
class Field:
    """One input. A "choice" stores one of `options`, shown as itself or by `option_labels`."""

    name: str
    kind: Literal["line", "text", "number", "choice", "check", "json", "python"]
    label: Message | str
    options: Sequence[str] = ()
    option_labels: Sequence[Message | str] = ()
    initial: str = ""
    help: Message | None = None
    heading: Message | str | None = None  # starts a new group of fields
    code: str | None = None  # shown under the heading: the thing that the group asks about


@dataclass(frozen=True)
class Finding:
    """One remark on an answer. `ok` is None for one that is neither right nor wrong.

    The key of a wrong finding's text names the mistake in the teacher's table.
    """

    ok: bool | None
    text: Message
    field: str | None = None
    code: str | None = None  # text to show as it is, such as a payload
    trace: TraceView | None = None  # the run that proves the point
    figure: str | None = None  # SVG drawn by this package, never a learner's markup


@dataclass(frozen=True)
class Verdict:
    passed: bool
    findings: Sequence[Finding] = ()
    self_assessed: bool = False  # It passes only on the learner's word for some part of it.
    early: bool = False  # The answer was sent back before its questions were marked.


@dataclass(frozen=True)
class Exercise:
    """`basis` keeps three things apart: checked by running, self-assessed, and declared.

    Without `grade`, an answer passes when every field is filled in and every box is ticked.
    Raise `version` whenever a saved answer would no longer mean the same.
    """

    id: str
    activity: str
    version: int
    basis: Literal["run", "self", "declared"]
    fields: Sequence[Field]
    grade: Callable[[Answer], Verdict] | None = None
    worked: Callable[[], Answer] | None = None
    wrong: Callable[[], Mapping[str, Answer]] | None = None
    mastery: bool = False  # counts towards mastering the activity
    runs_code: bool = False  # graded in the learner's own interpreter, and never by a teacher
    preview: Callable[[Answer], Sequence[Finding]] | None = None  # shown while typing
    prepare: Callable[[], object] | None = None  # slow work that needs no answer, done early
    element: str = "al-exercise"
    # The fields of a round of new questions, by its name. `fields` and `worked` are those of the
    # first round, whose name is "". Only the first marked check of a round counts towards mastery.
    rounds: Callable[[str], Sequence[Field]] | None = None
    may_retry: bool = False  # The remarks keep the answer back, so later checks count as well.
    round_answer: Callable[[str], Answer] | None = None  # passes a later round; never shown
    locks: bool = False  # The first round is locked, and gets no remarks until its run is seen.
    also_shows: Sequence[str] = ()  # other exercises that the worked answer gives away
    # Exercises whose answers its element shows, by the part that each plays there.
    reads: Mapping[str, str] = dataclasses.field(default_factory=dict, hash=False)
    # Earlier versions that asked the same first round, each with a function that turns an answer
    # which passed then into one of today's. What they earned stays, even after remarks.
    earlier: Mapping[int, Callable[[Answer], Answer]] = dataclasses.field(
        default_factory=dict, hash=False
    )

    @property
    def versions(self) -> list[int]:
        """Those whose entries still stand."""
        return [*self.earlier, self.version]

    def round_of(self, answer: Answer) -> str:
        return answer.get(ROUND, "") if self.rounds else ""

    def fields_of(self, round_name: str) -> Sequence[Field]:
        return self.rounds(round_name) if self.rounds and round_name else self.fields

    def is_told_by(self, verdict: Verdict, round_name: str) -> bool:
        """Whether these remarks show the round's answer. Being told of a blank shows nothing."""
        if not self.rounds or self.may_retry or verdict.early or (self.locks and not round_name):
            return False
        return any(finding.ok is not None for finding in verdict.findings)

    def judge(self, answer: Answer) -> Verdict:
        """Grade an answer. Bad input is a failed verdict that says why, not an exception."""
        try:
            whole = self.complete(answer)
            if self.basis == "run" and (unread := self._unread_numbers(whole)):
                return Verdict(False, unread)
            return (self.grade or self._completeness)(whole)
        except Refusal as refusal:
            return Verdict(False, [Finding(False, refusal.message)], early=True)

    def complete(self, answer: Answer) -> Answer:
        """The answer with every field present, and each number as plain digits."""
        if any(len(text) > MAX_FIELD_LENGTH for text in answer.values()):
            raise Refusal("exercise.too_long", limit=MAX_FIELD_LENGTH)
        fields = self.fields_of(self.round_of(answer)[:MAX_NUMBER_LENGTH])
        short = [field.name for field in fields if field.kind in ("number", "choice", "check")]
        if any(len(answer.get(name, "")) > MAX_NUMBER_LENGTH for name in [*short, ROUND]):
            raise Refusal("exercise.too_long", limit=MAX_NUMBER_LENGTH)
        whole = {field.name: "" for field in fields} | dict(answer)
        return whole | {name: _digits(whole[name]) for name in _numbers(fields)}

    def _unread_numbers(self, answer: Answer) -> list[Finding]:
        """What is not a number is not a wrong number either."""
        numbers = _numbers(self.fields_of(self.round_of(answer)))
        unread = [name for name in numbers if not re.fullmatch("[0-9]*", answer[name])]
        return [Finding(None, Message("exercise.not_a_number"), name) for name in unread]

    def _completeness(self, answer: Answer) -> Verdict:
        findings = [
            Finding(
                None, Message(f"exercise.{'unticked' if f.kind == 'check' else 'blank'}"), f.name
            )
            for f in self.fields
            if not answer[f.name].strip()
        ]
        return Verdict(not findings, findings)


def checked_as_then(version: int) -> dict[int, Callable[[Answer], Answer]]:
    """`earlier`, for a grader that has grown stricter with each version up to this one."""
    return {then: partial(_of_version, then) for then in range(1, version)}


def _of_version(version: int, answer: Answer) -> Answer:
    return {**answer, VERSION: str(version)}


def _numbers(fields: Sequence[Field]) -> list[str]:
    return [field.name for field in fields if field.kind == "number"]


def _digits(typed: str) -> str:
    """What is not a number is left for the learner to mend."""
    number = whole_number(typed)
    return typed.strip() if number is None else str(number)


def describe(exercise: Exercise) -> dict[str, Any]:
    """What the page needs to show an exercise. It holds nothing of the answer."""
    return {
        "id": exercise.id,
        "activity": exercise.activity,
        "version": exercise.version,
        "versions": exercise.versions,
        "basis": exercise.basis,
        "fields": exercise.fields,
        "runsCode": exercise.runs_code,
        "hasPreview": exercise.preview is not None,
        "hasRounds": exercise.rounds is not None,
    }


def unaided(activity: str) -> Exercise:
    """The declaration that ends an independent activity."""
    field = Field("unaided", "check", Message("exercise.unaided"))
    return Exercise(f"{activity}-unaided", activity, 1, "declared", [field], mastery=True)
