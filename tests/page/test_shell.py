import json
from base64 import b64decode

import pytest

from agent_learning.page.browser import handle


def shell(command, lang="en", **args):
    request = {"call": "shell.run", "lang": lang, "args": {"command": command, **args}}
    return json.loads(handle(json.dumps(request)))


@pytest.mark.parametrize(
    "command",
    [
        "python -m projects.agent_learning.cli run --max-steps 2",
        "$ python3 -m agent_learning run \\\n  --max-steps '2'",
        " agent-learning　run　--max-steps　２\n",
        "run --max-steps=2",
    ],
)
def test_every_spelling_of_a_command_is_the_same_command(command):
    assert json.loads(shell(command)["value"]["artifact"])["setup"]["max_steps"] == 2


def test_files_go_to_the_page_and_come_back_without_touching_the_disk(tmp_path):
    path = str(tmp_path / "run.json")
    first = shell(f"evaluate --output {path}")["value"]
    assert b64decode(first["written"][path]).decode() == first["output"] == first["artifact"]
    assert first["view"]["ending"]["name"] == "goal_reached"
    assert not list(tmp_path.iterdir())
    assert "合格" in shell(f"audit {path}", "ja", files=first["written"])["value"]["output"]
    assert shell(f"audit {__file__}")["value"]["output"].count("no such file") == 1


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("run > a.json", "--output"),
        ("run 'x", "quotation"),
        ("serve", "terminal"),
        ("ｒｕｎ", "full-width"),
        ("run ーーfixture demo-notes", "full-width"),
    ],
)
def test_what_the_box_cannot_do_is_refused_with_a_reason(command, said):
    assert said in shell(command)["refused"]


def test_only_listed_functions_can_be_called():
    assert "no such call" in json.loads(handle('{"call": "shell.split"}'))["crashed"]
