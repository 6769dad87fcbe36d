"""What real servers refuse, after their SDKs, guides and public bug reports.

The rules of Chat Completions and of Messages are those of the workshop's stand-in server.
"""

import json
import re
from itertools import groupby

from agent_learning.wire.endpoint import PATHS
from agent_learning.workshop.grader.script import Entry, Fault
from agent_learning.workshop.grader.shapes import SHAPES, rules


def objection(provider, path, headers, request, given):
    """Why `provider` would answer 400, if it would. `given` is its replies so far."""
    shape = next((shape for shape, ending in PATHS.items() if path.endswith(ending)), None)
    if shape is None or ("input" if shape == "responses" else "messages") not in request:
        return f"This is no request for {path}."
    if provider == "openai" and shape == "openai":
        if "max_tokens" in request or "stop" in request:
            return "Unsupported parameter: max_tokens or stop."
        if "tools" in request:
            return "Function tools are not supported in /v1/chat/completions. Use /v1/responses."
    if provider == "openai" and shape == "responses":
        if "include" in request and request["model"].startswith("gpt-4"):
            return "Encrypted content is not supported with this model."
        reasoning = [item for item in request["input"] if item.get("type") == "reasoning"]
        if not all(item.get("encrypted_content") for item in reasoning):
            return "Item not found. Items are not persisted when `store` is set to false."
    if provider == "anthropic":
        if "anthropic-version" not in headers:
            return "anthropic-version: header is required"
        if "temperature" in request and headers["anthropic-version"] != "2023-06-01":
            return "temperature: Extra inputs are not permitted"
    return history_fault(shape, request) or _dropped(request, given)


def history_fault(shape, request):
    try:
        entries = _items(request) if shape == "responses" else SHAPES[shape].read(request).entries
    except Fault as fault:
        return fault.said or str(fault.sentence)
    ids = [call for entry in entries if entry.role == "assistant" for call in entry.ids]
    names = re.findall(r'"name": "([^"]*)"', json.dumps(request))
    if "" in ids or len(set(ids)) < len(ids):
        return "Each call needs an id of its own."
    return next((f"Bad name: {n}" for n in names if not re.fullmatch(r"[\w-]{1,64}", n)), None)


def _items(request):
    entries = []
    for kind, items in groupby(request["input"], key=lambda item: item.get("type")):
        if kind == "function_call":
            entries.append(Entry(None, "assistant", "", [item["call_id"] for item in items]))
        elif kind == "function_call_output":
            entries += [Entry(None, "result", "", [item["call_id"]]) for item in items]
        else:
            entries.append(Entry(None, "user", ""))
    rules.check_pairs(entries, "No tool output for: {}.", "No tool call for: {}.")
    return entries


SEALED = re.compile(
    r'"(?:thought_signature|reasoning_content|signature|encrypted_content)": "[^"]*"'
)


def _dropped(request, given):
    """Reasoning and signatures must come back with the calls that they came with."""
    goes_on = len(request.get("messages") or request["input"]) > 2
    latest = json.dumps(given[-1]) if given and goes_on else ""
    missing = [sealed for sealed in SEALED.findall(latest) if sealed not in json.dumps(request)]
    return f"This must be passed back: {missing[0]}" if missing else None
