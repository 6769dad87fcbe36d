"""The debugger: a run's timeline, and beside it the same run with something changed."""

from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from agent_learning import actions, artifact
from agent_learning.agent import AgentConfig
from agent_learning.audit import audit
from agent_learning.grading.exercise import Finding
from agent_learning.grading.typed_number import whole_number
from agent_learning.history import Event
from agent_learning.messages import Message, Refusal, printable, quoted
from agent_learning.page import agent_lines
from agent_learning.page.timeline import Plan, Timeline, record
from agent_learning.scenario import Setup
from agent_learning.schema import same_json
from agent_learning.view.diagram import state_diagram

__all__ = ["inspect"]

Form = Mapping[str, str]


@dataclass(frozen=True)
class Parting:
    step: int
    ending: bool  # True if the events agree up to that step
    text: Message


@dataclass(frozen=True)
class SetupView:
    fixture: str
    fault: str | None
    config: AgentConfig


@dataclass(frozen=True)
class Inspection:
    source: Sequence[str]
    diagram: str
    setup: SetupView
    timelines: list[Timeline]  # the run, and then the changed run if there is one
    parting: Parting | None
    notices: list[Finding]


def inspect(source: Form, change: Form | None = None) -> Inspection:
    """`source` holds an `artifact` in base64, or a `fixture` and a `fault`. It also holds both
    budgets, unless an artifact is to keep its own.

    `change` holds both budgets and, to replace one action, its `step` and the `action` as JSON.
    """
    plan, notices = _opened(source) if "artifact" in source else (_chosen(source), [])
    timeline, trace = record(plan)
    timelines, parting = [timeline], None
    if change is not None:
        other, other_trace = record(_changed(plan, change, len(trace)))
        timelines.append(other)
        parting = _parting(timeline, trace, other, other_trace)
    setup = SetupView(plan.setup.fixture, plan.setup.fault, plan.setup.config)
    return Inspection(agent_lines.source(), state_diagram(), setup, timelines, parting, notices)


def _chosen(form: Form) -> Plan:
    return Plan(Setup(form["fixture"], form["fault"] or None, _budgets(form)))


def _opened(form: Form) -> tuple[Plan, list[Finding]]:
    """A file's observations are not trusted: its actions are dispatched again."""
    opened = artifact.read(b64decode(form["artifact"]))
    player = opened.document["evidence"]["model_adapter"]
    notices = [Finding(None, Message("debugger.opened", player=printable(player, 80)))]
    for check in audit(opened):
        if check.name == "replay" and not check.passed:
            notices.append(Finding(False, Message("debugger.untrue", reason=check.message)))
    setup, own = opened.setup, opened.setup.config
    if "max_steps" in form and _budgets(form) != own:
        setup = replace(setup, config=_budgets(form))
        notices.append(Finding(None, Message("debugger.other_budgets", **vars(own))))
    recorded = dict(enumerate(event["action"] for event in opened.trace))
    return Plan(setup, recorded, player == artifact.evidence()["model_adapter"]), notices


def _changed(plan: Plan, change: Form, length: int) -> Plan:
    given = dict(plan.given)
    if change["step"].strip():
        step = _whole_number("step", change["step"])
        if not 1 <= step <= length + 1:
            raise Refusal("debugger.no_such_step", step=step, last=length + 1)
        if plan.has_adapter:  # It would react to the change, so its later actions no longer hold.
            given = {index: action for index, action in given.items() if index < step}
        given[step - 1] = actions.from_text(change["action"])
    return replace(plan, setup=replace(plan.setup, config=_budgets(change)), given=given)


def _parting(
    one: Timeline, trace: list[Event], other: Timeline, other_trace: list[Event]
) -> Parting:
    """The step at which the two runs first differ, if they do."""
    for step, events in enumerate(zip(trace, other_trace, strict=False), 1):
        if not same_json(*events):
            return Parting(step, False, Message("debugger.differ", step=step))
    step = min(len(trace), len(other_trace))
    same = len(trace) == len(other_trace) and one.termination == other.termination
    text = Message("debugger.same" if same else "debugger.end_differently", step=step)
    return Parting(step, True, text)


def _budgets(form: Form) -> AgentConfig:
    return AgentConfig(*(_whole_number(name, form[name]) for name in ("max_steps", "max_retries")))


def _whole_number(name: str, text: str) -> int:
    if (number := whole_number(text)) is None:
        raise Refusal("debugger.not_a_number", name=name, found=quoted(text))
    return number
