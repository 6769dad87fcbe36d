"""73.4: the state machine and the terminations, from memory and then against the source."""

from collections.abc import Iterable
from itertools import permutations

from agent_learning.agent import AgentConfig
from agent_learning.grading.exercise import ROUND, Answer, Exercise, Field, Verdict, unaided
from agent_learning.lessons.day73.audit.behaviour import count_cases
from agent_learning.lessons.day73.audit.conditions import NAMES
from agent_learning.lessons.day73.audit.names import STAGES
from agent_learning.lessons.day73.audit.rounds import wording_of
from agent_learning.lessons.day73.audit.stages import grade_stages
from agent_learning.lessons.day73.audit.terminations import grade_default, grade_terminations
from agent_learning.lessons.day73.audit.transitions import grade_transitions, preview_transitions
from agent_learning.messages import Message
from agent_learning.view.states import STATES, TRANSITIONS

ACTIVITY = "73.4"
BUDGETS = ("max_steps", "max_retries")

_FORM = """\
==  !=  <  <=  >  >=  +  -  *  and  or  not  ( )

gave_up: tool != "sing" and steps + 1 == 9"""
NOTATION = f"{'  '.join(NAMES)}\n{_FORM}"

# Only the worked answer. The grader never reads it, and the checks fail if the loop disagrees.
GOAL = 'goal_reached: tool == "write_report" and ok'
FAILURE = "tool_failure: retries > max_retries"
BUDGET = "step_budget: steps >= max_steps"


def _arrows(edges: Iterable[tuple[str, ...]]) -> Answer:
    return {"transitions": "\n".join(" -> ".join(edge) for edge in edges)}


def _recall_fields(round_name: str = "") -> list[Field]:
    ask, notation = Message("day73/audit.ask_stages"), NOTATION
    explained = Message("day73/audit.help_terminations")
    if round_name:
        wording = wording_of(round_name)
        start = Message(f"day73/audit.start_{wording.first_stage}")
        ask = Message("day73/audit.ask_stages_from", start=start)
        notation = f"{'  '.join(wording.names)}\n{_FORM.replace('steps', wording.steps.name)}"
        steps, failures = (
            Message(f"day73/audit.means_{each.name}") for each in (wording.steps, wording.failures)
        )
        explained = Message(
            "day73/audit.help_other", help=explained, steps=steps, failures=failures
        )
    return [
        Field("stages", "text", ask, help=Message("day73/audit.help_stages")),
        *_ticked("own_words"),
        Field(
            "terminations",
            "text",
            Message("day73/audit.ask_table"),
            help=explained,
            heading=Message("day73/audit.ask_terminations"),
            code=notation,
        ),
        *(Field(name, "number", Message("day73/audit.ask_default", name=name)) for name in BUDGETS),
    ]


def _grade_recall(answer: Answer) -> Verdict:
    wording = wording_of(answer[ROUND]) if answer.get(ROUND) else None
    first, names = (wording.first_stage, wording.names) if wording else (0, NAMES)
    stages = grade_stages(answer["stages"], bool(answer["own_words"]), first)
    parts = [
        stages,
        grade_terminations(answer["terminations"], names),
        *(grade_default(budget, answer[budget]) for budget in BUDGETS),
    ]
    findings = [finding for part in parts for finding in part.findings]
    return Verdict(all(part.passed for part in parts), findings, stages.self_assessed)


def _recall(*rules: str, **changes: str) -> Answer:
    """The right answer, or one with other rules or fields in place of the right ones."""
    return {
        "stages": "\n".join(" / ".join(names.split("|")[:2]) for names in STAGES),
        "terminations": "\n".join(rules or (GOAL, FAILURE, BUDGET)),
        **{budget: str(getattr(AgentConfig(), budget)) for budget in BUDGETS},
        **changes,
    }


def _later_recall(round_name: str) -> Answer:
    first, steps, failures = wording_of(round_name)
    stages = _recall()["stages"].splitlines()
    rules = (GOAL, f"tool_failure: {failures.rule}", f"step_budget: {steps.rule}")
    return _recall(*rules, stages="\n".join(stages[first:] + stages[:first]))


def _wrong_recalls() -> dict[str, Answer]:
    defaults = AgentConfig()
    return {
        "at-least": _recall(GOAL, "tool_failure: retries >= max_retries", BUDGET),
        "in-a-row": _recall(GOAL, "tool_failure: failures_in_a_row > max_retries", BUDGET),
        "budget-before-goal": _recall(BUDGET, GOAL, FAILURE),
        "budget-before-failure": _recall(GOAL, BUDGET, FAILURE),
        "one-step-more": _recall(GOAL, FAILURE, "step_budget: steps > max_steps"),
        "any-write": _recall('goal_reached: tool == "write_report"', FAILURE, BUDGET),
        "fixed-number": _recall(GOAL, FAILURE, f"step_budget: steps >= {defaults.max_steps}"),
        "fourth-termination": _recall(GOAL, FAILURE, BUDGET, "timeout: steps > 100"),
        "wrong-default": _recall(max_retries=str(defaults.max_retries + 1)),
        "only-verbs": _recall(stages="ask mum\npick apples\nexecute the king\nresults\nbus stop"),
        "three-stages": _recall(stages="model request\ntool dispatch\nobservation"),
    }


def _written(name: str) -> Field:
    return Field(name, "text", Message(f"day73/audit.ask_{name}"))


def _ticked(*names: str) -> list[Field]:
    return [Field(name, "check", Message(f"day73/audit.tick_{name}")) for name in names]


EXERCISES = [
    Exercise(
        id="73.4-transitions",
        activity=ACTIVITY,
        version=1,
        basis="run",
        fields=[
            Field(
                "transitions",
                "text",
                Message("day73/audit.ask_transitions"),
                help=Message("day73/audit.help_transitions"),
            )
        ],
        grade=grade_transitions,
        preview=preview_transitions,
        worked=lambda: _arrows(TRANSITIONS),
        wrong=lambda: {
            "no-way-back": _arrows([STATES]),
            "model-ends-the-run": _arrows([*TRANSITIONS, ("ACTION_PROPOSED", "TERMINATE")]),
            "every-arrow": _arrows(permutations(STATES, 2)),
        },
    ),
    Exercise(
        id="73.4-recall",
        activity=ACTIVITY,
        version=2,
        basis="run",
        prepare=count_cases,
        fields=_recall_fields(),
        grade=_grade_recall,
        worked=_recall,
        wrong=_wrong_recalls,
        mastery=True,
        rounds=_recall_fields,
        may_retry=True,
        round_answer=_later_recall,
        # Version 1 took a description for a name, so its passes stand on the learner's word.
        earlier={1: lambda answer: {**answer, "own_words": "yes"}},
    ),
    Exercise(
        id="73.4-corrections",
        activity=ACTIVITY,
        version=1,
        basis="self",
        fields=[_written("corrections"), *_ticked("compared")],
        also_shows=["73.4-recall"],
    ),
    Exercise(
        id="73.4-why",
        activity=ACTIVITY,
        version=1,
        basis="self",
        fields=[_written("why"), *_ticked("claim", "example")],
    ),
    Exercise(
        id="73.4-assisted",
        activity=ACTIVITY,
        version=1,
        basis="self",
        fields=[_written("lines"), _written("counters"), *_ticked("source", "artifact")],
        also_shows=["73.4-recall"],
    ),
    unaided(ACTIVITY),
]
