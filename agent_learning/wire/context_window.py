"""Notice a server that drops part of a request to fit its context, and does not say so.

Ollama drops the oldest messages but the system's, so the task goes first. The only sign is that
it counts fewer tokens than the request must have had.
"""

import json
import re
from collections.abc import Iterator

from agent_learning.messages import Refusal
from agent_learning.wire.parts import Json
from agent_learning.wire.thinking import without_thinking

WINDOWS = tuple(2048 << doublings for doublings in range(7))
# Code takes about 4 characters a token, and English under 5. These bounds leave a margin.
FEWEST_CHARACTERS, USUAL_CHARACTERS, MOST_CHARACTERS = 2, 4, 6
# A smaller count from a server that is not Ollama is a placeholder, and no window.
SMALLEST_COUNT = 1024
TEXT_FIELDS = ("content", "text", "arguments", "output", "instructions", "system")


class Watch:
    def __init__(self) -> None:
        self._texts: list[str] = []
        self._tokens = 0

    def check(self, request: Json, reply: object, tokens: int) -> None:
        texts = list(_texts(request))
        ollama = isinstance(reply, dict) and reply.get("system_fingerprint") == "fp_ollama"
        if tokens >= (1 if ollama else SMALLEST_COUNT):
            too_few = tokens < _length(texts) / MOST_CHARACTERS
            long = sum(map(len, texts)) > USUAL_CHARACTERS * tokens
            full = tokens in WINDOWS and (ollama or long)
            # A template may leave out earlier reasoning, and then the count rightly falls.
            if too_few or full or (self._stalled(texts, tokens) and not _holds_reasoning(request)):
                raise Refusal("wire.context_cut", tokens=tokens)
        self._texts, self._tokens = texts, tokens

    def _stalled(self, texts: list[str], tokens: int) -> bool:
        """The conversation grew up to a window's edge, and the count did not grow with it."""
        if not self._tokens or texts[: len(self._texts)] != self._texts:
            return False
        added = _length(texts[len(self._texts) :])
        least, most = (self._tokens + added / n for n in (MOST_CHARACTERS, FEWEST_CHARACTERS))
        return tokens < least and any(tokens <= window < most for window in WINDOWS)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict) and value.get("type") != "reasoning":
        for name, item in value.items():
            if name in TEXT_FIELDS and isinstance(item, str):
                yield without_thinking(item)
            elif name != "tools":
                yield from _texts(item)


def _length(texts: list[str]) -> int:
    """A run of spaces or dashes may be one token, so it counts as one character."""
    return sum(len(re.sub(r"(?s)(.)\1+", r"\1", text)) for text in texts)


def _holds_reasoning(request: Json) -> bool:
    return bool(re.search(r'"(reasoning\w*|thinking)"[:,]|</think>', json.dumps(request)))
