"""A right agent as a class: JSON results, os.path, and old results blanked to make room."""

from __future__ import annotations

import copy
import fnmatch
import inspect
import json
import os
from collections import deque
from dataclasses import dataclass, field
from enum import StrEnum


class Stop(StrEnum):
    DONE = "done"
    MAX_TURNS = "max_turns"
    REPEATED = "repeated"


class Refused(Exception):
    pass


@dataclass
class Agent:
    host: object
    messages: list = field(default_factory=list)
    opened: set = field(default_factory=set)
    names = ("list_files", "read_file", "edit_file", "run_tests")

    def inside(self, path):
        root = os.path.realpath(self.host.workspace)
        full = os.path.realpath(os.path.join(root, path))  # noqa: PTH118
        if os.path.commonpath([root, full]) != root:
            raise Refused("outside")
        if any(part[0] == "." for part in os.path.relpath(full, root).split(os.sep)):  # noqa: PTH206
            raise Refused("hidden")
        return self.host.workspace / full

    def list_files(self):
        """Names every file."""
        found = []
        for folder, folders, files in os.walk(self.host.workspace):
            folders[:] = [name for name in folders if name[0] != "."]
            here = os.path.relpath(folder, self.host.workspace)
            found += [f"{here}/{name}" for name in files if name[0] != "."]
        return found

    def read_file(self, path):
        """Gives a file's text."""
        self.opened.add(self.inside(path))
        return self.inside(path).read_bytes().decode()

    def edit_file(self, path, old, new):
        """Changes a file that has been read."""
        file = self.inside(path)
        if file not in self.opened or fnmatch.fnmatch(file.name, "test_*.py"):
            raise Refused("not this file")
        before, found, after = file.read_bytes().decode().partition(old)
        if not found or old in after or not self.host.approve(f"Change {path}?"):
            raise Refused("not this edit")
        file.write_bytes((before + new + after).encode())
        return "changed"

    def run_tests(self):
        """Says whether the tests pass."""
        return self.host.run_tests()["passed"]

    def declarations(self):
        for name in self.names:
            method = getattr(self, name)
            parameters = {p: {"type": "string"} for p in inspect.signature(method).parameters}
            schema = {"type": "object", "properties": parameters, "additionalProperties": False}
            function = {"name": name, "description": method.__doc__.strip(), "parameters": schema}
            yield {"type": "function", "function": function}

    def dispatch(self, function):
        try:
            method = {name: getattr(self, name) for name in self.names}[function["name"]]
            return json.dumps({"value": method(**json.loads(function["arguments"]))})
        except Exception as problem:
            return json.dumps({"ERROR": repr(problem)})

    def body(self):
        messages = copy.deepcopy(self.messages)
        body = {"messages": messages, "tools": list(self.declarations()), "temperature": 0}
        last = max((i for i, m in enumerate(messages) if m["role"] == "assistant"), default=0)
        results = [(i, m) for i, m in enumerate(messages) if m["role"] == "tool"]

        def over():
            return len(json.dumps(body).encode()) > self.host.max_request_bytes

        for index, result in results:
            if index < last and over():
                result["content"] = "[removed to save room]"
        while over():
            for index, result in results:
                if index > last:
                    result["content"] = "…" + result["content"][len(result["content"]) // 10 :]
        return body

    def run(self, task):
        self.messages.append({"role": "developer", "content": "Help with this project. " * 400})
        self.messages.append({"role": "user", "content": [{"type": "text", "text": f"Do: {task}"}]})
        recent = deque(maxlen=3)
        for _ in range(self.host.max_turns):
            [choice] = self.host.send(self.body())["choices"]
            message = choice["message"]
            if choice["finish_reason"] == "length":
                continue
            self.messages.append({k: v for k, v in message.items() if v is not None})
            if not message.get("tool_calls"):
                if self.run_tests():
                    return Stop.DONE, message["content"].strip()
                self.messages.append({"role": "user", "content": "Not yet."})
                recent.clear()
                continue
            turn = []
            for call in message["tool_calls"]:
                result = self.dispatch(call["function"])
                turn.append((call["function"]["name"], call["function"]["arguments"], result))
                self.messages.append(
                    {"role": "tool", "tool_call_id": call["id"], "content": result}
                )
            recent.append(tuple(turn))
            if len(recent) == 3 and len(set(recent)) == 1:
                return Stop.REPEATED, None
        return Stop.MAX_TURNS, None


def run_agent(task, host):
    stop, answer = Agent(host).run(task)
    return {"stop": stop, "answer": answer, "turns": "not counted"}
