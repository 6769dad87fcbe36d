"""The model panel, and the recordings that the course ships."""

from functools import cache
from html import escape
from pathlib import Path

from agent_learning.page.model import PANELS, Panel, replay
from agent_learning.wire import recording
from site_hooks.plugin import current_page
from site_hooks.plugin.elements import element
from site_hooks.plugin.macros.runs import trace_element
from site_hooks.plugin.tables import code, table
from site_hooks.plugin.words import translator
from site_hooks.tooling.live.record import PLANS

__all__ = ["model_panel", "recorded_trace", "recordings_table"]

t = translator(Path(__file__).with_suffix(".json"))

_FIRST_COMMANDS = {
    "evaluate": "evaluate --fixture demo-notes --max-steps 8",
    "task": "evaluate --task stock.py",
    "fix-tests": "lab fix-tests",
    "react": "lab react 'What is the population of the capital of Velmo Island?'",
}
_TRANSLATED = {("react", "ja"): "lab react 'ベルモ島の首都の人口は？'"}


def model_panel(panel: Panel = "evaluate", command: str = "", *, to_replay: bool = True) -> str:
    """Drive one of `PANELS` with a recording, a server or a chatbot.

    The recordings are in English. Unless the page is about them (`to_replay`), a panel with a
    question in the page's own language starts with that.
    """
    start, own_task = PANELS[panel][0], panel == "task"
    offered = [
        {"name": name, "command": recorded.command.line(), "model": recorded.settings.model}
        for name, recorded in _shipped().items()
        if list(recorded.command.task[: len(start)]) == start
        and ("--task" in recorded.command.task) == own_task
    ]
    fallback = f"<p>{escape(t('no_script'))}</p>"
    translated = _TRANSLATED.get((panel, current_page.language()), "")
    return element(
        "al-model",
        fallback,
        panel=panel,
        command=command or translated or _FIRST_COMMANDS[panel],
        recordings=offered,
        isTranslated=bool(translated),
        toReplay=to_replay,
    )


def recorded_trace(name: str, *, succeeds: bool) -> str:
    """A recording of the notes task, replayed at build time. `succeeds` is what the page claims."""
    outcome = replay("evaluate", recording.shipped(name).command.line(), name)
    if not outcome.view or outcome.scores.get("outcome_passed") is not succeeds:
        raise ValueError(
            f"{name} no longer replays as this page says. "
            f"Record it again: python course.py test-live --record {name}"
        )
    return trace_element(outcome.view)


def recordings_table() -> str:
    """Each recording's model and settings, and nothing of how it went."""
    rows = [
        [
            code(name),
            recorded.settings.model,
            code(recorded.settings.mode) if _offers_tools(recorded) else t("plain_text"),
            f"{recorded.settings.temperature:g}",
            recorded.settings.max_tokens,
        ]
        for name, recorded in _shipped().items()
    ]
    header = [t("name"), t("model"), t("mode"), "temperature", t("max_tokens")]
    return table(header, rows)


def _offers_tools(recorded: recording.Recording) -> bool:
    """A ReAct recording has a mode too, and none of its requests uses it."""
    declared = ({"tools", "response_format"} & each.request.keys() for each in recorded.exchanges)
    return recorded.settings.mode == "text" or any(declared)


@cache
def _shipped() -> dict[str, recording.Recording]:
    return {name: recording.shipped(name) for name in PLANS}
