"""The one type that every format of log is read into."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from agent_learning.conversations.entries import THINKING_FIELDS, Entry, as_text, read_entry
from agent_learning.conversations.view import Tokens, size_of
from agent_learning.messages import Message, Refusal

MAX_MESSAGES = 20_000
MAX_PARTS = 100_000

Json = dict[str, Any]
# What a missing result means: a fault, one that may be still to come, or nothing at all.
Pairing = Literal["finished", "growing", "unknown"]

# What some API takes in a message. Any other field is the agent's own note, and was never sent.
_SENT = {
    *("role", "content", "name", "tool_name", "refusal", "annotations", "audio", "images"),
    *("tool_calls", "function_call", "tool_call_id", "tool_call_ids", "is_error", "error"),
    *("type", "call_id", "arguments", "input", "action", "output", "tools", "summary"),
    *("encrypted_content", "cache_control", "thinking_blocks", "reasoning_details"),
    *THINKING_FIELDS,
}


@dataclass
class Logged:
    entry: Entry
    size: int  # bytes of JSON, as it was sent
    tokens: Tokens | None = None  # on the first message of a reply: those of its request
    afresh: bool = False  # a compaction put this in the place of all before it
    copied: bool = False  # sent as context, and not said in this run


@dataclass
class Thread:
    """One conversation. A subagent has its own, and a title."""

    title: Message | None = None
    messages: list[Logged] = field(default_factory=list)
    tools: object = None
    compacting: bool = False  # the next message starts afresh


@dataclass
class Log:
    format: str = ""  # the name of the agent or standard, unless it is a plain list
    pairing: Pairing = "growing"
    threads: list[Thread] = field(default_factory=list)
    ending: str = ""  # the agent's own word on how the run ended
    other_lines: Counter[str] = field(default_factory=Counter)
    other_fields: Counter[str] = field(default_factory=Counter)
    _messages: int = 0
    _parts: int = 0

    def new_thread(self, title: Message | None = None) -> Thread:
        self.threads.append(Thread(title))
        return self.threads[-1]

    def add(self, thread: Thread, message: Json, usage: object = None) -> Logged:
        """Append a message of any vendor's shape, less the fields that were never sent."""
        # The Responses API's items, which have no role, are sent with their id.
        known = _SENT if "role" in message else _SENT | {"id", "status"}
        sent = {name: value for name, value in message.items() if name in known}
        self.other_fields.update(name for name in message if name not in known and message[name])
        entry = read_entry(sent)
        self._messages += 1
        self._parts += len(entry.parts)
        if self._messages > MAX_MESSAGES:
            raise Refusal("conversation.too_many", limit=MAX_MESSAGES)
        if self._parts > MAX_PARTS:
            raise Refusal("conversation.too_many_parts", limit=MAX_PARTS)
        logged = Logged(entry, size_of(sent), tokens_in(usage), afresh=thread.compacting)
        thread.messages.append(logged)
        thread.compacting = False
        return logged

    def pass_over(self, record: object) -> None:
        self.other_lines[as_text(at(record, "type") or at(record, "record_type")) or "?"] += 1


def tokens_in(usage: object) -> Tokens | None:
    """OpenAI's count holds the cached tokens. Anthropic's and Inspect's leave them out."""

    def count(*path: str) -> int:
        value = at(usage, *path)
        return value if isinstance(value, int) and 0 < value < 2**40 else 0

    read = count("cache_read_input_tokens") + count("input_tokens_cache_read")
    written = count("cache_creation_input_tokens") + count("input_tokens_cache_write")
    sent = count("prompt_tokens") or count("input_tokens") + read + written
    cached = (
        read
        or count("cached_tokens")
        or count("cached_input_tokens")
        or count("prompt_tokens_details", "cached_tokens")
        or count("input_tokens_details", "cached_tokens")
    )
    return Tokens(sent, min(cached, sent)) if sent else None


def at(value: object, *path: str) -> Any:
    """What nested objects hold at a path, or None. No log's shape can be relied on."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def objects(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
