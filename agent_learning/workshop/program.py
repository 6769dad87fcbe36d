"""A learner's agent.py: run it, and say where in it something went wrong."""

import re
import shutil
import sys
import traceback
from contextlib import suppress
from inspect import iscoroutine
from itertools import groupby
from pathlib import Path
from types import ModuleType
from typing import Any

from agent_learning.execution.loader import lines_of, load, registered
from agent_learning.execution.tracebacks import summary
from agent_learning.execution.watchdog import Watchdog
from agent_learning.files import textfile
from agent_learning.messages import Refusal

MODULE = "agent"
FILENAME = f"{MODULE}.py"
MAX_SOURCE_BYTES = 200_000
MAX_FRAMES = 12
# Where an exported script's host begins. It has a limit of its own.
HOST_BEGINS = "# What follows was added by `workshop export`."

_FILE_NAME = re.compile(r"""["'](?:\./)?((?:[\w-]+/)*[\w-]+\.\w+)["']""")
# Python 3.12 stopped giving these a frame of their own.
_INLINED = ("<listcomp>", "<dictcomp>", "<setcomp>")


class NoAgent(Refusal):
    """The file has no plain function `run_agent`."""


class Program(Watchdog):
    """One run of the file. `path` is where it was saved, so that it can find files beside it."""

    def __init__(self, source: str, *, graded: bool, path: str | None = None) -> None:
        super().__init__(limited=graded)
        self.source, self.path = source, path

    def run(self, task: str, host: object) -> object:
        importer: Any = _import_standard if self.limited else __import__
        module = load(self.source, FILENAME, MODULE, self, importer, self.path)
        with registered(module):
            if not callable(run_agent := vars(module).get("run_agent")):
                raise NoAgent("grader.no_agent")
            if iscoroutine(value := run_agent(task, host)):
                value.close()  # Or Python warns, at some later moment, that it was never awaited.
                raise NoAgent("grader.is_async")
            return value

    def copy_named_files(self, folder: Path) -> None:
        """A check has a current folder of its own, so a prompt file beside this one goes there."""
        for name in set(_FILE_NAME.findall(self.source)) if self.path else ():
            with suppress(OSError):
                if (file := Path(self.path or "").parent / name).stat().st_size <= MAX_SOURCE_BYTES:
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, folder / name)

    def places(self, error: BaseException) -> list[tuple[int, str]]:
        """The learner's own frames, outermost first, as a line and a function."""
        found: list[tuple[int, str]] = []
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename == FILENAME:
                name = frame.f_code.co_name
                found.append((line, found.pop()[1] if name in _INLINED and found else name))
        if isinstance(error, SyntaxError) and error.filename == FILENAME:
            found.append((error.lineno or 1, "<module>"))
        if isinstance(error, RecursionError):  # How deep it got depends on the interpreter.
            return list(dict.fromkeys(found[:MAX_FRAMES]))
        return found

    def traceback(self, error: BaseException) -> str:
        """Written here, because each Python underlines and suggests in a way of its own."""
        shown = ["Traceback (most recent call last):"]
        for (line, name), _ in list(groupby(self.places(error)))[-MAX_FRAMES:]:
            shown.append(f'  File "{FILENAME}", line {line}, in {name}')
            shown += [f"    {text.strip()}" for text in lines_of(self.source)[line - 1 : line]]
        return "\n".join([*shown, summary(error)])


def read_source(data: bytes) -> str:
    own, _, host = data.partition(HOST_BEGINS.encode())
    if len(own) > MAX_SOURCE_BYTES or len(host) > 2 * MAX_SOURCE_BYTES:
        raise Refusal("running.too_big", limit=MAX_SOURCE_BYTES)
    return textfile.decode_python(data)


def _import_standard(name: str, *args: Any, **kwargs: Any) -> ModuleType:
    """What else is installed differs from one computer to the next, and a verdict must not."""
    if name.partition(".")[0] not in sys.stdlib_module_names:
        raise ModuleNotFoundError(f"{name!r} is not in the standard library", name=name)
    return __import__(name, *args, **kwargs)
