"""The one rule of mastery: a check counts if the learner had not been shown its answer.

A round's answer is shown by a reveal, or by the remarks on an earlier check of that round. The
exercise, the progress page and the teacher all read a learner's standing from `record_of`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agent_learning.grading.exercise import Answer, Exercise, Finding, Verdict
from agent_learning.grading.notebook import Entry, answer_in
from agent_learning.grading.review import Decision, decision_on
from agent_learning.messages import Message

Standing = Literal[
    "untouched",
    "draft",
    "locked",
    "not_yet",
    "passed",
    "after_reveal",
    "after_remarks",
    "missed",
    "unchecked",
    "changed",
    "returned",
]
EARNED = ("passed", "unchecked")
JUDGED = ("attempt", "reveal", "lock", "review", "counted")  # the kinds that decide a pass

# The verdict on an answer that is code, if a teacher chose to run it again.
Rerun = Callable[[Exercise, Answer], Verdict | None]


@dataclass(frozen=True)
class Check:
    """One attempt, judged."""

    entry: Entry
    answer: Answer  # as today's grader takes it
    round: str
    verdict: Verdict
    claimed: bool  # The verdict is only the notebook's word: nobody has run the code again.
    void: Literal["after_reveal", "after_remarks", "replaced", None] = None  # why it does not count


@dataclass(frozen=True)
class Record:
    standing: Standing
    checks: list[Check]  # none while the verdict on a locked answer is withheld
    spent: set[str]  # the rounds whose answers have been shown
    locked: str  # the locked text that meets the run
    self_assessed: bool  # The standing rests on the learner's own judgement.
    review: Decision


def record_of(
    exercise: Exercise, log: Sequence[Entry], *, sealed: bool = False, rerun: Rerun | None = None
) -> Record:
    """Judge one exercise's entries, oldest first. `sealed` withholds the verdict on a lock."""
    current = [entry for entry in log if entry.version in exercise.versions]
    revealed_at = {e.value: e.at for e in reversed(current) if e.kind == "reveal"}
    attempts = [entry for entry in current if entry.kind == "attempt" and entry.value]
    locks = [entry for entry in log if entry.kind == "lock"]
    locked = _meeting_the_run(locks, revealed_at.get(""))
    if not attempts:
        return Record(_unattempted(log), [], set(revealed_at), locked, False, "")
    counted = {entry.field for entry in log if entry.kind == "counted"}  # see kept_passes.py
    if sealed and locks and not (revealed_at or counted):
        return Record("locked" if locks[-1].value else "draft", [], set(), locked, False, "")

    checks, told = _voided(exercise, _judged(exercise, attempts, rerun), revealed_at)
    if locks:
        checks = _one_lock(checks, locked)
    checks = [replace(c, void=None) if c.entry.id in counted else c for c in checks]
    met = {text for c in checks if c.entry.id in counted for text in c.answer.values()}
    locked = next((lock.value for lock in locks if lock.value and lock.value in met), locked)
    standing = _standing(exercise, checks, set(revealed_at))
    passes = [check.verdict for check in checks if check.verdict.passed and not check.void]
    own_word = bool(passes) and all(verdict.self_assessed for verdict in passes)
    self_assessed = exercise.basis == "self" or own_word
    review = decision_on(log) if self_assessed else ""
    if review:
        standing = "passed" if review == "accepted" else "returned"
    return Record(standing, checks, told | set(revealed_at), locked, self_assessed, review)


def is_at_stake(exercise: Exercise, log: Sequence[Entry]) -> bool:
    """Whether seeing the first round's answer now would cost the learner a check that counts."""
    if not (exercise.mastery and exercise.basis == "run"):
        return False
    # Asking about a locked answer only if it is wrong would give its verdict away.
    record = record_of(exercise, log, sealed=True)
    return "" not in record.spent and record.standing not in (*EARNED, "locked")


def _unattempted(log: Sequence[Entry]) -> Standing:
    kinds = {entry.kind for entry in log if entry.value}
    return "changed" if "attempt" in kinds else "draft" if "draft" in kinds else "untouched"


def _judged(exercise: Exercise, attempts: list[Entry], rerun: Rerun | None) -> list[Check]:
    verdicts: dict[tuple[str, int], Verdict | None] = {}
    checks = []
    for entry in attempts:
        answer: Answer | None = answer_in(entry.value)
        said_passed = entry.field == "passed"
        migrate = exercise.earlier.get(entry.version) if said_passed else None
        answer = migrate(answer) if migrate and answer else answer
        if (key := (entry.value, entry.version if migrate else 0)) not in verdicts:
            verdicts[key] = _verdict(exercise, answer, rerun)
        verdict = verdicts[key]
        answer, claimed = answer or {}, verdict is None
        verdict = verdict or Verdict(said_passed)
        checks.append(Check(entry, answer, exercise.round_of(answer), verdict, claimed))
    return checks


def _verdict(exercise: Exercise, answer: Answer | None, rerun: Rerun | None) -> Verdict | None:
    if answer is None:
        return Verdict(False, [Finding(False, Message("progress.unreadable"))], early=True)
    if exercise.runs_code:  # A notebook may have come from anyone, so its code is not run here.
        return rerun(exercise, answer) if rerun else None
    return exercise.judge(answer)


def _voided(
    exercise: Exercise, checks: list[Check], revealed_at: Mapping[str, str]
) -> tuple[list[Check], set[str]]:
    """Marks the checks made with the answer known. Also gives the rounds that remarks have told."""
    marked, told = [], set[str]()
    for check in checks:
        if check.entry.at > revealed_at.get(check.round, check.entry.at):
            check = replace(check, void="after_reveal")
        elif check.round in told and check.entry.version == exercise.version:
            check = replace(check, void="after_remarks")
        marked.append(check)
        if exercise.is_told_by(check.verdict, check.round):
            told.add(check.round)
    return marked, told


def _meeting_the_run(locks: list[Entry], revealed_at: str | None) -> str:
    """The last text locked before the run was seen. Failing that, whatever is locked now."""
    before = [lock.value for lock in locks if lock.value and revealed_at and lock.at <= revealed_at]
    return before[-1] if before else locks[-1].value if locks else ""


def _one_lock(checks: list[Check], locked: str) -> list[Check]:
    """Of several answers locked in time, only the one that met the run counts."""
    in_time = [check for check in checks if not check.round and not check.void]
    same = [check for check in in_time if locked in (answer_in(check.entry.value) or {}).values()]
    replaced = {check.entry.id for check in in_time} - {c.entry.id for c in (same or in_time)[-1:]}
    return [replace(c, void="replaced") if c.entry.id in replaced else c for c in checks]


def _standing(exercise: Exercise, checks: list[Check], revealed: set[str]) -> Standing:
    if exercise.basis != "run":
        # An assessment can be withdrawn, and checking it against the worked answer is the point.
        return "passed" if checks[-1].verdict.passed else "not_yet"
    passes = [check for check in checks if check.verdict.passed]
    if counted := [check for check in passes if not check.void]:
        return "unchecked" if all(check.claimed for check in counted) else "passed"
    for check in reversed(passes):
        if check.void in ("after_reveal", "after_remarks"):
            return check.void
    return "missed" if checks[-1].round in revealed else "not_yet"
