"""Right agents pass, however they are written, and each worked stage passes just its own."""

from pathlib import Path

import pytest

from agent_learning.lessons.workshop import worked
from agent_learning.messages import LANGUAGES
from tests.workshop import grader
from tests.workshop.grader import PART_ONE

OTHERS = {
    file.stem: file.read_text(encoding="utf-8")
    for file in sorted(Path(__file__).with_name("agents").glob("*.py"))
}
RIGHT = {"worked": worked.source(7), **OTHERS}


def complaint(report):
    failure = report.failure
    return failure and f"{failure.conversation.scenario}: {failure.sentence}"


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_agent_passes_every_stage_on_any_seed(name):
    # The beginner's trimming is slow by design.
    for seed in range(1 if name == "a_beginner" else 4):
        report = grader.check(RIGHT[name], seed=seed)
        assert complaint(report) is None
        assert report.passed and [stage.stage for stage in report.stages] == list(PART_ONE)


def test_the_port_passes_in_its_own_shape_and_no_other():
    port = worked.source(7, "anthropic")
    assert complaint(grader.check(port, shape="anthropic")) is None
    assert not grader.check(port, 1).passed
    assert not grader.check(worked.source(7), 1, "anthropic").passed


@pytest.mark.parametrize("stage", range(7))
def test_each_worked_stage_passes_its_own_and_fails_the_next_stage_first_scenario(stage):
    report = grader.check(worked.source(stage))
    assert [result.passed for result in report.stages] == [n <= stage for n in PART_ONE]
    assert [bool(result.failure) for result in report.stages] == [n == stage + 1 for n in PART_ONE]
    assert report.failure.conversation.scenario == grader.scenario_names(stage + 1)[0]
    if stage:
        assert grader.check(worked.source(stage), stage).passed


def test_names_follow_the_seed_and_by_default_the_text():
    def task(source, seed=None):
        return grader.check(source, 2, seed=seed).failure.conversation.task

    source = worked.source(1)
    assert len({task(source, seed) for seed in range(8)}) > 4
    assert len({task(f"{source}# {n}") for n in range(8)}) > 4
    assert task(source) == task("\ufeff" + source.replace("\n", "\r\n") + "\n")


def test_every_scenario_can_be_watched_and_has_a_title():
    names = [name for stage in PART_ONE for name in grader.scenario_names(stage)]
    assert len(set(names)) == len(names)
    for name in names:
        conversation, failure = grader.watch(worked.source(7), name)
        assert failure is None and conversation.exchanges and conversation.returned
        assert all(conversation.title.text(lang) for lang in LANGUAGES)
