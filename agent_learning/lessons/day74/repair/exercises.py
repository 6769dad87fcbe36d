"""74.3: predict a run that repairs itself, then record what it really did."""

from dataclasses import replace

from agent_learning.actions import ERROR_CODES
from agent_learning.agent import (
    DIMENSIONS,
    STATUS_OF,
    AgentConfig,
    DeterministicModelAdapter,
    evaluate,
)
from agent_learning.files.workspace import read_report
from agent_learning.fixtures import expected_report
from agent_learning.grading.answers import plain
from agent_learning.grading.dice import Dice
from agent_learning.grading.exercise import ROUND, Answer, Exercise, Field, Finding, Verdict
from agent_learning.messages import Message
from agent_learning.scenario import Setup, fresh_run

SETUP = Setup("summarize-notes", "invalid_arguments", AgentConfig(max_steps=6, max_retries=2))

_BOOLEANS = ("True", "False")

# What is asked: the choices, if any, and what to type in the console to see the answer.
_PREDICTED: dict[str, tuple[tuple[str, ...], str]] = {
    "first_error": (ERROR_CODES, 'result.trace[0]["observation"]["error"]'),
    "second_ok": (_BOOLEANS, 'result.trace[1]["observation"]["ok"]'),
    "steps": ((), "result.steps"),
    "retries": ((), "result.retries"),
    "status": (tuple(STATUS_OF.values()), "result.status"),
    "termination": (tuple(STATUS_OF), "result.termination"),
}
_RECORDED = _PREDICTED | {
    "report_matches": (_BOOLEANS, "report == expected_report(result.task_id)"),
    "dimensions": ((), 'scores["scores"][0]'),
}

_SNIPPET = """\
import tempfile
from pathlib import Path

from agent_learning.agent import AgentConfig, DeterministicModelAdapter, evaluate, run_task
from agent_learning.fixtures import create_fixture, expected_report

adapter = DeterministicModelAdapter(fault="{fault}")
config = {config}

with tempfile.TemporaryDirectory() as workspace:
    create_fixture(workspace, "{fixture}")
    result = run_task("{fixture}", workspace, adapter, config)
    path = Path(workspace, "report.txt")
    report = path.read_text(encoding="utf-8") if path.exists() else None
    scores = evaluate([result], workspace)"""


def _fields(questions: dict[str, tuple[tuple[str, ...], str]], stage: str) -> list[Field]:
    return [
        Field(
            name,
            "choice" if options else "number",
            Message(f"day74/repair.{stage}", what=Message(f"day74/repair.ask_{name}")),
            options,
        )
        for name, (options, _) in questions.items()
    ]


def setup_of(round_name: str) -> Setup:
    """Notebooks keep a round's name, so another run for it needs a new version of the exercise."""
    if not round_name:
        return SETUP
    dice = Dice(round_name)
    config = AgentConfig(dice.pick(range(3, 8)), dice.pick(range(1, 4)))
    fixture = dice.pick(("demo-notes", "japanese-notes"))
    return Setup(fixture, dice.pick(("unknown_tool", "missing_note")), config)


def _later_fields(round_name: str) -> list[Field]:
    setup = setup_of(round_name)
    first, *rest = _fields(_RECORDED, "observed")
    snippet = _SNIPPET.format(fixture=setup.fixture, fault=setup.fault, config=setup.config)
    return [replace(first, heading=Message("day74/repair.another_run"), code=snippet), *rest]


def _observed(round_name: str = "") -> dict[str, str]:
    setup = setup_of(round_name)
    with fresh_run(setup) as run:
        result = run.drive(DeterministicModelAdapter(setup.fault))
        [score] = evaluate([result], run.workspace)["scores"]
        report = read_report(run.workspace)
    facts = {
        "first_error": result.trace[0]["observation"]["error"],
        "second_ok": result.trace[1]["observation"]["ok"],
        "steps": result.steps,
        "retries": result.retries,
        "status": result.status,
        "termination": result.termination,
        "report_matches": report == expected_report(setup.fixture).encode(),
        "dimensions": sum(score[dimension] for dimension in DIMENSIONS),
    }
    return {name: str(value) for name, value in facts.items()}


def _grade_record(answer: Answer) -> Verdict:
    """Marking one of two choices wrong shows the other, so only a whole record is marked."""

    def remarks(ok: bool | None, key: str, names: list[str]) -> list[Finding]:
        return [Finding(ok, Message(f"day74/repair.{key}"), n, _RECORDED[n][1]) for n in names]

    if blank := [name for name in _RECORDED if not answer[name]]:
        return Verdict(False, remarks(None, "record_blank", blank))
    observed = _observed(answer.get(ROUND, ""))
    if wrong := [name for name, actual in observed.items() if plain(answer[name]) != actual]:
        return Verdict(False, remarks(False, "record_wrong", wrong))
    return Verdict(True, [Finding(True, Message("day74/repair.record_right"))])


def _wrong_records() -> dict[str, Answer]:
    right = _observed()
    return {
        "the failed call is no step": right | {"steps": str(int(right["steps"]) - 1)},
        "a success resets retries": right | {"retries": "0"},
        "the path reached the disk": right | {"first_error": "not_found"},
        "one error fails the run": right | {"status": "failed", "termination": "tool_failure"},
    }


EXERCISES = [
    Exercise("74.3-prediction", "74.3", 1, "self", _fields(_PREDICTED, "predicted")),
    Exercise(
        "74.3-record",
        "74.3",
        version=2,
        basis="run",
        fields=_fields(_RECORDED, "observed"),
        grade=_grade_record,
        worked=_observed,
        wrong=_wrong_records,
        mastery=True,
        rounds=_later_fields,
        round_answer=_observed,
        also_shows=["73.2-prediction"],
        earlier={1: dict},
    ),
    Exercise(
        "74.3-why",
        "74.3",
        version=1,
        basis="self",
        fields=[
            Field("why", "text", Message("day74/repair.repeat_label")),
            Field("history", "check", Message("day74/repair.repeat_history")),
            Field("honest", "check", Message("day74/repair.repeat_honest")),
            Field("evidence", "check", Message("day74/repair.repeat_evidence")),
            Field("compared", "check", Message("day74/repair.repeat_compared")),
        ],
        mastery=True,
    ),
]
