"""A model's session as a command sees it: progress on stderr, and the recording on disk."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from agent_learning.cli import files
from agent_learning.messages import Message, Refusal, printable
from agent_learning.wire import recording
from agent_learning.wire.live import Server, connected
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
    server = Server(vendor, args.base_url, args.key_env, args.timeout)

    def save() -> None:
        if args.record is not None:
            files.write(args.record, Recording.of(session, command).dumps().encode())
            saved[:] = session.exchanges

    saved: list[object] = []
    _protect(args.record, getattr(args, "output", None))
    # Saved after every reply, so that a failure or Ctrl-C loses nothing.
    with connected(server, name, options, partial(say, args), on_reply=save) as session:
        # Find out about a bad path before paying for a reply, but keep an older file till then.
        if args.record is not None:
            files.check_output(args.record)
            if not Path(args.record).is_file():
                save()
        try:
            yield session
        finally:
            if saved:
                say(args, Message("wire.kept", path=printable(args.record), count=len(saved)))


@contextmanager
def replayed(args: Namespace, command: Command) -> Iterator[Session]:
    _protect(args.replay, getattr(args, "output", None))
    recorded = load(args.replay)
    session = recorded.replay()
    recorded.check_task(command)
    say(args, Message("wire.replaying", model=session.evidence["model_adapter"]))
    try:
        yield session
    finally:
        say(args, session.usage())


def load(path: str) -> Recording:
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
