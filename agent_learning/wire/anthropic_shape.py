"""Anthropic's Messages shape."""

from collections.abc import Sequence

from agent_learning.wire.openai_shape import token_limit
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

# `input_tokens` leaves out whatever was read from the cache or written to it.
INPUT_COUNTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
# With `pause_turn` the model had more to say, so its words are no answer either.
UNFINISHED = ("max_tokens", "model_context_window_exceeded", "pause_turn")


def definition(tool: Declaration) -> Json:
    return {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}


def request(settings: Settings, prompt: Prompt) -> Json:
    body: Json = {"model": settings.model, "max_tokens": settings.max_tokens}
    if prompt.system:
        body["system"] = prompt.system
    body["messages"] = list(prompt.messages)
    if prompt.stop:
        body["stop_sequences"] = [prompt.stop]
    if settings.temperature is not None:
        body["temperature"] = settings.temperature
    if prompt.tools:
        body["tools"] = [definition(tool) for tool in prompt.tools]
    if prompt.schema:
        body["output_config"] = {"format": {"type": "json_schema", "schema": prompt.schema}}
    return body


def options(settings: Settings, chat: Json) -> Json:
    """A Chat Completions request's other fields, as Messages spells them."""
    # Anthropic's own server takes neither.
    same = ("temperature", "top_p") if settings.compatible else ()
    chosen = {name: chat[name] for name in same if name in chat}
    if isinstance(choice := chat.get("tool_choice"), dict):
        chosen["tool_choice"] = {"type": "tool", "name": choice["function"]["name"]}
    elif choice:
        chosen["tool_choice"] = {"type": "any" if choice == "required" else choice}
    if limit := token_limit(chat):
        chosen["max_tokens"] = limit
    return chosen


def read(body: object) -> Reply:
    whole = expect(body, dict, "$")
    content = expect(whole.get("content"), list, "$.content")
    blocks = [expect(block, dict, "$.content[]") for block in content]
    texts = [
        expect(b.get("text"), str, "content[].text") for b in blocks if b.get("type") == "text"
    ]
    return Reply(
        text="".join(texts),
        calls=[_read_call(block) for block in blocks if block.get("type") == "tool_use"],
        cut_off=whole.get("stop_reason") in UNFINISHED,
        refused=whole.get("stop_reason") == "refusal",
        tokens_in=token_count(whole, *INPUT_COUNTS),
        tokens_out=token_count(whole, "output_tokens"),
        blocks=blocks,
        unusable=whole.get("stop_reason") == "schema_enforcement_failed",
    )


def _read_call(block: Json) -> Call:
    name = expect(block.get("name") or "", str, "content[].name")
    return Call(str(block.get("id") or ""), name, block.get("input"))


def assistant_message(reply: Reply) -> Json:
    calls = iter(reply.calls)
    content = []
    for block in reply.blocks or [{"type": "text", "text": reply.text}]:
        if block.get("type") == "tool_use":
            content.append(block | _written_call(next(calls)))
        elif block.get("type") != "text" or block["text"].strip():  # Blank text is refused.
            content.append(block)
    return {"role": "assistant", "content": [*content, *map(_written_call, calls)]}


def _written_call(call: Call) -> Json:
    return {"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments}


def user_messages(results: Sequence[Result], text: str) -> list[Json]:
    """Every result goes in the one next message, before any text."""
    if not results:
        return [{"role": "user", "content": text}]
    content: list[Json] = [
        {"type": "tool_result", "tool_use_id": result.call_id, "content": result.content}
        | ({"is_error": True} if result.failed else {})
        for result in results
    ]
    if text:
        content.append({"type": "text", "text": text})
    return [{"role": "user", "content": content}]


def mock_reply(number: int, text: str, action: Json | None) -> Json:
    """The body that a server would send for this text or this action."""
    content: list[Json] = [{"type": "text", "text": text}] if text else []
    if action:
        content.append(_written_call(Call(f"toolu_{number}", action["name"], action["arguments"])))
    return {
        "id": f"msg_{number}",
        "type": "message",
        "role": "assistant",
        "model": "mock",
        "content": content,
        "stop_reason": "tool_use" if action else "end_turn",
        "stop_sequence": None,
        "usage": {"input_tokens": 0, "output_tokens": 0},
    }
