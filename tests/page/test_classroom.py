"""Reading a class's answers, reviewing them, and rerunning its code."""

import csv
import io
import json
from base64 import b64decode
from dataclasses import replace
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_learning.grading import notebook
from agent_learning.grading.exercises import all_exercises, find_exercise
from agent_learning.grading.notebook_merge import plan_merge
from agent_learning.grading.progress import regrade
from tests.classroom.classes import ask, contents_of, explained, moodle, zipped
from tests.grading.notebooks import attempt, entry, exported, right, wrong

WHY, PREDICTION, CODE = "73.1-explain", "73.2-prediction", "74.4-adapter"
SENTENCE = "The harness runs the tool, and the model only proposes."


def note(card, decision, comment, id="note"):
    value = json.dumps({"decision": decision, "comment": comment})
    review = entry("review", card["progress"]["id"], value, card["entry"], card["version"])
    return {"owner": card["owner"], "entry": {"id": id, "at": "2026-11-03T00:00:00.000Z", **review}}


def marks(contents, activity):
    learners = ask("overview", contents=contents)["report"]["learners"]
    return [a["mark"] for each in learners for a in each["activities"] if a["id"] == activity]


def table(contents, kind):
    data = b64decode(ask("class_file", contents=contents, kind=kind)["base64"])
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_a_returned_answer_goes_back_to_its_writer_alone_who_has_a_way_on():
    # Ben copied Ann's notebook, ids and all.
    own = {name: exported(explained(WHY, "x"), learner=name) for name in ("Ann", "Ben")}
    contents = contents_of({"c.zip": zipped({moodle(n, len(n) + ord(n[0])): own[n] for n in own})})
    learners = ask("overview", contents=contents)["report"]["learners"]
    assert [each["readings"] for each in learners] == [{WHY: "short"}] * 2
    ann, _ = ask("question", contents=contents, exercise=WHY)["cards"]
    assert (ann["is_short"], ann["remarks"]) == (True, [])

    contents["notes"] = [note(ann, "returned", "Say more.")]
    assert marks(contents, "73.1") == ["s", "M"]
    archive = ZipFile(
        io.BytesIO(b64decode(ask("class_file", contents=contents, kind="feedback")["base64"]))
    )
    assert archive.namelist() == [moodle("Ann", 68, "feedback-Ann.json")]

    mine = notebook.read(own["Ann"], "own").entries
    plan = plan_merge(mine, notebook.read(archive.read(archive.namelist()[0]), "back").entries)
    assert plan.conflicts == []
    again = replace(mine[0], id="again", at="2026-11-04T00:00:00.000Z")
    changed = replace(again, value=explained(WHY, SENTENCE)["value"])
    standings = [
        regrade([*mine, *plan.added, *later]).activities[0].mastery
        for later in ([], [again], [changed])
    ]
    assert standings == ["started", "started", "mastered"]

    # Her second hand-in, in a new download, is to be read again and shows what was said before.
    second = notebook.write(notebook.Notebook("Ann", [*mine, *plan.added, changed])).encode()
    contents["files"] = contents_of({"d.zip": zipped({moodle("Ann", 68): second})})["files"]
    assert ask("overview", contents=contents)["report"]["learners"][0]["readings"] == {
        WHY: "unread"
    }
    (card,) = ask("learner", contents=contents, name="Ann")["activities"][0]["cards"]
    said = {"kind": "group", "text": "Returned by the teacher", "written": "Say more."}
    assert said in card["history"]


def test_a_review_that_came_in_the_notebook_is_shown_as_that():
    forged = entry("review", WHY, '{"decision": "accepted", "comment": "Superb"}', "e0")
    contents = contents_of({"a": exported(explained(WHY, "x"), forged)})
    (card,) = ask("question", contents=contents, exercise=WHY)["cards"]
    assert card["handed_in"] == {"decision": "accepted", "comment": "Superb"}
    assert ask("overview", contents=contents)["with_feedback"] == 0


DECISIONS = st.sampled_from(["accepted", "returned", "", "Accepted", None, True])
REVIEWS = st.fixed_dictionaries(
    {"decision": DECISIONS}, optional={"comment": st.text() | st.none()}
)


@settings(max_examples=40)
@given(REVIEWS, st.sampled_from([None, None, -1, 0]), st.sampled_from(["e0", "e0", "e1", ""]))
def test_any_review_is_shown_and_only_a_sound_one_of_this_answer_decides(review, cut, about):
    written = entry("review", WHY, json.dumps(review)[:cut], about)
    file = exported(explained(WHY, SENTENCE), written, learner="Ann")
    is_sound = cut is None and all(isinstance(each, str) for each in review.values())
    is_returned = is_sound and about == "e0" and review["decision"] == "returned"

    mastery = regrade(notebook.read(file, "a").entries).activities[0].mastery
    assert mastery == ("started" if is_returned else "mastered")
    contents = contents_of({"a": file})
    assert len(ask("question", "ja", contents=contents, exercise=WHY)["cards"]) == 1
    assert ask("learner_file", contents=contents, name="Ann", kind="markdown")["base64"]
    assert {row["Answer"] for row in table(contents, "prose")} == {SENTENCE}


def test_wrong_answers_are_grouped_by_mistake_though_later_put_right():
    slip = wrong(PREDICTION, "no listing")
    files = {
        "Ann": exported(slip, slip, right(PREDICTION), ids="a"),
        "Ben": exported(slip, ids="b"),
        "Cy": exported(entry("draft", PREDICTION, "{", "prediction"), ids="c"),
        "Di": exported(),
    }
    found = ask("question", contents=contents_of(files), exercise=PREDICTION)
    assert [[part["kind"] for part in c["remarks"]][:1] for c in found["cards"]] == [
        ["right"],
        ["wrong"],
        [],
    ]
    assert [each["learner"] for each in found["mistakes"][0]["answers"]] == ["Ann", "Ben"]
    assert found["unanswered"] == ["Di"]


def test_a_learners_view_names_each_question_and_keeps_every_artifact():
    exercise = find_exercise("lab-fix-tests-predict")
    runs = [entry("artifact", "playground", text, "run") for text in ("first", "second", "first")]
    found = ask(
        "learner", contents=contents_of({"Ann": exported(right(exercise.id), *runs)}), name="Ann"
    )
    (card,) = found["activities"][0]["cards"]
    headings = [str(field.heading) for field in exercise.fields if field.heading]
    assert len(headings) == 5
    assert [part["text"] for part in card["answer"] if part["kind"] == "group"] == headings
    assert card["remarks"][0] == {"kind": "right", "text": "Passed", "written": None}
    kept = [part["written"] for part in found["rest"] if part["kind"] == "artifact"]
    assert kept == ["first", "second"]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_exercise_can_be_shown_even_with_a_damaged_answer(lang):
    odd = ("[1", '{"round": "\\u0000", "x:y": "z"}')
    log = [
        entry("attempt", e.id, v, "passed", e.version)
        for e in all_exercises().values()
        for v in odd
    ]
    contents = contents_of(
        {str(n): exported(item, learner="A", ids=f"{n}-") for n, item in enumerate(log)}
    )
    for id in all_exercises():
        assert len(ask("question", lang, contents=contents, exercise=id)["cards"]) == 1
    assert (
        ask("learner_file", lang, contents=contents, name="A", kind="markdown")["name"]
        == "notebook-A.md"
    )


def test_code_is_run_only_when_asked_and_then_gets_a_verdict(tmp_path):
    boast = attempt(CODE, {"adapter": f"open({str(tmp_path / 'ran')!r}, 'w').close()"})
    contents = contents_of({"Ann": exported(right(CODE), ids="a"), "Ben": exported(boast, ids="b")})

    def standings(lang="en"):
        cards = ask("question", lang, contents=contents, exercise=CODE)["cards"]
        return [card["progress"]["standing"] for card in cards], cards[1]["remarks"][-1]["text"]

    jobs = ask("overview", contents=contents)["to_rerun"]
    ask("learner_file", contents=contents, name="Ben", kind="markdown")
    assert standings()[0] == ["unchecked", "unchecked"]
    assert list(tmp_path.iterdir()) == []

    contents["reruns"] = [{"job": jobs[1], "outcome": "unfinished", "remarks": []}]
    assert standings()[0] == ["unchecked", "not_yet"]
    assert ask("overview", contents=contents)["to_rerun"] == jobs

    contents["reruns"] = [ask("rerun", job=job) for job in jobs]
    assert (tmp_path / "ran").exists()
    assert standings()[0] == ["passed", "not_yet"]
    assert standings("en")[1].isascii()
    assert not standings("ja")[1].isascii()
    assert ask("overview", contents=contents)["to_rerun"] == []


def test_the_prose_is_exported_as_text_with_its_review():
    contents = contents_of(
        {"Ann": exported(explained("74.1-why", "=1+1\n二行目"), right(PREDICTION))}
    )
    (card,) = ask("question", contents=contents, exercise="74.1-why")["cards"]
    contents["notes"] = [note(card, "accepted", "-good")]
    (row,) = table(contents, "prose")
    assert (row["Answer"], row["Comment"]) == ("'=1+1\n二行目", "'-good")
    assert row["Standing"] == "Accepted by the teacher"
    assert table(contents, "table")[0]["Answers accepted"] == "1"


def test_the_released_columns_keep_their_places():
    activities = [f"{day}.{n}" for day in (73, 74) for n in (1, 2, 3, 4)]
    activities += ["lab-fix-tests", "lab-react", "lab-real-models", "practice"]
    columns = ("mastery", "marked complete", "attempts", "hints", "answers seen")
    released = ["Learner", "File", *(f"{id} {column}" for id in activities for column in columns)]
    headings = list(table(contents_of({"a": exported()}), "table")[0])
    assert headings[: len(released)] == released
    assert {f"{e.activity} mastery" for e in all_exercises().values()} <= set(headings)


def test_an_erased_comment_is_sent_only_to_take_back_a_review_that_the_learner_has():
    returned = entry("review", WHY, '{"decision": "returned"}', "e0")
    for earlier in [], [returned]:
        contents = contents_of({"Ann": exported(explained(WHY, SENTENCE), *earlier)})
        (card,) = ask("question", contents=contents, exercise=WHY)["cards"]
        contents["notes"] = [note(card, "", " \n")]
        assert ask("overview", contents=contents)["with_feedback"] == len(earlier)
        assert marks(contents, "73.1") == ["M"]
