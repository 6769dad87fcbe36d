"""Run a learner's Python, keeping what it prints and showing its errors as Python would.

Nothing here is a security boundary. In the page the boundary is the sandbox interpreter, which
is separate from the one that makes graded runs.
"""

import ast
import io
import itertools
import linecache
import re
import sys
import traceback
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TextIO

from agent_learning.messages import Message, language

MAX_OUTPUT_CHARS = 20_000

_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")
_run_numbers = itertools.count(1)


class TooMuchOutput(BaseException):
    """Ends code that prints without end. Not an Exception, so `except Exception` lets it pass."""


class CappedOutput(io.TextIOBase):
    """A text stream that keeps the first MAX_OUTPUT_CHARS and, with `stop`, ends the writer."""

    def __init__(self, echo: TextIO | None = None, stop: bool = True) -> None:
        self.text = ""
        self.cut = False
        self._echo = echo
        self._stop = stop

    def writable(self) -> bool:
        return True

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        room = MAX_OUTPUT_CHARS - len(self.text)
        shown = _encodable(text[: room + 1])
        self.text += shown[:room]
        if self._echo:
            self._echo.write(shown[:room])
            self._echo.flush()
        if len(shown) > room:
            self.cut = True
            if self._stop:
                raise TooMuchOutput
        return len(text)


@dataclass(frozen=True)
class Outcome:
    """What some code printed, its traceback if it raised, and whether it was cut off."""

    output: str
    error: str | None
    cut: bool


def parse(source: str, namespace: dict[str, Any], filename: str) -> ast.Module:
    """The tree of `source`, with all made ready for it to run in `namespace`."""
    namespace.setdefault("__name__", "__main__")
    # Tracebacks and inspect.getsource read their lines from this cache.
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    module = compile(source, filename, "exec", ast.PyCF_ONLY_AST)
    assert isinstance(module, ast.Module)
    return module


def evaluate_source(source: str, namespace: dict[str, Any], filename: str) -> object:
    """Run `source` in `namespace`. Returns the value of its last line, if that has one."""
    module = parse(source, namespace, filename)
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(module, filename, "exec"), namespace)
        return None
    exec(compile(ast.Module(module.body[:-1], []), filename, "exec"), namespace)
    return eval(compile(ast.Expression(last.value), filename, "eval"), namespace)


def execute(
    source: str,
    namespace: dict[str, Any],
    echo: TextIO | None = None,
    evaluate: Callable[[str, dict[str, Any], str], object] = evaluate_source,
) -> Outcome:
    """Run `source` as the console does: if it ends in an expression, show that value too."""
    error = None
    with capturing(echo) as output:
        try:
            value = evaluate(source, namespace, f"<input {next(_run_numbers)}>")
            if value is not None:
                namespace["_"] = value
                print(repr(value))
        except TooMuchOutput:
            pass
        except BaseException as raised:  # exit() included: it must not end the interpreter.
            error = describe(raised)
    return Outcome(output.text, error, output.cut)


@contextmanager
def capturing(echo: TextIO | None = None, *, stop: bool = True) -> Iterator[CappedOutput]:
    """Collect stdout and stderr. Nobody is there to answer `input()`, so it meets end of file."""
    output = CappedOutput(echo, stop)
    saved = sys.stdin, sys.stdout, sys.stderr
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), output, output
    try:
        yield output
    finally:
        sys.stdin, sys.stdout, sys.stderr = saved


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
