"""The coding agent's three tools. They pass the same validation layers as Day 73's."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent_learning.actions import ToolError, as_recorded, read_action
from agent_learning.labs.fix_tests.project import FILES, TESTS
from agent_learning.labs.fix_tests.runner import Report, run_here
from agent_learning.messages import Message, quoted
from agent_learning.tools import Tool, find_tool, string_parameters

MAX_FILE_LENGTH = 20_000
HAS_THREADS = sys.platform != "emscripten"

# Is given an edit's path, old text and new text, and says whether it may go ahead.
Approver = Callable[[str, str, str], bool]


@dataclass
class Workspace:
    """The project's files. They live in memory, so no path can lead to the learner's disk."""

    files: dict[str, str] = field(default_factory=FILES.copy)
    runner: Callable[[Mapping[str, str]], Report] = run_here
    approve: Approver | None = None

    def answer(self, calls: Sequence[object], *, race: bool = False) -> Iterator[dict[str, Any]]:
        """One event for each call of a turn, in call order."""
        actions = [as_recorded(call) for call in calls]
        reads = {i: calls[i] for i, action in enumerate(actions) if action["name"] != "edit_file"}
        # Beside an edit, a read waits its turn. In a race it does not, and so misses the edit.
        early = self._observe_together(reads) if race or len(reads) == len(calls) else {}
        for i, action in enumerate(actions):
            yield {"action": action, "observation": early.get(i) or self._observe(calls[i])}

    def read_file(self, path: str) -> dict[str, Any]:
        return {"path": path, "content": self._content(path)}

    def edit_file(self, path: str, old: str, new: str) -> dict[str, Any]:
        content = self._content(path)
        if old not in content:
            raise _error("no_match", path=path)
        if content.find(old) != content.rfind(old):
            raise _error("many_matches", path=path)
        if old == new:
            raise _error("no_change")
        if len(content) - len(old) + len(new) > MAX_FILE_LENGTH:
            raise _error("size_limit", limit=MAX_FILE_LENGTH)
        if self.approve and not self.approve(path, old, new):
            raise _error("declined")
        self.files[path] = content.replace(old, new)
        return {"path": path}

    def run_tests(self) -> dict[str, Any]:
        return dict(self.runner(self.files))

    def rerun_original_tests(self) -> Report:
        """The harness's own check. Whatever the model did to the tests is left out."""
        return self.runner({**self.files, TESTS: FILES[TESTS]})

    def _observe_together(self, calls: Mapping[int, object]) -> dict[int, dict[str, Any]]:
        if len(calls) < 2 or not HAS_THREADS:
            return {i: self._observe(call) for i, call in calls.items()}
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor() as threads:  # `map` keeps the order, whichever finishes first.
            return dict(zip(calls, threads.map(self._observe, calls.values()), strict=True))

    def _observe(self, call: object) -> dict[str, Any]:
        try:
            action = read_action(call)
            tool = find_tool(action["name"], TOOLS)
            tool.check(action["arguments"])
            return {"ok": True, **tool.run(self, **action["arguments"])}
        except ToolError as error:
            return {"ok": False, "error": error.code, "detail": error.message.text("en")}

    def _content(self, path: str) -> str:
        if path not in self.files:
            raise _error("not_found", path=quoted(path), known=", ".join(self.files))
        return self.files[path]


def _error(code: str, **params: object) -> ToolError:
    return ToolError("tool_runtime", code, Message(f"lab.{code}", **params))


TOOLS = {
    tool.name: tool
    for tool in (
        Tool(
            "read_file",
            "Read one file.",
            string_parameters(path="The file's name."),
            Workspace.read_file,
        ),
        Tool(
            "edit_file",
            "Replace one piece of a file.",
            string_parameters(
                path="The file's name.",
                old="The exact text to replace. It must occur once.",
                new="The text to put in its place.",
            ),
            Workspace.edit_file,
        ),
        Tool(
            "run_tests",
            "Run the tests and list the failures.",
            string_parameters(),
            Workspace.run_tests,
        ),
    )
}
