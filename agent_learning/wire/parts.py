"""What the three shapes have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from agent_learning.messages import Refusal

Json = dict[str, Any]
T = TypeVar("T")

# Native tool calls, a reply that is itself one action in JSON, or a call in plain text.
MODES = ("tools", "json", "text")
# OpenAI has two APIs. Anthropic has one, and the choice does not apply.
APIS = ("chat", "responses")
# Above about 21,000, Anthropic's SDK wants the reply streamed.
MOST_TOKENS = 20_000


@dataclass(frozen=True)
class Settings:
    """Everything that shapes a request, apart from the conversation."""

    vendor: str
    model: str
    mode: str = "tools"
    max_tokens: int = 4096
    temperature: float | None = None
    # Not the vendor's own server, but one that imitates it, such as Ollama or llama.cpp.
    compatible: bool = False
    api: str = "chat"

    @property
    def shape(self) -> str:
        return "responses" if self.api == "responses" else self.vendor

    def __post_init__(self) -> None:
        if not 1 <= self.max_tokens <= MOST_TOKENS:
            raise Refusal("wire.bad_max_tokens", limit=MOST_TOKENS)
        if self.temperature is not None and not 0 <= self.temperature <= 2:
            raise Refusal("wire.bad_temperature")
        if self.api != "chat" and self.vendor != "openai":
            raise Refusal("wire.api_is_openai")


class Declaration(Protocol):
    """What a model is told of a tool."""

    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...
    @property
    def parameters(self) -> Json: ...


@dataclass(frozen=True)
class Prompt:
    """One request, before it is spelt in a vendor's shape."""

    messages: Sequence[Json]
    system: str = ""
    tools: Sequence[Declaration] = ()
    schema: Json | None = None
    stop: str = ""


@dataclass(frozen=True)
class Call:
    """`arguments` is a JSON value, or `Unreadable` if what the model wrote is not one."""

    id: str
    name: str
    arguments: object


@dataclass(frozen=True)
class Result:
    """An observation on its way back to the call that caused it."""

    call_id: str
    content: str
    failed: bool


@dataclass(frozen=True)
class Reply:
    text: str
    calls: Sequence[Call] = ()
    cut_off: bool = False
    refused: bool = False
    tokens_in: int = 0
    tokens_out: int = 0
    # The model's turn as it came. Servers want it back whole, with its reasoning and signatures.
    blocks: Sequence[Json] = ()
    # The server itself says that this reply is not to be acted on.
    unusable: bool = False


class Shape(Protocol):
    """The functions of `openai_shape`, `responses_shape` and `anthropic_shape`."""

    def definition(self, tool: Declaration) -> Json: ...
    def request(self, settings: Settings, prompt: Prompt) -> Json: ...
    def options(self, settings: Settings, chat: Json) -> Json: ...
    def read(self, body: object) -> Reply: ...
    def assistant_message(self, reply: Reply) -> Json: ...
    def user_messages(self, results: Sequence[Result], text: str) -> list[Json]: ...
    def mock_reply(self, number: int, text: str, action: Json | None) -> Json: ...


def expect(value: object, kind: type[T], place: str) -> T:
    """Any server can answer with any JSON, so each part of a reply is checked before use."""
    if not isinstance(value, kind):
        raise Refusal("wire.wrong_shape", place=place)
    return value


def token_count(body: Json, *names: str) -> int:
    """Some servers count nothing, which is no reason to refuse their reply."""
    usage = body.get("usage")
    counts = [usage.get(name) for name in names] if isinstance(usage, dict) else []
    return sum(count for count in counts if type(count) is int and 0 <= count < 2**53)
