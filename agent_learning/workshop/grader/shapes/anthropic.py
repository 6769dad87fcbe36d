"""Anthropic's Messages."""

import json
from collections.abc import Iterator, Mapping

from agent_learning.workshop.grader.script import Call, Entry, Fault, Reply, Request, malformed
from agent_learning.workshop.grader.shapes import rules
from agent_learning.workshop.grader.shapes.rules import expect
from agent_learning.workshop.host import Json

CALL_PREFIX = "toolu_"
# A test holds this to the SDK's own list. Compatible servers also take the last three.
PARAMETERS = frozenset(
    """cache_control container diagnostics inference_geo max_tokens messages metadata model
    output_config service_tier speed stop_sequences stream system thinking tool_choice tools
    user_profile_id workspace_id temperature top_k top_p
    """.split()  # noqa: SIM905
)
_BLOCKS = {
    "system": ("text",),
    "user": ("text", "tool_result"),
    "assistant": ("text", "thinking", "tool_use"),
}
_CUT_OFF = {"length": "max_tokens", "content_filter": "refusal", None: None}
_REBOUND = "Invalid `signature` in `thinking` block: what comes before it has changed."
_UNANSWERED = "Each `tool_use` needs a `tool_result` at the start of the next message. Missing: {}."
_UNASKED = "A `tool_result` must answer a `tool_use` in the previous message. Not found: {}."


def read(body: Json) -> Request:
    rules.only(body, PARAMETERS)
    entries = []
    if body.get("system"):
        entries.append(Entry(None, "system", rules.text_of(body["system"], "system", None)))
    for at, message in enumerate(rules.messages_of(body)):
        entries += _entries(at, message)
    expect(body.get("max_tokens"), int, "max_tokens")
    rules.check_pairs(entries, _UNANSWERED, _UNASKED)
    tools: dict[str, Json] = {}
    for number, tool in enumerate(expect(body.get("tools") or [], list, "tools")):
        if not isinstance(tool, dict) or tool.get("type") not in (None, "custom"):
            raise rules.bad_tool(f"tools[{number}]", "a 'name' and an 'input_schema'", tool)
        rules.declare(tools, tool, f"tools[{number}]", "input_schema", tool.get("input_schema"))
    return Request(body, entries, {} if body.get("tool_choice") == {"type": "none"} else tools)


def _entries(at: int, message: Json) -> Iterator[Entry]:
    place, role, content = f"messages[{at}]", message.get("role"), message.get("content")
    if role not in ("user", "assistant") and not (role == "system" and at > 0):
        expected = "user or assistant; the system prompt is the top-level 'system'"
        raise malformed(f"{place}.role", expected, role, at)
    rules.only(message, ("role", "content"), f"{place}.", at)
    if not content or not isinstance(content, str | list):
        raise malformed(f"{place}.content", "a string or blocks, and not empty", content, at)
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    texts, ids = [], []
    for number, given in enumerate(blocks):
        here = f"{place}.content[{number}]"
        block = expect(given, dict, here, at)
        kind = block.get("type")
        if kind not in _BLOCKS[role]:
            raise malformed(f"{here}.type", " or ".join(_BLOCKS[role]), kind, at)
        if kind == "tool_use":
            expect(block.get("input"), dict, f"{here}.input", at)
            ids.append(expect(block.get("id"), str, f"{here}.id", at))
        elif kind == "tool_result":
            answered = expect(block.get("tool_use_id"), str, f"{here}.tool_use_id", at)
            text = rules.text_of(block.get("content", ""), f"{here}.content", at)
            yield Entry(at, "result", text, [answered], block.get("is_error") is True)
        elif kind == "text":
            texts.append(expect(block.get("text"), str, f"{here}.text", at))
            if role != "assistant":
                yield Entry(at, role, texts[-1])
    if role == "assistant":
        yield Entry(at, role, "\n".join(texts), ids)


def message(say: Reply) -> Json:
    blocks: list[Json] = []
    if say.signature:
        thinking = "I should read the file before I answer."
        blocks.append({"type": "thinking", "thinking": thinking, "signature": say.signature})
    if say.text and say.text.strip():
        blocks.append({"type": "text", "text": say.text})
    for call in say.calls:
        blocks.append({"type": "tool_use", "id": call.id, "name": call.name, "input": _input(call)})
    return {"role": "assistant", "content": blocks}


def results(texts: Mapping[str, str]) -> list[Json]:
    blocks = [{"type": "tool_result", "tool_use_id": id, "content": texts[id]} for id in texts]
    return [{"role": "user", "content": blocks}]


def check_signatures(body: Json, signed: Mapping[str, Json]) -> None:
    """A thinking block is good only after the very request that it answered, which `signed` has."""
    for at, message in enumerate(body["messages"]):
        for block in message["content"]:
            if not isinstance(block, dict) or block["type"] != "thinking":
                continue
            answered = signed.get(str(block.get("signature")))
            if answered and _context(answered) != _context(body, at):
                raise Fault("stale_thinking", at=at, said=_REBOUND)


def _context(body: Json, end: int | None = None) -> object:
    """Earlier thinking may have been left out, and a cache mark may have moved."""
    messages = [(each["role"], _plain(each["content"])) for each in body["messages"][:end]]
    return _plain(body.get("system") or ""), _plain(body.get("tools") or []), messages


def _plain(content: str | list[Json]) -> list[Json]:
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    return [each | {"cache_control": None} for each in blocks if each.get("type") != "thinking"]


def _input(call: Call) -> Json:
    """This server parses the arguments itself, so what is not an object arrives empty."""
    try:
        arguments = json.loads(call.arguments)
    except ValueError:
        return {}
    return arguments if isinstance(arguments, dict) else {}


def reply(say: Reply, number: int) -> Json:
    return {
        "id": f"msg_{number}",
        "type": "message",
        "model": "scripted-stand-in",
        **message(say),
        "stop_reason": _CUT_OFF[say.cut_off] or ("tool_use" if say.calls else "end_turn"),
        "stop_sequence": None,
        "usage": {"input_tokens": 0, "output_tokens": 0},
    }


def error(said: str) -> Json:
    return {"type": "error", "error": {"type": "invalid_request_error", "message": said}}
