"""A very small pytest. It loads the files afresh each time, so an edit is always seen."""

import threading
import traceback
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any, TypedDict

from agent_learning.execution.loader import load
from agent_learning.execution.output import capturing
from agent_learning.execution.process import NoResult, call_apart
from agent_learning.execution.watchdog import Endless, Watchdog

MAX_SECONDS = 10
MAX_ERROR_LENGTH = 200
# Output is hidden for the whole process, so two threads must not hide and restore it in turn.
_HIDING_OUTPUT = threading.Lock()


class Report(TypedDict):
    passed: int
    failed: int
    failures: list[dict[str, str]]


def run_here(files: Mapping[str, str]) -> Report:
    """Run every `test_` function of every `test_` file, in this interpreter."""
    watchdog = Watchdog()
    errors: dict[str, str | None] = {}
    found: dict[str, Any] = {}

    def imported(name: str, *args: Any, **kwargs: Any) -> ModuleType:
        if (path := f"{name}.py") not in files:
            return __import__(name, *args, **kwargs)
        return load(files[path], path, name, watchdog, imported)

    def collect(path: str) -> None:
        found.update(vars(imported(path.removesuffix(".py"))))

    def attempt(code: Callable[..., object], *arguments: object) -> str | None:
        """What went wrong, if anything."""
        watchdog.restart()
        with _HIDING_OUTPUT, capturing():
            try:
                code(*arguments)
            except Endless:
                return "Stopped: the code seems to loop for ever."
            except (Exception, SystemExit) as error:
                return _describe(error, files)
        return None

    for path in sorted(path for path in files if path.startswith("test_") and path[-3:] == ".py"):
        found.clear()
        if error := attempt(collect, path):
            errors[path] = error
        for name, test in found.items():
            if name.startswith("test_") and callable(test):
                errors[name] = attempt(test)
    return _report(errors)


def run_apart(files: Mapping[str, str]) -> Report:
    """Run them in a child process that has a time limit and no API keys. It is not a sandbox."""
    try:
        report: Report = call_apart(run_here, dict(files), seconds=MAX_SECONDS)
    except NoResult as ended:
        late, gone = (
            f"Stopped after {MAX_SECONDS} seconds.",
            "The test process ended without a report.",
        )
        return _report({"all tests": late if ended.stacks else gone})
    return report


def is_green(report: Report) -> bool:
    return report["passed"] > 0 and report["failed"] == 0


def _report(errors: Mapping[str, str | None]) -> Report:
    failures = [{"test": name, "error": error} for name, error in errors.items() if error]
    return {"passed": len(errors) - len(failures), "failed": len(failures), "failures": failures}


def _describe(error: BaseException, files: Mapping[str, str]) -> str:
    places = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    detail = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    if isinstance(error, SyntaxError | ImportError | RecursionError):
        detail = ""  # Their wording differs from one Python to the next.
    text = type(error).__name__ + (f" ({detail[:MAX_ERROR_LENGTH]})" if detail else "")
    for path, line in reversed(places):
        if path in files:
            quoted = "".join(files[path].split("\n")[line - 1 : line]).strip()
            text += f" at {path}:{line}: {quoted[:MAX_ERROR_LENGTH]}"
            break
    return text.encode(errors="backslashreplace").decode()
