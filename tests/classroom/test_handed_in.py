"""Files as they come, and who they belong to."""

import struct
import unicodedata
import warnings
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_learning.classroom import handed_in
from agent_learning.classroom.handed_in import unpack
from agent_learning.classroom.report import grade_class
from agent_learning.classroom.roster import enrol
from agent_learning.classroom.ungraded import ungraded
from tests.classroom.classes import moodle, zipped
from tests.grading.notebooks import attempt, entry, exported, right, wrong

PREDICTION = "73.2-prediction"
UNNAMED = exported()


def by(name, ids="e"):
    return exported(entry("hint", PREDICTION), learner=name, ids=ids)


def opened(files):
    return unpack(files, files.__getitem__)


def rows(files, **choices):
    roster = enrol(opened(files).notebooks, **choices)
    people = {person.name: len(person.files) for person in roster.people}
    return people, [notice.kind for notice in roster.notices]


def test_every_file_in_a_zip_is_read_or_named_except_litter():
    files = {
        "a.json": UNNAMED,
        "late/": b"",
        "late/own.ZIP": zipped({"d": UNNAMED, "__MACOSX/._d": b"\0\5"}),
        "essay.pdf": b"%PDF-1.7\n\xe2\xe3\0",
        "essay.docx": zipped({"[Content_Types].xml": b"<x/>", "word/document.xml": b"<x/>"}),
        "empty.zip": zipped({}),
        "cut.zip": zipped({"e": UNNAMED})[:-30],
        "__MACOSX/._a.json": b"\0\5",
        "late/.DS_Store": b"\0",
        "Thumbs.db": b"\0",
    }
    pile = opened({"c.zip": zipped(files)})
    assert [each.file for each in pile.notebooks] == ["c.zip/a.json", "c.zip/late/own.ZIP/d"]
    assert [reason.text().partition(". ")[0] for reason in pile.skipped] == [
        "c.zip/cut.zip: The zip is damaged or cut short",
        "c.zip/empty.zip: It holds no files.",
        "c.zip/essay.docx: This is not a notebook",
        "c.zip/essay.pdf: This is not a notebook",
    ]


def test_a_password_or_an_odd_method_is_the_reason_given():
    locked = bytearray(zipped({"a": UNNAMED}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    files = {"locked.zip": bytes(locked), "odd.zip": zipped({"a": UNNAMED}, ZIP_BZIP2)}
    password, method = map(str, opened(files).skipped)
    assert "password" in password
    assert "other than Deflate" in method


def test_a_name_from_macos_is_read_though_the_zip_does_not_say_that_it_is_utf8():
    raw = unicodedata.normalize("NFD", "能登 ソガ.json").encode()
    stand_in = "x" * len(raw)
    data = zipped({stand_in: UNNAMED}).replace(stand_in.encode(), raw)
    assert rows({"c.zip": data}) == ({"能登 ソガ": 1}, [])


def claiming(size):
    data = bytearray(zipped({"big": b"0" * 100_000}))
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, size)
    return bytes(data)


def test_a_zip_past_a_limit_is_refused_whole_and_the_rest_are_read(monkeypatch):
    monkeypatch.setattr(handed_in, "MAX_ZIP_FILES", 5)
    half = claiming(handed_in.MAX_UNPACKED_BYTES // 2 + 1)
    files = {
        "big.zip": claiming(handed_in.MAX_UNPACKED_BYTES + 1),
        "halves.zip": zipped({"0.json": UNNAMED, "1.zip": half, "2.zip": half}),
        "many.zip": zipped({str(number): UNNAMED for number in range(6)}),
        "deep.zip": zipped({"2": zipped({"3": zipped({"4": zipped({"a": UNNAMED})})})}),
        "lying.zip": claiming(10),
        "good.json": UNNAMED,
    }
    pile = opened(files)
    assert [each.file for each in pile.notebooks] == ["good.json"]
    said = ["256 MiB", "256 MiB", "more than 5 files", "inside 3 others", "damaged"]
    for words, reason in zip(said, pile.skipped, strict=True):
        assert words in str(reason)


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(4, 10_000), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_zip_gives_notebooks_or_reasons(edits):
    data = bytearray(zipped({"山田.json": by("A"), "in.zip": zipped({"b": UNNAMED}, ZIP_STORED)}))
    for place, byte in edits:
        data[place % len(data)] = byte
    pile = opened({"c.zip": bytes(data)})
    assert pile.notebooks or pile.skipped
    assert all(reason.text("ja").startswith("c.zip") for reason in pile.skipped)


PIECES = [
    "a",
    "a (2)",
    "..",
    "notebook",
    "x_1_234_",
    "_7_assignsubmission_file",
    "101",
    ".zip",
    "/",
]
PATHS = st.lists(st.sampled_from(PIECES), min_size=1).map("".join)
WHO = st.tuples(st.sampled_from(["", "a", "A (1)", "a (2)"]), st.sampled_from("ef"))


@settings(max_examples=200)
@given(st.dictionaries(PATHS, WHO, max_size=6))
def test_every_notebook_is_in_exactly_one_named_row(files):
    pile = opened({path: by(*who) for path, who in files.items()})
    people = enrol(pile.notebooks).people
    assert sorted(file for person in people for file in person.files) == sorted(files)
    assert len({person.name for person in people} - {""}) == len(people)


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["a.json", "b.json.txt", "C.JSON", "late/d.json", "e"], ["C", "a", "b", "e", "d"]),
        (["Ann/notebook.json", "Ben/notebook (1).json"], ["Ann", "Ben"]),
        (["Ann/work.json", "Ben/work.json"], ["Ann", "Ben"]),
        (["Ann.zip/notebook.json", "Ben.zip/notebook.json"], ["Ann", "Ben"]),
        (["2026/a.json", "2026/b.json", "late/c.json"], ["a", "b", "c"]),
        (
            [moodle("山田 太郎", 31, "x.json"), "Ann Lee_32_assignsubmission_file_/sub/y"],
            ["Ann Lee", "山田 太郎"],
        ),
        (["Ann Lee_32_assignsubmission_file_notebook.json"], ["Ann Lee"]),
        (
            ["leeann_77_9001_notebook.json", "山田太郎_LATE_78_9002_notebook-1.json"],
            ["leeann", "山田太郎"],
        ),
        (
            ["anon_Xk3pQ_9001_notebook.json", "LATE_anon_a1b2c_9002_n.json"],
            ["anon_a1b2c", "anon_Xk3pQ"],
        ),
        (["Week 1/notebook - Ann Lee.json", "Week 1/notebook-Ben(1).json"], ["Ann Lee", "Ben"]),
        (["Week 1/notebook.json", "Week 1/notebook(1).json"], ["notebook(1)", "notebook"]),
    ],
)
def test_an_unnamed_notebook_is_named_by_its_path(paths, names):
    files = {path: by("", ids=path) for path in paths}
    assert list(rows({"c.zip": zipped(files)})[0]) == names


def test_two_exports_are_one_learner_who_made_the_mistake_once():
    slip = wrong(PREDICTION, "no listing")
    files = {
        "home/n.json": exported(slip, right(PREDICTION), learner="山田　太郎", ids="h"),
        "school/n.json": exported(
            slip, attempt("73.2-unaided", {"unaided": "yes"}), learner="山田太郎", ids="s"
        ),
    }
    report = grade_class(files, files.__getitem__)
    (learner,) = report.learners
    assert {a.id: a.mastery for a in learner.activities}["73.2"] == "mastered"
    assert {mistake.learners for mistake in report.mistakes} == {1}
    assert "home/n.json, school/n.json" in str(report.notices[0].text)
    apart = {"山田 太郎 (1)": 1, "山田太郎 (2)": 1}
    assert rows(files, apart=["山田 太郎"]) == (apart, ["namesakes"])


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        (moodle("Ann", 31), moodle("Ann", 32), ["Ann (31)", "Ann (32)"]),
        ("ann_31_901_n.json", "ann_LATE_32_902_n.json", ["Ann (31)", "Ann (32)"]),
        ("s101/n.json", "s102/n.json", ["Ann (s101)", "Ann (s102)"]),
    ],
)
def test_namesakes_in_one_download_are_two_people(first, second, names):
    files = {"c.zip": zipped({first: by("Ann", "a"), second: by("Ann", "b")})}
    assert rows(files) == (dict.fromkeys(names, 1), ["namesakes"])
    # A late file joins the one whose entries it continues, and nobody if it continues neither.
    late = files | {"late.json": by("Ann", "b"), "other.json": by("Ann", "c")}
    assert rows(late)[0] == {names[0]: 1, names[1]: 2, "Ann (3)": 1}
    assert rows(late, names={"other.json": names[0].upper()})[0] == dict.fromkeys(names, 2)


def test_one_learner_in_two_downloads_is_one_row_though_moodle_numbers_them_afresh():
    files = {
        "day1.zip": zipped(
            {moodle("Ann Lee", 31): by("Ann", "a"), moodle("Ann Lee", 31, "b"): UNNAMED}
        ),
        "day2.zip": zipped({moodle("Ann Lee", 85): by("ann", "b")}),
    }
    assert rows(files) == ({"Ann": 3}, ["combined"])


def test_shared_entries_and_a_second_name_are_pointed_out_and_not_combined():
    assert rows({"a": by("Ann"), "b": by("Ben")}) == ({"Ann": 1, "Ben": 1}, ["shared"])
    box = {moodle("Ann", 31): by("Ann", "a"), moodle("Ann", 31, "b"): by("Ben", "b")}
    assert rows(box) == ({"Ann": 1, "Ben": 1}, ["one_box"])


def test_unnamed_files_with_one_file_name_are_not_one_learner():
    with warnings.catch_warnings(action="ignore"):  # zipfile warns of the repeated name.
        data = zipped([("notebook.json", by("", "a")), ("notebook.json", by("", "b"))])
    assert list(rows({"c.zip": data})[0].values()) == [1, 1]


def test_keeping_apart_undoes_combining_and_keeps_the_numbers():
    files = {
        f"day{day}.zip": zipped({moodle("Ann", day * 10 + n): by("Ann", f"s{n}") for n in (1, 2)})
        for day in (1, 2)
    }
    names, seen = {}, []
    for _ in range(3):
        seen.append(rows(files, names=names)[0])
        notices = enrol(opened(files).notebooks, names).notices
        names |= notices[-1].correction
    assert seen == [{"Ann (11)": 2, "Ann (12)": 2}, {"Ann": 4}, {"Ann (11)": 2, "Ann (12)": 2}]


def test_a_damaged_file_has_no_row_once_its_learner_has_one():
    files = {"c.zip": zipped({moodle("Lee Ann", 1): b""}), "new.json": by("Ann")}
    pile = opened(files)
    people = enrol(pile.notebooks).people
    (row,) = ungraded(pile, people, {})
    assert row.name == "Lee Ann"
    assert ungraded(pile, people, {row.files[0]: "ann"}) == []
