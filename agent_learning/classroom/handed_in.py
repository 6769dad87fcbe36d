"""The files that a class hands in: notebooks under any name, alone or in zips."""

import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from agent_learning.classroom import lms
from agent_learning.files import textfile
from agent_learning.grading import notebook
from agent_learning.messages import Message, Refusal, printable

# Both count the zips inside a zip too.
MAX_UNPACKED_BYTES = 256 * 1024 * 1024
MAX_ZIP_FILES = 5000
MAX_ZIP_DEPTH = 3  # A learner's zip, in the download of an LMS, in the teacher's own.

_LITTER = re.compile(
    r"(^|/)(__MACOSX/|\.git/|(\._[^/]*|~\$[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$)", re.I
)
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}  # A Word document is a zip too.
_DAMAGE = (
    "input.syntax",
    "input.empty",
    "input.not_text",
    "input.duplicate_key",
    "notebook.damaged",
)
_HEAD_BYTES = 1000
_LEARNER = re.compile(r'"learner":\s*"([^"\\]*)"')
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


@dataclass(frozen=True)
class HandedIn:
    file: str  # unique in its class; a zip's name stands in it as a folder
    notebook: notebook.Notebook


@dataclass(frozen=True)
class Unreadable:
    file: str
    reason: Message
    learner: str | None  # what is left of the name in a notebook; None in any other file


@dataclass
class Pile:
    notebooks: list[HandedIn] = field(default_factory=list)
    skipped: list[Message] = field(default_factory=list)
    unreadable: list[Unreadable] = field(default_factory=list)  # those of `skipped` that were sent


class _TooMuch(Refusal):
    """Ends the outermost zip, whichever zip inside it went past a limit."""


@dataclass
class _Allowance:
    size: int = 0
    files: int = 0

    def spend(self, members: list[ZipInfo]) -> None:
        self.size += sum(member.file_size for member in members)
        self.files += len(members)
        if self.size > MAX_UNPACKED_BYTES:
            raise _TooMuch("classroom.zip_too_large", limit=MAX_UNPACKED_BYTES // 2**20)
        if self.files > MAX_ZIP_FILES:
            raise _TooMuch("classroom.zip_too_many", limit=MAX_ZIP_FILES)


def unpack(files: Iterable[str], read: Callable[[str], bytes]) -> Pile:
    """Every file becomes a notebook or a reason, except what a system or an LMS put there."""
    pile, taken = Pile(), set[str]()
    for file in _without_litter(list(dict.fromkeys(files))):
        try:
            found = list(_open(file, partial(read, file), _Allowance(), depth=0))
        except _TooMuch as refusal:
            found = [_about(file, refusal.message)]
        for item in found:
            if isinstance(item, Message):
                pile.skipped.append(item)
            elif isinstance(item, Unreadable):
                pile.skipped.append(item.reason)
                pile.unreadable.append(replace(item, file=unused(item.file, taken)))
            else:
                pile.notebooks.append(HandedIn(unused(item.file, taken), item.notebook))
    return pile


def _without_litter(paths: list[str]) -> list[str]:
    receipts = lms.receipts(paths)
    return [p for p in paths if p not in receipts and not _LITTER.search(p.replace("\\", "/"))]


def unused(name: str, taken: set[str]) -> str:
    """`name`, numbered if it is in `taken`, to which it is added."""
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name} ({number})"
    taken.add(free)
    return free


def _open(
    file: str, read: Callable[[], bytes], allowance: _Allowance, depth: int
) -> Iterator[HandedIn | Unreadable | Message]:
    shown, data = printable(unicodedata.normalize("NFC", file)), None
    try:
        data = read()
        if not data.startswith(_ZIP_STARTS):
            yield HandedIn(shown, notebook.read(data, file))
            return
        archive, members = _listing(file, data, depth)
    except Refusal as refusal:
        is_missing = data is None and not depth
        yield refusal.message if is_missing else _unreadable(shown, data or b"", refusal.message)
        return
    allowance.spend(archive.infolist())
    for name, member in members:
        path = f"{file}/{name}"
        yield from _open(path, partial(_member, archive, member, path), allowance, depth + 1)


def _unreadable(file: str, data: bytes, reason: Message) -> Unreadable:
    """A teacher cannot mend a learner's JSON, so the way on is all that they are told."""
    start = data[:_HEAD_BYTES].decode(errors="replace")
    problem = reason.params.get("problem")
    is_damaged = isinstance(problem, Message) and problem.key in _DAMAGE
    is_notebook = notebook.FORMAT in start or (is_damaged and file.lower().endswith(".json"))
    if is_damaged:
        reason = _about(
            file, Message("classroom.damaged" if is_notebook else "notebook.not_a_notebook")
        )
    if not is_notebook:
        return Unreadable(file, reason, None)
    name = _LEARNER.search(start)
    return Unreadable(file, reason, " ".join(name[1].split()) if name else "")


def _listing(file: str, data: bytes, depth: int) -> tuple[ZipFile, list[tuple[str, ZipInfo]]]:
    if depth >= MAX_ZIP_DEPTH:
        raise _refusal(file, Message("classroom.zip_too_deep", limit=MAX_ZIP_DEPTH))
    # Each file's record starts so. Listing a million of them to count them would not be quick.
    if data.count(b"PK\x01\x02") > 2 * MAX_ZIP_FILES:
        raise _refusal(file, Message("classroom.zip_too_many", limit=MAX_ZIP_FILES))
    try:
        archive = ZipFile(io.BytesIO(data))
    except Exception:  # Damage surfaces as any of half a dozen types.
        raise _refusal(file, Message("classroom.zip_damaged")) from None
    if not _OFFICE_PARTS.isdisjoint(archive.namelist()):
        raise _refusal(file, Message("notebook.not_a_notebook"))
    named = sorted(((_name(member), member) for member in archive.infolist()), key=lambda m: m[0])
    kept = set(_without_litter([name for name, _ in named if not name.endswith("/")]))
    members = [each for each in named if each[0] in kept]
    if not members:
        raise _refusal(file, Message("classroom.empty"))
    return archive, members


def _name(member: ZipInfo) -> str:
    """macOS writes a name in UTF-8 without saying so, and zipfile then assumes cp437."""
    name = member.orig_filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(Refusal):
            name = textfile.decode(name.encode("cp437"))
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _member(archive: ZipFile, member: ZipInfo, path: str) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise _refusal(path, Message("classroom.zip_encrypted"))
    # Only for these two does zipfile stop at the size asked for, whatever the zip declared.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise _refusal(path, Message("classroom.zip_method"))
    try:
        with archive.open(member) as opened:
            return opened.read(member.file_size)
    except Exception:
        raise _refusal(path, Message("classroom.zip_damaged")) from None


def _refusal(file: str, problem: Message) -> Refusal:
    return Refusal("notebook.refused", name=printable(file), problem=problem)


def _about(file: str, problem: Message) -> Message:
    return _refusal(file, problem).message
