"""What the course teaches to look for in a run."""

import json
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent_learning.conversations.entries import Entry, Part
from agent_learning.conversations.log import Pairing
from agent_learning.conversations.results import parsed, without_durations
from agent_learning.messages import Message, printable


@dataclass(frozen=True)
class Placed:
    message: int
    position: int
    part: Part


@dataclass(frozen=True)
class Noticed:
    text: Message
    places: Sequence[Placed]
    minor: bool = False


@dataclass
class _Pair:
    call: Placed | None
    result: Placed | None = None


def notice(entries: Sequence[Entry], pairing: Pairing) -> list[Noticed]:
    """In the order of the conversation."""
    pairs = _pairs(entries)
    unpaired = () if pairing == "unknown" else _unpaired(entries, pairs, pairing)
    found = [*unpaired, *_repeats(pairs), *_last_failure(entries, pairs)]
    return sorted(found, key=lambda noticed: noticed.places[0].message)


def _opens_reply(entries: Sequence[Entry], index: int) -> bool:
    """The Responses API spreads one reply over several items."""
    follows_one = index > 0 and entries[index - 1].role == "assistant"
    return entries[index].role == "assistant" and not follows_one


def _pairs(entries: Sequence[Entry]) -> list[_Pair]:
    """Some servers give no ids, or the same ones in every reply, so the newest reply goes first."""
    pairs: list[_Pair] = []
    newest: dict[str, deque[_Pair]] = {}
    older: dict[str, deque[_Pair]] = {}
    for index, entry in enumerate(entries):
        if _opens_reply(entries, index):
            older |= newest
            newest = {}
        for position, part in enumerate(entry.parts):
            placed = Placed(index, position, part)
            if part.kind == "call":
                pairs.append(_Pair(placed))
                newest.setdefault(part.id, deque()).append(pairs[-1])
            elif part.kind == "result":
                if waiting := newest.get(part.id) or older.get(part.id):
                    waiting.popleft().result = placed
                else:
                    pairs.append(_Pair(None, placed))
    return pairs


def _unpaired(
    entries: Sequence[Entry], pairs: Sequence[_Pair], pairing: Pairing
) -> Iterator[Noticed]:
    """A run may stop on a call. The fault is to go on without its result."""
    went_on = max((i for i in range(len(entries)) if _opens_reply(entries, i)), default=0)
    if pairing == "finished" and not _stops_at_repeat(pairs, went_on):
        # Results for only some of the last calls make the request that a server refuses.
        followed = (
            index
            for index, entry in enumerate(entries)
            if {part.kind for part in entry.parts} & {"result"}
            or (entry.role == "assistant" and {part.kind for part in entry.parts} == {"text"})
        )
        went_on = max(went_on, max(followed, default=0))
    for pair in pairs:
        if pair.call and not pair.result and pair.call.message < went_on:
            yield Noticed(Message("conversation.unanswered", tool=_tool(pair.call)), [pair.call])
        elif pair.result and not pair.call:
            yield Noticed(Message("conversation.no_call"), [pair.result])


def _stops_at_repeat(pairs: Sequence[_Pair], last_reply: int) -> bool:
    """Whether the first call of the last reply that has no result is one made before."""
    left = [p.call for p in pairs if p.call and not p.result and p.call.message >= last_reply]
    made = (_signature(pair.call) for pair in pairs if pair.call and pair.result)
    return bool(left) and _signature(left[0]) in made


def _repeats(pairs: Sequence[_Pair]) -> Iterator[Noticed]:
    same_call: dict[tuple[str, str], list[tuple[Placed, str]]] = defaultdict(list)
    for pair in pairs:
        if pair.call and pair.result:
            same_call[_signature(pair.call)].append((pair.call, pair.result.part.text))
    for made in (made for made in same_call.values() if len(made) > 1):
        timeless = {result: without_durations(result) for result in {result for _, result in made}}
        same_result: dict[str, list[tuple[Placed, str]]] = defaultdict(list)
        for call, result in made:
            same_result[timeless[result]].append((call, result))
        for alike in (alike for alike in same_result.values() if len(alike) > 1):
            calls, results = zip(*alike, strict=True)
            key = (
                "conversation.repeated" if len(set(results)) == 1 else "conversation.repeated_timed"
            )
            text = Message(key, tool=_tool(calls[0]), times=len(calls))
            yield Noticed(text, calls[1:], minor=True)


def _signature(call: Placed) -> tuple[str, str]:
    return call.part.name, json.dumps(parsed(call.part.text), sort_keys=True)


def _last_failure(entries: Sequence[Entry], pairs: Sequence[_Pair]) -> Iterator[Noticed]:
    """A failure among the last results, with at most one reply after it and no further call."""
    replies = [index for index in range(len(entries)) if _opens_reply(entries, index)]
    last_call = max((pair.call.message for pair in pairs if pair.call), default=0)
    if sum(reply > last_call for reply in replies) > 1:
        return
    for pair in reversed(pairs):
        if (
            pair.call
            and pair.result
            and pair.result.part.failed
            and pair.result.message > last_call
        ):
            text = Message("conversation.ends_after_failure", tool=_tool(pair.call))
            yield Noticed(text, [pair.result])
            return


def _tool(call: Placed) -> str:
    return printable(call.part.name, 80)
