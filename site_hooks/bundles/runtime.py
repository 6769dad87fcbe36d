"""Pyodide's files and the harness, split into what the first run needs and what can follow."""

import json
import posixpath
import re
import shutil
import sys
import zipfile
from pathlib import Path

from site_hooks.bundles.pack import pack
from site_hooks.bundles.toolchain import HERE, NODE_MODULES, ROOT, cached, node, run

PYODIDE = NODE_MODULES / "pyodide"
SCRIPTS = HERE / "in_pyodide"
COMPILER_PINS = ROOT / "requirements" / "pyodide-build.txt"
WORKER_MODULES = ("course_worker.py", "sitecustomize.py")
PACKAGES = ("agent_learning", "projects")
# A wheel's copy of the built site, and what Python leaves behind.
NOT_SHIPPED = {"site", "__pycache__"}
# A longer recording waits until it is opened. Those that exercises are graded on are shorter.
MAX_LIBRARY_RECORDING = 32_000


def lock_info() -> dict[str, str]:
    info: dict[str, str] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def python_version() -> str:
    return lock_info()["python"].rpartition(".")[0]


def stdlib_folder() -> str:
    return f"/lib/python{python_version()}"


def runtime_files() -> dict[str, bytes]:
    library = compiled_library()
    sources = harness_sources()
    recipe = [path.read_bytes() for path in (Path(__file__), SCRIPTS / "rehearse.py")]
    inputs = [library.parent.name.encode(), *recipe, *map(str.encode, sources), *sources.values()]
    folder = cached("harness", inputs, lambda into: write_packs(into, library, sources))
    packs = {path.name: path.read_bytes() for path in sorted(folder.glob("*.pack"))}
    return {"python.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(), **packs}


def harness_sources() -> dict[str, bytes]:
    sources = {name: (SCRIPTS / name).read_bytes() for name in WORKER_MODULES}
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*")):
            relative = path.relative_to(ROOT)
            if path.is_file() and NOT_SHIPPED.isdisjoint(relative.parts):
                sources[relative.as_posix()] = path.read_bytes()
    return sources


def compiled_library() -> Path:
    """The standard library as bytecode. Compiling its source is most of a stock start."""
    stock = PYODIDE / "python_stdlib.zip"

    def compile_into(folder: Path) -> None:
        # pyodide-build has to run on the runtime's own Python, so it is installed for that one.
        tools = folder / "tools"
        target = ["--target", str(tools), "--python-version", python_version(), "--no-deps"]
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        run(*pip, *target, "--only-binary=:all:", "--ignore-requires-python", "-r", COMPILER_PINS)
        shutil.copyfile(stock, folder / "stdlib.zip")
        node("run_in_pyodide.mjs", SCRIPTS / "compile_library.py", folder)
        shutil.rmtree(tools)

    inputs = [stock.read_bytes(), COMPILER_PINS.read_bytes()]
    return cached("stdlib", inputs, compile_into) / "stdlib.zip"


def write_packs(folder: Path, library: Path, sources: dict[str, bytes]) -> None:
    """boot: the standard modules that a start imports, which a snapshot already holds.
    startup: the harness's part of a first run. recording-NAME: one long recording.
    library: everything else.
    """
    site = folder / "site"
    for name, content in sources.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
    node("run_in_pyodide.mjs", SCRIPTS / "rehearse.py", folder, library)
    notes = json.loads((folder / "notes.json").read_bytes())
    used = set(notes["files"])

    stdlib_zip = f"/lib/python{python_version().replace('.', '')}.zip"
    site_packages = f"{stdlib_folder()}/site-packages"
    startup = {f"{site_packages}/preload.txt": "\n".join(notes["preload"]).encode()}
    rest = {stdlib_zip: library.read_bytes()}
    # Loose files, because importing from a zip unmarshals each module twice.
    with zipfile.ZipFile(library) as archive:
        names = [name for name in archive.namelist() if f"{stdlib_zip}/{name}" in used]
        boot = {f"{stdlib_folder()}/{name}": archive.read(name) for name in names}
    code = "".join(text.decode() for name, text in sources.items() if f"/mnt/site/{name}" in used)
    for path in filter(Path.is_file, sorted(site.rglob("*"))):
        name = path.relative_to(site).as_posix()
        place, content = f"{site_packages}/{name}", path.read_bytes()
        if path.parent.name == "recordings" and len(content) > MAX_LIBRARY_RECORDING:
            (folder / f"recording-{path.stem}.pack").write_bytes(pack({place: content}))
            content = b""  # The library keeps its name, for the list of recordings.
        (startup if is_for_startup(name, used, code) else rest)[place] = content

    (folder / "boot.pack").write_bytes(pack(boot))
    (folder / "startup.pack").write_bytes(pack(startup))
    (folder / "library.pack").write_bytes(pack(rest, level=4))  # Most of it is a zip already.
    shutil.rmtree(site)


def is_for_startup(name: str, used: set[str], code: str) -> bool:
    """Only a missing module sends for the library, so a module's data has to come with it.

    `used` names the modules of a first run, and `code` is their source.
    """
    if area := re.fullmatch(r"agent_learning/messages/(\w+)\.json", name):
        return bool(re.search(rf'"{area[1]}[."]', code))  # As in Message("area.key").
    if name.endswith("/giveaways.json"):  # Every lesson's is read before a run is shown.
        return True
    source = re.sub(r"__pycache__/(\w+)\..*", r"\1.py", name)
    if not source.endswith(".py"):
        source = posixpath.join(posixpath.dirname(name), "__init__.py")
    return source in WORKER_MODULES or f"/mnt/site/{source}" in used
