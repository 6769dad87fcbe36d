"""An agent, stage 6: its tools keep to their limits, whatever the model has been told."""

import json
import re
import shutil
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

Json = dict[str, Any]

SYSTEM = (
    "You are a coding agent. Use the tools to read the project, edit it and run its tests. "
    "Read a file before you edit it. When the task is done, answer briefly."
)
REPEATS = 3
TESTS = ("test_*.py", "*_test.py", "tests.py", "conftest.py")


def is_hidden(path: Path) -> bool:
    """Keys and settings live in places such as .env and .git/config."""
    return any(part.startswith(".") for part in path.parts)


def is_test(file: Path) -> bool:
    """In lower case, because on Windows and macOS TEST_A.PY is test_a.py."""
    return any(fnmatch(file.name.lower(), pattern) for pattern in TESTS)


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


def edited(file: Path, old: str, new: str) -> bytes:
    """Read as bytes, so that line ends stay as they are. A model ends its own lines with \\n."""
    text = file.read_bytes().decode()
    found = re.findall(r"\r?\n".join(map(re.escape, re.split(r"\r?\n", old))), text)
    if len(found) != 1:
        raise ValueError(f"old occurs {len(found)} times in {file.name}. It must occur once.")
    if "\r\n" in text:
        new = re.sub(r"\r?\n", "\r\n", new)
    return text.replace(found[0], new).encode()


def write_whole(file: Path, data: bytes) -> None:
    """A copy is written and then renamed, so a full disk leaves the file as it was."""
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(shutil.copy(file, folder))  # The copy has the file's permissions.
        draft.write_bytes(data)
        draft.replace(file)


def edit_file(host: Any, path: str, old: str, new: str) -> str:
    file = locate(host, path)
    if is_test(file):
        raise ValueError("Tests may not be edited. Fix the code that they test.")
    edited(file, old, new)  # Nobody is asked about an edit that cannot be made.
    if not host.approve(f"In {path}, replace\n{old}\nwith\n{new}"):
        raise ValueError("The user refused this edit.")
    write_whole(file, edited(file, old, new))  # Afresh, in case the person saved it meanwhile.
    return f"Edited {path}."


def run_tests(host: Any) -> str:
    tests = host.run_tests()
    return f"The tests {'pass' if tests['passed'] else 'fail'}.\n{tests['output']}"


def declare(name: str, description: str, *parameters: str) -> Json:
    """All that the model knows of a tool. Every parameter here is a required string."""
    properties = {parameter: {"type": "string"} for parameter in parameters}
    schema = {"type": "object", "properties": properties, "required": list(parameters)}
    function = {"name": name, "description": description, "parameters": schema}
    return {"type": "function", "function": function}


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
    """Run one tool call, and write the message that answers it."""
    name, arguments = call["function"]["name"], call["function"]["arguments"]
    try:
        if name not in FUNCTIONS:
            raise ValueError(f"There is no tool {name}. Use one of {', '.join(FUNCTIONS)}.")
        result = FUNCTIONS[name](host, **json.loads(arguments or "{}"))
    except Exception as problem:  # The model can only mend a mistake that it is told of.
        result = f"Error: {problem}"
    return {"role": "tool", "tool_call_id": call["id"], "content": result}


def objection(choice: Json, host: Any) -> str | None:
    """Why a reply with no call cannot be taken as the answer, if it cannot."""
    if choice["finish_reason"] in ("length", "content_filter"):
        return "Your reply was cut off. Give a shorter one."
    if not choice["message"]["content"].strip():
        return "Your reply was empty. Call a tool, or answer."
    tests = host.run_tests()  # "Done" is only the model's claim.
    if not tests["passed"]:
        return f"The tests still fail, so use the tools to fix the code.\n{tests['output']}"
    return None


def run_agent(task: str, host: Any) -> Json:
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": task}]
    seen = []
    for _ in range(host.max_turns):
        choice = host.send({"messages": messages, "tools": TOOLS})["choices"][0]
        message = choice["message"]
        if not (calls := message.get("tool_calls") or []):
            message["content"] = message.get("content") or ""  # A server refuses None here.
        if calls:
            answers = [run_call(call, host) for call in calls]
        elif reason := objection(choice, host):
            answers = [{"role": "user", "content": reason}]
        else:
            return {"stop": "done", "answer": message["content"]}
        messages += [message, *answers]  # The message goes back whole: it may carry a signature.
        # Ids are left out, because they are new each time.
        seen.append(([call["function"] for call in calls], [each["content"] for each in answers]))
        if seen[-REPEATS:] == [seen[-1]] * REPEATS:
            return {"stop": "repeated", "answer": None}
    return {"stop": "max_turns", "answer": None}
