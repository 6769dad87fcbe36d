"""What the course asks of a real model: a task, either lab, or the comparison."""

from collections.abc import Callable
from dataclasses import dataclass

from agent_learning import artifact
from agent_learning.agent import Run
from agent_learning.labs.fix_tests import loop as coding
from agent_learning.labs.fix_tests import model as coding_types
from agent_learning.labs.fix_tests import record as coding_record
from agent_learning.labs.fix_tests.real_model import CodingModel
from agent_learning.labs.react import compare
from agent_learning.labs.react import record as chat_record
from agent_learning.labs.react.loop import Chat
from agent_learning.labs.react.real_model import TextModel
from agent_learning.messages import Message
from agent_learning.scenario import Setup, fresh_run
from agent_learning.view import TraceView, trace_view
from agent_learning.wire.notes_model import NotesModel
from agent_learning.wire.parts import Json
from agent_learning.wire.recording import Command
from agent_learning.wire.session import Session


@dataclass
class TaskJob:
    command: Command
    setup: Setup
    scored: bool
    document: Json | None = None
    run: Run | None = None

    def play(self, session: Session) -> None:
        with fresh_run(self.setup) as self.run:
            self.run.drive(NotesModel(session, self.run.errors, self.run.task))
            self.document = artifact.build(
                self.run, self.setup, session.evidence, scored=self.scored
            )

    def view(self) -> TraceView | None:
        return trace_view(self.run) if self.run else None


@dataclass
class CodingJob:
    """`watched` may wrap the model, to show its turns as they come."""

    command: Command
    lab: coding.Session
    watched: Callable[[coding_types.CodingModel], coding_types.CodingModel] = lambda model: model
    document: Json | None = None

    def play(self, session: Session) -> None:
        try:
            self.lab.drive(self.watched(CodingModel(session)))
        finally:  # The edits so far are kept even if the model fails.
            if self.lab.stop or self.lab.turns:
                self.document = coding_record.artifact(self.lab, session.evidence)

    def view(self) -> TraceView | None:
        return coding_record.trace_view(self.document) if self.document else None


@dataclass
class ChatJob:
    command: Command
    chat: Chat
    document: Json | None = None

    def play(self, session: Session) -> None:
        self.chat.drive(TextModel(session))
        self.document = chat_record.artifact(self.chat, session.evidence)

    def view(self) -> TraceView:
        return chat_record.trace_view(self.chat)


@dataclass
class CompareJob:
    command: Command
    per_kind: int | None
    format: int
    # Is given each trial, its number and the number of trials.
    on_trial: Callable[[compare.Trial, int, int], None] = lambda trial, number, total: None
    document: Json | None = None

    def play(self, session: Session) -> list[Message]:
        asked, done = compare.questions(self.per_kind), []
        for trial in compare.trials(session, asked):
            done.append(trial)
            self.on_trial(trial, len(done), len(asked) * len(compare.ARMS))
        evidence = {key: session.evidence[key] for key in ("model_adapter", "network")}
        setup = {"format": self.format, "lab": "compare", "per_kind": self.per_kind}
        self.document = {**compare.report(done), "evidence": evidence, "setup": setup}
        return [_total(arm, totals) for arm, totals in self.document["overall"].items()]

    def view(self) -> None:
        return None


def _total(arm: str, totals: Json) -> Message:
    low, high = (round(100 * bound) for bound in totals["interval"])
    return Message("wire.arm_total", arm=arm, low=low, high=high, **totals)
