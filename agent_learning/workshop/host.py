"""What `run_agent` is given: a model to ask, a folder to work in, a person, and two limits."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

Json = dict[str, Any]

MAX_TURNS = 20
MAX_REQUEST_BYTES = 100_000


class Tests(TypedDict):
    passed: bool
    output: str


class Ran(TypedDict):
    code: int
    output: str


class HTTPError(Exception):
    """A request got no usable reply. This is the only error that `send` raises, in every host."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(f"{status}: {reason}")
        self.status = status


class OutOfTurns(BaseException):
    """Ends an agent that ignores `max_turns`. Not an Exception, so a retry does not catch it."""


def size(body: object) -> int:
    """What `max_request_bytes` limits."""
    return len(json.dumps(body, ensure_ascii=False).encode(errors="replace"))


def no_programs(argv: list[str]) -> Ran:
    return {"code": 127, "output": "No program can be run here."}


@dataclass(kw_only=True)
class Host:
    """The check, the terminal, the page and an exported script differ in what they hand in."""

    send: Callable[[Json], Json]
    workspace: Path
    approve: Callable[[str], bool]
    run_tests: Callable[[], Tests]
    max_turns: int = MAX_TURNS
    max_request_bytes: int = MAX_REQUEST_BYTES
    ask: Callable[[str], str] | None = None
    history: list[Json] = field(default_factory=list)
    run: Callable[[list[str]], Ran] = no_programs
    allowed_commands: list[list[str]] = field(default_factory=list)
    servers: dict[str, Callable[[str, Json], Json]] = field(default_factory=dict)


@dataclass
class LimitedSender:
    """A real model's `send`. It holds the agent to both limits, since requests cost money."""

    # Adds the model's name to a request, posts it, and returns the reply.
    post: Callable[[Json], Json]
    max_turns: int = MAX_TURNS
    max_request_bytes: int = MAX_REQUEST_BYTES
    sent: int = field(default=0, init=False)

    def __call__(self, body: Json) -> Json:
        if self.sent >= self.max_turns:
            raise OutOfTurns
        self.sent += 1
        if size(body) > self.max_request_bytes:
            raise HTTPError(400, f"{size(body)} bytes is over {self.max_request_bytes}.")
        # Copies, so that what the agent does to its messages later cannot change a recording.
        reply: Json = json.loads(json.dumps(self.post(json.loads(json.dumps(body)))))
        return reply
