"""The one cap on what a learner's code prints."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

MAX_OUTPUT_CHARS = 20_000


class TooMuchOutput(BaseException):
    """Ends code that prints without end. Not an Exception, so `except Exception` lets it pass."""


class CappedOutput(io.BytesIO):
    """Keeps the first MAX_OUTPUT_CHARS and, with `stop`, ends the writer there."""

    def __init__(self, echo: TextIO | None = None, *, stop: bool = False) -> None:
        self.text = ""
        self.cut = False
        self._echo = echo
        self._stop = stop

    def write(self, data: Any, /) -> int:
        room = MAX_OUTPUT_CHARS - len(self.text)
        shown = bytes(data[: 4 * (room + 1)]).decode(errors="ignore")
        self.text += shown[:room]
        if self._echo:
            self._echo.write(shown[:room])
            self._echo.flush()
        if len(shown) > room:
            self.cut = True
            if self._stop:
                raise TooMuchOutput
        return len(data)

    def close(self) -> None:
        """It is still to be read after the code's own stream has gone."""

    def take(self) -> str:
        """What has been printed since this was last called."""
        text, self.text = self.text, ""
        return text


@contextmanager
def capturing(output: CappedOutput | None = None) -> Iterator[CappedOutput]:
    """Collect stdout and stderr. Nobody is there to answer `input()`, so it meets end of file.

    The streams are of the usual class, since programs reconfigure them and wrap their buffers.
    """
    output = output or CappedOutput()
    saved = sys.stdin, sys.stdout, sys.stderr
    sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(output, "utf-8", "backslashreplace", "\n", write_through=True)
        for _ in range(2)
    )
    try:
        yield output
    finally:
        sys.stdin, sys.stdout, sys.stderr = saved
