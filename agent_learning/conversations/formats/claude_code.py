"""Claude Code's session log: Anthropic's messages, each block on a line of its own."""

from collections.abc import Iterator
from dataclasses import replace

from agent_learning.conversations.entries import Entry, as_text
from agent_learning.conversations.log import Json, Log, Thread, at, objects
from agent_learning.conversations.results import ends_as_failed_tests
from agent_learning.messages import Message


def read(document: object) -> Log | None:
    lines = objects(document if isinstance(document, list) else [document])
    if not any(map(_is_message, lines)):
        return None
    log = Log("Claude Code")
    threads: dict[str, Thread] = {"": log.new_thread()}
    for agent, line in list(_joined(_by_agent(lines, log))):
        if agent not in threads:
            threads[agent] = log.new_thread(Message("conversation.subagent", number=len(threads)))
        if not _is_message(line):
            threads[agent].compacting = True
            continue
        message = line["message"]
        sent = {"role": line["type"], "content": message["content"]}
        logged = log.add(threads[agent], sent, message.get("usage"))
        logged.entry = _flagged(logged.entry, objects(message["content"]))
    return log


def _is_message(line: Json) -> bool:
    content = at(line, "message", "content")
    return line.get("type") in ("user", "assistant") and isinstance(content, str | list)


def _by_agent(lines: list[Json], log: Log) -> Iterator[tuple[str, Json]]:
    """Each message or compaction, with its subagent's id, which is empty for the main agent."""
    agents: dict[str, str] = {}
    written: dict[str, object] = {}
    latest = ""
    for line in lines:
        uuid = as_text(line.get("uuid"))
        agent = as_text(line.get("parent_tool_use_id"))
        if line.get("isSidechain"):
            # Older versions name no agent, and only chain each line to the one before.
            chained = agents.get(as_text(line.get("parentUuid")))
            is_task = line.get("type") == "user" and not any(
                block.get("tool_use_id") for block in objects(at(line, "message", "content"))
            )
            unchained = uuid if is_task else latest
            agent = latest = as_text(line.get("agentId")) or chained or unchained or "?"
        content = at(line, "message", "content")
        written_again = uuid in written and written[uuid] == content
        if uuid:
            agents[uuid], written[uuid] = agent, content
        # A "synthetic" reply is the program's own notice, such as of a lost connection.
        is_said = _is_message(line) and at(line, "message", "model") != "<synthetic>"
        if not written_again and (is_said or line.get("subtype") == "compact_boundary"):
            yield agent, line
        else:
            log.pass_over(line)


def _joined(lines: Iterator[tuple[str, Json]]) -> Iterator[tuple[str, Json]]:
    """The lines of one reply share its id, and results may come between them."""
    latest: dict[str, Json] = {}
    for agent, line in lines:
        message = line.get("message")
        if line.get("type") == "assistant" and isinstance(at(message, "content"), list):
            reply = latest.get(agent)
            if reply and reply.get("id") and reply["id"] == at(message, "id"):
                reply["content"] += at(message, "content")
                reply["usage"] = at(message, "usage") or reply.get("usage")
                continue
            latest[agent] = line["message"] | {"content": list(at(message, "content"))}
            yield agent, line | {"message": latest[agent]}
        else:
            yield agent, line


def _flagged(entry: Entry, blocks: list[Json]) -> Entry:
    """Claude Code flags every error, so a file that starts with "Error" is none."""
    errors = {as_text(block.get("tool_use_id")) for block in blocks if block.get("is_error")}
    parts = (
        replace(part, failed=part.id in errors or ends_as_failed_tests(part.text))
        if part.failed
        else part
        for part in entry.parts
    )
    return Entry(entry.role, tuple(parts))
