import csv
import json
from pathlib import Path

import pytest

from agent_learning.cli import main
from agent_learning.lessons.day73 import lesson_run

CASES = Path(__file__).parents[1] / "cases/predictions"
TABLE = (CASES / "expected.tsv").read_text(encoding="utf-8").splitlines()
EXPECTED = {row["file"]: row["result"] for row in csv.DictReader(TABLE, delimiter="\t")}

MISMATCHES = {
    "forgot-listing.json": [("trace[0]", "missing_event"), ("steps", "value")],
    "path-as-filename.json": [("trace[1].action.arguments.filename", "path_prefix")],
    "no-final-newline.json": [("trace[3].action.arguments.content", "missing_final_newline")],
    "full-width-in-value.json": [("trace[1].action.arguments.filename", "full_width")],
    "wrong-vocabulary.json": [("status", "word")],
}
SAID = {
    "shift-jis.json": "Save it as UTF-8",
    "ok-only.json": "trace[0].observation.files",
    "full-width-punctuation.json": "Line 56",
    "full-width-in-value.json": "U+FF41",
    "unfilled-template.json": "trace[0].action.name is still blank or a placeholder",
    "duplicate-key.json": '"steps" appears twice',
    "pasted-artifact.json": "run's output",
    "steps-true.json": "steps must be a whole number",
    "misspelt-field.json": "Did you mean retries?",
    "missing-comma.json": "Line 56, column 3",
    "empty.json": "empty",
}


@pytest.fixture
def diff(tmp_path, capsys):
    artifact = tmp_path / "run.json"
    artifact.write_bytes(lesson_run.reference().data)

    def run(prediction, *options, lang="en"):
        code = main(["diff", str(prediction), str(artifact), *options], lang=lang)
        return code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(("name", "result"), EXPECTED.items())
def test_each_way_of_saving_a_prediction(diff, name, result):
    code, printed = diff(CASES / name)
    assert code == {"match": 0, "match+notice": 0, "mismatch": 1, "refuse": 2}[result]
    assert SAID.get(name, "") in printed
    assert diff(CASES / name, lang="ja")[1] != printed
    if result == "refuse":
        return
    _, as_json = diff(CASES / name, "--json")
    assert diff(CASES / name, "--json", lang="ja")[1] == as_json
    document = json.loads(as_json)
    assert document["match"] == (code == 0)
    assert bool(document["notices"]) == (result == "match+notice")
    assert [(m["path"], m["kind"]) for m in document["mismatches"]] == MISMATCHES.get(name, [])


def test_a_prediction_cannot_send_control_codes_to_the_terminal(diff, tmp_path):
    document = json.loads((CASES / "clean.json").read_bytes())
    typed = tmp_path / "prediction.json"
    typed.write_text(json.dumps(document | {"status": "\x1b[2J", "open_questions": ["\x1b[2J"]}))
    code, printed = diff(typed)
    assert code == 1
    assert "[2J" in printed
    assert "\x1b" not in printed
