"""Some models think aloud between tags before they reply. A draft in there is not the reply."""

import re

# Each family of models has its own.
TAGS = {
    **{f"<{name}>": f"</{name}>" for name in ("think", "thinking", "thought", "reasoning")},
    "<seed:think>": "</seed:think>",
    "[THINK]": "[/THINK]",
    "◁think▷": "◁/think▷",
    "<|channel|>analysis": "<|channel|>final<|message|>",
    "<|channel>thought": "<channel|>",
}
BETWEEN = "|".join(rf"{re.escape(start)}.*?(?:{re.escape(end)}|\Z)" for start, end in TAGS.items())
# A tag opens only at the start of a line, so one inside a sentence or a JSON string is just text.
THINKING = re.compile(rf"^[ \t]*(?:{BETWEEN})\s*", re.M | re.S | re.I)
# A chat template may have written the opening tag itself, as the end of the prompt. The closing one
# then starts a line, or follows the last word directly.
OPENED_EARLIER = re.compile(
    r"""(?:.*?^|(?!\s*\{)(?:(?!<think>).)*?(?<![ `"']))</think>\s*""", re.M | re.S
)


def without_thinking(text: str) -> str:
    text = THINKING.sub("", text)
    thought = OPENED_EARLIER.match(text)
    return text[thought.end() :] if thought else text
