"""A task is a value: its prompt, tools, files, goal and check travel together."""

import inspect
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from agent_learning.actions import TOOL_ERROR, ToolError, copy_json
from agent_learning.files.workspace import StrPath, is_plain_name
from agent_learning.messages import Message, Refusal, language, printable, quoted
from agent_learning.schema import signature
from agent_learning.schema.keywords import check_schema
from agent_learning.strict_json import is_unicode
from agent_learning.tools import Tool

__all__ = ["Task", "Tool", "tool"]

# Room for the largest note, even if JSON has to spell each of its bytes with six.
MAX_RESULT_BYTES = 8 * 1024 * 1024
_PACKAGE = f"{Path(__file__).parent}{os.sep}"


@dataclass(frozen=True)
class _FunctionTool(Tool):
    """It can still be called as the function that it was made from."""

    function: Callable[..., Any]

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)


def tool(function: Callable[..., Any]) -> Tool:
    """Make a tool of a function, from its name, its docstring and its parameters' types."""
    name = getattr(function, "__name__", "")
    if not (callable(function) and name.isidentifier()) or inspect.iscoroutinefunction(function):
        raise Refusal("task.not_a_function", found=quoted(name or function))
    parameters = signature.parameters_of(function)
    supplied = signature.workspace_parameter(function)

    def run(workspace: StrPath, /, **arguments: Any) -> Any:
        declared = parameters["properties"]
        given = {key: signature.as_declared(declared[key], arguments[key]) for key in arguments}
        if supplied and supplied.kind == supplied.KEYWORD_ONLY:
            return function(workspace=Path(workspace), **given)
        return function(Path(workspace), **given) if supplied else function(**given)

    return _FunctionTool(name, inspect.getdoc(function) or "", parameters, run, function)


@dataclass(frozen=True, eq=False, kw_only=True)
class Task:
    """What a model is asked to do, what it may do it with, and how to tell that it has."""

    id: str
    prompt: str
    tools: Sequence[Tool]
    goal: str  # The tool whose ok observation ends the run on `goal_reached`.
    check: Callable[[Path, Any], object]  # Given the workspace and the RunResult: is it right?
    files: Mapping[str, str] = field(default_factory=dict)  # What the workspace starts with.
    answer: str = "Goal reached"  # The result's `answer`, once it is.

    def __post_init__(self) -> None:
        for name in ("id", "prompt", "goal", "answer"):
            if not (_is_text(value := getattr(self, name)) and value):
                raise Refusal("task.needs_text", name=name)
        if not callable(self.check) or inspect.iscoroutinefunction(self.check):
            raise Refusal("task.needs_check")
        # Copies, so that a list or a dict that two tasks share cannot change either later.
        object.__setattr__(self, "tools", _checked_tools(self.tools))
        object.__setattr__(self, "files", _checked_files(self.files))
        if self.goal not in self.toolbox:
            raise Refusal("task.no_goal", goal=quoted(self.goal), known=", ".join(self.toolbox))

    @cached_property
    def toolbox(self) -> dict[str, Tool]:
        """The tools by name, as the loop calls them: each gives a payload or a ToolError."""
        return {each.name: replace(each, run=partial(_observed, each.run)) for each in self.tools}

    def passes(self, workspace: StrPath, result: object) -> bool:
        """The check's verdict. One that gives none has not passed, and standard error says why."""
        try:
            verdict = self.check(Path(workspace), deepcopy(result))
            if _is_verdict(verdict):
                return bool(verdict)
            said = Message("task.no_verdict", type=type(verdict).__name__)
        except (Exception, SystemExit) as error:
            said = Message("task.check_raised", error=described(error, workspace))
        print(said.text(language.get()), file=sys.stderr)
        return False


def _is_verdict(value: object) -> bool:
    """Python takes `(False, "why")`, a generator and a method that was never called for true."""
    if value is None or value is ... or callable(value) or isinstance(value, Iterator):
        return False
    parts = list(value.values()) if isinstance(value, dict) else value
    return not (isinstance(parts, list | tuple) and any(part is False for part in parts))


def _observed(run: Callable[..., object], workspace: StrPath, /, **arguments: Any) -> Any:
    try:
        value = run(Path(workspace), **arguments)
    except ToolError:
        raise
    except (Exception, SystemExit) as error:  # Ctrl-C is neither, so it still interrupts.
        raise _failed("task.raised", error=described(error, workspace)) from error
    try:
        payload = copy_json(
            value if isinstance(value, dict) else {"result": value}, MAX_RESULT_BYTES
        )
    except ToolError as error:
        raise _failed("task.bad_result", reason=_of_a_result(error.message)) from None
    payload.pop("ok", None)  # Only the harness says whether a call worked.
    return payload


def _of_a_result(reason: Message) -> Message:
    """Two of the serialization layer's reasons speak of an action."""
    keys = {"layers.not_json": "task.not_json", "layers.action_too_big": "input.too_big"}
    return Message(keys.get(reason.key, reason.key), **reason.params)


def _failed(key: str, **params: object) -> ToolError:
    return ToolError("tool_runtime", TOOL_ERROR, Message(key, **params))


def described(error: BaseException, workspace: StrPath | None = None) -> str:
    """An exception on one line. The workspace's place differs in every run, so it is left out."""
    text = type(error).__name__
    with suppress(Exception):  # Its __str__ is a learner's code too.
        text = f"{text}: {error}".removesuffix(": ")
    if line := _line_of(error):
        text += f" (line {line})"
    if workspace is not None and Path(workspace).is_absolute():
        text = text.replace(f"{workspace}{os.sep}", "")
    return printable(text, 500)


def _line_of(error: BaseException) -> int | None:
    """The last line at work in the first file that is not the harness's."""
    file, line, frames = None, None, error.__traceback__
    while frames:
        code = frames.tb_frame.f_code
        if not code.co_filename.startswith(_PACKAGE) and file in (None, code.co_filename):
            file, line = code.co_filename, frames.tb_lineno
        frames = frames.tb_next
    return line


def _is_text(value: object) -> bool:
    return isinstance(value, str) and is_unicode(value)


def _checked_tools(given: object) -> tuple[Tool, ...]:
    if not isinstance(given, list | tuple) or not given:
        raise Refusal("task.needs_tools")
    tools: dict[str, Tool] = {}
    for each in given:
        made = each if isinstance(each, Tool) else tool(each)
        if not (_is_text(made.name) and _is_text(made.description) and callable(made.run)):
            raise Refusal("task.bad_tool", name=quoted(made.name))
        if made.name in tools:
            raise Refusal("task.same_name", name=quoted(made.name))
        check_schema(made.parameters, made.name)
        tools[made.name] = made
    return tuple(tools.values())


def _checked_files(files: object) -> dict[str, str]:
    if not isinstance(files, Mapping) or not all(map(_is_text, [*files, *files.values()])):
        raise Refusal("task.needs_files")
    for path in files:
        parts = path.split("/")
        folders = ("/".join(parts[:end]) for end in range(1, len(parts)))
        if not all(map(is_plain_name, parts)) or any(folder in files for folder in folders):
            raise Refusal("task.bad_path", path=quoted(path))
    return dict(files)
