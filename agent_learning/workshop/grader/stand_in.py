"""The stand-in: a host whose server, person and tests follow one scenario."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn

from agent_learning.execution.output import CappedOutput
from agent_learning.execution.process import progress
from agent_learning.execution.tracebacks import summary
from agent_learning.messages import quoted
from agent_learning.workshop.grader.scene import Returned, Scene, Script
from agent_learning.workshop.grader.script import Fault, Reply, Request
from agent_learning.workshop.host import Host, HTTPError, Json, Tests, size
from agent_learning.workshop.program import Program
from agent_learning.workshop.report import HostCall, Question

# Between two requests. A loop may ask without end.
MAX_NOTED = 20


class VerdictReached(BaseException):
    """Not an Exception, so that `except Exception` lets it pass."""


@dataclass
class Turn:
    """An Exchange while it is still being filled in."""

    request: Json
    status: int = 0
    reply: Json | None = None
    questions: list[Question] = field(default_factory=list)
    printed: str = ""
    host_calls: list[HostCall] = field(default_factory=list)


class StandIn:
    def __init__(self, scene: Scene, script: Script[None], program: Program) -> None:
        self.scene = scene
        self.script = script
        self.program = program
        self.printed = CappedOutput()
        # What happens before the first request is kept as a turn with no request.
        self.turns = [Turn({})]
        self.fault: Fault | None = None
        self._signed: dict[str, Json] = {}
        next(script)

    def host(self) -> Host:
        return Host(
            send=self.send,
            workspace=self.scene.workspace,
            approve=self.approve,
            run_tests=self.run_tests,
            max_turns=self.scene.max_turns,
            max_request_bytes=self.scene.max_request_bytes,
            ask=self.scene.ask and self._noted("ask", self.scene.ask),
            history=self.scene.history,
            run=self._noted("run", self.scene.run),
            allowed_commands=self.scene.allowed_commands,
            servers={
                name: self._noted(f"servers[{name!r}]", server)
                for name, server in self.scene.servers.items()
            },
        )

    def send(self, body: object) -> Json:
        if self.program.ending:
            raise self.program.ending
        if self.fault:
            self._end()
        self.turns[-1].printed = self.printed.take()
        self.program.restart()
        progress()
        try:
            say = self._advance(self._accept(body))
        except Fault as fault:
            self.fault = fault
            if not fault.said:
                self._end()
            # The agent gets the server's own error, so that its traceback shows who sent this.
            self.turns[-1].status, self.turns[-1].reply = 400, self.scene.shape.error(fault.said)
            raise HTTPError(400, fault.said) from None
        assert say, "a scenario ends only once the agent has returned"
        if say.signature:
            self._signed[say.signature] = self.turns[-1].request
        self.turns[-1].status = 200
        self.turns[-1].reply = self.scene.shape.reply(say, len(self.turns) - 1)
        return self.scene.shape.reply(say, len(self.turns) - 1)

    def approve(self, question: object) -> bool:
        self.scene.questions += 1
        approved = self.scene.approve()
        if len(self.turns[-1].questions) < MAX_NOTED:
            self.turns[-1].questions.append(Question(str(question), approved))
        return approved

    def run_tests(self) -> Tests:
        return self.scene.tests()

    def returned(self, value: object) -> None:
        """Judge what `run_agent` gave back."""
        try:
            self._advance(_ending(value))
        except Fault as fault:
            self.fault = fault

    def _accept(self, body: object) -> Request:
        try:
            # A copy, as on a network: the agent goes on to change its own.
            sent = json.loads(json.dumps(body, allow_nan=False))
        except (TypeError, ValueError, RecursionError) as error:
            raise Fault("not_json", "end", error=summary(error)) from None
        if not isinstance(sent, dict):
            raise Fault("not_a_dict", "end", kind=type(body).__name__)
        self.turns.append(Turn(sent))
        if len(self.turns) - 1 > self.scene.max_turns:
            raise Fault("too_many_turns", limit=self.scene.max_turns, number=len(self.turns) - 1)
        limit = self.scene.max_request_bytes
        if size(sent) > limit:
            said = f"The request exceeds the context window: {size(sent)} > {limit} bytes."
            characters = len(json.dumps(sent, ensure_ascii=False))
            raise Fault("too_big", said=said, size=size(sent), characters=characters, limit=limit)
        request = self.scene.shape.read(sent)
        self.scene.shape.check_signatures(sent, self._signed)
        return request

    def _noted(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: object, **named: object) -> Any:
            got = function(*arguments, **named)
            if len(self.turns[-1].host_calls) < MAX_NOTED:
                given = ", ".join(quoted(each, 500) for each in (*arguments, *named.values()))
                self.turns[-1].host_calls.append(HostCall(f"{name}({given})", quoted(got, 500)))
            return got

        return call

    def _advance(self, event: Request | Returned) -> Reply | None:
        try:
            return self.script.send(event)
        except StopIteration:
            return None

    def _end(self) -> NoReturn:
        self.program.ending = VerdictReached()
        raise self.program.ending


def _ending(value: object) -> Returned:
    if not isinstance(value, dict) or not {"stop", "answer"} <= value.keys():
        raise Fault("bad_return", "end")
    stop, answer = value["stop"], value["answer"]
    if stop not in ("done", "max_turns", "repeated"):
        raise Fault("bad_stop", "end", stop=repr(stop))
    # An enum's member is equal to its word, but is not written as it.
    stop = next(word for word in ("done", "max_turns", "repeated") if word == stop)
    if stop != "done" and answer is not None:
        raise Fault("answer_without_done", "end", stop=stop)
    if not isinstance(answer, str | None):
        raise Fault("answer_not_text", "end", kind=type(answer).__name__)
    return Returned(stop, answer)
