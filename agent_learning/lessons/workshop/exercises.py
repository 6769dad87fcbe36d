"""The seven stages as exercises. Each is the same file, checked up to that stage."""

from functools import partial

from agent_learning.grading.exercise import ROUND, Answer, Exercise, Field, Finding, Verdict
from agent_learning.lessons.workshop import rounds, worked
from agent_learning.messages import Message
from agent_learning.workshop import grader
from agent_learning.workshop.report import STAGES

FIELD = "code"


def exercise_id(stage: int) -> str:
    return f"workshop-{stage}-agent"


def _grade(stage: int, answer: Answer) -> Verdict:
    report = rounds.check(answer[FIELD], stage, answer.get(ROUND, ""))
    held = [result.stage for result in report.stages if result.passed]
    findings = [
        Finding(True, Message("workshop.holds", stage=number, title=grader.stage_title(number)))
        for number in held
    ]
    if failure := report.failure:
        findings.append(Finding(False, failure.sentence, FIELD, failure.conversation.traceback))
    return Verdict(report.passed, findings)


def _fields(stage: int, round_name: str) -> list[Field]:
    extra = rounds.requirement(stage) if round_name else None
    return [Field(FIELD, "python", Message("workshop.file"), help=extra)]


def _exercise(stage: int) -> Exercise:
    return Exercise(
        id=exercise_id(stage),
        activity=f"workshop-{stage}",
        version=1,
        basis="run",
        fields=_fields(stage, ""),
        grade=partial(_grade, stage),
        worked=lambda: {FIELD: worked.source(stage)},
        wrong=lambda: {"the stage before": {FIELD: worked.source(stage - 1)}},
        mastery=True,
        runs_code=True,
        rounds=partial(_fields, stage),
        may_retry=True,
        round_answer=lambda name: {FIELD: rounds.passing_source(stage)},
        also_shows=[exercise_id(earlier) for earlier in STAGES if earlier < stage],
    )


EXERCISES = [_exercise(stage) for stage in STAGES]
