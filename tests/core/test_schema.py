import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from agent_learning.messages import Refusal
from agent_learning.schema import validate
from agent_learning.schema.keywords import KEYWORDS, LENGTH_BOUNDS, RANGE_BOUNDS, TYPES
from agent_learning.tools import TOOLS
from tests.core.strategies import JSON, KEYS

TYPE_NAMES = st.sampled_from(TYPES)
PATTERNS = st.sampled_from(["^a", "a$", "^.$", "[^a]", "name|t"])


def schemas(inner):
    settings_of = {
        "type": TYPE_NAMES | st.lists(TYPE_NAMES, min_size=1, max_size=3, unique=True),
        "properties": st.dictionaries(KEYS, inner, max_size=3),
        "required": st.lists(KEYS, max_size=2, unique=True),
        "patternProperties": st.dictionaries(PATTERNS, inner, max_size=2),
        **dict.fromkeys(["additionalProperties", "propertyNames", "items", "not"], inner),
        **dict.fromkeys(
            ["anyOf", "oneOf", "allOf", "prefixItems"], st.lists(inner, min_size=1, max_size=3)
        ),
        "contains": inner,
        "pattern": PATTERNS,
        "uniqueItems": st.booleans(),
        "multipleOf": st.sampled_from([2, 0.5, 1.5]),
        "enum": st.lists(JSON, max_size=3),
        "const": JSON,
        **dict.fromkeys(LENGTH_BOUNDS, st.integers(0, 3)),
        **dict.fromkeys(RANGE_BOUNDS, st.sampled_from([-1, 0, 1, 1.5])),
    }
    keyword = st.one_of(st.tuples(st.just(name), value) for name, value in settings_of.items())
    return st.lists(keyword, max_size=3).map(dict)


@settings(max_examples=250)
@given(
    schemas(st.booleans() | st.just({"$ref": "#/$defs/a~1b%20c"}) | schemas(st.booleans())),
    schemas(st.booleans()),
    st.lists(JSON, min_size=5, max_size=5),
)
def test_it_agrees_with_the_jsonschema_package(schema, defined, values):
    schema = {**schema, "$defs": {"a/b c": defined}}
    oracle = Draft202012Validator(schema)
    for value in values:
        assert (validate(schema, value) == []) == oracle.is_valid(value)


@pytest.mark.parametrize("keyword", [*LENGTH_BOUNDS, *RANGE_BOUNDS, "const", "multipleOf"])
def test_it_agrees_at_the_edges(keyword):
    values = [0, 1, 1.0, 2, True, "", "🍮", "ab", [], [1], [1, 2], None, 1.5]
    values += [{}, {"a": 1}, {"a": 1, "b": 2}]
    oracle = Draft202012Validator({keyword: 1})
    assert [not validate({keyword: 1}, v) for v in values] == [oracle.is_valid(v) for v in values]


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(KEYWORDS), JSON, max_size=2) | JSON, JSON)
def test_any_schema_gives_problems_or_a_refusal(schema, value):
    try:
        messages = [problem.message for problem in validate(schema, value)]
    except Refusal as refusal:
        messages = [refusal.message]
    assert all(message.text("en") != message.text("ja") for message in messages)


def test_an_unsupported_keyword_is_refused_even_where_no_value_reaches():
    with pytest.raises(ValueError, match=r'"if" at \$\.properties\.a'):
        validate({"properties": {"a": {"if": True}}}, 1)


def test_a_problem_names_its_place():
    (problem,) = validate({"items": {"properties": {"a": {"type": "string"}}}}, [{}, {"a": 1}])
    assert str(problem) == "$[1].a must be of type string, but is of type integer."


@pytest.mark.parametrize("name", TOOLS)
def test_each_tool_declares_a_real_schema(name):
    meta = Draft202012Validator(Draft202012Validator.META_SCHEMA)
    assert meta.is_valid(TOOLS[name].parameters)


def assert_agrees(schema, values):
    expected = [Draft202012Validator(schema).is_valid(value) for value in values]
    assert [not validate(schema, value) for value in values] == expected
    assert set(expected) == {True, False}


@pytest.mark.parametrize(
    ("schema", "values"),
    [
        ({"uniqueItems": True}, [[1, 1.0], [1, True], [{"a": [0]}, {"a": [False]}], [[], []]]),
        (
            {"contains": {"const": 1}, "minContains": 2, "maxContains": 3},
            [[1] * n for n in range(5)],
        ),
        ({"multipleOf": 0.5}, [10**20, 0.75, 1.5]),
        ({"multipleOf": 0.1}, [0.2, 0.3, 0.25]),
        ({"oneOf": [{"minimum": 1}, {"maximum": 2}]}, [0, 1, 3]),
        (
            {"definitions": {"n": {"minimum": 1}}, "$ref": "#/definitions/n", "maximum": 1},
            [0, 1, 2],
        ),
    ],
)
def test_it_agrees_where_chance_seldom_looks(schema, values):
    assert_agrees(schema, values)


@pytest.mark.parametrize(
    ("schema", "valid"),
    [
        ({"type": "string", "nullable": True}, [None, "a"]),
        ({"type": "string", "nullable": False}, ["a"]),
        ({"type": "string", "nullable": True, "enum": ["a"]}, ["a"]),
        ({"nullable": True}, [None, "a", 1]),
        ({"type": "integer", "x-order": 2, "x-ui": {"type": "wheel", "if": []}}, [1]),
    ],
)
def test_what_real_tools_declare_beside_json_schema(schema, valid):
    assert [value for value in (None, "a", 1) if not validate(schema, value)] == valid


def test_an_integer_too_large_for_a_float_is_divided_exactly():
    assert [not validate({"multipleOf": 1.5}, n * 10**400) for n in (3, 4)] == [True, False]


def chain(length, link):
    defined = {str(n): link({"$ref": f"#/$defs/{n + 1}"}) for n in range(length)}
    return {"$ref": "#/$defs/0", "$defs": {**defined, str(length): {"type": "string"}}}


@pytest.mark.parametrize(
    ("schema", "said"),
    [
        ({"not": {"$ref": "#"}}, '"#" is cyclic'),
        ({"$defs": {"a": {"$ref": "#/$defs/b"}, "b": {"$ref": "#/$defs/a"}}}, '/a" is cyclic'),
        ({"$ref": "other.json"}, '"other.json" points to no schema'),
        ({"$ref": "#/const", "const": {}}, '"#/const" points to no schema'),
        ({"items": {"$id": "a", "$ref": "#"}}, 'an inner "$id"'),
        (chain(2000, dict), "more than 64 levels"),
        ({"allOf": [{"pattern": f"[ぁ-ん]{n}"} for n in range(33)]}, "at most 32 ranges"),
        ({"anyOf": []}, "one or more schemas"),
        ({"multipleOf": 0}, "above 0"),
        ({"items": [{"type": "string"}], "additionalItems": False}, '"prefixItems"'),
        ({"additionalItems": False, "items": [{"type": "string"}]}, '"prefixItems"'),
        ({"nullable": "yes"}, "of type boolean"),
        ({"xorder": 1}, "not supported"),
        ({"patternProperties": {"(": True}}, "not a regular expression"),
    ],
)
def test_a_schema_that_cannot_be_used_is_refused_by_name(schema, said):
    with pytest.raises(Refusal) as refused:
        validate(schema, 1)
    assert said in str(refused.value)
    assert refused.value.message.text("ja")


@pytest.mark.parametrize("keyword", ["allOf", "anyOf"])
def test_references_that_multiply_are_followed_once(keyword):
    schema = chain(30, lambda reference: {keyword: [reference] * 4})
    assert validate(schema, "text") == []
    (problem,) = validate(schema, 1)
    assert "must be of type string" in str(problem)
