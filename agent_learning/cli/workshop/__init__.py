"""`workshop`: check, run or export the agent that a learner has written."""

from argparse import ArgumentParser, Namespace

from agent_learning.cli import files
from agent_learning.cli.usage import meaning
from agent_learning.cli.workshop import answer, check, compare, run_agent
from agent_learning.messages import Message, printable
from agent_learning.workshop.program import read_source

SHAPES = ("openai", "anthropic")


def add_arguments(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="workshop", required=True, metavar="COMMAND")

    def add(name: str) -> ArgumentParser:
        summary = meaning(f"running.command_{name}")
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument("file", metavar="FILE", help=meaning("running.flag_file"))
        about = meaning("running.flag_shape")
        command.add_argument("--shape", choices=SHAPES, default=SHAPES[0], help=about)
        return command

    check.add_arguments(add("check"))
    run_agent.add_arguments(add("run"))
    about = meaning("running.flag_script")
    add("export").add_argument("--output", metavar="SCRIPT", help=about)
    summary = meaning("grader.command_answer")
    answer.add_arguments(commands.add_parser("answer", help=summary, description=summary))
    summary = meaning("workshop/study.command")
    compare.add_arguments(commands.add_parser("compare", help=summary, description=summary))


def run(args: Namespace) -> int:
    runs = {
        "check": check.run,
        "run": run_agent.run,
        "export": _export,
        "answer": answer.run,
        "compare": compare.run,
    }
    return runs[args.workshop](args)


def _export(args: Namespace) -> int:
    from agent_learning.workshop.export import script

    text = files.load(args.file, lambda data: script(read_source(data), args.shape))
    if args.output is None:
        files.print_json(text)
    else:
        files.write(args.output, text.encode())
        said = Message("running.exported", path=printable(args.output), sdk=args.shape)
        print(said.text(args.lang))
    return 0
