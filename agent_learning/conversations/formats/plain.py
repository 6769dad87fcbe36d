"""A list of messages in a vendor's own shape: bare, one to a line, or under some key."""

import re

from agent_learning.conversations.log import Json, Log, at, objects
from agent_learning.conversations.view import messages_in
from agent_learning.messages import Refusal

# What `json.dump(messages, file, default=str)` makes of an SDK's object.
_PRINTED_OBJECT = re.compile(r"(ChatCompletion|Response)\w+\(|\w+Block\(")


def read(document: object) -> Log | None:
    body = _body(document)
    if body is None:
        return None
    log = Log(pairing="finished")
    thread = log.new_thread()
    thread.tools = body.get("tools")
    for number, message in enumerate(body["messages"], 1):
        _refuse_printed_object(message, number)
    for message in messages_in(body):
        if isinstance(at(message, "parts"), list):  # Gemini's shape.
            return None
        if is_message(message):
            log.add(thread, message, message.get("usage"))
        else:
            log.pass_over(message)
            if at(message, "content") or at(message, "tool_calls"):  # It may be half of a pair.
                log.pairing = "unknown"
    return log


def is_message(record: object) -> bool:
    match record:
        case {"role": str()}:
            return True
        case {"type": str(kind)}:
            return kind.endswith(("_call", "_output")) or kind in ("reasoning", "compaction")
    return False


def _body(document: object, depth: int = 2) -> Json | None:
    """The object that holds the list, with the list under "messages"."""
    if isinstance(document, list):
        return {"messages": document} if any(map(_is_spoken, objects(document))) else None
    if not isinstance(document, dict):
        return None
    if _is_spoken(document):  # A file of one line.
        return {"messages": [document]}
    if document.get("messages") == []:
        return document
    for name in ("messages", "input"):
        if isinstance(document.get(name), list) and _body(document[name]):
            return document | {"messages": document[name]}
    found = [
        document | body if isinstance(value, list) else body
        for value in document.values()
        if depth and (body := _body(value, depth - 1))
    ]
    return max(found, key=lambda body: len(body["messages"]), default=None)


def _is_spoken(record: Json) -> bool:
    """A list of staff has roles too."""
    return isinstance(record.get("role"), str) and ("content" in record or "tool_calls" in record)


def _refuse_printed_object(message: object, number: int) -> None:
    content = message.get("content") if isinstance(message, dict) else [message]
    texts = [b for b in content if isinstance(b, str)] if isinstance(content, list) else []
    if any(_PRINTED_OBJECT.match(text) for text in texts):
        raise Refusal("conversation.printed_object", number=number)
