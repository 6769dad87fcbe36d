"""Which files a run changes, at a cost that does not grow with the project.

Python announces each write that the agent makes, so those need no search. The workspace is
listed only around another program, whose writes are announced to nobody.
"""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

# For each audit event, which of its arguments name a file that it changes.
WRITES = {
    "open": (0,),
    "os.truncate": (0,),
    "os.remove": (0,),
    "os.rename": (0, 1),
    "os.link": (1,),
    "os.symlink": (1,),
    "shutil.rmtree": (0,),
}
STARTS = ("subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn", "os.fork")
NOT_THE_PROJECTS = ("__pycache__", "node_modules")
UNKNOWN = b"?"

_watching: list["Changes"] = []
# For each thread, since an agent may write in one while it waits for the host in another.
_host_at_work = ContextVar("host_at_work", default=False)


class Changes:
    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace.resolve()
        # Each file's digest before it was first touched, or None if it was not there.
        self._before: dict[Path, bytes | None] = {}
        self._touched: set[Path] = set()
        self._listing: dict[Path, tuple[int, int]] | None = None

    @contextmanager
    def watched(self) -> Iterator[None]:
        _listen()
        _watching.append(self)
        try:
            yield
        finally:
            _watching.remove(self)

    def expect_program(self) -> None:
        if self._listing is None:
            self._listing = self._list()

    def take(self) -> set[str]:
        """The files written or removed since this was last called."""
        if self._listing is not None:
            earlier, self._listing = self._listing, None
            for file, _ in earlier.items() ^ self._list().items():
                self._before.setdefault(file, UNKNOWN if file in earlier else None)
                self._touched.add(file)
        touched, self._touched = self._touched, set()
        return {self._name(f) for f in touched if self._before[f] or os.path.lexists(f)}

    def in_all(self) -> set[str]:
        """The files that differ from what they were when the run began."""
        return {
            self._name(file)
            for file, was in list(self._before.items())
            if was == UNKNOWN or (_digest(file) != was if was else os.path.lexists(file))
        }

    def digest(self, name: str) -> bytes | None:
        """None if the file is gone, or cannot be read."""
        found = _digest(self.workspace / name)
        return None if found == UNKNOWN else found

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in STARTS:
            self.expect_program()
            return
        if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            return
        if event == "os.remove" and arguments[1] != -1:  # A bare name, from within `rmtree`.
            return
        for given in (arguments[place] for place in WRITES[event]):
            if not isinstance(given, int):
                self._note(event, Path(os.path.realpath(os.fsdecode(given))))

    def _note(self, event: str, path: Path) -> None:
        if not path.is_relative_to(self.workspace) or "__pycache__" in path.parts:
            return
        if event == "os.rename" and path.is_dir():
            self.expect_program()
        for file in path.rglob("*") if event == "shutil.rmtree" else [path]:
            if not file.is_dir():
                if file not in self._before:
                    self._before[file] = _digest(file)
                self._touched.add(file)

    def _list(self) -> dict[Path, tuple[int, int]]:
        found = {}
        for folder, names in folders_of(self.workspace):
            for file in (Path(folder, name) for name in names):
                with suppress(OSError):
                    state = file.lstat()
                    found[file] = (state.st_mtime_ns, state.st_size)
        return found

    def _name(self, file: Path) -> str:
        name = file.relative_to(self.workspace).as_posix()
        return name.encode(errors="backslashreplace").decode()


@contextmanager
def unwatched() -> Iterator[None]:
    """What the host itself writes or starts is not the agent's doing."""
    token = _host_at_work.set(True)
    try:
        yield
    finally:
        _host_at_work.reset(token)


def folders_of(workspace: Path) -> Iterator[tuple[str, list[str]]]:
    """The project's own folders, each with the names of its files."""
    for folder, below, names in os.walk(workspace):
        if "pyvenv.cfg" in names and folder != str(workspace):
            below.clear()
            continue
        below[:] = [name for name in below if name[0] != "." and name not in NOT_THE_PROJECTS]
        yield folder, names


def _digest(file: Path) -> bytes | None:
    try:
        if not file.is_file():
            return None
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").digest()
    except OSError:
        return UNKNOWN


@cache  # A hook cannot be taken off again, so there is one for all runs.
def _listen() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if _watching and (event in WRITES or event in STARTS) and not _host_at_work.get():
            with suppress(OSError, ValueError):  # The write itself will fail, in its own words.
                _watching[-1].hear(event, arguments)

    sys.addaudithook(hook)
