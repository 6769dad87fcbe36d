"""The one rule: a check counts if the learner had not been shown its answer."""

import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest

from agent_learning.grading import notebook
from agent_learning.grading.exercise import ROUND, Verdict
from agent_learning.grading.exercises import all_exercises, find_exercise
from agent_learning.grading.progress import regrade
from agent_learning.page import exercises as page
from tests.grading.notebooks import attempt, entry, exported, right, wrong

ROOT = Path(__file__).parents[2]
AT_STAKE = [id for id, e in all_exercises().items() if e.mastery and e.basis == "run"]
TELLING = [id for id in AT_STAKE if not (find_exercise(id).may_retry or find_exercise(id).locks)]
PREDICTION = "73.2-prediction"


def entries_of(*log):
    return notebook.read(exported(*log), "n").entries


def progress_of(id, *log, **options):
    activities = regrade(entries_of(*log), **options).activities
    return next(e for activity in activities for e in activity.exercises if e.id == id)


def standing(id, *log):
    """As the progress page has it, which is also how the exercise and the teacher have it."""
    own = progress_of(id, *log, sealed=True)
    shown = page.standing(id, [asdict(each) for each in entries_of(*log)])
    assert (shown.standing, shown.label) == (own.standing, own.label)
    assert own.standing in ("locked", progress_of(id, *log).standing)
    return own.standing


def reveal(id, field=""):
    return entry("reveal", id, field=field, version=find_exercise(id).version)


def later(id, name="a"):
    return attempt(id, {**find_exercise(id).round_answer(name), ROUND: name})


def miss(id):
    """A whole answer that is wrong."""
    name = "the wrong check" if id == "73.3-audit" else next(iter(find_exercise(id).wrong()))
    return wrong(id, name)


def locking(made):
    return [made, entry("lock", PREDICTION, json.loads(made["value"])["prediction"])]


@pytest.mark.parametrize("id", AT_STAKE)
def test_after_the_worked_answer_a_copy_does_not_count_and_a_new_round_does(id):
    earned = "unchecked" if find_exercise(id).runs_code else "passed"
    assert standing(id, right(id), reveal(id)) == earned
    assert standing(id, reveal(id), right(id)) == "after_reveal"
    assert standing(id, reveal(id), right(id), later(id)) == earned


@pytest.mark.parametrize("id", TELLING)
def test_where_remarks_show_the_answers_only_a_round_s_first_check_counts(id):
    copied = attempt(id, {**find_exercise(id).worked(), ROUND: "a"})
    assert standing(id, attempt(id, {}), right(id)) == "passed"
    assert standing(id, miss(id), right(id)) == "after_remarks"
    assert standing(id, miss(id), copied) == "not_yet"
    assert standing(id, miss(id), copied, later(id)) == "after_remarks"
    assert standing(id, miss(id), copied, later(id, "b")) == "passed"


@pytest.mark.parametrize("id", [id for id in TELLING if find_exercise(id).earlier])
def test_what_the_release_counted_stays_but_its_remarks_were_seen(id):
    old_miss, old_pass = ({**made, "version": 1} for made in (miss(id), right(id)))
    assert standing(id, {**old_miss, "field": "failed"}, old_pass) == "passed"
    assert standing(id, {**old_miss, "field": "failed"}, right(id)) == "after_remarks"
    assert not progress_of(id, old_pass).has_old_answers


@pytest.mark.parametrize("id", ["73.3-audit", "74.3-record"])
def test_where_answers_are_few_a_new_round_is_never_the_one_just_shown_or_guessed(id):
    exercise = find_exercise(id)
    shown, guessed = exercise.round_answer("a"), exercise.round_answer("b")
    log = [asdict(each) for each in entries_of(attempt(id, {**guessed, ROUND: "a"}))]
    for seed in "ab":
        name = page.new_round(id, log, seed)
        assert not any(exercise.judge({**each, ROUND: name}).passed for each in (shown, guessed))


def test_stages_in_the_learner_s_own_words_are_recorded_as_self_assessed():
    id = "73.4-recall"
    described = find_exercise(id).wrong()["only-verbs"]
    assert standing(id, attempt(id, described)) == "not_yet"
    assert standing(id, attempt(id, described, "failed", version=1)) == "not_yet"
    for made in attempt(id, {**described, "own_words": "yes"}), attempt(id, described, version=1):
        found = progress_of(id, made)
        assert (found.standing, found.basis.key) == ("passed", "progress.basis_mixed")
    assert progress_of(id, right(id)).basis.key == "progress.basis_run"


@pytest.mark.parametrize(
    ("id", "field", "edit"),
    [
        (
            "74.1-schema",
            "schema",
            ('"filename": {', '"lines": {"type": "array", "minItems": 2}, \\g<0>'),
        ),
        (
            "73.4-recall",
            "stages",
            ("(?s).+", "it picks a tool\nrun the tool\nnote it\ngo on or not"),
        ),
    ],
)
def test_a_pass_stays_though_the_grader_has_become_stricter(id, field, edit):
    worked = find_exercise(id).worked()
    answer = {**worked, field: re.sub(*edit, worked[field])}
    assert standing(id, attempt(id, answer)) == "not_yet"
    assert standing(id, attempt(id, answer, version=1)) == "passed"


def test_an_audit_that_fails_on_the_learner_s_own_runs_has_shown_no_sample():
    id = "73.3-audit"
    assert standing(id, wrong(id, "one file twice"), right(id)) == "passed"


def test_after_an_import_the_lock_that_the_learner_chose_is_the_one_that_counts():
    good, bad = locking(right(PREDICTION)), locking(miss(PREDICTION))
    ran = reveal(PREDICTION, "run")
    assert standing(PREDICTION, *good, *bad) == "locked"
    assert standing(PREDICTION, *good, *bad, good[1], ran) == "passed"
    assert standing(PREDICTION, *bad, *good, bad[1], ran) == "missed"
    assert standing(PREDICTION, *good, ran, *bad) == "passed"
    assert standing(PREDICTION, *bad, ran, later(PREDICTION)) == "passed"


def test_a_fresh_workspace_is_predicted_once():
    ran = reveal(PREDICTION, "run")
    copied = {"new_prediction": find_exercise(PREDICTION).worked()["prediction"], ROUND: "a"}
    log = [ran, attempt(PREDICTION, copied), later(PREDICTION)]
    assert standing(PREDICTION, *log) == "after_remarks"


@pytest.mark.parametrize(
    ("log", "at_stake"),
    [
        ([], True),
        (locking(right(PREDICTION)), False),
        (locking(miss(PREDICTION)), False),
        ([*locking(right(PREDICTION)), entry("lock", PREDICTION)], True),
        ([reveal(PREDICTION, "run")], False),
    ],
    ids=["untouched", "locked", "locked and wrong", "unlocked", "already seen"],
)
def test_the_page_asks_first_only_while_there_is_something_to_lose(log, at_stake):
    [cost] = page.reveal_costs([PREDICTION], [asdict(each) for each in entries_of(*log)])
    assert cost.at_stake is at_stake


def test_an_attempt_that_python_never_answered_still_counts():
    tick = attempt("73.2-unaided", {"unaided": "yes"}, "pending")
    assert standing("73.2-unaided", tick) == "passed"


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [(None, "unchecked"), (Verdict(True), "passed"), (Verdict(False), "not_yet")],
)
def test_code_that_a_teacher_reran_is_judged_by_that_run(verdict, expected):
    id = "74.4-adapter"
    assert progress_of(id, right(id), rerun=lambda *_: verdict).standing == expected


@pytest.mark.parametrize(
    ("decision", "expected", "basis"),
    [("accepted", "passed", "reviewed"), ("returned", "returned", "self"), ("", "not_yet", "self")],
)
def test_a_teacher_s_decision_stands_until_the_answer_changes(decision, expected, basis):
    id = "74.4-why"
    log = [attempt(id, {"why": "…"}), entry("review", id, json.dumps({"decision": decision}), "e0")]
    assert (standing(id, *log), progress_of(id, *log).basis.key) == (
        expected,
        f"progress.basis_{basis}",
    )
    assert standing(id, *log, attempt(id, {"why": "Because."})) == "not_yet"


def test_no_exercise_is_named_outside_its_lesson():
    ids = [id for id in all_exercises() if "-" in id]  # "practice" is also an ordinary word.
    named = re.compile("|".join(map(re.escape, ids)))
    files = [*ROOT.glob("site_hooks/web/**/*.ts")]
    files += [
        f for part in ("grading", "page") for f in ROOT.glob(f"agent_learning/{part}/**/*.py")
    ]
    assert len(files) > 50
    assert [file.name for file in files if named.search(file.read_text(encoding="utf-8"))] == []


def test_a_copy_of_the_worked_answer_is_no_first_pass():
    id = "74.2-scenarios"
    assert progress_of(id, right(id), later(id)).first_passed is True
    assert progress_of(id, reveal(id), right(id), later(id)).first_passed is None
