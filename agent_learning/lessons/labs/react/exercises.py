"""The ReAct lab's exercises: predict the parser, be the model, and explain."""

import re

from agent_learning.grading.answers import plain, unanswered
from agent_learning.grading.exercise import ROUND, Answer, Exercise, Field, Finding, Verdict
from agent_learning.grading.typed_number import MINUS_SIGNS, whole_number
from agent_learning.labs.react import record
from agent_learning.labs.react.inputs import checked_reply
from agent_learning.labs.react.loop import Chat, Iteration, Settings
from agent_learning.labs.react.search import ranked
from agent_learning.lessons.labs.react.rounds import (
    Question,
    question_of,
    replies_of,
)
from agent_learning.messages import Message

ACTIVITY = "lab-react"


OUTCOMES = ["search", "calc", "finish", "format_error"]
# The grader reads only the number, and these words would change what it means.
HEDGE = re.compile(
    r"\b(?:not|or|before|earlier|ago)\b|n't|(?<![\d ]) ?-\d|前|ない|ません|または|後か", re.I
)
# The number, with its unit or the sum that gave it. Anything more is a sentence.
_BARE = re.compile(r"[\d\s,.*=()-]+(?:years?(?: later)?|年後?)?(?:です)?[.。*]*", re.I)
ACTS = [f"act_{number}" for number in range(1, Settings().max_iterations + 1)]


def _say(key: str, **params: object) -> Message:
    return Message(f"labs/react.{key}", **params)


def _reply_fields(round_name: str = "") -> list[Field]:
    return [
        Field(
            name,
            "choice",
            _say("what_happens"),
            OUTCOMES,
            [_say(f"outcome_{outcome}") for outcome in OUTCOMES],
            heading=_say("naive_reply" if naive else "reply", name=name.upper()),
            code=reply,
        )
        for name, (reply, naive) in replies_of(round_name).items()
    ]


def _outcome(reply: str, naive: bool) -> str:
    chat = Chat("…", Settings(naive=naive))
    chat.step(reply)
    return chat.iterations[0].tool or "format_error"


def _outcomes(round_name: str = "") -> dict[str, str]:
    return {name: _outcome(*reply) for name, reply in replies_of(round_name).items()}


def _grade_prediction(answer: Answer) -> Verdict:
    round_name = answer.get(ROUND, "")
    outcomes = _outcomes(round_name)
    if unfinished := unanswered(answer, outcomes):
        return unfinished
    findings = []
    for name, outcome in outcomes.items():
        right = answer[name] == outcome
        key = "reply_right" if right else "reply_wrong" if round_name else f"reply_{name}"
        text = _say(key, name=name.upper(), outcome=_say(f"outcome_{outcome}"))
        findings.append(Finding(right, text, name))
    return Verdict(all(finding.ok for finding in findings), findings)


def _act_fields(round_name: str = "") -> list[Field]:
    asked = _say(question_of(round_name).key)
    return [
        Field(field, "line", _say("act", number=number), heading=asked if number == 1 else None)
        for number, field in enumerate(ACTS, 1)
    ]


def _played(answer: Answer) -> tuple[Chat, list[str]]:
    """The chat that these acts make, and the field that each iteration came from."""
    chat, fields = Chat(_say(question_of(answer.get(ROUND, "")).key).text()), []
    for field in ACTS:
        if answer[field].strip() and chat.stop is None:
            act = re.sub(r"^\s*act[:：]", "", checked_reply(answer[field]), flags=re.IGNORECASE)
            tool, colon, rest = act.replace("：", ":", 1).partition(":")
            chat.step(f"Act: {plain(tool[:100])}{colon}{rest.rstrip('。. ')}")
            fields.append(field)
    return chat, fields


def _observations(answer: Answer) -> list[Finding]:
    chat, fields = _played(answer)
    return [
        Finding(None, _caption(step, ACTS.index(field) + 1), field, step.observation)
        for field, step in zip(fields, chat.iterations, strict=True)
        if step.observation
    ]


def _caption(step: Iteration, number: int) -> Message:
    return _say("observed" if step.tool else "observed_format_error", number=number)


def _numbers(text: str) -> list[str]:
    """Each as plain digits, so that 1,926 is 1926 and 58.0 is 58."""
    found = re.findall(r"[0-9]+(?:\.[0-9]+)?", re.sub(r"(?<=\b\d),(?=\d{3}\b)", "", plain(text)))
    return [number if (whole := whole_number(number)) is None else str(whole) for number in found]


def _years(question: Question) -> list[str]:
    """When the bridge opened and when the town was founded, as the corpus has them."""
    return [
        _numbers(ranked(query)[0])[0] for query in ("bridge opened", f"{question.town} founded")
    ]


def _is_unclear(answer: str, right: str) -> bool:
    """Hedged, or the number is only part of another, as in `.58` and `1926 - 58`."""
    in_a_sum = rf"(?:(?<![^\s(])\.|\d ?[-*] ?){right}\b|\b{right} ?[-*] ?\d"
    return bool(HEDGE.search(answer) or (_BARE.fullmatch(answer) and re.search(in_a_sum, answer)))


def _shortfall(chat: Chat, question: Question) -> str | None:
    """The first thing that keeps the answer from being right and grounded."""
    opened, founded = _years(question)
    right = str(int(opened) - int(founded))
    answer = chat.answer or ""
    searched = " ".join(step.observation or "" for step in chat.iterations if step.tool == "search")
    subtracted = any(
        {opened, founded} <= set(_numbers(step.input))
        and _numbers(step.observation or "") == [right]
        for step in chat.iterations
        if step.tool == "calc"
    )
    if chat.stop != "finished":
        return "chat_ran_out" if chat.stop else "chat_unfinished"
    if not _numbers(answer) or _is_unclear(plain(answer).translate(MINUS_SIGNS), right):
        return "chat_unclear"
    if set(_numbers(answer)) - {opened, founded} != {right}:
        return "chat_wrong"
    if not {opened, founded} <= set(_numbers(searched)):
        return "chat_ungrounded"
    if not any(ranked(query)[0] in searched for query in question.town_queries):
        return "chat_no_town"
    return None if subtracted else "chat_no_calc"


def _grade_chat(answer: Answer) -> Verdict:
    chat, _ = _played(answer)
    key = _shortfall(chat, question_of(answer.get(ROUND, ""))) or "chat_right"
    passed = key == "chat_right"
    trace = record.trace_view(chat) if chat.iterations else None
    findings = [Finding(None if key == "chat_unclear" else passed, _say(key), trace=trace)]
    if passed and not _BARE.fullmatch(plain(chat.answer or "").translate(MINUS_SIGNS)):
        return Verdict(True, [*findings, Finding(None, _say("chat_sentence"))], self_assessed=True)
    return Verdict(passed, findings)


def _acts(*acts: str) -> Answer:
    return dict(zip(ACTS, acts, strict=False))


def _solution(round_name: str = "") -> list[str]:
    question = question_of(round_name)
    opened, founded = _years(question)
    return [
        f"search: {question.town_queries[0]}",
        f"search: {question.town} founded",
        "search: Copperwind Bridge opened",
        f"calc: {opened} - {founded}",
        f"FINISH: {int(opened) - int(founded)}",
    ]


def _wrong_chats() -> dict[str, Answer]:
    town, founded, opened, calc, finish = _solution()
    return {
        "never finishes": _acts(town, founded),
        "wastes an iteration": _acts("None", town, founded, opened, calc),
        "wrong answer": _acts(town, founded, opened, calc, "FINISH: 192"),
        "right but not grounded": _acts(calc, finish),
        "guesses the town": _acts(founded, opened, calc, finish),
        "passes the answer through calc": _acts(
            town, founded, opened, finish.replace("FINISH", "calc"), finish
        ),
        "denies the number": _acts(town, founded, opened, calc, finish.replace(":", ": not")),
        "subtracts in the head": _acts(town, founded, opened, finish),
    }


EXERCISES = [
    Exercise(
        "lab-react-predict",
        ACTIVITY,
        2,
        "run",
        _reply_fields(),
        _grade_prediction,
        worked=_outcomes,
        wrong=lambda: {
            "a label inside a reason": _outcomes() | {"a": "finish"},
            "believes an invented observation": _outcomes() | {"b": "finish"},
            "a reason as the answer": _outcomes() | {"c": "finish"},
            "a tool's error as a format error": _outcomes() | {"d": "format_error"},
            "guesses the nearest tool": _outcomes() | {"e": "search"},
            "the naive loop is strict": _outcomes() | {"f": "format_error"},
        },
        mastery=True,
        rounds=_reply_fields,
        round_answer=_outcomes,
        earlier={1: dict},
    ),
    Exercise(
        "lab-react-model",
        ACTIVITY,
        1,
        "run",
        _act_fields(),
        _grade_chat,
        worked=lambda: _acts(*_solution()),
        wrong=_wrong_chats,
        mastery=True,
        preview=_observations,
        rounds=_act_fields,
        may_retry=True,
        round_answer=lambda name: _acts(*_solution(name)),
    ),
    Exercise(
        "lab-react-why",
        ACTIVITY,
        1,
        "self",
        [
            Field("grounded", "text", _say("why_grounded")),
            Field("reasons", "text", _say("why_reasons")),
            Field("check_claim", "check", _say("check_claim"), heading=_say("checklist")),
            Field("check_change", "check", _say("check_change")),
            Field("check_reader", "check", _say("check_reader")),
        ],
        mastery=True,
    ),
]
