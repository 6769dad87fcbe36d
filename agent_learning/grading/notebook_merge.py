"""Importing a notebook into another. Entries are only ever added, so nothing is lost."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agent_learning.grading.answer_layout import fields_of
from agent_learning.grading.exercise import ROUND
from agent_learning.grading.exercises import all_exercises
from agent_learning.grading.kept_passes import kept_passes
from agent_learning.grading.notebook import Entry

# Of these kinds the page shows only the newest entry, so an import could hide the present one.
_NEWEST_SHOWS = ("draft", "file", "lock", "complete")

_Shown = dict[tuple[str, str, str], Entry]  # by exercise, kind and field


@dataclass(frozen=True)
class Conflict:
    """One field that reads differently in the two notebooks. The learner says which to show."""

    mine: Entry
    theirs: Entry


@dataclass(frozen=True)
class Merge:
    added: list[Entry]
    already_here: int
    conflicts: list[Conflict]


def plan_merge(mine: Sequence[Entry], theirs: Sequence[Entry], *, sealed: bool = False) -> Merge:
    """What importing `theirs` would do. Both are oldest first. `sealed` is for their owner."""
    known = {entry.id: entry for entry in mine}
    added, renamed = [], []
    for entry in theirs:
        if known.get(entry.id, entry) != entry:
            # An edited copy is kept beside the original, under the same new id each time.
            entry = replace(entry, id=f"{entry.id}~{zlib.crc32(ascii(entry).encode()):08x}")
        renamed.append(entry)
        if entry.id not in known:
            known[entry.id] = entry
            added.append(entry)
    ours, others, new = _newest(mine), _newest(renamed), set(added)
    conflicts = {
        slot: Conflict(ours[slot], entry)
        for slot, entry in others.items()
        if entry in new and slot in ours and ours[slot].value != entry.value
    }
    redrafted = {entry.exercise for entry in added if entry.kind == "draft"}
    for id in sorted(redrafted & _in_different_rounds(ours, others)):
        conflicts |= {(id, "draft", each.mine.field): each for each in _whole(id, ours, others)}
    kept = [entry for entry in kept_passes(mine, renamed, sealed=sealed) if entry.id not in known]
    return Merge(added + kept, len(theirs) - len(added), list(conflicts.values()))


def combined(first: Sequence[Entry], second: Sequence[Entry]) -> list[Entry]:
    """Two notebooks as one, to be read. Nobody is there to choose, so the later drafts show."""
    entries = sorted([*first, *plan_merge(first, second).added], key=lambda entry: entry.at)
    for id in _in_different_rounds(_newest(first), _newest(second)):
        drafts = [entry for entry in entries if (entry.exercise, entry.kind) == (id, "draft")]
        covered = set(drafts) - set(first if drafts[-1] in first else second)
        entries = [entry for entry in entries if entry not in covered]
    return entries


def _newest(entries: Sequence[Entry]) -> _Shown:
    return {(e.exercise, e.kind, e.field): e for e in entries if e.kind in _NEWEST_SHOWS}


def _drafts(id: str, shown: _Shown) -> dict[str, Entry]:
    return {e.field: e for e in shown.values() if (e.exercise, e.kind) == (id, "draft")}


def _round(id: str, shown: _Shown) -> str:
    entry = shown.get((id, "draft", ROUND))
    return entry.value if entry else ""


def _in_different_rounds(ours: _Shown, others: _Shown) -> set[str]:
    ids = {id for id, _, field in [*ours, *others] if field == ROUND and id in all_exercises()}
    return {
        id
        for id in ids
        if _round(id, ours) != _round(id, others) and _drafts(id, ours) and _drafts(id, others)
    }


def _whole(id: str, ours: _Shown, others: _Shown) -> Iterator[Conflict]:
    """An answer belongs under its own questions, so a field that one side lacks differs too."""
    either = _drafts(id, ours) | _drafts(id, others)

    def text(name: str, shown: _Shown) -> Entry:
        field = fields_of(all_exercises()[id], {ROUND: _round(id, shown)}).get(name)
        is_carried = name != ROUND and (not field or field.kind == "python")
        blank = either[name].value if is_carried else field.initial if field else ""
        return shown.get((id, "draft", name)) or replace(either[name], value=blank)

    for name in either:
        conflict = Conflict(text(name, ours), text(name, others))
        if conflict.mine.value != conflict.theirs.value:
            yield conflict
