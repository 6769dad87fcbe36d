"""Which line of agent.py is at work in each state, found in the source as it is now."""

from functools import cache
from pathlib import Path

from agent_learning import agent
from agent_learning.actions import ToolError

_LANDMARKS = {
    "IDLE": "self.steps = 0",
    "MODEL_REQUEST": "adapter.next_action(",
    "ACTION_PROPOSED": "self.step(proposal)",
    "TOOL_DISPATCH": "tool.run(",
    "OBSERVATION": ".events.append(",
}


@cache
def source() -> list[str]:
    return Path(agent.__file__).with_name("agent.py").read_bytes().decode().splitlines()


def state_lines(termination: str | None) -> dict[str, int]:
    """Line numbers by state. A run's end is shown at the rule that fired."""
    ending = {"TERMINATE": f'return "{termination}"'} if termination else {}
    return {state: _line_with(code) for state, code in (_LANDMARKS | ending).items()}


def refusing_line(error: ToolError | None) -> int | None:
    """The line of the dispatcher at which a failed action was really stopped."""
    return error.__traceback__.tb_lineno if error and error.__traceback__ else None


def _line_with(code: str) -> int:
    for number, line in enumerate(source(), 1):
        if code in line:
            return number
    raise LookupError(f"agent.py no longer holds {code!r}: update the debugger's landmarks")
