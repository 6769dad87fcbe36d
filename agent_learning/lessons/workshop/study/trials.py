"""The two ways of making a repair, and what came of each."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from agent_learning.labs.fix_tests.runner import Report, is_green
from agent_learning.lessons.workshop.context import worked as stage7
from agent_learning.lessons.workshop.study.repairs import SOURCE, Repair
from agent_learning.workshop import project
from agent_learning.workshop.host import Host, Json, LimitedSender

MAX_TURNS = 8
ONE_REQUEST_SYSTEM = (
    f"You fix bugs. Reply with the whole corrected {SOURCE} in one code block, and nothing else."
)

Post = Callable[[Json], Json]
Runner = Callable[[Mapping[str, str]], Report]


@dataclass(frozen=True)
class Trial:
    arm: str
    function: str
    source: str  # The file as the arm left it.
    stop: str
    passes_shown: bool
    correct: bool  # It passes the hidden tests too.
    tools: list[str]
    calls: int
    tokens_in: int
    tokens_out: int


def one_request(repair: Repair, post: Post, run: Runner) -> tuple[str, str]:
    """A fixed workflow: send every file, and take the first code block as the new source."""
    files = "".join(f"\n\n{name}:\n```python\n{text}```" for name, text in repair.files().items())
    system = {"role": "system", "content": ONE_REQUEST_SYSTEM}
    reply = post({"messages": [system, {"role": "user", "content": repair.task + files}]})
    text = reply["choices"][0]["message"].get("content") or ""
    block = re.search(r"```\w*\n(.*?)```", text, re.DOTALL)
    return block[1] if block else text, "done"


def agent(repair: Repair, post: Post, run: Runner) -> tuple[str, str]:
    """The worked agent as it is after stage 7, with every edit approved."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        project.write(folder, repair.files())
        host = Host(
            send=LimitedSender(post, MAX_TURNS),
            workspace=folder,
            approve=lambda question: True,
            run_tests=lambda: project.as_tests(run(project.read(folder))),
            max_turns=MAX_TURNS,
        )
        stop = stage7.run_agent(repair.task, host)["stop"]
        return project.read(folder)[SOURCE], stop


ARMS = {"one_request": one_request, "agent": agent}


def trials(post: Post, run: Runner, asked: Sequence[Repair]) -> Iterator[Trial]:
    """One arm and then the other, so that a server can keep the start of the prompt cached."""
    for arm in ARMS:
        for repair in asked:
            yield _trial(arm, repair, post, run)


def _trial(arm: str, repair: Repair, post: Post, run: Runner) -> Trial:
    replies: list[Json] = []

    def counted(body: Json) -> Json:
        replies.append(post(body))
        return replies[-1]

    source, stop = ARMS[arm](repair, counted, run)
    messages = [reply["choices"][0]["message"] for reply in replies]
    usages = [reply.get("usage") or {} for reply in replies]
    return Trial(
        arm,
        repair.function,
        source,
        stop,
        passes_shown=is_green(run(repair.files(source))),
        correct=is_green(run(repair.files(source, with_hidden=True))),
        tools=[call["function"]["name"] for m in messages for call in m.get("tool_calls") or []],
        calls=len(replies),
        tokens_in=sum(usage.get("prompt_tokens", 0) for usage in usages),
        tokens_out=sum(usage.get("completion_tokens", 0) for usage in usages),
    )
