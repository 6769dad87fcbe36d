"""`lab react`: ask the ReAct chatbot a question and print its artifact."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from agent_learning.cli import files, model_options
from agent_learning.cli.usage import meaning
from agent_learning.labs.react import record
from agent_learning.labs.react.inputs import new_chat, read_replies
from agent_learning.labs.react.loop import Chat, Settings, TextModel
from agent_learning.labs.react.scripted import Replies, ScriptedModel

if TYPE_CHECKING:
    from agent_learning.labs.jobs import ChatJob


def add_arguments(parser: ArgumentParser) -> None:
    add, turns = parser.add_argument, Settings().max_iterations
    add("question", metavar="QUESTION", help=meaning("flags.question"))
    add("--replies", metavar="FILE", help=meaning("flags.replies"))
    add(
        "--max-iterations",
        type=int,
        default=turns,
        metavar="N",
        help=meaning("flags.max_iterations"),
    )
    add("--naive", action="store_true", help=meaning("flags.naive"))
    add("--no-react", action="store_true", help=meaning("flags.no_react"))
    add("--style", help=meaning("flags.style"))
    add("--output", metavar="FILE", help=meaning("flags.output"))
    model_options.add_arguments(parser)
    parser.set_defaults(job=job)


def run(args: Namespace) -> int:
    if model_options.chosen(args):
        return model_options.drive(args, job(args))
    chat = _chat(args)
    model: TextModel = ScriptedModel()
    if args.replies is not None:
        model = Replies(files.load(args.replies, read_replies))
    chat.drive(model)
    files.publish(
        record.artifact(chat, model.evidence), args.output, lambda: record.trace_view(chat)
    )
    return 0


def job(args: Namespace) -> "ChatJob":
    from agent_learning.labs.jobs import ChatJob
    from agent_learning.wire.recording import Command

    task = ["lab", "react", args.question, *model_options.words(args, "no_react", "style")]
    return ChatJob(Command(task, model_options.words(args, "max_iterations", "naive")), _chat(args))


def _chat(args: Namespace) -> Chat:
    return new_chat(args.question, args.max_iterations, not args.no_react, args.naive, args.style)
