"""A run that reads and edits one file, among few and among many.

Alone: python -m site_hooks.tooling.bench.workspace
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from agent_learning.lessons.workshop import worked
from agent_learning.wire.openai_shape import mock_reply
from agent_learning.wire.parts import Settings
from agent_learning.wire.recording import Command, Recording
from agent_learning.wire.session import Exchange
from agent_learning.workshop import project
from site_hooks.tooling.environment import ROOT

SIZES = (500, 50_000)
TASK, FILE = "Set the value to 2.", "part_0/module_0.py"
# How long a project's own tests take is not the host's doing, so these only look at the file.
TESTS = f'"{sys.executable}" -S -c "import part_0.module_0 as m; assert m.VALUE == 2"'


def measure(rounds: int) -> dict[str, list[float]]:
    samples: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        project.write(folder, {"agent.py": worked.finished(), "replies.json": _recording()})
        for size in SIZES:
            files = {f"part_{n // 100}/module_{n % 100}.py": "VALUE = 1\n" for n in range(size)}
            project.write(folder / str(size), files)
        for _ in range(rounds):
            for size in SIZES:
                samples.setdefault(f"cli.workspace_{size}", []).append(_time(folder, str(size)))
    return samples


def _recording() -> str:
    """Replayed, so that neither a server nor an SDK's start-up pads the smaller figure."""
    read = {"name": "read_file", "arguments": {"path": FILE}}
    edit = {"name": "edit_file", "arguments": {"path": FILE, "old": "1", "new": "2"}}
    replies = [mock_reply(1, "", read), mock_reply(2, "", edit), mock_reply(3, "Set.", None)]
    command = Command(["workshop", "run", "agent.py", TASK])
    exchanges = [Exchange({}, reply) for reply in replies]
    return Recording(command, Settings("openai", "scripted"), False, exchanges).dumps()


def _time(folder: Path, workspace: str) -> float:
    (folder / workspace / FILE).write_text("VALUE = 1\n")
    line = [sys.executable, "-m", "agent_learning", "workshop", "run", "agent.py", TASK, "--yes"]
    line += ["--replay", "replies.json", "--workspace", workspace, "--test-command", TESTS]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    started = time.perf_counter()
    done = subprocess.run(line, cwd=folder, env=env, capture_output=True, check=True)
    elapsed = time.perf_counter() - started
    ended = json.loads(done.stdout)
    if (ended["stop"], ended["files_changed"], ended["tests"]) != ("done", [FILE], "pass"):
        raise RuntimeError(done.stderr.decode(errors="replace"))
    return elapsed * 1000


if __name__ == "__main__":
    few, many = map(median, measure(rounds=5).values())
    print(
        f"{SIZES[0]:,} files: {few:.0f} ms. {SIZES[1]:,} files: {many:.0f} ms. {many / few:.2f} ×"
    )
