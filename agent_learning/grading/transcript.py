"""A notebook laid out for a person to read, in the page or as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from agent_learning.grading.answer_layout import Part, answer_parts, drafts_in, verdict_parts
from agent_learning.grading.exercise import ROUND
from agent_learning.grading.exercises import all_exercises
from agent_learning.grading.notebook import Entry, Notebook, answer_in
from agent_learning.grading.progress import ExerciseProgress, Progress, by_exercise, regrade
from agent_learning.grading.review import review_in
from agent_learning.grading.standing import Check, Rerun, record_of
from agent_learning.messages import Message, printable

_MARKS = {
    **{"title": "# ", "activity": "## ", "exercise": "### ", "attempt": "#### ", "group": "##### "},
    **{"remark": "", "artifact": "", "right": "✓ ", "wrong": "✗ "},
}
_MARKUP = re.compile(
    r"""[\\`*\[\]<>&#~|!$@]
    | (?<![^\W_])_ | _(?![^\W_])  # Between two letters it is plain text, as in an identifier.
    | ^[-+] | (?<=\d)[.)](?=\s|$)  # A rule or a list.
    | :(?=//) | (?<=www)\.  # A bare address, which some viewers make a link.
    """,
    re.VERBOSE | re.IGNORECASE,
)
# What a terminal would obey if the file were printed there.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def transcript(
    notebook: Notebook, *, sealed: bool = False, rerun: Rerun | None = None
) -> Iterator[Part]:
    """Everything that was written or kept, by activity. `sealed` is as in `regrade`.

    A sealed one has no verdicts either, since their remarks would give answers away.
    """
    progress = regrade(notebook.entries, sealed=sealed, rerun=rerun)
    title = "notebook.title_of" if notebook.learner else "notebook.title"
    yield Part("title", Message(title, name=notebook.learner))
    logs = by_exercise(notebook.entries)
    for activity in progress.activities:
        if activity.mastery != "not_started" or activity.marked_complete:
            key = "notebook.completed" if activity.marked_complete else "notebook.standing"
            yield Part("activity", Message(key, id=activity.id, label=activity.label))
        for exercise in activity.exercises:
            if exercise.id in logs:
                log, defined = logs[exercise.id], all_exercises()[exercise.id]
                checks = [] if sealed else record_of(defined, log, rerun=rerun).checks
                yield from _summary(exercise)
                yield from history(log, exercise.id, checks)
    yield from outside_exercises(notebook, progress)


def outside_exercises(notebook: Notebook, progress: Progress) -> Iterator[Part]:
    """Answers to exercises that the course no longer has, and the artifacts of other runs."""
    logs = by_exercise(notebook.entries)
    for id in progress.retired:
        yield Part("activity", Message("notebook.retired", id=id))
        yield from history(logs[id], id, [])
    if artifacts := list(_artifacts([e for e in notebook.entries if e.exercise not in logs])):
        yield Part("activity", Message("notebook.other_artifacts"))
        yield from artifacts


def to_markdown(parts: Iterable[Part], lang: str) -> str:
    """Nothing that a learner typed can become markup."""
    blocks = []
    for part in parts:
        text = part.text.text(lang) if isinstance(part.text, Message) else part.text
        blocks.append(_MARKS[part.kind] + _MARKUP.sub(r"\\\g<0>", printable(text).strip()))
        if part.written is not None:
            longest = max(map(len, re.findall("`+", part.written)), default=0)
            fence = "`" * max(longest + 1, 3)
            written = _CONTROL.sub(lambda found: printable(found[0]), part.written)
            blocks.append(f"{fence}text\n{written}\n{fence}")
    return "\n\n".join(blocks) + "\n"


def _summary(exercise: ExerciseProgress) -> Iterator[Part]:
    yield Part("exercise", Message("notebook.standing", id=exercise.id, label=exercise.label))
    revealed = Message("progress.yes" if exercise.revealed else "progress.no")
    helped = Message("notebook.help", basis=exercise.basis, hints=exercise.hints, revealed=revealed)
    yield Part("remark", helped)


def history(log: Sequence[Entry], id: str, checks: Sequence[Check]) -> Iterator[Part]:
    """Every attempt, whatever was typed or kept and is in none of them, and a teacher's reviews."""
    exercise = all_exercises().get(id)
    held = {entry.id for entry in log}
    reviews = {e.field: e for e in log if e.kind == "review" and e.field in held}
    judged = {check.entry.id: check for check in checks}
    shown = {""}
    for number, entry in enumerate((e for e in log if e.kind == "attempt"), 1):
        yield Part("attempt", Message("notebook.attempt", number=number, at=_minute(entry)))
        if not exercise or entry.version not in exercise.versions:
            yield Part("remark", Message("notebook.old_version", version=entry.version))
        answer = answer_in(entry.value)
        shown.update((answer or {}).values())
        yield from answer_parts(id, answer or {"?": entry.value})
        if exercise and entry.id in judged:
            yield from verdict_parts(exercise, judged[entry.id])
        if entry.id in reviews:
            yield from _review(reviews.pop(entry.id))
    drafts = drafts_in(log)
    if rest := {name: text for name, text in drafts.items() if text not in shown and name != ROUND}:
        yield Part("attempt", Message("notebook.draft"))
        yield from answer_parts(id, {ROUND: drafts.get(ROUND, ""), **rest})
    for entry in reviews.values():
        yield from _review(entry)
    if artifacts := list(_artifacts([entry for entry in log if entry.value not in shown])):
        yield Part("attempt", Message("notebook.artifact"))
        yield from artifacts


def _review(entry: Entry) -> Iterator[Part]:
    review = review_in(entry)
    if not review.is_blank:
        said = Message(f"classroom.{review.decision or 'commented'}")
        yield Part("group", said, review.comment or None)


def _artifacts(entries: Sequence[Entry]) -> Iterator[Part]:
    """Each different one: a command that was run again may have given another result."""
    kept = {(e.field, e.value): e for e in entries if e.kind == "artifact" and e.value}
    for (name, text), entry in kept.items():
        label = Message("classroom.artifact", name=name, at=_minute(entry))
        yield Part("artifact", label, text.rstrip())


def _minute(entry: Entry) -> str:
    return entry.at[:16].replace("T", " ")
