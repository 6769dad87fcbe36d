"""A learner's run as the trace that the model panel draws: one event for each call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent_learning.conversations.entries import Part, read_entry
from agent_learning.messages import Message, Refusal, printable
from agent_learning.view import MAX_SHOWN, Budget, Ending, EventView, TraceView
from agent_learning.workshop.host import Json


@dataclass
class Step:
    """One request. It has no reply while the page waits for one, or if the server failed."""

    request: Json
    reply: Json | None = None
    failure: Refusal | None = None

    def messages(self) -> list[object]:
        sent = self.request.get("messages")
        said = [said_in(self.reply)] if self.reply else []
        return [*(sent if isinstance(sent, list) else []), *said]


def said_in(reply: Json) -> object:
    """The assistant's message, in either shape."""
    if choices := reply.get("choices"):
        return choices[0]["message"]
    return {"role": "assistant", "content": reply.get("content")}


def calls_in(reply: Json) -> list[Part]:
    return [part for part in read_entry(said_in(reply)).parts if part.kind == "call"]


def spelt(call: Part) -> str:
    return printable(f"{call.name}({call.text})", MAX_SHOWN)


def view(steps: Sequence[Step], max_turns: int, document: Json | None) -> TraceView:
    events: list[EventView] = []
    for number, step in enumerate(steps, 1):
        if step.reply:
            events += _events(number, step.reply, steps[number : number + 1])
    ending = None
    if document:
        answer = printable(document["answer"] or "", MAX_SHOWN)
        ending = Ending(printable(str(document["stop"]), 40), document["stop"] == "done", answer)
    return TraceView(events, [Budget("max_turns", max_turns)], ending)


def _events(number: int, reply: Json, following: Sequence[Step]) -> Iterator[EventView]:
    """What the agent made of a reply is known only from the request that follows it."""
    parts = read_entry(said_in(reply)).parts
    said = printable("".join(part.text for part in parts if part.kind == "text"), MAX_SHOWN)
    sent = [read_entry(m) for step in following for m in Step(step.request).messages()]
    results = {part.id: part for entry in sent for part in entry.parts if part.kind == "result"}
    calls = calls_in(reply)
    for position, call in enumerate(calls):
        result = results.get(call.id)
        yield EventView(
            spelt(call),
            ok=not (result and result.failed),
            result=printable(result.text, MAX_SHOWN) if result else "-",
            counts=[number],
            note=None if result else Message("running.no_result"),
            said=said if said and position == 0 else None,
        )
    if not calls:
        told = [part.text for entry in sent[-1:] for part in entry.parts]
        result_text = printable("".join(told), MAX_SHOWN) or "-"
        title = Message("running.no_call")
        yield EventView(title, not following, result_text, [number], said=said or None)
