"""The state diagram as SVG, for the true transitions or for a learner's."""

import math
from collections.abc import Iterable

from agent_learning.view.states import STATES, TRANSITIONS

Point = tuple[float, float]

_WIDTH, _HEIGHT = 396, 250
_BOX_WIDTH, _BOX_HEIGHT = 156, 38
# The loop is a square, with the way in above it and the way out below.
_PLACES: dict[str, Point] = dict(
    zip(STATES, [(86, 22), (86, 92), (310, 92), (310, 160), (86, 160), (86, 228)], strict=True)
)


def state_diagram(edges: Iterable[tuple[str, str]] = TRANSITIONS) -> str:
    """Draw the states that `edges` name. Each box carries `data-state`, for a page to light."""
    known = [edge for edge in dict.fromkeys(edges) if set(edge) <= set(STATES)]
    boxes = [_box(state) for state in STATES if any(state in edge for edge in known)]
    arrows = [_arrow(start, end, two_way=(end, start) in known) for start, end in known]
    label = ", ".join(f"{start} → {end}" for start, end in known)
    return (
        f'<svg class="al-states" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">'
        f"{''.join(arrows + boxes)}</svg>"
    )


def _box(state: str) -> str:
    x, y = _PLACES[state]
    return (
        f'<g data-state="{state}"><rect x="{x - _BOX_WIDTH / 2:g}" y="{y - _BOX_HEIGHT / 2:g}" '
        f'width="{_BOX_WIDTH}" height="{_BOX_HEIGHT}" rx="8"/>'
        f'<text x="{x}" y="{y + 5}" text-anchor="middle">{state}</text></g>'
    )


def _arrow(start: str, end: str, *, two_way: bool) -> str:
    (x1, y1), (x2, y2) = _PLACES[start], _PLACES[end]
    if start == end:
        side = 1 if x1 < _WIDTH / 2 else -1
        edge = x1 + side * _BOX_WIDTH / 2
        tail, bend, head = (edge, y1 - 12), (edge + side * 50, y1), (edge, y1 + 12)
    elif x1 == x2 and abs(y2 - y1) > 2 * _BOX_HEIGHT:  # Go round the boxes in between.
        edge = x1 + _BOX_WIDTH / 2
        reach = 56 if y1 < y2 else 96
        tail, bend, head = (edge, y1), (edge + reach, (y1 + y2) / 2), (edge, y2)
    else:
        shift = 12 if two_way else 0
        length = math.dist((x1, y1), (x2, y2))
        bend = (
            (x1 + x2) / 2 + shift * (y2 - y1) / length,
            (y1 + y2) / 2 - shift * (x2 - x1) / length,
        )
        tail, head = _border((x1, y1), bend), _border((x2, y2), bend)
    angle = math.degrees(math.atan2(head[1] - bend[1], head[0] - bend[0]))
    return (
        f'<g data-edge="{start} {end}"><path d="M{_xy(tail)} Q{_xy(bend)} {_xy(head)}"/>'
        f'<polygon points="0,0 -9,-5 -9,5" transform="translate({_xy(head)}) rotate({angle:.0f})"/>'
        "</g>"
    )


def _border(centre: Point, towards: Point) -> Point:
    """Where a line from a box's centre leaves the box."""
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    scale = 1 / max(abs(dx) / (_BOX_WIDTH / 2), abs(dy) / (_BOX_HEIGHT / 2))
    return centre[0] + dx * scale, centre[1] + dy * scale


def _xy(point: Point) -> str:
    return f"{point[0]:.0f},{point[1]:.0f}"
