"""What the labs' page says of a run holds in a terminal."""

import json
from dataclasses import asdict

import pytest

from agent_learning.labs.fix_tests.loop import Settings
from agent_learning.labs.fix_tests.policies import POLICIES
from agent_learning.page import browser, labs, shell

CODING = asdict(Settings())
CHAT = {"max_iterations": 5, "react": True, "naive": False, "style": None}


def asked(question, lang):
    request = {"call": "labs.react", "lang": lang, "args": {"question": question, "settings": CHAT}}
    return json.loads(browser.handle(json.dumps(request)))["value"]


@pytest.mark.parametrize("policy", POLICIES)
def test_a_runs_command_gives_its_artifact(policy):
    played = labs.fix_tests(policy, CODING | {"verify": True}, 99)
    assert played.name == played.command
    assert shell.run(played.command, {}).output == played.artifact


@pytest.mark.parametrize(
    ("policy", "moves"),
    [
        ("stuck", {"turns": 99, "instructions": [(4, "Read the file again")]}),
        ("careful", {"turns": 99, "approvals": [False]}),
        ("careful", {"turns": 2, "interrupted": True}),
    ],
)
def test_a_run_that_the_learner_steered_is_given_no_command(policy, moves):
    played = labs.fix_tests(policy, CODING, **moves)
    assert played.testsPassed != labs.fix_tests(policy, CODING, 99).testsPassed
    assert played.command is None
    assert f"steered by hand: --policy {policy}" in str(played.name)


@pytest.mark.parametrize(
    "question", ["12+30", "１２＋３０＝", " 6 x 7 = ? ", "(84)/2。", "５０ー８", "12+30は？"]
)
def test_a_sum_on_the_japanese_page_is_answered_in_japanese_by_its_command_too(question):
    chat = asked(question, "ja")
    assert chat["answer"] == "答えは 42 です。"
    assert shell.run(chat["command"], {}).output == chat["artifact"]
    assert asked(chat["question"], "ja") == chat


@pytest.mark.parametrize(("question", "lang"), [("12+30", "en"), ("What is 12+30?", "ja")])
def test_any_other_question_is_asked_as_it_was_typed(question, lang):
    chat = asked(question, lang)
    assert (chat["question"], chat["answer"]) == (question, "The answer is 42.")
