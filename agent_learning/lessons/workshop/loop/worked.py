"""An agent, stage 3: a loop, in which the model uses tools until it can answer."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SYSTEM = "You are a coding agent. Use the tools to read the project. Answer briefly."


def list_files(host: Any) -> str:
    root: Path = host.workspace
    paths = [file.relative_to(root) for file in root.rglob("*") if file.is_file()]
    return "\n".join(sorted(path.as_posix() for path in paths))


def read_file(host: Any, path: str) -> str:
    file: Path = host.workspace / path
    return file.read_text(encoding="utf-8")


def declare(name: str, description: str, *parameters: str) -> Json:
    """All that the model knows of a tool. Every parameter here is a required string."""
    properties = {parameter: {"type": "string"} for parameter in parameters}
    schema = {"type": "object", "properties": properties, "required": list(parameters)}
    function = {"name": name, "description": description, "parameters": schema}
    return {"type": "function", "function": function}


TOOLS = [
    declare("list_files", "List the project's files."),
    declare("read_file", "Read one file.", "path"),
]
FUNCTIONS: dict[str, Callable[..., str]] = {
    "list_files": list_files,
    "read_file": read_file,
}


def run_call(call: Json, host: Any) -> Json:
    """Run one tool call, and write the message that answers it."""
    name, arguments = call["function"]["name"], call["function"]["arguments"]
    result = FUNCTIONS[name](host, **json.loads(arguments))
    return {"role": "tool", "tool_call_id": call["id"], "content": result}


def run_agent(task: str, host: Any) -> Json:
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": task}]
    for _ in range(host.max_turns):
        message = host.send({"messages": messages, "tools": TOOLS})["choices"][0]["message"]
        calls = message.get("tool_calls") or []
        if not calls:
            return {"stop": "done", "answer": message["content"]}
        answers = [run_call(call, host) for call in calls]
        messages += [message, *answers]  # The message goes back whole: it may carry a signature.
    return {"stop": "max_turns", "answer": None}
