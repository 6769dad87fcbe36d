"""A conversation with tools: replies become proposals, and observations become the next request.

A model's mistake is never mended for the loop, which must see it and answer it. It is mended only
in the history that goes back, because a server refuses a history that holds a broken call.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from agent_learning.actions import Unreadable
from agent_learning.messages import Message
from agent_learning.tools import Tool
from agent_learning.wire import json_mode, openai_shape, relay
from agent_learning.wire.parts import Call, Json, Prompt, Reply, Result
from agent_learning.wire.session import Session

SYSTEM = (
    "You are an agent that works by calling tools. "
    "After each call you are given its result. If a call fails, read why and correct it."
)
# Each family of models writes a call in its own way. A server that does not know it passes it on.
CALL_AS_TEXT = re.compile(
    r"<[|｜]?(\w+:)?(tool[_▁]?(call|use|code)|function_call|python_tag|DSML)"  # tags and tokens
    r"|<function[= ]|<(\w+:)?invoke |\[TOOL_(CALLS|REQUEST)\]|\bto=functions\."
    r'|"name"\s*:\s*"[^"]{1,64}"\s*,\s*"(arguments|parameters|input)"'  # JSON, in either order
    r'|\}\s*,\s*"name"\s*:\s*"'
)


class Conversation:
    """`may_finish` says whether a reply with no call is a way to stop, or a mistake."""

    def __init__(
        self, session: Session, task: str, tools: Sequence[Tool], *, may_finish: bool
    ) -> None:
        self.session = session
        self.tools = tools
        self.may_finish = may_finish
        self.has_calls = session.settings.mode != "json"
        # Text mode starts from Chat Completions, whatever the server speaks.
        self.shape = openai_shape if session.settings.mode == "text" else session.shape
        self.messages = self.shape.user_messages([], task)
        self._unanswered: list[str] = []
        self._used_ids: set[str] = set()

    def ask(self) -> tuple[str, list[object]]:
        """One round trip: what the model said, and what it proposes, in order."""
        reply = self._reply()
        calls = [self._sendable(call) for call in reply.calls]
        self.messages.append(self.shape.assistant_message(replace(reply, calls=calls)))
        self._unanswered = [call.id for call in calls]
        if reply.calls:
            return reply.text, proposals_of(reply)
        if reply.cut_off:
            return reply.text, [Unreadable(Message("wire.cut_before_call"))]
        return self._read_prose(reply.text) if self.has_calls else self._read_json(reply.text)

    def tell(self, observations: Sequence[Json], remarks: Sequence[str] = ()) -> None:
        """Answer the last reply: one observation for each proposal, then anything else to say."""
        texts = [json.dumps(observation, ensure_ascii=False) for observation in observations]
        results = [
            Result(call_id, text, failed=not observation["ok"])
            for call_id, text, observation in zip(
                self._unanswered, texts, observations, strict=False
            )
        ]
        # A proposal that was not a native call has no id to answer, so its result goes as text.
        as_text = [f"Result: {text}" for text in texts[len(results) :]]
        self.messages += self.shape.user_messages(results, "\n".join([*as_text, *remarks]))

    def _reply(self) -> Reply:
        if self.session.settings.mode != "text":
            return self.session.ask(self._prompt())
        whole = openai_shape.request(self.session.settings, self._prompt())
        request: Json = {key: whole[key] for key in ("messages", "tools") if key in whole}
        return self.session.to_act_on(openai_shape.read(relay.in_text(self.session, request)))

    def _prompt(self) -> Prompt:
        if self.has_calls:
            return Prompt(self.messages, SYSTEM, tools=self.tools)
        system = f"{SYSTEM}\n{json_mode.instructions(self.tools, self.may_finish)}"
        return Prompt(self.messages, system, schema=json_mode.schema(self.tools, self.may_finish))

    def _read_prose(self, text: str) -> tuple[str, list[object]]:
        names = "|".join(re.escape(tool.name) for tool in self.tools)
        by_name = (
            rf"<({names})[\s/>]|<\w+ name=.({names})\b|name>({names})</",  # in XML
            rf'"(name|tool|tool_name|function|action)"\s*:\s*"({names})"',  # in JSON
            rf'\{{\s*"({names})"\s*:\s*\{{',  # as the key of its arguments
            rf"(?m)^Action: *({names})\s+Action Input:",  # in ReAct's labels
            rf"\bcall:({names})\{{",  # as Gemma does, with its tokens taken out
            # as code, on the last line
            rf"(?m)^[ \[`]*(print\()?(\w+\.)?({names})\((\w+=.*|['\"{{].*)?\)[\s\])`]*\Z",
        )
        if CALL_AS_TEXT.search(text) or any(re.search(form, text) for form in by_name):
            return text, [Unreadable(Message("wire.call_as_text"))]
        return text, [] if self.may_finish else [Unreadable(Message("wire.no_call"))]

    def _read_json(self, text: str) -> tuple[str, list[object]]:
        action = json_mode.read(text)
        summary = json_mode.summary(action) if self.may_finish else None
        return ("", [action]) if summary is None else (summary, [])

    def _sendable(self, call: Call) -> Call:
        """The call as a server will take it back: a fresh id, a legal name and an object."""
        call_id = call.id
        numbers = count(len(self._used_ids) + 1)
        while not call_id or call_id in self._used_ids:
            call_id = f"call_{next(numbers)}"
        self._used_ids.add(call_id)
        name = call.name
        if all(name != tool.name for tool in self.tools):  # The server took the declared ones.
            name = re.sub(r"[^A-Za-z0-9_-]", "_", name[:64]) or "unnamed"
        return Call(call_id, name, call.arguments if isinstance(call.arguments, dict) else {})


def proposals_of(reply: Reply) -> list[object]:
    proposals: list[object] = [
        call.arguments
        if isinstance(call.arguments, Unreadable)
        else {"name": call.name, "arguments": call.arguments}
        for call in reply.calls
    ]
    if reply.cut_off:  # Even if it parses: half a report is still a string.
        proposals[-1] = Unreadable(Message("wire.cut_off"))
    return proposals
