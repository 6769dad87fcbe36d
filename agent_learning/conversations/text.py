"""A conversation for a terminal."""

from collections.abc import Iterator

from agent_learning.conversations.entries import Part
from agent_learning.conversations.view import ConversationView, RequestView, Span
from agent_learning.messages import Message, printable

MAX_LINES = 8  # of one text or result
MAX_LINE_LENGTH = 300
LONG_RUN = 20  # requests


def lines(view: ConversationView, lang: str) -> list[str]:
    """Each request with what it adds and its reply, and then what there is to notice."""
    flagged = {(spot.message, spot.part) for remark in view.remarks for spot in remark.spots}

    def messages(span: Span) -> Iterator[str]:
        for index in range(span.start, span.end):
            entry = view.messages[index]
            for position, part in enumerate(entry.parts or [Part("text", "")]):
                mark = "!" if (index, position) in flagged else " "
                role = printable(entry.role) if position == 0 else ""
                yield from _paragraph(f"{mark} {role:<10} ", _spelt(part))

    noticed = list(_noticed(view, lang))
    # A long run is read from the top in a pager, and from the bottom without one.
    shown = [*noticed, ""] if noticed and len(view.requests) > LONG_RUN else []
    for index, request in enumerate(view.requests):
        here = f"  <-- {Message('conversation.here').text(lang)}" if index == view.marked else ""
        shown += [_heading(index + 1, request, lang) + here, *messages(request.new)]
        shown += messages(request.reply)
        if request.refusal:
            shown += _paragraph(f"! {'server':<10} ", request.refusal)
        shown.append("")
    shown += noticed
    return shown[:-1] if shown[-1:] == [""] else shown


def _noticed(view: ConversationView, lang: str) -> Iterator[str]:
    yield from (note.text(lang) for note in view.notes)
    for remark in view.remarks:
        said = Message("conversation.remark", number=remark.request + 1, remark=remark.text)
        yield f"! {said.text(lang)}"
    if view.growth:
        yield view.growth.text(lang)


def _heading(number: int, request: RequestView, lang: str) -> str:
    count = sum(span.end - span.start for span in request.sent)
    heading = Message("conversation.request", number=number, count=count, size=request.size)
    if tokens := request.tokens:
        heading = Message(
            "conversation.tokens", heading=heading, sent=tokens.sent, cached=tokens.cached
        )
    if request.compacted:
        heading = Message("conversation.compacted", heading=heading)
    if request.aside:
        heading = Message("conversation.aside", heading=heading, aside=request.aside)
    if request.dropped:
        heading = Message("conversation.dropped", heading=heading, count=request.dropped)
    return heading.text(lang)


def _spelt(part: Part) -> str:
    tag = f"[{part.id}] " if part.id else ""
    match part.kind:
        case "call":
            return f"{tag}{part.name}({part.text})"
        case "result":
            return f"{tag}-> {part.text}"
        case "text":
            return part.text
    return f"({part.name or part.kind}) {part.text}"


def _paragraph(lead: str, text: str) -> Iterator[str]:
    """Later lines are indented, so that a model's text cannot pass for the lines around it."""
    first, *rest = text.rstrip().replace("\r\n", "\n").split("\n")
    if len(rest) > MAX_LINES:
        rest = [*rest[: MAX_LINES - 2], "…", rest[-1]]
    yield (lead + printable(first, MAX_LINE_LENGTH)).rstrip()
    yield from (f"{'':<13}{printable(line, MAX_LINE_LENGTH)}".rstrip() for line in rest)
