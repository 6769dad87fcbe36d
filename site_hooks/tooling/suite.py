"""`python course.py test`: lint, types, the page check and every test, on two cores.

With `--quick` it builds no site, starts no browser and installs no browser or Python.
"""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from site_hooks.tooling import building, machine
from site_hooks.tooling.environment import ROOT, CannotGoOn, say

PYTHON = [sys.executable, "-m"]
NPX = [shutil.which("npx") or "npx", "--no-install"]
# These walk the checkout, and Biome fails if a scratch folder vanishes meanwhile, even an ignored
# one. So they run one at a time, before anything else writes.
LINTERS = {
    "page types": [*PYTHON, "site_hooks.bundles.page_types"],  # which tsc then reads
    "biome": [*NPX, "biome", "check", "--error-on-warnings"],
    "ruff check": [*PYTHON, "ruff", "check"],
    "ruff format": [*PYTHON, "ruff", "format", "--check"],
}
BESIDE_THE_BUILD = {
    "pages": [*PYTHON, "site_hooks.checks"],
    "mypy": [*PYTHON, "mypy"],
    "imports": [str(Path(sys.executable).with_name("lint-imports")), "--no-cache"],
    "tsc": [*NPX, "tsc"],
}
CHECKS = LINTERS | BESIDE_THE_BUILD
EVERY_TEST = [
    "--numprocesses=3",  # One more than the cores, since a browser test often waits.
    "--dist=loadfile",
    "--no-loadscope-reorder",
    "--durations=10",
    # A test that hangs says where, and fails the run.
    "--override-ini=faulthandler_timeout=1200",
    "--override-ini=faulthandler_exit_on_timeout=true",
    "--max-worker-restart=0",
]
# These need a browser or another Python, or build a copy of the project.
NOT_QUICK = ["--ignore=tests/browser", "--ignore=tests/portability", "-m", "not slow"]


def passes(name: str, command: list[str] | None = None) -> bool:
    """Runs one check. Its output is held back, so that two checks do not print over each other."""
    started = time.monotonic()
    done = subprocess.run(command or CHECKS[name], cwd=ROOT, capture_output=True)
    say(f"{name}: {'FAILED' if done.returncode else 'ok'} ({time.monotonic() - started:.0f} s)")
    if done.returncode:
        print((done.stdout + done.stderr).decode(errors="replace"), flush=True)
    return done.returncode == 0


def build(*, with_zip: bool) -> None:
    """Once, here, so that the test processes do not each build their own."""
    building.build_site()
    os.environ["COURSE_SITE"] = str(building.SITE)
    if with_zip:
        building.build_zip()
        os.environ["COURSE_ARCHIVE"] = str(building.ZIP)


def lint_workflows() -> dict[str, bool]:
    actionlint = machine.conda_program("actionlint", "actionlint")
    # Left on, these two would run only where they happen to be installed.
    command = [actionlint, "-shellcheck=", "-pyflakes=", *map(str, ROOT.glob(".github/*/*.yml"))]
    return {"actionlint": passes("actionlint", command)}


def check_and_build(*, quick: bool = False) -> dict[str, bool]:
    results = {name: passes(name) for name in LINTERS}
    with ThreadPoolExecutor(2) as pool:
        built = None if quick else pool.submit(build, with_zip=True)
        results.update(zip(BESIDE_THE_BUILD, pool.map(passes, BESIDE_THE_BUILD), strict=True))
        if built:
            built.result()
    return results


def main(arguments: list[str]) -> int:
    quick = "--quick" in arguments
    chosen = [argument for argument in arguments if argument != "--quick"]
    missing = [] if quick else machine.provide_everything()
    if missing and not chosen:
        raise CannotGoOn("\n".join(missing))
    for advice in missing:  # The chosen tests may not need it. One that does will fail.
        say(advice)
    results = {}
    if not chosen:
        results = ({} if quick else lint_workflows()) | check_and_build(quick=quick)
    elif not quick:
        build(with_zip=False)
    options = [*(NOT_QUICK if quick else []), *(chosen or EVERY_TEST)]
    results["pytest"] = subprocess.run([*PYTHON, "pytest", *options], cwd=ROOT).returncode == 0
    failed = [name for name, passed in results.items() if not passed]
    success = "The quick run passed" if quick else "Everything passed"
    say(f"Failed: {', '.join(failed)}" if failed else success)
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except CannotGoOn as problem:
        sys.exit(f"course.py: {problem}")
