"""An agent, stage 11: it runs the commands that the person allows."""

import shlex
from collections.abc import Callable
from typing import Any

from agent_learning.lessons.workshop.context.worked import (
    declare,
    edit_file,
    list_files,
    read_file,
    run_tests,
)


def run_command(host: Any, command: str) -> str:
    if not (argv := shlex.split(command)):
        raise ValueError("The command is empty.")
    # The person reads what will run, which is the words and not the model's spelling of them.
    if argv not in host.allowed_commands and not host.approve(f"Run {shlex.join(argv)}"):
        raise ValueError("The user refused this command.")
    ran = host.run(argv)
    cut = "[cut to its end]\n" if len(ran["output"]) > 4000 else ""
    return f"Exit code {ran['code']}.\n{cut}{ran['output'][-4000:]}"


TOOLS = [
    declare("list_files", "List the project's files."),
    declare("read_file", "Read one file.", "path"),
    declare("edit_file", "Replace old, which must occur once, with new.", "path", "old", "new"),
    declare("run_tests", "Run the project's tests."),
    declare(
        "run_command",
        "Run one program, such as git diff. There is no shell, so no pipes, wildcards or &&.",
        "command",
    ),
]
FUNCTIONS: dict[str, Callable[..., str]] = {
    "list_files": list_files,
    "read_file": read_file,
    "edit_file": edit_file,
    "run_tests": run_tests,
    "run_command": run_command,
}
