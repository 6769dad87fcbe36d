"""The workshop's page. `check` and `watch` run the learner's code, so only a sandbox calls them."""

from base64 import b64decode
from dataclasses import dataclass
from typing import Literal

from agent_learning.conversations.view import ConversationView
from agent_learning.lessons.workshop import exercises
from agent_learning.lessons.workshop.stages import STAGES
from agent_learning.messages import Message, language
from agent_learning.workshop import export
from agent_learning.workshop.check import Checker, as_json
from agent_learning.workshop.grader.play import is_unread
from agent_learning.workshop.program import read_source
from agent_learning.workshop.view import run_view

__all__ = ["check", "file_text", "prepare", "script", "watch"]

Shape = Literal["openai", "anthropic"]


@dataclass(frozen=True)
class Failed:
    stage: int
    sentence: Message
    line: int | None
    conversation: ConversationView
    unread: bool


@dataclass(frozen=True)
class Checked:
    held: list[int]  # the stages that passed
    failed: Failed | None
    report: str  # what `workshop check --json` prints


def prepare() -> None:
    """Calling this imports the grader, which the first check then need not wait for."""


def check(source: str, stage: int, shape: Shape, round_name: str = "") -> Checked:
    report = exercises.check(Checker(source, shape), stage, round_name)
    held = [result.stage for result in report.stages if result.passed]
    failed = None
    if failure := report.failure:
        conversation = run_view(failure.conversation, failure)
        unread = is_unread(failure)
        at = report.stages[len(held)].stage
        failed = Failed(at, failure.sentence, failure.mark.line, conversation, unread)
    return Checked(held, failed, as_json(report, language.get()))


def watch(source: str, stage: int, shape: Shape) -> list[ConversationView]:
    """Every scenario of one stage."""
    checker, watched = Checker(source, shape, seed=0), STAGES[stage]
    return [run_view(*checker.watch(watched, name)) for name in watched.scenarios_of()]


def file_text(data: str) -> str:
    """An opened file, from base64, with the editor's line ends."""
    return read_source(b64decode(data)).replace("\r\n", "\n").replace("\r", "\n")


def script(source: str, shape: Shape) -> str:
    return export.script(source, shape)
