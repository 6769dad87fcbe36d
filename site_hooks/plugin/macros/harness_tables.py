"""The harness's tools, layers, terminations and faults, as tables read from its code."""

import ast
import inspect

from agent_learning.actions import LAYERS
from agent_learning.agent import FAULTS, STATUS_OF, termination_of
from agent_learning.messages import Message
from agent_learning.tools import TOOLS
from site_hooks.plugin.macros.limits import limits
from site_hooks.plugin.macros.runs import defaults, run
from site_hooks.plugin.tables import code, table
from site_hooks.plugin.words import spoken, t

__all__ = ["condition", "faults_table", "layers_table", "terminations_table", "tools_table"]


def tools_table() -> str:
    events = run("demo-notes").trace
    observed = {event["action"]["name"]: event["observation"] for event in events}
    rows = []
    for tool in TOOLS.values():
        arguments = tool.parameters["properties"].items()
        taken = [f"{code(name)}: {schema['type']}" for name, schema in arguments]
        returned = ", ".join(map(code, observed[tool.name]))
        rows.append([code(tool.name), ", ".join(taken) or t("tools.none"), returned])
    return table([t("tools.tool"), t("tools.arguments"), t("tools.returns")], rows)


def layers_table() -> str:
    sizes = {name: limits[name] for name in ("depth", "action_bytes", "report_bytes", "note_bytes")}
    rows = [
        [
            order,
            spoken(Message(f"layers.{layer}")),
            code(error),
            t(f"layers.{layer}.{error}", **sizes),
        ]
        for order, (layer, errors) in enumerate(LAYERS.items(), 1)
        for error in errors
    ]
    return table([t(f"layers.{name}") for name in ("order", "layer", "code", "when")], rows)


def conditions() -> dict[str, str]:
    """Each termination with its condition as `termination_of` has it, highest priority first."""
    found = {}
    for node in ast.walk(ast.parse(inspect.getsource(termination_of))):
        match node:
            case ast.If(test=test, body=[ast.Return(value=ast.Constant(value=str(name)))]):
                found[name] = ast.unparse(test).replace("config.", "")
    if found.keys() != STATUS_OF.keys():
        raise ValueError("termination_of no longer has one `if … return` for each termination.")
    return found


def condition(termination: str) -> str:
    """One condition, for prose: `{{ condition("tool_failure") }}`."""
    test = conditions()[termination]
    return t("terminations.goal") if test == "goal" else code(test)


def terminations_table() -> str:
    rows = []
    for order, (name, test) in enumerate(conditions().items(), 1):
        budgets = [code(f"{key}={value}") for key, value in vars(defaults).items() if key in test]
        rows.append([order, code(name), condition(name), " ".join(budgets), code(STATUS_OF[name])])
    header = [t(f"terminations.{name}") for name in ("order", "name", "condition", "default")]
    return table([*header, code("status")], rows)


def faults_table(fixture: str) -> str:
    """How the run ends under each fault, at the default budgets."""
    results = {fault: run(fixture, fault=fault) for fault in (None, *FAULTS)}
    rows = [
        [code(fault) if fault else t("tools.none"), code(r.termination), r.steps, r.retries]
        for fault, r in results.items()
    ]
    return table([t("faults.fault"), t("terminations.name"), code("steps"), code("retries")], rows)
