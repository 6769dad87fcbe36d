"""`workshop run`: give a learner's agent a real model or a recording, and print how it went."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from agent_learning.cli import files, model_options
from agent_learning.cli.usage import meaning
from agent_learning.labs.limits import checked_budget
from agent_learning.messages import Message, Refusal, printable
from agent_learning.strict_json import is_unicode
from agent_learning.workshop.host import MAX_REQUEST_BYTES, MAX_TURNS, Json
from agent_learning.workshop.program import FILENAME, read_source

if TYPE_CHECKING:
    from agent_learning.workshop.running.job import AgentJob

IN_PAGE = sys.platform == "emscripten"
_DEFAULTS = {"shape": "openai", "max_turns": MAX_TURNS, "max_request_bytes": MAX_REQUEST_BYTES}


def add_arguments(parser: ArgumentParser) -> None:
    def add(flag: str, metavar: str, default: int | None = None) -> None:
        about = meaning(f"running.flag_{flag.strip('-').replace('-', '_')}")
        kind = str if default is None else int
        parser.add_argument(flag, metavar=metavar, type=kind, default=default, help=about)

    add("task", "TASK")
    add("--workspace", "DIR")
    add("--test-command", "COMMAND")
    add("--max-turns", "N", MAX_TURNS)
    add("--max-request-bytes", "N", MAX_REQUEST_BYTES)
    parser.add_argument("--yes", action="store_true", help=meaning("flags.yes"))
    parser.add_argument("--output", metavar="FILE", help=meaning("flags.output"))
    model_options.add_arguments(parser)
    parser.set_defaults(job=job)


def run(args: Namespace) -> int:
    if not model_options.chosen(args):
        raise Refusal("running.needs_model")
    # The command box cannot ask about each edit, and a graded run's interpreter runs none.
    if IN_PAGE and not (args.yes and model_options.in_sandbox.get()):
        raise Refusal("wire.code_needs_approval")
    played = job(args)
    code = model_options.drive(args, played)
    if played.document and not IN_PAGE:
        _say_ending(args, played.document)
    return code


def _say_ending(args: Namespace, document: Json) -> None:
    """Last, because the artifact has it somewhere among hundreds of lines."""
    from agent_learning.cli.model_session import say
    from agent_learning.workshop.running.desk import visible

    say(args, Message("running.ended", stop=visible(document["stop"])))
    if document["answer"]:
        say(args, Message("running.answer", text=visible(document["answer"])))


def job(args: Namespace) -> "AgentJob":
    from agent_learning.wire.recording import Command
    from agent_learning.workshop.running import trace
    from agent_learning.workshop.running.desk import ask
    from agent_learning.workshop.running.job import AgentJob, Setup

    def approve(question: str) -> bool:
        """In the page, the panel's tick box has approved every edit."""
        prompt = Message("export.allow").text(args.lang)
        return IN_PAGE or args.yes or ask(question, prompt)

    def show_calls(reply: Json) -> None:
        for call in [] if IN_PAGE else trace.calls_in(reply):
            print(f"    {trace.spelt(call)}", file=sys.stderr, flush=True)

    if not args.task.strip() or not is_unicode(args.task):
        raise Refusal("running.bad_task")
    setup = Setup(
        files.load(args.file, read_source),
        args.task,
        args.shape,
        checked_budget("max_turns", args.max_turns),
        checked_budget("max_request_bytes", args.max_request_bytes),
        _workspace(args),
        args.test_command,
    )
    # A recording names no path, so it plays with any agent's file and in any folder.
    changed = [name for name, default in _DEFAULTS.items() if getattr(args, name) != default]
    command = Command(["workshop", "run", FILENAME, args.task], model_options.words(args, *changed))
    warning = Message("export.unapproved").text(args.lang)
    return AgentJob(command, setup, approve, warning, show_calls)


def _workspace(args: Namespace) -> Path | None:
    if args.workspace is None:
        if args.test_command is not None:
            raise Refusal("running.needs_workspace")
        return None
    if IN_PAGE:
        raise Refusal("running.workspace_in_page")
    if not args.workspace or not Path(args.workspace).is_dir():
        raise Refusal("running.no_workspace", path=printable(args.workspace))
    return Path(args.workspace).resolve()
