"""With and without ReAct. Every figure is computed here, by replaying a recording."""

from functools import cache
from html import escape
from pathlib import Path

from agent_learning.labs.react import compare
from agent_learning.wire import recording
from agent_learning.wire.parts import Json
from site_hooks.plugin.tables import table
from site_hooks.plugin.words import translator

__all__ = ["comparison", "comparison_answers", "comparison_chart", "comparison_table"]

t = translator(Path(__file__).with_suffix(".json"))

# The chart, in SVG units: labels on the left, the scale from LEFT to RIGHT, and counts after it.
WIDTH, LEFT, RIGHT, ROW = 400, 92, 340, 20


@cache
def comparison(name: str) -> Json:
    """The report of `lab compare --replay NAME`, for numbers in prose."""
    session = recording.shipped(name).replay()
    report = compare.report(list(compare.trials(session, compare.questions())))
    return report | {"model": session.settings.model}


def comparison_table(name: str) -> str:
    """Accuracy and cost, with a column for each arm."""
    report = comparison(name)
    arms = report["overall"]
    rows = [
        [t("accuracy"), *map(_accuracy, arms.values())],
        [t("only"), *(report["paired"][f"only_{arm}"] for arm in arms)],
    ]
    for cost in ("calls", "tokens_in", "tokens_out"):
        rows.append([t(cost), *(f"{totals[cost]:,}" for totals in arms.values())])
    return table([report["model"], *map(t, arms)], rows)


def comparison_chart(name: str) -> str:
    """Accuracy with its interval, for each kind of question and then for all."""
    report = comparison(name)
    groups = {
        t(kind): arms for kind, arms in (report["kinds"] | {"all": report["overall"]}).items()
    }
    bottom = len(groups) * 3 * ROW + 8
    parts = [_tick(percent, bottom) for percent in range(0, 101, 25)]
    spoken = []
    for index, (label, arms) in enumerate(groups.items()):
        top = index * 3 * ROW + ROW
        parts.append(_text(0, top, label, 'font-weight="bold"'))
        for row, (arm, totals) in enumerate(arms.items(), 1):
            parts.append(_estimate(top + row * ROW - 6, arm, totals))
            spoken.append(f"{label}, {t(arm)}: {_accuracy(totals)}")
    parts.append(_text((LEFT + RIGHT) / 2, bottom + 34, t("axis"), 'text-anchor="middle"'))
    return (
        f'\n<div class="course-figure"><svg viewBox="0 0 {WIDTH} {bottom + 42}" role="img" '
        f'aria-label="{escape("; ".join(spoken))}" font-size="12" fill="currentColor">'
        f"{''.join(parts)}</svg></div>\n"
    )


def comparison_answers(name: str) -> str:
    """Every answer with its mark, so that a reader can check the marking."""
    trials = comparison(name)["trials"]
    direct, react = ([trial for trial in trials if trial["arm"] == arm] for arm in compare.ARMS)
    head = "".join(f"<th>{t(key)}</th>" for key in ("question", *compare.ARMS))
    rows = "".join(
        f'<tr><td lang="en" data-heading="">{escape(without["question"])}</td>'
        f"{_cell(without)}{_cell(used)}</tr>"
        for without, used in zip(direct, react, strict=True)
    )
    summary = escape(t("answers", model=comparison(name)["model"]))
    return (
        f'\n<details class="note" data-search-exclude><summary>{summary}</summary>'
        f"<table data-stacks><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
        "</details>\n"
    )


def _cell(trial: Json) -> str:
    mark = t("right" if trial["correct"] else "wrong")
    answer = " ".join((trial["answer"] or f"({trial['stop']})").split())
    marked = f'<strong>{mark}</strong> <span lang="en">{escape(answer)}</span>'
    return f'<td data-heading="{t(trial["arm"])}">{marked}</td>'


def _accuracy(totals: Json) -> str:
    low, high = (f"{bound:.0%}" for bound in totals["interval"])
    return t("estimate", percent=f"{totals['accuracy']:.0%}", low=low, high=high, **totals)


def _estimate(y: float, arm: str, totals: Json) -> str:
    """The arms differ in label and in fill, not only in colour."""
    colour = "var(--al-accent, currentColor)" if arm == "react" else "currentColor"
    fill = colour if arm == "react" else "var(--al-page, white)"
    low, high = map(_x, totals["interval"])
    count = f"{totals['correct']}/{totals['questions']}"
    return (
        _text(LEFT - 10, y + 4, t(arm), 'text-anchor="end"')
        + f'<g style="stroke:{colour}" stroke-width="2"><path d="M{low} {y}H{high}"/>'
        + f'<circle cx="{_x(totals["accuracy"])}" cy="{y}" r="4.5" style="fill:{fill}"/></g>'
        + _text(WIDTH - 4, y + 4, count, 'text-anchor="end"')
    )


def _tick(percent: int, bottom: float) -> str:
    x = _x(percent / 100)
    rule = f'<path d="M{x} {ROW + 6}V{bottom}" stroke="currentColor" opacity="0.15"/>'
    return rule + _text(x, bottom + 15, f"{percent}%", 'text-anchor="middle"')


def _x(share: float) -> float:
    return round(LEFT + share * (RIGHT - LEFT), 1)


def _text(x: float, y: float, words: str, attributes: str) -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(words)}</text>'
