"""A program that follows the released docs keeps working. examples.json is what they show."""

import inspect
import pkgutil

import pytest

from agent_learning import cli
from agent_learning.cli.files import VirtualDisk
from agent_learning.grading.exercises import all_exercises
from site_hooks.plugin import current_page
from site_hooks.plugin.macros.cli_reference import subcommands
from site_hooks.plugin.macros.commands import execute
from tests.release.released import CASES, ROOT, released

EXAMPLES = released("examples")


@pytest.mark.parametrize("page", EXAMPLES["snippets"])
def test_each_snippet_prints_what_its_page_showed(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for snippet in EXAMPLES["snippets"][page]:
        exec(snippet["source"], {})
        printed = capsys.readouterr().out
        if snippet["output"] is not None:
            assert printed.split() == snippet["output"].split()


@pytest.mark.parametrize("line", EXAMPLES["imports"])
def test_what_a_fragment_imports_is_there(line):
    names = {}
    exec(line, names)
    assert names.keys() >= set(line.partition(" import ")[2].split(", "))


@pytest.mark.parametrize("page", EXAMPLES["commands"])
def test_each_command_runs(page):
    current_page.enter("en", page)
    shown = EXAMPLES["commands"][page]
    disk = VirtualDisk({name: text.encode() for name, text in shown["files"].items()})
    for line, released_code in shown["lines"].items():
        code, printed = execute(line, disk)
        assert code == released_code, f"{line}: {printed}"


@pytest.mark.parametrize(("name", "parameters"), EXAMPLES["reference"].items())
def test_the_python_reference_holds(name, parameters):
    found = pkgutil.resolve_name(name)
    now = list(inspect.signature(found).parameters.values()) if callable(found) else []
    assert [each.name for each in now[: len(parameters)]] == parameters
    assert all(each.default is not each.empty for each in now[len(parameters) :])


@pytest.mark.parametrize(("command", "options"), released("flags").items())
def test_every_flag_remains_with_its_choices(command, options):
    parser = cli.build_parser()
    for word in command.split():
        parser = subcommands(parser)[word]
    present = {flag: each.choices for each in parser._actions for flag in each.option_strings}
    assert options.keys() <= present.keys()
    for option, choices in options.items():
        assert not present[option] or set(choices) <= set(present[option])


def test_every_page_keeps_its_address():
    pages = (CASES / "release" / "pages.txt").read_text().split()
    assert [page for page in pages if not (ROOT / "docs" / page).is_file()] == []


def test_every_exercise_keeps_its_id_and_its_activity():
    present = {exercise.id: exercise.activity for exercise in all_exercises().values()}
    assert released("exercises").items() <= present.items()
