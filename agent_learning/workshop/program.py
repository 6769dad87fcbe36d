"""A learner's file, compiled so that the host can end it however it loops.

The page has no threads or signals, and a trace function is switched off by the first `except:`
that catches what it raises. So every loop and function is given a call to `tick` as its first
statement. That call is outside any `try` that the loop holds, and it counts the same on every
Python. Nothing here is a security boundary.
"""

import ast
import builtins
import json
import linecache
import re
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from types import CodeType, CoroutineType, ModuleType
from typing import Any

from agent_learning.files import textfile
from agent_learning.messages import Refusal, quoted

MODULE = "agent"
FILENAME = f"{MODULE}.py"
MAX_SOURCE_BYTES = 200_000
MAX_FRAMES = 12
# Between two requests. It leaves room to trim a long result one character at a time.
MAX_WORK = 2_000_000
# A `while` is the loop that does not end, and one pass often measures a whole request.
WHILE_WORK = 50
# For a loop whose passes grow slower and slower, which would never reach MAX_WORK.
MAX_SECONDS = 20

# Python 3.12 stopped giving these a frame of their own.
_INLINED = ("<listcomp>", "<dictcomp>", "<setcomp>")
_VERSION_TEXT = re.compile(
    r"\. Did you mean .*|(?<=recursion depth exceeded).*|(?<=JSON compliant).*"
)


class Endless(BaseException):
    """Not an Exception, so that `except Exception` lets it pass."""


class NoAgent(Exception):
    """The file has no function `run_agent`."""


class Program:
    """One run of the file, in a module of its own, so no run sees what another left behind."""

    def __init__(self, source: str, *, graded: bool) -> None:
        self.source = source
        self.graded = graded
        # Once set, every tick raises it.
        self.ending: BaseException | None = None
        # The `while` that last went round.
        self.loop_line: int | None = None
        self.allow_more()

    def allow_more(self) -> None:
        self.loop_line = None
        self._work = 0
        self._next_look = 0
        self._deadline = time.process_time() + MAX_SECONDS

    def run(self, task: str, host: object) -> object:
        module = ModuleType(MODULE)
        names = {**vars(builtins), "__tick__": self._tick}
        if self.graded:
            names["__import__"] = _import_standard
        vars(module).update(__builtins__=names, __file__=FILENAME)
        lines = _lines(self.source)
        linecache.cache[FILENAME] = (len(self.source), None, lines, FILENAME)
        sys.modules[MODULE] = module  # Dataclasses look their module up here.
        try:
            exec(_compile(self.source), vars(module))
            run_agent: Callable[[str, object], object] | None = vars(module).get("run_agent")
            if not callable(run_agent):
                raise NoAgent
            value = run_agent(task, host)
            if isinstance(value, CoroutineType):
                value.close()  # Or Python warns, at some later moment, that it was never awaited.
            return value
        finally:
            sys.modules.pop(MODULE, None)

    def _tick(self, loop_line: int = 0) -> bool:
        if self.ending:
            raise self.ending.with_traceback(None)
        self._work += WHILE_WORK if loop_line else 1
        self.loop_line = loop_line or self.loop_line
        if self.graded and self._work > self._next_look:
            self._next_look += 1000
            if self._work > MAX_WORK or time.process_time() > self._deadline:
                self.ending = Endless()
                raise self.ending
        return True

    def places(self, error: BaseException) -> list[tuple[int, str]]:
        """The learner's own frames, outermost first, as a line and a function."""
        found: list[tuple[int, str]] = []
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename == FILENAME:
                name = frame.f_code.co_name
                found.append((line, found.pop()[1] if name in _INLINED and found else name))
        if isinstance(error, SyntaxError) and error.filename == FILENAME:
            found.append((error.lineno or 1, "<module>"))
        if isinstance(error, RecursionError):  # How deep it got depends on the interpreter.
            return list(dict.fromkeys(found[:MAX_FRAMES]))
        return found

    def traceback(self, error: BaseException) -> str:
        """Written here, because each Python underlines and suggests in a way of its own."""
        shown = ["Traceback (most recent call last):"]
        for (line, name), _ in list(groupby(self.places(error)))[-MAX_FRAMES:]:
            shown.append(f'  File "{FILENAME}", line {line}, in {name}')
            shown += [f"    {text.strip()}" for text in _lines(self.source)[line - 1 : line]]
        return "\n".join([*shown, summary(error)])


def read_source(data: bytes) -> str:
    if len(data) > MAX_SOURCE_BYTES:
        raise Refusal("running.too_big", limit=MAX_SOURCE_BYTES)
    return textfile.decode(data)[0]


def summary(error: BaseException) -> str:
    """A traceback's last line."""
    try:
        detail = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:  # The learner's own exception class may be broken too.
        detail = ""
    if isinstance(error, json.JSONDecodeError):  # Each Python words and places it differently.
        detail = f"not valid JSON: {quoted(error.doc)}"
    detail = _VERSION_TEXT.sub("", detail)
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def _lines(source: str) -> list[str]:
    return [f"{line}\n" for line in re.split(r"\r\n|\r|\n", source)]


def _import_standard(name: str, *args: Any, **kwargs: Any) -> ModuleType:
    """What else is installed differs from one computer to the next, and a verdict must not."""
    if name.partition(".")[0] not in sys.stdlib_module_names:
        raise ModuleNotFoundError(f"{name!r} is not in the standard library", name=name)
    return __import__(name, *args, **kwargs)


@lru_cache(maxsize=1)
def _compile(source: str) -> CodeType:
    if "\0" in source:  # Python 3.11 has no line for this, and later ones word it differently.
        line = source.partition("\0")[0].count("\n") + 1
        raise SyntaxError("null character", (FILENAME, line, 1, ""))
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source.removeprefix("\ufeff"), FILENAME)
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.comprehension):
                node.ifs.insert(0, _tick_at(node.target))
            elif isinstance(node, ast.While | ast.For | ast.FunctionDef):
                # A docstring stays first: it may be a tool's description.
                described = isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
                tick = ast.copy_location(ast.Expr(_tick_at(node)), node)
                node.body.insert(1 if described else 0, tick)
        return compile(tree, FILENAME, "exec", dont_inherit=True, optimize=0)


def _tick_at(node: ast.stmt | ast.expr) -> ast.Call:
    line: list[ast.expr] = [ast.Constant(node.lineno)] if isinstance(node, ast.While) else []
    call = ast.Call(ast.Name("__tick__", ast.Load()), line, [])
    for part in (call, call.func, *line):
        part.lineno = part.end_lineno = node.lineno
        part.col_offset = part.end_col_offset = node.col_offset
    return call
