import shutil
from functools import reduce
from pathlib import Path

import pytest

from agent_learning.actions import LAYERS, as_recorded, from_text
from agent_learning.agent import _tool_call, call
from agent_learning.messages import LANGUAGES

MIB = 1024 * 1024


def refusal(action, workspace):
    errors = []
    observation = _tool_call(action, workspace, errors.append)
    (error,) = errors
    assert observation == {"ok": False, "error": error.code}
    assert error.code in LAYERS[error.layer]
    assert len({error.explanation.text(lang) for lang in LANGUAGES}) == len(LANGUAGES)
    return error.layer, error.code


def levels(count):
    """An action that is `count` levels deep, itself and its arguments included."""
    return call("list_notes", a=reduce(lambda inner, _: [inner], range(count - 2), 0))


def read(name):
    return call("read_note", filename=name)


def write(content):
    return call("write_report", content=content)


CYCLE = []
CYCLE.append(CYCLE)
MALFORMED = {
    "none": None,
    "text": "list_notes",
    "no name": {"arguments": {}},
    "numeric name": {"name": 1, "arguments": {}},
    "nan": write(float("nan")),
    "set": write({1}),
    "bytes": write(b"x"),
    "surrogate": write("\ud800"),
    "numeric key": {"name": "list_notes", "arguments": {1: 2}},
    "too deep": levels(33),
    "cycle": write(CYCLE),
    "too big": write("x" * MIB),
    "too big once expanded": write(reduce(lambda inner, _: [inner] * 9, range(20), "x" * 999)),
    "huge integer": write(10**5000),
    "cut-off text": from_text('{"name": "list_notes"'),
    "duplicate key": from_text('{"name": "a", "name": "list_notes", "arguments": {}}'),
}


@pytest.mark.parametrize("case", MALFORMED)
def test_what_is_not_strict_json_is_malformed_and_recorded_as_nulls(workspace, case):
    assert refusal(MALFORMED[case], workspace) == ("serialization", "malformed_action")
    assert as_recorded(MALFORMED[case]) == {"name": None, "arguments": None}


@pytest.mark.parametrize(
    "action",
    [
        {"name": "list_notes"},
        {"name": "list_notes", "arguments": []},
        call("list_notes", extra=1),
        call("read_note"),
        levels(32),
        *map(read, [1, "", ".", "..", "../a.txt", "notes/alpha.txt", "a\\b", "C:a", "a\0"]),
    ],
)
def test_the_schema_layer(workspace, action):
    assert refusal(action, workspace) == ("schema", "invalid_arguments")


def test_dispatch_comes_before_the_schema(workspace):
    assert refusal({"name": "List_Notes", "arguments": 1}, workspace)[1] == "unknown_tool"


def test_the_report_limit_is_in_bytes_and_a_refusal_keeps_the_old_report(workspace):
    assert _tool_call(write("x" * 4096), workspace) == {"ok": True, "path": "report.txt"}
    assert refusal(write("あ" * 1366), workspace) == ("resource_limit", "size_limit")
    assert (workspace / "report.txt").read_text() == "x" * 4096


def test_the_note_limit(workspace):
    (workspace / "notes" / "big.txt").write_bytes(b"x" * MIB)
    assert _tool_call(read("big.txt"), workspace)["ok"]
    (workspace / "notes" / "big.txt").write_bytes(b"x" * (MIB + 1))
    assert refusal(read("big.txt"), workspace) == ("resource_limit", "size_limit")


def test_only_text_files_inside_the_workspace_are_notes(workspace):
    notes = workspace / "notes"
    (workspace.parent / "secret.txt").write_text("secret")
    (notes / "out.txt").symlink_to(workspace.parent / "secret.txt")
    (notes / "loop.txt").symlink_to(notes / "loop.txt")
    (notes / "Z.txt").symlink_to(notes / "alpha.txt")
    (notes / "folder.txt").mkdir()
    (notes / "other.md").touch()
    assert _tool_call(call("list_notes"), workspace)["files"] == ["Z.txt", "alpha.txt", "beta.txt"]
    for name in ["out.txt", "loop.txt", "folder.txt", "other.md", "ALPHA.txt", "x" * 300]:
        assert refusal(read(name), workspace) == ("tool_runtime", "not_found")


def test_a_notes_folder_that_is_missing_or_outside(workspace):
    outside = shutil.move(workspace / "notes", workspace.parent / "elsewhere")
    assert refusal(call("list_notes"), workspace)[1] == "not_found"
    (workspace / "notes").symlink_to(outside)
    assert refusal(call("list_notes"), workspace)[1] == "not_found"
    assert refusal(read("alpha.txt"), workspace)[1] == "not_found"


def test_a_note_that_is_not_utf8(workspace):
    (workspace / "notes" / "sjis.txt").write_bytes("表".encode("cp932"))
    assert refusal(read("sjis.txt"), workspace) == ("tool_runtime", "read_error")


def test_a_report_that_is_a_folder_or_leads_outside(workspace):
    (workspace / "report.txt").mkdir()
    assert refusal(write("x"), workspace) == ("tool_runtime", "write_error")
    (workspace / "report.txt").rmdir()
    (workspace / "report.txt").symlink_to(workspace.parent / "new.txt")
    assert refusal(write("x"), workspace) == ("tool_runtime", "invalid_arguments")
    assert not (workspace.parent / "new.txt").exists()


def test_a_write_that_fails_half_way_changes_no_file(workspace, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("ha")
        raise OSError

    (workspace / "report.txt").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert refusal(write("half"), workspace)[1] == "write_error"
    assert (workspace / "report.txt").read_text() == "old"
    assert sorted(path.name for path in workspace.iterdir()) == ["notes", "report.txt"]
