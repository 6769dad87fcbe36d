"""Installing the package installs nothing else, so it may import nothing else."""

import ast
import sys

from tests.parity import ROOT

OWN = {"agent_learning", "projects"}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_package_imports_only_the_standard_library():
    """The live clients load their SDKs by name, when they are asked for."""
    outside = {
        (path.relative_to(ROOT).as_posix(), name)
        for package in OWN
        for path in (ROOT / package).rglob("*.py")
        for name in imported_by(path)
        if name not in sys.stdlib_module_names | OWN
    }
    assert outside == set()
