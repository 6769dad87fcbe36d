"""Check one file against stages, in order."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from agent_learning.execution.process import progress
from agent_learning.messages import to_json
from agent_learning.workshop.grader.play import Play
from agent_learning.workshop.grader.scene import Scenario, Scene, Script
from agent_learning.workshop.grader.shapes import SHAPES
from agent_learning.workshop.host import size
from agent_learning.workshop.program import Program
from agent_learning.workshop.report import Conversation, Failure, Report, StageResult
from agent_learning.workshop.stage import Stage


@dataclass(frozen=True)
class Checker:
    source: str
    shape: str = "openai"
    # With none, the text picks one: the same file gets the same names, and no other does.
    seed: int | None = None
    # An earlier version of the checks, for a pass that was earned under it.
    version: int | None = None
    # Where the file is saved, if it is.
    path: str | None = None

    def check(self, stages: Sequence[Stage]) -> Report:
        for stage in stages:
            for name, scenario in stage.scenarios_of(self.version).items():
                if failure := self._play(stage, name, scenario).failure():
                    return report_of(stages, stage, failure)
        return Report(True, [StageResult(stage.number, True, None) for stage in stages])

    def watch(self, stage: Stage, name: str) -> tuple[Conversation, Failure | None]:
        """One scenario's conversation, whether or not the agent passes it."""
        play = self._play(stage, name, stage.scenarios_of()[name])
        return play.conversation(), play.failure()

    def _play(self, stage: Stage, name: str, scenario: Scenario) -> Play:
        progress([stage.number, name])
        scene = Scene(SHAPES[self.shape], f"{self._seed} {name}", lambda: self._opening_bytes)
        scene.takes_summaries = self.version != 1
        return Play(self._program(), scene, scenario, name, stage.area)

    def _program(self) -> Program:
        return Program(self.source, graded=True, path=self.path)

    @cached_property
    def _seed(self) -> int:
        words = "".join(self.source.removeprefix("\ufeff").split())
        return zlib.crc32(words.encode(errors="replace")) if self.seed is None else self.seed

    @cached_property
    def _opening_bytes(self) -> int:
        """The size of this agent's first request, which its prompt and descriptions decide."""
        scene = Scene(SHAPES[self.shape], "", int)
        turns = Play(self._program(), scene, _one_request, "", "").stand_in.turns
        return size(turns[1].request) if len(turns) > 1 else 0


def report_of(stages: Sequence[Stage], failed: Stage, failure: Failure) -> Report:
    results = [
        StageResult(each.number, each.number < failed.number, failure if each is failed else None)
        for each in stages
    ]
    return Report(False, results)


def as_json(report: Report, lang: str) -> str:
    """What `workshop check --json` prints, and the page saves."""
    return json.dumps(json.loads(to_json(report, lang)), indent=1) + "\n"


def _one_request(scene: Scene) -> Script[None]:
    yield from scene.begin("Suggest a name for a function that counts each acorn.", {})
    yield from scene.finish("Call it count_acorns.")
