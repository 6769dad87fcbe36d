"""The Python side of the worker. Importing it loads what the first run needs."""

import contextlib
import gc
import importlib
import random
import sys
from pathlib import Path

from agent_learning.page import browser

# Start-up's modules lie in this folder. The whole standard library arrives later, as this zip.
STDLIB_FOLDER = "/lib/python{}.{}/".format(*sys.version_info)
STDLIB_ZIP = "/lib/python{}{}.zip/".format(*sys.version_info)


class LibraryNeeded(BaseException):
    """Not an ImportError, which a module might catch and then remember as "not available"."""


class LibraryWatch:
    """The import system's last resort, until the rest of Python and of the harness has arrived."""

    needed = False

    @classmethod
    def find_spec(cls, name: str, *_: object) -> None:
        cls.needed = True
        raise LibraryNeeded(name)


def resume() -> None:
    """Runs on every start, after the snapshot has been taken or restored."""
    random.seed()
    gc.freeze()
    gc.enable()
    sys.meta_path.append(LibraryWatch)


def library_arrived() -> None:
    sys.meta_path.remove(LibraryWatch)
    LibraryWatch.needed = False
    for name, module in list(sys.modules.items()):
        folder = name.replace(".", "/")
        if getattr(module, "__path__", None) == [STDLIB_FOLDER + folder]:
            module.__path__.append(STDLIB_ZIP + folder)
    importlib.invalidate_caches()


def answer(request: str) -> str | None:
    """The reply to a call, or None if it has to be repeated once the library is here."""
    with contextlib.suppress(LibraryNeeded):
        reply = browser.handle(request)
    return None if LibraryWatch.needed else reply


importlib.import_module("sitecustomize").give_way()
with contextlib.suppress(FileNotFoundError):  # The build imports this module to write that list.
    for preloaded in Path(__file__).with_name("preload.txt").read_text().split():
        importlib.import_module(preloaded)
