"""Change the harness in a copy of the project: each page must follow the change, or fail."""

import re
from dataclasses import dataclass

import pytest

from tests.site_hooks.project_copy import ProjectCopy

pytestmark = pytest.mark.slow

AGENT = "agent_learning/agent.py"
PACKAGE = "agent_learning/**/*"
QUICK_CHECKS = ("snippets", "commands", "names", "facts")


@dataclass(frozen=True)
class Change:
    files: str
    old: str
    new: str
    stale: str  # what a page says if it has not followed
    fresh: str  # what a page says once it has
    also: tuple[str, ...] = ()  # a slow check that this change needs


CHANGES = {
    "a default budget": Change(
        AGENT,
        "max_steps: int = 6",
        "max_steps: int = 7",
        stale=r"`max_steps=6` \||(?:[Dd]efault|既定)[^.。|\n]{0,40}(?<![\w.])(?:6|six)\b",
        fresh=r"`max_steps=7` \|",
    ),
    "the retry rule": Change(
        AGENT,
        "retries > config.max_retries",
        "retries >= config.max_retries",
        stale=r"retries > (config\.)?max_retries",
        fresh=r"`tool_failure` \| `retries >= max_retries`",
        also=("exercises",),
    ),
    "the order of two terminations": Change(
        AGENT,
        r"(    if retries > .*\n.*\n)(    if steps >= .*\n.*\n)",
        r"\2\1",
        stale=r"\| 2 \| `tool_failure`|retries > [\w.]*max_retries[^`]*steps >= [\w.]*max_steps",
        fresh=r"\| 2 \| `step_budget`",
        also=("exercises",),
    ),
    "an error code": Change(
        PACKAGE, r"\bnot_found\b", "absent_note", stale=r"\bnot_found\b", fresh="absent_note"
    ),
    "a flag": Change(PACKAGE, "--max-steps", "--max_steps", "--max-steps", fresh="--max_steps"),
    "_tool_call": Change(
        PACKAGE, r"\b_tool_call\b", "_execute", stale=r"\b_tool_call\b", fresh=r"\b_execute\b"
    ),
    "a note": Change(
        "agent_learning/fixtures.py",
        "lives in the harness|planted the tomatoes",
        "was rewritten",
        stale="Alpha: the loop lives|planted the tomatoes",
        fresh="Monday: was rewritten",
        also=("exercises",),
    ),
    "the size limit": Change(
        "agent_learning/tools.py",
        "MAX_REPORT_BYTES = 4096",
        "MAX_REPORT_BYTES = 3000",
        stale=r"(4,?09[67] (bytes|バイト)|4 KiB)",
        fresh="3,000 bytes",
    ),
}


def test_an_unchanged_copy_passes(tmp_path):
    """On the pages that a change can make stale. The page check itself reads the others."""
    saying = "|".join(change.stale for change in CHANGES.values())
    assert ProjectCopy(tmp_path).report(*QUICK_CHECKS, saying=saying)[1] == []


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_every_page_follows_or_fails(change, tmp_path):
    project = ProjectCopy(tmp_path)
    project.change(change.files, change.old, change.new)

    texts, problems = project.report(*QUICK_CHECKS, *change.also, saying=change.stale)

    failed = {file for file, _, _ in problems}
    # The key prints the worked answers, and a stale one is reported at its own lesson.
    if any("worked answer does not pass" in text for _, _, text in problems):
        failed |= {file for file in texts if file.endswith("/answer-key.md")}
    stale = {
        file: found for file, text in texts.items() if (found := re.search(change.stale, text))
    }
    assert {file: found[0] for file, found in stale.items() if file not in failed} == {}
    assert any(re.search(change.fresh, text) for text in texts.values())


def test_a_removed_japanese_section_fails_at_its_english_line(tmp_path):
    project = ProjectCopy(tmp_path)
    page = "reference/artifact.md"
    project.change(f"docs/ja/{page}", r"(?s)## [^\n]*\{#bytes\}.*?(?=\n## )", "")
    english = (project.root / "docs/en" / page).read_text(encoding="utf-8")
    line = english.partition("{#bytes}")[0].count("\n") + 1

    done = project.python("-m", "site_hooks.checks", page)

    assert done.returncode == 1
    assert f"docs/en/{page}:{line}: This section #bytes has no match in docs/ja/" in done.stdout
