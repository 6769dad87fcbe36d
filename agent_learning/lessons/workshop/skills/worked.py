"""An agent, stage 14: it follows the project's instructions, and loads skills on demand."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from agent_learning.lessons.workshop.context.worked import (
    REPEATS,
    SYSTEM,
    Json,
    declare,
    edit_file,
    list_files,
    locate,
    objection,
    request,
    run_call,
    run_tests,
)


def instructions_in(host: Any, folder: Path) -> str:
    path = (folder / "AGENTS.md").relative_to(host.workspace.resolve()).as_posix()
    try:  # Through `locate`, because this file may be a link to a secret.
        return f"\n\nInstructions in {path}:\n{locate(host, path).read_text('utf-8-sig')}"
    except ValueError:
        return ""


def skills_in(root: Path) -> dict[str, tuple[str, str]]:
    """The description and body of each skill. Its name is its folder's."""
    skills = {}
    for file in sorted(root.glob(".agents/skills/*/SKILL.md")):
        if not (file.resolve().is_relative_to(root) and file.resolve().name == file.name):
            continue
        parts = re.split(r"(?m)^---[ \t]*$", file.read_text("utf-8-sig", "replace"), maxsplit=2)
        # In YAML a value goes on over the indented lines below it.
        if len(parts) == 3 and (found := re.search(r"(?m)^description:(.*(\n\s.*)*)", parts[1])):
            skills[file.parent.name] = " ".join(found[1].split()).lstrip(">|- "), parts[2]
    return skills


def load_skill(host: Any, name: str) -> str:
    if name not in host.skills:  # The name is looked up, and never made into a path.
        raise ValueError(f"There is no skill {name}.")
    return str(host.skills[name][1])


def read_file(host: Any, path: str) -> str:
    file = locate(host, path)
    text, instructions = file.read_text(encoding="utf-8"), ""
    for folder in reversed(file.parents):
        if folder.is_relative_to(host.workspace.resolve()) and folder not in host.visited:
            host.visited.add(folder)
            instructions += instructions_in(host, folder)
    # They go first, because it is the end of a long result that gets cut.
    return f"{instructions}\n\n{path}:\n{text}" if instructions else text


TOOLS = [
    declare("list_files", "List the project's files."),
    declare("read_file", "Read one file.", "path"),
    declare("edit_file", "Replace old, which must occur once, with new.", "path", "old", "new"),
    declare("run_tests", "Run the project's tests."),
    declare("load_skill", "Get a skill's instructions, when it fits the task.", "name"),
]
FUNCTIONS: dict[str, Callable[..., str]] = {
    "list_files": list_files,
    "read_file": read_file,
    "edit_file": edit_file,
    "run_tests": run_tests,
    "load_skill": load_skill,
}


def run_agent(task: str, host: Any) -> Json:
    root = host.workspace.resolve()
    host.skills, host.visited = skills_in(root), {root}
    system = SYSTEM + instructions_in(host, root)
    system += "".join(f"\nSkill {name}: {about}" for name, (about, _) in host.skills.items())
    opening = [{"role": "system", "content": system}, {"role": "user", "content": task}]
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
