"""Input made to hurt, sent the way that the page sends it.

Nothing here is timed. A worst case would take minutes if its cause came back, and be noticed.
"""

import json
import random
from base64 import b64encode
from pathlib import Path

import pytest

from agent_learning import actions, strict_json
from agent_learning.files import textfile
from agent_learning.grading import notebook
from agent_learning.grading.exercises import all_exercises
from agent_learning.grading.transcript import Part, to_markdown
from agent_learning.lessons.day73 import lesson_run
from agent_learning.messages import LANGUAGES, Refusal
from agent_learning.page import browser
from tests.grading.notebooks import exported

PREDICTION = (Path(__file__).parent / "cases" / "predictions" / "clean.json").read_text("utf-8")
# Unicode normalisation sorts these, in quadratic time.
MARKS = "a" + "\u0301" * 200_000 + "\u0316" * 200_000
DAMAGE = [*'\ud800\0\x1b\n　{}[]()",:\\²', "...", "->", "{x}", "1e999", "9" * 30, "null", ""]


def ask(name, lang="en", **args):
    reply = json.loads(browser.handle(json.dumps({"call": name, "lang": lang, "args": args})))
    assert "crashed" not in reply, reply["crashed"]
    return reply.get("value", reply.get("refused"))


def command(line, lang="en", **files):
    disk = {
        name: b64encode(text.encode(errors="surrogatepass")).decode()
        for name, text in files.items()
    }
    return ask("shell.run", lang, command=line, files=disk)


def edited(text, **changes):
    return json.dumps(json.loads(text) | changes, ensure_ascii=False)


def damaged(text, dice):
    start = dice.randint(0, len(text))
    return text[:start] + dice.choice(DAMAGE) + text[start + dice.randrange(4) :]


@pytest.mark.parametrize(
    "exercise",
    [e for e in all_exercises().values() if e.basis == "run" and not e.runs_code],
    ids=lambda exercise: exercise.id,
)
def test_a_damaged_answer_gets_a_verdict_with_a_reason(exercise):
    dice, worked = random.Random(exercise.id), exercise.worked()
    for lang in LANGUAGES * 4:
        field = dice.choice(sorted(worked))
        answer = {**worked, field: damaged(worked[field], dice)}
        verdict = ask("exercises.grade", lang, exercise=exercise.id, answer=answer)
        assert verdict["passed"] or verdict["findings"]


def test_a_damaged_replies_file_gives_a_chat_or_is_refused():
    dice, codes = random.Random(6), set()
    for lang in LANGUAGES * 20:
        replies = damaged(json.dumps(["Act: calc: 2 + 3", "Act: FINISH: 5"]), dice)
        codes.add(command("lab react q --replies r", lang, r=replies)["code"])
    assert codes == {0, 2}


def test_depth_is_counted_outside_strings_only():
    dice = random.Random(8)
    for _ in range(300):
        value = "".join(dice.choices('\\"[]{},', k=6))
        text = json.dumps([value, {value: [value]}])
        assert strict_json.parse(text, max_depth=3)[0] == value
        with pytest.raises(Refusal, match="more than 2 levels"):
            strict_json.parse(text, max_depth=2)


@pytest.mark.parametrize("value", ["0", '""', "[]"])
def test_too_many_values_are_refused_unparsed(value):
    with pytest.raises(Refusal, match="more than 1,000,000 values"):
        strict_json.parse("[" + f"{value}," * strict_json.MAX_VALUES + "not JSON")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("```json\n[]\n```", "no comments or code fences"),
        ("[\n 1, // one\n 2]", "line 2, column 5: JSON has no comments"),
        ("[False]", "False is Python's"),
        ("[{'a': 1}]", "straight double quote"),
        ('[{"a"： 1}]', '"：" is a full-width'),
    ],
)
def test_a_persons_slip_in_strict_json_is_named(text, said):
    assert said in command("run --script s", s=text)["output"]


@pytest.mark.parametrize(
    ("saved", "read"),
    [
        (b"# coding: cp1252\r\nx = 'R\xe9ponds'\r\n", "# coding: utf-8\nx = 'Réponds'\n"),
        (b"#!python\n# coding=sjis\n'\x95\x5c'", "#!python\n# coding=utf-8\n'表'"),
        (b"x = 1\n# coding: cp1252\n", "x = 1\n# coding: cp1252\n"),
        (b"\xef\xbb\xbfx = 1", "x = 1"),
    ],
)
def test_python_is_read_as_python_reads_it_and_can_be_saved_as_utf8(saved, read):
    assert textfile.decode_python(saved) == read == textfile.decode_python(read.encode())


@pytest.mark.parametrize(
    "saved", [b"# coding: nothing", b"# coding: hex\n", b"\n\n'\xe9'", "x".encode("utf-16")]
)
def test_what_python_cannot_decode_is_refused(saved):
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        textfile.decode_python(saved)


def test_a_cut_off_utf16_file_is_refused():
    with pytest.raises(Refusal, match="not text"):
        textfile.decode("[1]".encode("utf-16")[:-1])


def test_an_action_at_the_size_limit_is_judged_alike_on_replay():
    recorded = actions.as_recorded({"name": "x" * (actions.MAX_ACTION_BYTES - len('{"name":""}'))})
    assert actions.as_recorded(recorded) == recorded


def test_a_long_key_over_many_values_is_audited():
    found = edited(lesson_run.evaluated(), **{"k" * 2**22: [0] * 100_000 + [{"thought": 1}]})
    assert "$.kkk" in command("audit a", a=found)["output"]


def test_numbers_with_one_hash_are_compared():
    document = json.loads(PREDICTION)
    document["trace"][0]["observation"]["files"] = [n * (2**61 - 1) for n in range(38_000)]
    assert command("diff p a", p=json.dumps(document), a=lesson_run.evaluated())["code"] == 1


def test_a_run_of_combining_marks_is_never_normalised_whole():
    wrong = edited(PREDICTION, status=MARKS)
    assert command("diff p a", p=wrong, a=lesson_run.evaluated())["code"] == 1
    assert len(notebook.read(exported(learner=MARKS), "n").learner) <= notebook.MAX_NAME_LENGTH
    assert "seed" in ask("practice.pose", seed=MARKS)
    verdict = ask("exercises.grade", exercise="lab-fix-tests-predict", answer={"a_turns": MARKS})
    assert "100" in verdict["findings"][0]["text"]


@pytest.mark.parametrize("stroke", "- ")
def test_a_long_line_with_no_arrow_is_said_to_have_none(stroke):
    answer = {"transitions": f"a{stroke * 19_998}b"}
    (remark,) = ask("exercises.preview", exercise="73.4-transitions", answer=answer)
    assert "not a transition" in remark["text"]


@pytest.mark.parametrize(
    ("script", "said"),
    [(str([0] * 101), "more than 100 actions"), ("ｌｉｓｔ＿ｎｏｔｅｓ", "full-width")],
    ids=["a long list", "an input method"],
)
def test_a_typed_script_is_refused_with_the_cause(script, said):
    verdict = ask("exercises.grade", exercise="74.4-order-tie", answer={"script": script})
    assert said in verdict["findings"][0]["text"]


def test_a_notebook_with_too_many_attempts_is_refused_before_any_is_regraded():
    attempt = {"kind": "attempt", "exercise": "73.4-recall", "value": "", "field": "", "version": 1}
    document = json.loads(exported(attempt))
    document["entries"] *= notebook.MAX_ATTEMPTS + 1
    assert "more than 5,000 attempts" in command("grade n", n=json.dumps(document))["output"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("__a__ max_steps 73.4", r"\_\_a\_\_ max_steps 73.4"),
        ("---", r"\---"),
        ("    1. x", r"1\. x"),
        ("$x$ http://a www.a", r"\$x\$ http\://a www\.a"),
    ],
)
def test_a_notebooks_text_stays_text_in_markdown(name, shown):
    markdown = to_markdown([Part("remark", name, "\x1b[2J\r```\n\tx")], "en")
    assert markdown == f"{shown}\n\n````text\n\\x1b[2J\\r```\n\tx\n````\n"
