"""A real model in the coding lab's loop, in place of a scripted policy."""

from collections.abc import Sequence

from agent_learning.labs.fix_tests.model import TASK, Reply, Turn
from agent_learning.labs.fix_tests.tools import TOOLS
from agent_learning.wire.conversation import Conversation
from agent_learning.wire.session import Session


class CodingModel:
    """A reply with no call is how it stops."""

    def __init__(self, session: Session) -> None:
        self.evidence = session.evidence
        self._conversation = Conversation(session, TASK, list(TOOLS.values()), may_finish=True)

    def reply(self, turns: Sequence[Turn]) -> Reply:
        if turns:
            observations = [event["observation"] for event in turns[-1].events]
            self._conversation.tell(observations, [said["text"] for said in turns[-1].messages])
        return Reply(*self._conversation.ask())
