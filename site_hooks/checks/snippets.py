"""Every Python block runs, by itself, and prints what the page shows under it."""

import _thread
import doctest
import re
import signal
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cache
from itertools import zip_longest
from tempfile import TemporaryDirectory

from agent_learning.execution.snippet import Outcome, execute
from site_hooks.checks.pages import Page, Problem
from site_hooks.plugin.fences import Fence

SECONDS_ALLOWED = 20

_COURSE_IMPORT = re.compile(
    r"^(?:>>>)? *((?:from|import) (?:agent_learning|projects)\b(?:[^(\n]*\([^)]*\)|.*))",
    re.MULTILINE,
)


def check(loaded: list[Page]) -> Iterator[Problem]:
    for page in loaded:
        for fence in page.fences:
            if fence.language == "pycon" and not fence.is_fragment:
                yield from _check_session(page, fence)
            elif fence.language in ("python", "pycon") and fence.is_fragment:
                yield from _check_imports(page, fence)
            if not fence.is_snippet:
                continue
            outcome = _run(fence.text)
            if outcome.error:
                line = re.search(r'File "<input \d+>", line (\d+)', outcome.error)
                yield page.problem(
                    fence.first + (int(line[1]) if line else 0),
                    f"This block raises {outcome.error.splitlines()[-1]}. "
                    'Mend it, or give it title="Fragment".',
                )
            elif fence.output:
                yield from compare_output(page, fence.output, outcome.output)


def _check_session(page: Page, fence: Fence) -> Iterator[Problem]:
    """A `>>>` session is a doctest."""
    try:
        session = doctest.DocTestParser().get_doctest(fence.text, {}, page.file, None, 0)
        if not session.examples:
            raise ValueError("it has no >>> prompt")
        with _in_scratch_folder():
            doctest.DebugRunner(verbose=False).run(session)
    except doctest.DocTestFailure as failed:
        text = f"The page shows {failed.example.want!r}, but the run prints {failed.got!r}."
        yield page.problem(fence.first + 1 + failed.example.lineno, text)
    except doctest.UnexpectedException as failed:
        text = f"This line raises {failed.exc_info[1]!r}."
        yield page.problem(fence.first + 1 + failed.example.lineno, text)
    except (ValueError, KeyboardInterrupt) as error:
        yield page.problem(fence.first, f"This session cannot be run: {error!r}.")


def _check_imports(page: Page, fence: Fence) -> Iterator[Problem]:
    """A fragment cannot be run, but what it imports from the course can."""
    for found in _COURSE_IMPORT.finditer(fence.text):
        if error := _run(found[1]).error:
            index = fence.first + 1 + fence.text.count("\n", 0, found.start())
            yield page.problem(index, f"This import raises {error.splitlines()[-1]}.")


def compare_output(page: Page, shown: Fence, printed: str) -> Iterator[Problem]:
    """The first line at which an Output block is not what was printed."""
    pairs = zip_longest(_lines(shown.text), _lines(printed), fillvalue="(nothing)")
    for number, (expected, actual) in enumerate(pairs, 1):
        if expected != actual:
            text = f"The page shows {expected!r}, but the run prints {actual!r}."
            yield page.problem(min(shown.first + number, shown.last), text)
            return


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().splitlines()]


@cache
def _run(source: str) -> Outcome:
    with _in_scratch_folder():
        return execute(source, {})


@contextmanager
def _in_scratch_folder() -> Iterator[None]:
    with TemporaryDirectory() as folder, chdir(folder), _interrupted_after(SECONDS_ALLOWED):
        yield


@contextmanager
def _interrupted_after(seconds: float) -> Iterator[None]:
    """So that a block that never ends fails at the line that it had reached."""
    # A job in the background inherits an ignored SIGINT, which would swallow the interrupt.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(seconds, _thread.interrupt_main)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, inherited)
