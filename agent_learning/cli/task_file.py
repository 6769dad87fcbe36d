"""`--task FILE`. Only this flag runs a task's code: no artifact or recording that names it does."""

import sys
from collections.abc import Callable
from contextlib import chdir, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from agent_learning.cli import files, model_options
from agent_learning.files import textfile
from agent_learning.messages import Refusal
from agent_learning.task import Task, described

MAX_BYTES = 1024 * 1024


def load(path: str) -> Task:
    """Run the file and give its TASK."""
    if files.is_virtual() and not model_options.in_sandbox.get():
        raise Refusal("task.needs_sandbox")
    # It may import the files beside it, as under `python FILE`.
    if not files.is_virtual() and (folder := str(Path(path).absolute().parent)) not in sys.path:
        sys.path.append(folder)
    task = files.load(path, partial(_defined, path))
    tools = [replace(tool, run=partial(_aside, tool.run)) for tool in task.tools]
    return replace(task, tools=tools, check=partial(_aside, task.check))


def _defined(path: str, data: bytes) -> Task:
    if len(data) > MAX_BYTES:
        raise Refusal("input.too_big", limit=MAX_BYTES)
    source = textfile.decode_python(data)
    from agent_learning.execution.loader import load as load_module  # Slow to import.

    try:
        module = sys.modules["__task__"] = _aside(load_module, source, path, "__task__")
    except Refusal:
        raise
    except (Exception, SystemExit) as error:
        from agent_learning.execution.tracebacks import wide_character  # Slow to import.

        if advice := wide_character(error):
            raise Refusal("task.file_mistyped", error=described(error), advice=advice) from None
        raise Refusal("task.file_raised", error=described(error)) from None
    task = vars(module).get("TASK")
    if not isinstance(task, Task):
        raise Refusal("task.not_defined")
    return task


def _aside(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Whatever the file prints or changes folder to, the artifact goes where it was asked for."""
    with redirect_stdout(sys.stderr), chdir(Path.cwd()):
        return function(*args, **kwargs)
