"""A model's session as a command sees it: progress on stderr, and the recording on disk."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from agent_learning.cli import files
from agent_learning.messages import Message, Refusal, printable
from agent_learning.wire import endpoint, recording
from agent_learning.wire.live import Sdk
from agent_learning.wire.parts import Json, Reply
from agent_learning.wire.recording import Command, Recording
from agent_learning.wire.session import Session, parse_model


def say(args: Namespace, message: Message) -> None:
    """On stderr, so that stdout is still just the artifact."""
    print(message.text(args.lang), file=sys.stderr, flush=True)


@contextmanager
def live(args: Namespace, command: Command, options: dict[str, Any]) -> Iterator[Session]:
    if sys.platform == "emscripten":
        raise Refusal("wire.use_panel")
    vendor, name = parse_model(args.model)
    base_url = args.base_url
    if base_url is None:
        base_url = os.environ.get(f"{vendor.upper()}_BASE_URL") or None
    settings = endpoint.settings_for(vendor, name, base_url, options)

    def send(request: Json) -> object:
        say(args, Message("wire.asking", number=len(session.exchanges) + 1, model=name))
        return sdk(request)

    def answered(reply: Reply) -> None:
        save()  # After every reply, so that a failure or Ctrl-C loses nothing.
        tokens = {"tokens_in": reply.tokens_in, "tokens_out": reply.tokens_out}
        say(args, Message("wire.answered", number=len(session.exchanges), **tokens))

    def save() -> None:
        if args.record is not None:
            files.write(args.record, Recording.of(session, command).dumps().encode())
            saved[:] = session.exchanges

    saved: list[object] = []
    session = Session(settings, send, on_reply=answered)
    _protect(args.record, getattr(args, "output", None))
    with closing(Sdk(vendor, base_url, settings.api)) as sdk:
        # Find out about a bad path before paying for a reply, but keep an older file till then.
        if args.record is not None:
            files.check_output(args.record)
            if not Path(args.record).is_file():
                save()
        try:
            yield session
        finally:
            say(args, session.usage())
            if saved:
                say(args, Message("wire.kept", path=printable(args.record), count=len(saved)))


@contextmanager
def replayed(args: Namespace, command: Command) -> Iterator[Session]:
    _protect(args.replay, getattr(args, "output", None))
    recorded = _load(args.replay)
    session = recorded.replay()
    recorded.check_task(command)
    say(args, Message("wire.replaying", model=session.evidence["model_adapter"]))
    try:
        yield session
    finally:
        say(args, session.usage())


def _load(path: str) -> Recording:
    """A file, or else the course's recording of that name."""
    try:
        return files.load(path, recording.read)
    except Refusal as refusal:
        if refusal.message.key != "cli.cannot_read" or set(path) & set("/\\") or ".json" in path:
            raise
        return recording.shipped(path)


def _protect(recording_path: str | None, output: str | None) -> None:
    if recording_path and output and os.path.realpath(recording_path) == os.path.realpath(output):
        raise Refusal("wire.same_file")
