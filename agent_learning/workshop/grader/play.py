"""Run a learner's file against one scenario, and write down what happened."""

from pathlib import Path

from agent_learning.execution.tracebacks import summary, wide_character
from agent_learning.execution.watchdog import Endless
from agent_learning.messages import Message, catalogue, printable, quoted
from agent_learning.workshop.grader.reproducible import (
    MAX_PRINTED,
    new_home,
    reproducible,
    shown,
)
from agent_learning.workshop.grader.scene import Scenario, Scene
from agent_learning.workshop.grader.script import Fault, Quote
from agent_learning.workshop.grader.stand_in import StandIn, Turn, VerdictReached
from agent_learning.workshop.host import size
from agent_learning.workshop.program import NoAgent, Program
from agent_learning.workshop.report import Conversation, Exchange, Failure, HostCall, Mark, Question

MAX_IN_A_SENTENCE = 160


class Play:
    """`area` has the strings of the scenario's stage."""

    def __init__(
        self, program: Program, scene: Scene, scenario: Scenario, name: str, area: str
    ) -> None:
        self.program, self.scene, self.name, self.area = program, scene, name, area
        self.error: BaseException | None = None
        self.returned: str | None = None
        with new_home() as self.home:
            scene.home = self.home
            self.stand_in = StandIn(self.scene, scenario(self.scene), self.program)
            with reproducible(self.home, self.stand_in.printed):
                program.copy_named_files(Path.cwd())
                self._run()
        self.stand_in.turns[-1].printed += self.stand_in.printed.take()

    def _run(self) -> None:
        try:
            value = self.program.run(self.scene.task, self.stand_in.host())
            self.returned = repr(value)
            if not self.stand_in.fault and not self.program.ending:
                self.stand_in.returned(value)
        except VerdictReached:
            pass
        except BaseException as error:  # exit() included: it must not end the check.
            if isinstance(error, KeyboardInterrupt):
                raise
            self.error = error

    def failure(self) -> Failure | None:
        places = self.program.places(self.error) if self.error else []
        line = places[-1][0] if places else None
        last = len(self.stand_in.turns) - 2 if len(self.stand_in.turns) > 1 else None
        if fault := self.stand_in.fault:
            mark = Mark(fault.part, None if fault.part == "end" else last, fault.at, line)
        elif isinstance(self.program.ending, Endless):
            line = self.program.loop_line or line
            fault = Fault("endless", line=line or 1)
            mark = Mark("end", line=line)
        elif self.error:
            fault = _crash(self.error, line)
            mark = Mark("end" if last is None else "reply", last, line=line)
        else:
            return None
        return Failure(self._sentence(fault), mark, self.conversation())

    def conversation(self) -> Conversation:
        before, *turns = self.stand_in.turns
        crashed = self.error and not isinstance(self.error, Endless | NoAgent)
        traceback = self.program.traceback(self.error) if self.error and crashed else None
        return Conversation(
            self.name,
            Message(f"{self.area}.scenario.{self.name}"),
            self.scene.task,
            self.scene.max_turns,
            self.scene.max_request_bytes,
            _printed(before, self.home),
            [_exchange(turn, self.home) for turn in turns],
            shown(self.returned, self.home),
            shown(traceback, self.home),
        )

    def _sentence(self, fault: Fault) -> Message:
        def word(value: object) -> object:
            if isinstance(value, Message | int):
                return value
            if isinstance(value, Quote):
                return quoted(shown(value.value, self.home), MAX_IN_A_SENTENCE)
            return printable(shown(str(value), self.home), MAX_IN_A_SENTENCE)

        area = self.area if fault.key in catalogue(self.area) else "grader"
        return Message(f"{area}.{fault.key}", **{k: word(v) for k, v in fault.params.items()})


def _crash(error: BaseException, line: int | None) -> Fault:
    said = summary(error)
    if isinstance(error, NoAgent):
        return Fault(error.message.key.partition(".")[2])
    if line is None:  # Nothing of the file ran: the call itself, or reading the text, failed.
        return Fault("bad_signature" if isinstance(error, TypeError) else "unreadable", error=said)
    if isinstance(error, SyntaxError):
        return Fault("syntax", line=line, error=wide_character(error) or said)
    if isinstance(error, SystemExit):
        return Fault("exited", line=line)
    if isinstance(error, EOFError):
        return Fault("keyboard", line=line)
    return Fault("raised", line=line, error=said)


def is_unread(failure: Failure) -> bool:
    """Whether Python could not read the file, which says nothing of any stage."""
    return failure.sentence.key in ("grader.syntax", "grader.unreadable")


def _exchange(turn: Turn, home: Path) -> Exchange:
    request = shown(turn.request, home)
    questions = [Question(shown(each.text, home), each.approved) for each in turn.questions]
    reply, printed = shown(turn.reply, home), _printed(turn, home)
    calls = [HostCall(shown(each.call, home), each.returned) for each in turn.host_calls]
    return Exchange(request, size(request), turn.status, reply, questions, printed, calls)


def _printed(turn: Turn, home: Path) -> str:
    text: str = shown(turn.printed, home)
    return text if len(text) <= MAX_PRINTED else text[:MAX_PRINTED] + "…"
