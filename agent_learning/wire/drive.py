"""The one way to put a model to work. The command line and the page both call `drive`."""

from dataclasses import dataclass
from typing import Protocol

from agent_learning.messages import Message, Refusal, printable
from agent_learning.view import TraceView
from agent_learning.wire.parts import Json
from agent_learning.wire.recording import Command, Player
from agent_learning.wire.session import Session, Waiting


class Job(Protocol):
    """Work for a model. `jobs.py` has the course's own."""

    @property
    def command(self) -> Command:
        """What a recording of this job is called."""

    @property
    def document(self) -> Json | None:
        """The artifact, once `play` has made one."""

    def play(self, session: Session) -> list[Message] | None:
        """Do the work, and return anything to say beside the artifact.

        The same replies must give the same run: the page plays it again for each new one.
        """

    def view(self) -> TraceView | None:
        """The trace so far."""


@dataclass(frozen=True)
class Outcome:
    """A job ends, fails or waits. One that failed may still have written down how far it got."""

    document: Json | None
    failure: Message | None
    waiting: Json | None  # the request that has no reply yet
    notices: list[Message]


def drive(job: Job, session: Session) -> Outcome:
    player = session.transport if isinstance(session.transport, Player) else None
    failure, notices = None, []
    try:
        if player:
            player.recording.check_task(job.command)
        notices += job.play(session) or []
    except Waiting:  # For a reply, or for a person's answer.
        return Outcome(None, None, session.waiting, [])
    except Refusal as refusal:
        failure = refusal.message
    # Asked of the session, because a learner's code may have caught the exception.
    if session.waiting is not None:
        return Outcome(None, None, session.waiting, [])
    if player and player.played:
        notices += _differences(player, job.command)
    return Outcome(job.document, failure, None, notices)


def _differences(player: Player, command: Command) -> list[Message]:
    """Every way in which a replay is not the run that was recorded."""
    recorded, notices = player.recording.command, []
    if list(command.options) != list(recorded.options):
        lines = {"given": printable(command.line()), "recorded": printable(recorded.line())}
        notices.append(Message("wire.other_options", **lines))
    if player.changed:
        notices.append(Message("wire.changed", number=player.changed[0]))
    return notices
