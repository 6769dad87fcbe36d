"""A merge never lowers a standing, whether a learner imports or a teacher combines."""

import json
from base64 import b64encode
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_learning.classroom.handed_in import HandedIn
from agent_learning.classroom.roster import enrol
from agent_learning.grading import notebook
from agent_learning.grading.answer_layout import drafts_in
from agent_learning.grading.exercise import ROUND
from agent_learning.grading.exercises import find_exercise
from agent_learning.grading.notebook import Entry, Notebook
from agent_learning.grading.notebook_merge import combined, plan_merge
from agent_learning.grading.standing import EARNED, record_of
from agent_learning.messages import Refusal
from agent_learning.page.notebook import merge
from tests.classroom.classes import explained
from tests.grading.notebooks import attempt, entry, exported, right
from tests.grading.test_standing import later, locking, miss, reveal

PREDICTION, CHOICES, CODE = "73.2-prediction", "lab-react-predict", "74.4-adapter"
WHY, TICK = "74.4-why", "73.2-unaided"
GOOD, BAD, RAN = locking(right(PREDICTION)), locking(miss(PREDICTION)), reveal(PREDICTION, "run")
# What a learner can do in each kind of exercise. A move is the entries that one press writes.
MOVES = {
    PREDICTION: [GOOD, BAD, [RAN], [entry("lock", PREDICTION)], [later(PREDICTION)]],
    CHOICES: [
        [right(CHOICES)],
        [miss(CHOICES)],
        [reveal(CHOICES)],
        [later(CHOICES)],
        [attempt(CHOICES, {**find_exercise(CHOICES).worked(), ROUND: "a"})],
    ],
    CODE: [[right(CODE)], [attempt(CODE, {"adapter": ""}, "failed")], [reveal(CODE)]],
    WHY: [[explained(WHY, "Because.")], [attempt(WHY, {"why": "Half"})], [reveal(WHY)]],
    TICK: [[attempt(TICK, {"unaided": "yes"})], [attempt(TICK, {"unaided": ""})]],
}


def browsers(story):
    """Each step is (the browsers that hold it, a move), in order of time."""
    logs = {"a": [], "b": [], "c": []}
    steps = [(holders, item) for holders, move in story for item in move]
    for number, (holders, item) in enumerate(steps):
        for name in holders:
            logs[name].append(Entry(f"e{number}", f"2026-11-02T09:{number:02}:00.000Z", **item))
    return logs.values()


def imported(mine, theirs):
    return sorted([*mine, *plan_merge(mine, theirs, sealed=True).added], key=lambda e: e.at)


def is_earned(id, log, sealed=True):
    return record_of(find_exercise(id), log, sealed=sealed).standing in EARNED


def stories(id):
    step = st.tuples(st.sampled_from(["a", "b", "a", "b", "c", "ab"]), st.sampled_from(MOVES[id]))
    return st.lists(step, min_size=2, max_size=7)


def assert_kept(id, first, second, merged, sealed):
    """Only a notebook that continues the other one may have withdrawn what that one passed."""
    if set(first) <= set(second) or set(second) <= set(first):
        assert set(merged) == {*first, *second}
    elif is_earned(id, first, sealed) or is_earned(id, second, sealed):
        assert is_earned(id, merged, sealed)
    assert {*first, *second} <= set(merged)


@pytest.mark.parametrize("id", MOVES)
@settings(max_examples=80)
@given(data=st.data())
def test_an_import_keeps_every_pass_and_a_second_one_adds_nothing(id, data):
    mine, *others = browsers(data.draw(stories(id)))
    for theirs in others:
        merged = imported(mine, theirs)
        assert_kept(id, mine, theirs, merged, sealed=True)
        assert imported(merged, theirs) == imported(theirs, merged) == merged
        assert notebook.read(notebook.write(Notebook("", merged)).encode(), "n").entries == merged
        mine = merged


@pytest.mark.parametrize("id", MOVES)
@settings(max_examples=80)
@given(data=st.data())
def test_so_does_the_teachers_combining_and_it_invents_none(id, data):
    first, second, _ = browsers(data.draw(stories(id)))
    files = [HandedIn(name, Notebook("Ann", log)) for name, log in (("a", first), ("b", second))]
    (ann,) = enrol(files).people
    assert_kept(id, first, second, ann.notebook.entries, sealed=False)
    if not (is_earned(id, first, sealed=False) or is_earned(id, second, sealed=False)):
        assert set(ann.notebook.entries) == {*first, *second}


def test_the_prediction_that_met_the_run_is_still_the_one_that_counts():
    mine, theirs, _ = browsers([("a", GOOD), ("b", BAD), ("a", [RAN])])
    merged = imported(mine, theirs)
    record = record_of(find_exercise(PREDICTION), merged, sealed=True)
    assert (record.standing, record.locked) == ("passed", GOOD[1]["value"])
    assert is_earned(PREDICTION, combined(theirs, mine), sealed=False)
    assert json.loads(notebook.write(Notebook("", merged)))["version"] == 3


def test_two_locks_that_no_run_has_met_are_still_one_guess():
    mine, theirs, ran = browsers([("a", GOOD), ("b", BAD), ("c", [RAN])])
    assert not is_earned(PREDICTION, imported(mine, theirs) + ran)


def test_a_merge_does_not_undo_a_teachers_return():
    returned = entry("review", WHY, '{"decision": "returned"}', "e0")
    mine, theirs, _ = browsers([("ab", MOVES[WHY][0]), ("a", [reveal(WHY)]), ("b", [returned])])
    assert record_of(find_exercise(WHY), imported(mine, theirs)).standing == "returned"


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_answers_stay_under_their_own_questions(order):
    first = {"a": "x", "c": "y"}
    fresh = {"a": "y", "b": "z", ROUND: "a"}
    typed = {
        name: [entry("draft", CHOICES, text, field) for field, text in texts.items()]
        for name, texts in (("a", first), ("b", fresh))
    }
    mine, theirs, _ = browsers([(name, typed[name]) for name in order])
    conflicts = plan_merge(mine, theirs).conflicts
    for side, texts in (("mine", first), ("theirs", fresh)):
        shown = drafts_in([*imported(mine, theirs), *(getattr(c, side) for c in conflicts)])
        assert {name: text for name, text in shown.items() if text} == texts
    assert drafts_in(combined(mine, theirs)) == (fresh if order == "ab" else first)


def offered(mine, reviews):
    file = notebook.write(Notebook("Ben", reviews)).encode()
    return merge([asdict(each) for each in mine], "feedback.json", b64encode(file).decode())


def test_reviews_are_taken_only_for_answers_that_are_here():
    said = entry("review", WHY, '{"decision": "returned"}', "e0")
    answer, review = notebook.read(exported(explained(WHY, "x"), said), "n").entries
    stray = replace(review, id="other", field="elsewhere")
    offer = offered([answer], [review, stray])
    assert (offer.plan.added, offer.left_out) == ([review], 1)
    with pytest.raises(Refusal, match="seems to be for Ben"):
        offered([answer], [stray])
    assert offered([], [answer, review, stray]).plan.added == [answer, review, stray]
