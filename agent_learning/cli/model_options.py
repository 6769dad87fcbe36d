"""The options that put a real or recorded model in a loop, for `run`, `evaluate` and the labs.

Every command imports this file, and most never use a model, so `wire` is imported only on demand.
"""

from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from agent_learning.cli import files
from agent_learning.cli.usage import meaning
from agent_learning.messages import Refusal

if TYPE_CHECKING:
    from agent_learning.wire.drive import Job
    from agent_learning.wire.session import Session

_SETTINGS = ("api", "mode", "max_tokens", "temperature")
_CONNECTION = ("base_url", "key_env", "timeout")
_LIVE_ONLY = (*_CONNECTION, *_SETTINGS, "record")
_SCRIPTED = ("fault", "script", "policy", "replies")


# True in the page's interpreter for learners' and models' code, which makes no graded run.
in_sandbox = ContextVar("in_sandbox", default=False)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(meaning("flags.real_model")).add_argument
    add("--model", metavar="VENDOR:NAME", help=meaning("flags.model"))
    add("--base-url", metavar="URL", help=meaning("flags.base_url"))
    add("--key-env", metavar="NAME", help=meaning("flags.key_env"))
    add("--timeout", type=float, metavar="SECONDS", help=meaning("flags.timeout"))
    add("--api", choices=("chat", "responses"), help=meaning("flags.api"))
    add("--mode", choices=("tools", "json", "text"), help=meaning("flags.mode"))
    add("--max-tokens", type=int, metavar="N", help=meaning("flags.max_tokens"))
    add("--temperature", type=float, metavar="T", help=meaning("flags.temperature"))
    add("--record", metavar="FILE", help=meaning("flags.record"))
    add("--replay", metavar="FILE", help=meaning("flags.replay"))


def chosen(args: Namespace) -> bool:
    """Whether a model takes the scripted one's place. Options that would do nothing are refused."""
    if args.replay is not None:
        _refuse_any(args, ("model", *_LIVE_ONLY), "wire.not_with_replay")
    elif args.model is None:
        _refuse_any(args, _LIVE_ONLY, "wire.needs_model")
        return False
    _refuse_any(args, _SCRIPTED, "wire.not_with_model")
    return True


def check_for_panel(args: Namespace, *, server: bool) -> None:
    """The model panel's own fields choose the model. Only a server takes settings."""
    _refuse_any(args, ("model", "replay", *_CONNECTION, "record"), "wire.not_in_panel")
    _refuse_any(args, () if server else _SETTINGS, "wire.only_with_server")
    _refuse_any(args, _SCRIPTED, "wire.not_with_model")


def settings(args: Namespace) -> dict[str, Any]:
    """The settings that the line gives, by their names in `wire.parts.Settings`."""
    given = {name: getattr(args, name, None) for name in _SETTINGS}
    return {name: value for name, value in given.items() if value is not None}


def drive(args: Namespace, job: "Job") -> int:
    """Give the job to the chosen model, and print its artifact."""
    from agent_learning.cli.model_session import say
    from agent_learning.wire.drive import drive

    if (output := getattr(args, "output", None)) is not None:
        files.check_output(output)  # Before a reply is paid for.
    with session(args, list(job.command.task), list(job.command.options)) as opened:
        outcome = drive(job, opened)
        for notice in outcome.notices:
            say(args, notice)
    if outcome.document is not None:
        view = job.view()
        files.publish(outcome.document, output, (lambda: view) if view else None)
    if outcome.failure:
        raise Refusal(outcome.failure.key, **outcome.failure.params)
    return 0


def session(
    args: Namespace, task: list[str], options: list[str]
) -> AbstractContextManager["Session"]:
    """The chosen model, for a command whose task and options a recording will name."""
    from agent_learning.cli import model_session
    from agent_learning.wire.recording import Command

    command = Command(task, options)
    if args.replay is not None:
        return model_session.replayed(args, command)
    return model_session.live(args, command, settings(args))


def words(args: Namespace, *names: str) -> list[str]:
    """These options as they would be typed."""
    typed = []
    for name in names:
        value = getattr(args, name)
        if value is not None and value is not False:
            typed += [_flag(name)] if value is True else [_flag(name), str(value)]
    return typed


def _refuse_any(args: Namespace, names: tuple[str, ...], key: str) -> None:
    for name in names:
        if getattr(args, name, None) is not None:
            raise Refusal(key, option=_flag(name))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
