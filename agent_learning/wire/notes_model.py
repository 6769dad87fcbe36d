"""A real model in Day 73's loop, in place of the deterministic adapter."""

from collections import deque
from collections.abc import Mapping, Sequence

from agent_learning.actions import ToolError
from agent_learning.fixtures import PROMPT
from agent_learning.task import Task
from agent_learning.tools import TOOLS
from agent_learning.wire.conversation import Conversation
from agent_learning.wire.parts import Json
from agent_learning.wire.session import Session


class NotesModel:
    """`errors` is the run's own record of why each failed step failed. With no task, the notes."""

    def __init__(
        self, session: Session, errors: Mapping[int, ToolError], task: Task | None = None
    ) -> None:
        self.evidence = session.evidence
        prompt, tools = (task.prompt, task.tools) if task else (PROMPT, tuple(TOOLS.values()))
        self._conversation = Conversation(session, prompt, tools, may_finish=False)
        self._errors = errors
        self._waiting: deque[object] = deque()
        self._told = 0

    def next_action(self, history: Sequence[Json]) -> object:
        # The loop takes one action a step, so calls that came together wait their turn here.
        if not self._waiting:
            if history:
                steps = range(self._told, len(history))
                self._conversation.tell([self._explained(history, step) for step in steps])
                self._told = len(history)
            self._waiting.extend(self._conversation.ask()[1])
        return self._waiting.popleft()

    def _explained(self, history: Sequence[Json], step: int) -> Json:
        observation: Json = history[step]["observation"]
        if step not in self._errors:
            return observation
        # Always in English, like the task, so that a run does not depend on the learner's locale.
        return {**observation, "detail": self._errors[step].message.text("en")}
