"""74.2: build calls that get as far as a chosen layer."""

import json
from collections.abc import Callable

from agent_learning.actions import LAYERS
from agent_learning.grading.answers import call_json
from agent_learning.grading.exercise import Answer, Exercise, Field, Finding, Verdict, unaided
from agent_learning.grading.payloads import Trial, send_text
from agent_learning.messages import Message, Refusal
from agent_learning.schema import validate
from agent_learning.strict_json import MAX_DEPTH, check_size
from agent_learning.tools import MAX_REPORT_BYTES, TOOLS


def _python_reads(text: str, trial: Trial) -> bool:
    try:
        check_size(text, 4 * MAX_DEPTH)  # Very deep nesting would kill the page's interpreter.
        json.loads(text)
    except (Refusal, ValueError):
        return False
    return True


def _near_a_real_name(text: str, trial: Trial) -> bool:
    return bool(trial.event["action"]["name"].strip().casefold() in TOOLS)


def _fits_the_schema(text: str, trial: Trial) -> bool:
    action = trial.event["action"]
    return not validate(TOOLS[action["name"]].parameters, action["arguments"])


def _few_characters(text: str, trial: Trial) -> bool:
    return len(trial.event["action"]["arguments"]["content"]) < MAX_REPORT_BYTES


def _looks_like_a_note(text: str, trial: Trial) -> bool:
    return bool(trial.event["action"]["arguments"]["filename"].endswith(".txt"))


# Each layer has a further condition, which rules out the answer that needs no thought.
CONDITIONS: dict[str, Callable[[str, Trial], bool]] = {
    "serialization": _python_reads,
    "dispatch": _near_a_real_name,
    "schema": _fits_the_schema,
    "resource_limit": _few_characters,
    "tool_runtime": _looks_like_a_note,
}


def _condition(layer: str) -> Message:
    return Message(f"day74/layers.build_{layer}", limit=MAX_REPORT_BYTES)


def _judge_call(layer: str, text: str) -> Finding:
    if not text.strip():
        return Finding(None, Message("exercise.blank"), layer)
    trial = send_text(text)
    if trial.error is None:
        return Finding(False, Message("day74/layers.built_accepted"), layer)
    if trial.error.layer != layer:
        early = list(LAYERS).index(trial.error.layer) < list(LAYERS).index(layer)
        key = "day74/layers.built_early" if early else "day74/layers.built_late"
        return Finding(False, Message(key, explanation=trial.explanation), layer)
    if not CONDITIONS[layer](text, trial):
        missed = Message(
            "day74/layers.built_condition", condition=_condition(layer), reason=trial.error.message
        )
        return Finding(False, missed, layer)
    return Finding(True, trial.explanation, layer)


def _grade_calls(answer: Answer) -> Verdict:
    findings = [_judge_call(layer, answer[layer]) for layer in LAYERS]
    return Verdict(all(finding.ok for finding in findings), findings)


def _right_calls() -> dict[str, str]:
    return {
        "serialization": '{"name": "write_report", "arguments": {"content": NaN}}',
        "dispatch": call_json("LIST_NOTES"),
        "schema": call_json("read_note", filename="a/b.txt"),
        "resource_limit": call_json("write_report", content="🍅" * (MAX_REPORT_BYTES // 4 + 1)),
        "tool_runtime": call_json("read_note", filename="saturday.txt"),
    }


def _wrong_calls() -> dict[str, Answer]:
    mistakes = {
        "not JSON to Python either": {"serialization": "list the notes"},
        "nothing like a tool's name": {"dispatch": call_json("fly")},
        "breaks the JSON Schema": {"schema": call_json("read_note")},
        "too many characters": {
            "resource_limit": call_json("write_report", content="x" * (MAX_REPORT_BYTES + 1))
        },
        "exactly at the limit": {
            "resource_limit": call_json("write_report", content="🍅" * (MAX_REPORT_BYTES // 4))
        },
        "a path never reaches the disk": {
            "tool_runtime": call_json("read_note", filename="../a.txt")
        },
    }
    return {name: _right_calls() | mistake for name, mistake in mistakes.items()}


EXERCISES = [
    Exercise(
        "74.2-build",
        "74.2",
        version=1,
        basis="run",
        fields=[
            Field(
                layer,
                "json",
                Message("day74/layers.build_label", layer=Message(f"layers.{layer}")),
                help=_condition(layer),
            )
            for layer in LAYERS
        ],
        grade=_grade_calls,
        worked=_right_calls,
        wrong=_wrong_calls,
    ),
    unaided("74.2"),
]
