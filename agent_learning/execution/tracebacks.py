"""A learner's error, in words."""

import json
import re
import traceback
import unicodedata

from agent_learning.execution.output import MAX_OUTPUT_CHARS
from agent_learning.messages import Message, language, quoted

_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")
_VERSION_TEXT = re.compile(
    r"\. Did you mean .*|(?<=recursion depth exceeded).*|(?<=JSON compliant).*"
)


def summary(error: BaseException) -> str:
    """A traceback's last line, the same on every Python."""
    try:
        detail = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:  # The learner's own exception class may be broken too.
        detail = ""
    if isinstance(error, json.JSONDecodeError):  # Each Python words and places it differently.
        detail = f"not valid JSON: {quoted(error.doc)}"
    detail = _VERSION_TEXT.sub("", detail)
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def describe(error: BaseException) -> str:
    """The traceback, from the learner's first frame on: the frames above it are the course's."""
    frames = error.__traceback__
    while frames and not frames.tb_frame.f_code.co_filename.startswith("<"):
        frames = frames.tb_next
    text = _encodable("".join(traceback.format_exception(type(error), error, frames)))
    if advice := wide_character(error):
        text += f"\n{advice.text(language.get())}\n"
    if len(text) <= MAX_OUTPUT_CHARS:
        return text
    half = MAX_OUTPUT_CHARS // 2
    return f"{text[:half]}\n…\n{text[-half:]}"


def wide_character(error: BaseException) -> Message | None:
    """Python names a full-width character by its code, and a full-width space cannot be seen."""
    found = (
        re.search(r"character.*U\+([0-9A-F]{4})\b", str(error.msg))
        if isinstance(error, SyntaxError)
        else None
    )
    if not found:
        return None
    typed = chr(int(found[1], 16))
    meant = unicodedata.normalize("NFKC", typed).translate(_STRAIGHT_QUOTES)
    if not (meant.isascii() and meant.isprintable()):
        return None
    key = "console.wide_space" if meant == " " else "console.wide_character"
    return Message(key, typed=typed, meant=meant)


def _encodable(text: str) -> str:
    """Spell out lone surrogates, which could not cross to the page as UTF-8."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")
