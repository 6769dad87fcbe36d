"""The ReAct loop: prompt, read the act, run the tool, and put all of it in the next prompt."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from agent_learning.labs.react import prompts
from agent_learning.labs.react.calc import calc
from agent_learning.labs.react.reply import CutOff, parse_reply
from agent_learning.labs.react.search import search
from agent_learning.wire.thinking import without_thinking

TOOLS: dict[str, Callable[[str], str]] = {"search": search, "calc": calc}


class TextModel(Protocol):
    """Text in, text out. It needs no memory: each prompt holds the whole chat."""

    @property
    def evidence(self) -> Mapping[str, str]:
        """`model_adapter` and `network`, for the artifact."""

    def complete(self, prompt: str) -> str: ...


@dataclass(frozen=True)
class Settings:
    max_iterations: int = 5
    react: bool = True
    naive: bool = False
    style: str | None = None


@dataclass(frozen=True)
class Iteration:
    """`tool` is `search`, `calc`, `finish`, or None when the reply broke the format."""

    reason: str
    tool: str | None
    input: str
    observation: str | None


@dataclass
class Chat:
    """One question, from its first prompt to an answer or to the last iteration."""

    question: str
    settings: Settings = field(default_factory=Settings)
    iterations: list[Iteration] = field(default_factory=list)
    exchanges: list[tuple[str, str]] = field(default_factory=list)
    answer: str | None = None
    stop: Literal["finished", "max_iterations"] | None = None

    def drive(self, model: TextModel) -> None:
        while self.stop is None:
            self.step(model.complete(self.prompt()))

    def prompt(self) -> str:
        if not self.settings.react:
            return prompts.direct(self.question, self.settings.style)
        log = [prompts.log_entry(i.reason, i.tool, i.input, i.observation) for i in self.iterations]
        return prompts.react(self.question, self.settings.style, log)

    def step(self, text: str) -> None:
        self.exchanges.append((self.prompt(), text))
        if not self.settings.react:
            self.answer = None if isinstance(text, CutOff) else without_thinking(text).strip()
            self.stop = "max_iterations" if self.answer is None else "finished"
            return

        reply = parse_reply(text)
        tool = reply.tool
        if tool is None and self.settings.naive and not reply.cut_off:
            tool = "finish"  # Naive mistake 1: an unknown act is taken for the answer.

        if tool == "finish":
            self.iterations.append(Iteration(reply.reason, tool, reply.input, None))
            self.answer, self.stop = reply.input, "finished"
            return

        error = prompts.CUT_OFF if reply.cut_off else prompts.FORMAT_ERROR
        observation = TOOLS[tool](reply.input) if tool else error
        self.iterations.append(Iteration(reply.reason, tool, reply.input, observation))
        if len(self.iterations) >= self.settings.max_iterations:
            self.stop = "max_iterations"
            if self.settings.naive:
                self.answer = ""  # Naive mistake 2: running out looks like an empty answer.
