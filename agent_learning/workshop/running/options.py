"""The options that `workshop run` and an exported script share."""

import re
import shlex
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from pathlib import Path

from agent_learning.messages import Message, Refusal, language, printable, quoted
from agent_learning.strict_json import is_unicode
from agent_learning.workshop.host import MAX_REQUEST_BYTES, MAX_TURNS

PROGRAM_SECONDS = 120
RESUMED_TASK = "Go on from where you stopped."


def about(key: str) -> str:
    return Message(key).text(language.get())


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    # With nargs="?", a task that follows an option would be taken for a stray word.
    add("task", metavar="TASK", help=about("host.flag_task")).required = False
    tests = parser.add_mutually_exclusive_group()
    tests.add_argument("--test-command", metavar="COMMAND", help=about("host.flag_test_command"))
    tests.add_argument("--no-tests", action="store_true", help=about("host.flag_no_tests"))
    for flag, metavar, default, key in (
        ("--test-timeout", "SECONDS", PROGRAM_SECONDS, "host.flag_test_timeout"),
        ("--max-turns", "N", MAX_TURNS, "host.flag_max_turns"),
        ("--max-request-bytes", "N", MAX_REQUEST_BYTES, "host.flag_max_request_bytes"),
    ):
        add(flag, metavar=metavar, type=int, default=default, help=about(key))
    for flag, metavar, key in (
        ("--pass-env", "NAME", "host.flag_pass_env"),
        ("--allow", "COMMAND", "host.flag_allow"),
        ("--mcp", "NAME=COMMAND", "host.flag_mcp"),
    ):
        add(flag, metavar=metavar, action="append", default=[], help=about(key))
    add("--resume", metavar="FILE", help=about("host.flag_resume"))
    add("--yes", action="store_true", help=about("host.flag_yes"))


@dataclass(frozen=True)
class Options:
    task: str
    max_turns: int
    max_request_bytes: int
    test_command: str | None
    no_tests: bool
    seconds: int
    pass_env: list[str]
    allowed_commands: list[list[str]]
    servers: dict[str, list[str]]


def checked(args: Namespace) -> Options:
    task = RESUMED_TASK if args.task is None and args.resume is not None else args.task or ""
    if not task.strip() or not is_unicode(task):
        raise Refusal("host.bad_task")
    for name in ("max_turns", "max_request_bytes", "test_timeout"):
        if (found := getattr(args, name)) < 1:
            raise Refusal("input.bad_budget", name=name, least=1, found=found)
    if args.test_command is not None and not args.test_command.strip():
        raise Refusal("host.bad_command", option="--test-command", given=quoted(args.test_command))
    if any("=" in name for name in args.pass_env):
        raise Refusal("host.bad_pass_env")
    servers: dict[str, list[str]] = {}
    for name, _, command in (given.partition("=") for given in args.mcp):
        if not re.fullmatch(r"[A-Za-z0-9_-]+", name) or not command or name in servers:
            raise Refusal("host.bad_mcp")
        servers[name] = _words("--mcp", command)
    return Options(
        task,
        args.max_turns,
        args.max_request_bytes,
        args.test_command,
        args.no_tests,
        args.test_timeout,
        args.pass_env,
        [_words("--allow", command) for command in args.allow],
        servers,
    )


def workspace(given: str) -> Path:
    if not given or not Path(given).is_dir():
        raise Refusal("host.no_workspace", path=printable(given))
    return Path(given).resolve()


def _words(option: str, command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError:
        words = []
    if not words:
        raise Refusal("host.bad_command", option=option, given=quoted(command))
    return words
