"""Turning a file that a person saved into text."""

import json

from agent_learning.messages import Message, Refusal


def decode(data: bytes) -> tuple[str, Message | None]:
    """The text, and a notice if it is Shift-JIS, which no file says of itself."""
    encoding = json.detect_encoding(data)
    text, notice = _decoded(data, encoding), None
    if text is None and encoding == "utf-8":
        # What Notepad calls ANSI on Japanese Windows.
        text, notice = _decoded(data, "cp932"), Message("input.shift_jis")
    if text is None or "\0" in text:
        raise Refusal("input.not_text")
    return text, notice


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
