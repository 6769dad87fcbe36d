"""`workshop run` as a job for `wire.drive`, so that the terminal and the model panel share it."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from agent_learning.execution.output import CappedOutput
from agent_learning.labs.fix_tests.project import FILES as SAMPLE
from agent_learning.messages import Message, Refusal
from agent_learning.view import TraceView
from agent_learning.wire import relay
from agent_learning.wire.recording import Command
from agent_learning.wire.session import Session, Waiting
from agent_learning.workshop import project
from agent_learning.workshop.grader.reproducible import new_home, reproducible, shown
from agent_learning.workshop.host import Host, Json, LimitedSender, OutOfTurns
from agent_learning.workshop.program import NoAgent, Program
from agent_learning.workshop.running import trace
from agent_learning.workshop.running.desk import Desk, run_command, visible

FORMAT = 1
IN_PAGE = sys.platform == "emscripten"


@dataclass(frozen=True)
class Setup:
    """With no `workspace`, the agent works on a copy of the coding lab's project."""

    source: str
    task: str
    shape: str
    max_turns: int
    max_request_bytes: int
    workspace: Path | None = None
    test_command: str | None = None


@dataclass
class AgentJob:
    command: Command
    setup: Setup
    approve: Callable[[str], bool]
    # Shown with the names of files that changed unapproved, before the tests run them.
    warning: str
    on_reply: Callable[[Json], None] = lambda reply: None
    document: Json | None = None
    steps: list[trace.Step] = field(default_factory=list)

    def play(self, session: Session) -> list[Message]:
        if self.setup.workspace:
            return self._play(session, self.setup.workspace)
        with _sample() as folder:
            try:
                return self._play(session, folder)
            finally:
                if self.document:  # The folder is about to go, and the edits with it.
                    changed = dict(project.read(folder).items() - SAMPLE.items())
                    self.document["changed"] = dict(sorted(changed.items()))
                    self.document = shown(self.document, folder.parent)

    def view(self) -> TraceView | None:
        return trace.view(self.steps, self.setup.max_turns, self.document) if self.steps else None

    def _play(self, session: Session, folder: Path) -> list[Message]:
        setup, program, printed = (
            self.setup,
            Program(self.setup.source, graded=False),
            CappedOutput(),
        )
        own_tests = partial(run_command, folder, setup.test_command)
        tests = own_tests if setup.workspace else partial(project.run_tests, folder)
        desk = Desk(folder, self.approve, tests, self.warning)
        post = partial(self._post, session, desk)
        send = _Sender(post, setup.max_turns, setup.max_request_bytes)
        send.program = program
        host = Host(
            send=send,
            workspace=folder,
            approve=desk.approve,
            run_tests=desk.run_tests,
            max_turns=setup.max_turns,
            max_request_bytes=setup.max_request_bytes,
        )
        notices = []
        # In a terminal the agent's prints go beside the progress, and stdout is the artifact's.
        with reproducible(folder.parent, printed) if IN_PAGE else nullcontext():
            try:
                with redirect_stdout(sys.stderr):
                    ending = _ending(program.run(setup.task, host))
            except OutOfTurns:
                ending = {"stop": "max_turns", "answer": None}
                notices.append(Message("running.out_of_turns", limit=setup.max_turns))
            except NoAgent:
                raise
            except (Exception, SystemExit) as error:
                ending = {"stop": "raised", "answer": None}
                text = visible(program.traceback(error))
                if not send.sent:
                    raise Refusal("running.raised", traceback=text) from None
                notices.append(Message("running.raised", traceback=text))
        # However the agent dealt with it, a server's failure is the reason that the run ended.
        failure = self.steps[-1].failure if self.steps else None
        if failure:
            ending = {"stop": "server_failed", "answer": None}
        self.document = self._document(session, ending)
        if failure:
            raise failure
        if text := printed.take():
            notices.append(Message("running.printed", text=visible(text)))
        return notices

    def _post(self, session: Session, desk: Desk, body: Json) -> Json:
        self.steps.append(step := trace.Step(body))
        with desk.host_at_work():
            try:
                step.reply = relay.send(session, body, self.setup.shape)
            except Refusal as refusal:
                step.failure = refusal
                raise
        self.on_reply(step.reply)
        return step.reply

    def _document(self, session: Session, ending: Json) -> Json:
        """`show` opens it as a conversation, because it has `messages`."""
        last = self.steps[-1] if self.steps else trace.Step({})
        kept: Json = {key: last.request[key] for key in ("system", "tools") if key in last.request}
        return {
            "format": FORMAT,
            "kind": "workshop-run",
            "evidence": {key: session.evidence[key] for key in ("model_adapter", "network")},
            "task": self.setup.task,
            **ending,
            "requests": len(session.exchanges),
            **kept,
            "messages": last.messages(),
        }


class _Sender(LimitedSender):
    """Ends the program outright when the run is over, in case its loop catches everything."""

    program: Program

    def __call__(self, body: Json) -> Json:
        try:
            return super().__call__(body)
        except (OutOfTurns, Waiting, KeyboardInterrupt) as ending:
            self.program.ending = ending
            raise


def _ending(value: object) -> Json:
    """Nothing is graded here, so whatever was returned is kept as text."""
    given = value if isinstance(value, dict) else {"answer": value}
    return {key: _text(given.get(key)) for key in ("stop", "answer")}


def _text(value: object) -> str | None:
    return None if value is None else str(value).encode(errors="backslashreplace").decode()


@contextmanager
def _sample() -> Iterator[Path]:
    """The page plays a run again for each reply, so there the folder's name has to stay."""
    fixed = Path(tempfile.gettempdir(), "workshop")
    with nullcontext(fixed) if IN_PAGE else new_home() as home:
        try:
            project.write(home / "project", SAMPLE)
            yield home / "project"
        finally:
            shutil.rmtree(home, ignore_errors=True)
