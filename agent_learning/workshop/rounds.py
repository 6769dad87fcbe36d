"""A second way to earn a stage, for someone who has seen its worked answer.

The agent must also report one fact about its own run, which the worked answer does not. That takes
knowing where the stage's code does its work, and it changes nothing that other checks look at.
"""

import ast
import inspect
from collections.abc import Sequence
from dataclasses import replace

from agent_learning.messages import Message, printable
from agent_learning.workshop import talk
from agent_learning.workshop.check import Checker, report_of
from agent_learning.workshop.report import Conversation, Failure, Mark, Report
from agent_learning.workshop.stage import Stage

_LISTENER = """
_unreported = run_agent

def run_agent(task, host):
    names, exchanges, send = {{}}, [], host.send
    exec({definitions!r}, names)
    def noted(body):
        reply = send(body)
        exchanges.append(names["json"].loads(names["json"].dumps([body, reply])))
        return reply
    host.send = noted
    ending = _unreported(task, host)
    return ending | {{{key!r}: names[{key!r}](names["Talk"](exchanges))}}
"""


def requirement(stage: Stage) -> Message:
    fact = Message(f"{stage.area}.fact")
    return Message("grader.requirement", key=stage.fact.__name__, fact=fact)


def with_fact(source: str, stage: Stage) -> str:
    """An agent that passes the stage, made to pass its round. It is proof, and is never shown."""
    definitions = inspect.getsource(talk) + inspect.getsource(stage.fact)
    return source + _LISTENER.format(definitions=definitions, key=stage.fact.__name__)


def check(checker: Checker, stages: Sequence[Stage]) -> Report:
    """The ordinary check, and then the last stage's fact."""
    if not (report := checker.check(stages)).passed:
        return report
    stage = stages[-1]
    names = list(stage.scenarios)
    # The first again under another seed, so that no constant will do.
    for seed, name in enumerate([*names, names[0]]):
        conversation, failure = replace(checker, seed=seed).watch(stage, name)
        if failure := failure or _misreported(conversation, stage):
            return report_of(stages, stage, failure)
    return report


def _misreported(conversation: Conversation, stage: Stage) -> Failure | None:
    if conversation.returned is None:  # The scenario had seen enough before the run ended.
        return None
    key = stage.fact.__name__
    try:
        returned = ast.literal_eval(conversation.returned)
    except (ValueError, SyntaxError):
        return Failure(Message("grader.not_plain", key=key), Mark("end"), conversation)
    if returned["stop"] != "done":
        return None
    answered = [(each.request, each.reply) for each in conversation.exchanges if each.reply]
    expected = stage.fact(talk.Talk(answered))
    if key not in returned:
        return Failure(Message("grader.no_fact", key=key), Mark("end"), conversation)
    if (list(found) if isinstance(found := returned[key], tuple) else found) != expected:
        said = Message("grader.wrong_fact", key=key, expected=printable(repr(expected), 300))
        return Failure(said, Mark("end"), conversation)
    return None
