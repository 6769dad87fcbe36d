"""Make a first run, note which modules it used, and compile the harness."""

import importlib
import json
import sys
from pathlib import Path
from typing import Any

SITE_PACKAGES = "/lib/python{}.{}/site-packages".format(*sys.version_info)


def call(name: str, **args: str) -> Any:
    handle = importlib.import_module("agent_learning.page.browser").handle
    reply = json.loads(handle(json.dumps({"call": name, "args": args})))
    if not reply.get("value"):
        raise SystemExit(f"The harness does not run in Pyodide: {reply}")
    return reply["value"]


def first_run() -> None:
    importlib.import_module("course_worker")
    ran = call("shell.run", command="evaluate --output run.json")
    if not ran["artifact"]:
        raise SystemExit(f"The harness does not run in Pyodide: {ran}")
    call("spoilers.found_in", text=ran["artifact"])


def main() -> None:
    before = set(sys.modules)
    first_run()
    specs = {name: getattr(module, "__spec__", None) for name, module in sys.modules.items()}
    used = {name: spec.origin for name, spec in specs.items() if spec and spec.has_location}
    notes = {"files": list(used.values()), "preload": [name for name in used if name not in before]}
    Path("/mnt/notes.json").write_text(json.dumps(notes))

    # Imported late, so that they are not counted as needed for a first run.
    import compileall
    from py_compile import PycInvalidationMode

    mode = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir("/mnt/site", ddir=SITE_PACKAGES, quiet=1, invalidation_mode=mode):
        raise SystemExit("The harness does not compile.")


if __name__ == "__main__":
    main()
