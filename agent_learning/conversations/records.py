"""A log's bytes as JSON: one value, or one value to a line."""

import json
import re
from dataclasses import dataclass
from typing import Any

from agent_learning import strict_json
from agent_learning.files import textfile
from agent_learning.messages import Refusal

MAX_LINES = 200_000
_MAX_DEPTH = 64

_LINE = re.compile(r"\S[^\r\n]*")
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"SQLite format")


@dataclass(frozen=True)
class Lines:
    records: list[Any]
    broken: list[int]  # the places, among the lines that are not blank, of those that are no JSON

    @property
    def cut_short(self) -> bool:
        return self.broken[-1:] == [len(self.records) + len(self.broken) - 1]


def parse(data: bytes) -> Any:
    """The file's one value, or its `Lines`."""
    if data.startswith(_ARCHIVES):
        raise Refusal("conversation.not_one")
    text = _decoded(data)
    first = _LINE.search(text)
    if first and _LINE.search(text, first.end()) and _record(first[0]) is not None:
        return _lines(text)
    if first and not first[0].startswith(("{", "[", "```")):
        # A title may come first, or the end of a line that `tail -c` cut.
        if (second := _LINE.search(text, first.end())) and _record(second[0]) is not None:
            return _lines(text)
        raise Refusal("conversation.not_one")
    return strict_json.parse_typed(text, _MAX_DEPTH, check_values=False)


def _decoded(data: bytes) -> str:
    """A log that is still being written may stop inside a character."""
    whole = data.rstrip(bytes(range(0x80, 0x100)))
    return textfile.decode(whole or data)


def _lines(text: str) -> Lines:
    if text.count("\n") > MAX_LINES:
        raise Refusal("conversation.too_many_lines", limit=MAX_LINES)
    lines = Lines([], [])
    for place, line in enumerate(_LINE.finditer(text)):
        if (record := _record(line[0])) is None:
            lines.broken.append(place)
        else:
            lines.records.append(record)
    return lines


def _record(line: str) -> object:
    if not line.startswith("{"):
        return None
    try:
        if line.count("{") + line.count("[") > _MAX_DEPTH:
            strict_json.check_size(line, _MAX_DEPTH)
        return json.loads(line)
    except ValueError:
        return None
