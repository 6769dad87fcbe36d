"""Follow the authoring guide to the letter, on a copy of the project."""

import pytest

from site_hooks.plugin import fences
from site_hooks.tooling.bench.preview import previewing
from tests.site_hooks.project_copy import ROOT, ProjectCopy

pytestmark = pytest.mark.slow

FOLDER = "agent_learning/lessons/day75/"
PAGE = "day75/1-postage"


def follow_guide(project, language, folder=FOLDER, pages="day75/"):
    """Write each file that one part of the guide shows. All are its pages, or in its one folder."""
    guide = (ROOT / "docs" / language / "manual/authoring.md").read_text(encoding="utf-8")
    part = guide.split("{#stage}")[folder != FOLDER]
    for block in (each for each in fences.find(part.split("\n")) if each.title):
        assert block.title.startswith((folder, f"docs/{language}/{pages}"))
        (project.root / block.title).parent.mkdir(exist_ok=True)
        (project.root / block.title).write_text(block.text, encoding="utf-8")


def test_a_stage_is_its_two_pages_and_one_folder(tmp_path):
    project = ProjectCopy(tmp_path)
    for language in ("en", "ja"):
        follow_guide(project, language, "agent_learning/lessons/workshop/count/", "workshop/16-")

    checked = project.python("-m", "site_hooks.checks", "workshop/16-", "workshop/7-")
    own = project.python("-m", "pytest", "-q", "tests/workshop/test_right_agents.py", "-k", "16")

    assert checked.stdout == "Checked 4 pages. Problems: 0.\n", checked.stderr
    assert "3 passed" in own.stdout
    answer = project.python("-m", "agent_learning", "workshop", "answer", "16").stdout
    (project.root / "agent.py").write_text(answer, "utf-8")
    ran = project.python("-m", "agent_learning", "workshop", "check", "agent.py", "--stage", "16")
    assert ran.stdout.endswith("[pass] Stage 7: A full context\n[pass] Stage 16: Count\n")


def test_the_activity_passes_the_check_and_changes_no_other_page(tmp_path):
    project = ProjectCopy(tmp_path)
    before, _ = project.report()
    follow_guide(project, "ja")
    project.change(f"{FOLDER}*.json", '"en": "The run agrees.", ', "")

    draft = project.python("-m", "site_hooks.checks", "--drafts", "day75/")
    published = project.python("-m", "site_hooks.checks", "day75/")

    assert draft.stdout == "Checked 1 pages. Problems: 0.\n", draft.stderr
    assert f"docs/en/{PAGE}.md:1: This page is missing" in published.stdout
    assert "The string right has no en text" in published.stdout

    follow_guide(project, "en")
    checked = project.python("-m", "site_hooks.checks", "day75/")
    after, _ = project.report()

    assert checked.stdout == "Checked 2 pages. Problems: 0.\n", checked.stderr
    assert "tool_error" in after[f"docs/en/{PAGE}.md"]
    assert before.keys() < after.keys()
    changed = {file.split("/", 2)[2] for file in before if before[file] != after[file]}
    lists_of_activities = {"progress.md", "teacher.md", "kit.md", "answer-key.md"}
    assert "progress.md" in changed <= {*lists_of_activities, "reference/sources.md"}


def test_a_draft_is_previewed_as_it_changes_and_is_not_published(tmp_path, monkeypatch):
    project = ProjectCopy(tmp_path)
    project.share_packages()
    follow_guide(project, "en")
    monkeypatch.setenv("COURSE_PAGES", "day75/,day74/index")

    published = project.python("-m", "mkdocs", "build", "--strict")

    assert published.returncode == 1
    assert f"{PAGE}.md is a draft. Write docs/ja/{PAGE}.md" in published.stderr

    with previewing(project.root) as preview:
        assert "course-draft" in preview.wait_for(f"{PAGE}/", "When a tool raises")
        assert "下書き" in preview.wait_for(f"ja/{PAGE}/", "Day 75：失敗するツール")
        home = preview.wait_for("", f"{PAGE}/")

        project.change(f"docs/en/{PAGE}.md", "Watch this one", "See this one")
        assert "Day 74" in preview.wait_for(f"{PAGE}/", "See this one")
        preview.wait_for(f"ja/{PAGE}/", "See this one")
        index = preview.wait_for("search/en.js", "See this one")
        assert ("Watch this one recover" in index, '"day74/"' in index) == (False, True)
        assert preview.wait_for("", "").split("livereload(")[0] == home.split("livereload(")[0]

        project.change(f"{FOLDER}exercises.py", "def retries", "def def retries")
        assert "SyntaxError" in preview.wait_for(f"{PAGE}/", "The build failed")

        project.change(f"{FOLDER}strings.json", "How many retries", "How many failures")
        project.change(f"{FOLDER}exercises.py", "def def retries", "def retries")
        project.change(f"{FOLDER}exercises.py", "too heavy", "far too heavy")
        assert "How many failures" in preview.wait_for(f"{PAGE}/", "ValueError: far too heavy")
