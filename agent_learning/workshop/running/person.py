"""Whoever answers the agent's questions."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from agent_learning.messages import Message, language


@dataclass(frozen=True)
class Person:
    approve: Callable[[str], bool]
    ask: Callable[[str], str] | None = None
    # False when every question gets a yes that nobody has read.
    reads: bool = True


NOBODY = Person(lambda question: True, reads=False)


def at_terminal(yes: bool) -> Person:
    if yes:
        return NOBODY
    return Person(_approve, _ask if sys.stdin and sys.stdin.isatty() else None)


def visible(text: object) -> str:
    """A model's text, with nothing in it that a terminal would obey."""
    lines = str(text).replace("\r\n", "\n")
    return "".join(c if c.isprintable() or c in "\n\t\u3000" else ascii(c)[1:-1] for c in lines)


def say(message: Message) -> None:
    print(visible(message.text(language.get())), file=sys.stderr, flush=True)


def _approve(question: str) -> bool:
    """Anything but yes, even no input, is no."""
    return _prompt(question, Message("host.allow")).lower() in ("y", "yes", "ｙ", "はい")


def _ask(text: str) -> str:
    return _prompt(text, Message("host.your_turn"))


def _prompt(text: str, prompt: Message) -> str:
    quoted = "| " + visible(text).replace("\n", "\n| ")
    print(quoted, prompt.text(language.get()), sep="\n", end=" ", file=sys.stderr, flush=True)
    typed = sys.stdin.readline() if sys.stdin else ""
    if not (typed and sys.stdin.isatty()):  # Nobody's Enter has ended the line.
        print(file=sys.stderr)
    return typed.strip()
