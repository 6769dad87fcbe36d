"""Both labs, one move at a time. Each call plays again from the start, so none keeps any state.

Only the course's own scripted edits are run here. A real model goes through the command line.
"""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypedDict

from agent_learning import strict_json
from agent_learning.labs.fix_tests import record as session_record
from agent_learning.labs.fix_tests.loop import Session, Settings, Stop
from agent_learning.labs.fix_tests.model import Turn
from agent_learning.labs.fix_tests.policies import ScriptedModel as ScriptedCoder
from agent_learning.labs.fix_tests.timeline import Span, timeline
from agent_learning.labs.limits import checked_budget, checked_text
from agent_learning.labs.react import record as chat_record
from agent_learning.labs.react.inputs import checked_reply, new_chat
from agent_learning.labs.react.loop import Iteration
from agent_learning.labs.react.scripted import Replies, ScriptedModel
from agent_learning.messages import Message, language
from agent_learning.view import call_text

__all__ = ["fix_tests", "react"]


class CodingSettings(TypedDict):
    max_turns: int
    verify: bool
    detect_repeats: bool
    race: bool


class ChatSettings(TypedDict):
    max_iterations: int
    react: bool
    naive: bool
    style: str | None


@dataclass(frozen=True)
class CallView:
    call: str
    ok: bool
    summary: Message | str
    more: str


@dataclass(frozen=True)
class TurnView:
    text: Message | str
    calls: list[CallView]
    messages: list[dict[str, str]]


@dataclass(frozen=True)
class Edit:
    path: str
    old: str
    new: str


@dataclass(frozen=True)
class Played:
    turns: list[TurnView]
    waiting: Edit | None
    stop: Stop | None
    testsPassed: bool
    timeline: list[Span]
    artifact: str
    command: str | None  # None once the learner has stepped in, which no command repeats
    name: Message | str  # what the notebook lists the artifact under


@dataclass(frozen=True)
class ChatView:
    question: str
    answer: str | None
    stop: Literal["finished", "max_iterations"] | None
    iterations: list[Iteration]
    exchanges: list[tuple[str, str]]
    nextPrompt: str | None
    artifact: str
    replies: str | None
    command: str


class _Undecided(Exception):
    """An edit is waiting for the learner's approval."""


def fix_tests(
    policy: str,
    settings: CodingSettings,
    turns: int,
    approvals: Sequence[bool] | None = None,
    instructions: Sequence[tuple[int, str]] = (),
    interrupted: bool = False,
) -> Played:
    """Play up to `turns` turns. Each instruction comes with the number of the turn it follows."""
    checked_budget("max_turns", settings["max_turns"])
    session, model = Session(Settings(**settings)), ScriptedCoder(policy)
    answers = list(approvals or ())
    waiting: list[Edit] = []

    def approve(path: str, old: str, new: str) -> bool:
        if answers:
            return answers.pop(0)
        waiting.append(Edit(path, old, new))
        session.turns.pop()
        raise _Undecided

    if approvals is not None:
        session.workspace.approve = approve
    with suppress(_Undecided):
        while session.stop is None and len(session.turns) < turns:
            session.step(model.reply(session.turns))
            for after, text in instructions:
                if after == len(session.turns):
                    session.instruct(checked_text("instruction", text))
    if interrupted and session.stop is None:
        session.stop = "interrupted"

    document = session_record.artifact(session, model.evidence)
    flags = {**_changed(session.settings), "approve": approvals is not None}
    command = _command(["fix-tests", "--policy", policy], flags)
    steered = bool(instructions) or session.stop == "interrupted" or False in (approvals or ())
    settings_text = command[command.index("--policy") :]
    return Played(
        turns=[shown_turn(turn) for turn in session.turns],
        waiting=waiting[0] if waiting else None,
        stop=session.stop,
        testsPassed=document["tests_passed"],
        timeline=timeline(session),
        artifact=strict_json.dumps(document),
        command=None if steered else command,
        name=Message("lab_page.steered", settings=settings_text) if steered else command,
    )


def react(question: str, settings: ChatSettings, replies: Sequence[str] | None = None) -> ChatView:
    """The scripted model's whole chat, or else the learner's replies and the next prompt."""
    chat = new_chat(_worded(question), **settings)
    flags = {**_changed(chat.settings), "no_react": not chat.settings.react}
    if replies is None:
        evidence = ScriptedModel().evidence
        chat.drive(ScriptedModel())
    else:
        evidence = Replies(replies).evidence
        flags["replies"] = "replies.json"
        for reply in replies:
            if chat.stop is None:
                chat.step(checked_reply(reply))
    return ChatView(
        question=chat.question,
        answer=chat.answer,
        stop=chat.stop,
        iterations=chat.iterations,
        exchanges=chat.exchanges,
        nextPrompt=None if chat.stop else chat.prompt(),
        artifact=strict_json.dumps(chat_record.artifact(chat, evidence)),
        replies=None if replies is None else strict_json.dumps(replies),
        command=_command(["react", chat.question], flags),
    )


def shown_turn(turn: Turn) -> TurnView:
    calls = [
        CallView(
            call_text(e["action"]),
            e["observation"]["ok"],
            **session_record.readable(e["observation"]),
        )
        for e in turn.events
    ]
    return TurnView(session_record.spoken(turn.text), calls, turn.messages)


def _worded(question: str) -> str:
    """The question alone picks the chat's language, so a bare sum is asked in the page's."""
    is_bare = re.search(r"\d", question) and not re.search(r"[^\W\dxXｘ²³ー]", question)
    if is_bare and language.get() == "ja":
        return question.strip().rstrip("=＝?？。 \u3000") + " は？"
    return question


def _changed(settings: Any) -> dict[str, Any]:
    defaults = asdict(type(settings)())
    return {name: value for name, value in asdict(settings).items() if value != defaults[name]}


def _command(words: list[str], flags: dict[str, Any]) -> str:
    """The command line that does the same."""
    for name, value in flags.items():
        if value:
            words = [
                *words,
                "--" + name.replace("_", "-"),
                *([] if value is True else [str(value)]),
            ]
    return shlex.join(["agent-learning", "lab", *words])
