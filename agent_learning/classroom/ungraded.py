"""Learners who handed something in, and have no notebook that can be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from agent_learning.classroom.file_owners import FileOwner, folded, owners_of
from agent_learning.classroom.handed_in import HandedIn, Pile, unused
from agent_learning.classroom.roster import MAX_NAME_SHOWN, Person
from agent_learning.grading.notebook import Notebook
from agent_learning.messages import printable


@dataclass(frozen=True)
class Ungraded:
    name: str
    files: list[str]


def ungraded(pile: Pile, people: Sequence[Person], names: Mapping[str, str]) -> list[Ungraded]:
    """A file counts if it was a notebook, or if it is in a learner's place in a download."""
    if not pile.unreadable:
        return []
    remains = [HandedIn(each.file, Notebook(each.learner or "", [])) for each in pile.unreadable]
    owners = owners_of([*remains, *pile.notebooks])
    graded = owners[len(remains) :]
    in_class = {folded(person.name) for person in people}
    taken = {person.name for person in people}
    rows: list[tuple[FileOwner, Ungraded]] = []
    for each, owner in zip(pile.unreadable, owners, strict=False):
        if each.learner is None and not (owner.slot and owner.slot.is_sure):
            continue
        if given := names.get(each.file, "").strip():
            owner = FileOwner(given, False, None)
        if folded(given) in in_class or any(_is_same(owner, other) for other in graded):
            continue
        if row := next((row for other, row in rows if _is_same(owner, other)), None):
            row.files.append(each.file)
            continue
        name = printable(owner.name, MAX_NAME_SHOWN)
        if owner.slot and any(folded(name) == folded(other.name) for other in graded):
            name = f"{name} ({owner.slot.label})"
        rows.append((owner, Ungraded(unused(name, taken), [each.file])))
    return [row for _, row in rows]


def _is_same(one: FileOwner, other: FileOwner) -> bool:
    if one.slot and other.slot:
        if one.slot.id == other.slot.id:
            return True
        if one.slot.download == other.slot.download:
            return False
    return not _names(one).isdisjoint(_names(other))


def _names(owner: FileOwner) -> set[str]:
    return {folded(owner.name), folded(owner.slot.name if owner.slot else owner.name)}
