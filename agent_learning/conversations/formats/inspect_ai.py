"""An Inspect log as JSON, or one sample of it. Its messages alone are a plain list."""

from agent_learning.conversations.entries import as_text
from agent_learning.conversations.log import Json, Log, at, objects
from agent_learning.messages import Message, printable


def read(document: object) -> Log | None:
    match document:
        case {"eval": dict(), "samples": list(listed)}:
            samples = objects(listed)
        case {"epoch": _, "messages": list()}:
            samples = objects([document])
        case _:
            return None
    log = Log("Inspect")
    for sample in samples:
        name, epoch = (printable(as_text(sample.get(key)), 40) for key in ("id", "epoch"))
        title = Message("conversation.sample", name=name, epoch=epoch)
        thread = log.new_thread(title if len(samples) > 1 else None)
        usages = _usages(sample)
        for message in objects(sample.get("messages")):
            logged = log.add(thread, _as_sent(message), usages.get(as_text(message.get("id"))))
            logged.copied = message.get("source") == "input"
    return log


def _usages(sample: Json) -> dict[str, object]:
    """By the id of the reply."""
    return {
        as_text(reply_id): at(event, "output", "usage")
        for event in objects(sample.get("events"))
        for choice in objects(at(event, "output", "choices"))
        if (reply_id := at(choice, "message", "id"))
    }


def _as_sent(message: Json) -> Json:
    """A call also holds how Inspect's viewer draws it."""
    calls = [
        {key: call.get(key) for key in ("id", "function", "arguments")}
        for call in objects(message.get("tool_calls"))
    ]
    return message | {"tool_calls": calls} if calls else message
