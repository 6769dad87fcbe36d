"""OpenAI's Responses shape, the only one in which its newest models both reason and call tools.

A conversation is a flat list of items, where the other shapes have messages.
"""

import json
from collections.abc import Sequence
from itertools import filterfalse

from agent_learning.wire.openai_shape import named_schema, read_arguments, token_limit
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


def definition(tool: Declaration) -> Json:
    # Left out, `strict` may be turned on by the server, which makes every parameter required.
    described = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", **described, "strict": False}


def request(settings: Settings, prompt: Prompt) -> Json:
    body: Json = {"model": settings.model}
    if prompt.system:
        body["instructions"] = prompt.system
    body["input"] = [item for entry in prompt.messages for item in entry.get("items", [entry])]
    body["max_output_tokens"] = settings.max_tokens
    # The server keeps nothing, so the model's reasoning comes here, sealed, and has to go back.
    # It comes unasked. Asking for it with `include` is an error on a model that does not reason.
    body["store"] = False
    if settings.temperature is not None:
        body["temperature"] = settings.temperature
    if prompt.tools:
        body["tools"] = [definition(tool) for tool in prompt.tools]
    if prompt.schema:
        body["text"] = {"format": {"type": "json_schema", **named_schema(prompt.schema)}}
    return body


def options(settings: Settings, chat: Json) -> Json:
    """A Chat Completions request's other fields, as Responses spells them."""
    same = ("temperature", "top_p", "tool_choice", "parallel_tool_calls")
    chosen = {name: chat[name] for name in same if name in chat}
    if isinstance(choice := chat.get("tool_choice"), dict):
        chosen["tool_choice"] = {"type": "function", "name": choice["function"]["name"]}
    if limit := token_limit(chat):
        chosen["max_output_tokens"] = limit
    if effort := chat.get("reasoning_effort"):
        chosen["reasoning"] = {"effort": effort}
    if form := chat.get("response_format"):
        chosen["text"] = {"format": {"type": form["type"], **form.get("json_schema", {})}}
    return chosen


def read(body: object) -> Reply:
    whole = expect(body, dict, "$")
    output = expect(whole.get("output"), list, "$.output")
    items = [expect(item, dict, "$.output[]") for item in output]
    said = [item for item in items if item.get("type") == "message"]
    # Beside a final answer, commentary is a draft.
    final = [item for item in said if item.get("phase") == "final_answer"]
    messages = [_parts(item) for item in final or said]
    details = whole.get("incomplete_details")
    filtered = isinstance(details, dict) and details.get("reason") == "content_filter"
    return Reply(
        text="\n".join(filter(None, map(_text, messages))),
        calls=[_read_call(item) for item in items if item.get("type") == "function_call"],
        cut_off=whole.get("status") == "incomplete",
        refused=filtered or any(p.get("type") == "refusal" for parts in messages for p in parts),
        tokens_in=token_count(whole, "input_tokens"),
        tokens_out=token_count(whole, "output_tokens"),
        blocks=items,
        unusable=whole.get("status") in ("failed", "cancelled", "queued", "in_progress"),
    )


def _parts(message: Json) -> list[Json]:
    content = expect(message.get("content"), list, "output[].content")
    return [expect(part, dict, "output[].content[]") for part in content]


def _text(parts: Sequence[Json]) -> str:
    texts = [part.get("text") for part in parts if part.get("type") == "output_text"]
    return "".join(expect(text, str, "content[].text") for text in texts)


def _read_call(item: Json) -> Call:
    # `id` names the item. It is `call_id` that a result has to quote.
    name = expect(item.get("name") or "", str, "output[].name")
    return Call(str(item.get("call_id") or ""), name, read_arguments(item.get("arguments")))


def assistant_message(reply: Reply) -> Json:
    """Every item goes back, reasoning included. `request` lays them out flat."""
    if not reply.blocks:
        said = [{"role": "assistant", "content": reply.text}] if reply.text else []
        return {"items": [*said, *map(_written_call, reply.calls)]}
    calls = map(_written_call, reply.calls)
    items = [b | next(calls) if b.get("type") == "function_call" else b for b in reply.blocks]
    if any(map(_is_hollow, items)):  # The other items' ids would lead the server to it too.
        whole = filterfalse(_is_hollow, items)
        items = [{key: value for key, value in item.items() if key != "id"} for item in whole]
    return {"items": items}


def _is_hollow(item: Json) -> bool:
    """Reasoning that came without its content only names something that the server did not keep."""
    held = item.get("encrypted_content") or item.get("content")
    return item.get("type") == "reasoning" and not held


def _written_call(call: Call) -> Json:
    arguments = json.dumps(call.arguments, ensure_ascii=False)
    return {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments}


def user_messages(results: Sequence[Result], text: str) -> list[Json]:
    """One item for each call, then whatever the user has to say."""
    answers = [
        {"type": "function_call_output", "call_id": result.call_id, "output": result.content}
        for result in results
    ]
    return [*answers, {"role": "user", "content": text}] if text else answers


def mock_reply(number: int, text: str, action: Json | None) -> Json:
    """The body that a reasoning model's server would send for this text or this action."""
    output: list[Json] = [
        {"type": "reasoning", "id": f"rs_{number}", "summary": [], "encrypted_content": "c2VhbGVk"}
    ]
    if text:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        message = {"type": "message", "id": f"msg_{number}", "role": "assistant"}
        output.append(message | {"status": "completed", "content": content})
    if action:
        call = Call(f"call_{number}", action["name"], action["arguments"])
        output.append(_written_call(call) | {"id": f"fc_{number}", "status": "completed"})
    return {
        "id": f"resp_{number}",
        "object": "response",
        "created_at": 0,
        "model": "mock",
        "status": "completed",
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
    }
