"""Read a model's reply: generous about how it is dressed, strict about what it asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from agent_learning.wire.thinking import without_thinking

# A label counts only at the start of a line, so "my next Act: ..." inside a reason is just prose.
# Chat models dress labels as Markdown: "**Act:**", "**Act**:", "- Act:", "2. Act:", "Action 2:".
# Copied from a chatbot's page, a list has the bullets that were drawn for it.
BULLETS = "•◦▪‣●○■・·–—"
LABEL = re.compile(
    rf"^[{BULLETS} \t\xa0\u3000>#*_+-]{{0,12}}(?:\d{{1,2}}[.)][ *_]{{1,4}})?"
    r"(reason|thought|action|act|observation|question)(?: ?\d{1,2})?[*_ ]{0,3}[:：](?:\*\*|__)?",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
ACT = re.compile(r"([*_`]{0,2})(search|calc|finish)([*_` ]{0,3})[:：](.*)", re.I | re.S | re.A)
LIST_MARK = re.compile(rf"\s*(?:[-*+] |[{BULLETS}\d])")


class CutOff(str):
    """A reply that the token limit ended, and not the model."""


@dataclass(frozen=True)
class Reply:
    """With no valid act, `tool` is None and `input` is whatever followed `Act:`."""

    reason: str
    tool: str | None
    input: str
    cut_off: bool = field(default=False, repr=False)


@dataclass(frozen=True)
class _Section:
    """A label, and the text from there to the next one."""

    written: str
    label: str
    body: str

    @property
    def is_act(self) -> bool:
        return self.label in ("act", "action")


def parse_reply(text: str) -> Reply:
    """Take the first act only. What follows it was written without seeing the tool's result."""
    opening, sections = _split(without_thinking(text.replace("\r\n", "\n")))
    reason = ""
    for index, section in enumerate(sections):
        more = _answer_goes_on(section, sections[index + 1 :]) if section.is_act else []
        body = section.body + "".join(part.written + part.body for part in more)
        is_last = index + len(more) == len(sections) - 1
        if opening.count("```") % 2 and "\n```" in body:
            body, is_last = body.rpartition("\n```")[0], False
        if section.is_act:
            reply = _read_act(reason, body.strip())
            whole_line = reply.tool != "finish" and "\n" in body.lstrip()
            if isinstance(text, CutOff) and reply.tool and is_last and not whole_line:
                return Reply(reason, None, body.strip(), cut_off=True)  # "12" may have been "128".
            return reply
        if section.label in ("reason", "thought"):
            reason = reason or body.strip()
    return Reply(reason, None, "")


def _split(text: str) -> tuple[str, list[_Section]]:
    labels = list(LABEL.finditer(text))
    starts = [*(label.start() for label in labels), len(text)]
    return text[: starts[0]], [
        _Section(label[0], label[1].lower(), text[label.end() : end])
        for label, end in zip(labels, starts[1:], strict=True)
    ]


def _answer_goes_on(act: _Section, later: Sequence[_Section]) -> Sequence[_Section]:
    """A line of an answer may look like a label. The answer ends only where a new step starts."""
    named = ACT.match(act.body.strip())
    if not named or named[2].lower() != "finish":
        return []
    acts = [i for i, part in enumerate(later) if part.is_act and ACT.match(part.body.strip())]
    listed = bool(LIST_MARK.match(act.written))
    for index, part in enumerate(later):
        starts_step = part.label == "observation" or (acts and index <= acts[-1])
        # A bullet under an act that has none is an item of the answer's own list.
        if starts_step and (listed or index in acts[:1] or not LIST_MARK.match(part.written)):
            return later[:index]
    return later


def _read_act(reason: str, act: str) -> Reply:
    match = ACT.match(act)
    if match is None:
        return Reply(reason, None, act)
    mark, name, closed, rest = match.groups()
    tool = name.lower()
    if tool != "finish":
        rest = rest.partition("\n")[0]  # Only an answer may run over several lines.
    rest = rest.strip()
    if mark and mark not in closed:  # The mark closes after the colon, or after the whole act.
        rest = rest.removeprefix(mark) if rest.startswith(mark) else rest.removesuffix(mark)
    return Reply(reason, tool, rest.strip()) if rest.strip() else Reply(reason, None, act)
