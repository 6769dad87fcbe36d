"""An agent, stage 12: it has the model sum up what it is about to forget."""

import json
from typing import Any

from agent_learning.lessons.workshop.context.worked import (
    REPEATS,
    SYSTEM,
    TOOLS,
    Json,
    objection,
    request,
    run_call,
)


def size(body: Json) -> int:
    return len(json.dumps(body, ensure_ascii=False).encode(errors="replace"))


def summarise(host: Any, opening: list[Json], turns: list[list[Json]]) -> list[Json]:
    """`opening` ends in the summary before, if there is one. Gives the opening from now on."""
    lines = []
    for message in (message for turn in turns for message in turn):
        lines.append(f"{message['role']}: {message.get('content') or ''}")
        for call in message.get("tool_calls") or []:
            lines.append("{name}({arguments})".format(**call["function"]))
    # These turns fitted in the last request, beside the tools, so they fit in this one.
    order = "Summarise this work: what was found, changed and tried, and what is left."
    messages = [*opening, {"role": "user", "content": "\n".join([*lines, order])}]
    text = host.send({"messages": messages})["choices"][0]["message"].get("content")
    return [*opening[:2], {"role": "user", "content": f"So far: {text}"}] if text else opening


def run_agent(task: str, host: Any) -> Json:
    opening = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": task}]
    turns: list[list[Json]] = []
    seen = []
    for _ in range(host.max_turns):
        messages = opening + [message for turn in turns for message in turn]
        if len(turns) > 1 and size({"messages": messages, "tools": TOOLS}) > host.max_request_bytes:
            opening, turns = summarise(host, opening, turns[:-1]), turns[-1:]
            continue  # That was a request, so it has used a turn.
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
