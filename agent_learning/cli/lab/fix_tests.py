"""`lab fix-tests`: let a coding agent try to make the tests green, and print its artifact."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from agent_learning.actions import as_recorded
from agent_learning.cli import files, model_options
from agent_learning.cli.usage import meaning
from agent_learning.labs.fix_tests import record
from agent_learning.labs.fix_tests.loop import Session, Settings
from agent_learning.labs.fix_tests.model import CodingModel, Reply, Turn
from agent_learning.labs.fix_tests.policies import POLICIES, ScriptedModel
from agent_learning.labs.fix_tests.runner import run_apart
from agent_learning.labs.fix_tests.tools import Workspace
from agent_learning.labs.limits import checked_budget
from agent_learning.messages import Message, Refusal, printable
from agent_learning.view import call_text

if TYPE_CHECKING:
    from agent_learning.labs.jobs import CodingJob

MAX_DELAY = 60
IN_PAGE = sys.platform == "emscripten"


def add_arguments(parser: ArgumentParser) -> None:
    add, turns = parser.add_argument, Settings().max_turns
    add("--policy", choices=POLICIES, help=meaning("flags.policy"))
    add("--max-turns", type=int, default=turns, metavar="N", help=meaning("flags.max_turns"))
    add("--verify", action="store_true", help=meaning("flags.verify"))
    add("--detect-repeats", action="store_true", help=meaning("flags.detect_repeats"))
    add("--race", action="store_true", help=meaning("flags.race"))
    add("--approve", action="store_true", help=meaning("flags.approve"))
    add("--yes", action="store_true", help=meaning("flags.yes"))
    add("--delay", type=float, default=0, metavar="SECONDS", help=meaning("flags.delay"))
    add("--output", metavar="FILE", help=meaning("flags.output"))
    model_options.add_arguments(parser)
    parser.set_defaults(job=job)


def run(args: Namespace) -> int:
    if model_options.chosen(args):
        # The command box cannot ask about each edit, and a graded run's interpreter runs none.
        if IN_PAGE and not (args.yes and model_options.in_sandbox.get()):
            raise Refusal("wire.code_needs_approval")
        return model_options.drive(args, job(args))
    session, model = _session(args, ask=args.approve), ScriptedModel(args.policy or "careful")
    session.drive(_watched(args, model))
    document = record.artifact(session, model.evidence)
    files.publish(document, args.output, lambda: record.trace_view(document))
    return 0


def job(args: Namespace) -> "CodingJob":
    from agent_learning.labs.jobs import CodingJob
    from agent_learning.wire.recording import Command

    session = _session(args, ask=not IN_PAGE)
    if not IN_PAGE:
        session.workspace.runner = run_apart
    options = model_options.words(args, "max_turns", "verify", "detect_repeats", "race")
    return CodingJob(Command(["lab", "fix-tests"], options), session, partial(_watched, args))


def _session(args: Namespace, *, ask: bool) -> Session:
    if not 0 <= args.delay <= MAX_DELAY:
        raise Refusal("lab.bad_delay", limit=MAX_DELAY)
    if IN_PAGE and (args.delay or (args.approve and not args.yes)):
        raise Refusal("lab.needs_terminal")
    max_turns = checked_budget("max_turns", args.max_turns)
    session = Session(Settings(max_turns, args.verify, args.detect_repeats, args.race), Workspace())
    if ask and not args.yes:
        session.workspace.approve = partial(_ask, args.lang)
    return session


def _watched(args: Namespace, model: CodingModel) -> CodingModel:
    return _Watched(model, args.delay, args.lang) if args.delay else model


def _ask(lang: str, path: str, old: str, new: str) -> bool:
    """Show the whole edit with no control characters. Anything but yes, even no input, is no."""
    lines = [f"- {line}" for line in old.split("\n")] + [f"+ {line}" for line in new.split("\n")]
    print(path, *map(printable, lines), sep="\n", file=sys.stderr)
    print(Message("lab.approve").text(lang), end=" ", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    return answer.strip().lower() in ("y", "yes", "ｙ", "はい")


@dataclass(frozen=True)
class _Watched:
    """Slows a model down and shows each of its turns."""

    model: CodingModel
    delay: float
    lang: str

    @property
    def evidence(self) -> Mapping[str, str]:
        return self.model.evidence

    def reply(self, turns: Sequence[Turn]) -> Reply:
        time.sleep(self.delay)
        reply = self.model.reply(turns)
        said = Message("lab.turn", number=len(turns) + 1, text=record.spoken(reply.text))
        calls = [f"    {call_text(as_recorded(call))}" for call in reply.calls]
        print(printable(said.text(self.lang)), *calls, sep="\n", file=sys.stderr, flush=True)
        return reply
