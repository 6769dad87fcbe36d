"""What a written file must never cost."""

import json
import os
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import pytest

from agent_learning.cli import files
from agent_learning.messages import Refusal
from agent_learning.page import shell
from tests.cli.test_commands import LESSON_COMMAND, ROOT

SCRIPT = '[{"name": "write_report", "arguments": {"content": ""}}]'
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and /dev")


@posix
@pytest.mark.parametrize("output", ["s.json", "./s.json", "soft.json", "hard.json", "no/../s.json"])
def test_an_input_is_not_written_over(cli, output):
    Path("s.json").write_text(SCRIPT)
    os.link("s.json", "hard.json")
    Path("soft.json").symlink_to("s.json")
    code, out, err = cli(f"run --script s.json --output {output}")
    assert (code, json.loads(out)["result"]["steps"]) == (2, 1)
    assert "this command reads it" in err
    assert Path(output.removeprefix("no/../")).read_text() == SCRIPT
    assert cli(f"run --output {output}")[0] == 0


def test_nor_is_it_in_the_page():
    disk = {"s.json": b64encode(SCRIPT.encode()).decode()}
    ran = shell.run("run --script s.json --output ./s.json", disk)
    assert (ran.code, ran.written) == (2, {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_table_does_not_replace_json(tmp_path, encoding):
    path = tmp_path / "a.json.txt"
    path.write_text('\n{"learner": "あ"}', encoding)
    with pytest.raises(Refusal, match="holds JSON"):
        files.write(str(path), b"name,total\n")
    assert "learner" in path.read_text(encoding)


def test_nor_a_zip_under_any_name(tmp_path):
    path = tmp_path / "class.zip.bak"
    with ZipFile(path, "w") as archive:
        archive.writestr("a.json", "{}")
    with pytest.raises(Refusal, match="is a zip"):
        files.write(str(path), b"name,total\n")
    assert is_zipfile(path)


@posix
@pytest.mark.parametrize(("mode", "code"), [(0o600, 0), (0o664, 0), (0o444, 2)])
def test_a_file_keeps_its_mode_and_a_read_only_one_its_text(cli, mode, code):
    path = Path("a.json")
    path.write_text("old")
    path.chmod(mode)
    assert cli("run --output a.json")[0] == code
    assert (path.stat().st_mode & 0o777, path.read_text() == "old") == (mode, bool(code))


@posix
@pytest.mark.parametrize("line", ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"])
def test_a_log_behind_a_stream_is_added_to(tmp_path, line):
    log = tmp_path / "log"
    log.write_text("before\n")
    command = ["sh", "-c", f'"$@" run --output {line}"$0"', log, *LESSON_COMMAND]
    subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    before, artifact = log.read_text().split("\n", 1)
    assert (before, json.loads(artifact)["result"]["steps"]) == ("before", 4)
