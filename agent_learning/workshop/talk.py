"""A finished run's messages, for the facts that a new round asks about.

It imports nothing from this package, because its text also goes into the proof of a round.
"""

import json
from typing import Any

Json = dict[str, Any]


class Talk:
    def __init__(self, exchanges: list[tuple[Json, Json]]) -> None:
        self.requests = [request for request, _ in exchanges]
        self.replies: list[Json] = [reply["choices"][0]["message"] for _, reply in exchanges]
        self.calls: list[Json] = [
            c for reply in self.replies for c in reply.get("tool_calls") or []
        ]

    def failed(self, call: Json) -> bool:
        sent = (message for request in self.requests for message in request["messages"])
        answers = (each for each in sent if each.get("tool_call_id") == call["id"])
        return any("error" in str(each["content"]).lower() for each in answers)

    def given(self, tool: str, parameter: str, *, failed_too: bool = True) -> list[Any]:
        """One argument of each call of a tool."""
        calls = [call for call in self.calls if call["function"]["name"] == tool]
        kept = [call for call in calls if failed_too or not self.failed(call)]
        return [json.loads(call["function"]["arguments"])[parameter] for call in kept]
