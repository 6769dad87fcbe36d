"""The person and the tests, in a terminal. An exported script carries this file's text."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

TEST_SECONDS = 120
# For a computer with no pytest: unittest alone would find no plain test functions, and pass.
PLAIN_RUNNER = (
    "import glob, importlib, sys, unittest\n"
    "sys.path[:0] = ['.', 'tests']\n"
    "suite = unittest.TestSuite()\n"
    "for file in glob.glob('test_*.py') + glob.glob('test_*.py', root_dir='tests'):\n"
    "    module = importlib.import_module(file[:-3])\n"
    "    suite.addTest(unittest.defaultTestLoader.loadTestsFromModule(module))\n"
    "    found = [f for n, f in vars(module).items() if n.startswith('test_') and callable(f)]\n"
    "    suite.addTests(map(unittest.FunctionTestCase, found))\n"
    "sys.exit(not unittest.TextTestRunner().run(suite).wasSuccessful())\n"
)


def visible(text: object) -> str:
    """A model's text, with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() or c in "\n\t\u3000" else ascii(c)[1:-1] for c in str(text))


def ask(question: object, prompt: str) -> bool:
    """Anything but yes, even no input, is no."""
    quoted = "| " + visible(question).replace("\n", "\n| ")
    print(quoted, prompt, sep="\n", end=" ", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    return answer.strip().lower() in ("y", "yes", "ｙ", "はい")


def run_command(workspace: Path, command: str | None) -> dict[str, Any]:
    """Run the tests with no keys in their environment. This is not a sandbox."""
    pytest = not command and find_spec("pytest") is not None
    runner = ["-m", "pytest", "-q", "-p", "no:cacheprovider"] if pytest else ["-c", PLAIN_RUNNER]
    secret = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
    env = {name: value for name, value in os.environ.items() if not secret.search(name)}
    # Bytecode can hide an edit that is made within the same second.
    env |= {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONIOENCODING": "utf-8"}
    try:
        done = subprocess.run(
            command or [sys.executable, *runner],
            shell=bool(command),
            cwd=workspace,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=TEST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return {"passed": False, "output": f"Stopped after {TEST_SECONDS} seconds."}
    no_tests = pytest and done.returncode == 5
    output = done.stdout.decode(errors="replace")[-4000:]
    return {"passed": done.returncode == 0 or no_tests, "output": output}


class Desk:
    """Running the tests runs a model's edits, so any that nobody approved are asked about first."""

    def __init__(
        self,
        workspace: Path,
        approve: Callable[[str], bool],
        tests: Callable[[], Any],
        warning: str,
    ) -> None:
        self._workspace, self._approve, self._tests = workspace, approve, tests
        self._warning = warning
        self._files = self._snapshot()
        self._allowed = False
        self._unapproved: set[str] = set()

    def approve(self, question: str) -> bool:
        with self.host_at_work():
            self._allowed = self._approve(question)
        return self._allowed

    def run_tests(self) -> Any:
        with self.host_at_work():
            if self._unapproved:
                if not self._approve("\n".join([self._warning, *sorted(self._unapproved)])):
                    return {"passed": False, "output": "The user refused to run the tests."}
                self._unapproved.clear()
            return self._tests()

    @contextmanager
    def host_at_work(self) -> Iterator[None]:
        """A yes covers what the agent changes from then until it next calls on the host."""
        if not self._allowed:
            self._unapproved |= {name for name, *_ in self._snapshot() - self._files}
        self._allowed = False
        try:
            yield
        finally:
            self._files = self._snapshot()

    def _snapshot(self) -> set[tuple[str, int, int]]:
        found = set()
        for folder, folders, names in os.walk(self._workspace):
            folders[:] = [name for name in folders if not name.startswith(".")]
            for file in (Path(folder, name) for name in names):
                with suppress(OSError):
                    state, name = file.stat(), file.relative_to(self._workspace).as_posix()
                    found.add((name, state.st_mtime_ns, state.st_size))
        return found
