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
_DATE = re.compile(r"20\d\d[-_.年][01]?\d[-_.月][0-3]?\d(?!\d)")
_STUDENT_NUMBER = re.compile(r"\d{3}")
_SPACE_IN_JAPANESE = re.compile(r"(?<=[\u3040-\u9fff]) (?=[\u3040-\u9fff])")


@dataclass(frozen=True)
class Box:
    """One learner's place in one download. Two boxes in a download are two people."""

    download: str
    id: str
    name: str
    label: str  # tells namesakes apart, if `name` does not
    prefix: str  # how the path of a file for this learner starts


@dataclass(frozen=True)
class Sender:
    name: str
    is_guess: bool  # Two files with one name are no proof of one learner.
    box: Box | None


def folded(name: str) -> str:
    """山田　太郎 and 山田太郎 are one name, as are Ann Lee and ann lee."""
    spaced = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return _SPACE_IN_JAPANESE.sub("", spaced)


def senders(files: Sequence[HandedIn]) -> list[Sender]:
    """One for each file."""
    paths = [re.split(r"[/\\]", each.file) for each in files]
    typed = [each.notebook.learner for each in files]
    boxes = [_lms_box(path) for path in paths]
    sources: dict[str, list[int]] = defaultdict(list)
    for index, path in enumerate(paths):
        if not boxes[index]:
            sources[_source(path)].append(index)
    for indices in sources.values():
        found = _folder_boxes([paths[i] for i in indices], [typed[i] for i in indices])
        for index, box in zip(indices, found, strict=True):
            boxes[index] = box

    names_in: dict[Box | None, dict[str, str]] = defaultdict(dict)
    for box, name in zip(boxes, typed, strict=True):
        if name:
            names_in[box].setdefault(folded(name), name)
    stems = Counter(_stem(path[-1]) for path in paths)
    folders = Counter(tuple(path[:-1]) for path in paths)

    def sender(path: list[str], name: str, box: Box | None) -> Sender:
        if not box:
            return Sender(name or _guess(path, stems, folders), not name, box)
        beside = list(names_in[box].values())
        # Ann on one computer and Ann Lee on another are both the LMS's Ann Lee.
        words = {word for each in names_in[box] for word in each.split()}
        if len(beside) > 1 and words <= set(folded(box.name).split()):
            return Sender(box.name, False, box)
        return Sender(name or (beside[0] if len(beside) == 1 else box.name), False, box)

    return [sender(*each) for each in zip(paths, typed, boxes, strict=True)]


def _lms_box(path: list[str]) -> Box | None:
    for depth, part in enumerate(path):
        is_folder = depth < len(path) - 1 and not part.lower().endswith(".zip")
        if found := learner_in(part, is_folder=is_folder):
            name, id = found["name"] or found["id"], found["id"]
            prefix = f"{part}/" if is_folder else found[0]
            return Box("/".join(path[:depth]), f"{name}_{id}", name, id, prefix)
    return None


def _source(path: list[str]) -> str:
    """The zip that a file came in, or nothing for a loose one."""
    zips = (depth for depth, part in enumerate(path[:-1], 1) if _SUFFIXES.search(part))
    return "/".join(path[: next(zips, 0)])


def _folder_boxes(paths: list[list[str]], typed: list[str]) -> list[Box | None]:
    """Another LMS, or a teacher, keeps a folder for each learner, named for them or their number.

    Folders such as late/, week1/ and 2026-11-02/ are not learners.
    """
    levels = zip(*(path[:-1] for path in paths), strict=False)
    depth = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))  # above them all
    folders = [path[depth] if len(path) > depth + 1 else "" for path in paths]
    held: dict[str, set[str]] = defaultdict(set)
    for folder, path, name in zip(folders, paths, typed, strict=True):
        held[folder].add(folded(name) or _stem(path[-1]))
    boxes: dict[str, Box] = {}
    for folder, names in held.items():
        named = names - {""}
        is_numbered = _STUDENT_NUMBER.search(_DATE.sub("", folder))
        is_theirs = is_numbered or all(n in folded(folder) for n in named)
        if folder and len(named) <= 1 and is_theirs:
            name = _SUFFIXES.sub("", folder) or folder
            boxes[folder] = Box("/".join(paths[0][:depth]), folder, name, name, f"{name}/")
    return [boxes.get(folder) for folder in folders]


def _stem(name: str) -> str:
    return _DEFAULT_NAME.sub("", _SUFFIXES.sub("", name)).strip("-_ ")


def _guess(path: list[str], stems: Counter[str], folders: Counter[tuple[str, ...]]) -> str:
    """The file's name if it tells this file from the others, and otherwise a folder of its own."""
    stem = _stem(path[-1])
    if stem and stems[stem] == 1:
        return stem
    is_alone = len(path) > 1 and folders[tuple(path[:-1])] == 1
    folder = _SUFFIXES.sub("", path[-2]).strip(".") if is_alone else ""
    return folder or _SUFFIXES.sub("", path[-1]) or "/".join(path)
