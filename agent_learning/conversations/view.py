"""A conversation laid out request by request: what the page steps through and `show` prints."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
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


def exchanges_view(
    exchanges: Sequence[Sent], marked: int | None = None, limit: int | None = None
) -> ConversationView:
    """The view of requests as they were really sent, which need not extend one another."""
    numbers: dict[tuple[Entry, int], int] = {}
    messages: list[Entry] = []
    requests: list[RequestView] = []
    held: list[set[int]] = []  # the messages of each request and its reply
    main: int | None = None

    def number(entries: Sequence[Entry], seen: Counter[Entry], *, fresh: bool) -> list[int]:
        found = []
        for entry in entries:
            seen[entry] += 1
            if fresh or (entry, seen[entry]) not in numbers:
                numbers[entry, seen[entry]] = len(messages)
                messages.append(shortened(entry))
            found.append(numbers[entry, seen[entry]])
        return found

    for exchange in exchanges:
        body = exchange.request if isinstance(exchange.request, dict) else {}
        seen: Counter[Entry] = Counter()
        start = len(messages)
        sent = number([read_entry(message) for message in messages_in(body)], seen, fresh=False)
        end = len(messages)
        reply = number([read_entry(item) for item in _replied(exchange.reply)], seen, fresh=True)
        tools = tool_names(body)
        follows, aside = main, None
        # A summary is asked for with no tools, and a helper is offered fewer than its parent.
        if main is not None and tools != requests[main].tools and not held[main] <= set(sent):
            aside = Message("conversation.helper" if tools else "conversation.no_tools")
            goes_on = tools and tools == requests[-1].tools and held[-1] & set(sent[1:])
            follows = len(requests) - 1 if goes_on else None
        else:
            main = len(requests)
        requests.append(
            RequestView(
                sent=_spans(sent),
                new=Span(start, end),
                reply=Span(end, len(messages)),
                size=size_of(exchange.request),
                dropped=0 if follows is None else len(held[follows] - set(sent)),
                tools=tools,
                follows=follows,
                aside=aside,
                stop=cut(_stop(exchange.reply), 80),
                refusal=exchange.refusal and cut(exchange.refusal, MAX_SHOWN),
                body=_pretty(exchange.request),
                reply_body=None if exchange.reply is None else _pretty(exchange.reply),
            )
        )
        held.append({*sent, *reply})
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
    measured = counted or requests
    main = [request for request in measured if request.aside == measured[0].aside]
    if len(main) < 2:
        return None
    sizes = list(map(_amount, main))
    cached = sum(request.tokens.cached for request in main if request.tokens)
    figures = {"count": len(sizes), "first": sizes[0], "last": sizes[-1], "total": sum(sizes)}
    if counted:
        text = Message("conversation.token_growth", share=cached / sum(sizes), **figures)
    else:
        text = Message("conversation.growth", **figures)
    if others := len(measured) - len(main):
        total = sum(map(_amount, measured)) - sum(sizes)
        return Message("conversation.growth_aside", growth=text, count=others, total=total)
    return text


def _amount(request: RequestView) -> int:
    return request.tokens.sent if request.tokens else request.size


def shortened(entry: Entry) -> Entry:
    def short(part: Part) -> Part:
        text = cut(part.text, MAX_SHOWN)
        return replace(part, text=text, name=cut(part.name, 80), id=cut(part.id, 80))

    return Entry(cut(entry.role, 80), tuple(map(short, entry.parts)))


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
