import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_learning import strict_json
from agent_learning.messages import Refusal
from agent_learning.scenario import read_script
from tests.core.strategies import JSON


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" ", "empty"),
        ('{"a": NaN}', "NaN"),
        ("1e999", "1e999"),
        ("9" * 5000, "digits"),
        ('{"a": 1, "a": 2}', '"a" appears twice'),
        ('"\\ud800"', "surrogate"),
        ("[" * 100_000, "32 levels"),
        ("[1,\n 2,\n]", "line 2, column 3: JSON allows no comma"),
        ('{"a": 1,}', "line 1, column 8: JSON allows no comma"),
        ("{'a': 1}", "double quotes"),
        ('{"a": 1', "cut off"),
        ("{} {}", "more text follows"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_the_cause(text, said):
    with pytest.raises(Refusal, match=said):
        strict_json.parse(text)


def test_brackets_and_surrogate_pairs_in_strings_are_only_text():
    assert strict_json.parse(json.dumps(['\\"' + "[" * 99, "🍮"])) == ['\\"' + "[" * 99, "🍮"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_reads_the_same_however_it_was_saved(encoding):
    assert read_script('[\r\n"表示"]'.encode(encoding)) == ["表示"]


@settings(max_examples=300)
@given(JSON, st.integers(0, 40), st.binary(max_size=2) | st.sampled_from([b'"', b",", b"\\", b"["]))
def test_a_damaged_script_gives_actions_or_a_refusal(value, position, damage):
    data = strict_json.dumps([value]).encode()
    assert read_script(data) == [value]
    try:
        assert isinstance(read_script(data[:position] + damage + data[position + 1 :]), list)
    except Refusal as refusal:
        assert refusal.message.text("ja") != refusal.message.text("en")
