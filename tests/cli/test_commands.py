import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from agent_learning.cli import main

ROOT = Path(__file__).parents[2]
# -S: no installed package is visible, as in a bare clone.
LESSON_COMMAND = [sys.executable, "-S", "-m", "projects.agent_learning.cli"]


def test_the_lessons_command_prints_and_saves_the_stored_bytes(tmp_path):
    output = tmp_path / "new" / "folder" / "run.json"
    arguments = ["evaluate", "--fault", "invalid_arguments", "--output", output]
    done = subprocess.run([*LESSON_COMMAND, *arguments], cwd=ROOT, capture_output=True, check=True)
    stored = (ROOT / "tests" / "cases" / "artifacts" / "format-1.json").read_bytes()
    assert done.stdout == output.read_bytes() == stored


def test_the_shims_are_the_real_modules():
    from agent_learning import agent, fixtures
    from projects.agent_learning import agent as agent_shim
    from projects.agent_learning import fixtures as fixtures_shim

    assert agent_shim is agent
    assert fixtures_shim is fixtures


def test_run_has_no_report_and_exits_0_however_it_ended(cli):
    code, out, _ = cli("run --fault missing_note")
    assert (code, sorted(json.loads(out))) == (0, ["evidence", "result", "setup"])


def test_a_script_is_named_in_the_evidence(cli):
    Path("s.json").write_text('[{"name": "x", "arguments": NaN}]')
    document = json.loads(cli("run --script s.json --max-steps 1")[1])
    assert document["evidence"]["model_adapter"] == "script"
    assert document["result"]["trace"][0]["observation"]["error"] == "malformed_action"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "COMMAND"),
        ("run --fixture nope", "nope"),
        ("run --max-steps 0", "max_steps must be"),
        ("run --max-steps 1000000", "limit of 50,000"),
        ("run --script none.json", "none.json: there is no such file"),
        ("run --script short.json", "ran out after 0"),
        ("run --script short.json --fault loop", "not allowed"),
        ("show short.json", "short.json: This is in none of the formats"),
        ("audit .", "it is a folder"),
        ("show none.json --lang ja", "そのファイルはありません"),
        ("run --lang ja --max-steps x", "整数を指定してください"),
        ("run --lang ja --fault x", "次から選んでください"),
        ("run --lang ja --output", "--output の後に値を"),
        ("run --lang ja --fault loop --script s", "同時に指定できません"),
        ("diff --lang ja short.json", "ARTIFACT を指定してください"),
        ("lab react a b --lang ja", "b は認識できない引数です"),
        ("lab fix-tests --delay x --lang ja", "数を指定してください"),
        ("run \x1b[2J", r"\x1b[2J"),
        ("lab react a --max-iterations 201", "limit of 200"),
        ("grade --csv short.json other.json", "Name a .csv file"),
        ("--lang ja show none.json", "そのファイルはありません"),
    ],
)
def test_a_refusal_exits_2_and_names_the_cause(cli, line, said):
    Path("short.json").write_text("[]")
    code, out, err = cli(line)
    assert (code, out) == (2, "")
    assert said in err


@pytest.mark.parametrize("encoding", ["cp932", "cp1252"])
@pytest.mark.parametrize(
    "command",
    ["lab react q --replies", "run --script", "run --script f --task", "show", "workshop check"],
)
def test_a_file_that_does_not_say_its_encoding_is_not_guessed_at(cli, command, encoding):
    text = "表示" if encoding == "cp932" else "Réponds"  # Shift-JIS would read this as R駱onds.
    Path("f").write_bytes(f'["{text}"]'.encode(encoding))
    code, out, err = cli(f"{command} f")
    assert (code, out) == (2, "")
    assert "f: This is not text in UTF-8. Save it as UTF-8" in err


def test_the_locale_chooses_the_language(monkeypatch, capsys):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    main(["run", "--max-retries", "-1"])
    assert "0 以上の整数" in capsys.readouterr().err


def test_show_explains_a_failure_and_prints_no_control_character(cli):
    Path("s.json").write_text('[{"name": "\\u001b[2J\\u009b", "arguments": {}}]')
    cli("evaluate --script s.json --max-retries 0 --output a.json")
    code, out, _ = cli("show a.json")
    assert code == 0
    assert "Refused by the dispatch layer" in out
    assert "[FAIL] outcome_passed" in out
    assert out.replace("\n", "").isprintable()


def test_audit_exits_1_when_a_check_fails(cli):
    cli("evaluate --output good.json")
    cli("run --fault wrong_report --output bad.json")
    assert cli("audit good.json good.json")[0] == cli("audit good.json")[0] == 0
    assert "Both names are one file" in cli("audit good.json ./good.json")[1]
    assert cli("audit good.json bad.json")[0] == 1
    code, out, _ = cli("audit bad.json")
    assert code == 1
    assert "Failing: outcome_passed" in out


def test_a_full_disk_keeps_the_old_file_and_still_prints_the_artifact(cli, monkeypatch):
    def replace(source, target):
        if Path(target).name == "a.json":
            raise OSError(errno.ENOSPC, "full")
        os.rename(source, target)  # noqa: PTH104

    Path("a.json").write_text("old")
    monkeypatch.setattr(Path, "replace", replace)
    code, out, err = cli("run --output a.json")
    assert (code, json.loads(out)["result"]["status"]) == (2, "completed")
    assert "the disk is full" in err
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_a_closed_pipe_ends_quietly_and_the_file_is_still_saved(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*LESSON_COMMAND, "run", "--output", tmp_path / "a.json"]
    done = subprocess.run(command, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
    assert json.loads((tmp_path / "a.json").read_bytes())["result"]["steps"] == 4


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("run >&-", 0, ""),
        ("show none.json 2>&-", 2, ""),
        ("show none.json 2>/dev/full", 2, ""),
        ("--help >/dev/full", 2, "No space is left"),
    ],
)
def test_a_closed_or_full_stream_gives_no_traceback(line, code, said):
    command = ["sh", "-c", f'"$@" --lang en {line}', "sh", *LESSON_COMMAND]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(command, cwd=ROOT, env=buffered, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (code, "")
    assert said in done.stderr
    assert done.stderr.count("\n") == bool(said)
