"""The two vendors' shapes, from the server's side: read a request strictly, and write a reply."""

from typing import Protocol

from agent_learning.workshop.grader.parts import Request, Say
from agent_learning.workshop.grader.shapes import anthropic, openai
from agent_learning.workshop.host import Json


class Shape(Protocol):
    CALL_PREFIX: str

    def read(self, body: Json) -> Request:
        """Raises a Fault for whatever a real server answers with 400."""

    def message(self, say: Say) -> Json: ...
    def reply(self, say: Say, number: int) -> Json: ...
    def error(self, said: str) -> Json: ...


SHAPES: dict[str, Shape] = {"openai": openai, "anthropic": anthropic}
