import random

import pytest

from agent_learning.agent import STATUS_OF, AgentConfig
from agent_learning.grading.exercise import describe
from agent_learning.lessons.day73.audit.exercises import EXERCISES
from agent_learning.lessons.day73.audit.names import STAGES
from agent_learning.lessons.day73.audit.stages import grade_stages
from agent_learning.lessons.day73.audit.transitions import grade_transitions, preview_transitions
from agent_learning.messages import LANGUAGES, to_json
from agent_learning.view.states import STATES

LOOP = "idle -> model request -> ACTION_PROPOSED → tool dispatch => observation"
RIGHT = f"{LOOP}\nOBSERVATION -> MODEL_REQUEST or TERMINATE"
GRADED = [exercise for exercise in EXERCISES if exercise.basis == "run"]


def remarks(verdict):
    return [
        (finding.ok, finding.text.key.removeprefix("day73/audit.")) for finding in verdict.findings
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1. Model request\n2. Action proposal\n3. Tool dispatch\n4. Observation\n5. Continue/stop",
        "①モデルへのリクエスト\n②アクションの提案\n③ツールの実行\n④構造化観測\n⑤継続または終了",
        "モデルリクエスト、アクション提案、ツールディスパッチ、構造化観測",
        "MODEL_REQUEST -> ACTION_PROPOSED -> TOOL_DISPATCH -> OBSERVATION -> TERMINATE",
        "ask the model: task, history\nproposal (one)\ntool dispach\nstructured observation",
        "1. model request 2. action proposal 3. tool dispatch 4. observation 5. stop",
        "Step 1: model request\nStep 2: action proposal\nStep 3: dispatch\nStep 4: observation",
        "1 model request\n2 action proposal\n3 tool dispatch\n4 structured observation",
        "(1) request (the task, the history) (2) proposal (3) dispatch (4) observation",
        "モデルリクエスト・アクション提案・ツールディスパッチ・構造化観測・ループ継続または終了。",
        "モデルリクエスト　アクション提案　ツールディスパッチ　構造化観測",
        "model request\n-> action proposal\n-> tool dispatch\n-> observation\n-> stop",
        "request > proposal > dispatch,\nobservation, then stop.",
        "request ➝ proposal ⇢ dispatch » observation — stop",
        "- [x] request\n- [x] proposal\n- [x] dispatch\n- [x] observation",
        "| 1 | request | it asks |\n| 2 | proposal | one |\n| 3 | dispatch | runs |\n| 4 | stop |",
        "1. request\n   - asks\n2. proposal\n   - picks\n3. dispatch\n   - runs\n4. observation",
        "request, with the task\nproposal. One call.\ndispatch → it runs\n観測　結果を足す",
        "モデルにリクエストする\nアクションを提案する\nツールを実行します\n結果を観測する",
        "request: task -> model\nproposal: one tool call, action\ndispatch\nobservation",
    ],
)
def test_four_stages_pass_in_either_language(text):
    assert grade_stages(text).passed


def test_an_unrecognised_stage_is_not_called_wrong():
    verdict = grade_stages("model request\npondering\ndispatch\nobservation\n<b>")
    assert not verdict.passed
    assert remarks(verdict) == [(None, "stage_count"), *[(None, "unrecognised")] * 2]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("observation\ndispatch\nproposal\nrequest", (False, "stage_misplaced")),
        ("request\nmodel request\nobservation\n観測", (False, "stage_twice")),
        ("a\nb\nc\nrequest\nproposal\ndispatch\nobservation", (None, "stages_cut")),
        ("a\n request\nb\n proposal\nc\n dispatch\nd\n observation", (None, "unrecognised")),
        ("mum, request\nfig, proposal\nking, dispatch\nbus, stop", (None, "unrecognised")),
        ("", (False, "stage_count")),
    ],
)
def test_stages_out_of_order_repeated_or_buried_in_guesses_do_not_pass(text, remark):
    verdict = grade_stages(text)
    assert not verdict.passed
    assert remark in remarks(verdict)


@pytest.mark.parametrize(
    "text",
    [
        RIGHT,
        f"{RIGHT}\n{LOOP}",
        RIGHT.replace(" or ", "　ｏｒ　") + "。",
        RIGHT.replace("→ ", "→\n"),
        f"stateDiagram-v2\n{RIGHT}",
        f"# mine\ndigraph {{\n{RIGHT}\n}}",
        f"遷移：\n\u200b{RIGHT}\n\u200b",
        "idle\n↓\nrequest\n↓\nproposal\n↓\ndispatch\n↓\nobservation\n↓\nrequest or terminate",
        f"{LOOP}\nobservation -> terminate (goal, or a budget)\nobservation -> request: if not, go",
        f"{LOOP} -> continue or terminate\nobservation -> request",
        "待機→モデルリクエスト→アクション提案→ツールディスパッチ→観測ー＞終了／モデルリクエスト",
    ],
)
def test_the_true_transitions_pass_however_they_are_written(text):
    assert grade_transitions({"transitions": text}).passed


def test_an_extra_edge_cancels_a_right_one():
    verdict = grade_transitions({"transitions": f"{RIGHT}\nTOOL_DISPATCH -> TERMINATE"})
    assert not verdict.passed
    assert verdict.findings[0].text.params == {"right": 6, "extra": 1, "score": 5, "total": 6}
    assert remarks(verdict)[1:] == [(False, "extra_edge")]


def test_an_arrow_to_an_unrecognised_state_is_not_ignored():
    verdict = grade_transitions({"transitions": f"{RIGHT}\nOBSERVATION -> REFLECT"})
    assert not verdict.passed
    assert remarks(verdict)[1:] == [(None, "unrecognised")]


def test_the_preview_draws_only_what_was_typed_and_judges_nothing():
    drawing, unfinished = preview_transitions({"transitions": "idle -> terminate\nidle ->"})
    assert 'data-edge="IDLE TERMINATE"' in drawing.figure
    assert "OBSERVATION" not in drawing.figure
    assert (drawing.ok, unfinished.ok) == (None, None)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_questions_are_no_word_bank(lang):
    shown = to_json(
        [[f.label, f.help, f.heading, f.code] for e in EXERCISES for f in describe(e)["fields"]],
        lang,
    )
    stages = [name for names in STAGES for name in names.split("|")[:2]]
    words = [*STATES, *STATUS_OF, *stages, "write_report", f" {AgentConfig().max_steps}"]
    assert [word for word in words if to_json(word, lang).strip('"') in shown] == []


@pytest.mark.parametrize("exercise", GRADED, ids=lambda exercise: exercise.id)
def test_the_worked_answer_passes_and_no_known_wrong_one_does(exercise):
    assert exercise.judge(exercise.worked()).passed
    for name, answer in exercise.wrong().items():
        verdict = exercise.judge(answer)
        assert not verdict.passed, name
        assert all(to_json(verdict, lang) for lang in LANGUAGES)


@pytest.mark.parametrize("exercise", GRADED, ids=lambda exercise: exercise.id)
def test_random_answers_get_a_verdict(exercise):
    pieces = [
        *STATES,
        *STATUS_OF,
        *["->", ",", "/", ":", "(", "1.", "ok", "観測", "\ud800", "²", "{x}"],
        "\n",
        " or ",
        " ",
    ]
    dice = random.Random(2)
    for _ in range(300):
        text = "".join(dice.choices(pieces, k=dice.randint(0, 8)))
        verdict = exercise.judge({field.name: text for field in exercise.fields})
        assert not verdict.passed
        assert verdict.findings
        assert to_json(verdict, "ja")


@pytest.mark.parametrize(
    "text",
    [
        "The harness sends the history to the model\nThe model picks a tool call\n"
        "The harness validates and executes it\nRecord the result\nDecide whether to stop",
        "モデルに尋ねる\nモデルがアクションを提案する\nツールを検証して実行する\n"
        "結果を履歴に追加する\n続けるか止めるかの判断",
    ],
)
def test_a_description_is_for_the_learner_to_assess(text):
    assert not grade_stages(text).passed
    vouched = grade_stages(text, own_words=True)
    assert (vouched.passed, vouched.self_assessed) == (True, True)


def test_the_learner_s_word_is_not_used_where_names_decide():
    assert not grade_stages("request\nproposal\ndispatch\nobservation\nhm", True).self_assessed
    assert not grade_stages("observation\ndispatch\nproposal\nrequest\nhm", True).passed
    assert not grade_stages("one\ntwo", True).passed


def test_a_line_that_describes_two_stages_is_neither():
    assert remarks(grade_stages("run the tool and observe it"))[1] == (None, "unrecognised")


@pytest.mark.parametrize(
    "fork",
    [
        "MODEL_REQUESTかTERMINATE",
        "MODEL_REQUEST・TERMINATE",
        "MODEL_REQUEST or END if a rule holds",
    ],
)
def test_forks_as_people_write_them(fork):
    text = f"{LOOP.replace('idle', 'start')}\nOBSERVATION→{fork}"
    assert grade_transitions({"transitions": text}).passed
