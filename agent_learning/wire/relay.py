"""Requests that someone else's agent wrote, sent to whichever model the session has.

The workshop's agent speaks Chat Completions. Where the model does not, the request is read into a
`Prompt`, and the reply is written back as a Chat Completions reply.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from agent_learning import strict_json
from agent_learning.messages import Refusal
from agent_learning.wire import json_mode, openai_shape, pasting, text_mode
from agent_learning.wire.parts import Call, Json, Prompt, Reply, Result
from agent_learning.wire.session import (
    ALL_SHAPES,
    MAX_CALLS_IN_A_REPLY,
    MAX_REPLY_DEPTH,
    Exchange,
    Session,
)

# Where the assistant's message carries what the model's own shape wants back, as Gemini's does.
CARRIED = "extra_content"
THINKING = ("thinking", "redacted_thinking")


class Declared(NamedTuple):
    """A tool that is only declared here. It is the agent that runs it."""

    name: str
    description: str
    parameters: Json


def send(session: Session, body: Json, shape: str = "openai") -> Json:
    """`body` has no `model`. A reply that is empty or cut off is the agent's to deal with."""
    request, settings = _copy(body), session.settings
    if shape == settings.shape and settings.mode == "tools":
        reply = _as_it_is(session, request)
    elif shape == "openai" and settings.mode == "text":
        reply = in_text(session, request)
    elif shape == "openai":
        reply = _translated(session, request)
    else:
        raise Refusal("wire.needs_anthropic")
    session.relayed.append(Exchange(request, reply))
    return _copy(reply)


def _copy(body: object) -> Json:
    """The agent goes on changing its list of messages, and the recording must not follow."""
    try:
        copied = strict_json.parse(json.dumps(body), max_depth=MAX_REPLY_DEPTH)
    except (TypeError, ValueError, RecursionError):
        copied = None
    if not isinstance(copied, dict):
        raise Refusal("wire.request_not_json")
    return copied


def _as_it_is(session: Session, request: Json) -> Json:
    ours = session.shape.request(session.settings, Prompt([]))
    del ours["messages"]
    if openai_shape.token_limit(request):  # A server refuses the limit under both its names.
        ours = {name: value for name, value in ours.items() if not name.startswith("max_")}
    _exchange(session, ours | request | {"model": session.settings.model})
    reply = _copy(session.exchanges[-1].reply)
    if session.settings.shape == "openai":
        if not reply["choices"]:
            raise Refusal("wire.empty")
        # An agent may count on these, and Gemini leaves the message out of a filtered reply.
        choice = reply["choices"][0]
        choice.setdefault("finish_reason", None)
        choice.setdefault("message", {"role": "assistant", "content": None})
    return reply


def in_text(session: Session, request: Json) -> Json:
    """The model is offered no tools, and its call is read out of what it writes."""
    try:
        plain = text_mode.as_text(request)
    except (LookupError, TypeError, AttributeError):
        raise Refusal("wire.request_not_chat") from None
    reply = _translated(session, plain)
    choice = reply["choices"][0]
    text = openai_shape.text_of(choice["message"])
    if not (session.pasted and request.get("tools") and pasting.is_action(text)):
        return text_mode.with_calls(reply, request)
    # A chatbot that is asked for one form may still answer in the other.
    said = _from_json(Reply(text), f"pasted_{len(session.exchanges)}", pasted=True)
    ending = "tool_calls" if said.calls else "stop"
    choice.update(message=openai_shape.assistant_message(said), finish_reason=ending)
    return reply


def _exchange(session: Session, request: Json) -> Reply:
    reply = session.exchange(request)
    if len(reply.calls) > MAX_CALLS_IN_A_REPLY:
        raise Refusal("wire.too_many_calls", limit=MAX_CALLS_IN_A_REPLY)
    return reply


def _without_stale_thinking(session: Session, request: Json) -> Json:
    """Claude takes its thinking back only after the very messages that it thought about."""
    given = [
        (each.reply["choices"][0]["message"].get(CARRIED), each.request["messages"])
        for each in session.relayed
        if isinstance(each.reply, dict)
    ]
    messages = list(request["messages"])
    for number, message in enumerate(request["messages"]):
        blocks = message.get(CARRIED, {}).get("anthropic")
        if blocks and (message[CARRIED], request["messages"][:number]) not in given:
            kept = [block for block in blocks if block["type"] not in THINKING]
            messages[number] = message | {CARRIED: {"anthropic": kept}}
    return request | {"messages": messages}


def _translated(session: Session, request: Json) -> Json:
    as_json = session.settings.mode == "json"
    try:
        prompt = _prompt(session.settings.shape, _without_stale_thinking(session, request), as_json)
        asked = {k: v for k, v in request.items() if not (as_json and "tool" in k)}
        options = session.shape.options(session.settings, asked)
    except (Refusal, LookupError, TypeError, AttributeError):
        raise Refusal("wire.request_not_chat") from None
    reply = _exchange(session, session.shape.request(session.settings, prompt) | options)
    number = len(session.exchanges)
    if prompt.schema and not reply.cut_off:
        reply = _from_json(reply, f"call_{number}", pasted=session.pasted)
    # Arguments that could not be read become null, which the agent has to refuse.
    calls = [
        c if isinstance(c.arguments, dict) else replace(c, arguments=None) for c in reply.calls
    ]
    message = openai_shape.assistant_message(Reply(reply.text, calls))
    if not as_json:
        message[CARRIED] = {session.settings.shape: list(reply.blocks)}
    ending = "length" if reply.cut_off else "tool_calls" if calls else "stop"
    choice = {
        "index": 0,
        "message": message,
        "finish_reason": "content_filter" if reply.refused else ending,
    }
    usage = {"prompt_tokens": reply.tokens_in, "completion_tokens": reply.tokens_out}
    usage["total_tokens"] = sum(usage.values())
    whole = openai_shape.mock_reply(number, "", None)
    return whole | {"model": session.settings.model, "choices": [choice], "usage": usage}


def _prompt(spelling: str, request: Json, as_json: bool) -> Prompt:
    shape = ALL_SHAPES[spelling]
    tools = [_tool(declared["function"]) for declared in request.get("tools") or []]
    system: list[str] = []
    messages: list[Json] = []
    for role, group in groupby(request["messages"], key=lambda message: message["role"]):
        if role in ("system", "developer"):
            system += map(openai_shape.text_of, group)
        elif role == "assistant":
            messages += [_assistant(spelling, m, as_json and bool(tools)) for m in group]
        elif role == "tool" and not as_json:
            results = [Result(m["tool_call_id"], openai_shape.text_of(m), False) for m in group]
            messages += shape.user_messages(results, "")
        else:
            label = {"tool": "Result: ", "user": ""}[role]
            texts = [label + openai_shape.text_of(message) for message in group]
            messages += shape.user_messages([], "\n".join(texts))
    if as_json and tools:
        system.append(json_mode.instructions(tools, may_finish=True))
        return Prompt(messages, "\n".join(system), schema=json_mode.schema(tools, may_finish=True))
    return Prompt(messages, "\n".join(system), tools)


def _tool(function: Json) -> Declared:
    parameters = {"type": "object", "properties": {}} | (function.get("parameters") or {})
    return Declared(function["name"], function.get("description", ""), parameters)


def _assistant(spelling: str, message: Json, as_json: bool) -> Json:
    shape = ALL_SHAPES[spelling]
    said = openai_shape.read({"choices": [{"message": message}]})
    calls = [c if isinstance(c.arguments, dict) else replace(c, arguments={}) for c in said.calls]
    if as_json:
        return shape.assistant_message(Reply(_as_json(said.text, calls)))
    blocks = message.get(CARRIED, {}).get(spelling, ())  # A resumed run may have changed vendor.
    carried = sum(block["type"] in ("function_call", "tool_use") for block in blocks)
    # If the agent took a call out or put one in, what was carried no longer fits.
    return shape.assistant_message(
        Reply(said.text, calls, blocks=blocks if carried == len(calls) else ())
    )


def _as_json(text: str, calls: Sequence[Call]) -> str:
    actions = [{"name": call.name, "arguments": call.arguments} for call in calls]
    lines = [json.dumps({"action": a}, ensure_ascii=False) for a in actions or [{"finish": text}]]
    return "\n".join(lines)


def _from_json(reply: Reply, call_id: str, *, pasted: bool) -> Reply:
    """Anything but an action or the closing words is passed on as the text that it is."""
    meant_as_action = pasted and '"action"' in reply.text
    # No schema holds a chatbot, so it often says a few words around its code block.
    block = pasting.CODE_BLOCK.search(reply.text) if meant_as_action else None
    action = json_mode.read(block[1] if block else reply.text)
    if isinstance(action, dict) and isinstance(action.get("name"), str):
        return replace(
            reply, text="", calls=[Call(call_id, action["name"], action.get("arguments", {}))]
        )
    summary = json_mode.summary(action)
    if summary is None and meant_as_action:  # The agent would take it for the answer.
        raise Refusal("wire.paste_unreadable")
    return reply if summary is None else replace(reply, text=summary)
