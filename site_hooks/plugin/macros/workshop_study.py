"""The workshop's study. Figures come from each recording's report, which a test keeps true."""

import json
from dataclasses import replace
from functools import cache, partial
from html import escape
from pathlib import Path

from agent_learning.cli.workshop.compare import program
from agent_learning.conversations.view import Sent, exchanges_view
from agent_learning.labs.fix_tests.runner import run_here
from agent_learning.lessons.workshop.study import task_file
from agent_learning.lessons.workshop.study.ladder import RUNGS, difference, report_file, rung, title
from agent_learning.lessons.workshop.study.trials import Bench, trials
from agent_learning.wire import recording, relay
from agent_learning.wire.parts import Json
from site_hooks.plugin import fences
from site_hooks.plugin.macros.conversations import drawn
from site_hooks.plugin.tables import fence, table
from site_hooks.plugin.words import spoken, translator

__all__ = [
    "rung",
    "rung_chart",
    "rung_conversation",
    "rung_difference",
    "rung_table",
    "rung_trials",
    "showcase_run",
    "study_tasks",
    "task_files",
]

t = translator(Path(__file__).with_suffix(".json"))

# The chart, in SVG units: a label above each interval, and the scale from LEFT to RIGHT.
WIDTH, LEFT, RIGHT, ROW = 400, 16, 340, 42

study_tasks = cache(task_file.shipped)


def task_files(tasks: str, name: str) -> str:
    """The files of one task, as the model finds them."""
    files = next(each for each in study_tasks(tasks) if each.name == name).files
    return "\n".join(
        fence("python", text, title=f"{fences.FRAGMENT}: {path}") for path, text in files.items()
    )


def rung_difference(lower: str, upper: str) -> str:
    lost, gained, p_value = difference(lower, upper)
    p = "&lt; 0.001" if p_value < 0.001 else f"= {p_value:.2g}"
    return t("difference", gained=gained, lost=lost, p=p)


def rung_table(*keys: str) -> str:
    costs = ("calls", "tokens_in", "tokens_out")
    rows = [
        [_title(key), _mended(key), *(f"{rung(key)[cost]:,}" for cost in costs)] for key in keys
    ]
    return table([rung(keys[0])["model"], *map(t, ("mended", *costs))], rows)


def rung_chart(*keys: str) -> str:
    """The share that each rung mended, with its interval."""
    bottom = len(keys) * ROW + 4
    parts = []
    for percent in range(0, 101, 25):
        x = _x(percent / 100)
        parts.append(f'<path d="M{x} 0V{bottom}" stroke="currentColor" opacity="0.15"/>')
        parts.append(_text(x, bottom + 15, f"{percent}%", "middle"))
    for row, key in enumerate(keys):
        totals, y = rung(key), row * ROW + 29
        low, high = map(_x, totals["interval"])
        colour = "var(--al-accent, currentColor)" if key == "agent" else "currentColor"
        parts += [
            _text(LEFT + 4, y - 12, _title(key), "start"),
            f'<g style="stroke:{colour};fill:{colour}" stroke-width="2">'
            f'<path d="M{low} {y}H{high}"/>'
            f'<circle cx="{_x(totals["accuracy"])}" cy="{y}" r="4"/></g>',
            _text(WIDTH - 4, y + 4, f"{totals['correct']}/{totals['questions']}", "end"),
        ]
    parts.append(_text((LEFT + RIGHT) / 2, bottom + 34, t("mended"), "middle"))
    label = escape("; ".join(f"{_title(key)}: {_mended(key)}" for key in keys))
    return (
        f'\n<div class="course-figure"><svg viewBox="0 0 {WIDTH} {bottom + 42}" role="img" '
        f'aria-label="{label}" font-size="12" fill="currentColor">{"".join(parts)}</svg></div>\n'
    )


def rung_trials(*keys: str) -> str:
    """Each task on each rung, so that a reader can check the totals."""
    marks = list(dict.fromkeys(_mark(trial) for key in keys for trial in rung(key)["trials"]))
    rows = [[_title(key), *(_tasks_marked(key, mark) for mark in marks)] for key in keys]
    return _folded(t("every_task"), table([t("rung"), *marks], rows))


def rung_conversation(key: str, task: str) -> str:
    """One task's requests and replies, as they went over the wire."""
    view = exchanges_view([Sent(e.request, e.reply) for e in _part(key, task).exchanges])
    (trial,) = (each for each in rung(key)["trials"] if each["task"] == task)
    summary = t("conversation", task=task, mark=_mark(trial))
    return _folded(summary, drawn(view, whole=True))


def showcase_run(task: str) -> str:
    """The finished agent mends a project, replayed now to show the calls that the agent saw."""
    session = _part("projects", task).replay()
    bench = Bench(partial(relay.send, session), run_here, program("finished"))
    (trial,) = trials(bench, ["agent"], [t for t in study_tasks("projects") if t.name == task])
    if not trial.correct or trial.stop != "done":
        raise ValueError(f"The recording of {task} does not replay as a success.")
    return drawn(exchanges_view([Sent(each.request, each.reply) for each in session.relayed]))


def _part(key: str, task: str) -> recording.Recording:
    name, arm = RUNGS[key]
    whole, start = recording.shipped(name), 0
    for trial in json.loads(report_file(name).read_bytes())["trials"]:
        if (trial["arm"], trial["task"]) == (arm, task):
            return replace(whole, exchanges=whole.exchanges[start : start + trial["calls"]])
        start += trial["calls"]
    raise ValueError(f"{name} has no task {task}.")


def _folded(summary: str, content: str) -> str:
    return (
        f'\n<details class="example" markdown="1" data-search-exclude>'
        f"<summary>{escape(summary)}</summary>\n\n{content}\n\n</details>\n"
    )


def _title(key: str) -> str:
    return spoken(title(key))


def _mended(key: str) -> str:
    totals = rung(key)
    low, high = (f"{bound:.0%}" for bound in totals["interval"])
    return t("estimate", low=low, high=high, **totals)


def _mark(trial: Json) -> str:
    return t("right" if trial["correct"] else "shown_only" if trial["passes_shown"] else "wrong")


def _tasks_marked(key: str, mark: str) -> str:
    return ", ".join(each["task"] for each in rung(key)["trials"] if _mark(each) == mark) or "–"


def _x(share: float) -> float:
    return round(LEFT + share * (RIGHT - LEFT), 1)


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
