"""What a merge must add so that a pass earned in either notebook stays.

Standing is read from the order of a log. Two logs shuffled together by time tell a story that
happened in neither browser, such as a check made after an answer that the other one showed.
"""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from agent_learning.grading.exercise import Exercise
from agent_learning.grading.exercises import all_exercises
from agent_learning.grading.notebook import Entry, written_time
from agent_learning.grading.standing import EARNED, JUDGED, record_of


def kept_passes(mine: Sequence[Entry], theirs: Sequence[Entry], *, sealed: bool) -> list[Entry]:
    """`sealed` is as in `record_of`: between two locks that no run has met, the learner chooses."""
    kept: list[Entry] = []
    ours, others = _judged(mine), _judged(theirs)
    for id in sorted(ours.keys() & others.keys() & all_exercises().keys()):
        # A log that holds the whole of the other continues it, and may have withdrawn an answer.
        if ours[id].keys() <= others[id].keys() or others[id].keys() <= ours[id].keys():
            continue
        merged = ours[id] | others[id]
        for side in ours[id], others[id]:
            with suppress(Exception):  # A grader's bug is reported when the notebook is graded.
                for entry in _keeping(all_exercises()[id], side, merged, sealed):
                    merged[entry.id] = entry
                    kept.append(entry)
    return kept


def _keeping(
    exercise: Exercise, side: dict[str, Entry], merged: dict[str, Entry], sealed: bool
) -> Iterator[Entry]:
    """Each entry is in `merged` before the next is made."""
    before = record_of(exercise, _in_order(side))
    if before.standing not in EARNED:
        return
    after = record_of(exercise, _in_order(merged), sealed=sealed)
    if not after.checks and not record_of(exercise, _in_order(side), sealed=sealed).checks:
        return
    if exercise.basis == "run":
        counts = {check.entry.id for check in after.checks if not check.void}
        for check in before.checks:
            if check.verdict.passed and not check.void and (id := check.entry.id) not in counts:
                yield replace(check.entry, id=f"{id}~counted", kind="counted", field=id, value="")
    # Where the learner is the judge, the newest answer stands. So theirs is recorded once more.
    if record_of(exercise, _in_order(merged)).standing not in EARNED:
        own, log = before.checks[-1].entry, _in_order(merged)
        again = replace(
            own,
            id=f"{own.id}~{zlib.crc32(ascii(log[-1].id).encode()):08x}",
            at=written_time(datetime.fromisoformat(log[-1].at) + timedelta(milliseconds=1)),
        )
        if record_of(exercise, [*log, again]).standing in EARNED:  # unless a teacher returned it
            yield again


def _judged(entries: Sequence[Entry]) -> dict[str, dict[str, Entry]]:
    """By exercise, and then by id."""
    logs: dict[str, dict[str, Entry]] = {}
    for entry in entries:
        if entry.kind in JUDGED:
            logs.setdefault(entry.exercise, {})[entry.id] = entry
    return logs


def _in_order(log: dict[str, Entry]) -> list[Entry]:
    return sorted(log.values(), key=lambda entry: entry.at)
