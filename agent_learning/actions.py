"""An action, and the layers that can refuse one.

The first layer is here too. Serialization turns whatever a model proposed into plain data that
can be recorded.
"""

import json
import math
from dataclasses import dataclass
from typing import Any

from agent_learning import strict_json
from agent_learning.messages import Message, Refusal
from agent_learning.strict_json import MAX_DEPTH

Action = dict[str, Any]

MAX_ACTION_BYTES = 1024 * 1024
THOUGHT_KEYS = ("thought", "chain_of_thought")

# In the order that an action meets them. The first to refuse decides the code.
LAYERS: dict[str, tuple[str, ...]] = {
    "serialization": ("malformed_action",),
    "dispatch": ("unknown_tool",),
    "schema": ("invalid_arguments",),
    "resource_limit": ("size_limit",),
    "tool_runtime": ("not_found", "read_error", "write_error", "invalid_arguments"),
}
ERROR_CODES = tuple(dict.fromkeys(code for codes in LAYERS.values() for code in codes))
# No layer refused: the tool itself broke. The three tools of the fixtures never do.
TOOL_ERROR = "tool_error"


class ToolError(Exception):
    """A layer refused an action. Only `code` reaches the trace; the rest explains it."""

    def __init__(self, layer: str, code: str, message: Message) -> None:
        super().__init__(code)
        self.layer = layer
        self.code = code
        self.message = message

    @property
    def explanation(self) -> Message:
        """The layer and its reason, as one sentence."""
        layer = Message(f"layers.{self.layer}")
        return Message("layers.explanation", layer=layer, reason=self.message)


@dataclass(frozen=True)
class Unreadable:
    """Stands in for a model's reply that held no action, and says why."""

    message: Message


def from_text(text: str) -> object:
    """What a model wrote, as a proposal. Nothing is repaired."""
    if len(text) > MAX_ACTION_BYTES:
        return Unreadable(Message("layers.action_too_big", limit=MAX_ACTION_BYTES))
    try:
        return strict_json.parse_typed(text)
    except Refusal as refusal:
        return Unreadable(refusal.message)


def read_action(proposal: object) -> Action:
    """A fresh copy holding only `name` and `arguments`, or a ToolError."""
    if isinstance(proposal, Unreadable):
        raise _malformed(proposal.message)
    if not isinstance(proposal, dict):
        raise _malformed(Message("layers.not_an_object"))
    # The null that stands for missing arguments counts too, or a replay could judge it otherwise.
    action = copy_json({"arguments": None, **proposal})
    if not isinstance(action.get("name"), str):
        raise _malformed(Message("layers.no_name"))
    return {"name": action["name"], "arguments": action["arguments"]}


def as_recorded(proposal: object) -> Action:
    """The action as the trace keeps it. What is not JSON cannot be kept, so it becomes nulls."""
    try:
        return read_action(proposal)
    except ToolError:
        return {"name": None, "arguments": None}


def copy_json(value: object, limit: int = MAX_ACTION_BYTES) -> Any:
    """A copy that is strict JSON of at most `limit` bytes, without thoughts, or a ToolError."""
    return _StrictCopy(limit).of(value, depth=1)


def _malformed(message: Message) -> ToolError:
    return ToolError("serialization", "malformed_action", message)


class _StrictCopy:
    """Copies JSON data without its thoughts, counting bytes so that a huge value stops early."""

    def __init__(self, limit: int) -> None:
        self.size, self.limit = 0, limit

    def of(self, value: object, depth: int) -> Any:
        if not isinstance(value, dict | list):
            return self._scalar(value)
        if depth > MAX_DEPTH:
            raise _malformed(Message("input.too_deep", limit=MAX_DEPTH))
        self._count(max(2, len(value) + 1))  # brackets and commas
        if isinstance(value, list):
            return [self.of(item, depth + 1) for item in value]
        if not all(isinstance(key, str) for key in value):
            raise _malformed(Message("layers.key_not_string"))
        self._count(len(value))  # colons
        members = {self._scalar(key): self.of(item, depth + 1) for key, item in value.items()}
        return {key: item for key, item in members.items() if key not in THOUGHT_KEYS}

    def _scalar(self, value: object) -> Any:
        if (
            type(value) is int and value.bit_length() < 64
        ):  # The densest JSON there is, so be quick.
            self._count(len(str(value)))
            return value
        if not isinstance(value, str | int | float | None):
            raise _malformed(Message("layers.not_json", type=type(value).__name__))
        if isinstance(value, float) and not math.isfinite(value):
            raise _malformed(Message("input.not_finite", number=json.dumps(value)))
        if isinstance(value, str) and not strict_json.is_unicode(value):
            raise _malformed(Message("input.surrogate"))
        try:
            text = json.dumps(value, ensure_ascii=False)
        except ValueError:
            raise _malformed(Message("layers.not_json", type="int")) from None
        self._count(len(text.encode()))
        # Reading it back turns a subclass, such as an enum member, into the plain value.
        return value if type(value) is str else json.loads(text)

    def _count(self, size: int) -> None:
        self.size += size
        if self.size > self.limit:
            raise _malformed(Message("layers.action_too_big", limit=self.limit))
