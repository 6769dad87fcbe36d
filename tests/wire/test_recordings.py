"""The format of a recording, and the recordings that the course ships."""

import json
import random
import shlex
from pathlib import Path

import pytest

from agent_learning.lessons.workshop import worked
from agent_learning.messages import Refusal
from agent_learning.wire import recording
from site_hooks.tooling.live.record import PLANS, STUDIES
from tests.wire.test_replies import mutated

SAMPLE = Path(__file__).parents[1] / "cases" / "recording-format-1.json"


def test_every_shipped_recording_has_the_command_that_made_it():
    assert recording.shipped_names() == sorted(PLANS)


# The workshop's studies are replayed once, in its own tests.
@pytest.mark.parametrize("name", sorted(PLANS.keys() - STUDIES.keys()))
def test_a_shipped_recording_replays_to_its_last_reply(name, command):
    recorded = recording.shipped(name)
    words = [*recorded.command.task, *recorded.command.options, "--replay", name]
    Path("agent.py").write_text(worked.source(3 if "question" in name else 7), encoding="utf-8")
    ran = command(*words, *(["--yes"] if {"fix-tests", "workshop"} & set(words) else []))
    advice = f"The harness has changed. Run: python course.py test-live --record {name}"
    assert ran.code == 0, advice
    assert f"Model calls: {len(recorded.exchanges)}." in ran.err, advice
    assert "options differ" not in ran.err
    if "compare" in words:  # A measurement holds only for the very prompts that were measured.
        assert "not the recorded one" not in ran.err, advice


def test_a_reworded_prompt_still_replays_and_says_so(command, monkeypatch):
    words = ["evaluate", "--fixture", "demo-notes", "--replay", SAMPLE]
    before = command(*words)
    monkeypatch.setattr("agent_learning.wire.conversation.SYSTEM", "Other words.")
    after = command(*words)
    assert (after.code, after.out) == (0, before.out)
    assert "Request 1 is not the recorded one" in after.err


def test_a_replay_under_another_budget_says_so_and_names_the_recorded_one(command):
    ran = command("evaluate", "--fixture", "demo-notes", "--replay", "notes-3b-json")
    assert "options differ" in ran.err
    assert "The recorded run: evaluate --fixture demo-notes --max-steps 8" in ran.err


def test_a_recording_survives_being_read_and_written():
    data = SAMPLE.read_bytes()
    assert recording.read(data).dumps().encode() == data
    assert (
        recording.read(data.decode().replace("\n", "\r\n").encode("utf-16")).dumps()
        == data.decode()
    )


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{"kind": "recording", "format": 3}', "has format 3"),
        (b'{"result": {}}', "not a recording"),
        (b'{"kind": "recording", "format": 1}', '"command" is missing'),
        (b"[" * 100_000, "levels"),
        (b" " * (recording.MAX_BYTES + 1), "at most"),
    ],
    ids=["newer", "artifact", "damaged", "deep", "large"],
)
def test_a_bad_recording_is_refused_by_name(data, words):
    with pytest.raises(Refusal, match=words):
        recording.read(data)


def test_any_damaged_recording_gives_a_result_or_a_refusal(command):
    chance, whole, codes = random.Random(7), json.loads(SAMPLE.read_bytes()), set()
    for _ in range(40):
        key = chance.choice(list(whole))
        Path("tape.json").write_text(json.dumps(whole | {key: mutated(whole[key], chance)}))
        codes.add(command("run", "--fixture", "demo-notes", "--replay", "tape.json").code)
    assert codes == {0, 2}


@pytest.mark.parametrize("stage", [2, 3, 4])
def test_an_agent_that_can_only_read_finishes_its_recording(stage, command):
    Path("agent.py").write_text(worked.source(stage), encoding="utf-8")
    words = shlex.split(recording.shipped(name := "workshop-question-3b").command.line())
    ended = json.loads(command(*words, "--replay", name).out)
    assert (ended["stop"], ended["requests"]) == ("done", 2) and "is_valid" in ended["answer"]
