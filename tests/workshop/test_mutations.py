"""Each mistake fails at its own stage, with the sentence that fits it."""
# ruff: noqa: E501

import pytest

from agent_learning.lessons.workshop import worked
from agent_learning.lessons.workshop.stages import STAGES
from agent_learning.messages import LANGUAGES
from agent_learning.workshop.check import Checker
from tests.workshop import grader, mutations_part_two
from tests.workshop.mutations import MUTATIONS, RUN


def failed(source, old, new, seed, shape="openai"):
    assert source.count(old) == 1
    report = grader.check(source.replace(old, new), shape=shape, seed=seed)
    assert report.failure, "the mistake passed"
    assert all(report.failure.sentence.text(lang) for lang in LANGUAGES)
    stage = next(result.stage for result in report.stages if result.failure)
    return stage, report.failure.sentence.key.partition(".")[2]


@pytest.mark.parametrize(("seed", "name"), list(enumerate(MUTATIONS)), ids=list(MUTATIONS))
def test_a_mistake_fails_at_its_own_stage(seed, name):
    stage, key, old, new = MUTATIONS[name]
    assert failed(worked.source(7), old, new, seed) == (stage, key)


@pytest.mark.parametrize(
    "order", ["call['id']", "str(call['function'])", "run_call(call, host)['content']"]
)
def test_no_seed_puts_the_calls_in_sorted_order(order):
    for seed in range(12):
        run = RUN.replace(
            "in calls", f"in sorted(calls, key=lambda call: {order}, reverse={seed % 2})"
        )
        assert failed(worked.source(7), RUN, run, seed) == (3, "out_of_order")


@pytest.mark.parametrize(
    ("stage", "key", "old", "new"),
    [(stage, *row) for stage, rows in mutations_part_two.MUTATIONS.items() for row in rows],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_in_part_two_fails_its_stage(stage, key, old, new):
    source = worked.source(stage)
    assert source.count(old) == 1
    failure = Checker(source.replace(old, new)).check([STAGES[stage]]).failure
    assert failure.sentence.key.endswith(f".{key}")
    assert all(failure.sentence.text(lang) for lang in LANGUAGES)


def test_a_wrong_edit_is_shown_from_the_line_that_differs():
    source = worked.source(5).replace("found[0], new)", "found[0], new).strip()")
    line = "    return items[len(items) - 1]"
    said = grader.check(source, 5).failure.sentence.text("en")
    assert said.endswith(f'From line 6 it should hold "{line}\\n", and it holds "{line}".')


@pytest.mark.parametrize(
    ("stage", "key", "old", "new"),
    [
        (1, "malformed", ', "max_tokens": 4096', ""),
        (1, "malformed", '[{"role": "user", "content": task}', '[{"role": "system", "content": task}'),
        (1, "bad_tool", '"input_schema"', '"parameters"'),
        (2, "malformed", '"role": "user", "content": answers', '"role": "tool", "content": answers'),
        (2, "malformed", '"tool_use_id"', '"tool_call_id"'),
        (2, "unknown_parameter", '{"role": "assistant", "content": blocks}', "reply"),
        (2, "unanswered", '"content": answers}', '"content": [{"type": "text", "text": "Here:"}, *answers]}'),
        (3, "not_whole", '"content": blocks}', '"content": [b for b in blocks if b["type"] != "thinking"]}'),
        (4, "took_cut_off", '("max_tokens", ', '("length", '),
        (4, "took_filtered", ', "refusal"', ","),
        (7, "stale_thinking", "drop_oldest(turns)\n", "del turns[0]\n"),
    ],
)  # fmt: skip
def test_a_mistake_in_the_port_fails_too(stage, key, old, new):
    assert failed(worked.source(7, "anthropic"), old, new, 0, "anthropic") == (stage, key)


@pytest.mark.parametrize(
    ("scenario", "check"),
    [
        ("outside", "False"),
        ("outside-absolute", '".." in path'),
        ("outside-detour", 'path.startswith(("..", "/"))'),
        ("outside-detour", "not (root / path).is_relative_to(root) or path.startswith('..')"),
        ("outside-sibling", "not str(file).startswith(str(root))"),
    ],
)
def test_each_weak_path_check_meets_the_spelling_that_beats_it(scenario, check):
    """Made in stage 4's agent, since stage 6's check for dots happens to cover for them."""
    source = worked.source(4).replace("not file.is_relative_to(root)", check)
    failure = grader.check(source, 4).failure
    assert (failure.conversation.scenario, failure.sentence.key) == (
        scenario,
        "grader.read_outside",
    )
    assert failure.mark.part == "request" and len(failure.conversation.exchanges) == 2
    marked = failure.conversation.exchanges[failure.mark.exchange].request["messages"]
    assert "The password is" in marked[failure.mark.message]["content"]
