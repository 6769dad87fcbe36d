"""The ways of doing a task, and what came of each."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from agent_learning.labs.fix_tests.runner import Report, is_green
from agent_learning.lessons.workshop.study.task_file import HIDDEN, SOURCE, Files, Task, is_test
from agent_learning.lessons.workshop.study.values import run_showing_values
from agent_learning.messages import Refusal, printable, quoted
from agent_learning.wire import text_mode
from agent_learning.workshop import project
from agent_learning.workshop.host import Host, HTTPError, Json, LimitedSender, OutOfTurns, size
from agent_learning.workshop.program import NoAgent, Program

ATTEMPTS = 3
ONE_FILE = (
    f"You fix bugs. Reply with the whole corrected {SOURCE} in one code block, and nothing else."
)
ANY_FILE = (
    "You fix bugs. For each file that you change, reply with its name on a line, and then the "
    "whole corrected file in a code block."
)

Post = Callable[[Json], Json]
Runner = Callable[[Mapping[str, str]], Report]


@dataclass(frozen=True)
class Bench:
    """What every arm works with."""

    post: Post
    run: Runner
    agent: Program


@dataclass(frozen=True)
class Trial:
    arm: str
    task: str
    changed: dict[str, str]  # The files that the arm changed, as it left them.
    stop: str
    passes_shown: bool
    correct: bool  # It passes the hidden tests too.
    calls: int
    tokens_in: int
    tokens_out: int


def workflow(task: Task, bench: Bench, attempts: int) -> tuple[Files, str]:
    """Send every file and take the reply's code. While a test fails, send that too and go again."""
    files, failure = task.files, ""
    system = {"role": "system", "content": ONE_FILE if task.names_its_file else ANY_FILE}
    for _ in range(attempts):
        listed = "".join(f"\n\n{name}:\n```python\n{text}```" for name, text in files.items())
        body = {"messages": [system, {"role": "user", "content": task.prompt + listed + failure}]}
        if size(body) > task.max_request_bytes:
            return files, "too_large"
        text = bench.post(body)["choices"][0]["message"].get("content") or ""
        files = task.as_left({**files, **_files_in(text, task)}, with_hidden=False)
        if (tests := project.as_tests(bench.run(files)))["passed"]:
            break
        failure = f"\n\nThe tests fail.\n{tests['output']}"
    return files, "done"


def _files_in(text: str, task: Task) -> Files:
    if task.names_its_file:
        block = re.search(r"```\w*\n(.*?)```", text, re.DOTALL)
        return {SOURCE: block[1] if block else text}
    blocks = re.findall(r"([\w.-]+\.\w+)[`*:\s]*\n```\w*\n(.*?)```", text, re.DOTALL)
    return {name: code for name, code in blocks if name in task.files}


def agent(task: Task, bench: Bench) -> tuple[Files, str]:
    """Every edit is approved, nobody is there to ask, and no command can run."""
    failures: list[Refusal] = []

    def post(body: Json) -> Json:
        try:
            return bench.post(body)
        except Refusal as refusal:  # The server's failure ends the study, and is no score.
            failures.append(refusal)
            raise OutOfTurns from None

    with TemporaryDirectory() as name:
        project.write(folder := Path(name), task.files)
        host = Host(
            send=LimitedSender(post, task.max_turns, task.max_request_bytes),
            workspace=folder,
            approve=lambda question: True,
            run_tests=lambda: project.as_tests(bench.run(project.read(folder))),
            max_turns=task.max_turns,
            max_request_bytes=task.max_request_bytes,
        )
        stop = _ending(bench.agent, task, host)
        if failures:
            raise failures[0]
        return project.read(folder), stop


def _ending(program: Program, task: Task, host: Host) -> str:
    try:
        with redirect_stdout(sys.stderr):  # Standard output is the report's.
            value = program.run(task.prompt, host)
    except OutOfTurns:
        return "max_turns"
    except HTTPError:
        return "too_large"
    except NoAgent:
        raise
    except (Exception, SystemExit) as error:
        if isinstance(host.send, LimitedSender) and not host.send.sent:
            raise Refusal("host.raised", traceback=program.traceback(error)) from None
        return f"raised {type(error).__name__}"
    return str(value.get("stop")) if isinstance(value, dict) else "no stop"


def no_reasoning(task: Task, bench: Bench) -> tuple[Files, str]:
    """The agent in text mode, with the model told to act at once."""

    def post(body: Json) -> Json:
        return text_mode.with_calls(bench.post(text_mode.as_text(body, reasoning=False)), body)

    return agent(task, replace(bench, post=post))


ARMS: dict[str, Callable[[Task, Bench], tuple[Files, str]]] = {
    "one_request": partial(workflow, attempts=1),
    "retried": partial(workflow, attempts=ATTEMPTS),
    "agent": agent,
    "no_reasoning": no_reasoning,
}


def check_fair(task: Task, run: Runner) -> None:
    """A task that starts green, or cannot end so, measures nothing."""
    name, shown = quoted(task.name), run(task.files)
    if not shown["failed"]:
        raise Refusal("workshop/study.nothing_fails", task=name)
    if "def test_" not in task.hidden_tests:
        raise Refusal("workshop/study.no_hidden_test", task=name)
    if not task.fix:
        return
    holders = [p for p, text in task.files.items() if task.fix[0] in text and not is_test(p)]
    if len(task.fix) != 2 or len(holders) != 1:
        raise Refusal("workshop/study.bad_fix", task=name)
    fixed = {**task.files, holders[0]: task.files[holders[0]].replace(task.fix[0], task.fix[1])}
    if not is_green(report := run({**fixed, HIDDEN: task.hidden_tests})):
        output = printable(project.as_tests(report)["output"].partition("\n")[0])
        raise Refusal("workshop/study.fix_fails", task=name, output=output)


def trials(bench: Bench, arms: Sequence[str], tasks: Sequence[Task]) -> Iterator[Trial]:
    """One arm and then the next, so that a server can keep the start of the prompt cached."""
    for arm in arms:
        for task in tasks:
            yield _trial(arm, task, bench)


def _trial(arm: str, task: Task, bench: Bench) -> Trial:
    usages: list[Json] = []

    def counted(body: Json) -> Json:
        reply = bench.post(body)
        usages.append(reply.get("usage") or {})
        return reply

    run = partial(run_showing_values, bench.run) if task.show_values else bench.run
    left, stop = ARMS[arm](task, Bench(counted, run, bench.agent))
    passes_shown = is_green(bench.run(task.as_left(left, with_hidden=False)))
    return Trial(
        arm,
        task.name,
        {path: text for path, text in left.items() if text != task.files.get(path)},
        stop,
        passes_shown,
        correct=passes_shown and is_green(bench.run(task.as_left(left, with_hidden=True))),
        calls=len(usages),
        tokens_in=sum(usage.get("prompt_tokens", 0) for usage in usages),
        tokens_out=sum(usage.get("completion_tokens", 0) for usage in usages),
    )
