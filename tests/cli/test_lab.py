import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from agent_learning.cli import main

ROOT = Path(__file__).parents[2]


def lab(capsys, *arguments, lang="en"):
    code = main(["lab", *arguments, "--lang", lang])
    return code, *capsys.readouterr()


@pytest.mark.parametrize(
    ("sample", "arguments"),
    [
        ("fix-tests-format-1.json", ["fix-tests", "--policy", "hasty", "--verify"]),
        ("react-format-1.json", ["react", "凧博物館がある町の人口は？", "--style", "関西弁"]),
    ],
)
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_artifact_keeps_its_bytes_in_any_language(capsys, tmp_path, sample, arguments, lang):
    saved = tmp_path / "new" / "run.json"
    code, printed, errors = lab(capsys, *arguments, "--output", str(saved), lang=lang)
    assert (code, errors) == (0, "")
    assert (
        printed.encode() == saved.read_bytes() == (ROOT / "tests/cases/labs" / sample).read_bytes()
    )


@pytest.mark.parametrize(
    ("sample", "lines"),
    [
        ("fix-tests-format-1.json", ["     harness: Not done. Failing:", "tests_passed  true"]),
        ("react-format-1.json", ["question    凧博物館がある町の人口は？", "stop        finished"]),
    ],
)
def test_show_reads_a_lab_s_artifact_and_refuses_a_damaged_one(capsys, tmp_path, sample, lines):
    saved = ROOT / "tests/cases/labs" / sample
    assert main(["show", str(saved)]) == 0
    assert set(lines) <= set(capsys.readouterr().out.splitlines())

    (tmp_path / sample).write_text(json.dumps(json.loads(saved.read_bytes()) | {"stop": 1}))
    assert main(["show", str(tmp_path / sample), "--lang", "en"]) == 2
    assert "$.stop" in capsys.readouterr().err


def test_a_model_s_text_cannot_forge_a_line_of_show(capsys, tmp_path):
    document = json.loads((ROOT / "tests/cases/labs/fix-tests-format-1.json").read_bytes())
    document["turns"][0]["text"] = "\x1b[2J\nstop          forged"
    (tmp_path / "a.json").write_text(json.dumps(document))
    assert main(["show", str(tmp_path / "a.json")]) == 0
    assert "  1. \\x1b[2J\n        stop          forged\n" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_replies_are_played_from_a_file(capsys, tmp_path, encoding):
    replies = tmp_path / "replies.json"
    replies.write_text('["Act：calc：６×７", "Act: FINISH: 四十二です"]', encoding=encoding)
    artifact = json.loads(lab(capsys, "react", "Q", "--replies", str(replies))[1])
    assert (artifact["iterations"][0]["observation"], artifact["answer"]) == ("42", "四十二です")
    assert artifact["evidence"]["model_adapter"] == "replies"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('["Act: calc: 1"]', "ran out after 1"),
        ('[{"reply": "x"}]', "list of strings"),
        ("[" * 100_000, "deep"),
        (json.dumps(["x" * 30_000]), "longer than"),
    ],
    ids=["too few", "not strings", "too deep", "too long"],
)
def test_bad_replies_are_refused(capsys, tmp_path, content, cause):
    (tmp_path / "replies.json").write_text(content)
    code, printed, errors = lab(capsys, "react", "Q", "--replies", str(tmp_path / "replies.json"))
    assert (code, printed) == (2, "")
    assert cause in errors


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["react", " "], "question is empty"),
        (["react", "x" * 3000], "longer than"),
        (["react", "\udc83"], "not text"),
        (["react", "Q", "--max-iterations", "0"], "max_iterations"),
        (["fix-tests", "--max-turns", "0"], "max_turns"),
        (["fix-tests", "--delay", "nan"], "--delay"),
    ],
)
def test_bad_arguments_are_refused(capsys, arguments, cause):
    code, printed, errors = lab(capsys, *arguments)
    assert (code, printed) == (2, "")
    assert cause in errors


@pytest.mark.parametrize(("typed", "edits"), [("y\nY\n", 2), ("y\nn\n", 1), ("", 0)])
def test_only_an_approved_edit_is_made(capsys, monkeypatch, typed, edits):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    _, printed, asked = lab(capsys, "fix-tests", "--approve")
    source = json.loads(printed)["files"]["scores.py"]
    assert ("[-1]" in source) + (">= 60" in source) == edits
    assert "- ranked[len(ranked)]\n+ ranked[-1]" in asked


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_keeps_the_turns_so_far():
    with subprocess.Popen(
        [sys.executable, "-m", "agent_learning", "lab", "fix-tests", "--approve"],
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A job in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        child.stderr.readline()  # It has reached the first edit, and waits there.
        child.send_signal(signal.SIGINT)
        artifact = json.loads(child.stdout.read())
    assert (child.returncode, artifact["stop"]) == (0, "interrupted")
    assert [len(turn["events"]) for turn in artifact["turns"]] == [1, 1, 1, 0]
