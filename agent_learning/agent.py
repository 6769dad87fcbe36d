"""A tool-using agent, small enough to read in one sitting.

A model cannot do anything. It can only propose an action. The harness checks the proposal,
runs it, shows the model what happened, and decides whether to go on. The tools, the goal and the
check belong to the task: fixtures.py has three. From top to bottom:

    AgentConfig                 the two budgets
    DeterministicModelAdapter   plays the model
    _tool_call                  validates one action and executes it
    Run, run_task               the loop
    evaluate                    grades the run afterwards, believing nothing it was told
"""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Protocol

from agent_learning.actions import (
    ERROR_CODES,
    TOOL_ERROR,
    Action,
    ToolError,
    as_recorded,
    read_action,
)
from agent_learning.files.workspace import StrPath
from agent_learning.fixtures import task_of
from agent_learning.history import Event, History
from agent_learning.messages import Refusal, quoted
from agent_learning.task import Task
from agent_learning.tools import MAX_REPORT_BYTES, TOOLS, Tool, find_tool

ALLOWED_TOOLS = tuple(TOOLS)


@dataclass(frozen=True)
class AgentConfig:
    """How many steps a run may take, and how many failures it may survive."""

    max_steps: int = 6
    max_retries: int = 2

    def __post_init__(self) -> None:
        for name, least in (("max_steps", 1), ("max_retries", 0)):
            budget = getattr(self, name)
            if type(budget) is not int or budget < least:  # isinstance would let True through
                raise Refusal("input.bad_budget", name=name, least=least, found=quoted(budget))


# The model


class Adapter(Protocol):
    """Anything that looks at the history and proposes what to do next."""

    def next_action(self, history: list[Event]) -> object: ...


FAULTS = (
    "invalid_arguments",
    "unknown_tool",
    "oversize_report",
    "wrong_report",
    "missing_note",
    "loop",
)


class DeterministicModelAdapter:
    """A stand-in for a model. It remembers nothing: the same history gives the same action."""

    fault: str | None = None

    def __init__(self, fault: str | None = None) -> None:
        if fault is not None and fault not in FAULTS:
            raise Refusal("input.unknown_fault", name=quoted(fault), known=", ".join(FAULTS))
        self.fault = fault

    def next_action(self, history: list[Event]) -> Action:
        """List the notes, read each one, then write what was read."""
        if mistake := self._mistake(history):
            return mistake

        listings = successes(history, "list_notes")
        if not listings:
            return call("list_notes")

        read = {note["filename"]: note["content"] for note in successes(history, "read_note")}
        filenames = listings[-1]["files"]
        for filename in filenames:
            if filename not in read:
                return call("read_note", filename=filename)

        contents = [read[filename] for filename in filenames]
        return call("write_report", content=self._report(contents, history))

    def _mistake(self, history: list[Event]) -> Action | None:
        """The wrong action that a fault puts in place of the right one."""
        if self.fault == "invalid_arguments" and not history:
            return call("read_note", filename="../outside.txt")
        if self.fault == "unknown_tool" and not history:
            return call("search_notes")
        if self.fault == "missing_note":
            return call("read_note", filename="missing.txt")
        if self.fault == "loop":
            return call("list_notes")
        return None

    def _report(self, contents: list[str], history: list[Event]) -> str:
        """The notes joined together, unless a fault spoils them."""
        if self.fault == "wrong_report":
            return "".join(contents[:1])
        errors = [event["observation"].get("error") for event in history]
        if self.fault == "oversize_report" and "size_limit" not in errors:
            return "x" * (MAX_REPORT_BYTES + 1)
        return "".join(contents)


def call(name: str, /, **arguments: object) -> Action:
    """An action: the name of a tool, and its arguments."""
    return {"name": name, "arguments": arguments}


def successes(history: list[Event], tool: str) -> list[dict[str, Any]]:
    """What `tool` returned each time that it worked."""
    calls = [event for event in history if event["action"]["name"] == tool]
    return [event["observation"] for event in calls if event["observation"]["ok"]]


# The harness


def _tool_call(
    action: object,
    workspace: StrPath,
    explain: Callable[[ToolError], object] | None = None,
    tools: Mapping[str, Tool] = TOOLS,
) -> dict[str, Any]:
    """Validate an action and execute it. A bad one gets an observation too, never a crash."""
    try:
        checked = read_action(action)  # Is it JSON, with a name?
        tool = find_tool(checked["name"], tools)  # Is there such a tool?
        tool.check(checked["arguments"])  # Do the arguments fit its schema?
        return {"ok": True, **tool.run(workspace, **checked["arguments"])}
    except ToolError as error:
        if explain:
            explain(error)
        return {"ok": False, "error": error.code}


def termination_of(goal: bool, steps: int, retries: int, config: AgentConfig) -> str | None:
    """Why the run ends after this step, or None to go on. In a tie the earlier rule wins."""
    if goal:
        return "goal_reached"
    if retries > config.max_retries:
        return "tool_failure"
    if steps >= config.max_steps:
        return "step_budget"
    return None


# The status that each termination gives the result.
STATUS_OF = {
    "goal_reached": "completed",
    "tool_failure": "failed",
    "step_budget": "budget_exhausted",
}


@dataclass
class RunResult:
    """What a finished run says about itself."""

    task_id: str
    status: str
    answer: str | None
    trace: list[Event]
    steps: int
    retries: int
    termination: str

    def to_dict(self) -> dict[str, Any]:
        return deepcopy(vars(self))


class Run:
    """One run of the loop. An adapter, a person's click or a replay can supply each action."""

    def __init__(
        self, task_id: Task | str, workspace: StrPath, config: AgentConfig | None = None
    ) -> None:
        self.task = task_of(task_id)  # An unknown name is refused before any tool runs.
        self.task_id = self.task.id
        self.workspace = workspace
        self.config = config or AgentConfig()
        self.steps = 0
        self.retries = 0
        self.termination: str | None = None
        self.errors: dict[int, ToolError] = {}  # Why an event failed. Not part of the trace.
        self._history = History()

    @property
    def history(self) -> list[Event]:
        """The events so far, as copies: the model may read the record but not rewrite it."""
        return self._history.lend()

    def step(self, proposal: object) -> None:
        """Dispatch one action, record its observation, and decide whether to go on."""
        if self.termination:
            raise RuntimeError(f"the run has already ended on {self.termination}")
        action = as_recorded(proposal)
        observation = _tool_call(
            proposal, self.workspace, self._keep_explanation, self.task.toolbox
        )
        self._history.events.append({"action": action, "observation": observation})

        self.steps += 1
        if not observation["ok"]:
            self.retries += 1  # Over the whole run: a success does not reset it.
        goal = action["name"] == self.task.goal and observation["ok"]
        self.termination = termination_of(goal, self.steps, self.retries, self.config)

    def drive(self, adapter: Adapter) -> RunResult:
        """The control loop: ask, act, observe, until a termination fires."""
        while self.termination is None:
            proposal = adapter.next_action(self.history)
            self.step(proposal)
        return self.result()

    def result(self) -> RunResult:
        if self.termination is None:
            raise RuntimeError("the run has not ended")
        answer = self.task.answer if self.termination == "goal_reached" else None
        status, trace = STATUS_OF[self.termination], deepcopy(self._history.events)
        return RunResult(
            self.task_id, status, answer, trace, self.steps, self.retries, self.termination
        )

    def _keep_explanation(self, error: ToolError) -> None:
        self.errors[self.steps] = error


def run_task(
    task_id: Task | str, workspace: StrPath, adapter: Adapter, config: AgentConfig | None = None
) -> RunResult:
    """Let `adapter` work on a task until it reaches the goal or runs out of a budget."""
    return Run(task_id, workspace, config).drive(adapter)


# The grader

DIMENSIONS = (
    "outcome_passed",
    "tool_behavior_passed",
    "budget_passed",
    "failure_handling_passed",
)


def evaluate(
    results: Iterable[RunResult], workspace: StrPath, task: Task | None = None
) -> dict[str, Any]:
    """Score runs on four dimensions, from their traces and from what is really on disk."""
    scores = [_score(result, workspace, task or task_of(result.task_id)) for result in results]
    passes = {dimension: sum(score[dimension] for score in scores) for dimension in DIMENSIONS}
    return {"scores": scores, "metrics": {"tasks": len(scores), **passes}}


def _score(result: RunResult, workspace: StrPath, task: Task) -> dict[str, Any]:
    trace, termination = result.trace, result.termination
    names = [event["action"]["name"] for event in trace]
    errors = [e["observation"].get("error") for e in trace if not e["observation"]["ok"]]
    # Without the goal in this trace, a right report would be left over from some other run.
    reached = bool(successes(trace, task.goal))
    return {
        "task_id": result.task_id,
        "outcome_passed": reached and task.passes(workspace, result),  # It reads the disk again.
        "tool_behavior_passed": bool(names) and all(name in task.toolbox for name in names),
        "budget_passed": termination != "step_budget" and result.steps == len(trace),
        "failure_handling_passed": (
            result.retries == len(errors)
            and all(error in (*ERROR_CODES, TOOL_ERROR) for error in errors)
            and (not errors or termination in ("goal_reached", "tool_failure"))
        ),
    }
