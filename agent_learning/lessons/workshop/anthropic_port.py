"""The agent of stage 7 on Anthropic's Messages. The tools and their limits are unchanged."""

import json
from typing import Any

from agent_learning.lessons.workshop.context.worked import FUNCTIONS, REPEATS, SYSTEM, TOOLS, Json


def declare(name: str, description: str, *parameters: str) -> Json:
    """All that the model knows of a tool. Every parameter here is a required string."""
    properties = {parameter: {"type": "string"} for parameter in parameters}
    schema = {"type": "object", "properties": properties, "required": list(parameters)}
    return {"name": name, "description": description, "input_schema": schema}


def run_call(call: Json, host: Any) -> Json:
    """Run one tool call, and write the block that answers it."""
    name, answer = call["name"], {"type": "tool_result", "tool_use_id": call["id"]}
    try:
        if name not in FUNCTIONS:
            raise ValueError(f"There is no tool {name}. Use one of {', '.join(FUNCTIONS)}.")
        return answer | {"content": FUNCTIONS[name](host, **call["input"])}
    except Exception as problem:  # The model can only mend a mistake that it is told of.
        return answer | {"content": f"Error: {problem}", "is_error": True}


def text_of(reply: Json) -> str:
    return "".join(block["text"] for block in reply["content"] if block["type"] == "text")


def objection(reply: Json, host: Any) -> str | None:
    """Why a reply with no call cannot be taken as the answer, if it cannot."""
    if reply["stop_reason"] in ("max_tokens", "refusal"):
        return "Your reply was cut off. Give a shorter one."
    if not text_of(reply).strip():
        return "Your reply was empty. Call a tool, or answer."
    tests = host.run_tests()  # "Done" is only the model's claim.
    if not tests["passed"]:
        return f"The tests still fail, so use the tools to fix the code.\n{tests['output']}"
    return None


def drop_oldest(turns: list[list[Json]]) -> None:
    """A thinking block is good only while all that came before it is unchanged."""
    del turns[0]
    for said, _ in turns:
        blocks = [block for block in said["content"] if "thinking" not in block["type"]]
        said["content"] = blocks or [{"type": "text", "text": "(no reply)"}]


def request(task: str, turns: list[list[Json]], limit: int) -> Json:
    """The most that fits in `limit` bytes. A turn goes whole, so no call loses its result."""
    while True:
        messages = [{"role": "user", "content": task}, *(each for turn in turns for each in turn)]
        body = {"system": SYSTEM, "messages": messages, "tools": TOOLS, "max_tokens": 4096}
        if len(json.dumps(body, ensure_ascii=False).encode(errors="replace")) <= limit or not turns:
            return body
        if len(turns) > 1:
            drop_oldest(turns)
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
        blocks = reply["content"] or [{"type": "text", "text": "(no reply)"}]
        calls = [block for block in blocks if block["type"] == "tool_use"]
        if calls:
            answers = [run_call(call, host) for call in calls]
        elif reason := objection(reply, host):
            answers = [{"type": "text", "text": reason}]
        else:
            return {"stop": "done", "answer": text_of(reply)}
        # Every block goes back, thinking included, and one user message holds all the results.
        said = {"role": "assistant", "content": blocks}
        turns.append([said, {"role": "user", "content": answers}])
        # Ids are left out, because they are new each time.
        asked = [(call["name"], call["input"]) for call in calls]
        seen.append((asked, [each.get("content", each.get("text")) for each in answers]))
        if seen[-REPEATS:] == [seen[-1]] * REPEATS:
            return {"stop": "repeated", "answer": None}
    return {"stop": "max_turns", "answer": None}
