"""The Python console and the editable snippets. The page calls these in the sandbox only."""

import ast
import inspect
import re
import sys
import textwrap
from functools import partial
from types import CodeType
from typing import Any

from agent_learning.execution.loader import parse
from agent_learning.execution.snippet import Outcome, execute
from agent_learning.messages import Refusal
from agent_learning.page.event_loop import console_loop

__all__ = ["run"]

MAX_SOURCE_CHARS = 100_000

_PROMPT = re.compile(r"\s*>>>\s?")
# A session copied whole begins with the shell's command, or with Python's greeting.
_SESSION = re.compile(r"\s*(?:(?:[$%] py|Python \d)(?:.*\n){1,5}?)?>>>")
_CONTINUATION = re.compile(r"\s*\.\.\.(\s|$)")
# A web page writes a run of spaces as no-break spaces, and copying keeps them.
# Python takes none outside a string, and inside one it may be meant.
_STRING_OR_SPACE = re.compile(
    r"""\#.*|("{3}|'{3})(?s:\\.|.)*?(?:\1|\Z)|(["'])(?:\\(?s:.)|.)*?(?:\2|$)|\xa0""", re.MULTILINE
)

# The one piece of state in any page call. Reset and Stop clear it by replacing the interpreter.
_namespace: dict[str, Any] = {}


def run(source: str, stream: bool = False) -> Outcome:
    """Run what was typed or pasted. With `stream`, output also leaves as it is printed."""
    if len(source) > MAX_SOURCE_CHARS:
        raise Refusal("console.too_long", limit=MAX_SOURCE_CHARS)
    pasted = source.replace("\r\n", "\n")
    is_session = _SESSION.match(pasted) is not None
    program = textwrap.dedent(_with_plain_spaces(_typed_in(pasted) if is_session else pasted))
    evaluate = partial(_evaluate, every_value=is_session)
    return execute(program, _namespace, sys.__stdout__ if stream else None, evaluate)


def _typed_in(session: str) -> str:
    """The code of a copied `>>>` session, without its prompts and Python's replies."""
    lines, prompt = [], None
    for line in session.split("\n"):
        # A reply may begin with dots too, but no reply comes inside a statement.
        prompt = _PROMPT.match(line) or (_CONTINUATION.match(line) if prompt else None)
        if prompt:
            lines.append(line[prompt.end() :])
    return "\n".join(lines)


def _with_plain_spaces(code: str) -> str:
    return _STRING_OR_SPACE.sub(lambda found: " " if found[0] == "\xa0" else found[0], code)


def _evaluate(source: str, namespace: dict[str, Any], filename: str, every_value: bool) -> None:
    """Show the value of the last line, or of every line as the prompt did. Any line may await."""
    body = parse(source, filename).body
    ends_in_value = bool(body) and isinstance(body[-1], ast.Expr)
    quiet = 0 if every_value else len(body) - ends_in_value
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    codes = [
        compile(ast.Module(body[:quiet], []), filename, "exec", flags),
        compile(ast.Interactive(body[quiet:]), filename, "single", flags),
    ]
    usual_hook, sys.displayhook = sys.displayhook, partial(_show, namespace)
    try:
        with console_loop() as loop:
            if any(code.co_flags & inspect.CO_COROUTINE for code in codes):
                loop.run_until_complete(_awaiting(codes, namespace))
            else:  # With no loop running, so that the code may start its own.
                for code in codes:
                    exec(code, namespace)
    finally:
        sys.displayhook = usual_hook


async def _awaiting(codes: list[CodeType], namespace: dict[str, Any]) -> None:
    for code in codes:
        if coroutine := eval(code, namespace):
            await coroutine


def _show(namespace: dict[str, Any], value: object) -> None:
    if value is not None:
        namespace["_"] = value
        print(repr(value))
