"""A validator for JSON Schema 2020-12, as people and pydantic write it for tools.

It knows KEYWORDS, and passes over `x-` annotations. Any other keyword raises ValueError: a
validator that skipped `if` in silence would accept values that the schema's author meant
to refuse.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from agent_learning.messages import Message, quoted
from agent_learning.schema import pattern
from agent_learning.schema.keywords import (
    LENGTH_BOUNDS,
    RANGE_BOUNDS,
    Outline,
    Schema,
    as_list,
    is_a,
    member,
    type_of,
)


@dataclass(frozen=True)
class Problem:
    """One way in which a value breaks a schema."""

    path: str
    keyword: str
    message: Message

    def __str__(self) -> str:
        return self.message.text()


def validate(schema: Schema, value: object, path: str = "$") -> list[Problem]:
    """Every problem with `value`. An empty list means that it is valid."""
    return list(_Validation(schema).problems(schema, value, path))


def first_problem(schema: Schema, value: object, path: str = "$") -> Problem | None:
    """Like `validate`, but it stops at one: a large file could hold a million."""
    return _Validation(schema).first(schema, value, path)


def subschemas(schema: Schema) -> list[Schema]:
    """The schema and each one written inside it, once, however often it is referred to."""
    return list(Outline(schema).parts.values())


def same_json(left: Any, right: Any) -> bool:
    """Equality as JSON sees it: 1 equals 1.0, and does not equal true."""
    if type_of(left) != type_of(right):
        return False
    if isinstance(left, list):
        return len(left) == len(right) and all(map(same_json, left, right))
    if isinstance(left, dict):
        return left.keys() == right.keys() and all(same_json(left[k], right[k]) for k in left)
    return bool(left == right)


def _problem(path: str, keyword: str, **params: object) -> Problem:
    return Problem(path, keyword, Message(f"schema.{keyword}", path=path, **params))


class _Validation:
    """One value's way through one schema."""

    def __init__(self, root: Schema) -> None:
        self.outline = Outline(root)
        self.referred: dict[tuple[str, str, int], list[Problem]] = {}

    def first(self, schema: Schema, value: Any, path: str) -> Problem | None:
        return next(self.problems(schema, value, path), None)

    def problems(self, schema: Schema, value: Any, path: str) -> Iterator[Problem]:
        if isinstance(schema, bool):
            if not schema:
                yield _problem(path, "false")
            return
        yield from _of_the_value_itself(schema, value, path)
        if isinstance(value, list):
            yield from self._of_items(schema, value, path)
        if isinstance(value, dict):
            yield from self._of_members(schema, value, path)
        yield from self._of_combinations(schema, value, path)

    def _of_items(self, schema: dict[str, Any], items: list[Any], path: str) -> Iterator[Problem]:
        leading, others = schema.get("prefixItems", []), schema.get("items", True)
        for index, item in enumerate(items):
            inner = leading[index] if index < len(leading) else others
            yield from self.problems(inner, item, f"{path}[{index}]")
        if schema.get("uniqueItems") and len(set(map(_identity, items))) < len(items):
            yield _problem(path, "uniqueItems")
        if "contains" in schema:
            found = sum(not self.first(schema["contains"], item, path) for item in items)
            if found < (least := schema.get("minContains", 1)):
                yield _problem(path, "contains", bound=least, found=found)
            if found > (most := schema.get("maxContains", found)):
                yield _problem(path, "maxContains", bound=most, found=found)

    def _of_members(
        self, schema: dict[str, Any], members: dict[str, Any], path: str
    ) -> Iterator[Problem]:
        declared, others = schema.get("properties", {}), schema.get("additionalProperties", True)
        for key in schema.get("required", []):
            if key not in members:
                yield _problem(path, "required", key=quoted(key))
        for key, item in members.items():
            if "propertyNames" in schema and self.first(schema["propertyNames"], key, path):
                yield _problem(path, "propertyNames", key=quoted(key))
            applying = [declared[key]] if key in declared else []
            for source, inner in schema.get("patternProperties", {}).items():
                if pattern.search(source, key):
                    applying.append(inner)
            if not applying and others is False:
                yield _problem(path, "additionalProperties", key=quoted(key))
            else:
                for inner in applying or [others]:
                    yield from self.problems(inner, item, member(path, key))

    def _of_combinations(self, schema: dict[str, Any], value: Any, path: str) -> Iterator[Problem]:
        if "$ref" in schema:
            yield from self._of_reference(schema["$ref"], value, path)
        for inner in schema.get("allOf", ()):
            yield from self.problems(inner, value, path)
        for keyword in ("anyOf", "oneOf"):
            if keyword in schema:
                reasons = [self.first(inner, value, path) for inner in schema[keyword]]
                if reasons[0] and all(reasons):
                    yield _problem(path, keyword, reason=reasons[0].message)
                elif keyword == "oneOf" and (found := reasons.count(None)) > 1:
                    yield Problem(path, keyword, Message("schema.several", path=path, found=found))
        if "not" in schema and not self.first(schema["not"], value, path):
            yield _problem(path, "not")

    def _of_reference(self, reference: str, value: Any, path: str) -> list[Problem]:
        # Remembered, or thirty definitions that each use the next twice would take 2**30 visits.
        visit = (reference, path, id(value))
        if visit not in self.referred:
            target = self.outline.parts[self.outline.targets[reference]]
            found = self.problems(target, value, path)
            self.referred[visit] = list({id(problem): problem for problem in found}.values())
        return self.referred[visit]


def _of_the_value_itself(schema: dict[str, Any], value: Any, path: str) -> Iterator[Problem]:
    kinds = as_list(schema.get("type", []))
    if kinds and schema.get("nullable") and "null" not in kinds:  # It widens `type` alone.
        kinds = [*kinds, "null"]
    if kinds and not any(is_a(value, kind) for kind in kinds):
        yield _problem(path, "type", expected=" | ".join(kinds), found=type_of(value))
    if "const" in schema and not same_json(value, schema["const"]):
        yield _problem(path, "const", expected=quoted(schema["const"]))
    if "enum" in schema and not any(same_json(value, option) for option in schema["enum"]):
        yield _problem(path, "enum", expected=quoted(schema["enum"]))

    # A bound on strings says nothing about a number, and so on: only `type` refuses a type.
    for keyword, (kind, holds) in LENGTH_BOUNDS.items():
        if keyword in schema and is_a(value, kind) and not holds(len(value), schema[keyword]):
            yield _problem(path, keyword, bound=schema[keyword], found=len(value))
    for keyword, holds in _NUMBER_RULES.items():
        if keyword in schema and is_a(value, "number") and not holds(value, schema[keyword]):
            yield _problem(path, keyword, bound=schema[keyword], found=value)
    source = schema.get("pattern")
    if source is not None and isinstance(value, str) and not pattern.search(source, value):
        yield _problem(path, "pattern", expected=quoted(source))


def _is_multiple(value: float, step: float) -> bool:
    try:
        return (value / step % 1 if isinstance(step, float) else value % step) == 0
    except OverflowError:  # An integer too large for a float is divided exactly.
        (top, bottom), (step_top, step_bottom) = value.as_integer_ratio(), step.as_integer_ratio()
        return top * step_bottom % (bottom * step_top) == 0


_NUMBER_RULES = {**RANGE_BOUNDS, "multipleOf": _is_multiple}


def _identity(value: Any) -> Hashable:
    """Equal for values that are the same JSON, so that a set finds repeats in one pass."""
    if isinstance(value, list):
        return "array", tuple(map(_identity, value))
    if isinstance(value, dict):
        return "object", frozenset((key, _identity(item)) for key, item in value.items())
    return type_of(value), value
