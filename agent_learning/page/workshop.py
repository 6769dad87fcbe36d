"""The workshop's page. `check` and `watch` run the learner's code, so only a sandbox calls them."""

from base64 import b64decode
from dataclasses import dataclass
from typing import Literal

from agent_learning.conversations.view import ConversationView
from agent_learning.lessons.workshop import rounds
from agent_learning.messages import Message, language
from agent_learning.workshop import export, grader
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
    report = rounds.check(source, stage, round_name, shape)
    held = [result.stage for result in report.stages if result.passed]
    failed = None
    if failure := report.failure:
        conversation = run_view(failure.conversation, failure)
        unread = is_unread(failure)
        failed = Failed(len(held) + 1, failure.sentence, failure.mark.line, conversation, unread)
    return Checked(held, failed, grader.as_json(report, language.get()))


def watch(source: str, stage: int, shape: Shape) -> list[ConversationView]:
    """Every scenario of one stage."""
    return [run_view(*grader.watch(source, name, shape)) for name in grader.scenario_names(stage)]


def file_text(data: str) -> str:
    """An opened file, from base64, with the editor's line ends."""
    return read_source(b64decode(data)).replace("\r\n", "\n").replace("\r", "\n")


def script(source: str, shape: Shape) -> str:
    return export.script(source, shape)
