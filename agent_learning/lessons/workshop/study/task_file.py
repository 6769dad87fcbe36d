"""A study's tasks, from TOML. Each has tests that the model is shown, and tests that it is not."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from re import fullmatch
from typing import Any

from agent_learning.files import textfile
from agent_learning.messages import Refusal, printable, quoted
from agent_learning.workshop.host import MAX_REQUEST_BYTES, Json

SHIPPED = Path(__file__).with_name("tasks")
SOURCE, TESTS, HIDDEN = "lib.py", "test_lib.py", "test_hidden.py"
EVERY_TASK = "every-task"
MAX_TURNS = 5
MAX_BYTES = 1_000_000
PROJECT_PROMPT = "A test fails. Find the bug and fix it."

Files = Mapping[str, str]
_KINDS = {
    **dict.fromkeys(("source", "task", "hidden_tests"), "text"),
    **dict.fromkeys(("shown", "hidden", "fix"), "list"),
    **dict.fromkeys(("max_turns", "max_request_bytes"), "number"),
    "files": "files",
    "show_values": "switch",
}


@dataclass(frozen=True)
class Task:
    name: str
    prompt: str
    files: Files
    hidden_tests: str
    # Old and new text. It is never sent: it shows that the task can be done.
    fix: list[str]
    max_turns: int
    max_request_bytes: int
    show_values: bool
    names_its_file: bool

    def as_left(self, left: Files, *, with_hidden: bool) -> dict[str, str]:
        """The code that an arm left, under the task's own tests, whatever became of those."""
        code = {path: text for path, text in left.items() if not is_test(path)}
        tests = {path: text for path, text in self.files.items() if is_test(path)}
        return code | tests | ({HIDDEN: self.hidden_tests} if with_hidden else {})


def is_test(path: str) -> bool:
    return path.startswith("test_")


def shipped_names() -> list[str]:
    return sorted(file.stem for file in SHIPPED.glob("*.toml"))


def shipped(name: str) -> list[Task]:
    return read((SHIPPED / f"{name}.toml").read_bytes())


def read(data: bytes) -> list[Task]:
    if len(data) > MAX_BYTES:
        raise Refusal("input.too_big", limit=MAX_BYTES)
    try:
        tables = tomllib.loads(textfile.decode(data))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal("workshop/study.not_toml", cause=printable(str(error))) from None
    common = tables.pop(EVERY_TASK, {})
    _check(EVERY_TASK, common, "", "files max_turns max_request_bytes show_values")
    if not tables:
        raise Refusal("workshop/study.no_tasks")
    return [_task(name, table, common) for name, table in tables.items()]


def _task(name: str, table: Any, common: Json) -> Task:
    """A repair is one function and some checks. A project spells out its files."""
    if is_project := isinstance(table, dict) and "files" in table:
        _check(name, table, "files hidden_tests", "task fix")
        prompt, files, hidden = PROJECT_PROMPT, table["files"], table["hidden_tests"]
    else:
        _check(name, table, "source shown hidden", "task fix")
        if not name.isidentifier():
            raise Refusal("workshop/study.not_a_function", task=quoted(name))
        prompt = f"{name} in {SOURCE} has a bug, so {TESTS} fails. Fix {SOURCE}."
        files = {SOURCE: table["source"], TESTS: _test(name, table["shown"])}
        hidden = _test(name, table["hidden"]).replace(f"def test_{name}(", "def test_hidden(")
    return Task(
        name,
        table.get("task", prompt),
        common.get("files", {}) | files,
        hidden,
        table.get("fix", []),
        common.get("max_turns", MAX_TURNS),
        common.get("max_request_bytes", MAX_REQUEST_BYTES),
        common.get("show_values", True),
        names_its_file=not is_project,
    )


def _test(function: str, checks: list[str]) -> str:
    asserts = "".join(f"    assert {check}\n" for check in checks)
    return f"from lib import {function}\n\n\ndef test_{function}():\n{asserts}"


def _check(name: str, table: Any, required: str, optional: str) -> None:
    task, allowed = quoted(name), f"{required} {optional}".split()
    if not isinstance(table, dict):
        raise Refusal("workshop/study.not_a_table", task=task)
    for key, value in table.items():
        if key not in allowed:
            keys = ", ".join(allowed)
            raise Refusal("workshop/study.unknown_key", task=task, key=quoted(key), keys=keys)
        if not _is(_KINDS[key], value):
            raise Refusal(_WRONG[_KINDS[key]], task=task, key=key)
    if missing := [key for key in required.split() if key not in table]:
        raise Refusal("workshop/study.missing_key", task=task, key=missing[0])


def _is(kind: str, value: object) -> bool:
    if kind == "list":
        return isinstance(value, list) and bool(value) and all(type(v) is str for v in value)
    if kind == "number":
        return type(value) is int and value > 0
    if kind == "files":  # Plain names, so that none can be written outside the task's folder.
        return isinstance(value, dict) and all(
            fullmatch(r"\w[\w.-]{0,99}", path) and path != HIDDEN and type(text) is str
            for path, text in value.items()
        )
    return isinstance(value, bool if kind == "switch" else str)


_WRONG = {
    "text": "workshop/study.not_text",
    "list": "workshop/study.not_a_list",
    "number": "workshop/study.not_a_number",
    "files": "workshop/study.not_files",
    "switch": "workshop/study.not_a_switch",
}
