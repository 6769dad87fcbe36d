"""A real model in the ReAct lab's loop."""

from agent_learning.labs.react.prompts import STOP_SEQUENCE
from agent_learning.labs.react.reply import CutOff
from agent_learning.wire.parts import Prompt
from agent_learning.wire.session import Session


class TextModel:
    """Each prompt holds the whole chat, so it needs no conversation."""

    def __init__(self, session: Session) -> None:
        self.evidence = session.evidence
        self._session = session

    def complete(self, prompt: str) -> str:
        messages = self._session.shape.user_messages([], prompt)
        reply = self._session.ask(Prompt(messages, stop=STOP_SEQUENCE))
        return CutOff(reply.text) if reply.cut_off else reply.text
