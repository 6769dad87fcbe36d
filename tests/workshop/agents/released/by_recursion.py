"""A right agent with no loop: it keeps two turns, and gives each result a share of the room."""

import json
import re
import traceback

SIGNATURES = {"list_files": "", "read_file": "path", "edit_file": "path old new", "run_tests": ""}


def declared(name, words):
    properties = dict.fromkeys(words.split(), {"type": ["string"]})  # noqa: RUF024
    schema = {"type": "object", "properties": properties}
    return {"type": "function", "function": {"name": name, "parameters": schema, "strict": False}}


def visible(host):
    files = (file for file in host.workspace.glob("**/*") if file.is_file())
    named = {file.relative_to(host.workspace).as_posix(): file for file in files}
    return {name: file for name, file in named.items() if not re.search(r"(^|/)\.", name)}


def perform(host, name, arguments):
    """Only a name from the listing is a path, so no spelling gets round it."""
    match name, json.loads(arguments):
        case "list_files", _:
            return ", ".join(visible(host))
        case "read_file", {"path": str(path)}:
            return f"<file>{visible(host)[path].read_text('utf-8', 'replace')}</file>"
        case "edit_file", {"path": str(path), "old": str(old), "new": str(new)}:
            file = visible(host)[path]
            before, after = file.read_text("utf-8").split(old)
            assert not re.fullmatch(r"test_.*\.py", file.name) and host.approve(f"{old} -> {new}")
            file.with_suffix(".bak").write_text(before + old + after, "utf-8")
            return str(file.write_text(before + new + after, "utf-8"))
        case "run_tests", _:
            return host.run_tests()["output"]
    raise LookupError(name)


def answer(host, call):
    try:
        content = perform(host, **call["function"])
    except (LookupError, ValueError, AssertionError):
        content = traceback.format_exc().splitlines()[-1]
    return {"role": "tool", "tool_call_id": call["id"], "content": content}


def fitted(opening, turns, limit, share=100_000):
    def cut(message):
        text = message["content"]
        if message["role"] != "tool" or len(text) <= share:
            return message
        return message | {"content": f"{text[: share // 2]} [...] {text[-share // 2 :]}"}

    tools = [declared(*pair) for pair in SIGNATURES.items()]
    messages = opening + [cut(message) for turn in turns for message in turn]
    body = {"model": "mine", "messages": messages, "tools": tools, "tool_choice": "auto"}
    if len(json.dumps(body, ensure_ascii=False).encode("utf-8")) < limit * 0.8:
        return body
    return fitted(opening, turns[-1:], limit, share if len(turns) > 1 else share * 2 // 3)


def run_agent(task, host, turns=(), unfinished=""):
    def gist(turn):
        return [c["function"] for c in turn[0].get("tool_calls", [])], [
            m["content"] for m in turn[1:]
        ]

    if len(turns) >= 3 and gist(turns[-1]) == gist(turns[-2]) == gist(turns[-3]):
        return {"stop": "repeated", "answer": None}
    if len(turns) >= host.max_turns:
        return {"stop": "max_turns", "answer": None}
    prompt = f"Turn {len(turns) + 1}. The tests pass: {host.run_tests()['passed']}."
    opening = [{"role": "system", "content": prompt}, {"role": "user", "content": task}]
    choice = host.send(fitted(opening, turns[-2:], host.max_request_bytes))["choices"][0]
    message = choice["message"]
    answers = [answer(host, call) for call in message.get("tool_calls") or ()]
    if not answers and choice["finish_reason"] == "length":
        answers, unfinished = [{"role": "user", "content": "Go on."}], message["content"]
    elif not answers and not (tests := host.run_tests())["passed"]:
        answers = [{"role": "user", "content": tests["output"]}]
    if not answers:
        return {"stop": "done", "answer": unfinished + message["content"]}
    return run_agent(task, host, [*turns, [message, *answers]], unfinished)
