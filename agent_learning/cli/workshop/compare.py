"""`workshop compare`: the same tasks, given to one model by a fixed workflow and by an agent."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from agent_learning.cli import files, model_options
from agent_learning.cli.usage import meaning
from agent_learning.messages import Message, Refusal, printable

if TYPE_CHECKING:
    from agent_learning.workshop.program import Program

ARMS = ("one_request", "retried", "agent", "no_reasoning")
# The finished agent, and a line for each thing that is taken away from it.
_NO_FRESH_TRIES = "MAX_FRESH_TRIES = 0\n"
FINISHED = {
    "finished": "",
    "no-fresh-tries": _NO_FRESH_TRIES,
    "no-briefing": f'{_NO_FRESH_TRIES}Agent.evidence = lambda self, tests: ("", [])\n',
}
AGENTS = (*FINISHED, "stage-7")
OWN = "FILE"  # A recording names no path, and so can never choose a file to run.
DEFAULTS = {"agent": "finished", "tasks": "repairs", "arm": ["one_request", "agent"]}
# What a recording that names no set-up was made with.
UNNAMED = {"agent": "stage-7", "tasks": "tuning"}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--agent", metavar="FILE", help=meaning("workshop/study.flag_agent"))
    add("--tasks", metavar="FILE", help=meaning("workshop/study.flag_tasks"))
    add("--arm", action="append", choices=ARMS, help=meaning("workshop/study.flag_arm"))
    add("--yes", action="store_true", help=meaning("flags.yes"))
    add("--output", metavar="FILE", help=meaning("flags.output"))
    model_options.add_arguments(parser)


def run(args: Namespace) -> int:
    from agent_learning.cli.model_session import say
    from agent_learning.labs.fix_tests.runner import run_apart, run_here
    from agent_learning.lessons.workshop.study import task_file
    from agent_learning.lessons.workshop.study.job import StudyJob
    from agent_learning.lessons.workshop.study.trials import Trial, check_fair
    from agent_learning.wire.recording import Command

    def show(trial: Trial) -> None:
        verdict = Message("wire.right" if trial.correct else "wire.wrong")
        about = {"arm": trial.arm, "task": printable(trial.task), "stop": printable(trial.stop)}
        say(args, Message("workshop/study.trial", verdict=verdict, **about))

    in_page = sys.platform == "emscripten"
    if not model_options.chosen(args):
        raise Refusal("workshop/study.needs_model")
    if not args.yes or (in_page and not model_options.in_sandbox.get()):
        raise Refusal("workshop/study.needs_approval")
    run_tests, ours = run_here if in_page else run_apart, task_file.shipped_names()
    _fill_in(args, {"agent": list(AGENTS), "tasks": ours})
    if args.tasks in ours:
        tasks = task_file.shipped(args.tasks)
    else:
        tasks = files.load(args.tasks, task_file.read)
        for task in tasks:
            check_fair(task, run_tests)
    arms = list(dict.fromkeys(args.arm))
    options = ["--agent", args.agent if args.agent in AGENTS else OWN]
    options += ["--tasks", args.tasks if args.tasks in ours else OWN]
    options += [word for arm in arms for word in ("--arm", arm)]
    is_unnamed = {"agent": args.agent, "tasks": args.tasks} == UNNAMED and arms == DEFAULTS["arm"]
    command = Command(["workshop", "compare"], [] if is_unnamed else options)
    job = StudyJob(command, program(args.agent), arms, tasks, run_tests, show)
    return model_options.drive(args, job)


def _fill_in(args: Namespace, ours: dict[str, list[str]]) -> None:
    """What the line leaves out is as it was recorded, or else the default."""
    from agent_learning.cli.model_session import load

    setup = dict(DEFAULTS)
    if args.replay is not None:
        words = load(args.replay).command.options
        pairs = list(zip(words[::2], words[1::2], strict=False))
        for name, unnamed in UNNAMED.items():
            setup[name] = dict(pairs).get(f"--{name}", unnamed)
            if setup[name] not in ours[name] and getattr(args, name) is None:
                raise Refusal("workshop/study.needs_file", option=f"--{name}")
        setup["arm"] = [value for _, value in pairs if value in ARMS] or setup["arm"]
    for name, value in setup.items():
        if getattr(args, name) is None:
            setattr(args, name, value)


def program(agent: str) -> "Program":
    """One of `AGENTS`, or else a file."""
    from agent_learning.lessons.workshop import worked
    from agent_learning.workshop.program import Program, read_source

    if agent in AGENTS:
        text = worked.finished() + FINISHED[agent] if agent in FINISHED else worked.source(7)
        return Program(text, graded=False)
    path = None if files.is_virtual() else str(Path(agent).resolve())
    return Program(files.load(agent, read_source), graded=False, path=path)
