"""A second way to earn a stage, for someone who has seen its worked answer.

The agent must also report one fact about its own run, which the worked answer does not. That takes
knowing where the stage's code does its work, and it changes nothing that other checks look at.
"""

import ast
import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from agent_learning.lessons.workshop import worked
from agent_learning.messages import Message, printable
from agent_learning.workshop import grader
from agent_learning.workshop.host import Json
from agent_learning.workshop.report import Conversation, Failure, Mark, Report, StageResult

# Each request's messages, and the message that came back.
Talk = Sequence[tuple[list[Json], Json]]


def _calls(talk: Talk) -> list[Json]:
    return [call for _, reply in talk for call in reply.get("tool_calls") or []]


def _paths_read(talk: Talk) -> list[str]:
    reads = [call["function"] for call in _calls(talk) if call["function"]["name"] == "read_file"]
    return [json.loads(read["arguments"])["path"] for read in reads]


def _refused_ids(talk: Talk) -> list[str]:
    results = [message for sent, _ in talk for message in sent if message["role"] == "tool"]
    failed = {each["tool_call_id"] for each in results if "error" in str(each["content"]).lower()}
    return [call["id"] for call in _calls(talk) if call["id"] in failed]


FACTS: dict[int, tuple[str, Callable[[Talk], object]]] = {
    1: ("message", lambda talk: talk[-1][1]),
    2: ("read", _paths_read),
    3: ("calls", lambda talk: len(_calls(talk))),
    4: ("errors", lambda talk: len(_refused_ids(talk))),
    5: ("rejected", lambda talk: sum(not reply.get("tool_calls") for _, reply in talk[:-1])),
    6: ("refused", _refused_ids),
    7: ("sent", lambda talk: [len(sent) for sent, _ in talk]),
}

_LISTENER = """
_unreported = run_agent

def run_agent(task, host):
    import json
    send, talk = host.send, []
    def noted(body):
        reply = send(body)
        talk.append(json.loads(json.dumps([body["messages"], reply["choices"][0]["message"]])))
        return reply
    host.send = noted
    ending = _unreported(task, host)
    calls = [call for _, reply in talk for call in reply.get("tool_calls") or []]
    results = {{m.get("tool_call_id"): str(m["content"]) for sent, _ in talk for m in sent}}
    failed = [call["id"] for call in calls if "error" in results.get(call["id"], "").lower()]
    return ending | {{{key!r}: {value}}}
"""
_VALUES = {
    1: "talk[-1][1]",
    2: "[v for c in calls for v in json.loads(c['function']['arguments']).values()]",
    3: "len(calls)",
    4: "len(failed)",
    5: "sum(not reply.get('tool_calls') for _, reply in talk) - 1",
    6: "failed",
    7: "[len(sent) for sent, _ in talk]",
}


def requirement(stage: int) -> Message:
    fact = Message(f"workshop.fact_{stage}")
    return Message("workshop.requirement", key=FACTS[stage][0], fact=fact)


def passing_source(stage: int) -> str:
    """Proof that the round can be passed. It is never shown."""
    return worked.source(stage) + _LISTENER.format(key=FACTS[stage][0], value=_VALUES[stage])


def check(source: str, stage: int, round_name: str, shape: str = "openai") -> Report:
    """The ordinary check, and in a later round the stage's fact as well."""
    report = grader.check(source, stage, shape)
    if not (round_name and report.passed):
        return report
    names = grader.scenario_names(stage)
    # The first again under another seed, so that no constant will do.
    for seed, name in enumerate([*names, names[0]]):
        conversation, failure = grader.watch(source, name, seed=seed)
        if failure := failure or _misreported(conversation, stage):
            stages = [*report.stages[:-1], StageResult(stage, False, failure)]
            return replace(report, passed=False, stages=stages)
    return report


def _misreported(conversation: Conversation, stage: int) -> Failure | None:
    if conversation.returned is None:  # The scenario had seen enough before the run ended.
        return None
    key, fact = FACTS[stage]
    try:
        returned = ast.literal_eval(conversation.returned)
    except (ValueError, SyntaxError):
        return Failure(Message("workshop.not_plain", key=key), Mark("end"), conversation)
    if returned["stop"] != "done":
        return None
    answered = [(each.request, each.reply) for each in conversation.exchanges if each.reply]
    expected = fact([(sent["messages"], got["choices"][0]["message"]) for sent, got in answered])
    if key not in returned:
        return Failure(Message("workshop.no_fact", key=key), Mark("end"), conversation)
    if (list(found) if isinstance(found := returned[key], tuple) else found) != expected:
        said = Message("workshop.wrong_fact", key=key, expected=printable(repr(expected), 300))
        return Failure(said, Mark("end"), conversation)
    return None
