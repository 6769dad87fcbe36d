"""The trajectories of mini-swe-agent and SWE-agent. Both can call tools in plain text."""

import re

from agent_learning.conversations.entries import Entry, Part, as_text, result_part
from agent_learning.conversations.formats.plain import is_message
from agent_learning.conversations.log import Json, Log, at, objects

_COMMAND = re.compile(r"```(?:bash|mswea_bash_command)[ \t]*\n(.*?)\n```", re.DOTALL)


def read(document: object) -> Log | None:
    listed = objects(document if isinstance(document, list) else at(document, "messages"))
    is_named = as_text(at(document, "trajectory_format")).startswith("mini-swe-agent")
    if is_named or any(map(_is_minis, listed)):
        log = Log("mini-swe-agent")
    elif at(document, "trajectory") is not None and (listed := objects(at(document, "history"))):
        log = Log("SWE-agent")
    else:
        return None
    log.ending = as_text(at(document, "info", "exit_status"))
    thread = log.new_thread()
    command = ""
    for message in listed:
        awaited, command = command, ""
        if message.get("role") == "exit":  # The agent's own note, in place of the last result.
            log.ending = as_text(at(message, "extra", "exit_status") or message.get("content"))
        elif message.get("object") == "response":
            for place, item in enumerate(objects(message.get("output"))):
                log.add(thread, item, None if place else message.get("usage"))
        elif is_message(message):
            is_reply = message.get("role") == "assistant"
            usage = at(message, "extra", "response", "usage") if is_reply else None
            # SWE-agent's "action" is its own note, unlike that of a Responses item.
            sent = {name: value for name, value in message.items() if name != "action"}
            logged = log.add(thread, sent, usage)
            logged.copied = message.get("is_demo") is True
            if is_reply and not message.get("tool_calls") and (command := _command(message)):
                call = Part("call", command, "bash")
                logged.entry = Entry("assistant", (*logged.entry.parts, call))
            elif awaited and message.get("role") == "user":
                logged.entry = Entry("user", (result_part(None, message.get("content")),))
        else:
            log.pass_over(message)
    # SWE-agent writes a reply of its own when it stops a run, and may then go on.
    if log.format == "SWE-agent":
        log.pairing = "unknown"
    return log


def _is_minis(message: Json) -> bool:
    content = message.get("content")
    is_output = isinstance(content, str) and content.startswith("<returncode>")
    return message.get("role") == "exit" or (message.get("role") == "user" and is_output)


def _command(reply: Json) -> str:
    """The command that the agent found in a reply's text. Older versions do not record it."""
    if "action" in reply:
        return as_text(reply["action"]).strip()
    if actions := objects(at(reply, "extra", "actions")):
        return as_text(actions[0].get("command"))
    text = as_text(reply.get("content"))
    found = _COMMAND.findall(text) if text.count("```") < 100 else []
    return found[0].strip() if len(found) == 1 else ""
