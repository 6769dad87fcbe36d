"""`workshop answer`: print a stage's worked answer, or the finished agent."""

from argparse import ArgumentParser, Namespace

from agent_learning.cli import files
from agent_learning.cli.usage import meaning
from agent_learning.lessons.workshop import worked
from agent_learning.lessons.workshop.stages import STAGES


def add_arguments(parser: ArgumentParser) -> None:
    choices = [*map(str, STAGES), "all"]
    parser.add_argument("stage", choices=choices, metavar="N", help=meaning("grader.flag_answer"))


def run(args: Namespace) -> int:
    if args.stage == "all":
        files.print_json(worked.finished(args.lang))
    else:
        files.print_json(worked.source(int(args.stage), lang=args.lang))
    return 0
