"""The tools and whole runs in OpenAI's and Anthropic's shapes, made from the declarations."""

from dataclasses import replace

from agent_learning.scenario import Setup
from agent_learning.tools import TOOLS
from agent_learning.view import trace_view
from agent_learning.wire.cycles import DEMONSTRATION, mock_cycle
from agent_learning.wire.exchange_details import pretty, with_exchanges
from agent_learning.wire.session import ALL_SHAPES, Exchange
from site_hooks.plugin.macros.runs import trace_element
from site_hooks.plugin.tables import fence

__all__ = ["tool_definition", "vendor_cycle", "vendor_reply", "vendor_results"]


def tool_definition(vendor: str, name: str) -> str:
    """One tool as "openai", "responses" or "anthropic" is told about it."""
    return fence("json", pretty(ALL_SHAPES[vendor].definition(TOOLS[name])))


def vendor_cycle(
    vendor: str,
    fixture: str = DEMONSTRATION.fixture,
    fault: str | None = None,
    *,
    show_tools: bool = True,
) -> str:
    """A trace with the whole request and reply under each step."""
    run, session = mock_cycle(vendor, Setup(fixture, fault))
    if not show_tools:  # On a page whose exercise asks for one of the schemas.
        session.exchanges = [_without_tools(exchange) for exchange in session.exchanges]
    return trace_element(with_exchanges(trace_view(run, diagram=False), session))


def vendor_reply(vendor: str, step: int, fault: str | None = None) -> str:
    """The reply that proposes this step of the demonstration, counting from 1."""
    _, session = mock_cycle(vendor, replace(DEMONSTRATION, fault=fault))
    return fence("json", pretty(session.exchanges[step - 1].reply))


def vendor_results(vendor: str, step: int, fault: str | None = None) -> str:
    """The messages that this step adds to the next request."""
    _, session = mock_cycle(vendor, replace(DEMONSTRATION, fault=fault))
    key = "input" if vendor == "responses" else "messages"
    before, after = (e.request[key] for e in session.exchanges[step - 1 : step + 1])
    return fence("json", pretty(after[len(before) :]))


def _without_tools(exchange: Exchange) -> Exchange:
    return replace(exchange, request={**exchange.request, "tools": ["…"]})
