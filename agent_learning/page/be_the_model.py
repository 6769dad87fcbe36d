"""Be the model: a person sees only the request, and chooses each action."""

import json
from dataclasses import dataclass

from agent_learning import actions, artifact, strict_json
from agent_learning.agent import DIMENSIONS, Run
from agent_learning.fixtures import PROMPT
from agent_learning.grading.moves import advance
from agent_learning.scenario import Setup, fresh_run
from agent_learning.tools import TOOLS
from agent_learning.view import TraceView, trace_view

__all__ = ["play"]


@dataclass(frozen=True)
class ToolView:
    name: str
    description: str
    arguments: list[str]
    schema: str


@dataclass(frozen=True)
class Request:
    """No files, counters or budgets: a model is not shown them either."""

    task: str
    tools: list[ToolView]
    history: list[str]


@dataclass(frozen=True)
class Ending:
    view: TraceView
    scores: list[tuple[str, bool]]
    artifact: str
    script: str


@dataclass(frozen=True)
class Turn:
    request: Request | None
    ending: Ending | None


def play(fixture: str, replies: list[str]) -> Turn:
    """Replay the person's replies so far. Gives the next request, or else how the run ended."""
    setup = Setup(fixture)
    with fresh_run(setup) as run:
        advance(run, map(actions.from_text, replies))
        if run.termination is None:
            return Turn(_request(run), None)
        document = artifact.build(run, setup, artifact.evidence("person"), scored=True)
    (score,) = document["report"]["scores"]
    ending = Ending(
        view=trace_view(run, diagram=False),
        scores=[(dimension, score[dimension]) for dimension in DIMENSIONS],
        artifact=strict_json.dumps(document),
        script=_readable([event["action"] for event in run.history]) + "\n",
    )
    return Turn(None, ending)


def _request(run: Run) -> Request:
    tools = [
        ToolView(t.name, t.description, list(t.parameters["properties"]), _readable(t.parameters))
        for t in TOOLS.values()
    ]
    return Request(PROMPT, tools, [json.dumps(event, ensure_ascii=False) for event in run.history])


def _readable(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)
