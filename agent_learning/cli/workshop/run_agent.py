"""`workshop run`: give a learner's agent a real model or a recording, and print how it went."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from agent_learning.cli import files, model_options
from agent_learning.cli.usage import meaning
from agent_learning.labs.limits import checked_budget
from agent_learning.messages import Message, Refusal, printable
from agent_learning.workshop.host import MAX_REQUEST_BYTES, MAX_TURNS
from agent_learning.workshop.program import FILENAME, read_source
from agent_learning.workshop.running import account, options
from agent_learning.workshop.running.person import NOBODY, at_terminal, say

if TYPE_CHECKING:
    from agent_learning.workshop.running.job import AgentJob
    from agent_learning.workshop.running.saved_runs import EarlierRun

IN_PAGE = sys.platform == "emscripten"
_DEFAULTS = {"shape": "openai", "max_turns": MAX_TURNS, "max_request_bytes": MAX_REQUEST_BYTES}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--workspace", metavar="DIR", help=meaning("running.flag_workspace"))
    options.add_arguments(parser)
    parser.add_argument("--output", metavar="FILE", help=meaning("flags.output"))
    model_options.add_arguments(parser)
    # The model panel puts its own `person` here.
    parser.set_defaults(job=job, person=None)


def run(args: Namespace) -> int:
    if not model_options.chosen(args):
        raise Refusal("running.needs_model")
    # The command box cannot ask about each edit, and a graded run's interpreter runs none.
    if IN_PAGE and not (args.yes and model_options.in_sandbox.get()):
        raise Refusal("wire.code_needs_approval")
    played = job(args)
    _spare(args.output, "workshop-run", played.workspace)
    _spare(args.record, "recording", played.workspace)
    try:
        code = model_options.drive(args, played)
    finally:  # Last, because the artifact has it somewhere among hundreds of lines.
        if played.document:
            played.run_file.mention()
            for line in account.lines(played.document):
                say(line)
    if played.document and played.document["stop"] == "interrupted":
        raise KeyboardInterrupt
    return code


def job(args: Namespace) -> "AgentJob":
    from agent_learning.wire.recording import Command
    from agent_learning.workshop.running.job import AgentJob

    chosen, in_panel = options.checked(args), IN_PAGE or args.person is not None
    checked_budget("max_turns", chosen.max_turns)
    for name in ("workspace", "mcp", "allow", "pass_env") if in_panel else ():
        if getattr(args, name) not in (None, []):
            raise Refusal("running.needs_terminal", option="--" + name.replace("_", "-"))
    if args.workspace is None and args.test_command is not None:
        raise Refusal("running.needs_workspace")
    # A recording names no path, so it plays with any agent's file and in any folder.
    changed = [name for name, default in _DEFAULTS.items() if getattr(args, name) != default]
    words = model_options.words(args, *changed, "no_tests")
    return AgentJob(
        Command(["workshop", "run", FILENAME, chosen.task], words),
        files.load(args.file, read_source),
        None if in_panel else str(Path(args.file).resolve()),
        args.shape,
        chosen,
        None if args.workspace is None else options.workspace(args.workspace),
        _earlier(args),
        NOBODY if args.yes else args.person or at_terminal(yes=False),
        in_panel,
    )


def _earlier(args: Namespace) -> "EarlierRun":
    from agent_learning.workshop.running import saved_runs

    if args.resume is None:
        return saved_runs.EarlierRun()
    with files.guarding_inputs():  # --output may replace it, since the new run holds the old.
        return files.load(args.resume, partial(saved_runs.read, shape=args.shape))


def _spare(path: str | None, kind: str, workspace: Path | None) -> None:
    """A file of the workspace is replaced only by another of its own kind."""
    file = Path(os.path.realpath(path or "."))
    if path and workspace and file.is_file() and file.is_relative_to(workspace):
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            if json.loads(file.read_bytes())["kind"] == kind:
                return
        reason = Message("running.in_workspace")
        raise Refusal("cli.cannot_write", path=printable(path), reason=reason)
