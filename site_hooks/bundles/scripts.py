"""Bundles the TypeScript: the worker, each lazy script, and the two that every page loads."""

import base64
import hashlib
import json
from dataclasses import dataclass
from pathlib import PurePath

from site_hooks.bundles.runtime import lock_info, runtime_files, stdlib_folder
from site_hooks.bundles.toolchain import ROOT, node

WEB = ROOT / "site_hooks" / "web"
FOLDER = "assets/course"
# How the files end that `downloads.ts` reads and hands to a worker. A tag loads the others.
RUNTIME_FILES = ("worker.js", ".wasm", ".pack")


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def esbuild(**options: object) -> tuple[dict[str, bytes], list[str]]:
    """The files that esbuild made, and the paths that it made them from."""
    result = json.loads(node("bundle.mjs", stdin=json.dumps(options)))
    return {name: text.encode() for name, text in result["files"].items()}, result["inputs"]


@dataclass(frozen=True)
class Asset:
    file: str
    content: bytes


class Bundle:
    """Everything under `assets/course/`, by the name that the TypeScript knows it by."""

    def __init__(self) -> None:
        self.assets: dict[str, Asset] = {}
        self.inputs: set[str] = set()
        for name, content in runtime_files().items():
            self.add(name, content)
        self.add_worker()
        self.add_lazy_scripts()
        self.add_page_scripts()

    def add(self, name: str, content: bytes) -> None:
        path, digest = PurePath(name), hashlib.sha256(content).hexdigest()[:12]
        self.assets[name] = Asset(f"{path.stem}.{digest}{path.suffix}", content)

    def add_built(self, **options: object) -> None:
        files, inputs = esbuild(**options)
        for name, content in files.items():
            self.add(name.replace("stdin.", "course."), content)
        self.inputs.update(inputs)

    def add_worker(self) -> None:
        lock = json.dumps({"info": lock_info(), "packages": {}})
        self.add_built(
            entryPoints={"worker": str(WEB / "runtime" / "worker" / "index.ts")},
            format="esm",
            external=["node:*", "ws"],
            define={"PYODIDE_LOCK": json.dumps(lock), "STDLIB_FOLDER": json.dumps(stdlib_folder())},
        )

    def add_lazy_scripts(self) -> None:
        entries = [str(path) for path in sorted(WEB.glob("lazy/*.ts"))]
        self.add_built(entryPoints=entries, format="iife")

    def add_page_scripts(self) -> None:
        """Last, since these carry the names of all the others."""
        table = {name: {"file": a.file, "size": len(a.content)} for name, a in self.assets.items()}
        options = {"format": "iife", "define": {"BUNDLED_ASSETS": json.dumps(table)}}
        self.add_built(entryPoints=[str(WEB / "runtime" / "early.ts")], **options)
        modules = [*sorted(WEB.glob("styles/*.css")), *sorted(WEB.glob("elements/*/index.ts"))]
        entry = "".join(f'import "./{path.relative_to(WEB).as_posix()}";' for path in modules)
        self.add_built(stdin={"contents": entry, "resolveDir": str(WEB)}, **options)
