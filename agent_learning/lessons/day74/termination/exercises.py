"""74.4: write an adapter that repairs, and build runs that end as ordered."""

from importlib.resources import files

from agent_learning.agent import AgentConfig
from agent_learning.grading.exercise import (
    ROUND,
    VERSION,
    Answer,
    Exercise,
    Field,
    Verdict,
    checked_as_then,
    unaided,
)
from agent_learning.grading.orders import Order, order_exercise
from agent_learning.lessons.day74.termination.grader import grade_adapter
from agent_learning.messages import Message

STARTER = """\
from agent_learning.agent import call, successes
from agent_learning.tools import MAX_REPORT_BYTES


class RepairingAdapter:
    def next_action(self, history):
        listings = successes(history, "list_notes")
        if not listings:
            return call("list_notes")

        read = {n["filename"]: n["content"] for n in successes(history, "read_note")}
        names = listings[-1]["files"]
        for name in names:
            if name not in read:
                return call("read_note", filename=name)

        return call("write_report", content="".join(read[name] for name in names))
"""

# Each mistake is one edit to the worked answer: the text that it replaces, and with what.
MISTAKES = {
    "never lists again": (' or last_error == "not_found"', ""),
    "keeps to the first listing": ("listings[-1]", "listings[0]"),
    "retries an unreadable note": ('"read_error", "size_limit"', '"size_limit"'),
    "retries a huge note": ('"read_error", "size_limit"', '"read_error"'),
    "cuts characters, not bytes": (
        'report.encode()[:MAX_REPORT_BYTES].decode(errors="ignore")',
        "report[:MAX_REPORT_BYTES]",
    ),
    "takes an empty note for an unread one": ("if name not in read:", "if not read.get(name):"),
    "splits a character": ('errors="ignore"', ""),
    "joins in the order of reading": ("read[name] for name in wanted", "read.values()"),
    "tidies the notes": ("read[name] for", 'read[name].strip() + "\\n" for'),
    "writes an empty report to get out": (
        "        if not listings or",
        "        if history and not listings:\n"
        '            return call("write_report", content="")\n'
        "        if not listings or",
    ),
}

# What a later round's rules change in the worked answer. Its remarks show no answer, so one such
# change is enough for every round.
_LATER_REPORT = """\
        for event in history:
            if (name := event["action"]["arguments"].get("filename")) in hopeless:
                read[name] = f"[{name}: {event['observation']['error']}]\\n"
        parts = [read[name] for name in listings[-1]["files"]]
        while len("".join(parts).encode()) > MAX_REPORT_BYTES:
            parts.pop()
        report = "".join(parts)
"""


def _worked_adapter() -> Answer:
    source = files("agent_learning.lessons.day74.termination").joinpath("worked_answer.py")
    return {"adapter": source.read_text(encoding="utf-8")}


def _later_adapter(round_name: str) -> Answer:
    source = _worked_adapter()["adapter"]
    start, end = (
        source.index("        report = "),
        source.index('        return call("write_report"'),
    )
    return {"adapter": source[:start] + _LATER_REPORT + source[end:]}


def _adapter_fields(round_name: str = "") -> list[Field]:
    label, changes = Message("day74/termination.adapter_label"), None
    if round_name:
        changes = Message("day74/termination.later_rules")
    return [Field("adapter", "python", label, initial=STARTER, help=changes)]


def _grade_adapter(answer: Answer) -> Verdict:
    version = 1 if answer.get(VERSION) == "1" else 2
    return grade_adapter(answer["adapter"], bool(answer.get(ROUND)), version)


def _wrong_adapters() -> dict[str, Answer]:
    source = _worked_adapter()["adapter"]
    edited = {name: source.replace(old, new) for name, (old, new) in MISTAKES.items()}
    return {name: {"adapter": text} for name, text in {"the starter": STARTER, **edited}.items()}


# Stated here, so that the orders can be met whatever the defaults become.
_BUDGETS = AgentConfig(max_steps=6, max_retries=2)
_ORDERS = {
    "74.4-order-failure": Order("tool_failure", steps=5, config=_BUDGETS),
    "74.4-order-budget": Order("step_budget", steps=6, retries=2, config=_BUDGETS),
    "74.4-order-tie": Order("goal_reached", steps=6, retries=2, config=_BUDGETS),
}

EXERCISES = [
    *(order_exercise(name, "74.4", order, mastery=True) for name, order in _ORDERS.items()),
    Exercise(
        "74.4-adapter",
        "74.4",
        version=2,
        earlier=checked_as_then(2),
        basis="run",
        fields=_adapter_fields(),
        grade=_grade_adapter,
        worked=_worked_adapter,
        wrong=_wrong_adapters,
        mastery=True,
        runs_code=True,
        rounds=_adapter_fields,
        may_retry=True,
        round_answer=_later_adapter,
    ),
    Exercise(
        "74.4-why",
        "74.4",
        version=1,
        basis="self",
        fields=[
            Field("why", "text", Message("day74/termination.success_label")),
            Field("goal", "check", Message("day74/termination.success_goal")),
            Field("disk", "check", Message("day74/termination.success_disk")),
            Field("failure", "check", Message("day74/termination.success_failure")),
        ],
        mastery=True,
    ),
    unaided("74.4"),
]
