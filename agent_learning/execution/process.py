"""Call a function in a process of its own, with a time limit, a scratch home and no keys.

That ends what the watchdog cannot: a wait, a loop inside C, a thread, `os._exit`.
"""

import faulthandler
import json
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from agent_learning.execution.process import serve; serve(sys.argv[2])"
)
# Set only in the child.
_on_progress: Callable[[object], None] | None = None


class NoResult(Exception):
    """The process ended without returning. `stacks` is where it was, if its time ran out."""

    def __init__(self, note: Any, stacks: str) -> None:
        self.note, self.stacks = note, stacks


def progress(note: object = None) -> None:
    """Start the time limit afresh. The last note reaches the caller if no result does."""
    if _on_progress:
        _on_progress(note)


def call_apart(function: Callable[..., object], *arguments: object, seconds: float) -> Any:
    """`function` is found by its name. Its arguments and its result travel as JSON."""
    import subprocess
    import tempfile

    from agent_learning.execution.process_group import end_with_children

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, home = Path(name), Path(name, "home")
        home.mkdir()
        call = [function.__module__, function.__name__, arguments, seconds]
        (folder / "call").write_text(json.dumps(call))
        env = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(home))
        env |= {key: os.environ[key] for key in ["SYSTEMROOT"] if key in os.environ}
        line = [sys.executable, "-I", "-Xutf8", "-c", _START, str(Path(__file__).parents[2]), name]
        quiet: Any = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        with subprocess.Popen(line, cwd=home, env=env, start_new_session=True, **quiet) as child:
            try:
                child.wait()
            finally:
                end_with_children(child)
        texts = {file.name: file.read_text("utf-8", "replace") for file in folder.glob("*.txt")}
    if "crash.txt" in texts:
        raise RuntimeError(texts["crash.txt"])
    if "result.txt" not in texts:
        raise NoResult(json.loads(texts.get("note.txt") or "null"), texts.get("stacks.txt", ""))
    return json.loads(texts["result.txt"])


def serve(name: str) -> None:
    """The child's side."""
    global _on_progress
    folder = Path(name)
    module, function, arguments, seconds = json.loads((folder / "call").read_text())

    def on_progress(note: object) -> None:
        if note is not None:
            (folder / "note.txt").write_text(json.dumps(note))
        # This timer is a thread of C, so it fires even while the interpreter is held.
        faulthandler.dump_traceback_later(seconds, file=stacks, exit=True)

    with (folder / "stacks.txt").open("w") as stacks:
        try:
            called = getattr(import_module(module), function)
            _on_progress = on_progress
            progress()
            result = json.dumps(called(*arguments))
            (folder / "result.txt").write_text(result)
        except Exception:
            import traceback

            (folder / "crash.txt").write_text(traceback.format_exc(), "utf-8", "replace")
        finally:
            os._exit(0)  # A thread that is still alive would hold a plain exit.
