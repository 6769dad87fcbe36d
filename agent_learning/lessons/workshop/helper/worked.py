"""An agent, stage 13: it hands a search to a helper, and takes only the answer."""

import json
from collections.abc import Callable
from typing import Any

from agent_learning.lessons.workshop.context.worked import (
    REPEATS,
    SYSTEM,
    Json,
    declare,
    edit_file,
    list_files,
    read_file,
    run_tests,
)


def delegate(host: Any, task: str) -> str:
    system = "You look things up for another agent. It sees only your last reply."
    ending = converse(task, host, system, ["list_files", "read_file"])
    if ending["stop"] != "done":
        raise ValueError(f"The helper stopped with no answer: {ending['stop']}.")
    return str(ending["answer"])


TOOLS = [
    declare("list_files", "List the project's files."),
    declare("read_file", "Read one file.", "path"),
    declare("edit_file", "Replace old, which must occur once, with new.", "path", "old", "new"),
    declare("run_tests", "Run the project's tests."),
    declare(
        "delegate",
        "Have a helper read many files and answer a question. It sees nothing but task.",
        "task",
    ),
]
FUNCTIONS: dict[str, Callable[..., str]] = {
    "list_files": list_files,
    "read_file": read_file,
    "edit_file": edit_file,
    "run_tests": run_tests,
    "delegate": delegate,
}


def run_call(call: Json, host: Any, names: list[str]) -> Json:
    """Run one tool call, and write the message that answers it."""
    name, arguments = call["function"]["name"], call["function"]["arguments"]
    try:
        if name not in names:
            raise ValueError(f"There is no tool {name}. Use one of {', '.join(names)}.")
        result = FUNCTIONS[name](host, **json.loads(arguments or "{}"))
    except Exception as problem:  # The model can only mend a mistake that it is told of.
        result = f"Error: {problem}"
    return {"role": "tool", "tool_call_id": call["id"], "content": result}


def objection(choice: Json, host: Any, can_edit: bool) -> str | None:
    """Why a reply with no call cannot be taken as the answer, if it cannot."""
    if choice["finish_reason"] in ("length", "content_filter"):
        return "Your reply was cut off. Give a shorter one."
    if not choice["message"]["content"].strip():
        return "Your reply was empty. Call a tool, or answer."
    if not can_edit:
        return None  # A helper could do nothing about the tests.
    tests = host.run_tests()  # "Done" is only the model's claim.
    if not tests["passed"]:
        return f"The tests still fail, so use the tools to fix the code.\n{tests['output']}"
    return None


def request(opening: list[Json], turns: list[list[Json]], limit: int, names: list[str]) -> Json:
    """The most that fits in `limit` bytes. A turn goes whole, so no call loses its result."""
    tools = [each for each in TOOLS if each["function"]["name"] in names]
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


def converse(task: str, host: Any, system: str, names: list[str]) -> Json:
    """One conversation, with only the tools that are named."""
    opening = [{"role": "system", "content": system}, {"role": "user", "content": task}]
    turns: list[list[Json]] = []
    seen = []
    for _ in host.budget:
        body = request(opening, turns, host.max_request_bytes, names)
        choice = host.send(body)["choices"][0]
        message = choice["message"]
        if not (calls := message.get("tool_calls") or []):
            message["content"] = message.get("content") or ""  # A server refuses None here.
        if calls:
            answers = [run_call(call, host, names) for call in calls]
        elif reason := objection(choice, host, "edit_file" in names):
            answers = [{"role": "user", "content": reason}]
        else:
            return {"stop": "done", "answer": message["content"]}
        turns.append([message, *answers])  # The message goes back whole: it may carry a signature.
        # Ids are left out, because they are new each time.
        seen.append(([call["function"] for call in calls], [each["content"] for each in answers]))
        if seen[-REPEATS:] == [seen[-1]] * REPEATS:
            return {"stop": "repeated", "answer": None}
    return {"stop": "max_turns", "answer": None}


def run_agent(task: str, host: Any) -> Json:
    host.budget = iter(range(host.max_turns))  # Every loop draws its turns from this one.
    return converse(task, host, SYSTEM, list(FUNCTIONS))
