"""The course's three tasks. They differ only in their notes, and each has its fixture's name."""

from collections.abc import Mapping
from pathlib import Path

from agent_learning.files.workspace import NOTES_FOLDER, REPORT, StrPath, name_on_disk, read_report
from agent_learning.messages import Refusal, quoted
from agent_learning.task import Task
from agent_learning.tools import TOOLS

DEFAULT_FIXTURE = "summarize-notes"

FIXTURES: dict[str, dict[str, str]] = {
    "summarize-notes": {
        "alpha.txt": "Alpha: the loop lives in the harness.\n",
        "beta.txt": "Beta: every action gets an observation.\n",
    },
    "demo-notes": {
        "monday.txt": "Monday: planted the tomatoes.\n",
        "tuesday.txt": "Tuesday: rain all day.\n",
        "friday.txt": "Friday: the first shoots are up.\n",
    },
    "japanese-notes": {
        "買い物.txt": '買い物: "プリン" を2つ 🍮\n',
        "会議.txt": "会議: 資料は C:\\共有 にあります。<b>持参</b>してください。\n",
    },
}

PROMPT = (
    "List the notes, read each of them, and then write the report. The report must be the exact "
    "contents of all the notes, joined in the listed order, with nothing added or removed."
)


def notes_task(name: str, notes: Mapping[str, str]) -> Task:
    """The task of joining these notes into a report."""
    expected = _joined(notes).encode()
    return Task(
        id=name,
        prompt=PROMPT,
        tools=list(TOOLS.values()),
        goal="write_report",
        files={f"{NOTES_FOLDER}/{filename}": text for filename, text in notes.items()},
        check=lambda workspace, result: read_report(workspace) == expected,
        answer=f"Report written: {REPORT}",
    )


def _joined(notes: Mapping[str, str]) -> str:
    return "".join(notes[name] for name in sorted(notes))


TASKS = {name: notes_task(name, notes) for name, notes in FIXTURES.items()}


def task_of(task: Task | str) -> Task:
    """The task itself, or the fixture of that name."""
    if isinstance(task, Task):
        return task
    if not isinstance(task, str) or task not in TASKS:
        raise Refusal("input.unknown_fixture", name=quoted(task), known=", ".join(TASKS))
    return TASKS[task]


def notes_of(fixture: str) -> dict[str, str]:
    """The fixture's notes by file name."""
    return dict(FIXTURES[task_of(fixture).id])


def expected_report(fixture: str = DEFAULT_FIXTURE) -> str:
    """The right report: the notes in sorted name order, with nothing between them."""
    return _joined(notes_of(fixture))


def create_fixture(workspace: StrPath, fixture: Task | str = DEFAULT_FIXTURE) -> None:
    """Set the workspace up for a task, making any missing folder."""
    _write(Path(workspace), task_of(fixture).files)


def write_notes(workspace: StrPath, notes: Mapping[str, str]) -> None:
    """Put notes in the workspace, making any missing folder."""
    _write(Path(workspace, NOTES_FOLDER), notes)


def _write(folder: Path, files: Mapping[str, str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name_on_disk(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())  # Text mode would turn "\n" into "\r\n" on Windows.
