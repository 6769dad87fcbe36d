"""Send requests through an official SDK. Nothing else in the package opens a connection."""

import json
import os
import re
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from agent_learning.messages import Message, Refusal
from agent_learning.wire import endpoint
from agent_learning.wire.parts import Json, Reply
from agent_learning.wire.session import Session, parse_body

KEY_VARIABLES = {
    "openai": ("OPENAI_API_KEY",),
    "anthropic": ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
}
REPLY_SECONDS = 600
CONNECT_SECONDS = 5
# When to say that a reply is still awaited.
REMINDERS = (10, 30, *range(60, 86_400, 60))
# A shorter key could be part of a word or of a signature, so it is blanked only as a whole word.
SHORTEST_SECRET = 12
# The HTTP library's errors for a connection that was made. Which library it is depends on the SDK.
DROPPED = ("RemoteProtocolError", "ReadError", "WriteError")
JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')


@dataclass(frozen=True)
class Server:
    """What the command line says of a server. None leaves each to its default."""

    vendor: str
    base_url: str | None = None
    key_env: str | None = None
    seconds: float | None = None

    @property
    def address(self) -> str | None:
        return self._sdk_address if self.base_url is None else self.base_url

    @property
    def _sdk_address(self) -> str | None:
        return os.environ.get(f"{self.vendor.upper()}_BASE_URL") or None

    @property
    def gets_vendors_key(self) -> bool:
        """Only the vendor does, and the server to which its SDK would send that key anyway."""
        if self.base_url is None or endpoint.is_vendors_own(self.vendor, self.base_url):
            return True
        given, usual = (
            endpoint.sdk_base(self.vendor, url or "") for url in (self.base_url, self._sdk_address)
        )
        return given == usual

    def key_variable(self) -> str | None:
        if self.key_env is not None:
            if not os.environ.get(self.key_env):  # Not quoted: it may be the key itself.
                raise Refusal("wire.no_key_env")
            return self.key_env
        if not self.gets_vendors_key:
            return None
        variables = KEY_VARIABLES[self.vendor]
        found = next(filter(os.environ.get, variables), None)
        if not found and not (self.address and endpoint.is_compatible(self.address)):
            raise Refusal("wire.no_key", variable=variables[0])
        return found


@contextmanager
def connected(
    server: Server,
    model: str,
    chosen: Json,
    say: Callable[[Message], None],
    on_reply: Callable[[], None] = lambda: None,
) -> Iterator[Session]:
    """A session with a real model, which says what it is doing."""
    settings = endpoint.settings_for(server.vendor, model, server.address, chosen)

    def send(request: Json) -> object:
        say(Message("wire.asking", number=len(session.exchanges) + 1, model=model))
        return sdk(request)

    def answered(reply: Reply) -> None:
        on_reply()
        tokens = {"tokens_in": reply.tokens_in, "tokens_out": reply.tokens_out}
        say(Message("wire.answered", number=len(session.exchanges), **tokens))

    session = Session(settings, send, on_reply=answered)
    with closing(Sdk(server, settings.shape, say)) as sdk:
        try:
            yield session
        finally:
            say(session.usage())


def checked_seconds(option: str, seconds: float) -> float:
    if not 0 < seconds <= 86_400:
        raise Refusal("wire.bad_seconds", option=option)
    return seconds


class Sdk:
    """A transport with the SDK's own retries, and one time limit for a request and all of those."""

    def __init__(self, server: Server, shape: str, say: Callable[[Message], None]) -> None:
        vendor, self.say, self.path = server.vendor, say, endpoint.PATHS[shape]
        seconds = REPLY_SECONDS if server.seconds is None else server.seconds
        self.seconds = checked_seconds("--timeout", seconds)
        try:
            self.sdk = import_module(vendor)
        except ImportError:
            raise Refusal("wire.no_sdk", vendor=vendor) from None
        self.variable = server.key_variable()
        self.key = os.environ[self.variable] if self.variable else ""
        if not (self.key.isascii() and self.key.isprintable()) or " " in self.key:
            raise Refusal("wire.bad_key")
        options: dict[str, Any] = {
            "api_key": self.key or "none",  # A local server needs no key, but the SDKs insist.
            "timeout": self.sdk.Timeout(None, connect=CONNECT_SECONDS),
        }
        if server.address:
            options["base_url"] = endpoint.sdk_base(vendor, server.address)
        if vendor == "anthropic":
            options["default_headers"] = {"anthropic-version": endpoint.ANTHROPIC_VERSION}
        # An SDK also reads headers and an organisation from its variables.
        with _unset(() if server.gets_vendors_key else (f"{vendor.upper()}_",)):
            self.client = (self.sdk.OpenAI if vendor == "openai" else self.sdk.Anthropic)(**options)
        self.address = str(self.client.base_url).rstrip("/") + self.path
        # The status and body with which the server asked for `max_completion_tokens`.
        self.objection = (200, "")

    def __call__(self, request: Json) -> object:
        sent = endpoint.amended(request, *self.objection) or request
        try:
            text = self._wait_for(sent)
        except self.sdk.APIConnectionError as error:
            dropped = type(error.__cause__).__name__ in DROPPED
            key = "wire.dropped" if dropped else "wire.unreachable"
            raise Refusal(key, address=str(self.client.base_url)) from None
        except self.sdk.APIStatusError as error:
            body = without_key(error.response.text, self.key, request)
            if endpoint.amended(sent, error.status_code, body):
                self.objection = (error.status_code, body)
                return self(request)
            raise self._refusal(error.status_code, body) from None
        return parse_body(without_key(text, self.key, request))

    def _wait_for(self, request: Json) -> str:
        """The SDK's own time-out starts again with each byte and each retry."""
        reply: Future[str] = Future()

        def post() -> None:
            try:
                # The body as it is and the reply as text, exactly as the page sends and reads them.
                reply.set_result(self.client.post(self.path, body=request, cast_to=str))
            except Exception as error:
                reply.set_exception(error)

        threading.Thread(target=post, daemon=True).start()
        waited = 0.0
        while True:
            step = min(1, self.seconds - waited)  # Windows notices Ctrl-C only between waits.
            if wait([reply], step).done:
                return reply.result()
            if (waited := waited + step) >= self.seconds:
                raise Refusal("wire.timeout", address=self.address, seconds=self.seconds)
            if waited in REMINDERS:
                self.say(Message("wire.waiting", waited=waited, seconds=self.seconds))

    def _refusal(self, status: int, body: str) -> Refusal:
        refusal = endpoint.http_failure(status, body, self.address)
        if refusal.message.key != "wire.wrong_key":
            return refusal
        key = "wire.wrong_key_in" if self.key else "wire.wants_key"
        return Refusal(key, variable=self.variable, **refusal.message.params)

    def close(self) -> None:
        self.client.close()


@contextmanager
def _unset(prefixes: tuple[str, ...]) -> Iterator[None]:
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(prefixes)}
    try:
        yield
    finally:
        os.environ.update(hidden)


def without_key(text: str, key: str, request: Json) -> str:
    """Servers quote the key back, in errors above all. `post.ts` does the same in the page."""
    pattern = re.escape(key)
    if len(key) < SHORTEST_SECRET:
        pattern = rf"(?<![A-Za-z0-9]){pattern}(?![A-Za-z0-9])"
        # A placeholder such as "test" may be a word of the task, and then it is no echo.
        if not key or re.search(pattern, json.dumps(request)):
            return text

    def blanked(string: re.Match[str]) -> str:
        value, found = re.subn(pattern, "[key]", json.loads(string[0]))
        return json.dumps(value) if found else string[0]

    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return re.sub(pattern, "[key]", text)
    return JSON_STRING.sub(blanked, text)  # Only in strings, so that a number is never damaged.
