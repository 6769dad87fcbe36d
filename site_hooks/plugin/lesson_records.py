"""Reads each lesson.toml: a lesson's activities, its own sources and its place in the menu."""

import datetime
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar, get_origin

Text = str | dict[str, str]
Record = TypeVar("Record")

KINDS = ("assisted", "independent")


class BadRecord(ValueError):
    """The message names the file and what to mend in it."""


@dataclass(frozen=True)
class Activity:
    id: str
    page: str
    minutes: int  # its slot in a timetable
    working_minutes: int  # an estimate of what the work itself takes
    kind: str
    needs: list[str] = field(default_factory=list)  # ids of activities, or pages
    sources: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"kind is {' or '.join(KINDS)}, not {self.kind}")


@dataclass(frozen=True)
class Source:
    id: str
    title: Text
    authors: Text
    link: str
    licence: Text
    section: Text
    version: Text
    checked: datetime.date
    why: Text
    assumes: Text
    offline: str
    alternatives: list[Text]


@dataclass(frozen=True)
class Menu:
    """A section of the menu. It holds the pages of the folder of docs/ that has its name."""

    title: Text
    after: str  # another section, or a page at the top level of `nav`
    ends_with: list[str] = field(default_factory=list)  # the other pages are in order of name


@dataclass(frozen=True)
class Lesson:
    file: Path
    activities: list[Activity]
    sources: list[Source]
    menu: Menu | None


def read(file: Path) -> Lesson:
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        if unknown := tables.keys() - {"activity", "source", "menu"}:
            raise ValueError(f"{min(unknown)} is not [[activity]], [[source]] or [menu]")
        menu = _record(Menu, tables["menu"]) if "menu" in tables else None
        return Lesson(file, _records(Activity, tables), _records(Source, tables), menu)
    except ValueError as error:
        raise BadRecord(f"{file}: {error}.") from None


def _records(kind: type[Record], tables: dict[str, Any]) -> list[Record]:
    name = kind.__name__.lower()
    if not isinstance(found := tables.get(name, []), list):
        raise ValueError(f"write [[{name}]], with two pairs of brackets")
    return [_record(kind, table) for table in found]


def _record(kind: type[Record], table: Any) -> Record:
    try:
        record = kind(**table)
    except TypeError as error:
        raise ValueError(str(error).replace(".__init__()", "")) from None
    for each in fields(record):  # type: ignore[arg-type]
        if not _fits(value := getattr(record, each.name), each.type):
            hint = " Put it in quotes" if isinstance(value, float) else ""
            raise ValueError(f"{each.name} cannot be {value!r}.{hint}".rstrip("."))
    return record


def _fits(value: object, hint: Any) -> bool:
    if get_origin(hint) is list:
        return isinstance(value, list) and all(_fits(item, hint.__args__[0]) for item in value)
    if hint == Text and isinstance(value, dict):
        return bool(value) and all(isinstance(text, str) for text in value.values())
    return isinstance(value, str if hint == Text else hint)
