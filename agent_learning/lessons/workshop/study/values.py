"""Have a failed `assert A == B` say what A and B were, as it does under pytest."""

import ast
from collections.abc import Callable
from contextlib import suppress

from agent_learning.labs.fix_tests.runner import MAX_ERROR_LENGTH, Report
from agent_learning.lessons.workshop.study.task_file import Files, is_test


def run_showing_values(run: Callable[[Files], Report], files: Files) -> Report:
    originals: dict[str, str] = {}

    def rewritten(line: str) -> str:
        with suppress(SyntaxError, ValueError):
            match ast.parse(line.strip()).body:
                case [ast.Assert(ast.Compare(left, [ast.Eq()], [right]), None)]:
                    test = f"(_got := ({ast.unparse(left)})) == (_want := ({ast.unparse(right)}))"
                    new = f"assert {test}, f'got {{_got!r}}, expected {{_want!r}}'"
                    originals[new[:MAX_ERROR_LENGTH]] = line.strip()[:MAX_ERROR_LENGTH]
                    return line.replace(line.strip(), new)
        return line

    tests = {path: text.split("\n") for path, text in files.items() if is_test(path)}
    report = run({**files, **{p: "\n".join(map(rewritten, lines)) for p, lines in tests.items()}})
    for failure in report["failures"]:
        for new, old in originals.items():
            failure["error"] = failure["error"].replace(new, old)
    return report
