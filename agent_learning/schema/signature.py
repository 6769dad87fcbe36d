"""From a Python function's parameters to the JSON Schema of its arguments."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from agent_learning.actions import THOUGHT_KEYS, ToolError, copy_json
from agent_learning.messages import Refusal, printable
from agent_learning.schema import validate
from agent_learning.schema.keywords import type_of

_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


def workspace_parameter(function: Callable[..., object]) -> inspect.Parameter | None:
    first = next(iter(inspect.signature(function).parameters.values()), None)
    return first if first and first.name == "workspace" else None


def parameters_of(function: Callable[..., object]) -> dict[str, Any]:
    """The schema of the arguments that a model gives: all but a first one named `workspace`."""
    supplied = workspace_parameter(function)
    given = [each for each in inspect.signature(function).parameters.values() if each != supplied]
    return {
        "type": "object",
        "properties": {parameter.name: _declared(function, parameter) for parameter in given},
        "required": [each.name for each in given if each.default is each.empty],
        "additionalProperties": False,
    }


def as_declared(schema: dict[str, Any], value: Any) -> Any:
    """JSON counts 2.0 as an integer, and `range` does not, so an `int` parameter is given 2."""
    fitting = next((each for each in schema.get("anyOf", ()) if not validate(each, value)), schema)
    if isinstance(value, list):
        return [as_declared(fitting.get("items", {}), item) for item in value]
    return int(value) if fitting.get("type") == "integer" else value


def _declared(function: Callable[..., object], parameter: inspect.Parameter) -> dict[str, Any]:
    place = {"tool": function.__name__, "name": parameter.name}
    if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
        raise Refusal("task.unnamed_parameter", **place)
    if parameter.name in THOUGHT_KEYS:
        raise Refusal("task.thought_parameter", **place)
    hint = parameter.annotation
    if parameter.name == "workspace" and hint in (parameter.empty, Path, "Path"):
        raise Refusal("task.workspace_first", **place)
    if hint is parameter.empty:
        raise Refusal("task.no_type", **place)
    try:
        if isinstance(hint, str):  # As `from __future__ import annotations` leaves it.
            hint = eval(hint, inspect.unwrap(function).__globals__)
        schema = _schema(hint)
    except (AttributeError, NameError, SyntaxError, TypeError):
        named = hint if isinstance(hint, str) else inspect.formatannotation(hint)
        raise Refusal("task.bad_type", **place, type=printable(named, 80)) from None
    if parameter.default is not parameter.empty:
        with suppress(ToolError):  # A default that JSON cannot spell still applies.
            schema["default"] = copy_json(parameter.default)
    return schema


def _schema(hint: Any) -> dict[str, Any]:
    origin, inner = get_origin(hint), get_args(hint)
    if hint in _TYPES:
        return {"type": _TYPES[hint]}
    if list in (hint, origin):
        return {"type": "array"} | ({"items": _schema(inner[0])} if inner else {})
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(choice) for choice in inner]}
    if origin is Literal and all(type(value) in _TYPES for value in inner):
        kinds = {type_of(value) for value in inner}
        return ({"type": kinds.pop()} if len(kinds) == 1 else {}) | {"enum": list(inner)}
    if origin is Annotated and len(inner) == 2 and isinstance(inner[1], str):
        return _schema(inner[0]) | {"description": inner[1]}
    raise TypeError(hint)
