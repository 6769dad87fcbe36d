"""`--task FILE`, in a terminal and through the page's calls."""

import json
import shutil
import sys
from base64 import b64encode
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agent_learning.page import model, shell

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "own_task"
SOURCE = (EXAMPLE / "stock.py").read_text()
EVALUATE = "evaluate --task stock.py --script stock.json"


@pytest.fixture(autouse=True)
def example(cli, tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)


def disk():
    files = filter(Path.is_file, Path().iterdir())
    return {path.name: b64encode(path.read_bytes()).decode() for path in files}


def test_it_is_run_scored_and_audited_and_its_failures_explained(cli):
    code, out, err = cli(f"{EVALUATE} --output a.json")
    assert (code, set(json.loads(out)["report"]["metrics"].values())) == (0, {1})
    assert err.startswith("Step 1: ")
    assert "KeyError: 'bolts' (line 9)" in err
    assert "KeyError" not in out
    cli(f"{EVALUATE} --output b.json")
    code, out, _ = cli("audit a.json b.json --task stock.py")
    assert (code, out.count("\n"), "skip" in out.lower()) == (0, 4, False)
    Path("stock.py").write_text(SOURCE.replace("bolt,7", "bolt,8"))
    assert cli("audit a.json --task stock.py")[0] == 1


def test_the_page_gives_the_same_bytes_and_only_in_the_sandbox(cli):
    ran = shell.run_in_sandbox(EVALUATE, disk())
    assert ran.output == ran.artifact == cli(EVALUATE)[1]
    assert "KeyError" in ran.view.events[0].note.text()
    refused = shell.run(EVALUATE, disk())
    assert (refused.code, refused.artifact) == (2, None)


def test_a_model_is_given_the_task_and_its_recording_replays_without_running_anything(cli):
    line = "evaluate --task stock.py"
    asked = model.paste("task", line, [], disk()).next.text
    assert "How many of the item bolt" in asked
    assert "Say how many of an item" in asked
    replies = [json.dumps(action) for action in json.loads(Path("stock.json").read_text())]
    done = model.paste("task", line, replies, disk())
    assert all(done.scores.values())
    Path("r.json").write_text(done.recording, encoding="utf-8")
    Path("stock.py").rename("moved.py")
    assert cli("evaluate --task moved.py --replay r.json")[:2] == (0, done.artifact)
    Path("stock.py").write_text("open('ran', 'w').close()")
    assert cli("evaluate --replay r.json")[0] == 2
    assert not Path("ran").exists()


def test_an_artifact_that_names_a_file_does_not_run_it(cli):
    Path("stock.py").write_text(SOURCE.replace("check-stock", "stock.py"))
    result = json.loads(cli(f"{EVALUATE} --output a.json")[1])["result"]
    Path("p.json").write_text(json.dumps(result))
    Path("stock.py").write_text("open('ran', 'w').close()")
    assert 'stock(item="bolts")' in cli("show a.json")[1]
    assert cli("diff p.json a.json")[0] == 0
    code, _, err = cli("audit a.json")
    assert (code, "--task FILE" in err, Path("ran").exists()) == (2, True, False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "euc-jp", "cp932"])
def test_what_the_file_prints_or_how_it_was_saved_changes_no_byte(cli, encoding):
    expected = cli(EVALUATE)[1]
    start = "" if encoding == "utf-8-sig" else f"# -*- coding: {encoding} -*-\n"
    start += "from __future__ import annotations\nimport dataclasses\nprint('在庫')\n"
    start += "@dataclasses.dataclass\nclass Row:\n    count: int\n"
    noisy = SOURCE.replace("    return {", "    print('looking')\n    return {")
    Path("stock.py").write_text(start + noisy, encoding, newline="\r\n")
    code, out, err = cli(EVALUATE)
    assert (code, out, "在庫" in err, "looking" in err) == (0, expected, True, True)


def test_it_imports_the_files_beside_it_and_cannot_move_the_output(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    expected = cli(EVALUATE)[1]
    Path("mine").mkdir()
    moving = SOURCE.replace("    return {", "    __import__('os').chdir(workspace)\n    return {")
    Path("mine/stock_tools.py").write_text(moving)
    Path("mine/task.py").write_text("from stock_tools import TASK")
    assert cli("evaluate --task mine/task.py --script stock.json --output a.json")[0] == 0
    assert Path("a.json").read_text() == expected


@pytest.mark.parametrize(
    ("source", "line", "said"),
    [
        ("", EVALUATE, "stock.py: it defines no TASK"),
        ("TASK = 1", EVALUATE, "defines no TASK"),
        ("\ndef f(:", EVALUATE, "line 2"),
        ("\n\nimport missing", EVALUATE, "No module named 'missing' (line 3)"),
        ("if 1:\n\u3000pass", EVALUATE, "full-width space"),
        ("raise SystemExit(0)", EVALUATE, "SystemExit"),
        ("#" * 2_000_000, EVALUATE, "1,048,576"),
        (SOURCE.replace("item: str", "item: set"), EVALUATE, "item of stock has the type set"),
        (SOURCE, "run --task stock.py", "--script, --model or --replay"),
        (SOURCE, "run --task stock.py --fault loop", "--script, --model or --replay"),
        (SOURCE, f"{EVALUATE} --fixture demo-notes", "not allowed with"),
        (SOURCE, f"{EVALUATE} --output stock.py", "this command reads it"),
        (SOURCE, "run --task none.py --script stock.json", "no such file"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_used_is_refused_by_name(cli, source, line, said):
    Path("stock.py").write_text(source)
    code, _, err = cli(line)
    assert (code, said in err, Path("stock.py").read_text()) == (2, True, source)


@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.integers(0, len(SOURCE)), st.integers(0, 20), st.binary(max_size=3))
def test_a_damaged_file_is_run_or_refused(cli, start, length, junk):
    data = SOURCE.encode()
    Path("stock.py").write_bytes(data[:start] + junk + data[start + length :])
    code, out, err = cli(EVALUATE)
    assert json.loads(out)["result"] if code == 0 else (code, out, bool(err)) == (2, "", True)
