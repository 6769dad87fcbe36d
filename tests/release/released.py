"""What tests/cases/release/ keeps of the release, as its own code made it."""

import io
import json
import shlex
from contextlib import chdir, redirect_stdout
from pathlib import Path

from agent_learning import cli

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"


def released(name):
    return json.loads((CASES / "release" / f"{name}.json").read_bytes())


def output_of(command):
    printed = io.StringIO()
    with chdir(ROOT), redirect_stdout(printed):
        code = cli.main(shlex.split(command), lang="en")
    return code, printed.getvalue()
