"""A run laid out for a person: the data that the page's trace view plays and `show` prints.

Values are already text here. JavaScript would print 1.0 as 1 and round a large integer.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent_learning.actions import ToolError
from agent_learning.agent import STATUS_OF, AgentConfig, Run
from agent_learning.artifact import Artifact
from agent_learning.audit import replay
from agent_learning.history import Event
from agent_learning.messages import Message, printable
from agent_learning.view.diagram import state_diagram

MAX_SHOWN = 600  # characters of one call or observation; the artifact has the rest
_LONG_REPEAT = re.compile(r"([^\\])(?<!\1\1)\1{99,}+")


@dataclass(frozen=True)
class Detail:
    """Longer text that opens under an event, such as the request that led to it."""

    label: Message | str
    text: str


@dataclass(frozen=True)
class EventView:
    title: Message | str
    ok: bool
    result: str
    counts: Sequence[int] = ()  # after this event, one for each of the view's budgets
    note: Message | str | None = None
    details: Sequence[Detail] = ()
    said: Message | str | None = None  # the model's own words, which come before its call


@dataclass(frozen=True)
class Budget:
    name: Message | str
    limit: int


@dataclass(frozen=True)
class Ending:
    name: str
    ok: bool
    detail: Message | str


@dataclass(frozen=True)
class TraceView:
    events: Sequence[EventView]
    budgets: Sequence[Budget] = field(default_factory=list)
    ending: Ending | None = None  # None while the run goes on
    diagram: str | None = None  # from diagram.state_diagram()


def one_line(value: object) -> str:
    """A JSON value on one line, cut if it is very long."""
    text = json.dumps(value, ensure_ascii=False)
    return printable(_LONG_REPEAT.sub(_counted, text), MAX_SHOWN)


def _counted(repeat: re.Match[str]) -> str:
    return f"{repeat[1] * 8}…(×{len(repeat[0]):,})"


def call_text(action: Mapping[str, Any]) -> str:
    """An action written as a call: read_note(filename="a.txt")."""
    name, arguments = action.get("name"), action.get("arguments")
    if not (isinstance(name, str) and name.isidentifier() and isinstance(arguments, dict)):
        return one_line(action)
    listed = ", ".join(f"{key}={one_line(value)}" for key, value in arguments.items())
    return printable(f"{name}({listed})", MAX_SHOWN)


def trace_view(run: Run, *, diagram: bool = True) -> TraceView:
    """The view of a run, finished or not."""
    status = STATUS_OF.get(run.termination or "")
    return _view(run.history, run.errors, run.config, run.termination, status, diagram)


def artifact_view(artifact: Artifact) -> TraceView:
    """The view of what a file says. Explanations are not stored, so a replay recovers them."""
    errors: dict[int, ToolError] = {}
    if artifact.setup.own != "absent":
        run, _ = replay(artifact)
        replayed = run.history
        errors = {i: error for i, error in run.errors.items() if replayed[i] == artifact.trace[i]}
    termination, status = artifact.result["termination"], artifact.result["status"]
    return _view(artifact.trace, errors, artifact.setup.config, termination, status, True)


def _view(
    trace: Sequence[Event],
    errors: Mapping[int, ToolError],
    config: AgentConfig,
    termination: str | None,
    status: str | None,
    diagram: bool,
) -> TraceView:
    events, retries = [], 0
    for index, event in enumerate(trace):
        ok = event["observation"]["ok"]
        retries += not ok
        result = one_line({"ok": ok, **event["observation"]})
        note = errors[index].explanation if index in errors else None
        events.append(EventView(call_text(event["action"]), ok, result, (index + 1, retries), note))
    ending = None
    if termination is not None:
        detail = f"status: {printable(str(status), 80)}"
        ending = Ending(printable(termination, 80), termination == "goal_reached", detail)
    budgets = [Budget("steps", config.max_steps), Budget("retries", config.max_retries)]
    return TraceView(events, budgets, ending, state_diagram() if diagram else None)
