"""`lab compare`: its marking, its statistics and its counts."""

import json
from collections import Counter

import pytest

from agent_learning.labs.react.compare import Question, questions, sign_test, wilson
from agent_learning.labs.react.search import search
from tests.wire.loopback import says


@pytest.mark.parametrize(
    ("answers", "answer", "right"),
    [
        (["287663"], "It is 287,663.", True),
        (["427"], "427.0", True),
        (["427"], "427.5", False),
        (["7"], "17", False),
        (["89"], "８９m", True),
        (["Paris"], "paris, of course", True),
        (["Paris"], "I don't know. Perhaps Paris?", False),
        (["Paris"], None, False),
        ([], "I don’t know.", True),
        ([], "1822", False),
        ([], None, False),
    ],
)
def test_marking(answers, answer, right):
    assert Question("kind", "?", answers).accepts(answer) is right


def test_the_statistics_match_published_values():
    assert wilson(81, 263) == [0.2553, 0.3662]  # Newcombe (1998), example 1
    assert wilson(0, 20) == [0.0, 0.1611]
    assert sign_test(1, 9) == sign_test(9, 1) == pytest.approx(22 / 1024, abs=1e-4)
    assert sign_test(0, 0) == sign_test(4, 4) == 1


def test_the_questions_are_balanced_and_do_not_hold_their_answers():
    assert list(Counter(question.kind for question in questions()).values()) == [7] * 5
    for question in questions():
        assert not question.accepts(question.question)
        if question.kind == "look-up":
            assert question.accepts(search(question.question))


def test_a_live_comparison_counts_each_arm(server, command):
    direct = ["287663", "", "I don't know.", "Mr Bean", "Paris"]
    react = ["Act: calc: 347 * 829", "Act: FINISH: 287663", "Act: FINISH: Quillhaven"]
    react += ["Act: search: Velmo"] * 5 + ["Act: FINISH: I don't know.", "Act: FINISH: Lyon"]
    usage = {"usage": {"prompt_tokens": 10, "completion_tokens": 1}}
    server.answers = [says("openai", text) | usage for text in direct + react]
    ran = command("lab", "compare", "--per-kind", 1, "--model", "openai:m", "--record", "t.json")
    report = json.loads(ran.out)
    totals = [(t["correct"], t["calls"], t["tokens_in"]) for t in report["overall"].values()]
    assert totals == [(2, 5, 50), (3, 10, 100)]
    assert report["paired"] == {"only_direct": 1, "only_react": 2, "p_value": 1}
    assert Counter(trial["stop"] for trial in report["trials"]) == {
        "finished": 8,
        "no_reply": 1,
        "max_iterations": 1,
    }
    assert command("lab", "compare", "--per-kind", 1, "--replay", "t.json").out == ran.out


def test_it_needs_a_model(command):
    assert "compare-3b" in command("lab", "compare").err
