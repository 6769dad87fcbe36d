"""The notebook's file: a learner's whole record, as a log of entries that are never rewritten."""

import json
import unicodedata
from base64 import b64decode
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal, get_args

from agent_learning import strict_json
from agent_learning.files import textfile
from agent_learning.messages import Refusal, printable

FORMAT = "agent-learning-notebook"
VERSION = 3
# The version that added each kind. A file is written in the oldest that holds it.
_SINCE = {"review": 2, "counted": 3}
# Export divides a notebook that is past a limit: see web/elements/notebook/split.ts.
MAX_BYTES = 64 * 1024 * 1024
MAX_ATTEMPTS = 5000  # Each is regraded by running it, so one file could hold up a whole class.
MAX_NAME_LENGTH = 200
Kind = Literal[
    "draft",
    "attempt",
    "hint",
    "reveal",
    "lock",
    "complete",
    "artifact",
    "file",
    "review",
    "counted",
]
KINDS: tuple[str, ...] = get_args(Kind)
OWN_ENTRIES = "notebook"  # in place of an exercise's id, on entries such as the learner's name


@dataclass(frozen=True)
class Entry:
    id: str
    at: str  # ISO 8601, in UTC
    exercise: str
    version: int  # of the exercise that this answered
    kind: Kind
    field: str
    value: str


@dataclass(frozen=True)
class Notebook:
    learner: str
    entries: list[Entry]  # oldest first


def read(data: bytes, name: str) -> Notebook:
    """The notebook in an exported file, whole, or a Refusal that names the file."""
    try:
        if len(data) > MAX_BYTES:
            raise Refusal("notebook.too_large", limit=MAX_BYTES // 2**20)
        return _from_document(strict_json.parse_typed(_json_in(data)))
    except Refusal as refusal:
        raise Refusal("notebook.refused", name=printable(name), problem=refusal.message) from None


def write(notebook: Notebook) -> str:
    """The file that `read` opens, such as a teacher's reviews for one learner to import."""
    document = {
        "format": FORMAT,
        "version": max((_SINCE.get(entry.kind, 1) for entry in notebook.entries), default=1),
        "learner": notebook.learner,
        "entries": [asdict(entry) for entry in notebook.entries],
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _json_in(data: bytes) -> str:
    """Advice on encodings or on JSON's syntax would not make a PDF or a web page a notebook."""
    try:
        text = textfile.decode(data)
    except Refusal:
        if FORMAT.encode() in data[:100]:
            raise
        raise Refusal("notebook.not_a_notebook") from None
    if text.startswith("# "):
        raise Refusal("notebook.is_markdown")
    if text.lstrip()[:1] not in ("", "{") and FORMAT not in text[:100]:
        raise Refusal("notebook.not_a_notebook")
    return text


def _from_document(document: Any) -> Notebook:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal("notebook.not_a_notebook")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Refusal("notebook.damaged", path="version")
    if version > VERSION:
        raise Refusal("notebook.newer", version=version, known=VERSION)
    if not isinstance(learner := document.get("learner", ""), str):
        raise Refusal("notebook.damaged", path="learner")
    name = unicodedata.normalize("NFC", " ".join(learner.strip()[:MAX_NAME_LENGTH].split()))
    entries = read_entries(document.get("entries"))
    if sum(entry.kind == "attempt" for entry in entries) > MAX_ATTEMPTS:
        raise Refusal("notebook.too_many_attempts", limit=MAX_ATTEMPTS)
    return Notebook(name, entries)


def read_entries(items: Any) -> list[Entry]:
    if not isinstance(items, list):
        raise Refusal("notebook.damaged", path="entries")
    entries = [_entry(item, f"entries[{index}]") for index, item in enumerate(items)]
    return sorted(entries, key=lambda entry: entry.at)


def _entry(item: Any, path: str) -> Entry:
    if not isinstance(item, dict):
        raise Refusal("notebook.damaged", path=path)
    for key in Entry.__annotations__:
        if type(item.get(key)) is not (int if key == "version" else str):
            raise Refusal("notebook.damaged", path=f"{path}.{key}")
    entry = Entry(**{key: item[key] for key in Entry.__annotations__})
    if entry.kind not in KINDS:
        raise Refusal("notebook.damaged", path=f"{path}.kind")
    if not (at := _in_utc(entry.at)):
        raise Refusal("notebook.damaged", path=f"{path}.at")
    if entry.kind == "file" and not _is_base64(entry.value):
        raise Refusal("notebook.damaged", path=f"{path}.value")
    return replace(entry, at=at)


def _is_base64(text: str) -> bool:
    try:
        b64decode(text, validate=True)
    except ValueError:
        return False
    return True


def written_time(time: datetime) -> str:
    """As JavaScript writes it, which sorts as text."""
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _in_utc(text: str) -> str | None:
    """Other tools save a time in other forms."""
    try:
        time = datetime.fromisoformat(text)
        return written_time(time) if time.tzinfo else None
    except (ValueError, OverflowError):
        return None


def answer_in(value: str) -> dict[str, str] | None:
    """The fields that an attempt's value holds, or None if it is damaged."""
    try:
        answer = strict_json.parse(value)
    except Refusal:
        return None
    readable = isinstance(answer, dict) and all(isinstance(text, str) for text in answer.values())
    return answer if readable else None
