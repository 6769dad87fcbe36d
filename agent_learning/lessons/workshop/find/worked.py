"""An agent, stage 8: it finds its way in a project that is too large to read."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from agent_learning.lessons.workshop.context.worked import Json, edit_file, is_hidden, run_tests


def resolve(host: Any, path: str) -> Path:
    """Where a path leads. It is resolved first, so its spelling cannot matter."""
    root: Path = host.workspace.resolve()
    place = (root / path).resolve()
    if not place.is_relative_to(root):
        raise ValueError(f"{path} is outside the project.")
    if is_hidden(place.relative_to(root)):
        raise ValueError(f"{path} is private.")
    return place


def locate(host: Any, path: str) -> Path:
    if not (file := resolve(host, path)).is_file():
        raise ValueError(f"There is no file {path}.")
    return file


def is_skipped(folder: Path) -> bool:
    """A virtual environment may have any name, but it always holds pyvenv.cfg."""
    name = folder.name
    if name.startswith(".") or name in ("node_modules", "__pycache__"):
        return True
    return (folder / "pyvenv.cfg").exists()


def project_files(host: Any, top: str = "") -> Iterator[str]:
    for folder, folders, names in os.walk(resolve(host, top)):
        # Changing this list in place keeps the walk out of a folder altogether.
        folders[:] = sorted(name for name in folders if not is_skipped(Path(folder, name)))
        for name in sorted(names):
            path = Path(folder, name).relative_to(host.workspace.resolve()).as_posix()
            with suppress(ValueError):
                locate(host, path)
                yield path


def capped(entries: list[str]) -> str:
    more = [f"... {len(entries)} in all. Ask for less."] if len(entries) > 200 else []
    return "\n".join(entries[:200] + more) or "Nothing was found."


def list_files(host: Any, folder: str = "") -> str:
    return capped(list(project_files(host, folder)))


def search(host: Any, text: str) -> str:
    found = []
    for path in project_files(host):
        with suppress(UnicodeDecodeError):
            lines = enumerate(read_file(host, path).split("\n"), 1)
            found += [f"{path}:{number}:{line[:300]}" for number, line in lines if text in line]
    return capped(found)


def read_file(host: Any, path: str, start: int = 1, end: int | None = None) -> str:
    lines = locate(host, path).read_text(encoding="utf-8").split("\n")
    return "\n".join(lines[max(start, 1) - 1 : end])


def declare(name: str, description: str, *required: str, **optional: str) -> Json:
    """A required parameter is a string. An optional one is given with its type."""
    kinds = dict.fromkeys(required, "string") | optional
    properties = {parameter: {"type": kind} for parameter, kind in kinds.items()}
    schema = {"type": "object", "properties": properties, "required": list(required)}
    function = {"name": name, "description": description, "parameters": schema}
    return {"type": "function", "function": function}


TOOLS = [
    declare("list_files", "List the project's files, or one folder's.", folder="string"),
    declare(
        "read_file",
        "Read a file. In a long one, give the first and last line, counted from 1.",
        "path",
        start="integer",
        end="integer",
    ),
    declare("edit_file", "Replace old, which must occur once, with new.", "path", "old", "new"),
    declare("run_tests", "Run the project's tests."),
    declare(
        "search",
        "Find each line that holds this exact text, as path:number:line. Use it before you read.",
        "text",
    ),
]
FUNCTIONS: dict[str, Callable[..., str]] = {
    "list_files": list_files,
    "read_file": read_file,
    "edit_file": edit_file,
    "run_tests": run_tests,
    "search": search,
}
