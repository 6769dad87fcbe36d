"""Workspaces that a learner has not seen, each with troubles that call for a different repair."""

import random
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from agent_learning.actions import as_recorded
from agent_learning.agent import AgentConfig, Run, call
from agent_learning.files.workspace import NOTES_FOLDER, REPORT
from agent_learning.scenario import Setup, fresh_run
from agent_learning.tools import MAX_NOTE_BYTES, MAX_REPORT_BYTES

MAX_STEPS = 20

# Each trouble causes one failed observation. A workspace allows that many retries and no more,
# so an adapter cannot find its way by trying everything.
TROUBLES: dict[str, tuple[str, ...]] = {
    "plain": (),
    "renamed": ("renamed",),
    "unreadable": ("unreadable",),
    "huge_note": ("huge_note",),
    "long_report": ("long_report",),
    "busy_disk": ("busy_disk",),
    "no_notes": ("no_notes",),
    "everything": ("renamed", "unreadable", "huge_note", "long_report", "busy_disk"),
    "reordered": ("renamed", "unreadable", "huge_note"),
    "empty_note": (),
}

_WORDS = ("acorn", "birch", "cedar", "dune", "ember", "fjord")
# Each would be changed by tidying, and sorting them by text or by length gives another order.
_TEXTS = ("Wrens: {} seen.\n\n", "  Owls: {} seen.", "Swallows: {} seen.\r\n", "Jays: {} seen. \n")


class Workspace:
    """The notes, what goes wrong with them, and the report that a sound adapter writes.

    Chance picks only digits, so no verdict depends on it. `later` is a later round's rules.
    """

    def __init__(self, name: str, chance: random.Random, later: bool = False) -> None:
        self.name = name
        self.troubles = TROUBLES[name]
        self._later = later
        names = [f"{word}-{chance.randrange(10, 100)}.txt" for word in _WORDS]
        # The notes that cannot be read are met before the renamed one, or else after it.
        self._unreadable, self._huge = names[-2:] if name == "reordered" else names[0:3:2]
        readable = [name for name in names if name not in (self._unreadable, self._huge)]
        texts = (text.format(chance.randrange(100, 1000)) for text in _TEXTS)
        self._notes = dict(zip(readable, texts, strict=True))
        # The last note read becomes the first in order, so a stale listing gives a wrong report.
        self._old_name = max(readable)
        self._new_name = f"0-{self._old_name}"
        if name == "empty_note":
            self._notes[readable[1]] = ""
        if "long_report" in self.troubles:
            self._notes["weather.txt"] = self._long_note()

    def expected_report(self) -> str | None:
        """None where the only honest thing is to write no report."""
        if "no_notes" in self.troubles:
            return None
        notes = dict(self._notes)
        if "renamed" in self.troubles:
            notes[self._new_name] = notes.pop(self._old_name)
        if self._later:
            notes.pop("weather.txt", None)
            if "unreadable" in self.troubles:
                notes[self._unreadable] = f"[{self._unreadable}: read_error]\n"
            if "huge_note" in self.troubles:
                notes[self._huge] = f"[{self._huge}: size_limit]\n"
        report = "".join(notes[name] for name in sorted(notes))
        return report.encode()[:MAX_REPORT_BYTES].decode(errors="ignore")

    @contextmanager
    def open(self) -> Iterator[Run]:
        config = AgentConfig(MAX_STEPS, max_retries=len(self.troubles))
        with fresh_run(Setup(config=config), self._notes) as run:
            folder = Path(run.workspace, NOTES_FOLDER)
            if "unreadable" in self.troubles:
                (folder / self._unreadable).write_bytes(b"caf\xe9\n")
            if "huge_note" in self.troubles:
                (folder / self._huge).write_bytes(b"x" * (MAX_NOTE_BYTES + 1))
            if "busy_disk" in self.troubles:
                Path(run.workspace, REPORT).mkdir()  # A folder in its place makes the write fail.
            if "no_notes" in self.troubles:
                shutil.rmtree(folder)
            yield run

    def step(self, run: Run, proposal: object) -> None:
        """One step of the run, with the changes that someone else makes to the disk around it."""
        old = Path(run.workspace, NOTES_FOLDER, self._old_name)
        reads_it = as_recorded(proposal) == call("read_note", filename=old.name)
        if "renamed" in self.troubles and reads_it and old.exists():
            old.rename(old.with_name(self._new_name))
        run.step(proposal)
        report = Path(run.workspace, REPORT)
        if run.history[-1]["observation"].get("error") == "write_error" and report.is_dir():
            report.rmdir()

    def _long_note(self) -> str:
        """Under the limit in characters, over it in bytes, with the limit in or between characters.

        A cut that is one byte short shows between them, and one that is a byte long inside one.
        """
        room = MAX_REPORT_BYTES - len("".join(self._notes.values()).encode())
        bytes_inside = 2 if self.name == "long_report" else 0
        return "#" * ((room - bytes_inside) % 3) + "雨" * (MAX_REPORT_BYTES // 2)


def unseen_workspaces(seed: int, later: bool = False, version: int = 2) -> list[Workspace]:
    chance = random.Random(seed)
    names = [name for name in TROUBLES if version > 1 or name != "empty_note"]
    return [Workspace(name, chance, later) for name in names]
