"""Run the tests, or a command, with few variables, a time limit and a cap on output.

This is not a sandbox. What is returned goes to the model, so it is in English.
"""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from agent_learning.execution.process_group import end_with_children
from agent_learning.messages import Refusal
from agent_learning.workshop.host import Ran, Tests
from agent_learning.workshop.running.masks import Masks

MAX_OUTPUT = 4000
# Far more is kept until it has been masked, so that the cut cannot leave half a secret.
KEPT_BYTES = 64 * 1024
# As a shell and `timeout` number them.
NOT_STARTED, TIMED_OUT = 127, 124
PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
PYTEST_FOUND_NONE = 5

# What programs need in order to start and find their libraries. Any other may be a secret.
PASSED = re.compile(
    r"PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|TEMP|TMP|(DY)?LD_LIBRARY_PATH"
    r"|VIRTUAL_ENV|CONDA_PREFIX|PYTHON(PATH|HOME|UTF8)|(JAVA|CARGO|RUSTUP)_HOME|GO(PATH|ROOT)"
    r"|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|PATHEXT|USER(NAME|PROFILE)|(LOCAL)?APPDATA|PROGRAMFILES"
)
# Bytecode can hide an edit that is made within the same second. A seed keeps sets in one order.
FIXED = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONIOENCODING": "utf-8", "PYTHONHASHSEED": "0"}

# What differs between two runs of the same tests, and would hide that a model is stuck.
NOISE = {
    r"\x1b\[[0-9;]*m|\r(?=\n)": "",
    r"(?m) in \d+\.\d+ ?s(econds)?( \([\d:]+\))?(?=[ =]*$)": "",  # pytest, unittest, cargo
    r"(?m)^(=+) (.*) =+$": r"== \2 ==",  # The padding depends on the time's digits.
    r"(?m)^\d+\.\d+s (call|setup|teardown) .*\n|^Using --randomly-seed=.*\n": "",
    r"(?m) \(\d+(\.\d+)? ?m?s\)$|(?<=\S)\t\d+\.\d+s$": "",  # jest, mocha, node, go
    r"(?m)^[\s#ℹ]{0,12}(Time:|Duration|Start at|duration_ms:?) +\d.*\n": "",
    r"(?<= at )0x[0-9a-fA-F]{6,}|0x[0-9a-fA-F]{8,}(?=>)|(?<=\.\.\.)x?[0-9a-f]{4,}(?=>)": "0x0",
    r"(?<= id=')\d{9,}": "0",
    r"(?<=[/\\]pytest-)\d+(?=[/\\])": "0",
    r"(?<=[/\\]tmp)[a-z0-9_]{8}\b": "0",
}
# Both runners exit with 0 after such a run.
NOTHING_RAN = re.compile(
    r"(?m)^Ran 0 tests$|^[= ]*\d+ skipped(, \d+ (deselected|warnings?))*[= ]*\Z"
)


class Programs:
    def __init__(self, workspace: Path, pass_env: Sequence[str], seconds: float) -> None:
        self.workspace, self.seconds, self.masks = workspace, seconds, Masks(workspace)
        self.env = FIXED | {
            name: value
            for name, value in os.environ.items()
            if PASSED.fullmatch(name.upper()) or name in pass_env
        }

    def find_tests(self) -> None:
        """Refuse to start if "the tests pass" would mean nothing."""
        if find_spec("pytest") is None:
            raise Refusal("host.no_pytest")
        if self.run([*PYTEST, "--collect-only"])["code"] == PYTEST_FOUND_NONE:
            raise Refusal("host.no_tests_found")

    def run_tests(self, command: str | None) -> Tests:
        ran = self.run(command or PYTEST)
        if ran["code"] == 0 and NOTHING_RAN.search(ran["output"].rstrip()):
            return {"passed": False, "output": f"{ran['output']}\nNo test was run."}
        return {"passed": ran["code"] == 0, "output": ran["output"]}

    def run(self, command: str | Sequence[str]) -> Ran:
        """A string goes to the shell, and a list does not."""
        try:
            child = subprocess.Popen(
                command,
                bufsize=0,
                shell=isinstance(command, str),
                cwd=self.workspace,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            return {"code": NOT_STARTED, "output": f"Error: it could not be started. {error}"}
        kept, remark = bytearray(), ""
        reader = threading.Thread(target=_keep_the_end, args=(child.stdout, kept), daemon=True)
        try:
            reader.start()
            code = child.wait(self.seconds)
        except subprocess.TimeoutExpired:
            code, remark = TIMED_OUT, f"\nStopped after {self.seconds:g} seconds."
        finally:
            end_with_children(child)
        reader.join(2)  # A daemon that left the group may hold the pipe for ever.
        output = self.masks.applied(kept.decode(errors="replace"))
        for noise, steady in NOISE.items():
            output = re.sub(noise, steady, output)
        return {"code": code, "output": (output + remark)[-MAX_OUTPUT:]}


def _keep_the_end(stream: IO[bytes], kept: bytearray) -> None:
    with stream:
        while chunk := stream.read(KEPT_BYTES):
            kept += chunk
            del kept[:-KEPT_BYTES]
