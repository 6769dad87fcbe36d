"""What both vendors' servers insist on."""

import re
from collections.abc import Collection
from typing import Any, TypeVar

from agent_learning.workshop.grader.script import Entry, Fault, Quote, malformed
from agent_learning.workshop.host import Json

T = TypeVar("T")

_KINDS = {dict: "an object", list: "an array", str: "a string", int: "an integer"}
_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_TOOL_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")


def expect(value: object, kind: type[T], place: str, at: int | None = None) -> T:
    if not isinstance(value, kind):
        raise malformed(place, _KINDS[kind], value, at)
    return value


def only(holder: Json, known: Collection[str], place: str = "", at: int | None = None) -> None:
    for key in holder:
        if key not in known:
            said = f"Unknown parameter: '{place}{key}'."
            raise Fault("unknown_parameter", at=at, said=said, name=Quote(place + key))


def messages_of(body: Json) -> list[Json]:
    if body.get("stream"):
        raise malformed("stream", "false, as this host does not stream", body["stream"])
    messages = body.get("messages")
    if not isinstance(messages, list) or not messages:
        raise malformed("messages", "an array of one message or more", messages)
    return [expect(each, dict, f"messages[{at}]", at) for at, each in enumerate(messages)]


def text_of(content: object, place: str, at: int | None) -> str:
    """Content is a string, or a list of text parts."""
    if isinstance(content, str):
        return content
    if isinstance(content, list) and all(map(_is_text_part, content)) and content:
        return "\n".join(part["text"] for part in content)
    said = f"Invalid type for '{place}': expected a string or an array of text parts."
    raise Fault("not_text", at=at, said=said, place=place, found=Quote(content))


def _is_text_part(part: object) -> bool:
    return isinstance(part, dict) and part.get("type") == "text" and type(part.get("text")) is str


def bad_tool(place: str, expected: str, found: object) -> Fault:
    said = f"Invalid value for '{place}': expected {expected}."
    return Fault("bad_tool", said=said, place=place, found=Quote(found))


def declare(tools: dict[str, Json], tool: Json, place: str, key: str, schema: Any) -> None:
    """Check one tool's name, description and schema, and add it to `tools`."""
    name = tool.get("name")
    if not isinstance(name, str) or not _TOOL_NAME.fullmatch(name) or name in tools:
        raise bad_tool(f"{place}.name", "a unique name of letters, digits, _ and -", name)
    if not isinstance(tool.get("description") or "", str):
        raise bad_tool(f"{place}.description", "a string", tool["description"])
    place = f"{place}.{key}"
    if not isinstance(schema, dict) or schema.get("type") != "object":
        raise bad_tool(place, "a JSON Schema of type 'object'", schema)
    properties, required = schema.get("properties", {}), schema.get("required", [])
    if not isinstance(properties, dict):
        raise bad_tool(f"{place}.properties", "an object", properties)
    if not isinstance(required, list) or not all(isinstance(each, str) for each in required):
        raise bad_tool(f"{place}.required", "an array of names", required)
    for parameter, rule in properties.items():
        kinds = rule.get("type", "string") if isinstance(rule, dict) else None
        if not all(kind in _TYPES for kind in (kinds if isinstance(kinds, list) else [kinds])):
            raise bad_tool(f"{place}.properties.{parameter}", "a JSON Schema with a type", rule)
    tools[name] = schema


def check_pairs(entries: list[Entry], unanswered: str, unasked: str) -> None:
    """Every call is answered once, straight after its message, and nothing else is answered."""
    waiting: list[str] = []
    asker, previous = None, ""
    for entry in [*entries, Entry(None, "user", "")]:
        if entry.role == "result":
            if entry.ids[0] not in waiting:
                said = unasked.format(entry.ids[0])
                is_orphan = previous not in ("assistant", "result")
                key = "no_asker" if is_orphan else "unasked"
                raise Fault(key, at=entry.index, said=said, id=Quote(entry.ids[0]))
            waiting.remove(entry.ids[0])
        elif waiting:
            said = unanswered.format(", ".join(waiting))
            raise Fault("unanswered", at=asker, said=said, id=Quote(waiting[0]))
        else:
            waiting, asker = list(entry.ids), entry.index
        previous = entry.role
