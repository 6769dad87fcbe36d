"""Chat Completions."""

from collections.abc import Mapping

from agent_learning.workshop.grader.script import Entry, Fault, Reply, Request, malformed
from agent_learning.workshop.grader.shapes import rules
from agent_learning.workshop.grader.shapes.rules import expect
from agent_learning.workshop.host import Json

CALL_PREFIX = "call_"
# A test holds this to the SDK's own list.
PARAMETERS = frozenset(
    """audio frequency_penalty function_call functions logit_bias logprobs max_completion_tokens
    max_tokens messages metadata modalities model moderation n parallel_tool_calls prediction
    presence_penalty prompt_cache_key prompt_cache_options prompt_cache_retention reasoning_effort
    response_format safety_identifier seed service_tier stop store stream stream_options
    temperature tool_choice tools top_logprobs top_p user verbosity web_search_options
    """.split()  # noqa: SIM905
)
_UNANSWERED = "Each of an assistant message's 'tool_calls' needs a tool message. Missing: {}."
_UNASKED = "A tool message must answer a call in the preceding 'tool_calls'. Not found: {}."


def read(body: Json) -> Request:
    rules.only(body, PARAMETERS)
    entries = [_entry(at, message) for at, message in enumerate(rules.messages_of(body))]
    rules.check_pairs(entries, _UNANSWERED, _UNASKED)
    tools: dict[str, Json] = {}
    for number, tool in enumerate(expect(body.get("tools") or [], list, "tools")):
        function = tool.get("function") if isinstance(tool, dict) else None
        if not isinstance(function, dict) or tool.get("type") != "function":
            raise rules.bad_tool(f"tools[{number}]", "'type': 'function' and a 'function'", tool)
        schema = function.get("parameters") or {"type": "object"}
        rules.declare(tools, function, f"tools[{number}].function", "parameters", schema)
    return Request(body, entries, {} if body.get("tool_choice") == "none" else tools)


def _entry(at: int, message: Json) -> Entry:
    place, role, content = f"messages[{at}]", message.get("role"), message.get("content")
    if role not in ("system", "developer", "user", "assistant", "tool"):
        raise malformed(f"{place}.role", "system, user, assistant or tool", role, at)
    ids = _call_ids(at, message.get("tool_calls")) if role == "assistant" else []
    text = "" if ids and content is None else rules.text_of(content, f"{place}.content", at)
    if role == "tool":
        answered = expect(message.get("tool_call_id"), str, f"{place}.tool_call_id", at)
        return Entry(at, "result", text, [answered])
    return Entry(at, "system" if role == "developer" else role, text, ids)


def _call_ids(at: int, calls: object) -> list[str]:
    place = f"messages[{at}].tool_calls"
    if calls == []:
        raise malformed(place, "an array of one call or more", calls, at)
    ids = []
    for number, given in enumerate([] if calls is None else expect(calls, list, place, at)):
        here = f"{place}[{number}]"
        call = expect(given, dict, here, at)
        if call.get("type") != "function":
            raise malformed(f"{here}.type", "'function'", call.get("type"), at)
        function = expect(call.get("function"), dict, f"{here}.function", at)
        expect(function.get("name"), str, f"{here}.function.name", at)
        if isinstance(function.get("arguments"), dict):
            said = f"Invalid type for '{here}.function.arguments': expected a string."
            raise Fault("arguments_object", at=at, said=said)
        expect(function.get("arguments"), str, f"{here}.function.arguments", at)
        ids.append(expect(call.get("id"), str, f"{here}.id", at))
    return ids


def message(say: Reply) -> Json:
    calls: list[Json] = [
        {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
        for c in say.calls
    ]
    written: Json = {"role": "assistant", "content": say.text}
    if calls or say.loose:
        written["tool_calls"] = calls
    if say.signature:  # Where DeepSeek and Gemini put theirs, and a field that nobody can know.
        written[f"x_{say.signature[:4].lower()}"] = "opaque"
        written["reasoning_content"] = "I should read the file before I answer."
        calls[0]["extra_content"] = {"google": {"thought_signature": say.signature}}
    return written


def results(texts: Mapping[str, str]) -> list[Json]:
    return [{"role": "tool", "tool_call_id": id, "content": text} for id, text in texts.items()]


def check_signatures(body: Json, signed: Mapping[str, Json]) -> None:
    """No server of this shape binds a signature to the messages before it."""


def reply(say: Reply, number: int) -> Json:
    reason = say.cut_off or ("tool_calls" if say.calls and not say.loose else "stop")
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": 0,
        "model": "scripted-stand-in",
        "choices": [{"index": 0, "message": message(say), "finish_reason": reason}],
        "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0},
    }


def error(said: str) -> Json:
    return {"error": {"message": said, "type": "invalid_request_error"}}
