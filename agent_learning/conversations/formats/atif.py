"""The Agent Trajectory Interchange Format: a step is a reply together with its results."""

from dataclasses import replace

from agent_learning.conversations.entries import as_text
from agent_learning.conversations.log import Json, Log, Thread, at, objects
from agent_learning.messages import Message


def read(document: object) -> Log | None:
    if not as_text(at(document, "schema_version")).startswith("ATIF"):
        return None
    # One result may stand for several calls, or for none.
    log = Log("ATIF", pairing="unknown")
    trajectories = [document]
    for trajectory in trajectories:
        trajectories += objects(at(trajectory, "subagent_trajectories"))
        threads = {"": _new_thread(log)}
        threads[""].tools = at(trajectory, "agent", "tool_definitions")
        for step in objects(at(trajectory, "steps")):
            # A log converted from Claude Code's has its subagents' steps among the others.
            is_apart = at(step, "extra", "is_sidechain")
            agent = as_text(at(step, "extra", "agent_id") or "?") if is_apart else ""
            if agent not in threads:
                threads[agent] = _new_thread(log)
            _add_step(log, threads[agent], step)
    return log


def _new_thread(log: Log) -> Thread:
    number = len(log.threads)
    return log.new_thread(Message("conversation.subagent", number=number) if number else None)


def _add_step(log: Log, thread: Thread, step: Json) -> None:
    if step.get("source") not in ("system", "user", "agent"):
        log.pass_over({"type": step.get("source")})
        return
    if at(step, "extra", "context_management", "boundary") == "replace":
        thread.compacting = True
    calls = [
        {
            "id": call.get("tool_call_id"),
            "function": {"name": call.get("function_name"), "arguments": call.get("arguments")},
        }
        for call in objects(step.get("tool_calls"))
    ]
    message = {
        "role": "assistant" if step["source"] == "agent" else step["source"],
        "content": step.get("message"),
        "reasoning_content": step.get("reasoning_content"),
        "tool_calls": calls,
    }
    # The metrics of several requests in one step are their sum, which is no request's size.
    usage = step.get("metrics") if step.get("llm_call_count") in (None, 1) else None
    added = [log.add(thread, {name: value for name, value in message.items() if value}, usage)]
    only_call = calls[0]["id"] if len(calls) == 1 else None
    for result in objects(at(step, "observation", "results")):
        call_id = result.get("source_call_id") or only_call
        answer = {"role": "tool", "tool_call_id": call_id, "content": result.get("content")}
        added.append(logged := log.add(thread, answer))
        if at(result, "extra", "tool_result_is_error") or at(result, "extra", "is_error"):
            parts = tuple(replace(part, failed=True) for part in logged.entry.parts)
            logged.entry = replace(logged.entry, parts=parts)
    for logged in added:
        logged.copied = step.get("is_copied_context") is True
