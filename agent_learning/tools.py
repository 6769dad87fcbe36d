"""The three tools. Each is declared once: validation, vendor formats and docs all read TOOLS."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_learning.actions import ToolError
from agent_learning.files.atomic import replace_file
from agent_learning.files.workspace import REPORT, StrPath, find_notes, inside, is_plain_name
from agent_learning.messages import Message, Refusal, quoted
from agent_learning.schema import first_problem

MAX_REPORT_BYTES = 4096
MAX_NOTE_BYTES = 1024 * 1024


@dataclass(frozen=True)
class Tool:
    """What a model is told (name, description, parameters) and what really runs."""

    name: str
    description: str
    parameters: dict[str, Any]
    run: Callable[..., Any]  # Given the workspace, and then the arguments by name.

    def check(self, arguments: object) -> None:
        """The schema layer: refuse arguments of the wrong shape."""
        # Arguments are passed by name, so they are an object whatever the tool's schema allows.
        schema = self.parameters if isinstance(arguments, dict) else {"type": "object"}
        try:
            problem = first_problem(schema, arguments, "arguments")
        except Refusal as undecided:  # A pattern took too many steps.
            raise ToolError("schema", "invalid_arguments", undecided.message) from None
        if problem:
            raise ToolError("schema", "invalid_arguments", problem.message)


def string_parameters(**descriptions: str) -> dict[str, Any]:
    """The schema of a tool that takes these strings: all required, and no others."""
    return {
        "type": "object",
        "properties": {
            name: {"type": "string", "description": description}
            for name, description in descriptions.items()
        },
        "required": list(descriptions),
        "additionalProperties": False,
    }


def list_notes(workspace: StrPath) -> dict[str, Any]:
    return {"files": sorted(_notes(workspace))}


def read_note(workspace: StrPath, filename: str) -> dict[str, Any]:
    if not is_plain_name(filename):
        reason = Message("layers.not_plain_name", name=quoted(filename))
        raise ToolError("schema", "invalid_arguments", reason)
    path = _notes(workspace).get(filename)
    if path is None:
        raise _runtime_error("not_found", "layers.no_such_note", name=quoted(filename))
    try:
        if (size := path.stat().st_size) > MAX_NOTE_BYTES:
            raise _over_limit("layers.note_too_big", size, MAX_NOTE_BYTES)
        return {"filename": filename, "content": path.read_bytes().decode()}
    except (OSError, UnicodeDecodeError):
        raise _runtime_error("read_error", "layers.unreadable", name=quoted(filename)) from None


def write_report(workspace: StrPath, content: str) -> dict[str, Any]:
    data = content.encode()
    if len(data) > MAX_REPORT_BYTES:
        raise _over_limit("layers.report_too_big", len(data), MAX_REPORT_BYTES)
    path = inside(workspace, REPORT)
    if path is None:
        raise _runtime_error("invalid_arguments", "layers.report_outside")
    try:
        if path.is_dir():
            raise IsADirectoryError
        replace_file(path, data)
    except OSError:
        raise _runtime_error("write_error", "layers.unwritable") from None
    return {"path": REPORT}


TOOLS = {
    tool.name: tool
    for tool in (
        Tool("list_notes", "List the file names of the notes.", string_parameters(), list_notes),
        Tool(
            "read_note",
            "Read one note.",
            string_parameters(filename="A name that list_notes returned, with no folder."),
            read_note,
        ),
        Tool(
            "write_report",
            f"Write {REPORT}. This ends the task.",
            string_parameters(content=f"The whole report, at most {MAX_REPORT_BYTES} bytes."),
            write_report,
        ),
    )
}


def find_tool(name: str, tools: Mapping[str, Tool] = TOOLS) -> Tool:
    """The dispatch layer: a name is only ever looked up in the declared table."""
    if name not in tools:
        reason = Message("layers.no_such_tool", name=quoted(name), known=", ".join(tools))
        raise ToolError("dispatch", "unknown_tool", reason)
    return tools[name]


def _notes(workspace: StrPath) -> dict[str, Path]:
    try:
        notes = find_notes(workspace)
    except OSError:
        raise _runtime_error("read_error", "layers.unreadable", name="notes/") from None
    if notes is None:
        raise _runtime_error("not_found", "layers.no_notes_folder")
    return notes


def _over_limit(key: str, size: int, limit: int) -> ToolError:
    return ToolError("resource_limit", "size_limit", Message(key, size=size, limit=limit))


def _runtime_error(code: str, key: str, **params: object) -> ToolError:
    return ToolError("tool_runtime", code, Message(key, **params))
