"""The check, by a stage's number and a scenario's name."""

from agent_learning.lessons.workshop.stages import STAGES, leading_to
from agent_learning.workshop.check import Checker, as_json

__all__ = ["as_json"]

PART_ONE = range(1, 8)
PART_TWO = [number for number in STAGES if number not in PART_ONE]


def check(source, up_to=7, shape="openai", seed=None):
    return Checker(source, shape, seed).check(leading_to(up_to))


def watch(source, name, shape="openai"):
    [stage] = [stage for stage in STAGES.values() if name in stage.scenarios_of()]
    return Checker(source, shape, 0).watch(stage, name)


def scenario_names(stage):
    return list(STAGES[stage].scenarios_of())


def complaint(report):
    failure = report.failure
    return failure and f"{failure.conversation.scenario}: {failure.sentence}"
