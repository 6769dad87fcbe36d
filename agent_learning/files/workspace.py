"""The folder that the agent works in, and the check that keeps it there."""

import os
from contextlib import suppress
from pathlib import Path

StrPath = str | os.PathLike[str]

NOTES_FOLDER = "notes"
REPORT = "report.txt"


def inside(workspace: StrPath, *parts: str) -> Path | None:
    """Where a path really leads once links are followed, or None if that is outside."""
    root = Path(os.path.realpath(workspace))
    path = Path(os.path.realpath(root.joinpath(*parts)))
    return path if path.is_relative_to(root) else None


def is_plain_name(name: str) -> bool:
    """A rule about the string, not the disk, so that every system refuses the same names."""
    return name not in ("", ".", "..") and not any(character in name for character in "/\\:\0")


def name_on_disk(name: str) -> str:
    """Names are stored as UTF-8 whatever the locale, so every system lists the same notes."""
    return os.fsdecode(name.encode())


def find_notes(workspace: StrPath) -> dict[str, Path] | None:
    """The files `notes/*.txt` inside the workspace by name, or None without such a folder."""
    folder = inside(workspace, NOTES_FOLDER)
    if folder is None or not folder.is_dir():
        return None
    notes = {}
    for entry in folder.iterdir():
        path = inside(workspace, NOTES_FOLDER, entry.name) if entry.is_symlink() else entry
        if path and entry.name.endswith(".txt") and path.is_file():
            with suppress(UnicodeError):  # JSON cannot spell a name that is not UTF-8.
                notes[os.fsencode(entry.name).decode()] = path
    return notes


def read_report(workspace: StrPath) -> bytes | None:
    """The report as it is on disk now, or None if there is none inside the workspace."""
    path = inside(workspace, REPORT)
    try:
        return path.read_bytes() if path and path.is_file() else None
    except OSError:
        return None
