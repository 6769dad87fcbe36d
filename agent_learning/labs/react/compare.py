"""Does ReAct help? Ask one model the same questions with and without it, and count."""

import json
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from agent_learning.labs.react.loop import Chat, Settings
from agent_learning.labs.react.real_model import TextModel
from agent_learning.wire.parts import Json
from agent_learning.wire.session import NoReply, Session

ARMS = ("direct", "react")
# Normalising is slow on a flood of combining marks, and no honest answer is this long.
MAX_MARKED = 10_000
Z_95 = 1.959964
# Both prompts ask for "I don't know". The other wordings are the same admission.
ADMISSION = re.compile(
    r"\b(do ?n[o']t (know|have)|(can ?not|can't|could ?n[o']t|unable to) (find|determine|answer)"
    r"|no (information|results)|not (known|available|specified|provided|mentioned|found)|unknown)\b"
)


@dataclass(frozen=True)
class Question:
    """Any one of `answers` is right. With none, the right answer is "I don't know"."""

    kind: str
    question: str
    answers: Sequence[str]

    def accepts(self, answer: str | None) -> bool:
        if answer is None:  # Running out of iterations is not an admission.
            return False
        text = unicodedata.normalize("NFKC", answer[:MAX_MARKED]).lower().replace("’", "'")
        if ADMISSION.search(text):
            return not self.answers
        text = re.sub(r"(?<=\d),(?=\d{3})|(?<=\d)\.0+\b", "", text)
        words = re.findall(r"\d+(?:\.\d+)?|[a-z]+", text)
        return any(expected.lower() in words for expected in self.answers)


@dataclass(frozen=True)
class Trial:
    arm: str
    kind: str
    question: str
    answer: str | None
    correct: bool
    stop: str
    tools: list[str | None]
    calls: int
    tokens_in: int
    tokens_out: int


def questions(per_kind: int | None = None) -> list[Question]:
    """The bundled questions, or the first few of each kind."""
    seen: Counter[str] = Counter()
    chosen = []
    for entry in json.loads(Path(__file__).with_name("questions.json").read_bytes()):
        seen[entry["kind"]] += 1
        if per_kind is None or seen[entry["kind"]] <= per_kind:
            chosen.append(Question(**entry))
    return chosen


def trials(session: Session, asked: Sequence[Question]) -> Iterator[Trial]:
    """One arm and then the other, so that a server can keep the start of the prompt cached."""
    for arm in ARMS:
        for question in asked:
            yield _trial(session, arm, question)


def _trial(session: Session, arm: str, question: Question) -> Trial:
    calls, tokens_in, tokens_out = len(session.exchanges), session.tokens_in, session.tokens_out
    chat = Chat(question.question, Settings(react=arm == "react"))
    with suppress(NoReply):  # Silence is a wrong answer to one question, not the end of the rest.
        chat.drive(TextModel(session))
    return Trial(
        arm,
        question.kind,
        question.question,
        chat.answer,
        question.accepts(chat.answer),
        chat.stop or "no_reply",
        [iteration.tool for iteration in chat.iterations],
        len(session.exchanges) - calls,
        session.tokens_in - tokens_in,
        session.tokens_out - tokens_out,
    )


def report(done: Sequence[Trial]) -> Json:
    """Totals for each arm, the same for each kind of question, and the two arms pair by pair."""
    direct, react = ([trial for trial in done if trial.arm == arm] for arm in ARMS)
    pairs = Counter((a.correct, b.correct) for a, b in zip(direct, react, strict=True))
    only_direct, only_react = pairs[True, False], pairs[False, True]
    kinds = dict.fromkeys(trial.kind for trial in done)
    return {
        "overall": _by_arm(done),
        "kinds": {kind: _by_arm([trial for trial in done if trial.kind == kind]) for kind in kinds},
        "paired": {
            "only_direct": only_direct,
            "only_react": only_react,
            "p_value": sign_test(only_direct, only_react),
        },
        "trials": [asdict(trial) for trial in done],
    }


def _by_arm(done: Sequence[Trial]) -> Json:
    return {arm: _totals([trial for trial in done if trial.arm == arm]) for arm in ARMS}


def _totals(done: Sequence[Trial]) -> Json:
    correct = sum(trial.correct for trial in done)
    return {
        "questions": len(done),
        "correct": correct,
        "accuracy": round(correct / len(done), 4),
        "interval": wilson(correct, len(done)),
        "calls": sum(trial.calls for trial in done),
        "tokens_in": sum(trial.tokens_in for trial in done),
        "tokens_out": sum(trial.tokens_out for trial in done),
    }


def wilson(correct: int, total: int) -> list[float]:
    """Wilson's 95% interval, which unlike the usual one stays sensible at 0 of 7 and 7 of 7."""
    square = Z_95 * Z_95
    centre = (correct + square / 2) / (total + square)
    spread = Z_95 * math.sqrt(correct * (total - correct) / total + square / 4) / (total + square)
    return [round(max(0.0, centre - spread), 4), round(min(1.0, centre + spread), 4)]


def sign_test(one_way: int, other_way: int) -> float:
    """The chance of so uneven a split if neither arm were better (McNemar's exact test)."""
    total = one_way + other_way
    tail = sum(math.comb(total, k) for k in range(min(one_way, other_way) + 1))
    return float(f"{min(1.0, 2 * tail / 2**total):.3g}")
