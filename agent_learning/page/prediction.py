"""What the prediction editor, the diff and the audit of 73.3 ask of Python."""

from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from agent_learning import artifact
from agent_learning.agent import STATUS_OF
from agent_learning.audit import Check
from agent_learning.grading import prediction
from agent_learning.grading.diff import Diff
from agent_learning.grading.diff import compare as compare_with
from agent_learning.grading.typed_json import DOTS
from agent_learning.lessons.day73 import lesson_run
from agent_learning.lessons.day73.predict.slips import slips_in
from agent_learning.lessons.day73.predict.workspaces import run_for
from agent_learning.messages import Message, Refusal
from agent_learning.tools import TOOLS
from agent_learning.view import TraceView, artifact_view, trace_view

__all__ = [
    "artifact_text",
    "audit",
    "check",
    "compare",
    "compare_round",
    "draft",
    "file_text",
    "own_artifacts",
    "run",
    "words",
]


@dataclass(frozen=True)
class Words:
    name: list[str]
    status: list[str]
    termination: list[str]


@dataclass(frozen=True)
class Reading:
    notices: list[Message]
    slips: list[Message]


@dataclass(frozen=True)
class Comparison:
    diff: Diff
    view: TraceView


@dataclass(frozen=True)
class Evidence:
    checks: list[Check]
    samples: list[lesson_run.Sample]


def words() -> Words:
    """What the form suggests, sorted so that the order hints at nothing."""
    return Words(sorted(TOOLS), sorted(STATUS_OF.values()), sorted(STATUS_OF))


def file_text(data: str) -> str:
    return prediction.read_text(b64decode(data))


def draft(text: str) -> object:
    """A prediction that may be unfinished, as plain JSON for the form. Dots become null."""
    return _without_dots(prediction.read_document(text)[0])


def check(text: str) -> Reading:
    """How a prediction was read, or a Refusal. It says nothing of whether it is right."""
    read = prediction.read(text)
    return Reading(read.notices, slips_in(read))


def run() -> str:
    return lesson_run.evaluated()


def artifact_text(data: str) -> str:
    """An uploaded artifact as text that stands for exactly the same bytes."""
    try:
        return lesson_run.read_own(b64decode(data)).data.decode()
    except UnicodeDecodeError:
        raise Refusal("day73/run.redirected") from None


def own_artifacts(files: dict[str, str]) -> list[str]:
    """The paths of those of the command box's files that the lesson's command made."""
    paths = []
    for path, data in sorted(files.items()):
        with suppress(Refusal):
            artifact_text(data)
            paths.append(path)
    return paths


def compare(text: str, artifact_text: str) -> Comparison:
    observed = artifact.read(artifact_text.encode())
    if observed.result != lesson_run.reference().result:
        raise Refusal("day73/run.other_run", fixture=lesson_run.SETUP.fixture)
    return Comparison(compare_with(prediction.read(text), observed.result), artifact_view(observed))


def compare_round(text: str, name: str) -> Comparison:
    """A prediction against the run on a later round's workspace."""
    played = run_for(name)
    diff = compare_with(prediction.read(text), played.result().to_dict())
    return Comparison(diff, trace_view(played, diagram=False))


def audit(first: str, second: str, origins: list[str] | None = None, name: str = "") -> Evidence:
    """The checks on the learner's two artifacts, and the samples of the round `name`."""
    return Evidence(lesson_run.check_pair(first, second, origins or ()), lesson_run.samples(name))


def _without_dots(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_dots(item) for key, item in value.items() if key is not DOTS}
    if isinstance(value, list):
        return [_without_dots(item) for item in value] if DOTS not in value else None
    return None if value is DOTS else value
