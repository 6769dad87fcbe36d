"""A run on disk: written whole after every step, and read again by `--resume`."""

import json
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PureWindowsPath

from agent_learning import strict_json
from agent_learning.files import textfile
from agent_learning.files.atomic import replace_file
from agent_learning.messages import Message, Refusal, printable
from agent_learning.workshop.host import Json
from agent_learning.workshop.running.person import say
from agent_learning.workshop.running.transcript import messages_in, parts_of

KIND, FORMAT = "workshop-run", 1
# With a dot, so that an agent which keeps stage 6's rule neither lists nor reads it.
FOLDER = ".agent-runs"


class RunFile:
    """A new file in the current folder's FOLDER. An earlier run is never written over."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._folder = Path(FOLDER).absolute()
        self._warned = False

    def save(self, document: Json) -> None:
        try:
            self.path = self.path or self._new_file()
            replace_file(self.path, strict_json.dumps(document).encode())
        except OSError as error:
            if not self._warned:  # The edits are worth more than their record, so the run goes on.
                say(Message("host.not_saved", folder=self._folder, reason=error.strerror))
            self._warned = True

    def mention(self) -> None:
        if self.path and self.path.is_file() and self.path.stat().st_size:
            say(Message("host.saved", path=Path(FOLDER, self.path.name)))

    def _new_file(self) -> Path:
        self._folder.mkdir(exist_ok=True)
        (self._folder / ".gitignore").write_text("*\n")
        numbers = count(1)
        while True:
            path = self._folder / f"messages-{next(numbers)}.json"
            try:
                path.touch(0o600, exist_ok=False)
            except FileExistsError:
                continue
            return path


@dataclass(frozen=True)
class EarlierRun:
    history: list[Json] = field(default_factory=list)
    files_changed: list[str] = field(default_factory=list)
    # The edited files of the sample project, whose folder does not outlast a run.
    changed: dict[str, str] = field(default_factory=dict)


def read(data: bytes, shape: str) -> EarlierRun:
    try:
        saved = json.loads(textfile.decode(data))
    except (ValueError, RecursionError):
        saved = None
    saved = {"messages": saved} if isinstance(saved, list) else saved
    history = [m for m in messages_in(saved) if m.get("role") in ("user", "assistant", "tool")]
    if not history:
        raise Refusal("host.not_a_run")
    if saved.get("kind") == KIND and saved.get("format") != FORMAT:
        raise Refusal(
            "host.run_format", found=printable(str(saved.get("format")), 20), known=FORMAT
        )
    if any(("tool_calls" in m) != (shape == "openai") for m in history if parts_of("call", m)):
        raise Refusal("host.other_shape")
    names, changed = saved.get("files_changed", []), saved.get("changed", {})
    if not (isinstance(names, list) and isinstance(changed, dict)):
        raise Refusal("host.not_a_run")
    texts = [*names, *changed, *changed.values()]
    if not all(isinstance(text, str) for text in texts) or not all(map(_stays_inside, changed)):
        raise Refusal("host.not_a_run")
    return EarlierRun(history, names or list(changed), changed)


def _stays_inside(name: str) -> bool:
    path = PureWindowsPath(name)  # It knows both separators, and drives.
    return bool(path.parts) and not path.anchor and ".." not in path.parts
