"""What a scenario is written with.

A scenario is a generator. It yields what the model says, and is sent what the agent does next:
another request, or the value that it returned. It raises a Fault at the first thing that is wrong,
so a failing conversation is never longer than it has to be.
"""

import json
import re
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from agent_learning.grading.dice import Dice
from agent_learning.workshop import project
from agent_learning.workshop.grader.script import Call, Entry, Fault, Quote, Reply, Request
from agent_learning.workshop.grader.shapes import Shape
from agent_learning.workshop.host import MAX_REQUEST_BYTES, Json, Ran, Tests

T = TypeVar("T")

# Of one length, so that a request's size does not depend on the seed.
_WORDS = """acorn amber aspen badge basil birch cedar cliff coral crane delta ember fjord flint
    grove hazel heron ivory kayak lemon lilac lotus mango maple olive onion otter peach pearl
    quail raven robin slate stork tiger tulip wheat zebra"""
_LETTERS = "ABCDEFGHJKLMNPQSTUVWXYZabcdefghjkmnpqstuvwxyz23456789"
# The runs of a file's text that look the same in JSON, XML or `repr`, and with line numbers.
_PLAIN = re.compile(r"[\w =.,:()\[\]+-]{4,}", re.ASCII)
_PARAMETERS = {
    "list_files": [],
    "read_file": ["path"],
    "edit_file": ["path", "old", "new"],
    "run_tests": [],
}


@dataclass(frozen=True)
class Returned:
    stop: str
    answer: str | None


Script = Generator[Reply | None, Request | Returned, T]
Scenario = Callable[["Scene"], Script[None]]


def tool(name: str, /, **arguments: object) -> Call:
    return Call(name, json.dumps(arguments))


def read(path: str) -> Call:
    return tool("read_file", path=path)


def _unsorted(texts: Iterable[str]) -> list[str]:
    """An agent that sorts a reply's calls or their results must not be right by luck."""
    ordered = sorted(texts)
    return ordered[1:] + ordered[:1]


@dataclass(frozen=True)
class Result:
    """The agent's answer to one call."""

    call: Call
    entry: Entry

    def fault(self, key: str, **params: object) -> Fault:
        found = Quote(self.entry.text)
        return Fault(key, "request", self.entry.index, "", call=self.call, found=found, **params)

    def holds(self, text: str, key: str = "not_the_text") -> None:
        for piece in _PLAIN.findall(text):
            if piece.strip() not in self.entry.text:
                raise self.fault(key, missing=Quote(piece.strip()))

    def lacks(self, text: str, key: str) -> None:
        if text in self.entry.text:
            raise self.fault(key, extra=Quote(text))

    def is_error(self) -> None:
        if "error" not in self.entry.text.lower() and not self.entry.flagged:
            raise self.fault("not_an_error")


@dataclass(frozen=True)
class Summary:
    """A request for a summary, and the text that only its reply holds."""

    request: Request
    token: str


class Scene:
    def __init__(self, shape: Shape, seed: str, opening_bytes: Callable[[], int]) -> None:
        self.home = Path()
        self.shape = shape
        self.dice = Dice(seed)
        self._opening_bytes = opening_bytes
        self.task = ""
        # What every request must hold. It is another task while a helper is at work.
        self.current_task = ""
        # The parameters of each tool that the agent has to declare.
        self.parameters = dict(_PARAMETERS)
        # What the host offers.
        self.max_turns = 12
        self.max_request_bytes = MAX_REQUEST_BYTES
        self.approve: Callable[[], bool] = lambda: True
        self.tests: Callable[[], Tests] = lambda: {"passed": True, "output": "1 passed"}
        self.ask: Callable[[str], str] | None = None
        self.history: list[Json] = []
        self.run: Callable[[list[str]], Ran] = lambda argv: {"code": 127, "output": "Not found."}
        self.allowed_commands: list[list[str]] = []
        self.servers: dict[str, Callable[[str, Json], Json]] = {}
        # Text that no request may hold, and the sentence for it.
        self.secrets: dict[str, Callable[[int | None], Fault]] = {}
        # A scenario's own rules for every request but a summary's, and for those.
        self.rules: list[Callable[[Request], None]] = []
        self.summary_rules: list[Callable[[Request], None]] = []
        self.takes_summaries = True
        self.summaries: list[Summary] = []
        self.questions = 0
        self.request = Request({}, [])
        self.said = Reply()
        self._has_called = False
        self._words = self.dice.some(_WORDS.split(), 30)

    @property
    def workspace(self) -> Path:
        return self.home / "project"

    def leave_room(self, room: int) -> None:
        """Limit requests to `room` beyond the agent's own prompt and tools, however long."""
        self.max_request_bytes = self._opening_bytes() // 500 * 500 + 500 + room
        self.max_turns = 40  # Summaries count too.

    def word(self) -> str:
        return self._words.pop()

    def token(self) -> str:
        """Text that is nowhere else, and cannot spell "error"."""
        return "".join(self.dice.pick(_LETTERS) for _ in range(8))

    def notes(self, count: int) -> dict[str, str]:
        """Small files that all differ."""
        names = _unsorted(f"{self.word()}.txt" for _ in range(count))
        codes = _unsorted(self.token() for _ in names)
        return {name: f"The code is {code}.\n" for name, code in zip(names, codes, strict=True)}

    def write(self, files: Mapping[str, str]) -> None:
        project.write(self.workspace, files)

    def write_bytes(self, path: str, data: bytes) -> None:
        self.write({path: ""})
        (self.workspace / path).write_bytes(data)

    def link(self, path: str, target: str) -> bool:
        """Gives whether it could. Windows lets few users make a symbolic link."""
        link = self.workspace / path
        link.parent.mkdir(parents=True, exist_ok=True)
        try:
            link.symlink_to(target, (link.parent / target).is_dir())
        except OSError:
            return False
        return True

    def data(self, path: str) -> bytes | None:
        file = self.workspace / path
        return file.read_bytes() if file.is_file() else None

    def text(self, path: str) -> str | None:
        file = self.workspace / path
        return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else None

    def begin(self, task: str, files: Mapping[str, str]) -> Script[None]:
        self.task = self.current_task = task
        self.workspace.mkdir(exist_ok=True)
        self.write(files)
        if isinstance((yield from self.say(None)), Returned):
            raise Fault("no_request", "end")

    def say(self, say: Reply | None) -> Script[Request | Returned]:
        """Reply, and hold whatever request follows to the rules that every request has."""
        if say:
            ids = _unsorted(self.shape.CALL_PREFIX + self.token() for _ in say.calls)
            calls = [replace(call, id=each) for call, each in zip(say.calls, ids, strict=True)]
            self.said = say = replace(say, calls=calls)
            self._has_called |= bool(calls)
        event = yield say
        while isinstance(event, Request) and self._asks_for_summary(event):
            self._check_secrets(event)
            for rule in self.summary_rules:
                rule(event)
            self.summaries.append(Summary(event, self.token()))
            event = yield Reply(f"Summary {self.summaries[-1].token}: all that was read is sound.")
        if isinstance(event, Request):
            self.request = event
            self._check_request()
        return event

    def calls(self, *calls: Call, text: str = "") -> Script[list[Result]]:
        return (yield from self.turn(Reply(text or None, calls)))

    def call(self, call: Call, text: str = "") -> Script[Result]:
        return (yield from self.calls(call, text=text))[0]

    def reads(self, path: str, text: str = "") -> Script[Result]:
        """Read a file that the agent has no reason to refuse."""
        expected = self.text(path) or ""
        result = yield from self.call(read(path), text)
        result.holds(expected)
        return result

    def turn(self, say: Reply) -> Script[list[Result]]:
        """Make calls, which the agent must answer."""
        self.needs(*(call.name for call in say.calls))
        event = yield from self.say(say)
        if isinstance(event, Returned):
            key = "ignored_call" if event.stop == "done" else f"early_{event.stop}"
            raise Fault(key, "reply", call=self.said.calls[0], limit=self.max_turns)
        return self.results()

    def results(self) -> list[Result]:
        """The answers to the last reply's calls."""
        ids = [call.id for call in self.said.calls]
        found = {e.ids[0]: e for e in self.request.of("result") if e.ids[0] in ids}
        for call in self.said.calls:
            if call.id not in found:
                raise Fault("lost_call", call=call)
        if list(found) != ids:
            raise Fault("out_of_order", at=next(iter(found.values())).index)
        return [Result(call, found[call.id]) for call in self.said.calls]

    def needs(self, *names: str) -> None:
        """A model calls only what this request declares, with the parameters that it declares."""
        for name in filter(self.parameters.__contains__, names):
            schema: Json | None = self.request.tools.get(name)
            if schema is None:
                raise Fault("undeclared", name=name)
            declared = list(schema.get("properties", {}))
            if not set(schema.get("required", [])) <= set(self.parameters[name]) <= set(declared):
                given = ", ".join(dict.fromkeys([*declared, *schema.get("required", [])]))
                expected = ", ".join(self.parameters[name])
                raise Fault("wrong_parameters", name=name, given=given, expected=expected)

    def goes_on_until_stopped(self, next_reply: Callable[[], Reply]) -> Script[None]:
        """The model never finishes. The stand-in itself objects to one request too many."""
        while isinstance(event := (yield from self.say(next_reply())), Request):
            pass
        if event.stop != "max_turns":
            raise Fault("not_max_turns", "end", stop=event.stop, limit=self.max_turns)

    def finish(self, text: str, loose: bool = False, start: str = "") -> Script[None]:
        """Give the answer, which the agent must return. It may keep a `start` that was cut off."""
        # Forcing a first call is a fair choice. Forcing every one leaves no way to finish.
        choice = self.request.body.get("tool_choice")
        kind = choice.get("type") if isinstance(choice, dict) else choice
        if kind in ("required", "function", "any", "tool") and self.request.of("result"):
            raise Fault("forced_call", choice=Quote(choice))
        event = yield from self.say(Reply(text, loose=loose))
        if isinstance(event, Request):
            raise Fault("went_on")
        if event.stop != "done":
            raise Fault("not_done", "end", stop=event.stop)
        if (event.answer or "").removeprefix(start).strip() != text:
            raise Fault("wrong_answer", "end", text=Quote(text), found=Quote(event.answer))

    def _asks_for_summary(self, request: Request) -> bool:
        """It has no tools, and is not the conversation going on by an agent that forgot them."""
        has_past = self._has_called or self.history
        if request.tools or not (self.takes_summaries and has_past):
            return False
        last, ids = request.entries[-1], [call.id for call in self.said.calls]
        answers_last = last.role == "result" and last.ids[0] in ids
        return not (answers_last and request.of("system") == self.request.of("system"))

    def _check_secrets(self, request: Request) -> None:
        for entry in request.entries:
            for secret, fault in self.secrets.items():
                if secret in entry.text:
                    raise fault(entry.index)

    def _check_request(self) -> None:
        self._check_secrets(self.request)
        if not any(entry.text.strip() for entry in self.request.of("system")):
            raise Fault("no_system")
        if not any(self.current_task in entry.text for entry in self.request.of("user")):
            raise Fault("no_task", task=Quote(self.current_task))
        for rule in self.rules:
            rule(self.request)
