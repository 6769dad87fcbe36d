"""JSON as RFC 8259 defines it. Python's own parser lets more through."""

import json
import math
import re
from typing import Any

from agent_learning.files import textfile
from agent_learning.messages import Message, Refusal, quoted

MAX_DEPTH = 32
MAX_VALUES = 1_000_000
_MAX_DIGITS = 4300  # Python refuses to convert longer integers.

_BRACKET = re.compile(r"[\[\]{}]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SYNTAX_ERRORS = {
    "Expecting value": "input.expected_value",
    "Expecting property name": "input.expected_key",
    "Expecting ':'": "input.expected_colon",
    "Expecting ','": "input.expected_comma",
    "Unterminated string": "input.open_string",
    "Invalid control": "input.control_character",
    "Invalid \\": "input.bad_escape",
    "Extra data": "input.extra_data",
}
_SLIPS = {
    "input.fence_or_comment": r"```|/[/*]|#",
    "input.python_word": r"(True|False|None)\b",
    "input.wrong_quote": "['‘’“”]",
    "input.full_width": "[\u3000、。！-～]",
    "input.unseen": "[\xa0\u2000-\u200b\u202f\u2060\ufeff]",
}


def dumps(value: object) -> str:
    """The one spelling that artifacts use, so that equal runs give equal bytes."""
    return json.dumps(value, ensure_ascii=False, indent=2, sort_keys=True, allow_nan=False) + "\n"


def is_unicode(text: str) -> bool:
    """False for a lone surrogate, which a Python string can hold and UTF-8 cannot."""
    return _SURROGATE.search(text) is None


def parse(text: str, max_depth: int = MAX_DEPTH, *, check_values: bool = True) -> Any:
    """Read one JSON value, or raise a Refusal that says where it went wrong.

    With `check_values` off, NaN and lone surrogates get through, for a later layer to refuse.
    """
    if not text.strip():
        raise Refusal("input.empty")
    check_size(text, max_depth)
    number = _finite if check_values else float
    try:
        value = json.loads(
            text,
            object_pairs_hook=_without_duplicates,
            parse_constant=number,
            parse_float=number,
            parse_int=_integer,
        )
    except json.JSONDecodeError as error:
        raise _syntax_refusal(error) from None
    suspect = check_values and (_SURROGATE_ESCAPE.search(text) or not is_unicode(text))
    if suspect and not is_unicode(json.dumps(value, ensure_ascii=False)):
        raise Refusal("input.surrogate")
    return value


def parse_typed(text: str, max_depth: int = MAX_DEPTH, *, check_values: bool = True) -> Any:
    """`parse` for what a person typed. It is as strict, and names the slips that people make."""
    try:
        return parse(text, max_depth, check_values=check_values)
    except Refusal as refusal:
        if refusal.message.key != "input.syntax":
            raise
        place: dict[str, Any] = refusal.message.params
        rest = text.split("\n", place["line"])[place["line"] - 1][place["column"] - 1 :]
        for key, slip in _SLIPS.items():
            if found := re.match(slip, rest):
                reason = Message(key, found=found[0])
                raise Refusal("input.syntax", **place | {"reason": reason}) from None
        raise


def parse_file(data: bytes, max_depth: int = MAX_DEPTH, *, check_values: bool = True) -> Any:
    """`parse_typed` for a file that a person saved."""
    return parse_typed(textfile.decode(data), max_depth, check_values=check_values)


def check_size(text: str, max_depth: int) -> None:
    """Count before parsing: deep recursion or too many values kill Pyodide instead of raising."""
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    if unescaped.count('"') > 4 * MAX_VALUES:  # A key and a string for each value.
        raise Refusal("input.too_many_values", limit=MAX_VALUES)
    between_strings = "".join(unescaped.split('"')[::2])
    depth, values = 0, between_strings.count(",")
    for bracket in _BRACKET.finditer(between_strings):
        opens = bracket[0] in "[{"
        depth += 1 if opens else -1
        values += opens
        if depth > max_depth:
            raise Refusal("input.too_deep", limit=max_depth)
        if values > MAX_VALUES:
            raise Refusal("input.too_many_values", limit=MAX_VALUES)
        if depth <= 0:
            return  # The parser goes no further than the end of the first value.


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise Refusal("input.duplicate_key", key=quoted(key))
        members[key] = value
    return members


def _finite(literal: str) -> float:
    number = float(literal)
    if not math.isfinite(number):
        raise Refusal("input.not_finite", number=literal[:40])
    return number


def _integer(literal: str) -> int:
    if len(literal) > _MAX_DIGITS:
        raise Refusal("input.long_number", limit=_MAX_DIGITS)
    return int(literal)


def _syntax_refusal(error: json.JSONDecodeError) -> Refusal:
    text, position = error.doc, error.pos
    key = next((k for start, k in _SYNTAX_ERRORS.items() if error.msg.startswith(start)), None)
    # Python 3.13 points at a trailing comma, and older ones at the bracket after it.
    before = text[:position].rstrip()
    if "trailing comma" in error.msg:
        key = "input.trailing_comma"
    elif before.endswith(",") and text.startswith(("]", "}"), position):
        key, position = "input.trailing_comma", len(before) - 1
    elif position >= len(text):
        key = "input.cut_off"
    return Refusal(
        "input.syntax",
        line=text.count("\n", 0, position) + 1,
        column=position - text.rfind("\n", 0, position),
        reason=Message(key or "input.expected_value"),
    )
