"""`audit`: check an artifact, and that a second run gave the same bytes."""

from argparse import ArgumentParser, Namespace

from agent_learning import artifact
from agent_learning.audit import Check, audit
from agent_learning.cli import files, task_file
from agent_learning.cli.usage import meaning
from agent_learning.messages import Message

_MARKS = {True: "audit.pass", False: "audit.fail", None: "audit.skip"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("artifact", metavar="ARTIFACT", help=meaning("flags.artifact"))
    parser.add_argument("second", metavar="SECOND", nargs="?", help=meaning("flags.second"))
    parser.add_argument("--task", metavar="FILE", help=meaning("flags.audited_task"))


def run(args: Namespace) -> int:
    first = files.load(args.artifact, artifact.read)
    second = None if args.second is None else files.load(args.second, artifact.read)
    if (path := getattr(args, "task", None)) is not None:
        first = first.with_task(task_file.load(path))
    checks = audit(first, second)
    if second and files.same_file(args.artifact, args.second):
        checks[0] = Check("identical", None, Message("audit.same_file"))
    for check in checks:
        print(f"[{Message(_MARKS[check.passed]).text(args.lang)}] {check.message.text(args.lang)}")
    return 1 if any(check.passed is False for check in checks) else 0
