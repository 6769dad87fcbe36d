"""Codex's rollout: the Responses API's items, among events that were never sent."""

from agent_learning.conversations.formats.plain import is_message
from agent_learning.conversations.log import Json, Log, Logged, Thread, at, objects, tokens_in

_KINDS = ("session_meta", "response_item", "turn_context", "event_msg", "compacted")


def read(document: object) -> Log | None:
    lines = objects(document)
    if not any(line.get("type") in _KINDS and "payload" in line for line in lines):
        return None
    log = Log("Codex")
    thread = log.new_thread()
    system: list[Json] = []
    uncounted: Logged | None = None  # the newest reply, until its token count comes
    early = counted = None  # Some versions write the count before its reply, and some twice.
    for line in lines:
        match line.get("type"), line.get("payload"):
            case "session_meta", {"base_instructions": {"text": str(text)}} if not system:
                system = [{"role": "system", "content": text}]
                log.add(thread, system[0])
            case "response_item", dict(item) if is_message(item):
                follows_reply = thread.messages and thread.messages[-1].entry.role == "assistant"
                logged = log.add(thread, item)
                if logged.entry.role == "assistant" and not follows_reply:
                    logged.tokens, early = early, None
                    uncounted = None if logged.tokens else logged
            case "event_msg", {"type": "token_count", "info": dict(info)} if info != counted:
                counted, tokens = info, tokens_in(info.get("last_token_usage"))
                if uncounted:
                    uncounted.tokens, uncounted = tokens, None
                else:
                    early = tokens
            case "compacted", dict(compaction):
                _compact(log, thread, system, compaction)
                uncounted = early = None
            case _:
                log.pass_over(line)
    return log


def _compact(log: Log, thread: Thread, system: list[Json], compaction: Json) -> None:
    kept = list(filter(is_message, objects(compaction.get("replacement_history"))))
    summary = [{"role": "user", "content": at(compaction, "message")}]
    thread.compacting = True
    for message in system + (kept or summary):
        log.add(thread, message).copied = True
