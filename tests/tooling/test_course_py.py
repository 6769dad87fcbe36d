import os
import re
import subprocess
import sys

import pytest

from site_hooks.tooling import building, environment, machine, suite
from site_hooks.tooling.environment import ROOT


def course_py(*arguments, **env):
    # -S leaves out every installed package, as on a new machine.
    command = [sys.executable, "-S", ROOT / "course.py", *arguments]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True)


def test_without_node_it_says_what_to_install(tmp_path):
    done = course_py("serve", PATH=str(tmp_path))
    assert done.returncode == 1
    assert "needs Node.js" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("arguments", [[], ["publish"], ["build", "--zp"], ["serve", "--port=x"]])
def test_a_mistyped_command_is_refused_before_anything_is_installed(arguments):
    done = course_py(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert "usage:" in done.stderr


def test_every_package_is_pinned_and_no_pin_names_a_registry():
    wanted = map(environment.normalized, environment.packages_of(["build", "test"]))
    assert set(wanted) <= environment.pins().keys()
    for pins in (*ROOT.glob("requirements/*"), ROOT / "package-lock.json"):
        assert not re.search(r'"resolved"|index-url| @ ', pins.read_text("utf-8")), pins


def test_the_site_is_rebuilt_only_when_it_or_a_source_has_changed(tmp_path, monkeypatch):
    builds = []
    lesson, page = tmp_path / "docs" / "a.md", tmp_path / "site" / "index.html"
    for folder in (lesson.parent, page.parent):
        folder.mkdir()
    for name, value in {"ROOT": tmp_path, "CACHE": tmp_path}.items():
        monkeypatch.setattr(building, name, value)
    monkeypatch.setattr(
        building, "build", lambda _, drafts: builds.append(page.write_text("built"))
    )

    def builds_after(change):
        change()
        building.build_site()
        return len(builds)

    changes = (lesson.touch, lambda: None, lambda: lesson.write_text("edited"), page.unlink)
    assert [builds_after(change) for change in changes] == [1, 1, 2, 3]


def test_a_missing_browser_fails_the_run_and_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"PATH": str(tmp_path)})
    monkeypatch.setattr(machine, "TOOLS", tmp_path)
    monkeypatch.setattr(machine, "LOCALES", tmp_path)
    monkeypatch.setattr(machine, "GLIBC_CP932", tmp_path / "none")
    monkeypatch.setattr(machine, "can_use_apt", lambda: False)
    with pytest.raises(environment.CannotGoOn, match=r"(?s)chromium.*firefox.*python3\.1"):
        suite.main([])


def test_the_linters_have_ended_before_anything_writes_into_the_checkout(monkeypatch):
    order = []
    monkeypatch.setattr(suite, "passes", lambda name: order.append(name) or name != "biome")
    monkeypatch.setattr(suite, "build", lambda with_zip: order.append("build"))

    results = suite.check_and_build()

    assert order[:4] == ["page types", "biome", "ruff check", "ruff format"]
    assert sorted(order) == sorted([*suite.CHECKS, "build"])
    assert [name for name, passed in results.items() if not passed] == ["biome"]
