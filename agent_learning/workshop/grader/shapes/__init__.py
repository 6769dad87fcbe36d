"""The two vendors' shapes, from the server's side: read a request strictly, and write a reply."""

from collections.abc import Mapping
from typing import Protocol

from agent_learning.workshop.grader.script import Reply, Request
from agent_learning.workshop.grader.shapes import anthropic, openai
from agent_learning.workshop.host import Json


class Shape(Protocol):
    CALL_PREFIX: str

    def read(self, body: Json) -> Request:
        """Raises a Fault for whatever a real server answers with 400."""

    def message(self, say: Reply) -> Json: ...
    def results(self, texts: Mapping[str, str]) -> list[Json]: ...
    def check_signatures(self, body: Json, signed: Mapping[str, Json]) -> None: ...
    def reply(self, say: Reply, number: int) -> Json: ...
    def error(self, said: str) -> Json: ...


SHAPES: dict[str, Shape] = {"openai": openai, "anthropic": anthropic}
