"""An agent, stage 9: it creates files, and edits none that it has not seen as it is."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from agent_learning.lessons.workshop.context.worked import (
    REPEATS,
    SYSTEM,
    Json,
    declare,
    edited,
    is_hidden,
    is_test,
    list_files,
    objection,
    request,
    run_call,
    run_tests,
    write_whole,
)


def resolve(host: Any, path: str) -> Path:
    """Where a path leads. It is resolved first, so its spelling cannot matter."""
    root: Path = host.workspace.resolve()
    place = (root / path).resolve()
    if not place.is_relative_to(root):
        raise ValueError(f"{path} is outside the project.")
    if is_hidden(place.relative_to(root)):
        raise ValueError(f"{path} is private.")
    return place


def locate(host: Any, path: str) -> Path:
    if not (file := resolve(host, path)).is_file():
        raise ValueError(f"There is no file {path}.")
    return file


def read_file(host: Any, path: str) -> str:
    file = locate(host, path)
    text = file.read_text(encoding="utf-8")
    host.known[file] = file.read_bytes()
    return text


def edit_file(host: Any, path: str, old: str, new: str) -> str:
    file = locate(host, path)
    if is_test(file) and file not in host.created:
        raise ValueError("Tests may not be edited. Fix the code that they test.")
    if file.read_bytes() != host.known.get(file):
        raise ValueError(f"You have not read {path} as it is now. Read it first.")
    edited(file, old, new)  # Nobody is asked about an edit that cannot be made.
    if not host.approve(f"In {path}, replace\n{old}\nwith\n{new}"):
        raise ValueError("The user refused this edit.")
    write_whole(file, edited(file, old, new))  # Afresh, in case the person saved it meanwhile.
    host.known[file] = file.read_bytes()
    return f"Edited {path}."


def create_file(host: Any, path: str, text: str) -> str:
    file, data = resolve(host, path), text.encode()
    if file.exists():
        raise ValueError(f"{path} exists. Read it, and use edit_file.")
    if file.name.lower() == "conftest.py":
        raise ValueError("conftest.py decides how tests run, so it may not be created.")
    if not host.approve(f"Create {path}, holding\n{text}"):
        raise ValueError("The user refused this file.")
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("xb") as stream:  # "x" fails if the file has appeared meanwhile.
        stream.write(data)
    host.known[file] = data
    host.created.add(file)
    return f"Created {path}."


TOOLS = [
    declare("list_files", "List the project's files."),
    declare("read_file", "Read one file.", "path"),
    declare("edit_file", "Replace old, which must occur once, with new.", "path", "old", "new"),
    declare("run_tests", "Run the project's tests."),
    declare("create_file", "Make a new file, and any missing folders.", "path", "text"),
]
FUNCTIONS: dict[str, Callable[..., str]] = {
    "list_files": list_files,
    "read_file": read_file,
    "edit_file": edit_file,
    "run_tests": run_tests,
    "create_file": create_file,
}


def run_agent(task: str, host: Any) -> Json:
    host.known = {}  # The bytes of each file, as the model last saw them.
    host.created = set()
    opening = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": task}]
    turns: list[list[Json]] = []
    seen = []
    for _ in range(host.max_turns):
        choice = host.send(request(opening, turns, host.max_request_bytes))["choices"][0]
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
