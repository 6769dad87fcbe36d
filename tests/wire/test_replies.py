"""Every kind of reply in cases/model-replies.json, and the request that follows it."""

import json
import random
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from agent_learning.labs.fix_tests import loop as coding
from agent_learning.labs.fix_tests.real_model import CodingModel
from agent_learning.labs.react.loop import Chat
from agent_learning.labs.react.real_model import TextModel
from agent_learning.messages import Refusal
from agent_learning.scenario import Setup, fresh_run
from agent_learning.tools import Tool
from agent_learning.view import trace_view
from agent_learning.wire import responses_shape
from agent_learning.wire.conversation import Conversation
from agent_learning.wire.exchange_details import with_exchanges
from agent_learning.wire.notes_model import NotesModel
from agent_learning.wire.parts import Settings
from agent_learning.wire.session import Session
from agent_learning.wire.thinking import without_thinking
from tests.wire.loopback import calls, says
from tests.wire.sdk_types import check_request

CASES = {
    case["case"]: case
    for case in json.loads((Path(__file__).parents[1] / "cases/model-replies.json").read_bytes())
}
# The steps that a reply makes, as (name, error), and words that its explanation must hold.
EXPECTED = {
    "empty-arguments": ([("list_notes", None)], ""),
    "arguments-as-object": ([("read_note", None)], ""),
    "double-encoded": ([("read_note", "invalid_arguments")], "string"),
    "empty-call-id": ([("list_notes", None)], ""),
    "stop-with-calls": ([("list_notes", None)], ""),
    "cut-off": ([(None, "malformed_action")], "token limit"),
    "two-objects-merged": ([(None, "malformed_action")], "column"),
    "parallel-calls": ([("read_note", None), ("read_note", None)], ""),
    "illegal-tool-name": ([("notes.read_all", "unknown_tool")], "list_notes, read_note"),
    "call-written-as-text": ([(None, "malformed_action")], "came as text"),
    "no-call": ([(None, "malformed_action")], "no tool call"),
    "text-then-call": ([("list_notes", None)], ""),
    "parallel-one-fails": ([("read_note", None), ("read_note", "not_found")], "gamma.txt"),
    "thinking-block": ([("list_notes", None)], ""),
    "max-tokens": ([(None, "malformed_action")], "token limit"),
    "call-as-xml": ([(None, "malformed_action")], "came as text"),
    "answer-cut-off": ([(None, "malformed_action")], "token limit"),
}
# These go back with fields that the SDK's types do not know.
SENT_BACK_WHOLE = ["signature-on-a-call", "reasoning-beside-a-call", "content-as-a-list"]


class Asked(Exception):
    """The request after the last reply, which is what these tests want to see."""


def session_of(vendor, *bodies, mode="tools"):
    waiting = list(bodies)

    def transport(request):
        if not waiting:
            raise Asked(request)
        return waiting.pop(0)

    if vendor == "responses":
        return Session(Settings("openai", "m", mode, api="responses"), transport)
    return Session(Settings(vendor, "m", mode), transport)


def body_of(case):
    if "body" in case:
        return case["body"]
    return {"choices": [case["reply"]]} if case["format"] == "openai" else case["reply"]


def session_for(name, mode="tools"):
    return session_of(CASES[name]["format"], body_of(CASES[name]), mode=mode)


def play(session):
    with fresh_run(Setup()) as run:
        with pytest.raises(Asked) as asked:
            run.drive(NotesModel(session, run.errors))
        wrote = Path(run.workspace, "report.txt").exists()
    request = asked.value.args[0]
    steps = [(event["action"]["name"], event["observation"].get("error")) for event in run.history]
    messages = request.get("messages") or request["input"]
    return SimpleNamespace(run=run, steps=steps, request=request, messages=messages, wrote=wrote)


def test_no_case_is_left_out():
    assert set(CASES) == {
        *EXPECTED,
        *SENT_BACK_WHOLE,
        "refusal",
        "thinking-before-json",
        "error-with-status-200",
    }


@pytest.mark.parametrize("name", EXPECTED)
def test_a_reply_makes_its_steps_and_a_valid_next_request(name):
    steps, explanation = EXPECTED[name]
    played = play(session_for(name))
    assert played.steps == steps
    assert not played.wrote
    assert explanation in json.dumps(played.messages[-1])
    check_request(CASES[name]["format"], played.request)
    for message in played.messages:
        for call in message.get("tool_calls", []):
            assert isinstance(json.loads(call["function"]["arguments"]), dict)


def test_a_missing_id_is_made_from_a_counter():
    *_, call, result = play(session_for("empty-call-id")).messages
    assert call["tool_calls"][0]["id"] == result["tool_call_id"] == "call_1"


def test_a_declared_name_goes_back_as_it_is():
    session = session_of("openai", calls("openai", "検索"))
    talk = Conversation(session, "Find it.", [Tool("検索", "", {}, print)], may_finish=False)
    talk.ask()
    assert talk.messages[-1]["tool_calls"][0]["function"]["name"] == "検索"


def test_an_id_used_twice_is_replaced():
    played = play(session_of("openai", *[calls("openai", "list_notes")] * 3))
    check_request("openai", played.request)


def test_parallel_results_share_one_message_and_only_the_failure_is_marked():
    results = play(session_for("parallel-one-fails")).messages[-1]["content"]
    assert [(r["tool_use_id"], r.get("is_error")) for r in results] == [("t1", None), ("t2", True)]


def test_parallel_calls_show_the_one_exchange_beside_both_steps():
    session = session_for("parallel-calls")
    first, second = with_exchanges(trace_view(play(session).run), session).events
    assert first.details == second.details
    assert "beta.txt" in first.details[1].text


@pytest.mark.parametrize(
    ("name", "words"), [("text-then-call", "look first"), ("thinking-block", "List first")]
)
def test_text_and_thinking_go_back_unchanged_and_stay_out_of_the_trace(name, words):
    played = play(session_for(name))
    assert played.messages[1]["content"] == CASES[name]["reply"]["content"]
    assert words not in json.dumps(played.run.history)


@pytest.mark.parametrize("name", SENT_BACK_WHOLE)
def test_what_is_not_understood_goes_back_and_stays_out_of_the_trace(name):
    played, came = play(session_for(name)), CASES[name]["reply"]["message"]
    assert played.steps == [("list_notes", None)]
    assert played.messages[2] == came | {"content": came["content"] or None}
    assert played.run.history[0]["action"] == {"name": "list_notes", "arguments": {}}


def test_thinking_is_set_aside_before_json_is_read_but_not_inside_it():
    assert play(session_for("thinking-before-json", "json")).steps == [("list_notes", None)]
    action = {"name": "read_note", "arguments": {"filename": "\n<think>a</think>"}}
    played = play(session_of("openai", says("openai", json.dumps(action)), mode="json"))
    assert played.run.history[0]["action"] == action


@pytest.mark.parametrize(
    "text",
    [
        "Draft.</think>Reply.",
        "Draft.\n</think>\n\nReply.",
        "[THINK]Draft.[/THINK]Reply.",
        "<|channel>thought\nDraft.<channel|>Reply.",
        "<reasoning>Draft.</reasoning>Reply.",
        "<THINK>Draft.</THINK>Reply.",
        "<seed:think>Draft.</seed:think>Reply.",
        "◁think▷Draft.◁/think▷Reply.",
        "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Reply.",
    ],
)
def test_each_family_s_thinking_is_set_aside(text):
    assert without_thinking(text) == "Reply."


@pytest.mark.parametrize(
    "text",
    ["It ends at `</think>`.", "It ends at </think>.", "So <think>a</think>.", '{"a":"b</think>"}'],
)
def test_a_tag_that_is_only_mentioned_stays(text):
    assert without_thinking(text) == text


def test_commentary_is_no_part_of_a_final_answer():
    draft, final = (says("responses", text)["output"][1] for text in ("Draft.", "Reply."))
    output = [draft | {"phase": "commentary"}, final | {"phase": "final_answer"}]
    assert responses_shape.read({"output": output}).text == "Reply."


WRITE = {"name": "write_report", "content": "x"}
REFUSAL = {"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}


def ended(reason, text=None):
    message = {} if text is None else {"message": {"role": "assistant", "content": text}}
    return {"choices": [{"finish_reason": reason, **message}]}


@pytest.mark.parametrize(
    ("shape", "body", "words"),
    [
        ("anthropic", CASES["refusal"]["reply"], "The model refused"),
        ("openai", CASES["error-with-status-200"]["body"], "said: Upstream is busy"),
        (
            "anthropic",
            calls("anthropic", **WRITE) | {"stop_reason": "schema_enforcement_failed"},
            "unusable",
        ),
        ("responses", calls("responses", **WRITE) | {"status": "cancelled"}, "unusable"),
        ("openai", ended("content_filter: PROHIBITED_CONTENT"), "The model refused"),
        ("openai", ended("content_filter: RECITATION", "The ans"), "The model refused"),
        ("openai", ended("function_call_filter: MALFORMED_FUNCTION_CALL"), "unusable"),
        ("openai", ended("tool_calls", "I will read it."), "unusable"),
        ("openai", ended("abort", "The ans"), "unusable"),
        ("openai", ended("model_length", ""), "--max-tokens"),
        ("openai", ended("stop"), "not in this vendor's shape"),
        ("responses", {"output": [REFUSAL]}, "The model refused"),
        ("responses", says("responses", "") | {"status": "incomplete"}, "--max-tokens"),
        ("responses", {"status": "failed", "error": {"message": "Oh."}}, "said: Oh."),
        ("openai", {"object": "error", "message": "Oh."}, "said: Oh.$"),
        ("anthropic", {"code": 1001, "msg": "Oh."}, "said: Oh.$"),
        ("responses", {"detail": "Oh."}, "said: Oh.$"),
    ],
)
def test_a_bad_reply_gives_no_result(shape, body, words):
    with pytest.raises(Refusal, match=words):
        play(session_of(shape, body))


def test_responses_items_go_back_and_a_broken_call_is_mended_only_there():
    body = calls("responses", "list_notes")
    body["output"].append(body["output"][1] | {"id": "fc_2", "arguments": "{oops"})
    played = play(session_of("responses", body))
    assert played.steps == [("list_notes", None), (None, "malformed_action")]
    assert played.messages[1:3] == body["output"][:2]
    check_request("responses", played.request)
    cut = play(session_of("responses", calls("responses", **WRITE) | {"status": "incomplete"}))
    assert (cut.steps, cut.wrote) == ([(None, "malformed_action")], False)


@pytest.mark.parametrize(
    ("text", "stops"),
    [
        (CASES["call-as-xml"]["reply"]["message"]["content"], False),
        ('<function_calls><invoke name="run_tests"></invoke></function_calls>', False),
        ("[TOOL_CALLS]run_tests[ARGS]{}", False),
        ("<｜tool▁calls▁begin｜>run_tests", False),
        ("<read_file><path>scores.py</path></read_file>", False),
        ('{"arguments": {}, "name": "run_tests"}', False),
        ('[read_file(path="scores.py")]', False),
        ('```json\n{"tool": "read_file", "args": {"path": "scores.py"}}\n```', False),
        ('{"action": {"name": "run_tests"}}', False),
        ('Action: read_file\nAction Input: {"path": "scores.py"}', False),
        ('<tool name="read_file"><path>scores.py</path></tool>', False),
        ("<use_tool><tool_name>run_tests</tool_name></use_tool>", False),
        ('{"read_file": {"path": "scores.py"}}', False),
        ("call:read_file{path:scores.py}", False),
        ('functions.read_file({"path": "scores.py"})', False),
        ('print(default_api.read_file(path="scores.py"))', False),
        ("I will run them.\n```python\nrun_tests()\n```", False),
        ("I checked with:\n```python\nrun_tests()\n```\nAll five pass.", True),
        ("run_tests() passes (5 of 5)", True),
        ("I fixed the function best() with edit_file, as 59 < 60.", True),
        ("<think>\n<tool_call>? No need.</think>\nAll green.", True),
    ],
)
def test_a_call_written_as_text_is_no_natural_stop(text, stops):
    lab = coding.Session(coding.Settings(max_turns=1))
    lab.drive(CodingModel(session_of("openai", says("openai", text))))
    assert (lab.stop == "natural") == stops
    assert "<think>" not in lab.turns[0].text


def test_an_answer_that_was_cut_off_is_not_the_answer():
    chat = Chat("What is 6 + 6?")
    with pytest.raises(Asked, match="token limit cut"):
        chat.drive(TextModel(session_for("answer-cut-off")))
    assert chat.answer is None


def test_no_call_is_a_natural_stop_in_the_coding_lab():
    lab = coding.Session()
    lab.drive(CodingModel(session_for("no-call")))
    assert (lab.stop, lab.turns[0].text) == ("natural", "The report is finished.")


@pytest.mark.parametrize("vendor", ["openai", "responses", "anthropic"])
def test_json_mode_reads_the_text_strictly_and_answers_as_text(vendor):
    texts = ['{"action": {"name": "list_notes", "arguments": {}}}', "{'name': 1}"]
    played = play(session_of(vendor, *[says(vendor, text) for text in texts], mode="json"))
    assert played.steps == [("list_notes", None), (None, "malformed_action")]
    assert "tools" not in played.request
    assert played.messages[-1]["content"].startswith('Result: {"ok": false')
    check_request(vendor, played.request)


@pytest.mark.parametrize("vendor", ["openai", "anthropic"])
def test_the_coding_lab_sends_the_harness_s_objection_back(vendor):
    done = says(vendor, '{"action": {"finish": "All green."}}')
    lab = coding.Session(coding.Settings(verify=True))
    with pytest.raises(Asked) as asked:
        lab.drive(CodingModel(session_of(vendor, done, mode="json")))
    assert lab.turns[0].text == "All green."
    assert asked.value.args[0]["messages"][-1]["content"].startswith("Not done.")


def mutated(value, chance):
    if chance.random() < 0.08:
        return chance.choice([None, "", "x", 0, 1.5, True, [], [None], {}, {"type": "text"}])
    if isinstance(value, dict):
        return {k: mutated(v, chance) for k, v in value.items() if chance.random() > 0.04}
    return [mutated(item, chance) for item in value] if isinstance(value, list) else value


def test_any_damaged_reply_gives_steps_or_a_refusal():
    chance, outcomes = random.Random(7), set()
    items = says("responses", "Looking.")["output"] + calls("responses", "list_notes")["output"]
    responses = {"format": "responses", "reply": {"status": "completed", "output": items}}
    for _ in range(400):
        case = chance.choice([*CASES.values(), *[responses] * 8])
        session = session_of(case["format"], mutated(body_of(case), chance))
        try:
            with fresh_run(Setup()) as run, suppress(Asked):
                run.drive(NotesModel(session, run.errors))
            outcomes.add(run.steps > 0)
        except Refusal as refusal:
            outcomes.add(type(refusal.message.text("ja")))
    assert outcomes == {True, str}
