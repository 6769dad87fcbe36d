"""Right agents pass, however they are written, and each worked stage passes just its own."""

import ast
import re
from pathlib import Path

import pytest

from agent_learning.lessons.workshop import worked
from agent_learning.lessons.workshop.stages import STAGES, builds_on
from agent_learning.messages import LANGUAGES, catalogue
from agent_learning.workshop.check import Checker
from tests.parity import ROOT
from tests.workshop import grader
from tests.workshop.grader import PART_ONE, complaint


def agents_in(folder):
    files = sorted((Path(__file__).parent / folder).glob("*.py"))
    return {file.stem: file.read_text(encoding="utf-8") for file in files}


OTHERS = agents_in("agents")
RIGHT = {"finished": worked.finished(), **OTHERS}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_agent_passes_every_stage_on_any_seed(name):
    for seed in range(2):
        assert complaint(Checker(RIGHT[name], seed=seed).check([*STAGES.values()][:15])) is None


def test_the_port_passes_in_its_own_shape_and_no_other():
    port = worked.source(7, "anthropic")
    assert complaint(grader.check(port, shape="anthropic")) is None
    assert not grader.check(port, 1).passed
    assert not grader.check(worked.source(7), 1, "anthropic").passed


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_is_passed_by_its_answer_and_first_failed_where_its_lesson_opens(stage):
    """tests/grading checks each answer against the stages before its own as well."""
    assert complaint(Checker(worked.source(stage, lang="ja")).check([STAGES[stage]])) is None
    failure = Checker(worked.source(builds_on(stage))).check([STAGES[stage]]).failure
    assert failure.conversation.scenario == grader.scenario_names(stage)[0]


def test_names_follow_the_seed_and_by_default_the_text():
    def task(source, seed=None):
        return grader.check(source, 2, seed=seed).failure.conversation.task

    source = worked.source(1)
    assert len({task(source, seed) for seed in range(8)}) > 4
    assert len({task(f"{source}# {n}") for n in range(8)}) > 4
    assert task(source) == task("\ufeff" + source.replace("\n", "\r\n") + "\n")


@pytest.mark.parametrize("stage", STAGES.values(), ids=list(STAGES))
def test_every_scenario_has_a_title_and_every_fault_a_sentence(stage):
    own = catalogue(stage.area)
    titles = {key.removeprefix("scenario.") for key in own if key.startswith("scenario.")}
    assert titles == stage.scenarios_of().keys()
    folder = ROOT / "agent_learning/lessons" / stage.area
    code = "".join(file.read_text("utf-8") for file in folder.glob("*.py"))
    named = set(re.findall(r'[Ff]ault\(\s*"(\w+)"', code))
    assert named <= own.keys() | catalogue("grader").keys()
    unused = [key for key in own if "." not in key and f'"{key}"' not in code]
    assert sorted(unused) == ["fact", "title"]


@pytest.mark.parametrize("stage", [*STAGES, "port", "all"])
def test_an_answer_in_japanese_differs_in_every_comment_and_in_nothing_else(stage):
    def source(lang):
        if stage == "all":
            return worked.finished(lang)
        return (
            worked.source(7, "anthropic", lang)
            if stage == "port"
            else worked.source(stage, lang=lang)
        )

    english, japanese = map(source, LANGUAGES)
    assert worked.COMMENT.sub("", english) == worked.COMMENT.sub("", japanese)
    left = [text for text in worked.COMMENT.findall(japanese) if text.isascii()]
    # The finished agent's tools are described to the model by their docstrings.
    functions = [node for node in ast.walk(ast.parse(english)) if isinstance(node, ast.FunctionDef)]
    tools = [ast.get_docstring(f, False) for f in functions if f"(self.{f.name}" in english]
    assert [text for text in left if text not in tools] == []
    assert not re.search(r"^(from|import) agent_learning", english, re.MULTILINE)


def test_an_edit_keeps_the_files_mode_and_a_failed_write_keeps_the_file(tmp_path, monkeypatch):
    def full_disk(file, data):
        file.open("wb").close()
        raise OSError("No space left on device")

    for source in [*(worked.source(stage) for stage in PART_ONE[4:]), worked.finished()]:
        exec(source, names := {"__name__": __name__})
        (file := tmp_path / "run.sh").write_text("old")
        file.chmod(0o750)
        names["write_whole"](file, b"new")
        with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
            patch.setattr(Path, "write_bytes", full_disk)
            names["write_whole"](file, b"newer")
        assert (file.read_text(), file.stat().st_mode & 0o777) == ("new", 0o750)
        assert list(tmp_path.iterdir()) == [file]
