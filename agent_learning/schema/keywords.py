"""The keywords of JSON Schema that the validator knows, and the check of a schema itself."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

from agent_learning.messages import Message, Refusal, printable, quoted
from agent_learning.schema import pattern

Schema = dict[str, Any] | bool

MAX_SCHEMA_DEPTH = 64  # A reference counts as one level more than what it points to.
TYPES = ("null", "boolean", "integer", "number", "string", "array", "object")

# keyword: the type that it applies to, and how the size must compare with the bound
LENGTH_BOUNDS: dict[str, tuple[str, Callable[[Any, Any], bool]]] = {
    "minLength": ("string", operator.ge),
    "maxLength": ("string", operator.le),
    "minItems": ("array", operator.ge),
    "maxItems": ("array", operator.le),
    "minProperties": ("object", operator.ge),
    "maxProperties": ("object", operator.le),
}
RANGE_BOUNDS: dict[str, Callable[[Any, Any], bool]] = {
    "minimum": operator.ge,
    "maximum": operator.le,
    "exclusiveMinimum": operator.gt,
    "exclusiveMaximum": operator.lt,
}
# These speak to the reader, a model included, and constrain nothing.
_TEXTS = ("description", "title", "$schema", "$id", "$comment", "format")
_CONTENT = ("contentMediaType", "contentEncoding")
_MARKS = ("deprecated", "readOnly", "writeOnly")
ANNOTATIONS = (*_TEXTS, "default", "examples", *_MARKS, *_CONTENT, "contentSchema", "discriminator")

_HOLDS_SCHEMA = ("additionalProperties", "propertyNames", "items", "contains", "not")
_HOLDS_LIST = ("prefixItems", "anyOf", "oneOf", "allOf")
_HOLDS_NAMED = ("properties", "patternProperties", "$defs", "definitions")
_COUNTS = (*LENGTH_BOUNDS, "minContains", "maxContains")
KEYWORDS = (
    *("type", "enum", "const", "required", "pattern", "uniqueItems", "multipleOf", "$ref"),
    "nullable",  # OpenAPI 3.0's, which real tools declare.
    *(*_HOLDS_NAMED, *_HOLDS_SCHEMA, *_HOLDS_LIST, *_COUNTS, *RANGE_BOUNDS, *ANNOTATIONS),
)
_TYPE_TAKEN = {
    **dict.fromkeys((*_TEXTS, *_CONTENT, "pattern", "$ref"), "string"),
    **dict.fromkeys((*_MARKS, "uniqueItems", "nullable"), "boolean"),
    **dict.fromkeys(("enum", "examples"), "array"),
    **dict.fromkeys(_HOLDS_NAMED, "object"),
    **dict.fromkeys(RANGE_BOUNDS, "number"),
}


def type_of(value: object) -> str:
    """The JSON type. Unlike in Python, `true` is no integer and `1.0` is one."""
    match value:
        case None:
            return "null"
        case bool():
            return "boolean"
        case int():
            return "integer"
        case float():
            return "integer" if value.is_integer() else "number"
        case str():
            return "string"
        case list():
            return "array"
        case dict():
            return "object"
    return type(value).__name__


def is_a(value: object, kind: str) -> bool:
    found = type_of(value)
    return found == kind or (kind, found) == ("number", "integer")


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def member(path: str, key: object) -> str:
    return f"{path}.{printable(str(key), 40)}"


def check_schema(schema: object, path: str = "$") -> None:
    """Raise ValueError unless the whole schema can be used, even parts that no value reaches."""
    Outline(schema, path)


class Outline:
    """A schema that has been checked. `parts` has each schema written in it, by JSON Pointer."""

    def __init__(self, schema: object, path: str = "$") -> None:
        self.parts: dict[str, Schema] = {}
        self.targets: dict[str, str] = {}  # each $ref, and the part that it means
        self._inside: dict[str, list[str]] = {}
        self._heights: dict[str, int] = {}
        self._patterns: list[str] = []
        self._add(schema, "#", path, depth=1, rebased=False)
        pattern.check_all(dict.fromkeys(self._patterns))
        for reference, target in self.targets.items():
            if target not in self.parts:
                raise Refusal("schema.no_target", reference=quoted(reference))
        if self.targets:
            self._height("#", ())

    def _add(self, schema: object, pointer: str, path: str, depth: int, rebased: bool) -> None:
        if not isinstance(schema, dict | bool):
            raise Refusal("schema.not_a_schema", path=path)
        if depth > MAX_SCHEMA_DEPTH:
            raise Refusal("schema.too_deep", limit=MAX_SCHEMA_DEPTH)
        self.parts[pointer] = schema
        inside = self._inside[pointer] = []
        if isinstance(schema, bool):
            return
        _check_keywords(schema, path)
        self._patterns += [
            *as_list(schema.get("pattern", [])),
            *schema.get("patternProperties", ()),
        ]
        rebased = rebased or (depth > 1 and "$id" in schema)
        if "$ref" in schema:
            if rebased:  # There "#" means another document's root.
                raise Refusal("schema.inner_id", path=path)
            from urllib.parse import unquote  # Slow to import, and the first run has no $ref.

            self.targets[schema["$ref"]] = unquote(schema["$ref"])
            inside.append(self.targets[schema["$ref"]])
        for step, place, inner in _inner_schemas(schema, path):
            inside.append(f"{pointer}/{step}")
            self._add(inner, inside[-1], place, depth + 1, rebased)

    def _height(self, pointer: str, above: tuple[str, ...]) -> int:
        """The levels from here down, through references. Each part is measured once."""
        if pointer in above:
            raise Refusal("schema.cyclic", reference=quoted(pointer))
        if pointer not in self._heights and len(above) < MAX_SCHEMA_DEPTH:
            below = [self._height(inner, (*above, pointer)) for inner in self._inside[pointer]]
            self._heights[pointer] = 1 + max(below, default=0)
        if len(above) + self._heights.get(pointer, 1) > MAX_SCHEMA_DEPTH:
            raise Refusal("schema.too_deep", limit=MAX_SCHEMA_DEPTH)
        return self._heights[pointer]


def _inner_schemas(schema: dict[str, Any], path: str) -> Iterator[tuple[str, str, object]]:
    """Each schema directly inside, with its step in a pointer and its path in a message."""
    for keyword, setting in schema.items():
        if keyword in _HOLDS_SCHEMA:
            yield keyword, f"{path}.{keyword}", setting
        elif keyword in _HOLDS_LIST:
            for index, inner in enumerate(setting):
                yield f"{keyword}/{index}", f"{path}.{keyword}[{index}]", inner
        elif keyword in _HOLDS_NAMED:
            for name, inner in setting.items():
                escaped = str(name).replace("~", "~0").replace("/", "~1")
                yield f"{keyword}/{escaped}", member(f"{path}.{keyword}", name), inner


def _check_keywords(schema: dict[str, Any], path: str) -> None:
    for keyword, setting in schema.items():
        if keyword == "additionalItems" or (keyword == "items" and isinstance(setting, list)):
            raise Refusal("schema.old_tuple", path=path)
        if keyword not in KEYWORDS and not str(keyword).startswith("x-"):  # A vendor's own note.
            known = ", ".join(KEYWORDS)
            raise Refusal("schema.unsupported", path=path, keyword=quoted(keyword), known=known)
        if expected := _misuse(keyword, setting):
            raise Refusal("schema.misused", path=path, keyword=keyword, expected=expected)


def _misuse(keyword: str, setting: Any) -> Message | None:
    """What the keyword takes, if `setting` is something else."""
    if keyword == "type":
        fine = setting != [] and all(kind in TYPES for kind in as_list(setting))
        return None if fine else Message("schema.takes_type", types=", ".join(TYPES))
    if keyword == "required":
        fine = isinstance(setting, list) and all(isinstance(key, str) for key in setting)
        return None if fine else Message("schema.takes_names")
    if keyword in _COUNTS:
        return None if is_a(setting, "integer") and setting >= 0 else Message("schema.takes_count")
    if keyword == "multipleOf":
        return None if is_a(setting, "number") and setting > 0 else Message("schema.takes_positive")
    if keyword in _HOLDS_LIST:
        return None if is_a(setting, "array") and setting else Message("schema.takes_schemas")
    kind = _TYPE_TAKEN.get(keyword)
    return Message("schema.takes", type=kind) if kind and not is_a(setting, kind) else None
