"""`lab compare`: ask one model the same questions with and without ReAct."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from agent_learning.cli import model_options
from agent_learning.cli.usage import meaning
from agent_learning.messages import Message, Refusal

if TYPE_CHECKING:
    from agent_learning.labs.jobs import CompareJob

FORMAT = 1


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--per-kind", type=int, metavar="N", help=meaning("flags.per_kind"))
    parser.add_argument("--output", metavar="FILE", help=meaning("flags.output"))
    model_options.add_arguments(parser)
    parser.set_defaults(job=job)


def run(args: Namespace) -> int:
    # Imported here because the other labs load this file too, for its options.
    from agent_learning.cli.model_session import say
    from agent_learning.labs.react import compare
    from agent_learning.wire import recording

    def show(trial: compare.Trial, number: int, total: int) -> None:
        verdict = Message("wire.right" if trial.correct else "wire.wrong")
        about = {"arm": trial.arm, "verdict": verdict, "text": trial.question}
        say(args, Message("wire.trial", number=number, total=total, **about))

    measuring = replace(job(args), on_trial=show)
    if not model_options.chosen(args):
        names = [name for name in recording.shipped_names() if name.startswith("compare-")]
        raise Refusal("wire.compare_needs_model", names=", ".join(names))
    return model_options.drive(args, measuring)


def job(args: Namespace) -> "CompareJob":
    from agent_learning.labs.jobs import CompareJob
    from agent_learning.wire.recording import Command

    if args.per_kind is not None and args.per_kind < 1:
        raise Refusal("wire.bad_per_kind")
    command = Command(["lab", "compare", *model_options.words(args, "per_kind")])
    return CompareJob(command, args.per_kind, FORMAT)
