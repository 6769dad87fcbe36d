"""The one way to end a learner's code, however it loops.

The page has no threads or signals, and a trace function is switched off by the first `except:`
that catches what it raises. So every loop and function is given a call to `tick` as its first
statement. That call is outside any `try` that the loop holds, and it counts the same on every
Python.
"""

import ast
import time

TICK = "__tick__"
# It leaves room to trim a long text one character at a time.
MAX_WORK = 2_000_000
# A `while` is the loop that does not end, and one pass often measures a whole request.
WHILE_WORK = 50
# For a loop whose passes grow slower and slower, which would never reach MAX_WORK.
MAX_SECONDS = 20


class Endless(BaseException):
    """Not an Exception, so that `except Exception` lets it pass."""


class Watchdog:
    """With `limited` off, the code ends only when `ending` is set."""

    def __init__(self, *, limited: bool = True) -> None:
        self.limited = limited
        self.restart()

    def restart(self) -> None:
        # Once set, every tick raises it.
        self.ending: BaseException | None = None
        # The `while` that last went round.
        self.loop_line: int | None = None
        self._work = 0
        self._next_look = 0
        self._deadline = time.process_time() + MAX_SECONDS

    def tick(self, loop_line: int = 0) -> bool:
        if self.ending:
            raise self.ending.with_traceback(None)
        self._work += WHILE_WORK if loop_line else 1
        self.loop_line = loop_line or self.loop_line
        if self.limited and self._work > self._next_look:
            self._next_look += 1000
            if self._work > MAX_WORK or time.process_time() > self._deadline:
                self.ending = Endless()
                raise self.ending
        return True


def add_ticks(tree: ast.Module) -> None:
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, _tick_at(node.target))
        elif isinstance(node, ast.While | ast.For | ast.FunctionDef):
            # A docstring stays first: it may be a tool's description.
            described = isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
            tick = ast.copy_location(ast.Expr(_tick_at(node)), node)
            node.body.insert(1 if described else 0, tick)


def _tick_at(node: ast.stmt | ast.expr) -> ast.Call:
    line: list[ast.expr] = [ast.Constant(node.lineno)] if isinstance(node, ast.While) else []
    call = ast.Call(ast.Name(TICK, ast.Load()), line, [])
    for part in (call, call.func, *line):
        part.lineno = part.end_lineno = node.lineno
        part.col_offset = part.end_col_offset = node.col_offset
    return call
