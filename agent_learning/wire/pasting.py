"""Any chatbot as the model: a request becomes text to copy, and the pasted answer a reply."""

import re

from agent_learning import strict_json
from agent_learning.messages import Refusal
from agent_learning.wire import json_mode, openai_shape
from agent_learning.wire.parts import Json, Settings
from agent_learning.wire.session import MAX_REPLY_BYTES

# A chat window has no tool calls, so the model is asked for JSON.
SETTINGS = Settings("openai", "chatbot", mode="json")
# An agent's calls hold code, which chatbots write better in a fence than in a JSON string.
AGENT_SETTINGS = Settings("openai", "chatbot", mode="text")
CODE_BLOCK = re.compile(r"```[A-Za-z]*[ \t]*\n(.*)\n[ \t]*```", re.DOTALL)
# With any quotes, since a chat window or a word processor may have curled them.
ACTION = re.compile(r"[{,]\s*[\"'“”„‘’＂](action|arguments|finish)[\"'“”‘’＂]\s*[:：]")
TEXT_FORM = re.compile(r"^[ \t>#*-]*(Tool|Answer|Act)\**[:：]", re.MULTILINE | re.IGNORECASE)


def as_text(request: Json) -> str:
    """The whole conversation, so that it works in a fresh chat."""
    messages = request["messages"]
    if len(messages) == 1:
        return str(messages[0]["content"])
    return "\n\n".join(f"[{message['role']}]\n{message['content']}" for message in messages)


def as_reply(number: int, pasted: str) -> Json:
    """A code block is taken off, with any words around an action's. Nothing else is mended."""
    return openai_shape.mock_reply(number, _unwrapped(pasted), None)


def as_reply_to_agent(number: int, pasted: str) -> Json:
    """An agent takes any reply with no call for the answer, so a broken action must not pass."""
    text = _unwrapped(pasted)
    if _meant_as_action(text) and not is_action(text):
        raise Refusal("wire.paste_unreadable")
    return openai_shape.mock_reply(number, text, None)


def is_action(text: str) -> bool:
    action = json_mode.read(text) if _meant_as_action(text) else None
    is_call = isinstance(action, dict) and isinstance(action.get("name"), str)
    return is_call or json_mode.summary(action) is not None


def _meant_as_action(text: str) -> bool:
    return bool(ACTION.search(text)) and not TEXT_FORM.search(text)


def _unwrapped(pasted: str) -> str:
    if not strict_json.is_unicode(pasted):
        raise Refusal("input.surrogate")
    if len(pasted.encode()) > MAX_REPLY_BYTES:
        raise Refusal("input.too_big", limit=MAX_REPLY_BYTES)
    text = pasted.replace("\r\n", "\n").strip()
    block = (CODE_BLOCK.search if _meant_as_action(text) else CODE_BLOCK.fullmatch)(text)
    if block and "\n```" not in block[1]:
        text = block[1]
    if not text.strip("\u200b\ufeff \t\n"):
        raise Refusal("wire.paste_empty")
    return text
