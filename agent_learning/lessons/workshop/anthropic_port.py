"""The finished agent on Anthropic's Messages. The tools and their limits are unchanged."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SYSTEM = (
    "You are a coding agent. Use the tools to read the project, edit it and run its tests. "
    "Read a file before you edit it. When the task is done, answer briefly."
)
REPEATS = 3


def is_hidden(path: Path) -> bool:
    """Keys and settings live in places such as .env and .git/config."""
    return any(part.startswith(".") for part in path.parts)


def locate(host: Any, path: str) -> Path:
    """The file that a path leads to. It is resolved first, so its spelling cannot matter."""
    root: Path = host.workspace.resolve()
    file = (root / path).resolve()
    if not file.is_relative_to(root):
        raise ValueError(f"{path} is outside the project.")
    if is_hidden(file.relative_to(root)):
        raise ValueError(f"{path} is private.")
    if not file.is_file():
        raise ValueError(f"There is no file {path}.")
    return file


def list_files(host: Any) -> str:
    root: Path = host.workspace
    paths = [file.relative_to(root) for file in root.rglob("*") if file.is_file()]
    return "\n".join(sorted(path.as_posix() for path in paths if not is_hidden(path)))


def read_file(host: Any, path: str) -> str:
    return locate(host, path).read_text(encoding="utf-8")


def edit_file(host: Any, path: str, old: str, new: str) -> str:
    file = locate(host, path)
    name = file.name.lower()  # On Windows and macOS, TEST_A.PY is test_a.py.
    if name.startswith("test_") and name.endswith(".py"):
        raise ValueError("Tests may not be edited. Fix the code that they test.")
    text = file.read_text(encoding="utf-8")
    if text.count(old) != 1:
        raise ValueError(f"old occurs {text.count(old)} times in {path}. It must occur once.")
    edited = text.replace(old, new)
    if not host.approve(f"In {path}, replace\n{old}\nwith\n{new}"):
        raise ValueError("The user refused this edit.")
    file.write_text(edited, encoding="utf-8")
    return f"Edited {path}."


def run_tests(host: Any) -> str:
    tests = host.run_tests()
    return f"The tests {'pass' if tests['passed'] else 'fail'}.\n{tests['output']}"


def declare(name: str, description: str, *parameters: str) -> Json:
    """All that the model knows of a tool. Every parameter here is a required string."""
    properties = {parameter: {"type": "string"} for parameter in parameters}
    schema = {"type": "object", "properties": properties, "required": list(parameters)}
    return {"name": name, "description": description, "input_schema": schema}


TOOLS = [
    declare("list_files", "List the project's files."),
    declare("read_file", "Read one file.", "path"),
    declare("edit_file", "Replace old, which must occur once, with new.", "path", "old", "new"),
    declare("run_tests", "Run the project's tests."),
]
FUNCTIONS: dict[str, Callable[..., str]] = {
    "list_files": list_files,
    "read_file": read_file,
    "edit_file": edit_file,
    "run_tests": run_tests,
}


def run_call(call: Json, host: Any) -> Json:
    """Run one tool call, and write the block that answers it."""
    name, answer = call["name"], {"type": "tool_result", "tool_use_id": call["id"]}
    try:
        if name not in FUNCTIONS:
            raise ValueError(f"There is no tool {name}. Use one of {', '.join(FUNCTIONS)}.")
        return answer | {"content": FUNCTIONS[name](host, **call["input"])}
    except Exception as problem:  # The model can only mend a mistake that it is told of.
        return answer | {"content": f"Error: {problem}", "is_error": True}


def objection(reply: Json, host: Any) -> str | None:
    """Why a reply with no call cannot be taken as the answer, if it cannot."""
    if reply["stop_reason"] == "max_tokens":
        return "Your reply was cut off. Give a shorter one."
    tests = host.run_tests()  # "Done" is only the model's claim.
    if not tests["passed"]:
        return f"The tests still fail, so use the tools to fix the code.\n{tests['output']}"
    return None


def request(task: str, turns: list[list[Json]], limit: int) -> Json:
    """The most that fits in `limit` bytes. A turn goes whole, so no call loses its result."""
    while True:
        messages = [{"role": "user", "content": task}, *(each for turn in turns for each in turn)]
        body = {"system": SYSTEM, "messages": messages, "tools": TOOLS, "max_tokens": 4096}
        if len(json.dumps(body, ensure_ascii=False).encode()) <= limit or not turns:
            return body
        if len(turns) > 1:
            turns = turns[1:]
            continue
        blocks = turns[0][1]["content"]
        key = "text" if "text" in blocks[0] else "content"
        longest = max(blocks, key=lambda block: len(block[key]))
        if len(longest[key]) < 100:
            return body  # Nothing is left to cut, and the server will say so.
        longest[key] = longest[key][: len(longest[key]) // 2] + "\n[cut]"


def run_agent(task: str, host: Any) -> Json:
    turns: list[list[Json]] = []
    seen = []
    for _ in range(host.max_turns):
        reply = host.send(request(task, turns, host.max_request_bytes))
        blocks = reply["content"]
        calls = [block for block in blocks if block["type"] == "tool_use"]
        if calls:
            answers = [run_call(call, host) for call in calls]
        elif reason := objection(reply, host):
            answers = [{"type": "text", "text": reason}]
        else:
            text = "".join(block["text"] for block in blocks if block["type"] == "text")
            return {"stop": "done", "answer": text}
        # Every block goes back, thinking included, and one user message holds all the results.
        said = {"role": "assistant", "content": blocks}
        turns.append([said, {"role": "user", "content": answers}])
        # Ids are left out, because they are new each time.
        asked = [(call["name"], call["input"]) for call in calls]
        seen.append((asked, [each.get("content", each.get("text")) for each in answers]))
        if seen[-REPEATS:] == [seen[-1]] * REPEATS:
            return {"stop": "repeated", "answer": None}
    return {"stop": "max_turns", "answer": None}
