"""The payload inspector: one model output, followed through the validation layers."""

from dataclasses import dataclass
from typing import Any, Literal

from agent_learning.actions import LAYERS, from_text
from agent_learning.grading.payloads import Trial, send
from agent_learning.messages import Message, Refusal
from agent_learning.view import one_line
from agent_learning.wire import anthropic_shape, openai_shape, responses_shape
from agent_learning.wire.conversation import proposals_of
from agent_learning.wire.parts import Reply

__all__ = ["inspect"]

MAX_CALLS = 20


@dataclass(frozen=True)
class LayerView:
    name: Message
    state: Literal["passed", "refused", "not_reached"]
    text: Message  # why it refused, or else what it checks


@dataclass(frozen=True)
class CallView:
    summary: Message
    ok: bool
    layers: list[LayerView]
    recorded: str
    observation: str


@dataclass(frozen=True)
class Inspection:
    notice: Message | None
    calls: list[CallView]


def inspect(text: str) -> Inspection:
    """Takes an action, or a vendor's reply or part of one. Each call gets a fresh workspace."""
    proposal = from_text(text)
    vendor, reply = _unwrap(proposal) if isinstance(proposal, dict) else ("", None)
    if reply is None:
        fenced = Message("inspector.fenced") if text.lstrip().startswith("```") else None
        return Inspection(fenced, [_view(send(proposal))])
    if not reply.calls:
        return Inspection(Message("inspector.no_call", vendor=vendor), [_view(send(reply.text))])
    if len(reply.calls) > MAX_CALLS:
        raise Refusal("inspector.too_many_calls", limit=MAX_CALLS)
    calls = [_view(send(each)) for each in proposals_of(reply)]
    return Inspection(Message("inspector.unwrapped", vendor=vendor), calls)


def _unwrap(value: dict[str, Any]) -> tuple[str, Reply | None]:
    """People copy a whole body, its message, or one call. Each is grown to a body and read."""
    if value.get("type") == "tool_use":
        value = {"content": [value]}
    if value.get("type") == "function_call":
        value = {"output": [value]}
    if "name" in value:
        return "", None
    if "function" in value:
        value = {"tool_calls": [value]}
    if "tool_calls" in value:
        value = {"choices": [{"message": value}]}
    if "choices" in value:
        return "OpenAI", openai_shape.read(value)
    if isinstance(value.get("output"), list):
        return "OpenAI", responses_shape.read(value)
    if isinstance(value.get("content"), list):
        return "Anthropic", anthropic_shape.read(value)
    return "", None


def _view(trial: Trial) -> CallView:
    error = trial.error
    reached = list(LAYERS).index(error.layer) if error else len(LAYERS)
    layers = []
    for index, layer in enumerate(LAYERS):
        name, question = Message(f"layers.{layer}"), Message(f"inspector.asks_{layer}")
        if error and index == reached:
            layers.append(LayerView(name, "refused", error.message))
        else:
            layers.append(LayerView(name, "passed" if index < reached else "not_reached", question))
    summary = Message("inspector.accepted")
    if error:
        summary = Message("inspector.refused", layer=layers[reached].name, code=error.code)
    action, observation = trial.event["action"], trial.event["observation"]
    return CallView(summary, error is None, layers, one_line(action), one_line(observation))
