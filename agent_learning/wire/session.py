"""One model, for one command: spell each request, send it, keep the exchange, read the reply."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from agent_learning import strict_json
from agent_learning.messages import Message, Refusal, quoted
from agent_learning.wire import (
    anthropic_shape,
    context_window,
    endpoint,
    openai_shape,
    responses_shape,
)
from agent_learning.wire.parts import Json, Prompt, Reply, Settings, Shape
from agent_learning.wire.thinking import without_thinking

# By vendor, and then by `Settings.shape`.
SHAPES: dict[str, Shape] = {"openai": openai_shape, "anthropic": anthropic_shape}
ALL_SHAPES: dict[str, Shape] = {**SHAPES, "responses": responses_shape}
MAX_REPLY_BYTES = 1024 * 1024
# Deeper than an action may be, so that too deep an action is an observation and not a dead run.
MAX_REPLY_DEPTH = 64
MAX_CALLS_IN_A_REPLY = 64

# Takes a request's body and returns the reply's, or raises a Refusal that says what went wrong.
Transport = Callable[[Json], object]


class NoReply(Refusal):
    """The server answered, but the model refused or said nothing."""


class Waiting(BaseException):
    """From a transport that cannot wait. Not an `Exception`, so that an agent lets it through."""


@dataclass(frozen=True)
class Exchange:
    request: Json
    reply: object


@dataclass
class Session:
    settings: Settings
    transport: Transport
    # True when a person carried each request to a chatbot and its reply back.
    pasted: bool = False
    on_reply: Callable[[Reply], None] = lambda reply: None
    exchanges: list[Exchange] = field(default_factory=list)
    tokens_in: int = 0
    tokens_out: int = 0
    # The request that the transport could not wait for. The session sends nothing after it.
    waiting: Json | None = None
    # What an agent that writes its own requests sent and was given. See `relay.py`.
    relayed: list[Exchange] = field(default_factory=list)
    _window: context_window.Watch = field(default_factory=context_window.Watch, init=False)

    @property
    def shape(self) -> Shape:
        return ALL_SHAPES[self.settings.shape]

    @property
    def source(self) -> dict[str, str]:
        """Where the replies came from. A replay repeats it, and so has the same bytes."""
        if self.pasted:
            return {"model_adapter": "pasted-replies", "network": "disabled"}
        return {"model_adapter": f"{self.settings.vendor}:{self.settings.model}", "network": "used"}

    @property
    def evidence(self) -> dict[str, str]:
        from agent_learning import artifact  # Here, so that an exported script need not carry it.

        return artifact.evidence(**self.source)

    def usage(self) -> Message:
        tokens = {"tokens_in": self.tokens_in, "tokens_out": self.tokens_out}
        return Message("wire.usage", calls=len(self.exchanges), **tokens)

    def ask(self, prompt: Prompt) -> Reply:
        """A reply that holds something to act on."""
        return self.to_act_on(self.exchange(self.shape.request(self.settings, prompt)))

    @staticmethod
    def to_act_on(reply: Reply) -> Reply:
        if reply.refused:
            raise NoReply("wire.refused")
        if not reply.calls and not reply.text.strip():
            raise NoReply("wire.no_room" if reply.cut_off else "wire.empty")
        if len(reply.calls) > MAX_CALLS_IN_A_REPLY:
            raise Refusal("wire.too_many_calls", limit=MAX_CALLS_IN_A_REPLY)
        return reply

    def exchange(self, request: Json) -> Reply:
        """Send a finished request, and keep it with its reply."""
        if self.waiting is not None:
            raise Waiting
        try:
            body = self.transport(request)
        except Waiting:
            self.waiting = request
            raise
        endpoint.refuse_error(body)
        reply = self.shape.read(body)
        self.exchanges.append(Exchange(request, body))
        self.tokens_in += reply.tokens_in
        self.tokens_out += reply.tokens_out
        self.on_reply(reply)
        if self.settings.compatible:
            self._window.check(request, body, reply.tokens_in)
        if reply.unusable:
            raise NoReply("wire.unusable")
        return replace(reply, text=without_thinking(reply.text))


def parse_model(text: str) -> tuple[str, str]:
    """Split `VENDOR:NAME`. A name may hold colons of its own, as Ollama's do."""
    vendor, _, name = text.strip().partition(":")
    if vendor not in SHAPES or not name.strip() or not name.isprintable():
        raise Refusal("wire.bad_model", given=quoted(text))
    return vendor, name.strip()


def parse_body(text: str) -> object:
    """The JSON of a successful HTTP reply."""
    if not text.strip():
        raise Refusal("wire.empty")
    if len(text.encode(errors="replace")) > MAX_REPLY_BYTES:
        raise Refusal("wire.too_large", limit=MAX_REPLY_BYTES)
    try:
        return strict_json.parse(text, max_depth=MAX_REPLY_DEPTH)
    except Refusal as refusal:
        raise Refusal("wire.not_json", cause=refusal.message) from None
