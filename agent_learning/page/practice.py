"""The practice page: posing a seed's problem, marking it, and choosing the next."""

from dataclasses import dataclass, replace

from agent_learning.agent import DeterministicModelAdapter
from agent_learning.grading.dice import read_seed
from agent_learning.grading.diff import Diff
from agent_learning.grading.exercise import Field, Verdict
from agent_learning.grading.orders import Order, order_field
from agent_learning.lessons.practice import schedule
from agent_learning.lessons.practice.marking import mark, solution
from agent_learning.lessons.practice.problems import Scenario, kind_of, problem_of
from agent_learning.messages import Message, quoted
from agent_learning.view import call_text

__all__ = ["check", "next_seed", "pose", "reveal", "tally"]

Tries = list[tuple[str, bool]]


@dataclass(frozen=True)
class ScenarioView:
    notes: list[tuple[str, str]]
    budgets: str
    player: Message
    script: list[str]


@dataclass(frozen=True)
class Problem:
    """Either a run to build or a scenario to predict."""

    seed: str
    order: Field | None
    scenario: ScenarioView | None


@dataclass(frozen=True)
class Marking:
    verdict: Verdict
    diff: Diff | None
    kind: Message
    solution: str | None


@dataclass(frozen=True)
class TallyRow:
    kind: Message
    passed: int
    tried: int
    weight: int


def pose(seed: str) -> Problem:
    """The question. It leaves out the kind, because "a tie" would be half of the answer."""
    seed = read_seed(seed)
    problem = problem_of(seed)
    order = order_field(problem) if isinstance(problem, Order) else None
    scenario = _described(problem) if isinstance(problem, Scenario) else None
    return Problem(seed, order, scenario)


def check(seed: str, answer: str) -> Marking:
    return Marking(*mark(seed, answer), _name(kind_of(seed)), None)


def reveal(seed: str) -> Marking:
    """An answer that passes, with the run that it stands for."""
    answer = solution(problem_of(seed))
    return replace(check(seed, answer), diff=None, solution=answer)


def next_seed(tries: Tries, luck: str) -> str:
    return schedule.next_seed(tries, luck)


def tally(tries: Tries) -> list[TallyRow]:
    """How each kind that has been met has gone."""
    return [
        TallyRow(_name(kind), sum(results), len(results), schedule.weight(results))
        for kind, results in schedule.first_tries(tries).items()
        if results
    ]


def _name(kind: str) -> Message:
    return Message(f"practice.kind_{kind}")


def _described(scenario: Scenario) -> ScenarioView:
    fault = scenario.setup.fault
    first = call_text(DeterministicModelAdapter(fault).next_action([]))
    player = "script" if scenario.script else fault or "adapter"
    return ScenarioView(
        notes=[(f"notes/{name}", quoted(text)) for name, text in scenario.notes.items()],
        budgets=", ".join(f"{name}={n}" for name, n in vars(scenario.setup.config).items()),
        player=Message(f"practice.player_{player}", action=first),
        script=[call_text(action) for action in scenario.script or ()],
    )
