"""The study as work for a model, and its totals."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial

from agent_learning.labs.react.compare import sign_test, wilson
from agent_learning.lessons.workshop.study.task_file import Task
from agent_learning.lessons.workshop.study.trials import Bench, Runner, Trial, trials
from agent_learning.messages import Message
from agent_learning.wire import relay
from agent_learning.wire.recording import Command
from agent_learning.wire.session import Session
from agent_learning.workshop.host import Json
from agent_learning.workshop.program import Program

FORMAT = 2


@dataclass
class StudyJob:
    command: Command
    agent: Program
    arms: Sequence[str]
    tasks: Sequence[Task]
    run_tests: Runner
    on_trial: Callable[[Trial], None] = lambda trial: None
    document: Json | None = None

    def play(self, session: Session) -> list[Message]:
        done = []
        bench = Bench(partial(relay.send, session), self.run_tests, self.agent)
        for trial in trials(bench, self.arms, self.tasks):
            done.append(trial)
            self.on_trial(trial)
        evidence = {key: session.evidence[key] for key in ("model_adapter", "network")}
        setup = {"format": FORMAT, "lab": "workshop-compare"}
        self.document = {**report(done), "evidence": evidence, "setup": setup}
        return [_total(arm, totals) for arm, totals in self.document["overall"].items()]

    def view(self) -> None:
        return None


def report(done: Sequence[Trial]) -> Json:
    """Totals for each arm, and the first arm against the last, task by task."""
    arms = {each.arm: [trial for trial in done if trial.arm == each.arm] for each in done}
    first, last = done[0].arm, done[-1].arm
    a, b, p_value = paired(*([trial.correct for trial in arms[arm]] for arm in (first, last)))
    both = {"paired": {f"only_{first}": a, f"only_{last}": b, "p_value": p_value}}
    return {
        "overall": {arm: _totals(made) for arm, made in arms.items()},
        **(both if first != last else {}),
        "trials": [asdict(trial) for trial in done],
    }


def paired(first: Sequence[bool], second: Sequence[bool]) -> tuple[int, int, float]:
    """The tasks that only the one mended, those that only the other did, and a sign test."""
    pairs = Counter(zip(first, second, strict=True))
    only = pairs[True, False], pairs[False, True]
    return *only, sign_test(*only)


def _totals(done: Sequence[Trial]) -> Json:
    summed = ("correct", "passes_shown", "calls", "tokens_in", "tokens_out")
    totals: Json = {name: sum(getattr(trial, name) for trial in done) for name in summed}
    return totals | {
        "questions": len(done),
        "accuracy": round(totals["correct"] / len(done), 4),
        "interval": wilson(totals["correct"], len(done)),
    }


def _total(arm: str, totals: Json) -> Message:
    low, high = (round(100 * bound) for bound in totals["interval"])
    return Message("wire.arm_total", arm=arm, low=low, high=high, **totals)
