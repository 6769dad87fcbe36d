"""One run of an agent on a real model. The terminal, the page and an exported script all use it."""

import json
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from agent_learning.messages import Message, Refusal, language, printable
from agent_learning.wire import relay
from agent_learning.wire.session import Session, Waiting
from agent_learning.workshop.host import (
    Host,
    HTTPError,
    Json,
    LimitedSender,
    OutOfTurns,
    Ran,
    Tests,
    no_programs,
    size,
)
from agent_learning.workshop.running.changes import Changes, unwatched
from agent_learning.workshop.running.options import Options
from agent_learning.workshop.running.person import Person
from agent_learning.workshop.running.saved_runs import FORMAT, KIND, EarlierRun
from agent_learning.workshop.running.transcript import Transcript, messages_in, parts_of, said_in

T = TypeVar("T")

MAX_SHOWN = 160
# As a shell numbers "may not be run".
REFUSED = 126


@dataclass(frozen=True)
class Workplace:
    folder: Path
    run_tests: Callable[[], Tests]
    run: Callable[[list[str]], Ran] = no_programs
    servers: dict[str, Callable[[str, Json], Json]] = field(default_factory=dict)


class Stopped(BaseException):
    """The run cannot go on. Not an Exception, so that the agent's own handlers let it pass."""


class _Host(Host):
    """Notes whether the agent ever looks at `history`."""

    knows_history = False

    def __getattribute__(self, name: str) -> Any:
        if name == "history":
            self.knows_history = True
        return super().__getattribute__(name)


@dataclass
class Run:
    options: Options
    session: Session
    shape: str
    place: Workplace
    person: Person
    earlier: EarlierRun
    say: Callable[[Message], None] = lambda message: None
    save: Callable[[Json], None] = lambda document: None
    # Told when the run is over, in case the agent's loop catches everything.
    on_end: Callable[[BaseException], None] = lambda ending: None

    def __post_init__(self) -> None:
        self.transcript = Transcript(self.options.task, self.earlier.history)
        # Until the agent returns, this is what a saved run should say.
        self.stop: str = "interrupted"
        self.answer: str | None = None
        # What the last request met, or what the host ended the run for.
        self.failure: Refusal | None = None
        # What the agent's own code raised.
        self.error: BaseException | None = None
        self._ending: BaseException | None = None
        self._changes = Changes(self.place.folder)
        self._unapproved: set[str] = set()
        self._approved_states: set[tuple[str, bytes | None]] = set()
        # The question that has just had a yes. It covers what the agent does until it next calls.
        self._approved: str | None = None
        self._tests_pass: bool | None = None
        self._awaited: dict[str, str] = {}
        limits = (self.options.max_turns, self.options.max_request_bytes)
        self._sender = LimitedSender(partial(relay.send, self.session, shape=self.shape), *limits)
        self._host = _Host(
            send=self._send,
            workspace=self.place.folder,
            approve=self._approve,
            run_tests=self._run_tests,
            max_turns=self.options.max_turns,
            max_request_bytes=self.options.max_request_bytes,
            ask=self._ask if self.person.ask else None,
            history=_copy(self.earlier.history),
            run=self._run,
            allowed_commands=_copy(self.options.allowed_commands),
            servers={name: partial(self._call, name) for name in self.place.servers},
        )

    @property
    def began(self) -> bool:
        return self._sender.sent > 0

    def play(self, agent: Callable[[str, Host], object]) -> None:
        try:
            with self._changes.watched():
                value = agent(self.options.task, self._host)
            # Nothing is graded here, so whatever was returned is kept as text.
            given = value if isinstance(value, dict) else {"answer": value}
            self.stop = _text(given.get("stop")) or "no_stop"
            self.answer = _text(given.get("answer"))
        except (OutOfTurns, Stopped, KeyboardInterrupt) as ending:
            self._ending = self._ending or ending
        except (Exception, SystemExit) as error:
            self.stop, self.error = "raised", None if self.failure else error
        self._settle()
        self._conclude()
        if self.began:
            self.save(self.document())

    def document(self) -> Json:
        """`show` opens it as a conversation, because it has `messages`."""
        tests = {True: "pass", False: "fail", None: "not_run"}[self._tests_pass]
        others = self.transcript.others
        return {
            "format": FORMAT,
            "kind": KIND,
            "evidence": self.session.source,
            "task": self.options.task,
            "stop": self.stop,
            "answer": self.answer,
            "last_words": self.transcript.last_words,
            "files_changed": sorted({*self.earlier.files_changed, *self._changes.in_all()}),
            "tests": "none" if self.options.no_tests else tests,
            "requests": len(self.session.exchanges),
            **self.transcript.fields,
            "messages": self.transcript.messages,
            **({"other_conversations": others} if others else {}),
        }

    def _conclude(self) -> None:
        """However the agent dealt with it, what the host saw is the reason that the run ended."""
        ending, self._ending = self._ending, None
        if isinstance(ending, Waiting):
            raise ending
        if isinstance(ending, KeyboardInterrupt):
            self.stop, self.answer, self.failure = "interrupted", None, None
            return
        if self.failure:
            too_big = self.failure.message.key == "host.too_big"
            self.stop, self.answer = "request_too_big" if too_big else "server_failed", None
        elif ending:
            self.stop, self.answer = "max_turns", None
            self.say(Message("host.out_of_turns", limit=self.options.max_turns))
        if self.failure and self._unapproved:  # The failure comes before any further question.
            return
        started = self.session.exchanges or not (self.failure or self.error)
        if started and self._tests_pass is None and not self.options.no_tests:
            with suppress(KeyboardInterrupt):
                self._run_tests()

    @contextmanager
    def _at_work(self) -> Iterator[str | None]:
        """Around each of the host's functions. It gives the question that had the last yes."""
        if self._ending:
            raise self._ending
        with unwatched():
            try:
                yield self._settle()
            except (OutOfTurns, Stopped, Waiting, KeyboardInterrupt) as ending:
                self._ending = ending
                self.on_end(ending)
                raise

    def _settle(self) -> str | None:
        approved, self._approved = self._approved, None
        if touched := self._changes.take():
            self._tests_pass = None
            self._note_writes(touched, is_approved=approved is not None)
        return None if touched else approved  # A yes that went on an edit is spent.

    def _note_writes(self, names: set[str], *, is_approved: bool) -> None:
        """An undo needs no yes: the file is as it was at the start, or after an approved edit."""
        states = {(name, self._changes.digest(name)) for name in names - self._unapproved}
        if is_approved:
            self._approved_states |= {state for state in states if state[1]}
        else:
            new = {name for name, _ in states - self._approved_states}
            self._unapproved |= new & self._changes.in_all()

    def _send(self, body: Json) -> Json:
        with self._at_work():
            if self.earlier.history and not self._host.knows_history:
                self.failure = Refusal("host.ignores_history")
                raise Stopped
            body, self.failure = _copy(body), None
            if isinstance(body, dict):
                self.transcript.sent(body)
                self._show_results(body)
                self.save(self.document())
            reply = self._post(body)
            self.transcript.received(reply)
            self.save(self.document())
            for call in parts_of("call", said_in(reply)):
                self._awaited[call.id] = printable(call.name, MAX_SHOWN)
                spelt = printable(f"{call.name}({call.text})", MAX_SHOWN)
                self.say(Message("host.call", call=spelt))
            return _copy(reply)

    def _post(self, body: Json) -> Json:
        try:
            return self._sender(body)
        except HTTPError:
            limit = self.options.max_request_bytes
            self.failure = Refusal("host.too_big", size=size(body), limit=limit)
            raise
        except Refusal as refusal:
            self.failure = refusal
            if refusal.message.key == "wire.context_cut":  # A retry would be cut too.
                raise Stopped from None
            status = refusal.message.params.get("status")
            raise HTTPError(status if isinstance(status, int) else 502, str(refusal)) from None

    def _show_results(self, body: Json) -> None:
        latest = {part.id: part for part in parts_of("result", *messages_in(body))}
        for call_id in [each for each in self._awaited if each in latest]:
            lines = latest[call_id].text.strip().split("\n")
            text = printable(lines[0], MAX_SHOWN) + (" …" if lines[1:] else "")
            self.say(Message("host.result", name=self._awaited.pop(call_id), text=text))

    def _approve(self, question: str) -> bool:
        with self._at_work():
            if self.person.approve(str(question)):
                self._approved = str(question)
            return self._approved is not None

    def _ask(self, text: str) -> str:
        with self._at_work():
            assert self.person.ask
            self._tests_pass = None  # The person may edit a file before they answer.
            self.transcript.typed(words := self.person.ask(str(text or "")))
            return words

    def _may_run_code(self) -> bool:
        """A program may run a model's edits, so any that nobody approved are asked about first."""
        warning = Message("host.unapproved").text(language.get())
        if self._unapproved and self.person.approve(
            "\n".join([warning, *sorted(self._unapproved)])
        ):
            self._unapproved.clear()
        return not self._unapproved

    def _run_tests(self) -> Tests:
        with self._at_work():
            if self.options.no_tests:  # A failure would keep the agent from ever finishing.
                return {"passed": True, "output": "There are no tests, so nothing was checked."}
            if not self._may_run_code():
                return {"passed": False, "output": "The user refused to run the tests."}
            tests = self.place.run_tests()
            self._tests_pass = tests["passed"]
            return tests

    def _run(self, argv: list[str]) -> Ran:
        with self._at_work() as approved:
            if isinstance(argv, str) or not argv:
                raise TypeError("host.run takes a list of words, such as ['git', 'diff'].")
            argv = list(map(str, argv))
            if self.place.run is no_programs:
                return no_programs(argv)
            if refusal := self._objection(argv, approved):
                return {"code": REFUSED, "output": f"Error: {refusal}"}
            with self._program():
                return self.place.run(argv)

    def _objection(self, argv: list[str], approved: str | None) -> str | None:
        if argv not in self.options.allowed_commands:
            if not self.person.reads:
                allowed = "; ".join(map(shlex.join, self.options.allowed_commands)) or "none"
                return f"nobody is there to approve a command. Those named by --allow: {allowed}."
            line = shlex.join(argv)
            shown = approved and (line in approved or all(word in approved for word in argv))
            question = Message("host.run_this", command=line).text(language.get())
            if not (shown or self.person.approve(question)):
                return "the user refused this command."
        return None if self._may_run_code() else "the user refused to run the edited code."

    def _call(self, server: str, method: str, params: Json) -> Json:
        with self._at_work():
            try:
                with self._program(may_write=method == "tools/call"):
                    return self.place.servers[server](method, params)
            except Refusal as refusal:
                self.failure = refusal
                raise Stopped from None

    @contextmanager
    def _program(self, may_write: bool = True) -> Iterator[None]:
        if may_write:
            self._changes.expect_program()
            self._tests_pass = None
        try:
            yield
        finally:
            self._changes.take()  # Its changes were allowed along with it.


def _copy(value: T) -> T:
    """A file's name may hold a lone surrogate, which no server takes."""
    copied: T = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return copied


def _text(value: object) -> str | None:
    return None if value is None else str(value).encode(errors="backslashreplace").decode()
