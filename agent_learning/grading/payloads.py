"""Send one payload through the real layers, on the demonstration notes."""

from dataclasses import dataclass

from agent_learning.actions import ToolError, from_text
from agent_learning.history import Event
from agent_learning.messages import Message
from agent_learning.scenario import Setup, fresh_run

FIXTURE = "demo-notes"


@dataclass(frozen=True)
class Trial:
    """The event that a payload makes, and the refusal behind it if it failed."""

    event: Event
    error: ToolError | None

    @property
    def explanation(self) -> Message:
        return self.error.explanation if self.error else Message("inspector.accepted")


def send(proposal: object) -> Trial:
    """Make `proposal` the first step of a fresh run."""
    with fresh_run(Setup(FIXTURE)) as run:
        run.step(proposal)
    return Trial(run.history[0], run.errors.get(0))


def send_text(text: str) -> Trial:
    return send(from_text(text))
