"""Tool calls for a model that has none: the reply itself is one action, held to a JSON Schema."""

import json
from collections.abc import Sequence

from agent_learning.actions import from_text
from agent_learning.wire.parts import Declaration, Json


def instructions(tools: Sequence[Declaration], may_finish: bool) -> str:
    """The schema limits what the model can write, but the model never sees it. So say it too."""
    lines = ["You have these tools:"]
    for tool in tools:
        arguments = json.dumps(_described(tool.parameters), ensure_ascii=False)
        lines.append(f"- {tool.name}: {tool.description} Arguments: {arguments}")
    lines.append(
        "Reply with one JSON object and nothing else: "
        '{"action": {"name": TOOL, "arguments": {...}}}'
    )
    if may_finish:
        lines.append('When you have finished, reply with: {"action": {"finish": SUMMARY}}')
    return "\n".join(lines)


def _described(parameters: Json) -> Json:
    """The properties are enough, unless some are optional or the schema has more to say."""
    properties: Json = parameters.get("properties", {})
    return properties if parameters == _exactly(**properties) else parameters


def schema(tools: Sequence[Declaration], may_finish: bool) -> Json:
    choices, shared = [], {}
    for tool in tools:
        arguments = _rerooted(tool.parameters, f"#/$defs/{tool.name}")
        if arguments != tool.parameters:  # A reference starts at the root, which is now ours.
            shared[tool.name], arguments = arguments, {"$ref": f"#/$defs/{tool.name}"}
        choices.append(_exactly(name={"type": "string", "enum": [tool.name]}, arguments=arguments))
    if may_finish:
        choices.append(_exactly(finish={"type": "string"}))
    whole = _exactly(action={"anyOf": choices})  # OpenAI does not allow `anyOf` at the root.
    return whole | ({"$defs": shared} if shared else {})


def _rerooted(value: object, root: str) -> object:
    if isinstance(value, list):
        return [_rerooted(item, root) for item in value]
    if not isinstance(value, dict):
        return value
    copied = {key: _rerooted(item, root) for key, item in value.items()}
    reference = value.get("$ref")
    return copied | {"$ref": root + reference[1:]} if isinstance(reference, str) else copied


def _exactly(**properties: object) -> Json:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def read(text: str) -> object:
    """The action in a reply, with or without its wrapper. The loop judges what it holds."""
    value = from_text(text)
    return value["action"] if isinstance(value, dict) and set(value) == {"action"} else value


def summary(action: object) -> str | None:
    """The closing words, if this action says that the model has finished."""
    words = action["finish"] if isinstance(action, dict) and set(action) == {"finish"} else None
    return words if isinstance(words, str) else None
