"""The package and the build may import only what is installed for them."""

import ast
import json
import re
import subprocess
import sys

from site_hooks.tooling.environment import packages_of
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


def test_the_build_imports_none_of_the_python_packages_of_the_tests():
    absent = [name.replace("-", "_") for name in packages_of(["test"])]
    script = f"""
import sys
sys.modules.update(dict.fromkeys({absent}))
from site_hooks.plugin import bundle_hook, hooks, macros
macros.discover()
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_bundles_import_none_of_the_npm_packages_of_the_tests():
    files = [*ROOT.glob("site_hooks/web/**/*.ts"), *ROOT.glob("site_hooks/bundles/*.mjs")]
    package = re.compile(r'(?:from|import) "((?:@[\w-]+/)?\w[\w-]*)["/]')
    imported = {name for file in files for name in package.findall(file.read_text("utf-8"))}
    declared = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    assert "lit" in imported <= declared.keys()
