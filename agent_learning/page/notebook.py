"""What the progress page and the teacher's page ask of Python."""

from base64 import b64decode
from dataclasses import dataclass, replace
from typing import Any

from agent_learning.classroom.report import ClassReport, grade_class, to_csv
from agent_learning.grading import notebook
from agent_learning.grading.answer_layout import Part
from agent_learning.grading.notebook_merge import Merge, plan_merge
from agent_learning.grading.progress import Progress, regrade
from agent_learning.grading.transcript import to_markdown, transcript
from agent_learning.messages import Message, language
from agent_learning.page.reply import Reply

__all__ = ["classroom", "file_transcript", "merge", "own_transcript", "progress"]


@dataclass(frozen=True, eq=False)
class Transcript(Reply):
    parts: list[Part]
    markdown: str


@dataclass(frozen=True, eq=False)
class Offer(Reply):
    learner: str
    plan: Merge


@dataclass(frozen=True, eq=False)
class Classroom(Reply):
    report: ClassReport
    legend: Message
    csv: str


def progress(entries: list[Any]) -> Progress:
    return regrade(notebook.read_entries(entries), sealed=True)


def own_transcript(learner: str, entries: list[Any]) -> Transcript:
    own = notebook.Notebook(learner, notebook.read_entries(entries))
    return _transcript(own, sealed=True)


def merge(entries: list[Any], name: str, data: str) -> Offer:
    """What importing a file would do. The page stores nothing until the learner agrees."""
    imported = notebook.read(b64decode(data), name)
    values = {e.id: e.value for e in imported.entries if e.kind in ("artifact", "file")}
    # The page sends its large entries empty (`lightEntries`), which must not look like an edit.
    mine = [
        entry if entry.value else replace(entry, value=values.get(entry.id, ""))
        for entry in notebook.read_entries(entries)
    ]
    return Offer(imported.learner, plan_merge(mine, imported.entries))


def classroom(files: dict[str, str]) -> Classroom:
    report = grade_class(files, lambda name: b64decode(files[name]))
    return Classroom(report, Message("progress.legend"), to_csv(report, language.get()))


def file_transcript(name: str, data: str) -> Transcript:
    return _transcript(notebook.read(b64decode(data), name), sealed=False)


def _transcript(found: notebook.Notebook, *, sealed: bool) -> Transcript:
    parts = list(transcript(found, sealed=sealed))
    return Transcript(parts, to_markdown(parts, language.get()))
