"""An agent, stage 15: it offers the tools of MCP servers beside its own."""

import json
from functools import partial
from typing import Any

from agent_learning.lessons.workshop.context.worked import (
    FUNCTIONS,
    REPEATS,
    SYSTEM,
    TOOLS,
    Json,
    objection,
)


def rpc(host: Any, server: str, method: str, params: Json) -> Any:
    response = host.servers[server](method, params)
    if "error" in response:
        raise ValueError(response["error"]["message"])
    return response["result"]


def call_server(server: str, name: str, host: Any, /, **arguments: Any) -> str:
    if not host.approve(
        f"On {server}, call {name} with {json.dumps(arguments, ensure_ascii=False)}"
    ):
        raise ValueError("The user refused this call.")
    result = rpc(host, server, "tools/call", {"name": name, "arguments": arguments})
    text = "\n".join(part["text"] for part in result["content"] if part["type"] == "text")
    if result.get("isError"):
        raise ValueError(text)
    return text


def add_tools_of(server: str, host: Any) -> None:
    page = rpc(host, server, "tools/list", {})
    tools = list(page["tools"])
    while (cursor := page.get("nextCursor")) is not None:
        page = rpc(host, server, "tools/list", {"cursor": cursor})
        tools += page["tools"]
    for tool in tools:
        name, about = f"{server}__{tool['name']}", tool.get("description", "")
        function = {"name": name, "description": about, "parameters": tool["inputSchema"]}
        host.tools.append({"type": "function", "function": function})
        host.functions[name] = partial(call_server, server, tool["name"])


def run_call(call: Json, host: Any) -> Json:
    """Run one tool call, and write the message that answers it."""
    name, arguments = call["function"]["name"], call["function"]["arguments"]
    try:
        if name not in host.functions:
            raise ValueError(f"There is no tool {name}. Use one of {', '.join(host.functions)}.")
        result = host.functions[name](host, **json.loads(arguments or "{}"))
    except Exception as problem:  # The model can only mend a mistake that it is told of.
        result = f"Error: {problem}"
    return {"role": "tool", "tool_call_id": call["id"], "content": result}


def request(opening: list[Json], turns: list[list[Json]], limit: int, tools: list[Json]) -> Json:
    """The most that fits in `limit` bytes. A turn goes whole, so no call loses its result."""
    while True:
        messages = opening + [message for turn in turns for message in turn]
        body = {"messages": messages, "tools": tools}
        if len(json.dumps(body, ensure_ascii=False).encode(errors="replace")) <= limit or not turns:
            return body
        if len(turns) > 1:
            turns = turns[1:]
            continue
        longest = max(turns[0][1:], key=lambda answer: len(answer["content"]))
        if len(longest["content"]) < 100:
            return body  # Nothing is left to cut, and the server will say so.
        longest["content"] = longest["content"][: len(longest["content"]) // 2] + "\n[cut]"


def run_agent(task: str, host: Any) -> Json:
    host.tools, host.functions = list(TOOLS), dict(FUNCTIONS)
    for server in host.servers:
        add_tools_of(server, host)
    opening = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": task}]
    turns: list[list[Json]] = []
    seen = []
    for _ in range(host.max_turns):
        body = request(opening, turns, host.max_request_bytes, host.tools)
        choice = host.send(body)["choices"][0]
        message = choice["message"]
        if not (calls := message.get("tool_calls") or []):
            message["content"] = message.get("content") or ""  # A server refuses None here.
        if calls:
            answers = [run_call(call, host) for call in calls]
        elif reason := objection(choice, host):
            answers = [{"role": "user", "content": reason}]
        else:
            return {"stop": "done", "answer": message["content"]}
        turns.append([message, *answers])  # The message goes back whole: it may carry a signature.
        # Ids are left out, because they are new each time.
        seen.append(([call["function"] for call in calls], [each["content"] for each in answers]))
        if seen[-REPEATS:] == [seen[-1]] * REPEATS:
            return {"stop": "repeated", "answer": None}
    return {"stop": "max_turns", "answer": None}
