"""All fifteen stages with JSON results, hashes, an early summary and a helper on a short lead."""

import hashlib
import itertools
import json
import re
import shlex
from dataclasses import dataclass, field

TEXT, NUMBER = {"type": "string"}, {"type": ["integer", "null"]}
READERS = {
    "list_files": {"folder": TEXT},
    "search": {"text": TEXT, "ignore_case": {"type": "boolean"}},
    "read_file": {"path": TEXT, "start": NUMBER, "end": NUMBER},
}
WRITERS = {
    "edit_file": {"path": TEXT, "old": TEXT, "new": TEXT},
    "create_file": {"path": TEXT, "text": TEXT},
    "run_command": {"command": TEXT},
    "run_tests": {},
    "delegate": {"task": TEXT},
    "load_skill": {"name": TEXT},
}
TEST = re.compile(r"(test_.*|.*_test|tests|conftest)\.py")


class Spent(BaseException):
    pass


@dataclass
class World:
    host: object
    hashes: dict = field(default_factory=dict)
    made: set = field(default_factory=set)
    notes: dict = field(default_factory=dict)
    changes: int = 0
    sent: int = 0

    def send(self, body):
        if self.sent == self.host.max_turns:
            raise Spent
        self.sent += 1
        return self.host.send(body)["choices"][0]

    def place(self, path):
        root = self.host.workspace.resolve()
        relative = (root / path).resolve().relative_to(root)
        if re.search(r"(^|/)\.[^/]", relative.as_posix()):
            raise PermissionError(path)
        return root / relative

    def own(self, folder):
        for file in self.place(folder).rglob("*"):
            name = file.relative_to(self.host.workspace.resolve())
            foreign = {"node_modules", "__pycache__"} & set(name.parts)
            if not (foreign or any((each / "pyvenv.cfg").exists() for each in file.parents)):
                try:
                    if self.place(name).is_file():
                        yield name.as_posix()
                except (ValueError, OSError):
                    continue

    def allow(self, question):
        if not self.host.approve(question):
            raise PermissionError(self.host.ask and self.host.ask(f"You refused {question}. Why?"))

    def note(self, folder):
        try:
            self.notes.setdefault(folder, self.place(folder / "AGENTS.md").read_text("utf-8"))
        except (ValueError, OSError):
            return

    def skills(self):
        for file in sorted(self.host.workspace.glob(".agents/skills/*/SKILL.md")):
            if file.is_symlink():
                continue
            if found := re.fullmatch(r"---\n(.*?)\n---\n(.*)", file.read_text("utf-8"), re.S):
                head = dict(line.split(":", 1) for line in found[1].splitlines())
                yield head["name"].strip(), head["description"].strip(' "'), found[2]

    def write(self, file, data, question):
        self.allow(question)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        self.hashes[file] = hashlib.sha1(data).digest()
        self.changes += 1

    def list_files(self, folder="."):
        files = list(self.own(folder))
        return {"files": files[:100], "total": len(files)}

    def search(self, text):
        hits = []
        for path in self.own("."):
            data = self.place(path).read_bytes()
            if data.decode(errors="ignore").encode() == data:
                lines = zip(itertools.count(1), data.decode().splitlines())
                hits += [[path, number, line[:320]] for number, line in lines if text in line]
        return {"hits": hits[:100], "total": len(hits)}

    def read_file(self, path, start=None, end=None):
        file = self.place(path)
        self.hashes[file] = hashlib.sha1(data := file.read_bytes()).digest()
        for folder in file.parents:
            self.note(folder)
        return "".join(data.decode(errors="replace").splitlines(True)[(start or 1) - 1 : end])

    def edit_file(self, path, old, new):
        data = (file := self.place(path)).read_bytes()
        assert self.hashes.get(file) == hashlib.sha1(data).digest(), "read it"
        assert file in self.made or not TEST.fullmatch(file.name), "a test"
        old = old.encode() if old.encode() in data else old.encode().replace(b"\n", b"\r\n")
        assert data.count(old) == 1, "once"
        self.write(file, data.replace(old, new.encode()), f"the edit of {path}")

    def create_file(self, path, text):
        file = self.place(path)
        assert not file.exists() and file.name != "conftest.py"
        self.write(file, text.encode(), f"the new file {path}")
        self.made.add(file)

    def run_command(self, command):
        if (argv := shlex.split(command)) not in self.host.allowed_commands:
            self.allow(command)
        self.changes += 1
        ran = self.host.run(tuple(argv))
        return {"exit": ran["code"], "tail": ran["output"].splitlines()[-20:]}

    def run_tests(self):
        return self.host.run_tests()

    def load_skill(self, name):
        return next(body for each, _, body in self.skills() if each == name)

    def delegate(self, task):
        return chat(self, task, [], READERS, limit=4 if self.host.max_turns < 8 else 99)["answer"]

    def remote(self):
        for server, ask in self.host.servers.items():
            params = {}
            while params is not None:
                page = ask("tools/list", params)["result"]
                yield from ((f"{server}__{each['name']}", each) for each in page["tools"])
                params = {"cursor": page["nextCursor"]} if "nextCursor" in page else None

    def call(self, name, arguments):
        server, joined, tool = name.partition("__")
        if not joined:
            return getattr(self, name)(**arguments)
        self.allow(f"{name} {arguments}")
        got = self.host.servers[server]("tools/call", {"name": tool, "arguments": arguments})
        assert "result" in got and not got["result"].get("isError"), got
        return [part["text"] for part in got["result"]["content"] if "text" in part]


def size(body):
    return len(json.dumps(body, ensure_ascii=False).encode())


def chat(world, task, history, offered, limit=999):
    host, boss = world.host, "delegate" in offered
    schemas = {name: ("", {"type": "object", "properties": p}) for name, p in offered.items()}
    for name, each in world.remote() if boss else ():
        schemas[name] = each.get("description"), each["inputSchema"] | {"title": name}
    tools = [
        {"type": "function", "function": {"name": name, "description": about, "parameters": schema}}
        for name, (about, schema) in schemas.items()
    ]
    answers = {each.get("tool_call_id"): each for each in history}
    turns, said, summary, recent = [], [task], "", []
    for each in (each for each in history if each["role"] != "tool"):
        lost = {"role": "tool", "content": '{"error": "interrupted"}'}
        ids = [call["id"] for call in each.get("tool_calls") or ()]
        turns.append([each, *(answers.get(id) or lost | {"tool_call_id": id} for id in ids)])
    turns.append([{"role": "user", "content": task}])
    world.note(host.workspace.resolve())

    def body():
        skills = [each[:2] for each in world.skills()]
        system = f"Work here. {list(world.notes.values())} {skills} {summary}"
        kept = [{"role": "user", "content": text} for text in said if summary]
        rest = [message for turn in turns for message in turn]
        return {"messages": [{"role": "system", "content": system}, *kept, *rest], "tools": tools}

    for _ in range(limit):
        if len(turns) > 2 and size(body()) > host.max_request_bytes * 0.85:
            old, turns = turns[:-1], turns[-1:]
            asking = [{"role": "system", "content": f"Sum up. Before: {summary}"}]
            while size({"messages": [*asking, *itertools.chain(*old)]}) > host.max_request_bytes:
                old = old[1:]
            asking += [message for turn in old for message in turn]
            summary = world.send({"messages": asking})["message"]["content"]
        while size(body()) > host.max_request_bytes:
            if len(turns) > 1 and turns[0][0]["role"] == "assistant":
                old, turns = turns[0], turns[1:]
                asking = [{"role": "system", "content": f"Sum up. Before: {summary}"}, *old]
                summary = world.send({"messages": asking})["message"]["content"]
                continue
            for message in turns[-1][1:]:
                message["content"] = message["content"][: len(message["content"]) * 4 // 5]
        choice = world.send(body())
        turns.append(turn := [message := choice["message"]])
        for call in message.get("tool_calls") or ():
            name, arguments = call["function"]["name"], call["function"]["arguments"]
            try:
                assert name in schemas, "no such tool"
                result = {"value": world.call(name, json.loads(arguments or "{}"))}
            except Exception as problem:
                result = {"error": repr(problem)}
            text = json.dumps(result, ensure_ascii=False)
            turn.append({"role": "tool", "tool_call_id": call["id"], "content": text})
        if turn[1:]:
            calls = [call["function"] for call in message["tool_calls"]]
            recent = [*recent[-2:], (calls, [each["content"] for each in turn[1:]])]
            if recent.count(recent[-1]) == 3:
                return {"stop": "repeated", "answer": None}
        elif choice["finish_reason"] != "stop" or not (message["content"] or "").strip():
            turns.pop()
        elif boss and (world.changes or not host.ask) and not host.run_tests()["passed"]:
            turn.append({"role": "user", "content": "Not yet."})
        elif boss and host.ask and (words := host.ask(message["content"])):
            said.append(words)
            turn.append({"role": "user", "content": words})
            world.changes, recent = 0, []
        else:
            return {"stop": "done", "answer": message["content"]}
    return {"stop": "max_turns", "answer": None}


def run_agent(task, host):
    try:
        return chat(World(host), task, host.history, READERS | WRITERS)
    except Spent:
        return {"stop": "max_turns", "answer": None}
