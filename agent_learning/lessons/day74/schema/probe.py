"""Judge a learner's schema for a tool by the payloads that it accepts, not by its text."""

import re
import string
from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from typing import Any

from agent_learning import strict_json
from agent_learning.grading.exercise import Finding, Verdict
from agent_learning.lessons.day74.schema.contracts import FIRST, Contract
from agent_learning.messages import Message, Refusal, quoted
from agent_learning.schema import pattern, subschemas, validate
from agent_learning.schema.keywords import RANGE_BOUNDS, Schema, check_schema

# Each key of a schema is probed against the whole of it, so the work grows with its square.
MAX_SCHEMA_CHARS = 2_000
# For all of an answer's patterns on all payloads. A teacher regrades every attempt of a class.
MAX_PATTERN_STEPS = 500_000
# Bounds on a length are probed up to here, far past the longest name that any disk allows.
_LONGEST_NAME = 10_000
_MOST_ITEMS = 100
_VALUES: tuple[object, ...] = (7, None, True, ["monday.txt"], {}, 1.5, [], "text")
_PUNCTUATION = "".join(mark for mark in string.punctuation if mark not in "/\\:")
_NAMES = ("monday.txt", "a", "買い物.txt", "to do (2).txt", ".Draft..2", f" {_PUNCTUATION} ")
_WRAPPERS = ("function", "parameters", "input_schema", "inputSchema")


@pattern.sharing(MAX_PATTERN_STEPS)
def grade_schema(text: str, contract: Contract = FIRST) -> Verdict:
    """Pass, or show a payload that is wrongly refused and one that is wrongly accepted."""
    schema = _read(text, contract)
    payloads = list(_payloads(schema, contract))
    findings = [
        *_first_wrongly_refused(schema, contract, payloads),
        *_first_wrongly_accepted(schema, contract, payloads),
    ]
    findings = findings or [*_unprobed_length_limit(schema), *_unprobed_key(schema, contract)]
    if findings:
        return Verdict(False, findings)
    agrees = Message("day74/schema.schema_agrees", count=len(payloads))
    return Verdict(True, [Finding(True, agrees)])


def _read(text: str, contract: Contract) -> Schema:
    if len(text) > MAX_SCHEMA_CHARS:
        raise Refusal("exercise.too_long", limit=MAX_SCHEMA_CHARS)
    schema: Schema = strict_json.parse_typed(text)
    for key in schema if isinstance(schema, dict) else ():
        if key in _WRAPPERS:
            raise Refusal("day74/schema.schema_wrapped", key=key)
        if key in contract.example:
            raise Refusal("day74/schema.schema_bare_key", key=key)
    check_schema(schema)
    return schema


def _first_wrongly_refused(
    schema: Schema, contract: Contract, payloads: list[object]
) -> Iterator[Finding]:
    for payload in payloads:
        problems = validate(schema, payload, "arguments")
        if problems and contract.must_accept(payload):
            text = Message("day74/schema.wrongly_refuses", reason=problems[0].message)
            yield Finding(False, text, "schema", quoted(payload, 400))
            return


def _first_wrongly_accepted(
    schema: Schema, contract: Contract, payloads: list[object]
) -> Iterator[Finding]:
    for payload in payloads:
        problems = validate(contract.schema, payload, "arguments")
        if problems and not validate(schema, payload):
            text = Message("day74/schema.wrongly_accepts", reason=problems[0].message)
            yield Finding(False, text, "schema", quoted(payload, 400))
            return


def _unprobed_length_limit(schema: Schema) -> Iterator[Finding]:
    """A bound too large to try still refuses some text, so it is told without a payload."""
    if any(part.get("maxLength", 0) >= _LONGEST_NAME for part in _parts(schema)):
        yield Finding(False, Message("day74/schema.schema_length_limit"), "schema")


def _unprobed_key(schema: Schema, contract: Contract) -> Iterator[Finding]:
    """No value tried may suit an extra key. So ask whether the key gets in when any value does."""
    loose = deepcopy(schema)
    for part in _parts(loose):
        for key, member in part.get("properties", {}).items():
            if key not in contract.example and _admits_something(member):
                part["properties"][key] = True
        if _admits_something(part.get("additionalProperties", False)):
            part["additionalProperties"] = True
        patterns = part.get("patternProperties", {})
        if any(_admits_something(patterns[p]) and _is_open(p, contract) for p in patterns):
            part["additionalProperties"] = True
    if any(not validate(loose, {**contract.example, key: 7}) for key in _keys(schema, contract)):
        yield Finding(False, Message("day74/schema.schema_extra_key"), "schema")


def _admits_something(schema: Schema) -> bool:
    return schema not in (False, {"not": {}}, {"not": True})


def _is_open(source: str, contract: Contract) -> bool:
    return source not in [f"^{key}$" for key in contract.example]


def _payloads(schema: Schema, contract: Contract) -> Iterator[object]:
    """The usual mistakes, and values aimed at whatever either schema says."""
    good = contract.example
    aimed = [value for part in _parts(schema) for value in _values_aimed_at(part)]
    unlisted = next(name for n in count(1) if (name := f"note-{n}.txt") not in aimed)

    for key, member in contract.schema["properties"].items():
        yield from ({**good, key: name} for name in (*_NAMES, unlisted, "n" * 300))
        yield {other: value for other, value in good.items() if other != key}
        between = range(member.get("minimum", 0), member.get("maximum", 0))
        for value in (*_VALUES, *between, *_values_aimed_at(member), *aimed):
            yield {**good, key: value}
    for key, member in _keys(schema, contract).items():
        for value in ("utf-8", *_VALUES, *_values_aimed_at(member)):
            yield {**good, key: value}
    yield from ("monday.txt", *_VALUES, *aimed)


def _keys(schema: Schema, contract: Contract) -> dict[str, Any]:
    """Keys that the contract does not have, each with what the learner's schema says of it."""
    keys = {"encoding": schema.get("additionalProperties") if isinstance(schema, dict) else None}
    for part in _parts(schema):
        keys |= part.get("properties", {})
        keys |= {
            name: None for name in _values_aimed_at(part.get("propertyNames")) if type(name) is str
        }
    return {key: member for key, member in keys.items() if key not in contract.example}


def _parts(schema: Schema) -> list[dict[str, Any]]:
    return [part for part in subschemas(schema) if isinstance(part, dict)]


def _values_aimed_at(schema: Any) -> list[object]:
    """The values that a schema lists, and those on either side of its bounds."""
    values: list[object] = []
    for keyword, setting in schema.items() if isinstance(schema, dict) else ():
        if keyword == "enum":
            values += setting
        elif keyword in ("const", "multipleOf"):
            values.append(setting)
        elif keyword in RANGE_BOUNDS:
            values += [setting - 1, setting - 0.5, setting, setting + 0.5, setting + 1]
        elif keyword in ("minLength", "maxLength") and setting < _LONGEST_NAME:
            values += ["n" * int(setting), "n" * int(setting + 1)]
        elif keyword == "minItems" and setting < _MOST_ITEMS:
            values += [[*range(int(setting))], [*map(str, range(int(setting)))]]
        elif keyword == "required":
            values += [dict.fromkeys(setting, value) for value in ("text", 7)]
        elif keyword == "pattern":
            values += re.findall(r"\w+", setting)
            values += ["n" * (int(n) + 1) for n in re.findall(r",([0-9]{1,4})\}", setting)]
    return values
