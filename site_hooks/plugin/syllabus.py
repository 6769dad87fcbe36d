"""The course as its lessons describe it: the menu's sections, the activities and their sources."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from site_hooks.plugin import current_page, drafts, lesson_records
from site_hooks.plugin.lesson_records import Activity, BadRecord, Source, Text

LESSONS_FOLDER = current_page.ROOT / "agent_learning" / "lessons"
DATA = Path(__file__).parents[1] / "data"


def records(name: str) -> Any:
    return yaml.safe_load((DATA / name).read_text(encoding="utf-8"))


LESSONS = [lesson_records.read(file) for file in sorted(LESSONS_FOLDER.rglob("lesson.toml"))]
SECTIONS = {
    lesson.file.relative_to(LESSONS_FOLDER).parts[0]: lesson.menu
    for lesson in LESSONS
    if lesson.menu
}


def sections_after(place: str) -> Iterator[str]:
    """The sections that follow a page or a section, each with those that follow it in turn."""
    for name, section in SECTIONS.items():
        if section.after == place:
            yield name
            yield from sections_after(name)


def place_in_section(page: str) -> tuple[int, list[str]]:
    """Sorts a section's pages: its index, then by name with 10 after 9, then `ends_with`."""
    folder, _, name = page.partition("/")
    last = SECTIONS[folder].ends_with if folder in SECTIONS else []
    rank = last.index(name) + 1 if name in last else -1 if name == "index.md" else 0
    return rank, [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def _activities() -> dict[str, Activity]:
    starts = sorted({section.after for section in SECTIONS.values()} - SECTIONS.keys())
    order = [name for start in starts for name in sections_after(start)]
    found = []
    for lesson in LESSONS:
        for activity in lesson.activities:
            if (folder := posixpath.dirname(activity.page)) not in order:
                raise BadRecord(
                    f"{lesson.file}: {activity.page} has no place in the menu. A lesson.toml under "
                    f"lessons/{folder} needs a [menu] whose `after` is a page or another section."
                )
            found.append((order.index(folder), place_in_section(activity.page), activity))
    listed = [activity for *_, activity in sorted(found, key=lambda each: each[:2])]
    ids = [activity.id for activity in listed]
    if twice := [id for id in ids if ids.count(id) > 1]:
        raise BadRecord(f"Two activities have the id {twice[0]}.")
    return dict(zip(ids, listed, strict=True))


ACTIVITIES = _activities()
SOURCES = {record["id"]: Source(**record) for record in records("sources.yml")} | {
    source.id: source for lesson in LESSONS for source in lesson.sources
}


def activity_on(page: str) -> Activity | None:
    return next((activity for activity in ACTIVITIES.values() if activity.page == page), None)


def in_language(text: Text) -> str:
    """A draft's text may be in one language only."""
    if isinstance(text, str):
        return text
    return text.get(current_page.language()) or next(iter(text.values()))


def title_of(page: str) -> str:
    """A page's heading in the current language, or its path while it is unwritten."""
    file = drafts.file_of(current_page.language(), page)
    text = file.read_text(encoding="utf-8") if file.exists() else ""
    heading = re.search(r"^# (.+?)(?: *\{[^{}]*\})?$", text, re.MULTILINE)
    return heading[1] if heading else page
