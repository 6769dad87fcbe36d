"""Grading a table of terminations, and the default budgets, against the real loop."""

import re
from collections.abc import Mapping
from functools import reduce

from agent_learning.agent import STATUS_OF, AgentConfig
from agent_learning.grading.exercise import Finding, Verdict
from agent_learning.grading.lines import numbered_lines
from agent_learning.grading.moves import FAILURE, SUCCESS, WRITE, try_out
from agent_learning.grading.typed_number import whole_number
from agent_learning.history import Event
from agent_learning.lessons.day73.audit import behaviour
from agent_learning.lessons.day73.audit.behaviour import Case, Rule
from agent_learning.lessons.day73.audit.conditions import NAMES, Term, parse_condition
from agent_learning.lessons.day73.audit.names import identifier
from agent_learning.messages import Message, Refusal, printable, quoted
from agent_learning.view import trace_view

FIELD = "terminations"
MAX_RULES = 12

_NEXT_RULE = re.compile(r"[;；,、。](?= ?\w+[:：])")


def read_rules(text: str, names: Mapping[str, Term] = NAMES) -> list[Rule]:
    """Lines of `name: condition`, highest priority first."""
    rules = []
    for number, line in numbered_lines(text, MAX_RULES, _NEXT_RULE):
        name, colon, condition = line.replace("：", ":").partition(":")
        try:
            if not (colon and name.strip()):
                raise Refusal("day73/audit.no_colon")
            rules.append(Rule(number, identifier(name), parse_condition(condition, names)))
        except Refusal as refusal:
            raise Refusal("lines.unreadable_line", line=number, reason=refusal.message) from None
    return rules


def grade_terminations(text: str, names: Mapping[str, Term] = NAMES) -> Verdict:
    try:
        rules = read_rules(text, names)
    except Refusal as refusal:
        return Verdict(False, [Finding(False, refusal.message, FIELD)])
    if not rules:
        return Verdict(False, [Finding(False, Message("day73/audit.no_rules"), FIELD)])
    if misnamed := [_misnamed(rule) for rule in rules if rule.termination not in STATUS_OF]:
        return Verdict(False, misnamed)
    if case := behaviour.smallest_counterexample(rules):
        return Verdict(False, [_refutation(rules, case, names), *_on_budgets(case)])
    agrees = Message(
        "day73/audit.agrees", cases=behaviour.count_cases(), budgets=len(behaviour.budgets())
    )
    return Verdict(True, [Finding(True, agrees, FIELD)])


def grade_default(budget: str, text: str) -> Verdict:
    """One default. A wrong one is met with a run that uses that budget up."""
    defaults = AgentConfig()
    if (value := whole_number(text)) is None:
        return Verdict(
            False, [Finding(False, Message("day73/audit.no_default", name=budget), budget)]
        )
    if value == getattr(defaults, budget):
        return Verdict(
            True, [Finding(True, Message("day73/audit.right_default", name=budget), budget)]
        )
    run = try_out([SUCCESS if budget == "max_steps" else FAILURE] * defaults.max_steps, defaults)
    wrong = Message(f"day73/audit.wrong_{budget}", value=value)
    return Verdict(False, [Finding(False, wrong, budget, trace=trace_view(run, diagram=False))])


def _misnamed(rule: Rule) -> Finding:
    key = "status_for_name" if rule.termination in STATUS_OF.values() else "no_such_termination"
    text = Message(f"day73/audit.{key}", line=rule.line, name=printable(rule.termination, 40))
    return Finding(False, text, FIELD)


def _refutation(rules: list[Rule], case: Case, names: Mapping[str, Term]) -> Finding:
    run = try_out(case.actions, case.config)
    outcomes = reduce(_followed_by, map(_outcome, run.history))
    said: dict[str, object] = {"outcomes": outcomes, "step": run.steps, "real": case.termination}
    fired = behaviour.first_to_fire(rules, case.moment)
    if fired is None:
        key = "ends_late"
    else:
        said |= {"line": fired.line, "yours": fired.termination}
        outranked = any(r.termination == case.termination and r.holds(case.moment) for r in rules)
        key = "wrong_order" if outranked else "wrong_end" if case.termination else "ends_early"
    values = "\n".join(
        f"{name} = {quoted(term.value(case.moment))}" for name, term in names.items()
    )
    text = Message(f"day73/audit.{key}", **said)
    return Finding(False, text, FIELD, code=values, trace=trace_view(run, diagram=False))


def _on_budgets(case: Case) -> list[Finding]:
    """A rule that holds a default as a number fails only under other budgets."""
    if case.config == AgentConfig():
        return []
    return [Finding(None, Message("day73/audit.other_budgets", **vars(case.config)), FIELD)]


def _outcome(event: Event) -> Message:
    tool = "write" if event["action"]["name"] == WRITE["name"] else "call"
    return Message(f"day73/audit.{tool}_{'ok' if event['observation']['ok'] else 'fail'}")


def _followed_by(first: Message, then: Message) -> Message:
    return Message("day73/audit.followed_by", first=first, then=then)
