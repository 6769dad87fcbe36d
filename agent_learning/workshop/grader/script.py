"""Requests and replies as the scenarios see them, whichever vendor's shape they are spelt in."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from agent_learning.workshop.host import Json


@dataclass(frozen=True)
class Call:
    """`arguments` is the JSON text, as a model writes it. It may be broken."""

    name: str
    arguments: str
    id: str = ""

    def __str__(self) -> str:
        return f"{self.name}({'' if self.arguments == '{}' else self.arguments})"


@dataclass(frozen=True)
class Reply:
    """One reply of the scripted model."""

    text: str | None = None
    calls: Sequence[Call] = ()
    # Why it ended early, if it did.
    cut_off: Literal["length", "content_filter", None] = None
    # Reasoning and a signature go with the reply, and are wanted back.
    signature: str = ""
    # Spelt as some compatible servers do: "stop" beside calls, and an empty list for none.
    loose: bool = False


@dataclass(frozen=True)
class Entry:
    """A message, or one block of it. `index` is the message's place in the request."""

    index: int | None
    role: Literal["system", "user", "assistant", "result"]
    text: str
    # The calls that an assistant makes, or the one that a result answers.
    ids: Sequence[str] = ()
    # Anthropic's `is_error`.
    flagged: bool = False


@dataclass(frozen=True)
class Request:
    body: Json
    entries: list[Entry]
    # Each declared tool's parameters, as a JSON Schema.
    tools: dict[str, Json] = field(default_factory=dict)

    def of(self, role: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.role == role]

    def place_of(self, text: str) -> Entry | None:
        return next((entry for entry in self.entries if text in entry.text), None)

    def holds(self, text: str) -> bool:
        """Anywhere, a declaration included. For text that JSON writes as it is."""
        return text in json.dumps(self.body)


@dataclass(frozen=True)
class Quote:
    """A value for a sentence. It is cut last, once this computer's paths have been taken out."""

    value: object


class Fault(Exception):
    """The agent did something that its stage forbids. `said` is a real server's 400, if any.

    `key` names a sentence in the stage's own strings, or else in messages/grader.json.
    """

    def __init__(
        self,
        key: str,
        part: Literal["request", "reply", "end"] = "request",
        at: int | None = None,
        said: str = "",
        **params: object,
    ) -> None:
        super().__init__(key)
        self.key, self.params = key, params
        self.part = part
        self.at = at
        self.said = said


def malformed(place: str, expected: str, found: object, at: int | None = None) -> Fault:
    said = f"Invalid value for '{place}': expected {expected}."
    return Fault("malformed", at=at, said=said, place=place, found=Quote(found))
