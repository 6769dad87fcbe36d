"""Every file that a command reads or writes, on the real disk or on the page's virtual one."""

import errno
import json
import os
import posixpath
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from agent_learning import strict_json
from agent_learning.files.atomic import check_writable, replace_file
from agent_learning.messages import Message, Refusal, printable

if TYPE_CHECKING:
    from agent_learning.view import TraceView

T = TypeVar("T")

# No reader takes more, so a wrong path such as /dev/zero is refused at once.
MAX_FILE_BYTES = 64 * 1024 * 1024

_HEAD = 1024  # Enough of a file to see what kind it is.
_DESCRIPTOR = re.compile(r"/(dev|proc/\w+)/fd/\d+")
_REASONS = {
    errno.ENOENT: "cli.no_such_file",
    errno.EISDIR: "cli.is_a_folder",
    errno.ENOTDIR: "cli.not_a_folder",
    errno.EEXIST: "cli.not_a_folder",
    errno.EACCES: "cli.no_permission",
    errno.EROFS: "cli.read_only",
    errno.ENOSPC: "cli.disk_full",
}


class VirtualDisk:
    """The page's files, and what a command left for the page to show."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = {posixpath.normpath(path): data for path, data in files.items()}
        self.written: dict[str, bytes] = {}
        self.artifact: str | None = None
        self.view: Callable[[], TraceView] | None = None


_disk: ContextVar[VirtualDisk | None] = ContextVar("disk", default=None)
_inputs: ContextVar[list[str] | None] = ContextVar("inputs", default=None)


@contextmanager
def mounted(disk: VirtualDisk) -> Iterator[None]:
    """Let commands see `disk` in place of the real one."""
    token = _disk.set(disk)
    try:
        yield
    finally:
        _disk.reset(token)


def is_virtual() -> bool:
    return _disk.get() is not None


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """For the length of one command, what it has read cannot be written over."""
    token = _inputs.set([])
    try:
        yield
    finally:
        _inputs.reset(token)


def read(path: str) -> bytes:
    """The file's bytes, or a Refusal that names it."""
    try:
        if disk := _disk.get():
            data = disk.files.get(posixpath.normpath(path))
            if data is None:
                raise FileNotFoundError(errno.ENOENT, path)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("cli.cannot_read", path=printable(path), reason=_reason(error)) from None
    if len(data) > MAX_FILE_BYTES:
        raise _about(path, Message("input.too_big", limit=MAX_FILE_BYTES))
    if (inputs := _inputs.get()) is not None:
        inputs.append(path)
    return data


def load(path: str, parse: Callable[[bytes], T]) -> T:
    """Read a file and parse it. A Refusal from `parse` is given the file's name."""
    data = read(path)
    try:
        return parse(data)
    except Refusal as refusal:
        raise _about(path, refusal.message) from None


def same_file(first: str, second: str) -> bool:
    """Whether two names lead to one file that exists, however they are spelt or linked."""
    if disk := _disk.get():
        return posixpath.normpath(first) == posixpath.normpath(second) in disk.files
    path = Path(os.path.realpath(first))
    return path.is_file() and Path(second).exists() and path.samefile(second)


def check_output(path: str) -> None:
    """Refuse a path that must not be written. A long command asks before it starts."""
    with _writing(path):
        if path.endswith(("/", os.sep)) or posixpath.basename(path) in ("", ".", ".."):
            raise IsADirectoryError(errno.EISDIR, path)
        if any(same_file(path, read) for read in _inputs.get() or ()):
            raise _cannot_write(path, Message("cli.is_input"))
        if not _disk.get():
            check_writable(Path(path))
        if _is_notebook(path):
            raise _cannot_write(path, Message("cli.is_notebook"))


def _is_notebook(path: str) -> bool:
    """The course's or Jupyter's. No command writes either, and an artifact is JSON too."""
    with suppress(OSError, ValueError, LookupError, RecursionError):
        if disk := _disk.get():
            held = json.loads(disk.files[posixpath.normpath(path)])
        elif Path(path).is_file() and Path(path).stat().st_size <= MAX_FILE_BYTES:
            held = json.loads(Path(path).read_bytes())
        else:
            return False
        if isinstance(held, dict):
            return held.get("format") == "agent-learning-notebook" or "nbformat" in held
    return False


def write(path: str, data: bytes) -> None:
    """Replace a file whole, making any missing folder. A stream is added to instead."""
    check_output(path)
    with _writing(path):
        if disk := _disk.get():
            name = posixpath.normpath(path)
            _keep_notebooks(path, disk.files.get(name, b""), data)
            disk.files[name] = disk.written[name] = data
        elif descriptor := _standard_stream(path):
            (sys.stdout if descriptor == 1 else sys.stderr).flush()
            with os.fdopen(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif _DESCRIPTOR.fullmatch(path) or (Path(path).exists() and not Path(path).is_file()):
            with Path(path).open("ab") as device:
                device.write(data)
        else:
            target = Path(os.path.realpath(path))
            if target.exists():
                with target.open("rb") as old:
                    _keep_notebooks(path, old.read(_HEAD), data)
            target.parent.mkdir(parents=True, exist_ok=True)
            replace_file(target, data)


def _keep_notebooks(path: str, old: bytes, new: bytes) -> None:
    """In `grade --csv *.txt` the shell makes the first notebook the output, and it is not read."""
    if _starts_as_json(old) and not _starts_as_json(new):
        raise _cannot_write(path, Message("cli.holds_json"))
    if old.startswith(b"PK\x03\x04"):
        raise _cannot_write(path, Message("cli.holds_zip"))


def _starts_as_json(data: bytes) -> bool:
    head = data[:_HEAD].decode(json.detect_encoding(data), "replace")
    return head.lstrip().startswith(("{", "["))


def _standard_stream(path: str) -> int | None:
    """1 or 2, if the path is where standard output or standard error goes."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(Path(path).stat(), os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def _writing(path: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _cannot_write(path, _reason(error)) from None


def _cannot_write(path: str, reason: Message | str) -> Refusal:
    return Refusal("cli.cannot_write", path=printable(path), reason=reason)


def print_json(text: str) -> None:
    """Print UTF-8 with LF line ends, whatever the locale and the system."""
    if buffer := getattr(sys.stdout, "buffer", None):
        sys.stdout.flush()
        rest = memoryview(text.encode())
        while rest:  # Unbuffered, a write to a disk that fills up stops short and raises nothing.
            rest = rest[buffer.write(rest) :]
    else:
        sys.stdout.write(text)


def publish(
    document: object, output: str | None, view: "Callable[[], TraceView] | None" = None
) -> None:
    """Save an artifact if asked, and print it even if saving fails, so that it is never lost."""
    text = strict_json.dumps(document)
    if disk := _disk.get():
        disk.artifact, disk.view = text, view
    try:
        if output is not None and (disk or _standard_stream(output) != 1):  # Once is enough.
            write(output, text.encode())
    finally:
        print_json(text)


def _about(path: str, reason: Message) -> Refusal:
    return Refusal("cli.in_file", path=printable(path), reason=reason)


def _reason(error: OSError) -> Message | str:
    key = _REASONS.get(error.errno or 0)
    return Message(key) if key else error.strerror or type(error).__name__
