"""A teacher's review of one answer, as an entry in the learner's notebook.

The entry's field is the id of the entry that was read, so a review never passes to new words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agent_learning.grading.notebook import Entry, answer_in

Decision = Literal["", "accepted", "returned"]  # A comment alone decides nothing.

_DECISIONS: dict[str, Decision] = {"accepted": "accepted", "returned": "returned"}


@dataclass(frozen=True)
class Review:
    decision: Decision
    comment: str

    @property
    def is_blank(self) -> bool:
        return not (self.decision or self.comment.strip())


def review_in(entry: Entry) -> Review:
    found = answer_in(entry.value) or {}
    return Review(_DECISIONS.get(found.get("decision", ""), ""), found.get("comment", ""))


def decision_on(log: Sequence[Entry]) -> Decision:
    """What the teacher last decided about the newest attempt in one exercise's log.

    Recording the same answer again changes nothing. A changed answer has not been reviewed.
    """
    attempts = [entry for entry in log if entry.kind == "attempt"]
    same = {entry.id for entry in attempts if entry.value == attempts[-1].value}
    reviews = [entry for entry in log if entry.kind == "review" and entry.field in same]
    return review_in(reviews[-1]).decision if reviews else ""
