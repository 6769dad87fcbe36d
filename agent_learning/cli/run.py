"""`run`: play a task and print its artifact."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from agent_learning import artifact
from agent_learning.agent import FAULTS, Adapter, AgentConfig, DeterministicModelAdapter, Run
from agent_learning.cli import files, model_options, task_file
from agent_learning.cli.usage import meaning
from agent_learning.fixtures import DEFAULT_FIXTURE, FIXTURES
from agent_learning.messages import Message, Refusal
from agent_learning.scenario import MAX_STEPS_LIMIT, ScriptAdapter, Setup, fresh_run, read_script
from agent_learning.view import trace_view

if TYPE_CHECKING:
    from agent_learning.labs.jobs import TaskJob


def add_arguments(parser: ArgumentParser) -> None:
    defaults = AgentConfig()
    task = parser.add_mutually_exclusive_group()
    task.add_argument(
        "--fixture", choices=FIXTURES, default=DEFAULT_FIXTURE, help=meaning("flags.fixture")
    )
    task.add_argument("--task", metavar="FILE", help=meaning("flags.task"))
    player = parser.add_mutually_exclusive_group()
    player.add_argument("--fault", choices=FAULTS, help=meaning("flags.fault"))
    player.add_argument("--script", metavar="FILE", help=meaning("flags.script"))
    parser.add_argument(
        "--max-steps",
        type=int,
        default=defaults.max_steps,
        metavar="N",
        help=meaning("flags.max_steps", limit=MAX_STEPS_LIMIT),
    )
    parser.add_argument(
        "--max-retries",
        type=int,
        default=defaults.max_retries,
        metavar="N",
        help=meaning("flags.max_retries"),
    )
    parser.add_argument("--output", metavar="FILE", help=meaning("flags.output"))
    model_options.add_arguments(parser)
    parser.set_defaults(job=job)


def run(args: Namespace, *, scored: bool = False) -> int:
    if model_options.chosen(args):
        asked = replace(job(args), scored=scored)
        try:
            return model_options.drive(args, asked)
        finally:
            _explain(asked.run, args)
    adapter, evidence = _player(args)
    setup = _setup(args)
    with fresh_run(setup) as played:
        try:
            played.drive(adapter)
        finally:
            _explain(played, args)
        document = artifact.build(played, setup, evidence, scored=scored)
    files.publish(document, args.output, lambda: trace_view(played))
    return 0


def job(args: Namespace) -> "TaskJob":
    from agent_learning.labs.jobs import TaskJob
    from agent_learning.wire.recording import Command

    budgets = model_options.words(args, "max_steps", "max_retries")
    task = ["--fixture", args.fixture] if _task_file(args) is None else ["--task", args.task]
    command = Command(["evaluate", *task], budgets)
    return TaskJob(command, _setup(args), scored=getattr(args, "command", None) == "evaluate")


def _task_file(args: Namespace) -> str | None:
    return getattr(args, "task", None)  # A program may build a Namespace without it.


def _setup(args: Namespace) -> Setup:
    config, path = AgentConfig(args.max_steps, args.max_retries), _task_file(args)
    task = args.fixture if path is None else task_file.load(path)
    return Setup.of(task, args.fault, config)


def _explain(played: Run | None, args: Namespace) -> None:
    """`show` cannot say why a step of one's own task failed. In the page, the trace view does."""
    if played and _task_file(args) is not None and not files.is_virtual():
        for index, error in played.errors.items():
            said = Message("task.step_failed", step=index + 1, explanation=error.explanation)
            print(said.text(args.lang), file=sys.stderr)


def _player(args: Namespace) -> tuple[Adapter, dict[str, str]]:
    if args.script is None:
        if _task_file(args) is not None:
            raise Refusal("task.needs_player")
        return DeterministicModelAdapter(args.fault), artifact.evidence()
    script = files.load(args.script, read_script)
    return ScriptAdapter(script), artifact.evidence("script")
