"""Read a learner's prediction of a run. A wrong prediction is a valid one; a vague one is not."""

import difflib
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from agent_learning.files import textfile
from agent_learning.grading import typed_json
from agent_learning.grading.typed_json import DOTS
from agent_learning.grading.typed_number import whole_number
from agent_learning.messages import Message, Refusal, printable

MAX_BYTES = 1024 * 1024
MAX_EVENTS = 1000

REQUIRED_FIELDS = ("status", "steps", "retries", "termination")
OPTIONAL_FIELDS = ("answer", "task_id")

_ARTIFACT_KEYS = {"evidence", "report", "setup"}
_BLANKS = ("", "...", "…", DOTS)


@dataclass(frozen=True)
class Event:
    name: str | None
    arguments: Any
    observation: dict[str, Any]
    # Observation keys that were named with dots for a value: predicted to exist, no more.
    keys_only: tuple[str, ...] = ()


@dataclass(frozen=True)
class Prediction:
    events: list[Event]
    fields: dict[str, Any]
    open_questions: list[str] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)


def read(source: str | bytes) -> Prediction:
    """The prediction in a file's bytes or an editor's text, or a Refusal that says what to mend."""
    document, notices = read_document(source)
    _check_keys(
        document, "", ("trace", *REQUIRED_FIELDS), (*OPTIONAL_FIELDS, "open_questions"), notices
    )
    trace = document["trace"]
    if not isinstance(trace, list):
        raise Refusal("prediction.not_list", path="trace")
    if len(trace) > MAX_EVENTS:
        raise Refusal("prediction.too_many_events", limit=MAX_EVENTS)
    events = [_event(event, f"trace[{index}]", notices) for index, event in enumerate(trace)]
    fields = {
        "status": _word(document["status"], "status"),
        "steps": _count(document["steps"], "steps", notices),
        "retries": _count(document["retries"], "retries", notices),
        "termination": _word(document["termination"], "termination"),
    }
    for name in OPTIONAL_FIELDS:
        if name in document and not _has_dots(document[name]):
            fields[name] = document[name]
    questions = _questions(document.get("open_questions"))
    # One notice of each kind is enough, however many events earned it.
    distinct = {notice.key: notice for notice in reversed(notices)}
    return Prediction(events, fields, questions, [n for n in notices if distinct[n.key] is n])


def read_text(source: str | bytes) -> str:
    size = len(source if isinstance(source, bytes) else source.encode("utf-8", "replace"))
    if size > MAX_BYTES:
        raise Refusal("prediction.too_large", limit=MAX_BYTES // 2**20)
    return source.removeprefix("\ufeff") if isinstance(source, str) else textfile.decode(source)


def read_document(source: str | bytes) -> tuple[dict[Any, Any], list[Message]]:
    """The object that holds the prediction, which may still be unfinished."""
    document, notices = typed_json.parse(read_text(source))
    if not isinstance(document, dict):
        raise Refusal("prediction.not_a_prediction")
    if "trace" not in document and isinstance(document.get("result"), dict):
        if _ARTIFACT_KEYS & document.keys():
            raise Refusal("prediction.is_artifact")
        inner = document.pop("result")
        if twice := sorted(key for key in inner.keys() & document.keys() if key is not DOTS):
            raise Refusal("typed.duplicate_key", name=printable(twice[0], 80))
        notices.append(Message("prediction.unwrapped"))
        document |= inner
    return document, notices


def _event(event: Any, path: str, notices: list[Message]) -> Event:
    _check_keys(event, path, ("action", "observation"), (), notices)
    action = event["action"]
    _check_keys(action, f"{path}.action", ("name", "arguments"), (), notices)
    # A malformed action is recorded with a null name, so null is a fair thing to predict.
    name = None if action["name"] is None else _word(action["name"], f"{path}.action.name")
    if _has_dots(action["arguments"]):
        raise Refusal("prediction.placeholder", path=f"{path}.action.arguments")

    path, typed = f"{path}.observation", event["observation"]
    _check_keys(typed, path, ("ok",), None, notices)
    if typed["ok"] in _BLANKS or _has_dots(typed["ok"]):
        raise Refusal("prediction.placeholder", path=f"{path}.ok")
    observation = {key: value for key, value in typed.items() if not _has_dots(value)}
    if len(observation) < len(typed):
        notices.append(Message("prediction.dots"))
    if observation["ok"] in ("true", "false"):
        notices.append(Message("prediction.quoted_ok", path=f"{path}.ok"))
        observation["ok"] = observation["ok"] == "true"
    keys_only = tuple(key for key in typed if key not in observation and key is not DOTS)
    return Event(name, action["arguments"], observation, keys_only)


def _check_keys(
    value: Any,
    path: str,
    required: tuple[str, ...],
    optional: tuple[str, ...] | None,
    notices: list[Message],
) -> None:
    """Refuse a missing or misspelt key. With `optional` None, any other key is welcome."""
    if value is DOTS or value == {DOTS: DOTS}:
        raise Refusal("prediction.placeholder", path=path or "trace")
    if not isinstance(value, dict):
        raise Refusal("prediction.not_object", path=path, keys=", ".join(required))
    prefix = f"{path}." if path else ""
    known = (*required, *(optional or ()))
    absent = [key for key in known if key not in value]
    strangers = [key for key in value if key not in known and key is not DOTS]
    for key in strangers[:20]:
        plain = unicodedata.normalize("NFKC", key[:40]).strip().lower()
        if meant := difflib.get_close_matches(plain, absent, n=1, cutoff=0.6):
            raise Refusal("prediction.misspelt", path=prefix + printable(key, 40), meant=meant[0])
    for key in required:
        if key not in value:
            raise Refusal("prediction.missing", path=prefix + key)
    if strangers and optional is not None:
        names = ", ".join(prefix + printable(key, 40) for key in strangers[:20])
        notices.append(Message("prediction.ignored", path=names))


def _word(value: Any, path: str) -> str:
    if value in _BLANKS:
        raise Refusal("prediction.placeholder", path=path)
    if not isinstance(value, str):
        raise Refusal("prediction.not_text", path=path)
    return value


def _count(value: Any, path: str, notices: list[Message]) -> int:
    if value in _BLANKS:
        raise Refusal("prediction.placeholder", path=path)
    if isinstance(value, str) and (number := whole_number(value)) is not None:
        notices.append(Message("prediction.quoted_number", path=path))
        value = number
    if type(value) not in (int, float) or value < 0 or value != int(value):
        raise Refusal("prediction.not_count", path=path)
    return int(value)


def _questions(value: Any) -> list[str]:
    if value is None:
        return []
    questions = value if isinstance(value, list) else [value]
    if not all(question is DOTS or isinstance(question, str) for question in questions):
        raise Refusal("prediction.bad_questions")
    return [q for q in questions if q is not DOTS and q.strip()]


def _has_dots(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return any(map(_has_dots, value)) if isinstance(value, list) else value is DOTS
