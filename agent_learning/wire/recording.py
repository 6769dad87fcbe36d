"""A session's exchanges as a file, and a transport that plays them again.

Only the bodies are kept. The key travels in a header and the address is not part of a request, so
neither can end up in a recording.
"""

import json
import shlex
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from agent_learning import strict_json
from agent_learning.files import textfile
from agent_learning.messages import Refusal, printable, quoted
from agent_learning.wire.parts import APIS, MODES, Json, Settings
from agent_learning.wire.session import MAX_REPLY_DEPTH, SHAPES, Exchange, Session

# Format 2 adds `settings.api`. A recording that does not need it is still written as format 1.
FORMAT = 2
MAX_BYTES = 16 * 1024 * 1024
SHIPPED = Path(__file__).with_name("recordings")


@dataclass(frozen=True)
class Command:
    """What was recorded, as command-line words.

    `task` is what the model was asked, so a replay must ask the same. `options` are the harness's
    budgets and guards, which a replay may change to see what they would have done.
    """

    task: Sequence[str]
    options: Sequence[str] = ()

    def line(self) -> str:
        return shlex.join([*self.task, *self.options])


@dataclass(frozen=True)
class Recording:
    command: Command
    settings: Settings
    pasted: bool
    exchanges: Sequence[Exchange]

    @classmethod
    def of(cls, session: Session, command: Command) -> "Recording":
        return cls(command, session.settings, session.pasted, session.exchanges)

    def dumps(self) -> str:
        """Keys stay in the order in which they were sent: a model sees that order too."""
        whole: Json = {"format": FORMAT, "kind": "recording", **asdict(self)}
        if self.settings.api == "chat":
            whole["format"] = 1
            del whole["settings"]["api"]
        return json.dumps(whole, ensure_ascii=False, indent=1) + "\n"

    def check_task(self, command: Command) -> None:
        if _without_paths(command.task) != _without_paths(self.command.task):
            raise Refusal("wire.other_task", command=printable(self.command.line()))

    def replay(self) -> Session:
        return Session(self.settings, Player(self), self.pasted)


def _without_paths(task: Sequence[str]) -> list[str]:
    """A task's or an agent's file may be renamed. If its text changes, the requests show it."""
    return [word for before, word in pairwise(["", *task]) if before not in ("--task", "run")]


@dataclass
class Player:
    """Gives the replies in order, whatever is asked, so rewording a prompt breaks no recording."""

    recording: Recording
    played: int = 0
    # Numbers, from 1, of the requests that were not the recorded ones.
    changed: list[int] = field(default_factory=list)

    def __call__(self, request: Json) -> object:
        if self.played == len(self.recording.exchanges):
            line = printable(self.recording.command.line())
            raise Refusal("wire.ran_out", count=self.played, command=line)
        exchange = self.recording.exchanges[self.played]
        self.played += 1
        if request != exchange.request:
            self.changed.append(self.played)
        return exchange.reply


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.json"))


def shipped(name: str) -> Recording:
    if name not in shipped_names():
        names = ", ".join(shipped_names())
        raise Refusal("wire.unknown_recording", name=quoted(name), names=names)
    return read((SHIPPED / f"{name}.json").read_bytes())


def read(data: bytes) -> Recording:
    if len(data) > MAX_BYTES:
        raise Refusal("wire.recording_too_large", limit=MAX_BYTES)
    whole = strict_json.parse(textfile.decode(data), max_depth=MAX_REPLY_DEPTH + 3)
    if not isinstance(whole, dict) or whole.get("kind") != "recording":
        raise Refusal("wire.not_a_recording")
    version = _get(whole, "format", int)
    if not 1 <= version <= FORMAT:
        raise Refusal("wire.recording_format", found=version, known=FORMAT)
    command = _get(whole, "command", dict)
    exchanges = [
        Exchange(_get(exchange, "request", dict), _get(exchange, "reply", dict))
        for exchange in _get(whole, "exchanges", list)
    ]
    return Recording(
        Command(_words(command, "task"), _words(command, "options")),
        _settings(_get(whole, "settings", dict) | ({"api": "chat"} if version == 1 else {})),
        _get(whole, "pasted", bool),
        exchanges,
    )


def _settings(saved: Json) -> Settings:
    for key, allowed in (("vendor", SHAPES), ("mode", MODES), ("api", APIS)):
        if _get(saved, key, str) not in allowed:
            raise Refusal("wire.recording_damaged", key=key)
    if not _get(saved, "model", str).isprintable():
        raise Refusal("wire.recording_damaged", key="model")
    return Settings(
        saved["vendor"],
        saved["model"],
        saved["mode"],
        _get(saved, "max_tokens", int),
        _get(saved, "temperature", float, int, type(None)),
        _get(saved, "compatible", bool),
        saved["api"],
    )


def _words(command: Json, key: str) -> list[str]:
    words: list[Any] = _get(command, key, list)
    if not all(isinstance(word, str) for word in words):
        raise Refusal("wire.recording_damaged", key=key)
    return words


def _get(holder: object, key: str, *kinds: type) -> Any:
    if not isinstance(holder, dict) or key not in holder or type(holder[key]) not in kinds:
        raise Refusal("wire.recording_damaged", key=key)
    return holder[key]
