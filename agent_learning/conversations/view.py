"""A conversation laid out request by request: what the page steps through and `show` prints."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from agent_learning.conversations.entries import Entry, Part, as_text, read_entry
from agent_learning.messages import Message
from agent_learning.view import Detail

MAX_SHOWN = 4000  # characters of one text, call or result
MAX_BODY_SHOWN = 40_000


@dataclass(frozen=True)
class Sent:
    """One request's body, and the reply's body or the words that it was refused with."""

    request: object
    reply: object = None
    refusal: str | None = None


@dataclass(frozen=True)
class Span:
    """The view's messages from `start` up to, and without, `end`."""

    start: int
    end: int


@dataclass(frozen=True)
class Tokens:
    """A request's size as the server counted it."""

    sent: int
    cached: int  # the part of `sent` that was read from a cache


@dataclass(frozen=True)
class RequestView:
    """Each request repeats the last, so it names its messages and does not hold them."""

    sent: Sequence[Span]
    new: Span  # the messages that no earlier request or reply held
    reply: Span
    size: int  # bytes of JSON
    dropped: int = 0  # messages of the last request and reply that this one leaves out or changes
    tools: Sequence[str] = ()
    stop: str = ""  # why the reply ended, in the server's words
    refusal: str | None = None
    body: str | None = None
    reply_body: str | None = None
    afterwards: Sequence[Detail] = ()  # what the agent printed or asked before its next request
    follows: int | None = None  # the request before it in the same conversation
    aside: Message | None = None  # whose conversation it is, if not the main one
    compacted: bool = False  # a summary has just replaced the messages before it
    tokens: Tokens | None = None


@dataclass(frozen=True)
class Spot:
    message: int
    part: int


@dataclass(frozen=True)
class Remark:
    text: Message
    request: int
    spots: Sequence[Spot]
    minor: bool = False  # where not all can be listed, these give way


@dataclass(frozen=True)
class Fault:
    """What a check found at the marked request, or in how the run ended."""

    text: Message
    part: Literal["request", "reply", "end"]
    message: int | None = None


@dataclass(frozen=True)
class ConversationView:
    messages: Sequence[Entry]
    requests: Sequence[RequestView]
    growth: Message | None
    remarks: Sequence[Remark] = ()
    marked: int | None = None  # the request at which a check failed
    limit: int | None = None  # the most bytes that a request may take
    fault: Fault | None = None
    opening: Sequence[Detail] = ()
    ending: Sequence[Detail] = ()
    title: Message | None = None
    scripted: bool = False
    notes: Sequence[Message] = ()  # how a file was read


_Key = tuple[Entry, int]  # a message, and which of its occurrences


@dataclass
class _Strand:
    """One conversation among the requests, as of its last request and reply."""

    numbers: dict[_Key, int] = field(default_factory=dict)
    held: set[_Key] = field(default_factory=set)
    tools: Sequence[str] = ()
    last: int | None = None


def exchanges_view(
    exchanges: Sequence[Sent], marked: int | None = None, limit: int | None = None
) -> ConversationView:
    """The view of requests as they were really sent, which need not extend one another."""
    messages: list[Entry] = []
    requests: list[RequestView] = []
    main, side = _Strand(), _Strand()

    def number(strand: _Strand, keys: Sequence[_Key], *, fresh: bool) -> list[int]:
        for key in keys:
            if fresh or key not in strand.numbers:
                strand.numbers[key] = len(messages)
                messages.append(shortened(key[0]))
        return [strand.numbers[key] for key in keys]

    for exchange in exchanges:
        body = exchange.request if isinstance(exchange.request, dict) else {}
        seen: Counter[Entry] = Counter()
        asked, replied = _keys(messages_in(body), seen), _keys(_replied(exchange.reply), seen)
        tools = tool_names(body)
        strand, aside = main, None
        # A summary is asked for with no tools, and a helper is offered fewer than its parent.
        if tools != main.tools and not main.held <= set(asked):
            if not (tools and tools == side.tools and side.held.intersection(asked[1:])):
                side = _Strand()
            strand = side
            aside = Message("conversation.helper" if tools else "conversation.no_tools")
        start = len(messages)
        sent = number(strand, asked, fresh=False)
        end = len(messages)
        number(strand, replied, fresh=True)
        requests.append(
            RequestView(
                sent=_spans(sent),
                new=Span(start, end),
                reply=Span(end, len(messages)),
                size=size_of(exchange.request),
                dropped=len(strand.held - set(asked)),
                tools=tools,
                follows=strand.last,
                aside=aside,
                stop=cut(_stop(exchange.reply), 80),
                refusal=exchange.refusal and cut(exchange.refusal, MAX_SHOWN),
                body=_pretty(exchange.request),
                reply_body=None if exchange.reply is None else _pretty(exchange.reply),
            )
        )
        strand.held, strand.tools, strand.last = {*asked, *replied}, tools, len(requests) - 1
    return ConversationView(messages, requests, growth(requests), marked=marked, limit=limit)


def messages_in(body: dict[str, Any]) -> list[Any]:
    """A request's messages, led by the system prompt where the shape keeps that apart."""
    system = body.get("system") or body.get("instructions")
    listed = body.get("messages", body.get("input", []))
    lead = [{"role": "system", "content": system}] if system else []
    return lead + (listed if isinstance(listed, list) else [listed])


def tool_names(body: dict[str, Any]) -> list[str]:
    tools = body.get("tools")
    declared = [t for t in tools if isinstance(t, dict)] if isinstance(tools, list) else []
    inner = [t["function"] if isinstance(t.get("function"), dict) else t for t in declared]
    return [cut(as_text(tool.get("name") or tool.get("type")), 80) for tool in inner]


def size_of(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False, default=repr).encode(errors="replace"))


def growth(requests: Sequence[RequestView]) -> Message | None:
    """Of the main conversation, in tokens if the server counted them."""
    counted = [request for request in requests if request.tokens]
    in_tokens = len(counted) > 1
    measured = counted if in_tokens else requests
    main = [request for request in measured if request.aside == measured[0].aside]
    if len(main) < 2:
        return None

    def amount(request: RequestView) -> int:
        return request.tokens.sent if in_tokens and request.tokens else request.size

    sizes = list(map(amount, main))
    cached = sum(request.tokens.cached for request in main if request.tokens)
    figures = {"count": len(sizes), "first": sizes[0], "last": sizes[-1], "total": sum(sizes)}
    if in_tokens:
        text = Message("conversation.token_growth", share=100 * cached // sum(sizes), **figures)
    else:
        text = Message("conversation.growth", **figures)
    if others := len(measured) - len(main):
        total = sum(map(amount, measured)) - sum(sizes)
        return Message("conversation.growth_aside", growth=text, count=others, total=total)
    return text


def shortened(entry: Entry) -> Entry:
    def short(part: Part) -> Part:
        text = cut(part.text, MAX_SHOWN)
        return replace(part, text=text, name=cut(part.name, 80), id=cut(part.id, 80))

    return Entry(cut(entry.role, 80), tuple(map(short, entry.parts)))


def _keys(messages: Sequence[object], seen: Counter[Entry]) -> list[_Key]:
    keys = []
    for entry in map(read_entry, messages):
        seen[entry] += 1
        keys.append((entry, seen[entry]))
    return keys


def _replied(reply: object) -> list[Any]:
    match reply:
        case {"choices": [{"message": message}, *_]}:
            return [message]
        case {"output": list(items)}:
            return items
        case {"content": content}:
            return [{"role": "assistant", "content": content}]
    return []


def _stop(reply: object) -> str:
    match reply:
        case {"choices": [{"finish_reason": str(reason)}, *_]}:
            return f"finish_reason: {reason}"
        case {"stop_reason": str(reason)}:
            return f"stop_reason: {reason}"
    return ""


def _spans(numbers: Sequence[int]) -> list[Span]:
    spans: list[Span] = []
    for number in numbers:
        start = spans.pop().start if spans and spans[-1].end == number else number
        spans.append(Span(start, number + 1))
    return spans


def _pretty(body: object) -> str:
    return cut(json.dumps(body, ensure_ascii=False, indent=2, default=repr), MAX_BODY_SHOWN)


def cut(text: str, limit: int) -> str:
    """The middle goes, since an error is often at the end."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]} …(+{len(text) - limit:,})… {text[-limit // 2 :]}"
