"""How an exported script reaches OpenAI, or a server that imitates it."""

import os
import sys
from collections.abc import Callable
from typing import Any


def connect(args: Any) -> Callable[[dict[str, Any]], Any]:
    """Gives a function from a request to its reply and the assistant's message in that."""
    try:
        import openai
    except ImportError:
        sys.exit("This script needs the official SDK: pip install openai")
    address = args.base_url or os.environ.get("OPENAI_BASE_URL") or None
    key = os.environ.get("OPENAI_API_KEY", "")
    if not key and not address:
        sys.exit("Set OPENAI_API_KEY, or give --base-url for a local server.")
    client = openai.OpenAI(base_url=address, api_key=key or "none")
    model = args.model or "gpt-6-luna"
    # OpenAI's newest models take tool calls only through the Responses API.
    responses = args.responses or client.base_url.host.endswith(("openai.com", "openai.azure.com"))

    def post(body: dict[str, Any]) -> Any:
        request = to_responses(body) if responses else dict(body)
        request["model"] = model
        try:
            if responses:
                reply = from_responses(client.responses.create(**request).to_dict())
            else:
                reply = client.chat.completions.create(**request).to_dict()
        except openai.APIError as error:  # A server may quote the key back.
            refused = error.response if isinstance(error, openai.APIStatusError) else None
            said = f"{refused.status_code} {refused.text}" if refused else str(error)
            said = said.replace(key, "[key]") if len(key) > 11 else said
            raise ConnectionError(f"{client.base_url}: {said}") from None
        return reply, reply["choices"][0]["message"]

    return post


def to_responses(body: dict[str, Any]) -> dict[str, Any]:
    """The conversation becomes a flat list of items, and each tool loses its wrapper."""
    items = []
    for message in body["messages"]:
        text = message.get("content") or ""
        if isinstance(text, list):
            text = "\n".join(part["text"] for part in text)
        if message["role"] == "tool":
            call_id = message["tool_call_id"]
            items.append({"type": "function_call_output", "call_id": call_id, "output": text})
        elif "output_items" in message:  # The model's own items, reasoning included.
            items += message["output_items"]
        else:
            items += [{"role": message["role"], "content": text}] if text else []
            for call in message.get("tool_calls") or []:
                items.append({"type": "function_call", "call_id": call["id"], **call["function"]})
    declared = [tool["function"] for tool in body.get("tools") or []]
    tools = [{"type": "function", "strict": False, "parameters": None, **each} for each in declared]
    sealed = ["reasoning.encrypted_content"]
    return {"input": items, "tools": tools, "store": False, "include": sealed}


def from_responses(response: dict[str, Any]) -> dict[str, Any]:
    """The items ride in a field of the message, which the agent sends back whole."""
    items = response["output"]
    parts = [part for item in items if item["type"] == "message" for part in item["content"]]
    text = "".join(part.get("text") or part.get("refusal") or "" for part in parts)
    message: dict[str, Any] = {"role": "assistant", "content": text or None, "output_items": items}
    for item in items:
        if item["type"] == "function_call":
            function = {"name": item["name"], "arguments": item["arguments"]}
            call = {"id": item["call_id"], "type": "function", "function": function}
            message.setdefault("tool_calls", []).append(call)
    reason = "tool_calls" if "tool_calls" in message else "stop"
    reason = "length" if response.get("status") == "incomplete" else reason
    return {"choices": [{"index": 0, "message": message, "finish_reason": reason}]}
