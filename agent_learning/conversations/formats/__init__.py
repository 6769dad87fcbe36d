"""Each format is a function from parsed JSON to a `Log`, or to None if the file is not its own."""

from agent_learning.conversations.formats import atif, claude_code, codex, inspect_ai, plain, swe
from agent_learning.conversations.log import Log
from agent_learning.messages import Refusal

# The plain list comes last, as several of the others hold one.
READERS = (claude_code.read, codex.read, atif.read, inspect_ai.read, swe.read, plain.read)


def read_log(document: object) -> Log:
    for read in READERS:
        if log := read(document):
            if not any(thread.messages for thread in log.threads):
                raise Refusal("conversation.no_messages")
            return log
    raise Refusal("conversation.not_one")
