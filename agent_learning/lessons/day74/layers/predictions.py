"""74.2: predict which layer refuses a call, and with which code."""

import json

from agent_learning.actions import ERROR_CODES, LAYERS
from agent_learning.grading.answers import unanswered
from agent_learning.grading.exercise import ROUND, Answer, Exercise, Field, Finding, Verdict
from agent_learning.grading.payloads import Trial
from agent_learning.lessons.day74.layers.scenarios import Scenario, scenarios_of
from agent_learning.messages import Message

PASS_MARK = 7
NONE = "none"


def _scenario_fields(number: int, scenario: Scenario) -> list[Field]:
    heading = Message(
        "day74/layers.long_scenario" if scenario.count else "day74/layers.scenario",
        number=number,
        character=scenario.character,
        count=scenario.count,
    )
    return [
        Field(
            f"layer{number}",
            "choice",
            Message("day74/layers.layer_label", number=number),
            options=[*LAYERS, NONE],
            option_labels=[
                *(Message(f"layers.{name}") for name in LAYERS),
                Message("day74/layers.no_layer"),
            ],
            heading=heading,
            code=scenario.shown,
        ),
        Field(
            f"code{number}",
            "choice",
            Message("day74/layers.code_label", number=number),
            options=[*ERROR_CODES, NONE],
            option_labels=[*ERROR_CODES, Message("day74/layers.no_code")],
        ),
    ]


def _fields(round_name: str) -> list[Field]:
    return [f for item in scenarios_of(round_name).items() for f in _scenario_fields(*item)]


def _observed(number: int, trial: Trial) -> dict[str, str]:
    layer, code = (trial.error.layer, trial.error.code) if trial.error else (NONE, NONE)
    return {f"layer{number}": layer, f"code{number}": code}


def right_predictions(round_name: str = "") -> dict[str, str]:
    scenarios = scenarios_of(round_name)
    return {k: v for n, s in scenarios.items() for k, v in _observed(n, s.send()).items()}


def _grade_predictions(answer: Answer) -> Verdict:
    scenarios = scenarios_of(answer.get(ROUND, ""))
    names = [f"{part}{number}" for number in scenarios for part in ("layer", "code")]
    if unfinished := unanswered(answer, names):
        return unfinished
    findings = []
    for number, scenario in scenarios.items():
        trial = scenario.send()
        observed = _observed(number, trial)
        right = all(answer[name] == value for name, value in observed.items())
        layer_right = answer[f"layer{number}"] == observed[f"layer{number}"]
        key = "scenario_right" if right else "code_wrong" if layer_right else "layer_wrong"
        text = Message(f"day74/layers.{key}", explanation=trial.explanation)
        shown = None if right else json.dumps(trial.event["observation"])
        findings.append(Finding(right, text, f"code{number}", shown))
    score = sum(bool(finding.ok) for finding in findings)
    summary = Message("day74/layers.score", score=score, total=len(scenarios), needed=PASS_MARK)
    return Verdict(score >= PASS_MARK, [Finding(None, summary), *findings])


def _wrong_predictions() -> dict[str, Answer]:
    right = right_predictions()
    return {
        "the last fault decides": right
        | {"layer2": "schema", "code2": "invalid_arguments"}
        | {"layer7": "resource_limit", "code7": "size_limit"},
        "what looks fine works": right
        | {"layer1": NONE, "code1": NONE, "layer4": NONE, "code4": NONE},
        "layers without their codes": right | {"code3": "read_error", "code5": "not_found"},
    }


EXERCISES = [
    Exercise(
        "74.2-scenarios",
        "74.2",
        version=1,
        basis="run",
        fields=_fields(""),
        rounds=_fields,
        round_answer=right_predictions,
        grade=_grade_predictions,
        worked=right_predictions,
        wrong=_wrong_predictions,
        mastery=True,
    ),
]
