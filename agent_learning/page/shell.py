"""The command box: the real command line, over files that the page keeps."""

import io
import re
import shlex
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass

from agent_learning import cli
from agent_learning.cli import model_options
from agent_learning.cli.files import VirtualDisk, mounted
from agent_learning.messages import Refusal, language, quoted
from agent_learning.view import TraceView

__all__ = ["run", "run_in_sandbox"]

MAX_COMMAND_LENGTH = 10_000

_PROGRAM = re.compile(
    r"\s*(?:\$\s+)?(?:agent-learning|(?:python3?|py)\s+-m\s+"
    r"(?:projects\.agent_learning\.cli|agent_learning))?(?=\s|$)"
)
# What an input method makes of a command or an option. File names with a dot are left alone.
_FULL_WIDTH_WORD = re.compile(r"[－−ー—–][^.]*|[-－−ー]*[ａ-ｚＡ-Ｚ][-－−ーａ-ｚＡ-Ｚ]*")


@dataclass(frozen=True)
class Ran:
    """What a command printed, wrote and left to be shown."""

    code: int
    output: str
    written: dict[str, str]
    artifact: str | None
    view: TraceView | None


def split(command: str) -> list[str]:
    """The arguments in a command line, with or without the program's name before them."""
    if len(command) > MAX_COMMAND_LENGTH:
        raise Refusal("cli.command_too_long", limit=MAX_COMMAND_LENGTH)
    command = re.sub(r"\\\r?\n", " ", command)
    program = _PROGRAM.match(command)
    words = shlex.shlex(command[program.end() if program else 0 :], posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.whitespace += "\u3000\xa0"  # An input method's space, and a web page's.
    try:
        arguments = list(words)
    except ValueError:
        raise Refusal("cli.open_quote") from None
    if {">", ">>", "|", "&&", ";"} & set(arguments):
        raise Refusal("cli.not_a_shell")
    for word in arguments:
        if _FULL_WIDTH_WORD.fullmatch(word):
            raise Refusal("cli.full_width", word=quoted(word))
    if cli.command_in(arguments) == "serve":
        raise Refusal("cli.serve_in_page")
    return arguments


def run(command: str, files: dict[str, str] | None = None) -> Ran:
    """Run a command line. `files`, and the files that it wrote, are base64 by path."""
    return _run(command, files, sandbox=False)


def run_in_sandbox(command: str, files: dict[str, str]) -> Ran:
    """As `run`, and a learner's or a model's code may run. Only the sandbox is asked for this."""
    return _run(command, files, sandbox=True)


def _run(command: str, files: dict[str, str] | None, *, sandbox: bool) -> Ran:
    arguments, disk = split(command), disk_of(files)
    with in_page(disk, sandbox=sandbox) as printed:
        code = cli.main(arguments, lang=language.get())
    return Ran(
        code=code,
        output=printed.getvalue(),
        written={path: b64encode(data).decode() for path, data in disk.written.items()},
        artifact=disk.artifact,
        view=disk.view() if disk.view else None,
    )


def disk_of(files: dict[str, str] | None) -> VirtualDisk:
    return VirtualDisk({path: b64decode(data) for path, data in (files or {}).items()})


@contextmanager
def in_page(disk: VirtualDisk, *, sandbox: bool) -> Iterator[io.StringIO]:
    """What a command has in place of a terminal. Gives what it prints."""
    printed, token = io.StringIO(), model_options.in_sandbox.set(sandbox)
    try:
        with mounted(disk), redirect_stdout(printed), redirect_stderr(printed):
            yield printed
    finally:
        model_options.in_sandbox.reset(token)
