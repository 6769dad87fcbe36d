"""The study as work for a model, and its totals."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial

from agent_learning.labs.react.compare import sign_test, wilson
from agent_learning.lessons.workshop.study.repairs import repairs
from agent_learning.lessons.workshop.study.trials import ARMS, Runner, Trial, trials
from agent_learning.messages import Message
from agent_learning.wire import relay
from agent_learning.wire.recording import Command
from agent_learning.wire.session import Session
from agent_learning.workshop.host import Json

FORMAT = 1


@dataclass
class StudyJob:
    command: Command
    run_tests: Runner
    on_trial: Callable[[Trial], None] = lambda trial: None
    document: Json | None = None

    def play(self, session: Session) -> list[Message]:
        done = []
        for trial in trials(partial(relay.send, session), self.run_tests, repairs()):
            done.append(trial)
            self.on_trial(trial)
        evidence = {key: session.evidence[key] for key in ("model_adapter", "network")}
        setup = {"format": FORMAT, "lab": "workshop-compare"}
        self.document = {**report(done), "evidence": evidence, "setup": setup}
        return [_total(arm, totals) for arm, totals in self.document["overall"].items()]

    def view(self) -> None:
        return None


def report(done: Sequence[Trial]) -> Json:
    """Totals for each arm, and the two arms repair by repair."""
    arms = {arm: [trial for trial in done if trial.arm == arm] for arm in ARMS}
    pairs = Counter((a.correct, b.correct) for a, b in zip(*arms.values(), strict=True))
    first, second = pairs[True, False], pairs[False, True]
    return {
        "overall": {arm: _totals(made) for arm, made in arms.items()},
        "paired": {
            "only_one_request": first,
            "only_agent": second,
            "p_value": sign_test(first, second),
        },
        "trials": [asdict(trial) for trial in done],
    }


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
