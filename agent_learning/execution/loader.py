"""The one loader: from a learner's text to a module of its own."""

import ast
import builtins
import linecache
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, ModuleType

from agent_learning.execution.watchdog import TICK, Watchdog, add_ticks


def load(
    source: str,
    filename: str,
    name: str,
    watchdog: Watchdog | None = None,
    importer: Callable[..., ModuleType] = __import__,
    path: str | None = None,
) -> ModuleType:
    """Run `source` afresh, so that no run sees what another left. `path` is its `__file__`."""
    module = ModuleType(name)
    names = {**vars(builtins), "__import__": importer, TICK: watchdog and watchdog.tick}
    vars(module).update(__builtins__=names, __file__=path or filename)
    _remember(source, filename)  # `parse` does too, but not when the compiled code is cached.
    with registered(module):
        exec(_compile(source, filename, watchdog is not None), vars(module))
    return module


@contextmanager
def registered(module: ModuleType) -> Iterator[None]:
    """A dataclass looks its module up by name."""
    name = module.__name__
    earlier, sys.modules[name] = sys.modules.get(name), module
    try:
        yield
    finally:
        sys.modules.pop(name, None)
        sys.modules.update({name: earlier} if earlier else {})


def parse(source: str, filename: str) -> ast.Module:
    _remember(source, filename)
    if "\0" in source:  # Python 3.11 has no line for this, and later ones word it differently.
        line = source.partition("\0")[0].count("\n") + 1
        raise SyntaxError("null character", (filename, line, 1, ""))
    tree = compile(source.removeprefix("\ufeff"), filename, "exec", ast.PyCF_ONLY_AST)
    assert isinstance(tree, ast.Module)
    return tree


def lines_of(source: str) -> list[str]:
    """As Python numbers them. `splitlines` would break at a form feed too."""
    return [f"{line}\n" for line in re.split(r"\r\n|\r|\n", source)]


def _remember(source: str, filename: str) -> None:
    """Tracebacks and `inspect.getsource` read their lines from this cache."""
    linecache.cache[filename] = (len(source), None, lines_of(source), filename)


@lru_cache(maxsize=4)
def _compile(source: str, filename: str, ticking: bool) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        tree = parse(source, filename)
        if ticking:
            add_ticks(tree)
        # Tests are `assert` statements, which `python -O` would otherwise drop.
        return compile(tree, filename, "exec", dont_inherit=True, optimize=0)
