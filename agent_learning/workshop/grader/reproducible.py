"""Make a run the same on every computer: what the agent meets, and how its run is written down."""

import json
import logging
import os
import re
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from typing import Any, Self

from agent_learning.execution.output import CappedOutput, capturing

SHOWN_HOME = "/home/you"
# Characters shown between two requests.
MAX_PRINTED = 4_000
MAX_TEXT = 100_000

# The page and a terminal number their errors differently, and no two runs share an address.
_NUMBERS = re.compile(
    r"\[(?:Errno|WinError) \d+\] |(?<=Error\()\d+, (?=\\?['\"])| at 0x[0-9a-fA-F]+"
)
_SUGGESTION = re.compile(r"\. Did you mean '\w+'\?")


@contextmanager
def new_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


@contextmanager
def reproducible(home: Path, printed: CappedOutput) -> Iterator[None]:
    """No keyboard, waiting or threads; folders in the order of names, and an empty current one."""
    scandir, listdir = os.scandir, os.listdir
    replacements = [
        (time, "sleep", lambda seconds: None),
        (ThreadPoolExecutor, "submit", _submit),
        # `basicConfig` does nothing if an earlier run's handler is still there.
        (logging.root, "handlers", []),
        (logging.root, "level", logging.WARNING),
        (os, "listdir", lambda path=".": sorted(listdir(path))),
        (os, "scandir", lambda path=".": _Entries(scandir(path))),
    ]
    (home / "elsewhere").mkdir()
    with ExitStack() as stack:
        stack.enter_context(capturing(printed))
        stack.enter_context(chdir(home / "elsewhere"))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        for module, name, replacement in replacements:
            stack.callback(setattr, module, name, getattr(module, name))
            setattr(module, name, replacement)
        yield


def _submit(pool: object, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Future[Any]":
    """The page has no threads, so a pool does each piece of work as it is handed in."""
    future: Future[Any] = Future()
    try:
        future.set_result(work(*args, **kwargs))
    except Exception as error:
        future.set_exception(error)
    return future


class _Entries:
    """What `os.scandir` gives, in order."""

    def __init__(self, entries: Iterator["os.DirEntry[str]"]) -> None:
        self._entries = iter(sorted(entries, key=lambda entry: entry.name))

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> "os.DirEntry[str]":
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def close(self, *_: object) -> None:
        """The folder has already been read to its end."""

    __exit__ = close


def shown(value: Any, home: Path) -> Any:
    """A JSON value with nothing in it of this computer."""
    if isinstance(value, dict):
        return {key: shown(each, home) for key, each in value.items()}
    if isinstance(value, list):
        return [shown(each, home) for each in value]
    if not isinstance(value, str):
        return value
    for spelling in (json.dumps(str(home))[1:-1], str(home), home.as_posix()):
        value = value.replace(spelling, SHOWN_HOME)
    if "rror" in value or "[Errno" in value or " at 0x" in value:
        value = _SUGGESTION.sub("", _NUMBERS.sub("", value))
    return value if len(value) <= MAX_TEXT else value[:MAX_TEXT] + "…"
