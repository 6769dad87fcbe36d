"""Installed by pip into an empty environment, from a git URL and from a wheel."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from urllib.parse import quote

from tests.browser.runtime.steps import check_parity, follow
from tests.parity import CLI, ROOT, SAMPLE, assert_matches_cli, run_case
from tests.serving import get, serving

PIP = (sys.executable, "-m", "pip")
# Stands in for course.py, whose build has made this same site already.
BUILD = """
import os, shutil, sys
assert sys.argv[1:] == ["build"]
assert "PYTHONPATH" not in os.environ, "pip's isolation would hide the build's own packages"
shutil.copytree({site!r}, "site")
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, folder, *pip_options):
    """Checks the commands. Gives the program, and the options that run it as a user would."""
    builder = venv.EnvBuilder()
    builder.create(folder / "venv")
    python = Path(builder.ensure_directories(folder / "venv").env_exe)
    # Without COURSE_SITE, an install from source has to build the site for itself.
    env = {name: value for name, value in os.environ.items() if not name.startswith("COURSE_")}
    run(*PIP, "--python", python, "install", *pip_options, source, cwd=folder, env=env)
    installed = run(*PIP, "--python", python, "list", "--format=freeze", cwd=folder)
    assert [line.partition("==")[0] for line in installed.split()] == ["agent-learning"]

    # Outside the checkout, and with no Node on PATH.
    elsewhere = {"cwd": folder, "env": env | {"PATH": str(python.parent)}}
    program = shutil.which("agent-learning", path=python.parent)
    for cli in ([program], [python, *CLI[1:]]):
        assert_matches_cli(SAMPLE[0], run_case(cli, SAMPLE[0], folder, **elsewhere))
    return program, elsewhere


def assert_serves(url, site):
    """The other tests take the course from these same bytes."""
    for file in filter(Path.is_file, site.rglob("*")):
        path = file.relative_to(site).as_posix()
        with get(url + quote(path)) as response:
            assert response.read() == file.read_bytes(), path


def test_from_a_git_url(site_dir, tmp_path):
    # The working tree as it is now, so that the test does not depend on what has been committed.
    repository = tmp_path / "repository"
    run("git", "init", "--quiet", repository)
    git = ("git", f"--git-dir={repository / '.git'}", f"--work-tree={ROOT}")
    run(*git, "add", "--all", cwd=ROOT)
    build = run(*git, "hash-object", "-w", "--stdin", input=BUILD.format(site=str(site_dir)))
    run(*git, "update-index", "--cacheinfo", f"100644,{build.strip()},course.py", cwd=ROOT)
    run(
        *git, "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-m", "All"
    )
    program, elsewhere = install(f"git+{repository.as_uri()}", tmp_path, "--no-cache-dir")
    with serving(program, **elsewhere) as url:
        assert_serves(url, site_dir)


def test_from_a_wheel_with_no_network(site_dir, tmp_path, new_course):
    env = os.environ | {"COURSE_SITE": str(site_dir)}
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT, env=env)
    program, elsewhere = install(next(tmp_path.glob("*.whl")), tmp_path, "--no-index")
    with serving(program, **elsewhere) as url:
        assert_serves(url, site_dir)
        course = new_course(url)
        course.open("", "ja", ready=False)
        follow(course, "playground")
        check_parity(course, SAMPLE[:1])
        course.page.close()
