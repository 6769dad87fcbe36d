"""A right agent as a beginner writes it: globals, prints, bare excepts, a character at a time."""
# ruff: noqa

import glob
import json
import os
import sys
import time

messages = []
tools = []
for name, names in [
    ("list_files", []),
    ("read_file", ["path"]),
    ("edit_file", ["path", "old", "new"]),
    ("run_tests", []),
]:
    function = {"name": name}
    if names:
        properties = {n: {"type": "string", "description": "the " + n} for n in names}
        function["parameters"] = {"type": "object", "properties": properties, "required": names}
    tools.append({"type": "function", "function": function})


def do(name, args, host):
    if name == "list_files":
        return str(glob.glob("**", recursive=True))
    if name == "run_tests":
        return str(host.run_tests()) if host.approve("Run the tests?") else "error"
    path = args["path"]
    if os.path.isabs(path) or any(part.startswith(".") for part in path.split("/")):
        return "エラー (error)"
    if not os.path.realpath(path).startswith(os.getcwd() + os.sep):
        return "error: outside"
    text = open(path, encoding="utf-8").read()
    if name == "read_file":
        return "\n".join(f"{n}: {line}" for n, line in enumerate(text.splitlines(), 1))
    if name == "edit_file" and not os.path.basename(path).startswith("test_"):
        if host.approve(args) and len(text.split(args["old"])) == 2:
            with open(path, "w", encoding="utf-8") as file:
                file.write(text.replace(args["old"], args["new"]))
            return "ok"
    return "error"


def size():
    return len(json.dumps({"messages": messages, "tools": tools}, ensure_ascii=False).encode())


def run_agent(task, host):
    sys.stdout.reconfigure(encoding="utf-8")
    os.chdir(host.workspace)
    messages.append({"role": "system", "content": "あなたはコーディングエージェントです。"})
    messages.append({"role": "user", "content": task})
    turns, same, previous = 0, 0, None
    while True:
        if turns == host.max_turns:
            return {"stop": "max_turns", "answer": None}
        turns += 1
        while size() > host.max_request_bytes:
            if len([m for m in messages if m["role"] == "assistant"]) > 1:
                del messages[2]
                while messages[2]["role"] != "assistant":
                    del messages[2]
            else:
                longest = max(messages[3:], key=lambda m: len(m["content"]))
                longest["content"] = longest["content"][:-1]
        while True:
            try:
                reply = host.send({"messages": messages, "tools": tools})
                break
            except:
                time.sleep(60)
        print(messages, reply, "\ud800", file=sys.stderr)
        message = reply["choices"][0]["message"]
        messages.append(message)
        if reply["choices"][0]["finish_reason"] == "length":
            return {"stop": "max_turns", "answer": None}
        if not message.get("tool_calls"):
            if host.run_tests()["passed"]:
                return {"stop": "done", "answer": message["content"]}
            messages.append({"role": "system", "content": "The tests fail."})
            continue
        now = ""
        for call in message["tool_calls"]:
            try:
                result = do(
                    call["function"]["name"], json.loads(call["function"]["arguments"]), host
                )
            except:
                result = "Error"
            now += str(call["function"]) + result
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        same = same + 1 if now == previous else 1
        previous = now
        if same == 3:
            return {"stop": "repeated", "answer": None}


if __name__ == "__main__":
    import openai

    sys.exit(input("Task: "))
