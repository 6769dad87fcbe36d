"""The study's recorded results. Nothing is replayed here: a test holds each report to its run."""

import json
from functools import cache
from pathlib import Path

from agent_learning.lessons.workshop.study.job import paired
from agent_learning.messages import Message
from agent_learning.workshop.host import Json

# Each rung's recording, and its arm there. A rung changes one thing from the one before.
LADDER = {
    "one_request": ("study-3b", "one_request"),
    "retried": ("study-retried-3b", "retried"),
    "json": ("study-json-3b", "agent"),
    "text": ("study-text-3b", "no_reasoning"),
    "tools": ("study-tools-3b", "no_reasoning"),
    "briefing": ("study-briefing-3b", "no_reasoning"),
    "reasoning": ("study-reasoning-3b", "agent"),
    "agent": ("study-3b", "agent"),
}
RUNGS = LADDER | {"projects": ("study-projects-3b", "agent")}


def report_file(recording: str) -> Path:
    """What the command printed when it made that recording."""
    return Path(__file__).with_name("reports") / f"{recording}.json"


def title(key: str) -> Message:
    return Message(f"workshop/study.rung.{key}")


@cache
def rung(key: str) -> Json:
    """One arm's totals and trials."""
    name, arm = RUNGS[key]
    report = json.loads(report_file(name).read_bytes())
    totals: Json = report["overall"][arm]
    done = [trial for trial in report["trials"] if trial["arm"] == arm]
    return totals | {
        "model": report["evidence"]["model_adapter"].partition(":")[2],
        "tokens": totals["tokens_in"] + totals["tokens_out"],
        "trials": done,
    }


def difference(lower: str, upper: str) -> tuple[int, int, float]:
    """The tasks lost and gained, and a sign test. Two totals hide which tasks they share."""
    return paired(*([trial["correct"] for trial in rung(key)["trials"]] for key in (lower, upper)))
