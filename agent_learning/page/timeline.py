"""A run recorded after every step, so that the debugger can go back as well as forward."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from agent_learning.agent import STATUS_OF, AgentConfig, DeterministicModelAdapter, Run
from agent_learning.files.workspace import NOTES_FOLDER, REPORT, read_report
from agent_learning.fixtures import notes_of
from agent_learning.history import Event
from agent_learning.messages import Message
from agent_learning.page import agent_lines
from agent_learning.scenario import Setup, fresh_run
from agent_learning.view import call_text, one_line


@dataclass(frozen=True)
class Plan:
    """Who chooses each action: first `given`, by index, and then the adapter if there is one."""

    setup: Setup
    given: Mapping[int, object] = field(default_factory=dict)
    has_adapter: bool = True


@dataclass(frozen=True)
class Step:
    """One event, and the counters and files that it left behind."""

    call: str
    action: str  # the whole action as JSON, to start an edit from
    event: str  # as the model is shown it
    ok: bool
    explanation: Message | None
    refused_at: int | None  # a line of agent.py
    steps: int
    retries: int
    written: dict[str, str]


@dataclass(frozen=True)
class Timeline:
    config: AgentConfig
    files: dict[str, str]
    lines: dict[str, int]
    steps: Sequence[Step]
    termination: str | None  # None if the given actions ran out first
    status: str | None


def record(plan: Plan) -> tuple[Timeline, list[Event]]:
    """Play the plan on the real loop. Gives its timeline and its trace."""
    adapter = DeterministicModelAdapter(plan.setup.fault)
    steps = []
    history: list[Event] = []
    with fresh_run(plan.setup) as run:
        while run.termination is None and (run.steps in plan.given or plan.has_adapter):
            given = run.steps in plan.given
            run.step(plan.given[run.steps] if given else adapter.next_action(history))
            history = run.history
            steps.append(_latest_step(run, history[-1]))
    notes = sorted(notes_of(plan.setup.fixture).items())
    timeline = Timeline(
        config=run.config,
        files={f"{NOTES_FOLDER}/{name}": text for name, text in notes},
        lines=agent_lines.state_lines(run.termination),
        steps=steps,
        termination=run.termination,
        status=STATUS_OF.get(run.termination or ""),
    )
    return timeline, history


def _latest_step(run: Run, event: Event) -> Step:
    error = run.errors.get(run.steps - 1)
    action, observation = event["action"], event["observation"]
    # No other tool changes a file, and a look at the disk costs as much as a third of a step.
    report = read_report(run.workspace) if action["name"] == "write_report" else None
    return Step(
        call=call_text(action),
        action=json.dumps(action, ensure_ascii=False),
        event=f'{{"action": {one_line(action)},\n "observation": {one_line(observation)}}}',
        ok=observation["ok"],
        explanation=error.explanation if error else None,
        refused_at=agent_lines.refusing_line(error),
        steps=run.steps,
        retries=run.retries,
        written={} if report is None else {REPORT: report.decode()},
    )
