"""Day 74's graders. The docs check runs every worked and known wrong answer; this reads the why."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from agent_learning.execution.watchdog import Watchdog
from agent_learning.grading.exercises import find_exercise
from agent_learning.lessons.day74.termination.grader import try_in
from agent_learning.lessons.day74.termination.worked_answer import RepairingAdapter
from agent_learning.lessons.day74.termination.workspaces import unseen_workspaces
from agent_learning.messages import to_json
from agent_learning.schema.keywords import KEYWORDS, TYPES
from agent_learning.tools import TOOLS

DECLARED = TOOLS["read_note"].parameters


def judge(exercise, **answer):
    verdict = find_exercise(exercise).judge(answer)
    assert to_json(verdict, "en") != to_json(verdict, "ja")
    return verdict


def judge_wrong(exercise, mistake):
    verdict = judge(exercise, **find_exercise(exercise).wrong()[mistake])
    assert not verdict.passed
    return verdict


def faults(verdict):
    return [finding for finding in verdict.findings if finding.ok is False]


@pytest.mark.parametrize(
    "change",
    [
        {"properties": {"filename": {"type": ["string"], "title": "Name"}}},
        {"properties": {"filename": {"type": "string", "minLength": 1}}},
        {"properties": {"filename": {"type": "string"}, "never": False}},
        {"properties": {"filename": {"type": "string", "not": {"pattern": "[/:]"}}}},
        {"properties": {"filename": {"anyOf": [{"type": "string"}], "default": "a.txt"}}},
        {
            "properties": {"filename": {"$ref": "#/$defs/name"}},
            "$defs": {"name": {"type": "string"}},
        },
        {"additionalProperties": True, "maxProperties": 1},
        {"additionalProperties": True, "propertyNames": {"const": "filename"}},
        {"properties": {}, "patternProperties": {"^filename$": {"type": "string"}}},
    ],
)
def test_a_schema_that_behaves_the_same_passes(change):
    assert judge("74.1-schema", schema=json.dumps(DECLARED | change)).passed


@pytest.mark.parametrize(
    "change",
    [
        {"required": []},
        {"type": ["object", "null"]},
        {"additionalProperties": {"const": "rare"}},
        {"properties": {"filename": {"type": "string", "minLength": 2}}},
        {"properties": {"filename": {"type": "string", "maxLength": 64}}},
        {"properties": {"filename": {"type": ["string", "integer"], "minimum": 1000}}},
        {"properties": {"filename": {"type": "string"}, "mode": {"enum": ["fast"]}}},
        {"properties": {"filename": {"type": "string"}, "lines": {"type": "array", "minItems": 2}}},
        {"properties": {"filename": {"type": "string", "pattern": "[.]txt$"}}},
        {"properties": {"filename": {"type": "string", "pattern": "^[^*]+$"}}},
        {"properties": {"filename": {"type": "string", "pattern": "^.{1,255}$"}}},
        {"properties": {"filename": {"type": "string", "not": {"pattern": "^secret"}}}},
        {"properties": {"filename": {"anyOf": [{"type": "string"}, {"const": 404}]}}},
        {"additionalProperties": True, "propertyNames": {"enum": ["filename", "mode"]}},
    ],
)
def test_the_payload_shown_really_divides_the_two_schemas(change):
    schema = DECLARED | change
    [finding] = faults(judge("74.1-schema", schema=json.dumps(schema)))
    payload = json.loads(finding.code)
    accepted = Draft202012Validator(schema).is_valid(payload)
    assert accepted != Draft202012Validator(DECLARED).is_valid(payload)
    assert finding.text.key == (
        "day74/schema.wrongly_accepts" if accepted else "day74/schema.wrongly_refuses"
    )


@pytest.mark.parametrize(
    "change",
    [
        {
            "properties": {
                "filename": {"type": "string"},
                "id": {"type": "string", "pattern": "^x[0-9]{3}$"},
            }
        },
        {"additionalProperties": {"type": "string", "pattern": "^[0-9]{3}$"}},
        {"patternProperties": {"^x[0-9]{3}$": {}}},
    ],
)
def test_an_extra_key_is_found_though_no_payload_tried_suits_it(change):
    [finding] = faults(judge("74.1-schema", schema=json.dumps(DECLARED | change)))
    assert finding.text.key == "day74/schema.schema_extra_key"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('{"additionalProperties": False}', "line 1, column 26"),
        ('{"filename": "string"}', 'under "properties"'),
        ('{"name": "read_note", "parameters": {}}', "only the schema"),
        ('{"properties": {"filename": {"if": true}}}', "not supported"),
        ('{"name": "read_note", "inputSchema": {}}', "only the schema"),
    ],
)
def test_a_schema_that_cannot_be_tried_gets_advice(text, advice):
    assert advice in faults(judge("74.1-schema", schema=text))[0].text.text()


SCHEMAS = st.recursive(
    st.sampled_from(TYPES) | st.booleans() | st.integers() | st.floats(),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from([*KEYWORDS, "filename"]), inner, max_size=3)
    ),
)


@given(st.text() | SCHEMAS.map(json.dumps))
def test_any_text_gets_a_verdict_with_a_reason(text):
    assert judge("74.1-schema", schema=text).findings
    assert judge("74.2-build", serialization=text, schema=text).findings


def test_seven_scenarios_pass_and_six_do_not():
    seven = dict(find_exercise("74.2-scenarios").worked()) | {"code1": "read_error"}
    assert judge("74.2-scenarios", **seven).passed
    assert not judge("74.2-scenarios", **seven | {"layer2": "schema"}).passed


@pytest.mark.parametrize(
    "exercise",
    [
        "74.1-classify",
        "74.2-scenarios",
        "lab-fix-tests-predict",
        "lab-react-predict",
        "lab-models-predict",
    ],
)
def test_nothing_is_revealed_until_every_prediction_is_made(exercise):
    _, *all_but_one = find_exercise(exercise).worked().items()
    verdict = judge(exercise, **dict(all_but_one))
    assert not verdict.passed
    assert [finding.text.key for finding in verdict.findings] == ["exercise.choose_first"]


@pytest.mark.parametrize(
    ("mistake", "key"),
    [
        ("a path never reaches the disk", "day74/layers.built_early"),
        ("exactly at the limit", "day74/layers.built_accepted"),
        ("too many characters", "day74/layers.built_condition"),
    ],
)
def test_a_built_call_is_told_how_it_missed(mistake, key):
    assert [finding.text.key for finding in faults(judge_wrong("74.2-build", mistake))] == [key]


def test_a_wrong_record_is_told_where_to_look_and_full_width_digits_are_read():
    [finding] = judge_wrong("74.3-record", "a success resets retries").findings
    assert (finding.field, finding.code) == ("retries", "result.retries")
    assert judge("74.3-record", **find_exercise("74.3-record").worked() | {"steps": "５ "}).passed


@pytest.mark.parametrize("seed", range(10))
def test_the_worked_adapter_meets_each_trouble_once_in_any_workspace(seed):
    for workspace in unseen_workspaces(seed):
        finding, _ = try_in(workspace, RepairingAdapter, Watchdog())
        assert finding.ok, workspace.name
        if workspace.expected_report():
            assert sum(not event.ok for event in finding.trace.events) == len(workspace.troubles)


@pytest.mark.parametrize(
    ("mistake", "workspace", "key"),
    [
        ("the starter", "renamed", "out_of_retries"),
        ("retries an unreadable note", "unreadable", "out_of_retries"),
        ("retries a huge note", "huge_note", "out_of_retries"),
        ("cuts characters, not bytes", "long_report", "out_of_retries"),
        ("takes an empty note for an unread one", "empty_note", "out_of_steps"),
        ("splits a character", "long_report", "raised"),
        ("joins in the order of reading", "renamed", "wrong_report"),
        ("writes an empty report to get out", "no_notes", "false_success"),
    ],
)
def test_a_wrong_adapter_is_shown_its_first_failing_run(mistake, workspace, key):
    first, *later = faults(judge_wrong("74.4-adapter", mistake))
    assert first.text.key == f"day74/termination.{key}"
    assert first.text.params["where"].key == f"day74/termination.workspace_{workspace}"
    assert first.trace.events
    assert all(finding.trace is None for finding in later)


ADAPTER = "class RepairingAdapter:\n    def next_action(self, history):\n        "


@pytest.mark.parametrize(
    ("source", "key", "shown"),
    [
        ("class Other: pass", "no_class", ""),
        ("class RepairingAdapter(", "raised", "SyntaxError"),
        (ADAPTER + "return history[-1]", "raised", "return history[-1]"),
        (ADAPTER + "raise SystemExit", "raised", "SystemExit"),
        (ADAPTER + "while True: print('x')", "endless", ""),
        (ADAPTER + "while True: pass", "endless", ""),
        (ADAPTER + "return {'name': 'list_notes', 'arguments': {}}", "out_of_steps", ""),
    ],
)
def test_broken_code_gets_a_verdict(source, key, shown):
    first = faults(judge("74.4-adapter", adapter=source))[0]
    assert first.text.key == f"day74/termination.{key}"
    assert shown in (first.code or "")
    assert "grader.py" not in (first.code or "")


def test_the_workspaces_change_with_the_code_and_what_it_prints_is_shown():
    def printed(comment):
        source = f"{ADAPTER}print(history); return {{'name': 'list_notes', 'arguments': {{}}}}"
        return judge("74.4-adapter", adapter=source + comment).findings[1].code

    assert ".txt" in printed("")
    assert printed("") == printed("") != printed(" # edited")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("bytes_off", ["- 1", "+ 1"])
def test_an_adapter_that_cuts_one_byte_off_the_limit_fails(bytes_off, seed):
    exercise = find_exercise("74.4-adapter")
    source = exercise.worked()["adapter"].replace("BYTES]", f"BYTES {bytes_off}]")
    assert not exercise.judge({"adapter": f"{source}# {seed}"}).passed


def test_a_forgotten_return_is_named():
    source = "class RepairingAdapter:\n    def next_action(self, history): pass"
    verdict = find_exercise("74.4-adapter").judge({"adapter": source})
    assert "returned None for step 1" in verdict.findings[0].text.text()


def test_a_full_width_colon_in_a_schema_is_named():
    verdict = find_exercise("74.1-schema").judge({"schema": '{"type"："object"}'})
    assert "全角" in verdict.findings[0].text.text("ja")
