"""What a check returns. It holds no path of this machine and nothing that depends on Python's
version, so `to_json(report, lang)` is the same in the page and in a terminal.
"""

from dataclasses import dataclass
from typing import Literal

from agent_learning.messages import Message
from agent_learning.workshop.host import Json


@dataclass(frozen=True)
class Question:
    """One call of `host.approve`."""

    text: str
    approved: bool


@dataclass(frozen=True)
class HostCall:
    """One call of `host.ask`, `host.run` or an MCP server, and what it returned."""

    call: str
    returned: str


@dataclass(frozen=True)
class Exchange:
    """One call of `host.send`, and what the agent did between it and the next."""

    request: Json
    request_bytes: int
    # 200 with the model's reply, 400 with the server's error, or 0 if the check ended here.
    status: int
    reply: Json | None
    questions: list[Question]
    printed: str
    host_calls: list[HostCall]


@dataclass(frozen=True)
class Conversation:
    """One run of the agent, against one scenario or a real model."""

    scenario: str
    title: Message
    task: str
    max_turns: int
    max_request_bytes: int
    # What the agent printed before its first request.
    printed: str
    exchanges: list[Exchange]
    # The value that `run_agent` returned, as Python writes it.
    returned: str | None
    traceback: str | None


@dataclass(frozen=True)
class Mark:
    """Where it went wrong: in a request, in the reply to one, or in how the run ended."""

    part: Literal["request", "reply", "end"]
    # Indexes from 0: into `exchanges`, and into that request's `messages`.
    exchange: int | None = None
    message: int | None = None
    # The line of the learner's file, if it raised or never ended.
    line: int | None = None


@dataclass(frozen=True)
class Failure:
    sentence: Message
    mark: Mark
    conversation: Conversation


@dataclass(frozen=True)
class StageResult:
    """Only the first stage that fails has a `failure`. Those after it are not run."""

    stage: int
    passed: bool
    failure: Failure | None


@dataclass(frozen=True)
class Report:
    passed: bool
    stages: list[StageResult]

    @property
    def failure(self) -> Failure | None:
        return next((stage.failure for stage in self.stages if stage.failure), None)
