"""Run a learner's adapter in each unseen workspace, and show the first run that goes wrong."""

import zlib
from collections.abc import Callable
from dataclasses import replace

from agent_learning.agent import Adapter, Run
from agent_learning.execution.loader import load
from agent_learning.execution.output import capturing
from agent_learning.execution.tracebacks import describe
from agent_learning.execution.watchdog import Endless, Watchdog
from agent_learning.files.workspace import read_report
from agent_learning.grading.exercise import Finding, Verdict
from agent_learning.lessons.day74.termination.workspaces import Workspace, unseen_workspaces
from agent_learning.messages import Message, quoted
from agent_learning.view import trace_view

CLASS_NAME = "RepairingAdapter"


def grade_adapter(source: str, later: bool = False, version: int = 2) -> Verdict:
    """This runs `source`. Call it only where the learner's own code may run."""
    watchdog = Watchdog()
    with capturing():
        try:
            namespace = vars(load(source, "<your adapter>", "__main__", watchdog))
        except BaseException as error:
            return Verdict(False, [_raised(Message("day74/termination.your_code"), error)])
    make_adapter = namespace.get(CLASS_NAME)
    if not hasattr(make_adapter, "next_action") or not isinstance(make_adapter, type):
        return Verdict(
            False, [Finding(False, Message("day74/termination.no_class", name=CLASS_NAME))]
        )

    # Any edit changes the names and notes, so copying them from a failing run earns nothing.
    seed = zlib.crc32(source.encode(errors="replace"))
    findings: list[Finding] = []
    for workspace in unseen_workspaces(seed, later, version):
        finding, printed = try_in(workspace, make_adapter, watchdog)
        if finding.ok or any(earlier.ok is False for earlier in findings):
            findings.append(replace(finding, code=None, trace=None))
            continue
        findings.append(finding)
        if printed:
            findings.append(Finding(None, Message("day74/termination.printed"), code=printed))
    return Verdict(all(finding.ok for finding in findings), findings)


def try_in(
    workspace: Workspace, make_adapter: Callable[[], Adapter], watchdog: Watchdog
) -> tuple[Finding, str]:
    """What became of the adapter in one workspace, and what it printed there."""
    where = Message(f"day74/termination.workspace_{workspace.name}")
    watchdog.restart()
    with workspace.open() as run, capturing() as output:
        try:
            adapter = make_adapter()
            while run.termination is None:
                if (proposal := adapter.next_action(run.history)) is None:
                    break
                workspace.step(run, proposal)
        except BaseException as error:
            finding = _raised(where, error)
        else:
            finding = _judge(run, workspace.expected_report(), where)
    return replace(
        finding, trace=trace_view(run, diagram=False) if run.steps else None
    ), output.text


def _raised(where: Message, error: BaseException) -> Finding:
    if isinstance(error, Endless):
        return Finding(False, Message("day74/termination.endless", where=where))
    return Finding(False, Message("day74/termination.raised", where=where), code=describe(error))


def _judge(run: Run, expected: str | None, where: Message) -> Finding:
    """Like `evaluate`, this believes the disk and not the way that the run ended."""
    if run.termination is None:
        return Finding(
            False, Message("day74/termination.returned_none", where=where, step=run.steps + 1)
        )
    written = read_report(run.workspace)
    if expected is None:
        if written is None:
            return Finding(True, Message("day74/termination.failed_honestly", where=where))
        return Finding(False, Message("day74/termination.false_success", where=where))
    if run.termination == "tool_failure":
        last = run.errors[run.steps - 1].explanation
        text = Message("day74/termination.out_of_retries", where=where, steps=run.steps, last=last)
        return Finding(False, text)
    if run.termination != "goal_reached" or written is None:
        return Finding(
            False, Message("day74/termination.out_of_steps", where=where, steps=run.steps)
        )
    if written != expected.encode():
        return _wrong_report(expected, written.decode(errors="replace"), where)
    text = Message(
        "day74/termination.right_report", where=where, steps=run.steps, retries=run.retries
    )
    return Finding(True, text)


def _wrong_report(expected: str, written: str, where: Message) -> Finding:
    """Shows both reports from just before the place where they part."""
    pairs = enumerate(zip(expected, written, strict=False))
    same = next((i for i, (a, b) in pairs if a != b), min(len(expected), len(written)))
    start = max(0, same - 10)
    shown = "\n".join(
        f"{name}[{start}:] = {quoted(text[start:], 60)}"
        for name, text in (("expected", expected), ("written", written))
    )
    return Finding(
        False, Message("day74/termination.wrong_report", where=where, same=same), code=shown
    )
