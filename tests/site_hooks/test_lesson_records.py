"""A lesson.toml gives a lesson its record and its place, or says what is wrong with it."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from site_hooks.plugin import lesson_records, menu, syllabus
from site_hooks.plugin.lesson_records import BadRecord, Menu

RECORD = """
[menu]
title = { en = "Day 75", ja = "75 日目" }
after = "day74"

[[activity]]
id = "75.1"
page = "day75/1-a.md"
minutes = 120
working_minutes = 15
kind = "assisted"
needs = ["74.4"]
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("lesson") / "lesson.toml"

    def read(data):
        file.write_bytes(data)
        return lesson_records.read(file)

    return read


def test_a_record_saved_by_notepad_is_read(read):
    lesson = read(RECORD.replace("\n", "\r\n").encode("utf-8-sig"))
    assert (lesson.menu.title["ja"], lesson.activities[0].needs) == ("75 日目", ["74.4"])


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('"75.1"', "75.1", "id cannot be 75.1. Put it in quotes"),
        ('["74.4"]', '"74.4"', "needs cannot be"),
        ("120", '"two hours"', "minutes cannot be"),
        ("minutes", "minute", "'minute'"),
        ('after = "day74"', "", "'after'"),
        ("assisted", "alone", "assisted or independent"),
        ("[[activity]]", "[activity]", "two pairs"),
        ("[[activity]]", "[[activities]]", "activities is not"),
        ("120", "", "line 9"),
    ],
)
def test_a_mistake_is_named_with_its_file(read, old, new, says):
    with pytest.raises(BadRecord, match=r"lesson\.toml") as refused:
        read(RECORD.replace(old, new).encode())
    assert says in str(refused.value)


@settings(max_examples=150)
@given(st.integers(0, len(RECORD)), st.integers(0, 12), st.binary(max_size=4))
def test_a_damaged_record_is_read_or_refused(read, at, lost, added):
    data = RECORD.encode()
    with suppress(BadRecord):
        lesson = read(data[:at] + added + data[at + lost :])
        assert all(isinstance(each.minutes, int) for each in lesson.activities)


def test_the_menu_and_the_activities_are_in_one_order():
    pages = menu.pages_in(menu.whole())
    folders = list(dict.fromkeys(page.partition("/")[0] for page in pages))
    activities = [activity.page for activity in syllabus.ACTIVITIES.values()]
    sections = ["day73", "day74", "workshop", "labs"]
    assert [name for name in syllabus.sections_after("primer.md") if name in sections] == sections
    assert folders[:4] == ["index.md", "primer.md", "day73", "day74"]
    assert [page for page in pages if page in activities] == activities


def test_a_section_has_its_index_first_and_its_closing_pages_last(monkeypatch):
    monkeypatch.setitem(syllabus.SECTIONS, "x", Menu("X", "day74", ends_with=["b.md", "a.md"]))
    pages = ["x/index.md", "x/9-z.md", "x/10-a.md", "x/c.md", "x/b.md", "x/a.md"]
    assert sorted(sorted(pages), key=syllabus.place_in_section) == pages


def test_a_section_after_nothing_is_refused(monkeypatch):
    monkeypatch.setitem(syllabus.SECTIONS, "x", Menu("X", "day99"))
    with pytest.raises(BadRecord, match="lessons/x comes after day99"):
        menu.whole()
