import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_learning.lessons.day74.schema.contracts import TOOL
from agent_learning.lessons.day74.schema.probe import grade_schema
from agent_learning.messages import Refusal
from agent_learning.schema.pattern import search

SOURCE = r"""a b A . ^ $ \b \d \. \x61 \n [ab] [^a] []a] [\]] | ( ) (?: (?= (?! (?<= (?<! (?P<n>
    * + ? *? {2} {1,2} {,1} {2,} { } {} (?i) (a|b) (a*) (?=a) (?<!b) (?<=a{2}|^b.) \ ["""
TEXTS = ["", "a", "b", "ab", "aab", "ba\n", "A1.", "]{}", "bbaa"]


@pytest.mark.filterwarnings("ignore::FutureWarning")
@settings(max_examples=300)
@given(st.lists(st.sampled_from(SOURCE.split()), max_size=6).map("".join))
def test_it_finds_what_re_finds(pattern):
    try:
        found = [search(pattern, text) for text in TEXTS]
    except Refusal as refusal:
        if refusal.message.key != "schema.pattern_feature":
            with pytest.raises(re.error):
                re.compile(pattern)
    else:
        assert found == [bool(re.search(pattern, text)) for text in TEXTS]


@pytest.mark.parametrize("pattern", ["^(a+)+$", "^(a|aa)*$", "(a*)*b", "^(.*a){6}$", "a*a*a*a*b"])
def test_patterns_that_hang_re_get_their_answer(pattern):
    assert not search(pattern, "a" * 2000 + "!")


def test_a_usual_pattern_takes_a_long_text():
    assert search(r"^(?!\.\.?$)(?=.*\w)(?:(?!\.\.)[^/\\:\x00])+$", "n" * 10_000)


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ("(?=.*b)", "too many steps"),
        ("(){4000000000}", "too many steps"),
        ("a{99999999999}", "not a regular expression"),
        (r"(a)\1", "not supported"),
        ("a++", "not supported"),
        ("(?x) a", "not supported"),
        ("(" * 400 + ")" * 400, "levels of groups"),
        ("a" * 1001, "1,000 characters"),
    ],
)
def test_what_cannot_be_bounded_is_refused(pattern, said):
    with pytest.raises(Refusal, match=said):
        search(pattern, "a" * 500)


def test_the_patterns_of_one_answer_share_a_budget():
    def graded(*patterns):
        name = {"type": "string", "allOf": [{"pattern": each} for each in patterns]}
        return grade_schema(json.dumps(TOOL.parameters | {"properties": {"filename": name}}))

    costly = [f"{'n*' * 10}x{{0,{9999 - less}}}" for less in range(25)]
    with pytest.raises(Refusal, match="too many steps"):
        graded(*costly)
    assert graded(costly[0]).passed
    assert graded(r"^(?!\.\.?$)(?=.*\S)[^/\\:\x00]+$", *["^.+$"] * 20).passed
