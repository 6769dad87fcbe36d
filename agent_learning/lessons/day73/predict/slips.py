"""Slips of notation in a prediction, found before it is locked.

Nothing here looks at the run, so a warning, or the lack of one, gives no answer away.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from agent_learning.agent import STATUS_OF
from agent_learning.grading.prediction import Prediction
from agent_learning.lessons.day73.audit.names import identifier
from agent_learning.messages import Message, printable, quoted
from agent_learning.tools import TOOLS

MAX_SLIPS = 12
WORDS = {*TOOLS, *STATUS_OF, *STATUS_OF.values()}

_IN_TEXT = {
    "quotes": re.compile(r"""\A\s*["'“”‘’「`]"""),
    "backslash_n": re.compile(r"[\\¥￥]n"),
    "full_width": re.compile("[\u3000、！-～]"),
    "outer_space": re.compile(r"\A[ \t]|[ \t]\Z"),
}
_IN_LIST_ITEM = {"several": re.compile(r"[,、，\[\]]"), **_IN_TEXT}


def slips_in(prediction: Prediction) -> list[Message]:
    return list(islice(_slips(prediction), MAX_SLIPS))


def _slips(prediction: Prediction) -> Iterator[Message]:
    for number, event in enumerate(prediction.events, 1):
        yield from _in_word(event.name or "", Message("prediction.at", number=number, key="name"))
        arguments = event.arguments if isinstance(event.arguments, dict) else {}
        for key, value in [*arguments.items(), *event.observation.items()]:
            place = Message("prediction.at", number=number, key=printable(key, 40))
            yield from _in_value(key, place, _IN_TEXT)
            yield from _in_value(value, place, _IN_TEXT)
    for name in ("status", "termination"):
        yield from _in_word(prediction.fields[name], name)


def _in_word(typed: str, place: Message | str) -> Iterator[Message]:
    """Only another spelling of one of the harness's words. A different word is a prediction."""
    meant = identifier(typed[:100].partition("(")[0])
    if typed != meant and meant in WORDS:
        yield Message("day73/predict.slip_spelling", place=place, typed=quoted(typed), meant=meant)


def _in_value(value: Any, place: Message, slips: dict[str, re.Pattern[str]]) -> Iterator[Message]:
    if isinstance(value, list):
        for item in value:
            yield from _in_value(item, place, _IN_LIST_ITEM)
    elif isinstance(value, str):
        for name, pattern in slips.items():
            if found := pattern.search(value):
                yield Message(f"day73/predict.slip_{name}", place=place, found=found[0].strip(" "))
