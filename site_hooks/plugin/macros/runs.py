"""Real runs of the harness, made while the page is built."""

from collections.abc import Sequence
from html import escape
from typing import Any

from agent_learning import scenario
from agent_learning.agent import AgentConfig, Run, RunResult
from agent_learning.task import Task
from agent_learning.view import TraceView, diagram, trace_view
from site_hooks.plugin.elements import element
from site_hooks.plugin.words import spoken

__all__ = ["defaults", "run", "state_diagram", "trace"]

defaults = AgentConfig()


def run(fixture: Task | str, **options: Any) -> RunResult:
    """A result, for numbers in prose: `{{ run("demo-notes", fault="loop").steps }}`."""
    return _play(fixture, **options).result()


def trace(fixture: Task | str, *, autoplay: bool = False, **options: Any) -> str:
    """A run that the reader plays event by event. Takes the options of `run`."""
    return trace_element(trace_view(_play(fixture, **options)), autoplay=autoplay)


def trace_element(view: TraceView, *, autoplay: bool = False) -> str:
    """The trace view, which without JavaScript is a plain list of the events."""
    events = "".join(
        f"<li><code>{escape(spoken(event.title))}</code><br>"
        f"→ <code>{escape(event.result)}</code></li>"
        for event in view.events
    )
    fallback = f"<ol>{events}</ol>"
    if ending := view.ending:
        fallback += f"<p><code>{escape(ending.name)}</code> ({escape(spoken(ending.detail))})</p>"
    return element("al-trace", fallback, view=view, autoplay=autoplay)


def state_diagram() -> str:
    return f'\n<div class="course-figure">{diagram.state_diagram()}</div>\n'


def _play(
    fixture: Task | str,
    fault: str | None = None,
    max_steps: int = defaults.max_steps,
    max_retries: int = defaults.max_retries,
    script: Sequence[object] | None = None,
) -> Run:
    return scenario.play(
        scenario.Setup.of(fixture, fault, AgentConfig(max_steps, max_retries)), script
    )
