"""An agent, stage 4: a mistake becomes a result that the model can read and mend."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SYSTEM = "You are a coding agent. Use the tools to read the project. Answer briefly."


def locate(host: Any, path: str) -> Path:
    """The file that a path leads to. It is resolved first, so its spelling cannot matter."""
    root: Path = host.workspace.resolve()
    file = (root / path).resolve()
    if not file.is_relative_to(root):
        raise ValueError(f"{path} is outside the project.")
    if not file.is_file():
        raise ValueError(f"There is no file {path}.")
    return file


def list_files(host: Any) -> str:
    root: Path = host.workspace
    paths = [file.relative_to(root) for file in root.rglob("*") if file.is_file()]
    return "\n".join(sorted(path.as_posix() for path in paths))


def read_file(host: Any, path: str) -> str:
    return locate(host, path).read_text(encoding="utf-8")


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
    try:
        if name not in FUNCTIONS:
            raise ValueError(f"There is no tool {name}. Use one of {', '.join(FUNCTIONS)}.")
        result = FUNCTIONS[name](host, **json.loads(arguments or "{}"))
    except Exception as problem:  # The model can only mend a mistake that it is told of.
        result = f"Error: {problem}"
    return {"role": "tool", "tool_call_id": call["id"], "content": result}


def objection(choice: Json) -> str | None:
    """Why a reply with no call cannot be taken as the answer, if it cannot."""
    if choice["finish_reason"] in ("length", "content_filter"):
        return "Your reply was cut off. Give a shorter one."
    if not choice["message"]["content"].strip():
        return "Your reply was empty. Call a tool, or answer."
    return None


def run_agent(task: str, host: Any) -> Json:
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": task}]
    for _ in range(host.max_turns):
        choice = host.send({"messages": messages, "tools": TOOLS})["choices"][0]
        message = choice["message"]
        if not (calls := message.get("tool_calls") or []):
            message["content"] = message.get("content") or ""  # A server refuses None here.
        if calls:
            answers = [run_call(call, host) for call in calls]
        elif reason := objection(choice):
            answers = [{"role": "user", "content": reason}]
        else:
            return {"stop": "done", "answer": message["content"]}
        messages += [message, *answers]  # The message goes back whole: it may carry a signature.
    return {"stop": "max_turns", "answer": None}
