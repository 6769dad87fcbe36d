"""The one entry point that the page's worker calls. Tests call it too."""

import json
import re
from dataclasses import is_dataclass
from importlib import import_module
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from agent_learning.messages import Refusal, language, to_json


def handle(request: str) -> str:
    """Answer `{"call": "area.function", "lang", "args"}` from `agent_learning/page/<area>.py`.

    The reply is `{"value"}`, `{"refused"}` for bad input, or `{"crashed"}` for a bug of ours.
    """
    asked = json.loads(request)
    lang = asked.get("lang", "en")
    language.set(lang)
    try:
        area, _, name = asked["call"].partition(".")
        module = (
            import_module(f"agent_learning.page.{area}") if re.fullmatch(r"\w+", area) else None
        )
        if name not in getattr(module, "__all__", ()):
            raise LookupError(f"no such call: {asked['call']}")
        function = getattr(module, name)
        return to_json({"value": function(**_built(function, asked.get("args", {})))}, lang)
    except Refusal as refusal:
        return to_json({"refused": refusal.message}, lang)
    except Exception:
        import traceback  # Slow to import, and a healthy page never needs it.

        return to_json({"crashed": traceback.format_exc()}, lang)


def _built(taker: object, arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments of a function or a dataclass, with a dataclass wherever it asks for one."""
    hints = get_type_hints(taker)
    return {name: _as(hints.get(name), value) for name, value in arguments.items()}


def _as(hint: Any, value: Any) -> Any:
    if value is None or not _holds_dataclass(hint):
        return value
    if is_dataclass(hint):
        return hint(**_built(hint, value))  # type: ignore[operator]
    inner = next(filter(_holds_dataclass, get_args(hint)))
    if get_origin(hint) in (Union, UnionType):
        return _as(inner, value)
    if isinstance(value, dict):
        return {key: _as(inner, item) for key, item in value.items()}
    return [_as(inner, item) for item in value]


def _holds_dataclass(hint: Any) -> bool:
    return is_dataclass(hint) or any(map(_holds_dataclass, get_args(hint)))
