"""The whole conversation of a run, pieced together from requests that each hold only a part.

An agent drops old turns, asks for summaries and starts helpers. None of that changes what was said.
"""

from collections import Counter
from collections.abc import Sequence

from agent_learning.conversations.entries import Part, read_entry
from agent_learning.workshop.host import Json


def said_in(reply: Json) -> Json:
    """The assistant's message, in either shape."""
    choices = reply.get("choices")
    return choices[0]["message"] if choices else {"role": "assistant", "content": reply["content"]}


def parts_of(kind: str, *messages: object) -> list[Part]:
    return [part for each in messages for part in read_entry(each).parts if part.kind == kind]


def text_in(message: object) -> str:
    return "".join(part.text for part in parts_of("text", message))


def messages_in(request: object) -> list[Json]:
    sent = request.get("messages") if isinstance(request, dict) else None
    return [each for each in sent if isinstance(each, dict)] if isinstance(sent, list) else []


class Transcript:
    def __init__(self, task: str, history: Sequence[Json] = ()) -> None:
        self._task, self._history = task, list(history)
        self._main = list(history)
        self._system: list[Json] = []
        # The request's `tools`, and its `system` in Anthropic's shape.
        self.fields: Json = {}
        # Requests for a summary, and helpers' conversations.
        self.others: list[list[Json]] = []
        self._latest = self._main
        self._begun = False
        self._unsent: list[str] = []

    @property
    def messages(self) -> list[Json]:
        # Nothing may come between a call and its result.
        typed = [] if parts_of("call", *self._main[-1:]) else self._unsent
        return [*self._system, *self._main, *({"role": "user", "content": t} for t in typed)]

    @property
    def last_words(self) -> str | None:
        said = [m for m in self._main[len(self._history) :] if m.get("role") == "assistant"]
        return next(filter(str.strip, map(text_in, reversed(said))), None)

    def typed(self, words: str) -> None:
        """The person's words are kept even if the run ends before they are sent."""
        self._unsent += [words] if words else []

    def sent(self, request: Json) -> None:
        messages = messages_in(request)
        if request.get("tools") and self._begun and "tools" not in self.fields:
            self._begin_again()
        if self._is_main(request, messages):
            self._add(request, messages)
        else:
            self._add_other(messages)

    def received(self, reply: Json) -> None:
        self._latest.append(said_in(reply))

    def _begin_again(self) -> None:
        """What came before the first tools was a plan, or a summary of the history."""
        self.others.append([*self._system, *self._main[len(self._history) :]])
        self._main, self._begun = list(self._history), False

    def _is_main(self, request: Json, messages: list[Json]) -> bool:
        if not self._begun:
            return bool(request.get("tools")) or not self._history
        if self.fields.get("tools") and not request.get("tools"):
            return False
        if self._after_last_reply(messages) is not None:
            return True
        # A helper may be given the very same task, but not the same tools.
        fewer = len(request.get("tools") or ()) < len(self.fields.get("tools") or ())
        return not fewer and any(self._task in text_in(each) for each in messages)

    def _add(self, request: Json, messages: list[Json]) -> None:
        self._system = self._system if self._begun else list(filter(_is_system, messages))
        self.fields = {key: request[key] for key in ("system", "tools") if request.get(key)}
        known = self._main[_last_reply(self._main) + 1 :]
        new = self._after_last_reply(messages)
        if new is None:  # That reply was dropped, so anything in the request may be old.
            new, known = messages[_last_reply(messages) + 1 :], self._main
        self._extend([each for each in new if not self._is_summary(each)], known)
        self._latest, self._begun, self._unsent = self._main, True, []

    def _add_other(self, messages: list[Json]) -> None:
        # A turn may go straight into a summary, and then only that request holds its results.
        self._add_results(messages)
        before = self.others[-1] if self.others else []
        if before and list(map(_key, messages[: len(before)])) == list(map(_key, before)):
            self.others.pop()
        self.others.append(messages)
        self._latest = messages

    def _add_results(self, messages: list[Json]) -> None:
        results = [m for m in self._after_last_reply(messages) or [] if parts_of("result", m)]
        self._extend(results, self._main[_last_reply(self._main) + 1 :])

    def _extend(self, new: list[Json], known: list[Json]) -> None:
        there = Counter(map(_key, known))
        for message in new:
            there[_key(message)] -= 1
            if there[_key(message)] < 0 and not _is_system(message):
                self._main.append(message)

    def _after_last_reply(self, messages: list[Json]) -> list[Json] | None:
        ours, theirs = _last_reply(self._main), _last_reply(messages)
        if min(ours, theirs) < 0 or _key(self._main[ours]) != _key(messages[theirs]):
            return None
        return messages[theirs + 1 :]

    def _is_summary(self, message: Json) -> bool:
        said = (text_in(other[-1]).strip() for other in self.others[-1:] if other)
        text = text_in(message)
        own = text in (self._task, *self._unsent) or not self._begun or parts_of("result", message)
        return not own and any(summary and summary in text for summary in said)


def _is_system(message: Json) -> bool:
    return message.get("role") in ("system", "developer")


def _last_reply(messages: list[Json]) -> int:
    return max(
        (n for n, each in enumerate(messages) if each.get("role") == "assistant"), default=-1
    )


def _key(message: Json) -> tuple[object, ...]:
    """The same for a message that the agent has rebuilt, or a result that it has cut."""
    linked = [*parts_of("call", message), *parts_of("result", message)]
    ids = tuple((part.id, part.name) for part in linked)
    return (str(message.get("role")), ids or text_in(message).strip())
