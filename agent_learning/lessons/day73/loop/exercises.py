"""73.1: a first guess, which is kept but never marked, and the loop in the learner's words."""

from agent_learning.agent import STATUS_OF
from agent_learning.grading.exercise import Answer, Exercise, Field, Finding, Verdict
from agent_learning.messages import Message
from agent_learning.scenario import Setup, play
from agent_learning.view import call_text

GUESS_FIELDS = [
    Field(
        "actions",
        "text",
        Message("day73/loop.guess_actions"),
        help=Message("day73/loop.guess_help"),
    ),
    Field("status", "choice", "status", options=sorted(STATUS_OF.values())),
    Field("steps", "number", "steps"),
    Field("retries", "number", "retries"),
    Field("termination", "choice", "termination", options=sorted(STATUS_OF)),
]

EXPLAIN_FIELDS = [
    Field("stages", "text", Message("day73/loop.explain_stages")),
    Field("terminations", "text", Message("day73/loop.explain_terminations")),
    Field("evidence", "text", Message("day73/loop.explain_evidence")),
    Field("reading", "text", Message("day73/loop.explain_reading")),
    Field(
        "has_stages",
        "check",
        Message("day73/loop.has_stages"),
        heading=Message("day73/loop.checklist"),
    ),
    Field("has_terminations", "check", Message("day73/loop.has_terminations")),
    Field("has_evidence", "check", Message("day73/loop.has_evidence")),
]


def _recorded(fields: list[Field], answer: Answer, thanks: str) -> Verdict:
    """Passes once everything is filled in. Nothing here looks at what was written."""
    gaps = [
        Finding(None, Message(f"exercise.{'unticked' if f.kind == 'check' else 'blank'}"), f.name)
        for f in fields
        if not answer[f.name].strip()
    ]
    return Verdict(not gaps, gaps or [Finding(None, Message(thanks))])


def _example_guess() -> Answer:
    """A guess for the demonstration's notes: the real one would give 73.2 away."""
    result = play(Setup("demo-notes")).result()
    fields = {f.name: str(getattr(result, f.name)) for f in GUESS_FIELDS[1:]}
    return {"actions": "\n".join(call_text(event["action"]) for event in result.trace), **fields}


def _example_explanation() -> Answer:
    texts = ("stages", "terminations", "evidence")
    ticks = {field.name: "yes" for field in EXPLAIN_FIELDS if field.kind == "check"}
    return {name: Message(f"day73/loop.worked_{name}").text() for name in texts} | ticks


EXERCISES = [
    Exercise(
        "73.1-guess",
        "73.1",
        1,
        "self",
        GUESS_FIELDS,
        grade=lambda answer: _recorded(GUESS_FIELDS, answer, "day73/loop.guess_recorded"),
        worked=_example_guess,
        wrong=lambda: {"no actions": {**_example_guess(), "actions": " "}},
    ),
    Exercise(
        "73.1-explain",
        "73.1",
        1,
        "self",
        EXPLAIN_FIELDS,
        grade=lambda answer: _recorded(
            [field for field in EXPLAIN_FIELDS if field.name != "reading"],
            answer,
            "day73/loop.explain_recorded",
        ),
        worked=_example_explanation,
        wrong=lambda: {"an unticked box": {**_example_explanation(), "has_evidence": ""}},
        mastery=True,
    ),
]
