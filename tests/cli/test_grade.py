import csv
import io
import sys

import pytest

from agent_learning.cli import main
from tests.classroom.classes import explained, zipped
from tests.grading.notebooks import attempt, entry, exported, right, wrong

PREDICTION = "73.2-prediction"


def test_a_class_is_regraded_past_a_bad_file(tmp_path, capsys):
    slip, unaided = wrong(PREDICTION, "no listing"), attempt("73.2-unaided", {"unaided": "yes"})
    notebooks = {
        "a": exported(slip, slip, right(PREDICTION), unaided, learner="学習者 A"),
        "b": b'{"format": "agent-learning-notebook", "vers',
        "c": exported(slip, unaided, entry("complete", "73.2", "true"), learner="=1+1", ids="c"),
        "unnamed": exported().decode().encode("utf-16"),
    }
    for name, data in notebooks.items():
        (tmp_path / f"{name}.json").write_bytes(data)
    table = tmp_path / "out/class.csv"

    assert main(["grade", str(tmp_path), "missing.json", "--csv", str(table)], lang="ja") == 0
    printed = capsys.readouterr()
    assert "b.json" in printed.err
    assert "missing.json" in printed.err
    assert printed.out.splitlines()[2].split()[:3] == ["=1+1", "-", "s+"]
    assert f"   2  {PREDICTION} trace[0]: この呼び出しは実行されましたが" in printed.out

    assert table.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
    assert [(r["学習者"], r["73.2 習得状況"], r["73.2 完了マーク"]) for r in rows] == [
        ("学習者 A", "習得", "いいえ"),
        ("'=1+1", "学習中", "はい"),
        ("unnamed", "未着手", "いいえ"),
        ("b", "未採点（再エクスポートを依頼してください）", ""),
    ]


def test_nothing_readable_is_a_refusal(tmp_path, capsys):
    assert main(["grade", str(tmp_path / "none.json")], lang="en") == 2
    assert "No notebook could be read" in capsys.readouterr().err


def test_the_table_is_saved_though_the_pipe_is_closed(tmp_path, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    (tmp_path / "a.json").write_bytes(exported(learner="A"))
    monkeypatch.setattr(sys, "stdout", Closed())
    assert main(["grade", str(tmp_path), "--csv", str(tmp_path / "a.csv")], lang="en") == 141
    assert len((tmp_path / "a.csv").read_bytes().splitlines()) == 2


def test_a_name_stays_text_in_the_terminal_and_the_spreadsheet(tmp_path, capsys):
    cells = {
        "\x1b[2Jx": r"\x1b[2Jx",
        "\t＝SUM(A1)": "'＝SUM(A1)",
        "21E0345": "'21E0345",
        "TRUE": "'TRUE",
        "4月1日": "'4月1日",
        "a;=1+1": "a;=1+1",
        **{
            name: f"'{name}"
            for name in ("Mar 3", "3-MARCH", "#N/A", "1 PM", "R6.4.1", "令和6年4月")
        },
        **{name: name for name in ("May", "Mark 3", "Learner 1")},
    }
    for number, name in enumerate(cells):
        (tmp_path / f"{number:02}.json").write_bytes(exported(learner=name))
    assert main(["grade", str(tmp_path), "--csv", str(tmp_path / "a.csv")], lang="en") == 0
    assert capsys.readouterr().out.replace("\n", "").isprintable()
    rows = (tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    assert [row.split(",")[0] for row in rows] == [f'"{cell}"' for cell in cells.values()]


def test_a_folder_is_taken_whole_and_can_hold_its_own_tables(tmp_path, capsys):
    (tmp_path / "late").mkdir()
    for name in ("a.json", "b.json.txt", "C.JSON", "late/d.json", "e"):
        (tmp_path / name).write_bytes(exported())
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    short = exported(explained("74.1-why", "x"), learner="Fay")
    (tmp_path / "f.zip").write_bytes(zipped({"1": short, "2": exported(learner="Fay")}))
    table, answers = tmp_path / "class.csv", tmp_path / "answers.csv"
    command = ["grade", str(tmp_path), "--csv", str(table), "--answers", str(answers)]

    def names(*options):
        assert main([*command, *options], lang="en") == 0
        return [row[0] for row in csv.reader(table.read_text("utf-8").splitlines()[1:])]

    assert names() == names() == ["C", "a", "b", "e", "Fay", "d"]
    printed = capsys.readouterr()
    assert printed.err == ""
    assert "Fay: these files were combined" in printed.out
    assert "  Fay: 74.1-why" in printed.out
    assert '"Fay","74.1-why"' in answers.read_text("utf-8")
    options = ("--apart", "fay", "--name", str(tmp_path / "e"), "a")
    assert names(*options) == ["C", "a", "b", "Fay (1)", "Fay (2)", "d"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("b.txt --csv a.txt", "a.txt"),
        (". --answers a.txt", "a.txt"),
        ("b.txt --csv c.zip", "Name a .csv file"),
        ("b.txt --csv t.csv --answers ./t.csv", "a file of its own"),
        ("b.txt --apart Nobody", "no notebook has this name"),
        ("b.txt --name a.txt Ann", "no notebook has this path"),
        ("empty", "empty: It holds no files"),
    ],
)
def test_a_mistaken_command_is_refused_and_changes_nothing(
    tmp_path, monkeypatch, capsys, options, said
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    files = {"a.txt": exported(), "b.txt": exported(), "c.zip": zipped({"c": exported()})}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert main(["grade", *options.split()], lang="en") == 2
    assert said in capsys.readouterr().err
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir() if p.is_file()} == files
