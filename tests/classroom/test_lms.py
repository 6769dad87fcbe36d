"""A download as each LMS lays it out."""

import csv

import pytest

from agent_learning.classroom.report import grade_class, to_csv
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
    "Open edX": (
        {f"[1]A, [1]B/[1] - {user} - notebook.json": "Ann Lee" for user in ("alee", "lee2")}
        | {"[1]A, [1]B/[1] - alee - my work.json": "Ann Lee", "[1]A, [1]B/[1] - bo - n.json": "Bo"},
        {"Ann Lee ([1] - alee)": 2, "Ann Lee ([1] - lee2)": 1, "Bo": 1},
    ),
    "manaba": (
        {"r/101@u1@notebook.json": "山田 太郎", "r/102@u2@課題.json": "山田 太郎"}
        | {"r/103@u3@notebook.json": "", "r/103@u3@notebook (1).json": ""},
        {"山田 太郎 (101@u1)": 1, "山田 太郎 (102@u2)": 1, "103@u3": 2},
    ),
    "Canvas, with combining marks and with ids like a date": (
        {f"शर्माप्रिया_{n}_900{n}_a.json": "Priya" for n in (7, 8)}
        | {f"leeann_{ids}_notebook.json": "Ann" for ids in ("2026_1102", "2027_1103")},
        {"Priya (7)": 1, "Priya (8)": 1}
        | {"Ann (leeann_2026_1102)": 1, "Ann (leeann_2027_1103)": 1},
    ),
    "a folder for each user": (
        {"alee/n.json": "Ann Lee", "lee2/n.json": "Ann Lee", "bito/n.json": "Bo Ito"},
        {"Ann Lee (alee)": 1, "Ann Lee (lee2)": 1, "Bo Ito": 1},
    ),
    "an assignment's name in front": (
        {f"day{n}-notebook-{name}.json": name for n in (1, 2) for name in ("Ann", "Bo")},
        {"Ann": 2, "Bo": 2},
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


def test_two_exports_of_one_browser_are_one_learner_whatever_stands_in_front():
    first = exported(entry("hint", PREDICTION), learner="Ann")
    assert len(report_on({"day1-notebook.json": first, "day2-notebook.json": first}).learners) == 1


def test_a_learner_with_no_readable_notebook_still_has_a_row():
    def cut(name):
        return exported(entry("hint", PREDICTION), learner=name)[:-20]

    report = report_on(
        {
            moodle("Ann Lee", 1): "Ann",
            moodle("Ann Lee", 1, "old.json"): cut("Ann"),
            moodle("Ann Lee", 2): cut("Ann"),
            moodle("Bo Ito", 3): b"",
            moodle("Bo Ito", 3, "fenced.json"): b"```json\n" + exported() + b"\n```",
            moodle("Cy", 4, "essay.pdf"): b"%PDF-1.7\n\0",
            "late.json": cut("山田 太郎"),
            "reportlist.xls": b"\xd0\xcf\0",
        }
    )
    rows = {row[0]: row[2] for row in csv.reader(to_csv(report, "en").splitlines()[1:])}
    ungraded = ["Ann (2)", "Bo Ito", "Cy", "山田 太郎"]
    assert rows == {"Ann": "Not started"} | dict.fromkeys(
        ungraded, "Not graded: ask for a new export"
    )
    assert ["new export" in str(each) for each in report.skipped].count(True) == 5
    assert not any("JSON at" in str(each) for each in report.skipped)


def test_a_slip_that_shows_in_many_fields_is_listed_once():
    report = report_on({"a": exported(wrong(PREDICTION, "a path for a name"))})
    assert sum("folder in front" in str(each.example) for each in report.mistakes) == 1
