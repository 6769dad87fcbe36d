"""Turning a file that a person saved into text. No encoding is guessed."""

import json
import re

from agent_learning.messages import Refusal

# Python's own rule for a coding line (PEP 263), which is the first or follows one comment.
_CODING_LINE = re.compile(r"\A((?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+", re.A)


def decode(data: bytes) -> str:
    """UTF-8, or the UTF-16 that PowerShell writes, told apart as `json.loads` does."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise Refusal("input.not_text") from None
    if "\0" in text:
        raise Refusal("input.not_text")
    return text


def decode_python(data: bytes) -> str:
    """Source as Python itself reads it: UTF-8, unless a coding line names another encoding."""
    from importlib.util import decode_source  # `tokenize.open` for bytes. Slow to import.

    try:
        return declaring_utf8(decode_source(data))
    except (SyntaxError, UnicodeError, LookupError):
        raise Refusal("input.not_text") from None


def declaring_utf8(source: str) -> str:
    """Text is always saved as UTF-8, so a coding line that came with it must say so."""
    return _CODING_LINE.sub(r"\g<1>utf-8", source)
