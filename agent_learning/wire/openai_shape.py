"""OpenAI's Chat Completions shape, which Ollama and llama.cpp also speak."""

import json
from collections.abc import Sequence

from agent_learning.actions import from_text
from agent_learning.wire.parts import (
    Call,
    Declaration,
    Json,
    Prompt,
    Reply,
    Result,
    Settings,
    expect,
    token_count,
)

# Values of `finish_reason`. Only "length" is OpenAI's: the servers that imitate it add their own.
CUT_OFF = ("length", "model_length")
UNUSABLE = ("error", "abort", "insufficient_system_resource", "function_call_filter")


def definition(tool: Declaration) -> Json:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def request(settings: Settings, prompt: Prompt) -> Json:
    system = [{"role": "system", "content": prompt.system}] if prompt.system else []
    body: Json = {"model": settings.model, "messages": [*system, *prompt.messages]}
    # OpenAI's reasoning models refuse `max_tokens` and `stop`; compatible servers rely on them.
    body["max_tokens" if settings.compatible else "max_completion_tokens"] = settings.max_tokens
    if prompt.stop and settings.compatible:
        body["stop"] = [prompt.stop]
    if settings.temperature is not None:
        body["temperature"] = settings.temperature
    if prompt.tools:
        body["tools"] = [definition(tool) for tool in prompt.tools]
    if prompt.schema:
        body["response_format"] = {
            "type": "json_schema",
            "json_schema": named_schema(prompt.schema),
        }
    return body


def options(settings: Settings, chat: Json) -> Json:
    """What a request asks for beside its conversation and tools. Each shape spells these anew."""
    chosen: Json = {name: chat[name] for name in ("temperature", "top_p") if name in chat}
    if limit := token_limit(chat):
        chosen["max_tokens" if settings.compatible else "max_completion_tokens"] = limit
    return chosen


def token_limit(chat: Json) -> object:
    return chat.get("max_completion_tokens") or chat.get("max_tokens")


def named_schema(schema: Json) -> Json:
    return {"name": "next_action", "strict": _is_closed(schema), "schema": schema}


def _is_closed(schema: object) -> bool:
    """OpenAI takes `strict` for plain schemas whose objects require all they allow."""
    if not isinstance(schema, dict):
        return not isinstance(schema, list) or all(map(_is_closed, schema))
    if schema.keys() & {"$ref", "oneOf", "allOf", "not"}:
        return False
    if schema.get("type") == "object" and isinstance(names := schema.get("properties", {}), dict):
        required = schema.get("required", [])
        all_required = isinstance(required, list) and all(name in required for name in names)
        if not all_required or schema.get("additionalProperties") is not False:
            return False
    return all(map(_is_closed, schema.values()))


def read(body: object) -> Reply:
    whole = expect(body, dict, "$")
    choices = expect(whole.get("choices"), list, "$.choices")
    if not choices:
        return Reply("")
    choice = expect(choices[0], dict, "$.choices[0]")
    # Gemini adds a cause, as in "content_filter: RECITATION", and may then send no message.
    ending = str(choice.get("finish_reason")).partition(":")[0]
    absent: Json | None = {} if ending in (*CUT_OFF, *UNUSABLE, "content_filter") else None
    message = expect(choice.get("message", absent), dict, "$.choices[0].message")
    calls = expect(message.get("tool_calls") or [], list, "message.tool_calls")
    return Reply(
        text=text_of(message),
        # The calls decide, not `finish_reason`: some servers say "stop" and still send calls.
        calls=[_read_call(expect(call, dict, "tool_calls[]")) for call in calls],
        cut_off=ending in CUT_OFF,
        refused=bool(message.get("refusal")) or ending == "content_filter",
        tokens_in=token_count(whole, "prompt_tokens"),
        tokens_out=token_count(whole, "completion_tokens"),
        blocks=[message],
        # A server that announces calls and sends none has failed to parse them.
        unusable=ending in UNUSABLE or (ending == "tool_calls" and not calls),
    )


def text_of(message: Json) -> str:
    """The content is a string, or a list of parts of which some are text."""
    content = message.get("content") or ""
    if not isinstance(content, list):
        return expect(content, str, "message.content")
    parts = [expect(part, dict, "message.content[]") for part in content]
    texts = [part.get("text") for part in parts if part.get("type") == "text"]
    return "".join(expect(text, str, "content[].text") for text in texts)


def _read_call(call: Json) -> Call:
    function = expect(call.get("function"), dict, "tool_calls[].function")
    name = expect(function.get("name") or "", str, "function.name")
    return Call(str(call.get("id") or ""), name, read_arguments(function.get("arguments")))


def read_arguments(arguments: object) -> object:
    """They should be JSON inside a string. Servers also send "" for none, or the object itself."""
    if arguments is None or isinstance(arguments, str):
        return from_text((arguments or "").strip() or "{}")
    return arguments


def assistant_message(reply: Reply) -> Json:
    """What is not understood goes back too: DeepSeek's reasoning, Gemini's signature on a call."""
    came: Json = reply.blocks[0] if reply.blocks else {"content": reply.text}
    message: Json = {"role": "assistant", "content": came.get("content") or None}
    others = {key: value for key, value in came.items() if key not in (*message, "tool_calls")}
    message |= {key: value for key, value in others.items() if value is not None}
    if reply.calls:
        originals: list[Json] = came.get("tool_calls") or [{}] * len(reply.calls)
        calls = zip(originals, reply.calls, strict=True)
        message["tool_calls"] = [original | _written_call(call) for original, call in calls]
    return message


def _written_call(call: Call) -> Json:
    function = {"name": call.name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
    return {"id": call.id, "type": "function", "function": function}


def user_messages(results: Sequence[Result], text: str) -> list[Json]:
    """One `tool` message for each call, then whatever the user has to say."""
    answers = [{"role": "tool", "tool_call_id": r.call_id, "content": r.content} for r in results]
    return [*answers, {"role": "user", "content": text}] if text else answers


def mock_reply(number: int, text: str, action: Json | None) -> Json:
    """The body that a server would send for this text or this action."""
    calls = [Call(f"call_{number}", action["name"], action["arguments"])] if action else []
    choice = {
        "index": 0,
        "message": assistant_message(Reply(text, calls)),
        "finish_reason": "tool_calls" if calls else "stop",
    }
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": 0,
        "model": "mock",
        "choices": [choice],
    }
