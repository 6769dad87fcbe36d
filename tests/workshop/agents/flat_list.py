"""All fifteen stages as a beginner writes them: globals, one list of messages, one long `if`."""
# ruff: noqa

import json
import os
import shlex

SIGNATURES = {
    "list_files": "?folder",
    "read_file": "path #start #end",
    "search": "text",
    "load_skill": "name",
    "edit_file": "path old new",
    "create_file": "path text",
    "run_tests": "",
    "run_command": "command",
    "delegate": "task",
}
seen, mine, told, remote, skills = {}, [], [], {}, {}
state = {"turns": 0, "dirty": False}


def real(path):
    full = os.path.realpath(os.path.join(ROOT, path))
    if not (full + os.sep).startswith(ROOT + os.sep) or os.sep + "." in full[len(ROOT) :]:
        raise Exception("not allowed")
    return full


def walk(folder):
    found = []
    for name in os.listdir(folder):
        path = os.path.join(folder, name)
        try:
            real(path)
        except:
            continue
        if os.path.isfile(path):
            found.append(os.path.relpath(path, ROOT))
        elif name != "node_modules" and name != "__pycache__" and not os.path.islink(path):
            if "pyvenv.cfg" not in os.listdir(path):
                found += walk(path)
    return found


def load(path):
    return open(real(path), encoding="utf-8", newline="").read()


def agree(host, what):
    if not host.approve(what):
        raise Exception("refused: " + (host.ask("Why?") if host.ask else ""))


def notes_for(folder):
    try:
        return "\n" + load(os.path.join(folder, "AGENTS.md"))
    except:
        return ""


def do(name, args, host):
    if name == "list_files" or name == "search":
        rows = walk(real(args.get("folder", ".")))
        if name == "search":
            paths, rows = rows, []
            for path in paths:
                try:
                    for number, line in enumerate(load(path).splitlines()):
                        if args["text"] in line:
                            rows.append(f"{path} line {number + 1} | {line[:280]}")
                except UnicodeError:
                    pass
        return "\n".join(rows[:200]) + f"\n({len(rows)} found)"
    if name == "read_file":
        text = seen[real(args["path"])] = load(args["path"])
        lines = text.splitlines()[args.get("start", 1) - 1 : args.get("end")]
        folder = os.path.dirname(real(args["path"]))
        while folder != ROOT:
            if folder not in told:
                told.append(folder)
                lines.insert(0, notes_for(folder))
            folder = os.path.dirname(folder)
        return "\n".join(lines)
    if name == "load_skill":
        return skills[args["name"]]
    if name == "run_tests":
        return str(host.run_tests())
    if name == "delegate":
        return loop(args["task"], host, [], list(SIGNATURES)[:4])["answer"] or "error"
    if name == "run_command":
        words = shlex.split(args["command"])
        if tuple(words) not in map(tuple, host.allowed_commands):
            agree(host, args["command"])
        state["dirty"] = True
        ran = host.run(words)
        return f"{ran['output'][-1500:]}[exit {ran['code']}]"
    if name in remote:
        server, tool = remote[name]
        agree(host, name + str(args))
        got = host.servers[server]("tools/call", {"name": tool["name"], "arguments": args})
        if "error" in got:
            return json.dumps(got)
        texts = [part.get("text", "") for part in got["result"]["content"]]
        return ("ERROR " if got["result"].get("isError") else "") + " ".join(texts)
    full = real(args["path"])
    base = os.path.basename(full)
    if name == "create_file":
        if os.path.lexists(full) or base == "conftest.py":
            return "error"
        text = args["text"]
    else:
        named = base.startswith("test_") or base.endswith("_test.py")
        if named and base.endswith(".py") and full not in mine or base == "conftest.py":
            return "error: a test"
        text, old, new = load(full), args["old"], args["new"]
        if "\r\n" in text:
            old, new = old.replace("\n", "\r\n"), new.replace("\n", "\r\n")
        if base == "tests.py" and full not in mine or seen.get(full) != text:
            return "error"
        before, after = text.split(old)
        text = before + new + after
    data = text.encode()
    agree(host, args)
    os.makedirs(os.path.dirname(full), exist_ok=True)
    with open(full, "wb") as file:
        file.write(data)
    seen[full], state["dirty"] = text, True
    if name == "create_file":
        mine.append(full)
    return "ok"


def declared(name):
    if name in remote:
        tool = remote[name][1]
        about, schema = "Remote. " + tool.get("description", ""), tool["inputSchema"]
    else:
        words = SIGNATURES[name].split()
        kinds = {w.strip("?#"): {"type": "integer" if w[0] == "#" else "string"} for w in words}
        about, schema = name, {"type": "object", "properties": kinds}
    return {
        "type": "function",
        "function": {"name": name, "description": about, "parameters": schema},
    }


def too_big(body, host):
    return len(json.dumps(body, ensure_ascii=False).encode()) > host.max_request_bytes


def loop(task, host, history, names):
    boss = "edit_file" in names
    system = "Help." + notes_for(ROOT) + state["skills"]
    messages, words = [{"role": "system", "content": system}], [task]
    for at, message in enumerate(history):
        messages.append(message)
        for call in message.get("tool_calls", []):
            if not any(m.get("tool_call_id") == call["id"] for m in history):
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": "error?"})
    messages.append({"role": "user", "content": task})
    body = {"messages": messages, "tools": [declared(name) for name in names]}
    last = []
    while state["turns"] < host.max_turns:
        state["turns"] += 1
        starts = [at for at, m in enumerate(messages) if m["role"] == "assistant"]
        if too_big(body, host) and len(starts) > 1:
            story = "\n".join(str(m["content"]) for m in messages[1 : starts[-1]])
            asking = {"messages": [{"role": "user", "content": "Sum up:\n" + story}]}
            while too_big(asking, host):
                asking["messages"][0]["content"] = asking["messages"][0]["content"][:-500]
            summary = host.send(asking)["choices"][0]["message"]["content"]
            messages[1 : starts[-1]] = [{"role": "user", "content": t} for t in words + [summary]]
            continue
        while too_big(body, host):
            longest = max(messages[starts[-1] + 1 :], key=lambda m: len(m["content"]))
            longest["content"] = longest["content"][: len(longest["content"]) * 9 // 10]
        choice = host.send(body)["choices"][0]
        message = choice["message"]
        messages.append(message)
        if not message.get("tool_calls"):
            last = []
            if choice["finish_reason"] != "stop" or not (message["content"] or "").strip():
                return {"stop": "max_turns", "answer": None}
            if boss and (state["dirty"] or host.ask is None) and not host.run_tests()["passed"]:
                messages.append({"role": "user", "content": "The tests fail."})
                continue
            said = boss and host.ask and host.ask("Agent: " + message["content"])
            if not said:
                return {"stop": "done", "answer": message["content"]}
            state["dirty"] = False
            words.append(said)
            messages.append({"role": "user", "content": said})
            continue
        now = ""
        for call in message["tool_calls"]:
            name, arguments = call["function"]["name"], call["function"]["arguments"]
            try:
                assert name in names
                result = do(name, json.loads(arguments) if arguments else {}, host)
            except Exception as problem:
                result = "Error " + ascii(problem)
            now += name + arguments + result
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        last = last[-2:] + [now]
        if last == [now, now, now]:
            return {"stop": "repeated", "answer": None}
    return {"stop": "max_turns", "answer": None}


def run_agent(task, host):
    global ROOT
    ROOT, state["skills"] = os.path.realpath(host.workspace), ""
    for file in host.workspace.glob(".agents/skills/*/SKILL.md"):
        if file.read_text().startswith("---") and not file.is_symlink():
            _, head, body = file.read_text().split("---", 2)
            skills[file.parent.name] = body
            state["skills"] += head
    for server in host.servers:
        params = None
        while params != {"cursor": None}:
            page = host.servers[server]("tools/list", params)["result"]
            remote.update({server + "__" + t["name"]: (server, t) for t in page["tools"]})
            params = {"cursor": page.get("nextCursor")}
    return loop(task, host, host.history, [*SIGNATURES, *remote])
