"""The conversation reader."""

from base64 import b64decode

from agent_learning.conversations import records
from agent_learning.conversations.saved import saved_view
from agent_learning.conversations.view import ConversationView

__all__ = ["read"]


def read(data: str) -> ConversationView:
    """A saved log, as base64. It is parsed as `show` parses it."""
    return saved_view(records.parse(b64decode(data)))
