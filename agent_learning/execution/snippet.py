"""Run a few lines as the console does, keeping what they print and showing their errors."""

import ast
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TextIO

from agent_learning.execution.loader import parse
from agent_learning.execution.output import CappedOutput, TooMuchOutput, capturing
from agent_learning.execution.tracebacks import describe

_run_numbers = itertools.count(1)


@dataclass(frozen=True)
class Outcome:
    """What some code printed, its traceback if it raised, and whether it was cut off."""

    output: str
    error: str | None
    cut: bool


def evaluate_source(source: str, namespace: dict[str, Any], filename: str) -> object:
    """Run `source` in `namespace`. Returns the value of its last line, if that has one."""
    module = parse(source, filename)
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
    """If `source` ends in an expression, its value is shown too."""
    error = None
    namespace.setdefault("__name__", "__main__")
    with capturing(CappedOutput(echo, stop=True)) as output:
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
