"""Keep the values of a project's `.env` files out of what a model is shown."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from agent_learning.workshop.running.changes import folders_of

MASK = "[masked]"
SHORTEST = 8
ENV_FILE = re.compile(r"\.env(rc|[.-].*)?|.*\.env")
ASSIGNMENT = re.compile(
    r"""^[ \t]*(?:export[ \t]+)?[\w.-]+[ \t]*=[ \t]*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|(.*))""",
    re.MULTILINE,
)


class Masks:
    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace

    def applied(self, value: Any) -> Any:
        """A text, or any JSON value, with each secret in it replaced."""
        return _masked(value, sorted(self._secrets(), key=len, reverse=True))

    @cached_property
    def _nested(self) -> list[Path]:
        folders = folders_of(self._workspace)
        named = (
            Path(folder, name) for folder, names in folders for name in names if ".env" in name
        )
        return list(named)

    def _secrets(self) -> set[str]:
        """Read afresh each time, since the person may add one while the agent works."""
        found: set[str] = set()
        for file in {*self._nested, *self._workspace.glob(".env*")}:
            with suppress(OSError):
                if ENV_FILE.fullmatch(file.name) and file.is_file():
                    found.update(_values(file.read_text("utf-8-sig", "replace")))
        found = {value for value in found if len(value) >= SHORTEST}
        return {text for v in found for text in (v, repr(v)[1:-1], json.dumps(v)[1:-1])}


def _values(text: str) -> Iterator[str]:
    for double, single, bare in ASSIGNMENT.findall(text):
        value = single or re.sub(r"\s+#.*", "", bare).strip()
        value = value or re.sub(r"""\\(["'\\])""", r"\1", double.replace("\\n", "\n"))
        yield from (value, double, *value.split("\n"))
        yield from re.findall(r"://[^/:@]*:([^/]*)@", value)  # The password in an address.


def _masked(value: Any, secrets: list[str]) -> Any:
    if isinstance(value, dict):
        return {key: _masked(item, secrets) for key, item in value.items()}
    if isinstance(value, list):
        return [_masked(item, secrets) for item in value]
    if not isinstance(value, str):
        return value
    for secret in secrets:
        value = value.replace(secret, MASK)
    # pytest shortens a long value to its two ends, with dots between.
    for secret in secrets if "..." in value else ():
        for length in range(min(len(secret), 250), 3, -1):
            value = value.replace(f"{secret[:length]}...", f"{MASK}...")
            value = value.replace(f"...{secret[-length:]}", f"...{MASK}")
    return value
