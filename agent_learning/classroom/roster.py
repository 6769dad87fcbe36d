"""Who is in a class: which of the files are one learner's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from agent_learning.classroom.file_owners import FileOwner, folded, owners_of
from agent_learning.classroom.handed_in import HandedIn, unused
from agent_learning.grading.notebook import Entry, Notebook
from agent_learning.grading.notebook_merge import combined
from agent_learning.grading.review import review_in
from agent_learning.messages import Message, printable

MAX_NAME_SHOWN = 100
_NAMES_LISTED = 10


@dataclass(frozen=True)
class Note:
    """A review that the teacher wrote, and whose it is: a copied notebook has the same ids."""

    owner: str
    entry: Entry


@dataclass(frozen=True)
class Submission:
    file: str
    entries: list[Entry]
    file_owner: FileOwner

    @property
    def owner(self) -> str:
        """The same in a second download, and however the teacher then groups the files."""
        slot = self.file_owner.slot
        return slot.id if slot and slot.is_sure else folded(self.file_owner.name)


@dataclass(frozen=True)
class Person:
    submissions: list[Submission]
    notebook: Notebook  # all of them as one, with the teacher's reviews
    reviews: list[Entry]  # the teacher's own, as against those that came in a file

    @property
    def name(self) -> str:
        return self.notebook.learner

    @property
    def files(self) -> list[str]:
        return [each.file for each in self.submissions]

    def owner_of(self, entry: Entry) -> str:
        holders = (each for each in self.submissions if entry in each.entries)
        return next(holders, self.submissions[0]).owner


@dataclass(frozen=True)
class Notice:
    """Something about who is who, which the teacher may want to correct."""

    kind: Literal["combined", "namesakes", "shared", "one_box"]
    text: Message
    correction: dict[str, str]  # the names that would correct it, by file


@dataclass(frozen=True)
class Roster:
    people: list[Person]
    notices: list[Notice]


def enrol(
    files: Sequence[HandedIn],
    names: Mapping[str, str] | None = None,
    notes: Sequence[Note] = (),
    apart: Collection[str] = (),
) -> Roster:
    """`names` says whose a file is, whatever it says itself. Those named in `apart` stay apart."""
    submissions = [
        Submission(each.file, each.notebook.entries, file_owner)
        for each, file_owner in zip(files, owners_of(files), strict=True)
    ]
    by_name: dict[str, list[Submission]] = defaultdict(list)
    for each in submissions:
        by_name[folded(each.file_owner.name)].append(each)

    row_of: dict[str, str] = {}
    taken, kept_apart = set(by_name), set(map(folded, apart))
    for key, namesakes in by_name.items():
        groups = [[each] for each in namesakes] if key in kept_apart else _people_among(namesakes)
        row_of |= _row_names(groups, taken)

    rows: dict[str, tuple[str, list[Submission]]] = {}
    for each in submissions:
        given = printable((names or {}).get(each.file, "").strip(), MAX_NAME_SHOWN)
        name = given or row_of[each.file]
        rows.setdefault(folded(name), (name, []))[1].append(each)
    notes_by: dict[str, list[Entry]] = defaultdict(list)
    for note in notes:
        notes_by[note.owner].append(note.entry)
    people = [_person(name, group, notes_by) for name, group in rows.values()]
    together = _about_combining(people, row_of, taken | set(rows))
    return Roster(people, [*together, *_about_names(people), *_about_sharing(people)])


def _row_names(groups: list[list[Submission]], taken: set[str]) -> dict[str, str]:
    """By file, for groups of files that have one name."""
    row_of: dict[str, str] = {}
    for group, label in zip(groups, _labels([each[0].file_owner for each in groups]), strict=True):
        own = group[0].file_owner.name
        name = printable(own, MAX_NAME_SHOWN) + (f" ({label})" if len(groups) > 1 else "")
        if folded(name) != folded(own):  # Nobody else's, even if somebody typed just that.
            name += unused(folded(name), taken).removeprefix(folded(name))
        row_of |= {each.file: name for each in group}
    return row_of


def _labels(namesakes: list[FileOwner]) -> Iterator[str]:
    """What the teacher knows each by: their name in the LMS, or else their number there."""
    listed = Counter(folded(each.slot.name) for each in namesakes if each.slot)
    for number, each in enumerate(namesakes, 1):
        slot = each.slot
        label = slot and (slot.name if listed[folded(slot.name)] == 1 else slot.label)
        if slot and label and folded(label) == folded(each.name):
            label = slot.label
        yield label if label and label != each.name else str(number)


def _people_among(namesakes: list[Submission]) -> list[list[Submission]]:
    """One person, unless a download has two of that name, or the name is only a guess."""
    if not (_clash(namesakes) or all(each.file_owner.is_guess for each in namesakes)):
        return [namesakes]
    groups: list[list[Submission]] = []
    seen_in: dict[Entry | str, list[Submission]] = {}
    for each in sorted(namesakes, key=lambda each: each.file_owner.slot is None):
        signs: list[Entry | str] = [each.file_owner.slot.id] if each.file_owner.slot else []
        signs += each.entries
        known = (seen_in[sign] for sign in signs if sign in seen_in)
        group = next(known, [])
        if not group or _clash([*group, each], only_sure=True):
            groups.append(group := [])
        group.append(each)
        for sign in signs:
            seen_in.setdefault(sign, group)
    return groups


def _clash(submissions: list[Submission], *, only_sure: bool = False) -> bool:
    found = filter(None, (each.file_owner.slot for each in submissions))
    slots = {(slot.download, slot.id) for slot in found if slot.is_sure or not only_sure}
    return len(slots) > len({download for download, _ in slots})


def _person(name: str, group: list[Submission], notes: Mapping[str, list[Entry]]) -> Person:
    entries = list(group[0].entries)
    for each in group[1:]:
        entries = combined(entries, each.entries)
    ids = {entry.id for entry in entries}
    owners = dict.fromkeys(each.owner for each in group)
    reviews = [entry for owner in owners for entry in notes.get(owner, []) if entry.field in ids]
    # One that was erased says nothing, unless it takes back a review that the learner has.
    reviewed = {entry.field for entry in entries if entry.kind == "review"}
    reviews = [e for e in reviews if e.field in reviewed or not review_in(e).is_blank]
    entries += [entry for entry in reviews if entry.id not in ids]
    return Person(group, Notebook(name, sorted(entries, key=lambda entry: entry.at)), reviews)


def _about_combining(
    people: list[Person], row_of: Mapping[str, str], taken: set[str]
) -> Iterator[Notice]:
    """Keeping apart first undoes the teacher's own combining. Only then does it part the files."""
    for person in (person for person in people if len(person.files) > 1):
        if len({row_of[file] for file in person.files}) > 1:
            correction = dict.fromkeys(person.files, "")
        else:
            correction = _row_names([[each] for each in person.submissions], taken)
        text = Message("classroom.combined", name=person.name, files=_listed(person.files))
        yield Notice("combined", text, correction)


def _about_names(people: list[Person]) -> Iterator[Notice]:
    with_name: dict[str, dict[str, Person]] = defaultdict(dict)
    with_slot: dict[tuple[str, str], dict[str, Person]] = defaultdict(dict)
    for person in people:
        for each in person.submissions:
            if not each.file_owner.is_guess:
                with_name[folded(each.file_owner.name)][person.name] = person
            if (slot := each.file_owner.slot) and slot.is_sure:
                with_slot[slot.download, slot.id][person.name] = person
    for found in with_name.values():
        if len(found) > 1:
            yield _notice("namesakes", list(found.values()))
    for found in with_slot.values():
        if len(found) > 1:
            yield _notice("one_box", list(found.values()))


def _about_sharing(people: list[Person]) -> Iterator[Notice]:
    """An entry's id is random, so one that two people hold was copied, or they shared a browser."""
    holders: dict[Entry, list[int]] = defaultdict(list)
    for number, person in enumerate(people):
        for entry in set(person.notebook.entries):
            holders[entry].append(number)
    shared = Counter(tuple(numbers) for numbers in holders.values() if len(numbers) > 1)
    for numbers, count in sorted(shared.items()):
        yield _notice("shared", [people[number] for number in numbers], count=count)


def _notice(
    kind: Literal["namesakes", "shared", "one_box"], people: list[Person], **params: object
) -> Notice:
    text = Message(f"classroom.{kind}", names=_listed([each.name for each in people]), **params)
    files = [file for person in people for file in person.files]
    return Notice(kind, text, dict.fromkeys(files, people[0].submissions[0].file_owner.name))


def _listed(items: list[str]) -> str:
    return ", ".join(items[:_NAMES_LISTED] + ["…"] * (len(items) > _NAMES_LISTED))
