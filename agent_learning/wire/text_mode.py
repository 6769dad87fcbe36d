"""Tool calls in plain text: the model may reason first, and writes code in fences, unescaped.

`as_text` rewrites a Chat Completions request that declares tools as one that declares none, and
`with_calls` reads the call out of its reply. Neither keeps anything, or knows any tool by name.
This file imports nothing from the package, because an exported script carries its text.
"""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

Json = dict[str, Any]
Part = tuple[str, str]

RULES = """You have these tools. To use one, write its lines, and stop there.

{tools}

A value that is code, or has several lines, goes in a ``` fence below its name.
When the task is done, use no tool, and write "Answer:" and one sentence or your answer."""
# A small model follows what it read last, so the form is repeated after each message.
REASON_FIRST = 'Reply with "Thought:" and one short sentence, then "Tool:" or "Answer:".'
ACT_AT_ONCE = 'Give no explanation. Start your reply with "Tool:" or "Answer:".'

# Chatbots dress a label up as **Tool:**, `path`: or "- path:".
LABEL = re.compile(r"[ \t>#*_`-]*?(\w[\w.$-]*?)(?:\*\*|`)*[:：](?:\*\*(?=\s|$))?[ \t]*(.*)")
FENCE = re.compile(r"([ \t]*)(`{3,}|~{3,})[ \t]*([^`\s]*)[^`]*")
TOOL_NAME = re.compile(r"[*`\"']*([\w-]+(?:\.[\w-]+)*)[*`\"']*\.?[ \t]*(.*)")
NO_TOOL = re.compile(r"(?i)n|no|no[_-].*|none|answer|done")
SECTIONS = ("thought", "tool", "answer", "result", "explanation")
SENTENCE = r"[A-Z][a-z]+,? [a-z`]"


# The request


def as_text(body: Json, *, reasoning: bool = True) -> Json:
    """The same request, with its tools, calls and results written into the messages."""
    declared = [tool["function"] for tool in body.get("tools") or []]
    said: list[tuple[str, str]] = []
    for message in body["messages"]:
        role, text = message["role"], words_of(message)
        if role == "assistant" and declared:
            text = written_turn(text, message.get("tool_calls") or [])
        elif role == "tool":
            role, text = "user", f"Result:\n{text}"
        said.append(("system" if role == "developer" else role, text))
    if declared:
        rules = RULES.format(tools="\n\n".join(map(described, declared)))
        said.insert(sum(role == "system" for role, _ in said[:1]), ("system", rules))
    messages: list[Json] = []
    for role, text in said:  # Some chat templates refuse two messages in a row from one side.
        if messages and messages[-1]["role"] == role:
            messages[-1]["content"] += f"\n\n{text}"
        else:
            messages.append({"role": role, "content": text})
    for message in messages:
        if declared and message["role"] == "user":
            message["content"] += f"\n\n{REASON_FIRST if reasoning else ACT_AT_ONCE}"
    native = ("tools", "tool_choice", "parallel_tool_calls")
    return {key: value for key, value in body.items() if key not in native} | {"messages": messages}


def words_of(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)


def described(function: Json) -> str:
    """A form to fill in, since a small model copies an example better than it follows a rule."""
    schema = function.get("parameters") or {}
    lines = [f"# {function.get('description') or function['name']}", f"Tool: {function['name']}"]
    for name, each in properties_of(schema).items():
        rest = {key: value for key, value in each.items() if key not in ("description", "title")}
        kind = rest.get("type") if list(rest) == ["type"] else rest or "string"
        notes = [
            "" if name in (schema.get("required") or []) else "optional",
            kind
            if isinstance(kind, str)
            else f"JSON that fits {json.dumps(kind, ensure_ascii=False)}",
            each.get("description"),
        ]
        about = ", ".join(note for note in notes if note and note != "string")
        blank = "\n```\n...\n```" if name == "code" else " ..."
        lines.append(f"{name}:{blank} ({about})" if about else f"{name}:{blank}")
    plain = ("type", "properties", "required", "additionalProperties", "title", "$schema")
    if rest := {key: value for key, value in schema.items() if key not in plain}:
        lines.append(f"(Its schema also says {json.dumps(rest, ensure_ascii=False)})")
    return "\n".join(lines)


def properties_of(schema: Json) -> dict[str, Json]:
    """`true` is a schema too, and says nothing."""
    properties = schema.get("properties") or {}
    return {name: each if isinstance(each, dict) else {} for name, each in properties.items()}


def written_turn(text: str, calls: list[Json]) -> str:
    """An earlier reply in the form that is asked for, so that each one is an example of it."""
    if not calls:
        return f"Answer: {text}"
    lines = [f"Thought: {text}\n"] if text else []
    for call in calls:
        lines.append(f"Tool: {call['function']['name']}")
        arguments = from_json(call["function"].get("arguments") or "{}")
        if isinstance(arguments, dict):
            lines += [written_argument(name, value) for name, value in arguments.items()]
    return "\n".join(lines)


def written_argument(name: str, value: object) -> str:
    if not isinstance(value, str):
        return f"{name}: {json.dumps(value, ensure_ascii=False)}"
    if re.fullmatch(r"\w(.*\S)?", value) and value not in ("null", "None"):
        return f"{name}: {value}"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", value))])
    return f"{name}:\n{fence}\n{value}\n{fence}"


# The reply


def with_calls(reply: Json, body: Json) -> Json:
    """The reply to `as_text(body)`, as if the model had answered `body` itself.

    Only the first call counts: what follows it was written without its result. A tool or an
    argument that does not exist is passed on, so that the agent can tell the model.
    """
    functions = [tool["function"] for tool in body.get("tools") or []]
    schemas = {each["name"]: each.get("parameters") or {} for each in functions}
    if not schemas or not reply.get("choices"):
        return reply
    choice = reply["choices"][0]
    ending, text = choice.get("finish_reason"), words_of(choice.get("message") or {})
    text, name, arguments = read_turn(text, schemas, cut_off=ending == "length")
    message: Json = {"role": "assistant", "content": text}
    if name and ending != "content_filter":
        taken = {call["id"] for each in body["messages"] for call in each.get("tool_calls") or []}
        call_id = next(
            f"call_{n}"
            for n in range(len(taken) + 1, 2 * len(taken) + 2)
            if f"call_{n}" not in taken
        )
        function = {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)}
        call = {"id": call_id, "type": "function", "function": function}
        message |= {"content": text or None, "tool_calls": [call]}
        ending = "tool_calls"
    return reply | {"choices": [choice | {"message": message, "finish_reason": ending}]}


def read_turn(text: str, schemas: Json, *, cut_off: bool) -> tuple[str, str, Json | None]:
    """The model's words, the tool that it names if any, and the arguments if they are whole."""
    lines = re.split(r"\r?\n", text.strip())
    parts = [
        (kind, re.sub(r"^Answer: *(?=Tool: *\S*\s*$)", "", part) if kind == "line" else part)
        for kind, part in pieces(unwrapped(lines))
    ]
    if found := call_line(parts, schemas):
        at, name, beside = found
        said = [line for kind, line in parts[:at] if kind == "line"]
        words = "\n".join(line for line in said if labelled(line)[0] not in ("Tool", "Answer"))
        below = parts[at + (parts[at][0] == "line") :]
        arguments, closed = read_arguments(beside, below, schemas.get(name, {}))
        if closed or not cut_off:  # What was cut may have been part of a value, or one more.
            return without_label(words), name, arguments
    thought, *answer = re.split(r"(?m)^[#* ]*Answer\**[:：]\**", "\n".join(lines), maxsplit=1)
    thought = thought if cut_off else re.sub(r"(?m)^Tool:.*", "", thought)
    words = re.sub(r"\ATool:.*", "", "".join(answer).strip())  # It named no tool that exists.
    return words.strip() or without_label(thought), "", None


def call_line(parts: list[Part], schemas: Json) -> tuple[int, str, str] | None:
    """Where the call starts, its tool, and what stands beside the tool's name."""
    block = None
    before: set[str] = set()
    for at, (kind, text) in enumerate(parts):
        label, rest = labelled(text.strip()) if kind == "line" else ("", "")
        if kind == "block" and before & {"thought", "tool"} and "answer" not in before:
            block = at
        if kind == "line" and text.strip() in schemas and "tool" in before:  # Below its label.
            return at, text.strip(), ""
        before.add(label := label.lower())
        if label == "answer" and rest in schemas and parts[at + 1 :]:  # The labels are mixed up.
            return at, rest, ""
        if label == "answer" and rest and rest[-1] not in ".。":  # It may be quoting a call.
            break
        if label == "tool" and (named := TOOL_NAME.fullmatch(rest)):
            name = next((each for each in schemas if each.lower() == named[1].lower()), named[1])
            if name in schemas or not NO_TOOL.fullmatch(name):
                return at, name, named[2]
    # A small model goes from its thought straight to its code. One tool may be the obvious taker.
    takers = [name for name, schema in schemas.items() if schema.get("required") == ["code"]]
    if block is None or (len(takers) != 1 and "tool" not in before):
        return None
    return block, takers[0] if len(takers) == 1 else "unnamed", ""


def unwrapped(lines: list[str]) -> list[str]:
    """Chatbots like to put the whole form in a fence of its own."""
    for at, line in enumerate(lines[:-1]):
        if labelled(line)[0].lower() in ("tool", "answer"):
            break
        if FENCE.fullmatch(line):
            if labelled(lines[at + 1])[0] not in ("Thought", "Tool", "Answer"):
                break
            end = max(n for n, each in enumerate(lines) if FENCE.fullmatch(each))
            return lines[:at] + lines[at + 1 : end if end > at else None]
    return lines


def labelled(line: str) -> tuple[str, str]:
    found = LABEL.fullmatch(line)
    return (found[1], found[2]) if found else ("", line)


def without_label(thought: str) -> str:
    return re.sub(r"(?m)^[#* ]*Thought\**[:：]\**\s*", "", thought, count=1).strip()


def pieces(lines: list[str]) -> Iterator[Part]:
    """Each "line" outside a fence, each "block" inside one, and a last one that is still "open"."""
    at = 0
    while at < len(lines):
        label, rest = labelled(lines[at])
        if label and FENCE.fullmatch(rest):
            yield "line", f"{label}:"
        if opening := FENCE.fullmatch(rest):
            end = closing(lines, at, opening[1], opening[2])
            inside = [line.removeprefix(opening[1]) for line in lines[at + 1 : end]]
            yield "block" if end < len(lines) else "open", "\n".join(inside)
            at = end
        else:
            yield "line", lines[at]
        at += 1


def closing(lines: list[str], start: int, indent: str, marks: str) -> int:
    """Where a fence ends. Models put fences inside fences without making the outer one longer."""
    fences = [
        (at, found[3])
        for at in range(start + 1, len(lines))
        if (found := FENCE.fullmatch(lines[at]))
        and found[2].startswith(marks)
        and len(found[1]) <= len(indent)
    ]
    nested = False
    for number, (at, language) in enumerate(fences):
        after, later = "".join(lines[at + 1 : at + 2]), len(fences) - number - 1
        runs_on = after.strip() and not labelled(after)[0] and not FENCE.fullmatch(after)
        pair_follows = later > 0 and later % 2 == 0 and not fences[number + 1][1]
        if nested:
            nested = False
        elif not language and not (runs_on and pair_follows):
            return at
        else:
            nested = later > 1
    return len(lines)


def read_arguments(beside: str, parts: list[Part], schema: Json) -> tuple[Json | None, bool]:
    """The arguments beside the tool's name and below it, and whether the model went past them."""
    properties, required = properties_of(schema), schema.get("required") or []
    arguments = inline_arguments(beside, properties)
    groups, closed = grouped(parts, properties)
    spare: list[Part] = []
    for label, first, below in groups:
        text, fenced, after = value_in(first, below) if label else ("", False, below)
        if text is None:
            return None, False
        if label in ("argument", "arguments") and label not in properties:
            arguments |= inline_arguments(text, properties)
        elif label and (fenced or label in required or text.strip() not in ("", "null", "None")):
            arguments[label] = typed(text, properties.get(label, {}), bare=not fenced)
        spare += after
    for kind, text in spare:  # With no label, JSON is all of them and a fence is the next one.
        missing = [name for name in required if name not in arguments]
        if not arguments and isinstance(whole := from_json(text), dict):
            arguments = whole
        elif missing and kind == "open":
            return None, False
        elif missing and kind == "block":
            arguments[missing[0]] = typed(text, properties.get(missing[0], {}), bare=False)
    return arguments, closed or (len(after) > 1 and set(required) <= set(arguments))


def grouped(parts: list[Part], properties: Json) -> tuple[list[tuple[str, str, list[Part]]], bool]:
    """Each label with the rest of its line and what is below it, and whether a section follows."""
    groups: list[tuple[str, str, list[Part]]] = [("", "", [])]
    for kind, text in parts:
        is_inside = kind != "line" or (len(groups) > 1 and text.startswith(("   ", "\t")))
        label, rest = ("", text) if is_inside else labelled(text)
        label = next((name for name in properties if name.lower() == label.lower()), label)
        is_new = all(label != each[0] for each in groups)
        if label.lower() in SECTIONS and not (label in properties and is_new):
            return groups, True
        if label in properties and not is_new:  # Two calls under one name.
            return groups, True
        if label in properties:
            groups.append((label, rest, []))
        elif len(groups) == 1 and (label.islower() or label == "Arguments"):
            groups.append((label.lower(), rest, []))
        else:
            groups[-1][2].append((kind, text))
    return groups, False


def value_in(first: str, below: list[Part]) -> tuple[str | None, bool, list[Part]]:
    """A label's value, whether it was fenced, and what is left. Small models forget the fence."""
    count = next((at for at, (kind, _) in enumerate(below) if kind != "line"), len(below))
    lines = [text for _, text in below[:count]]
    if count < len(below) and not "".join([first, *lines]).strip():
        kind, text = below[count]
        return text if kind == "block" else None, True, below[count + 1 :]
    text = "\n".join([first, *lines] if first else lines)
    if first:  # It goes on to a gap. One word, such as a path, goes on only over indented lines.
        text = re.split(r"\n\s*\n(?=\S)" if " " in first.strip() else r"\n(?=\S)", text)[0]
    if code := re.match(rf"(?s)(.*?\n[ \t]+\S[^\n]*)\n\s*\n{SENTENCE}", text):
        text = code[1]
    text = text.rstrip()
    used = text.count("\n") + (not first)
    return text.strip("\n"), not first and "\n" in text, below[min(used, count) :]


def inline_arguments(text: str, properties: Json) -> Json:
    """Arguments on one line: as JSON, as in a call in Python, or as one bare value."""
    names, text = list(properties), text.strip().strip("`")
    if isinstance(whole := from_json(text), dict):
        return whole
    source = f"f{text}" if text.startswith("(") else f"f({text})"
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        if isinstance(call := ast.parse(source, mode="eval").body, ast.Call):
            given = dict(zip(names, map(ast.literal_eval, call.args), strict=False))
            given |= {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
            return dict(json.loads(json.dumps(given)))
    label, value = labelled(
        text := text.removeprefix("(").removesuffix(")") if text.startswith("(") else text
    )
    if label in properties:
        return {label: typed(value, properties[label], bare=True)} if value else {}
    if names and text not in properties and re.fullmatch(r"[\w./\\-]+", text):
        return {names[0]: typed(text, properties.get(names[0], {}), bare=True)}
    return {}


def typed(text: str, schema: Json, *, bare: bool) -> object:
    """Text stays text where the schema allows it. A bare value loses the quotes around it."""
    if bare:
        text = text.strip()
        if quoted := re.fullmatch(r"`([^`]*)`|'([^']*)'", text):
            text = quoted[1] or quoted[2] or ""
        elif isinstance(string := from_json(text), str):
            text = string
    kinds = [
        each.get("type") for each in [schema, *schema.get("anyOf", [])] if isinstance(each, dict)
    ]
    if "string" in str(kinds) or text in schema.get("enum", []):
        return text
    value = from_json({"True": "true", "False": "false"}.get(text, text))
    return text if value is None and text != "null" else value


def from_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
