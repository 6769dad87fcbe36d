"""What users stored with the release opens whole, and its runs give the same bytes."""

import json
from dataclasses import asdict
from hashlib import sha256

import pytest

from agent_learning.grading import notebook
from agent_learning.grading.progress import regrade
from tests.release.released import CASES, output_of, released


@pytest.mark.parametrize(("command", "digest"), released("artifacts").items())
def test_a_run_or_a_replayed_recording_keeps_its_bytes(command, digest):
    code, artifact = output_of(command)
    assert (code, sha256(artifact.encode()).hexdigest()[:16]) == (0, digest)


def texts_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
    elif isinstance(value, str):
        yield from value.splitlines()


@pytest.mark.parametrize(
    ("file", "steps", "ending"),
    [
        (
            "artifacts/format-1.json",
            lambda stored: stored["result"]["trace"],
            "goal_reached status completed steps 5 (max_steps 6) retries 1 (max_retries 2) [pass]",
        ),
        (
            "labs/fix-tests-format-1.json",
            lambda stored: stored["turns"],
            "stop natural turns 8 (max_turns 12) tests_passed true",
        ),
        (
            "labs/react-format-1.json",
            lambda stored: [stored["question"], stored["iterations"], stored["answer"]],
            "stop finished iterations 3 (max_iterations 5)",
        ),
        (
            "workshop-run-format-1.json",
            lambda stored: [
                [each["content"], [call["function"] for call in each.get("tool_calls", [])]]
                for each in stored["messages"]
            ],
            "Request 7",
        ),
    ],
    ids=["artifact", "coding lab", "ReAct lab", "workshop run"],
)
def test_an_artifact_opens(file, steps, ending):
    code, shown = output_of(f"show tests/cases/{file}")

    assert code == 0
    texts = list(texts_in(steps(json.loads((CASES / file).read_bytes()))))
    assert len(texts) > 10
    # A text is shown as it is, or inside JSON.
    spellings = [(text, json.dumps(text, ensure_ascii=False)[1:-1]) for text in texts]
    assert [
        plain for plain, quoted in spellings if plain not in shown and quoted not in shown
    ] == []
    assert ending in " ".join(shown.split())


def test_a_stored_artifact_still_passes_its_audit():
    code, said = output_of("audit tests/cases/artifacts/format-1.json")
    assert code == 0, said


@pytest.mark.parametrize(("file", "mastered"), released("mastery").items())
def test_a_notebook_opens_whole_and_keeps_its_mastery(file, mastered):
    data = (CASES / file).read_bytes()
    opened = notebook.read(data, file)

    kept = {entry.id: asdict(entry) for entry in opened.entries}
    for entry in json.loads(data)["entries"]:
        assert entry.items() <= kept[entry["id"]].items()
    now = {activity.id: activity.mastery for activity in regrade(opened.entries).activities}
    assert mastered.items() <= now.items()
