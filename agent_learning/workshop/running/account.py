"""The host's own account of a run, which does not take the agent's word for anything."""

from typing import Literal

from agent_learning.messages import Message, printable
from agent_learning.workshop.host import Json

MAX_NAMES = 30
TESTS = {
    "pass": "host.tests_pass",
    "fail": "host.tests_fail",
    "not_run": "host.tests_not_run",
    "none": "host.tests_none",
}


def lines(document: Json) -> list[Message]:
    names = [printable(name) for name in document["files_changed"]]
    listed = ", ".join(names[:MAX_NAMES] + ["…"] * (len(names) > MAX_NAMES))
    answer, words = document["answer"], document["last_words"]
    said = [Message("host.answer", text=answer)] if answer else []
    if words and words.strip() != (answer or "").strip():
        said.append(Message("host.last_words", text=words))
    return [
        Message("host.ended", stop=printable(document["stop"], 40)),
        *said,
        Message("host.changed", count=len(names), names=listed)
        if names
        else Message("host.unchanged"),
        Message(TESTS[document["tests"]]),
    ]


def verdict(document: Json) -> Literal["ok", "warn", "bad"]:
    """In between are a run with no tests, and an answer that left failing tests as they were."""
    if document["stop"] != "done":
        return "bad"
    if document["tests"] == "pass":
        return "ok"
    return "bad" if document["files_changed"] and document["tests"] != "none" else "warn"
