"""Check a learner's agent against a scripted stand-in for a model's server, by what it does."""

import json
import zlib

from agent_learning.lessons.workshop.stages import BY_STAGE
from agent_learning.messages import Message, to_json
from agent_learning.workshop.grader.parts import sentence
from agent_learning.workshop.grader.play import Play
from agent_learning.workshop.host import size
from agent_learning.workshop.report import (
    STAGES,
    Conversation,
    Failure,
    Report,
    StageResult,
)

_SCENARIOS = {name: each for stage in BY_STAGE.values() for name, each in stage.items()}


def check(source: str, up_to: int = 7, shape: str = "openai", seed: int | None = None) -> Report:
    """With no seed, the text picks one: the same file gets the same names, and no other does."""
    if seed is None:
        seed = zlib.crc32("".join(source.removeprefix("\ufeff").split()).encode(errors="replace"))
    stages: list[StageResult] = []
    for stage in STAGES[:up_to]:
        if stages and not stages[-1].passed:
            stages.append(StageResult(stage, False, None))
            continue
        opening_bytes = _opening_bytes(source, shape) if stage == STAGES[-1] else 0
        plays = (
            Play(source, name, scenario, shape, seed, opening_bytes)
            for name, scenario in BY_STAGE[stage].items()
        )
        failure = next(filter(None, map(Play.failure, plays)), None)
        stages.append(StageResult(stage, failure is None, failure))
    return Report(all(stage.passed for stage in stages), stages)


def watch(
    source: str, scenario: str, shape: str = "openai", seed: int = 0
) -> tuple[Conversation, Failure | None]:
    """One scenario's conversation, whether or not the agent passes it."""
    opening_bytes = _opening_bytes(source, shape) if scenario in BY_STAGE[STAGES[-1]] else 0
    play = Play(source, scenario, _SCENARIOS[scenario], shape, seed, opening_bytes)
    return play.conversation(), play.failure()


def scenario_names(stage: int) -> list[str]:
    return list(BY_STAGE[stage])


def stage_title(stage: int) -> Message:
    return sentence(f"stage.{stage}")


def as_json(report: Report, lang: str) -> str:
    """What `workshop check --json` prints, and the page saves."""
    return json.dumps(json.loads(to_json(report, lang)), indent=1) + "\n"


def _opening_bytes(source: str, shape: str) -> int:
    turns = Play(source, "ask", _SCENARIOS["ask"], shape, 0, 0).stand_in.turns
    return size(turns[1].request) if len(turns) > 1 else 0
