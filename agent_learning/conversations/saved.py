"""A saved log, laid out as the requests that it implies."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from agent_learning.conversations import view
from agent_learning.conversations.entries import Entry
from agent_learning.conversations.formats import read_log
from agent_learning.conversations.log import Log, Logged, Thread
from agent_learning.conversations.records import Lines
from agent_learning.conversations.remarks import notice
from agent_learning.conversations.view import ConversationView, Remark, RequestView, Span, Spot
from agent_learning.messages import Message, printable

_KINDS_NAMED = 6


def saved_view(document: object) -> ConversationView:
    """The view of what `records.parse` gives."""
    lines = document if isinstance(document, Lines) else Lines([], [])
    log = read_log(lines.records or document)
    if len(lines.broken) > lines.cut_short:  # A line that was lost may have been half of a pair.
        log.pairing = "unknown"
    elif lines.records and log.pairing == "finished":
        log.pairing = "growing"

    messages: list[Entry] = []
    requests: list[RequestView] = []
    remarks: list[Remark] = []
    for thread in log.threads:
        offset, first = len(messages), len(requests)
        requests += _requests(thread, offset, first)
        starts = [request.new.start for request in requests[first:]]
        said = [Entry("", ()) if each.copied else each.entry for each in thread.messages]
        for noticed in notice(said, log.pairing):
            spots = [Spot(offset + place.message, place.position) for place in noticed.places]
            request = first + bisect_right(starts, spots[0].message) - 1
            text = noticed.text
            if thread.title:
                text = Message("conversation.aside", aside=thread.title, heading=text)
            remarks.append(Remark(text, request, spots, noticed.minor))
        messages += (view.shortened(each.entry) for each in thread.messages)

    # What follows the last reply may never have been sent.
    answered = [request for request in requests if request.reply.end > request.reply.start]
    return ConversationView(
        messages,
        requests,
        view.growth(answered),
        remarks,
        notes=list(_notes(log, lines)),
    )


def _requests(thread: Thread, offset: int, first: int) -> Iterator[RequestView]:
    """Each reply is taken to have been asked for with all before it, back to a compaction."""
    messages = thread.messages
    # A list takes two bytes for each item, in commas, spaces and brackets.
    sizes = list(accumulate((each.size + 2 for each in messages), initial=0))
    tools_size = view.size_of(thread.tools) if thread.tools else 0
    oldest = 0
    for number, (start, reply, end) in enumerate(_turns(messages)):
        compactions = [index for index in range(start, reply) if messages[index].afresh]
        oldest = max(compactions, default=oldest)
        yield RequestView(
            sent=[Span(offset + oldest, offset + reply)],
            new=Span(offset + start, offset + reply),
            reply=Span(offset + reply, offset + end),
            size=sizes[reply] - sizes[oldest] + tools_size,
            tools=() if number else view.tool_names({"tools": thread.tools}),
            follows=first + number - 1 if number else None,
            aside=thread.title,
            compacted=bool(compactions),
            tokens=messages[reply].tokens if reply < end else None,
        )


def _turns(messages: Sequence[Logged]) -> Iterator[tuple[int, int, int]]:
    """Where each request's new messages start, where its reply starts, and where that ends."""

    def is_reply(index: int) -> bool:
        return messages[index].entry.role == "assistant" and not messages[index].copied

    start = 0
    while start < len(messages):
        reply = next(filter(is_reply, range(start, len(messages))), len(messages))
        end = min(reply + 1, len(messages))
        # The Responses API spreads one reply over several items.
        while end < len(messages) and is_reply(end) and not messages[end].tokens:
            end += 1
        yield start, reply, end
        start = end


def _notes(log: Log, lines: Lines) -> Iterator[Message]:
    """How the file was read."""
    if log.format:
        yield Message("conversation.read_as", format=log.format)
    if log.ending:
        yield Message("conversation.exit", ending=printable(log.ending, 200))
    if log.other_lines:
        yield _counted("conversation.other_lines", log.other_lines)
    if log.other_fields:
        yield _counted("conversation.other_fields", log.other_fields)
    if broken := len(lines.broken) - lines.cut_short:
        yield Message("conversation.broken_lines", count=broken)
    if lines.cut_short:
        yield Message("conversation.cut_short")


def _counted(key: str, kinds: Counter[str]) -> Message:
    names = [printable(name, 40) for name, _ in kinds.most_common(_KINDS_NAMED)]
    more = ["…"] if len(kinds) > _KINDS_NAMED else []
    return Message(key, count=kinds.total(), kinds=", ".join(names + more))
