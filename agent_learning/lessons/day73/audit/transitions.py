"""Drawing and grading the transitions that a learner types."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise, product

from agent_learning.grading.exercise import Answer, Finding, Verdict
from agent_learning.grading.lines import numbered_lines
from agent_learning.lessons.day73.audit.names import ARROW, state_of
from agent_learning.messages import Message, Refusal, quoted
from agent_learning.view.diagram import state_diagram
from agent_learning.view.states import TRANSITIONS

FIELD = "transitions"
MAX_LINES = 40
MAX_NAMES = 200

_OR = re.compile(r"\sor\s|[|｜,，、/／・か]|または", re.IGNORECASE)
# A note on when an arrow is taken is welcome, and is not graded.
_LABEL = re.compile(r"[(（\[][^(（\[)）\]]*[)）\]]|[:：#].*|\s(?:if|when)\s.*")
# A heading, a comment, or what Mermaid and Graphviz put around their arrows.
_FRAME = re.compile(r"#.*|.*[:{]|\}|stateDiagram\S*|(?:graph|flowchart) \w\w")


@dataclass
class Sketch:
    """The edges between recognised states, and remarks on whatever else was typed."""

    edges: list[tuple[str, str]] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)

    def remark(self, key: str, **params: object) -> None:
        finding = Finding(None, Message(key, **params), FIELD)
        if finding not in self.remarks:
            self.remarks.append(finding)


def read_sketch(text: str) -> Sketch:
    """Lines such as `A -> B`, `A -> B -> C` and `A -> B or C`."""
    lines = _joined(numbered_lines(text, MAX_LINES))
    if sum(len(ARROW.findall(line)) + len(_OR.findall(line)) for _, line in lines) > MAX_NAMES:
        raise Refusal("day73/audit.too_many_names", limit=MAX_NAMES)
    sketch = Sketch()
    for number, line in lines:
        stops = ARROW.split(_LABEL.sub("", line).strip().rstrip(";"))
        if len(stops) < 2 or not all(stops):
            if not _FRAME.fullmatch(line):
                sketch.remark("day73/audit.no_arrow", line=number)
            continue
        for chain in _chains(stops):
            for starts, ends in pairwise([_states(stop, sketch) for stop in chain]):
                sketch.edges += product(starts, ends)
    sketch.edges = list(dict.fromkeys(sketch.edges))
    return sketch


def _joined(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A chain goes on over a line break that has an arrow on either side of it."""
    joined: list[tuple[int, str]] = []
    for number, typed in lines:
        line = unicodedata.normalize("NFKC", typed)
        if joined and (ARROW.match(line) or not ARROW.split(joined[-1][1])[-1]):
            number, before = joined.pop()
            line = f"{_LABEL.sub('', before)} {line}"
        joined.append((number, line))
    return joined


def _chains(stops: list[str]) -> list[list[str]]:
    """Between two arrows, a comma ends one chain and starts the next: `A -> B, B -> C`."""
    chains = [stops[:1]]
    for stop in stops[1:-1]:
        *ends, start = re.split("[,、;。]", stop)
        if ends:
            chains[-1].append(",".join(ends))
            chains.append([])
        chains[-1].append(start)
    chains[-1].append(stops[-1])
    return chains


def _states(stop: str, sketch: Sketch) -> list[str]:
    # "continue or terminate" is one name, but "A or B" is two.
    names = [name.strip() for name in _OR.split(stop) if name.strip()]
    if not all(map(state_of, names)) and not state_of(names[0]) and (whole := state_of(stop)):
        return [whole]
    states = []
    for name in names:
        if state := state_of(name):
            states.append(state)
        else:
            sketch.remark("day73/audit.unrecognised", name=quoted(name))
    return list(dict.fromkeys(states))


def preview_transitions(answer: Answer) -> list[Finding]:
    """The diagram as typed, right or wrong: it judges nothing."""
    sketch = read_sketch(answer[FIELD])
    if not sketch.edges:
        return sketch.remarks
    caption = Message("day73/audit.drawn", count=len(sketch.edges))
    return [Finding(None, caption, FIELD, figure=state_diagram(sketch.edges)), *sketch.remarks]


def grade_transitions(answer: Answer) -> Verdict:
    """Each extra edge cancels a right one, so drawing every arrow earns nothing."""
    sketch = read_sketch(answer[FIELD])
    extra = [edge for edge in sketch.edges if edge not in TRANSITIONS]
    right = len(sketch.edges) - len(extra)
    score, total = max(0, right - len(extra)), len(TRANSITIONS)
    passed = score == total and not sketch.remarks
    summary = Message(
        "day73/audit.edge_score", right=right, extra=len(extra), score=score, total=total
    )
    findings = [Finding(True if passed else None, summary, FIELD)]
    for start, end in extra:
        findings.append(
            Finding(False, Message("day73/audit.extra_edge", start=start, end=end), FIELD)
        )
    if right < total:
        missing = Message("day73/audit.missing_edges", count=total - right)
        findings.append(Finding(None if sketch.remarks else False, missing, FIELD))
    return Verdict(passed, findings + sketch.remarks)
