"""Predict the ladder. Only an order that the recordings show beyond chance is marked."""

from collections.abc import Iterator

from agent_learning.grading.answers import unanswered
from agent_learning.grading.exercise import Answer, Exercise, Field, Finding, Verdict
from agent_learning.lessons.workshop.study.ladder import LADDER, difference, rung, title
from agent_learning.messages import Message

CHANCE = 0.05


def _say(key: str, **params: object) -> Message:
    return Message(f"workshop/study.{key}", **params)


def _clearly_below(key: str) -> Iterator[str]:
    for other in LADDER:
        lost, gained, p_value = difference(other, key)
        if gained > lost and p_value < CHANCE:
            yield other


def _finding(key: str, guesses: dict[str, int]) -> Finding:
    mended = rung(key)["correct"]
    for other in _clearly_below(key):
        if guesses[other] >= guesses[key]:
            about = {"mended": mended, "other": title(other), "fewer": rung(other)["correct"]}
            return Finding(False, _say("placed_too_low", **about), key)
    return Finding(None, _say("recorded", guess=guesses[key], mended=mended), key)


def _grade(answer: Answer) -> Verdict:
    if unfinished := unanswered(answer, LADDER):
        return unfinished
    guesses, most = {key: int(answer[key]) for key in LADDER}, rung("agent")["questions"]
    if beyond := [key for key in LADDER if guesses[key] > most]:
        return Verdict(False, [Finding(None, _say("at_most", most=most), key) for key in beyond])
    findings = [_finding(key, guesses) for key in LADDER]
    return Verdict(all(finding.ok is None for finding in findings), findings)


def _worked() -> Answer:
    return {key: str(rung(key)["correct"]) for key in LADDER}


EXERCISES = [
    Exercise(
        "workshop-study-predict",
        "workshop-study",
        version=1,  # New recordings need a new version.
        basis="run",
        fields=[Field(key, "number", title(key)) for key in LADDER],
        grade=_grade,
        worked=_worked,
        wrong=lambda: {
            "every rung is a step up": {key: str(n) for n, key in enumerate(LADDER)},
            "the harness makes no difference": dict.fromkeys(LADDER, "10"),
        },
    )
]
