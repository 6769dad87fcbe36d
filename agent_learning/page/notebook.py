"""What the progress page asks of Python."""

from base64 import b64decode
from dataclasses import dataclass, replace
from typing import Any

from agent_learning.grading import notebook
from agent_learning.grading.answer_layout import Part
from agent_learning.grading.notebook_merge import Merge, plan_merge
from agent_learning.grading.progress import Progress, regrade
from agent_learning.grading.transcript import to_markdown, transcript
from agent_learning.messages import Message, Refusal, language, printable

__all__ = ["merge", "own_transcript", "progress"]


@dataclass(frozen=True)
class Transcript:
    parts: list[Part]
    markdown: str


@dataclass(frozen=True)
class Offer:
    learner: str
    plan: Merge
    left_out: int  # reviews of answers that this notebook does not hold


def progress(entries: list[Any]) -> Progress:
    return regrade(notebook.read_entries(entries), sealed=True)


def own_transcript(learner: str, entries: list[Any]) -> Transcript:
    own = notebook.Notebook(learner, notebook.read_entries(entries))
    parts = list(transcript(own, sealed=True))
    return Transcript(parts, to_markdown(parts, language.get()))


def merge(entries: list[Any], name: str, data: str) -> Offer:
    """What importing a file would do. The page stores nothing until the learner agrees."""
    imported = notebook.read(b64decode(data), name)
    values = {e.id: e.value for e in imported.entries if e.kind in ("artifact", "file")}
    # The page sends its large entries empty (`lightEntries`), which must not look like an edit.
    mine = [
        entry if entry.value else replace(entry, value=values.get(entry.id, ""))
        for entry in notebook.read_entries(entries)
    ]
    theirs = imported.entries
    if theirs and all(entry.kind == "review" for entry in theirs):
        held = {entry.id for entry in mine}
        if not (theirs := [entry for entry in theirs if entry.field in held]):
            key = "notebook.feedback_for" if imported.learner else "notebook.feedback_for_another"
            problem = Message(key, learner=printable(imported.learner))
            raise Refusal("notebook.refused", name=printable(name), problem=problem)
    plan = plan_merge(mine, theirs, sealed=True)
    return Offer(imported.learner, plan, len(imported.entries) - len(theirs))
