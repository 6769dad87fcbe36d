"""One message of any vendor's shape, as a role and parts.

Nothing here refuses. A learner's agent may send anything, and that is when it must be shown.
"""

import json
from binascii import crc32
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from agent_learning.conversations.results import reads_as_failure

THINKING_FIELDS = ("reasoning_content", "reasoning", "thinking")
# Read below, or bookkeeping. Any other field is shown, since a server may want it back.
_FAMILIAR = {
    *("role", "content", "tool_calls", "function_call", "function", "custom", "tool_call_id"),
    *("id", "type", "name", "tool_name", "index", "status", "is_error", "cache_control"),
    *("model", "usage", "stop_reason", "stop_sequence", *THINKING_FIELDS),
}


@dataclass(frozen=True)
class Part:
    kind: Literal["text", "thinking", "call", "result", "other"]
    text: str  # of a call, its arguments
    name: str = ""  # the tool, or the type of what is not text
    id: str = ""  # ties a result to its call
    failed: bool = False


@dataclass(frozen=True)
class Entry:
    role: str
    parts: tuple[Part, ...]


def read_entry(message: object) -> Entry:
    if not isinstance(message, dict):
        return Entry("?", (Part("other", as_text(message)),))
    if "role" not in message and isinstance(kind := message.get("type"), str):
        role = "tool" if kind.endswith("_output") else "assistant"
        return Entry(role, (_block(message),))
    role = as_text(message.get("role")) or "?"
    if role in ("tool", "function"):
        return Entry(role, (_tool_result(message),))
    return Entry(role, tuple(_parts(message)))


def as_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=repr)


def _tool_result(message: dict[str, Any]) -> Part:
    ids = _listed(message.get("tool_call_id") or message.get("tool_call_ids"))
    content, error = message.get("content"), message.get("error")
    if error and not content:  # Inspect sends the error's message in place of a result.
        content = error.get("message") if isinstance(error, dict) else error
    return result_part(ids[0] if ids else None, content, bool(error) or message.get("is_error"))


def _parts(message: dict[str, Any]) -> Iterator[Part]:
    yield from (Part("thinking", as_text(message[f])) for f in THINKING_FIELDS if message.get(f))
    yield from map(_block, _listed(message.get("content")))
    for call in _listed(message.get("tool_calls")) + _listed(message.get("function_call")):
        if not isinstance(call, dict):
            yield Part("other", as_text(call), "tool_calls")
            continue
        inner = call.get("function") or call.get("custom")
        if isinstance(inner, str):  # Inspect gives the name there, and the arguments beside it.
            yield _call(call.get("id"), call | {"name": inner})
            continue
        yield _call(call.get("id"), inner if isinstance(inner, dict) else call)
        yield from _unfamiliar(call if inner else {})
    yield from _unfamiliar(message)


def _unfamiliar(fields: dict[str, Any]) -> Iterator[Part]:
    for name, value in fields.items():
        if value and name not in _FAMILIAR:
            yield Part("other", as_text(value), str(name))


def _block(block: object) -> Part:
    if not isinstance(block, dict):
        return Part("text", block) if isinstance(block, str) else Part("other", as_text(block))
    match block:
        case {"type": "tool_use", "tool_type": str(kind)}:  # In Inspect, one that the server ran.
            return Part("other", as_text(block.get("arguments")), kind)
        case {"type": "tool_use" | "function_call"}:
            return _call(block.get("call_id") or block.get("id"), block)
        case {"type": "tool_result"}:
            return result_part(
                block.get("tool_use_id"), block.get("content"), block.get("is_error")
            )
        case {"type": "function_call_output" | "local_shell_call_output"}:
            return result_part(block.get("call_id") or block.get("id"), block.get("output"))
        case {"type": str(kind), "call_id": str(call_id)} if kind.endswith("_call"):
            return _call(call_id, {"name": kind.removesuffix("_call")} | block)
        case {"type": str(kind), "call_id": str(call_id)} if kind.endswith("_output"):
            return result_part(call_id, block.get("output", block.get("tools")))
        case {"type": "thinking" | "redacted_thinking" | "reasoning"}:
            plain = None if block.get("redacted") else block.get("reasoning")
            return Part(
                "thinking", _flat(block.get("thinking") or plain or block.get("summary") or "")
            )
        case {"text": str(text)} | {"refusal": str(text)}:
            return Part("text", text)
        case {"type": str(kind)}:  # An image, a document, a tool that the server ran itself.
            return Part("other", "", kind)
    return Part("other", as_text(block))


def _call(call_id: object, call: dict[str, Any]) -> Part:
    keys = ("arguments", "input", "args", "action")
    arguments = next((call[key] for key in keys if key in call), None)
    return Part("call", as_text(arguments), as_text(call.get("name")), as_text(call_id))


def result_part(call_id: object, content: object, is_error: object = None) -> Part:
    text = _flat(content)
    failed = is_error is True or reads_as_failure(text)
    return Part("result", text, id=as_text(call_id), failed=failed)


def _flat(content: object) -> str:
    if not isinstance(content, list) or not all(
        isinstance(b, dict) and "type" in b for b in content
    ):
        return as_text(content)
    return "\n".join(map(_spelt, content))


def _spelt(block: object) -> str:
    """What is not text gets a checksum, so that two screenshots are not the same result."""
    part = _block(block)
    if part.text or part.kind == "text":
        return part.text
    return f"[{part.name} {crc32(as_text(block).encode(errors='replace')):08x}]"


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
