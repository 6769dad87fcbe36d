"""A small project on disk: writing it, reading it back, and running its tests."""

import sys
from collections.abc import Mapping
from pathlib import Path

from agent_learning.labs.fix_tests.runner import Report, is_green, run_apart, run_here
from agent_learning.workshop.host import Tests


def write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def read(folder: Path) -> dict[str, str]:
    """Every file's text, with line ends as LF, since Windows rewrites them in an edit."""
    return {
        file.relative_to(folder).as_posix(): file.read_text(encoding="utf-8", errors="replace")
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }


def run_tests(folder: Path) -> Tests:
    """Run them as the coding lab does: in a process with no keys, where there are processes."""
    run = run_here if sys.platform == "emscripten" else run_apart
    return as_tests(run(read(folder)))


def as_tests(report: Report) -> Tests:
    lines = [f"FAILED {failure['test']}: {failure['error']}" for failure in report["failures"]]
    lines.append(f"{report['passed']} passed, {report['failed']} failed")
    return {"passed": is_green(report), "output": "\n".join(lines)}
