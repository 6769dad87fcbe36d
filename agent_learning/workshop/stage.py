"""A stage as a value: all that the engine needs to know of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from agent_learning.messages import Message
from agent_learning.workshop.grader.scene import Scenario
from agent_learning.workshop.talk import Talk


@dataclass(frozen=True)
class Stage:
    number: int
    # Its folder under lessons/workshop, which has its strings and its worked answer.
    folder: str
    # By name. The first is the one that the lesson is about.
    scenarios: Mapping[str, Scenario]
    # What a new round asks the agent to report. The function's name is the key that it goes under.
    fact: Callable[[Talk], object]
    # The scenarios that came later, by the version that added them, so that an old pass stays.
    added: Mapping[int, Mapping[str, Scenario]] = field(default_factory=dict)

    @property
    def area(self) -> str:
        return f"workshop/{self.folder}"

    @property
    def title(self) -> Message:
        return Message(f"{self.area}.title")

    def scenarios_of(self, version: int | None = None) -> dict[str, Scenario]:
        """Those that `version` checked, or else all."""
        later = [each for at, each in self.added.items() if version is None or at <= version]
        return {name: each for group in (self.scenarios, *later) for name, each in group.items()}
