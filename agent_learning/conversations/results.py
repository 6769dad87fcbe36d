"""What a tool's result says: whether it failed, and what is left of it without the clock."""

import re
from contextlib import suppress

from agent_learning import strict_json
from agent_learning.messages import Refusal

_FAILURE = re.compile(
    r"\W{0,3}(?:[\w.]{0,40}(?:error|exception)\b(?:[^\n:]{0,80}:|\W*$)"
    r"|traceback \(most recent|failed\b|エラー)",
    re.IGNORECASE,
)
# As mini-swe-agent, Claude Code and Codex put it, before the command's own output.
_EXIT_CODE = re.compile(
    r"(?:<exception>.{0,2000}?</exception>\s*)?<returncode>(-?\d+)"
    r"|\W{0,3}exit (?:code|status):? ?(-?\d+)"
    r"|(?:(?:chunk id|wall time): [^\n]*\n)*process exited with code (-?\d+)",
    re.IGNORECASE | re.DOTALL,
)
# How the last line of a test run reads, in pytest and in unittest.
_FAILED_TESTS = re.compile(r"[= ]*(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)(?:,| in |$)|FAILED \(")
_DURATION = re.compile(
    r"(?<![\w.])(?:\d+m ?)?\d+(?:\.\d+)? ?(?:[mµun]?s|secs?|(?:milli)?seconds?|秒)(?![a-z0-9])"
    r"|(?:duration|elapsed)\w{0,20}\"?[:=] ?[\d.]+"
    r"|\AChunk ID: \w+",  # Codex draws a new one for each result.
    re.IGNORECASE,
)


def reads_as_failure(text: str) -> bool:
    """Few shapes have a flag for it, so elsewhere the result's own words must do."""
    if isinstance(result := parsed(text), dict):
        if isinstance(inner := result.get("metadata"), dict) and inner.get("exit_code"):
            return True
        denied = any(result.get(key) is False for key in ("ok", "success", "passed"))
        flags = ("error", "is_error", "isError", "exit_code", "returncode")
        return denied or any(map(result.get, flags)) or result.get("status") in ("error", "failed")
    if (code := _EXIT_CODE.match(text)) and "".join(code.groups("")).strip("-0"):
        return True
    return bool(_FAILURE.match(text)) or ends_as_failed_tests(text)


def ends_as_failed_tests(text: str) -> bool:
    return bool(_FAILED_TESTS.match(text.rstrip().rpartition("\n")[2][:200]))


def without_durations(text: str) -> str:
    return _DURATION.sub("", text)


def parsed(text: str) -> object:
    """The object that the text spells in JSON, or else the text."""
    if text.lstrip().startswith("{"):
        with suppress(Refusal):
            return strict_json.parse(text)
    return text
