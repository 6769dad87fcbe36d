"""An agent, stage 10: it talks with the person, and goes on from an earlier run."""

import json
from typing import Any

from agent_learning.lessons.workshop.context.worked import (
    REPEATS,
    SYSTEM,
    TOOLS,
    Json,
    edited,
    is_test,
    locate,
    run_call,
    write_whole,
)


def edit_file(host: Any, path: str, old: str, new: str) -> str:
    file = locate(host, path)
    if is_test(file):
        raise ValueError("Tests may not be edited. Fix the code that they test.")
    edited(file, old, new)  # Nobody is asked about an edit that cannot be made.
    if not host.approve(f"In {path}, replace\n{old}\nwith\n{new}"):
        why = host.ask("Why not? What should I do instead?") if host.ask else ""
        raise ValueError(f"The user refused this edit. {why}")
    write_whole(file, edited(file, old, new))  # Afresh, in case the person saved it meanwhile.
    host.changed = True
    return f"Edited {path}."


def objection(choice: Json, host: Any) -> str | None:
    """Why a reply with no call cannot be taken as the answer, if it cannot."""
    if choice["finish_reason"] in ("length", "content_filter"):
        return "Your reply was cut off. Give a shorter one."
    if not choice["message"]["content"].strip():
        return "Your reply was empty. Call a tool, or answer."
    if host.ask and not host.changed:
        return None  # It answers a question, and claims no repair.
    tests = host.run_tests()  # "Done" is only the model's claim.
    if not tests["passed"]:
        return f"The tests still fail, so use the tools to fix the code.\n{tests['output']}"
    return None


def request(opening: list[Json], turns: list[list[Json]], limit: int) -> Json:
    """The most that fits in `limit` bytes. A turn goes whole, so no call loses its result."""
    while True:
        messages = opening + [message for turn in turns for message in turn]
        body = {"messages": messages, "tools": TOOLS}
        if len(json.dumps(body, ensure_ascii=False).encode(errors="replace")) <= limit:
            return body
        if len(turns) > 1:
            if turns[0][0]["role"] == "user":  # The person's words are never dropped.
                opening = opening + turns[0]
            turns = turns[1:]
            continue
        longest = max(
            turns[0][1:], default={"content": ""}, key=lambda answer: len(answer["content"])
        )
        if len(longest["content"]) < 100:
            return body  # Nothing is left to cut, and the server will say so.
        longest["content"] = longest["content"][: len(longest["content"]) // 2] + "\n[cut]"


def turns_of(history: list[Json]) -> list[list[Json]]:
    """A call with no result may have run before the interruption, so it must not run again."""
    lost = {"role": "tool", "content": "Error: interrupted. It may or may not have taken effect."}
    results = {each["tool_call_id"]: each for each in history if each["role"] == "tool"}
    turns = []
    for message in history:
        if message["role"] != "tool":
            ids = [call["id"] for call in message.get("tool_calls") or []]
            turns.append([message, *(results.get(id, lost | {"tool_call_id": id}) for id in ids)])
    return turns


def run_agent(task: str, host: Any) -> Json:
    opening = [{"role": "system", "content": SYSTEM}]
    turns = [*turns_of(host.history), [{"role": "user", "content": task}]]
    host.changed = False  # Since the person last spoke.
    seen: list[object] = []
    for _ in range(host.max_turns):
        choice = host.send(request(opening, turns, host.max_request_bytes))["choices"][0]
        message = choice["message"]
        if not (calls := message.get("tool_calls") or []):
            message["content"] = message.get("content") or ""  # A server refuses None here.
        if calls:
            answers = [run_call(call, host) for call in calls]
        elif reason := objection(choice, host):
            answers = [{"role": "user", "content": reason}]
        elif host.ask and (words := host.ask(message["content"])):
            turns += [[message], [{"role": "user", "content": words}]]
            host.changed, seen = False, []
            continue
        else:
            return {"stop": "done", "answer": message["content"]}
        turns.append([message, *answers])  # The message goes back whole: it may carry a signature.
        # Ids are left out, because they are new each time.
        seen.append(([call["function"] for call in calls], [each["content"] for each in answers]))
        if seen[-REPEATS:] == [seen[-1]] * REPEATS:
            return {"stop": "repeated", "answer": None}
    return {"stop": "max_turns", "answer": None}
