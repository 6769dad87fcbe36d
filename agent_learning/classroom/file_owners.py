"""What a file's path says about who handed it in."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from agent_learning.classroom.handed_in import HandedIn
from agent_learning.classroom.lms import learner_in

_SUFFIXES = re.compile(r"(\.(json|txt|zip))+( \(\d+\))?$", re.I)
# What export calls a file, and what a browser or Google Drive adds to a second one.
_DEFAULT_NAME = re.compile(r"[-_ ]*(?<![^\W_])notebook(?![^\W_])|\s*\(\d+\)", re.I)
# The file's own name: what export called it, or else the last of an LMS's fields.
_OWN_NAME = re.compile(r"(?<![^\W_])notebook(?![^\W_])", re.I)
_FIELDS = re.compile(r".*(?:@| - )")
_DATE = re.compile(r"20\d\d[-_.年][01]?\d[-_.月][0-3]?\d(?!\d)")
_STUDENT_NUMBER = re.compile(r"\d{3}")
_SPACE_IN_JAPANESE = re.compile(r"(?<=[\u3040-\u9fff]) (?=[\u3040-\u9fff])")


@dataclass(frozen=True)
class UploadSlot:
    """One learner's place in one download. Two slots in a download are two people."""

    download: str
    id: str
    name: str
    label: str  # tells namesakes apart, if `name` does not
    prefix: str  # how the path of a file for this learner starts
    is_sure: bool = True  # If not, two slots whose notebooks share an entry are one learner's.


@dataclass(frozen=True)
class FileOwner:
    name: str
    is_guess: bool  # Two files with one name are no proof of one learner.
    slot: UploadSlot | None


def folded(name: str) -> str:
    """山田　太郎 and 山田太郎 are one name, as are Ann Lee and ann lee."""
    spaced = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return _SPACE_IN_JAPANESE.sub("", spaced)


def owners_of(files: Sequence[HandedIn]) -> list[FileOwner]:
    """One for each file."""
    paths = [re.split(r"[/\\]", each.file) for each in files]
    typed = [each.notebook.learner for each in files]
    slots = [_lms_slot(path) for path in paths]
    sources: dict[str, list[int]] = defaultdict(list)
    for index, path in enumerate(paths):
        if not slots[index]:
            sources[_source(path)].append(index)
    for indices in sources.values():
        found = _folder_slots([paths[i] for i in indices], [typed[i] for i in indices])
        for index, slot in zip(indices, found, strict=True):
            slots[index] = slot
    rest = [index for index, slot in enumerate(slots) if not slot]
    likely = _likely_slots([paths[i] for i in rest], [typed[i] for i in rest])
    for index, slot in zip(rest, likely, strict=True):
        slots[index] = slot

    names_in: dict[UploadSlot | None, dict[str, str]] = defaultdict(dict)
    for slot, name in zip(slots, typed, strict=True):
        if name:
            names_in[slot].setdefault(folded(name), name)
    senders = {(_stem(path[-1]), slots[i] or i) for i, path in enumerate(paths)}
    stems = Counter(stem for stem, _ in senders)
    folders = Counter(tuple(path[:-1]) for path in paths)

    def owner(path: list[str], name: str, slot: UploadSlot | None) -> FileOwner:
        if not (slot and slot.is_sure):
            return FileOwner(name or _guess(path, stems, folders), not name, slot)
        typed_there = list(names_in[slot].values())
        # Ann on one computer and Ann Lee on another are both the LMS's Ann Lee.
        words = {word for each in names_in[slot] for word in each.split()}
        if len(typed_there) > 1 and words <= set(folded(slot.name).split()):
            return FileOwner(slot.name, False, slot)
        return FileOwner(
            name or (typed_there[0] if len(typed_there) == 1 else slot.name), False, slot
        )

    return [owner(*each) for each in zip(paths, typed, slots, strict=True)]


def _lms_slot(path: list[str]) -> UploadSlot | None:
    for depth, part in enumerate(path):
        is_folder = depth < len(path) - 1 and not part.lower().endswith(".zip")
        if found := learner_in(part, is_folder=is_folder):
            name, id = found["name"] or found["id"], found["id"]
            prefix = f"{part}/" if is_folder else found[0]
            return UploadSlot("/".join(path[:depth]), f"{name}_{id}", name, id, prefix)
    return None


def _source(path: list[str]) -> str:
    """The zip that a file came in, or nothing for a loose one."""
    zips = (depth for depth, part in enumerate(path[:-1], 1) if _SUFFIXES.search(part))
    return "/".join(path[: next(zips, 0)])


def _folder_slots(paths: list[list[str]], typed: list[str]) -> list[UploadSlot | None]:
    """Another LMS, or a teacher, keeps a folder for each learner, named for them or their number.

    Folders such as late/, week1/ and 2026-11-02/ are not learners.
    """
    levels = zip(*(path[:-1] for path in paths), strict=False)
    depth = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))  # above them all
    folders = [path[depth] if len(path) > depth + 1 else "" for path in paths]
    held: dict[str, set[str]] = defaultdict(set)
    for folder, path, name in zip(folders, paths, typed, strict=True):
        held[folder].add(folded(name) or _stem(path[-1]))
    slots: dict[str, UploadSlot] = {}
    for folder, names in held.items():
        named = names - {""}
        is_numbered = _STUDENT_NUMBER.search(_DATE.sub("", folder))
        is_theirs = is_numbered or all(n in folded(folder) for n in named)
        if folder and len(named) <= 1 and is_theirs:
            name = _SUFFIXES.sub("", folder) or folder
            slots[folder] = UploadSlot("/".join(paths[0][:depth]), folder, name, name, f"{name}/")
    return [slots.get(folder) for folder in folders]


def _likely_slots(paths: list[list[str]], typed: list[str]) -> list[UploadSlot | None]:
    """The rule for any LMS: it puts who sent a file in front of the file's own name.

    So whatever stands there is taken for a sender, unless it is a date or several names share it.
    """
    is_a_class = len({folded(name) for name in typed if name}) > 1  # not one learner's own folders
    slots = [_sender_of(path, folder_counts=is_a_class) for path in paths]
    names = {(slot, folded(name)) for slot, name in zip(slots, typed, strict=True) if name}
    sharing = Counter(slot for slot, _ in names)
    return [slot if sharing[slot] <= 1 else None for slot in slots]


def _sender_of(path: list[str], *, folder_counts: bool) -> UploadSlot | None:
    *folders, file = path
    before, *own = _OWN_NAME.split(file, maxsplit=1)
    fields = _FIELDS.match(before)
    prefix = fields[0] if fields else before if own else ""
    if not prefix and folders and folder_counts and not _SUFFIXES.search(folders[-1]):
        prefix = f"{folders.pop()}/"
    if not re.search(r"[^\W_]", _DATE.sub("", prefix)):
        return None
    name = prefix.strip("-_@/ ")
    return UploadSlot("/".join(folders), name, name, name, prefix, is_sure=False)


def _stem(name: str) -> str:
    return _DEFAULT_NAME.sub("", _SUFFIXES.sub("", name)).strip("-_@ ")


def _guess(path: list[str], stems: Counter[str], folders: Counter[tuple[str, ...]]) -> str:
    """The file's name if it tells this file from the others, and otherwise a folder of its own."""
    stem = _stem(path[-1])
    if stem and stems[stem] == 1:
        return stem
    is_alone = len(path) > 1 and folders[tuple(path[:-1])] == 1
    folder = _SUFFIXES.sub("", path[-2]).strip(".") if is_alone else ""
    return folder or _SUFFIXES.sub("", path[-1]) or "/".join(path)
