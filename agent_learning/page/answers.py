"""A person at the model panel. A call cannot wait, so their answers so far are replayed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agent_learning.wire.session import Waiting

YES, YES_TO_ALL = "yes", "all"


@dataclass(frozen=True)
class Question:
    """To `approve` the page answers "yes", "no" or "all", and to `ask` with the person's words."""

    kind: Literal["approve", "ask"]
    text: str


class Answers:
    def __init__(self, given: Sequence[str]) -> None:
        self._given = iter(given)
        self._yes_to_all = False
        # The first question that has no answer yet.
        self.question: Question | None = None

    def approve(self, text: str) -> bool:
        answer = YES_TO_ALL if self._yes_to_all else self._next(Question("approve", text))
        self._yes_to_all = answer == YES_TO_ALL
        return answer in (YES, YES_TO_ALL)

    def ask(self, text: str) -> str:
        return self._next(Question("ask", text)).strip()

    def _next(self, question: Question) -> str:
        for answer in self._given:
            return answer
        self.question = self.question or question
        raise Waiting
