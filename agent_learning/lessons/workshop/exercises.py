"""The stages as exercises. Each is the same file, checked up to that stage."""

from functools import partial

from agent_learning.grading.exercise import (
    ROUND,
    VERSION,
    Answer,
    Exercise,
    Field,
    Finding,
    Verdict,
    checked_as_then,
)
from agent_learning.lessons.workshop import worked
from agent_learning.lessons.workshop.stages import STAGES, builds_on, leading_to
from agent_learning.messages import Message
from agent_learning.workshop import rounds
from agent_learning.workshop.check import Checker
from agent_learning.workshop.report import Report

FIELD = "code"


def exercise_id(stage: int) -> str:
    return f"workshop-{stage}-agent"


def check(checker: Checker, stage: int, round_name: str = "") -> Report:
    stages = leading_to(stage)
    return rounds.check(checker, stages) if round_name else checker.check(stages)


def _grade(stage: int, answer: Answer) -> Verdict:
    version = int(text) if (text := answer.get(VERSION, "")[:3]).isdecimal() else None
    report = check(Checker(answer[FIELD], version=version), stage, answer.get(ROUND, ""))
    held = [STAGES[result.stage] for result in report.stages if result.passed]
    findings = [
        Finding(True, Message("workshop.holds", stage=each.number, title=each.title))
        for each in held
    ]
    if failure := report.failure:
        findings.append(Finding(False, failure.sentence, FIELD, failure.conversation.traceback))
    return Verdict(report.passed, findings)


def _fields(stage: int, round_name: str) -> list[Field]:
    extra = rounds.requirement(STAGES[stage]) if round_name else None
    return [Field(FIELD, "python", Message("workshop.file"), help=extra)]


def _exercise(stage: int) -> Exercise:
    version = max((at for each in leading_to(stage) for at in each.added), default=1)
    return Exercise(
        id=exercise_id(stage),
        activity=f"workshop-{stage}",
        version=version,
        earlier=checked_as_then(version),
        basis="run",
        fields=_fields(stage, ""),
        grade=partial(_grade, stage),
        worked=lambda: {FIELD: worked.source(stage)},
        wrong=lambda: {"the stage before": {FIELD: worked.source(builds_on(stage))}},
        mastery=True,
        runs_code=True,
        rounds=partial(_fields, stage),
        may_retry=True,
        round_answer=lambda name: {FIELD: rounds.with_fact(worked.source(stage), STAGES[stage])},
        also_shows=[exercise_id(each.number) for each in leading_to(stage)[:-1]],
    )


EXERCISES = [_exercise(stage) for stage in STAGES]
