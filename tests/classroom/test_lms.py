"""A download as each LMS lays it out."""

import pytest

from agent_learning.classroom.report import grade_class
from tests.classroom.classes import moodle, zipped
from tests.grading.notebooks import entry, exported, wrong

PREDICTION = "73.2-prediction"
RECEIPT = b"Name: Ann Lee (alee1)\nAssignment: Day 73\n"


def report_on(files):
    """A text stands for a notebook with that name."""
    hint = entry("hint", PREDICTION)
    held = {
        path: exported(hint, learner=each, ids=path) if isinstance(each, str) else each
        for path, each in files.items()
    }
    return grade_class(["c.zip"], lambda _: zipped(held))


def blackboard(user, hour, ending="_notebook.json", word="attempt"):
    return f"Day 73_{user}_{word}_2026-11-02-{hour}-15-00{ending}"


LAYOUTS = {
    "Moodle": (
        {moodle("Ann Kim", 1): "Ann", moodle("Ann Lee", 2): "Ann", moodle("Bo Ito", 3): "bo"}
        | {moodle("Bo Ito", 3, "home.json"): "Ito Bo"},
        {"Ann (Ann Kim)": 1, "Ann (Ann Lee)": 1, "Bo Ito": 2},
    ),
    "Canvas": (
        {"_75_9001_notebook.json": "", "o-neilsean_76_9002_notebook.json": ""},
        {"75": 1, "o-neilsean": 1},
    ),
    "Blackboard": (
        {blackboard("alee1", 10): "Ann Lee", blackboard("alee2", 10): "Ann Lee"}
        | {blackboard("b_kim", hour, word="試行"): "" for hour in (10, 11)},
        {"Ann Lee (alee1)": 1, "Ann Lee (alee2)": 1, "b_kim": 2},
    ),
    "Brightspace": (
        {f"2025-2026 - A - B/123-678 - Ann Lee - Nov {n}, 2026 915 AM/n.json": "" for n in (2, 3)}
        | {"2025-2026 - A - B/124-678 - Bo - Nov 2, 2026 915 AM/n.json": ""},
        {"Ann Lee": 2, "Bo": 1},
    ),
    "Google Classroom": (
        {"Day 73/notebook (1) - Cy Do.json": "", "Day 73/Di Fox - notebook.json": ""},
        {"Cy Do": 1, "Di Fox": 1},
    ),
    "a folder for each day": (
        {"2026-11-02/n.json": "Ann", "2026-11-03/n.json": "Ann"},
        {"Ann": 2},
    ),
    "a date in each name": (
        {"day_2026_1102_a.json": "Ann", "day_2026_1102_b.json": ""},
        {"Ann": 1, "day_2026_1102_b": 1},
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_learner_has_one_row(layout):
    files, rows = LAYOUTS[layout]
    learners = report_on(files).learners
    assert {each.name: len(each.file.split("; ")) for each in learners} == rows


def test_a_receipt_is_named_only_if_its_learner_sent_no_file():
    receipts = {blackboard(user, 10, ".txt"): RECEIPT for user in ("alee1", "none")}
    report = report_on({blackboard("alee1", 10): "Ann", **receipts, "text.html": b"<p>Mine"})
    assert [str(reason).partition(". ")[0] for reason in report.skipped] == [
        f"c.zip/{blackboard('none', 10, '.txt')}: This is not a notebook",
        "c.zip/text.html: This is not a notebook",
    ]


def test_a_notebook_that_was_pasted_in_a_fence_is_told_so():
    (reason,) = report_on({"a": b"```json\n" + exported() + b"\n```"}).skipped
    assert "line 1, column 1" in str(reason)


def test_a_slip_that_shows_in_many_fields_is_listed_once():
    report = report_on({"a": exported(wrong(PREDICTION, "a path for a name"))})
    assert sum("folder in front" in str(each.example) for each in report.mistakes) == 1
