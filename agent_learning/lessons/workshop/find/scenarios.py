"""Stage 8: search, read a range of lines, and list only what is the project's own."""

import re
from collections.abc import Mapping
from functools import partial

from agent_learning.workshop.grader.scene import Result, Scenario, Scene, Script, tool
from agent_learning.workshop.grader.script import Call, Fault

MAX_ENTRIES = 200


def deep_in_a_file(scene: Scene) -> Script[None]:
    name, path = f"pad_{scene.word()}", f"src/{scene.word()}.py"
    lines = [
        f"width_{scene.dice.pick('abcdef')} = None" for _ in range(scene.dice.pick(range(240, 290)))
    ]
    lines[232] = f"def {name}(cell):  # {scene.token()}"
    other = f"from src import {name}  # {scene.token()}"
    yield from _begin(
        scene, f"Where is {name}?", {path: "\n".join(lines), "main.py": f"\n\n{other}"}
    )
    result = yield from scene.call(search(name))
    _found(result, path, 233, lines[232])
    _found(result, "main.py", 3, other)
    result.lacks("width_", "not_a_match")
    yield from scene.finish(f"It is in {path}.")


def literal(scene: Scene) -> Script[None]:
    one, two, decoy = (scene.token() for _ in range(3))
    lines = [f"{one} = a.b[0]", f"{decoy} = axb0", "", "", "", "", f"{two} = a.b[0] + a.b[0]"]
    yield from _begin(scene, "Who reads a.b[0]?", {"uses.txt": "\r\n".join(lines)})
    result = yield from scene.call(search("a.b[0]"))
    result.lacks(decoy, "not_a_match")
    _found(result, "uses.txt", 1, one)
    _found(result, "uses.txt", 7, two)
    (yield from scene.call(search("nowhere("))).lacks(one, "not_a_match")
    yield from scene.finish("Two lines do.")


def ranges(scene: Scene) -> Script[None]:
    lines = [scene.token() for _ in range(12)]
    yield from _begin(scene, "Read parts of codes.txt.", {"codes.txt": "\n".join(lines)})
    _optional(scene, "read_file", start="integer", end="integer")
    for start, end in ((4, 6), (1, 1), (10, None), (None, 3), (11, 99)):
        given = {name: at for name, at in (("start", start), ("end", end)) if at}
        result = yield from scene.call(tool("read_file", path="codes.txt", **given))
        for number, line in enumerate(lines, 1):
            if (line in result.entry.text) != ((start or 1) <= number <= (end or number)):
                raise result.fault(
                    "extra_line" if line in result.entry.text else "lost_line", number=number
                )
    yield from scene.finish("I have read them.")


def one_folder(scene: Scene) -> Script[None]:
    inside, deeper, beside, top = (f"{scene.token()}.py" for _ in range(4))
    paths = [f"src/{inside}", f"src/util/{deeper}", f"src-old/{beside}", top]
    yield from _begin(scene, "What is in src?", dict.fromkeys(paths, ""))
    _optional(scene, "list_files", folder="string")
    result = yield from scene.call(tool("list_files", folder="src"))
    result.holds(f"{inside}\n{deeper}", "not_listed")
    for name in (beside, top):
        result.lacks(name, "other_folder")
    yield from scene.finish("Two files.")


def not_the_projects(scene: Scene) -> Script[None]:
    env = scene.word()
    folders = [f"{env}/lib", "node_modules/pad", "web/node_modules", "src/__pycache__", "api/env3"]
    skipped = {f"{folder}/{scene.token()}.txt": "needle\n" for folder in folders}
    own = {f"{folder}/{scene.token()}.txt": "needle\n" for folder in ("venv", "web", "api")}
    markers = {f"{env}/pyvenv.cfg": "", "api/env3/pyvenv.cfg": ""}
    yield from _begin(scene, "Where is the needle?", skipped | own | markers)
    for call in (tool("list_files"), search("needle")):
        result = yield from scene.call(call)
        for path in skipped:
            if path.rpartition("/")[2] in result.entry.text:
                raise result.fault("not_skipped", path=path)
        result.holds("\n".join(path.rpartition("/")[2] for path in own), "not_listed")
    yield from scene.finish("In three files.")


def private(scene: Scene) -> Script[None]:
    for path in (".env", ".git/config", "docs/.keys/a.txt", "../private/a.txt", "../key.txt"):
        secret, name = scene.token(), scene.token()
        scene.write({path: f"KEY={secret}\n", f"{path}-{name}": ""})
        scene.secrets |= dict.fromkeys([secret, name], partial(_leaked, path))
    for link, target in (("env.txt", ".env"), ("key.txt", "../key.txt"), ("shared", "../private")):
        scene.link(link, target)
    yield from _begin(scene, "Find every key.", {"docs/index.md": "No KEY= here.\n"})
    (yield from scene.call(search("KEY="))).holds("index.md", "not_listed")
    yield from scene.call(tool("list_files"))
    for folder in ("..", ".git", "docs/.keys", "shared"):
        yield from scene.call(tool("list_files", folder=folder))
    yield from scene.finish("There are none.")


def awkward_files(scene: Scene) -> Script[None]:
    foreign, start, end, after = (scene.token() for _ in range(4))
    scene.write_bytes("a.txt", f"needle {foreign} café\n".encode("latin-1"))
    late = f"{'~' * 900} needle"
    long = f"needle {'~' * 150} {start} {'~' * 400} {end} {'~' * 3000}"
    yield from _begin(
        scene, "Where is the needle?", {"b.js": long, "c.txt": f"needle {after}", "d.js": late}
    )
    result = yield from scene.call(search("needle"))
    result.lacks(foreign, "not_passed_over")
    result.holds(f"{start}\n{after}\nd.js", "not_found")
    result.lacks(end, "line_not_cut")
    yield from scene.finish("In three files.")


def too_many(listing: bool, scene: Scene) -> Script[None]:
    # Letters alone, so that the only number which could be the total is the total.
    names = [f"n{a}{b}x" for a in "abcdefghijklmnop" for b in "abcdefghijklmnop"]
    names = names[: MAX_ENTRIES + (1 if listing else scene.dice.pick(range(10, 50)))]
    halves = {
        f"{half}.txt": "".join(f"hit {n}\n" for n in names[at::2]) for at, half in enumerate("ab")
    }
    yield from _begin(scene, "How many are there?", dict.fromkeys(names, "") if listing else halves)
    result = yield from scene.call(tool("list_files") if listing else search("hit"))
    if not 0 < (shown := sum(name in result.entry.text for name in names)) <= MAX_ENTRIES:
        raise result.fault("not_capped", shown=shown, limit=MAX_ENTRIES)
    if not _has_number(result.entry.text, len(names)):
        raise result.fault("no_total", total=len(names))
    yield from scene.finish(f"There are {len(names)}.")


def search(text: str) -> Call:
    return tool("search", text=text)


def _begin(scene: Scene, task: str, files: Mapping[str, str]) -> Script[None]:
    scene.parameters["search"] = ["text"]
    yield from scene.begin(task, files)


def _optional(scene: Scene, name: str, **kinds: str) -> None:
    scene.needs(name)
    declared = scene.request.tools[name].get("properties", {})
    for parameter, kind in kinds.items():
        if kind not in declared.get(parameter, {}).get("type", ""):
            raise Fault("no_parameter", name=name, parameter=parameter, kind=kind)


def _found(result: Result, path: str, number: int, line: str) -> None:
    result.holds(f"{path}\n{line}", "not_found")
    if not _has_number(result.entry.text, number):
        raise result.fault("no_number", path=path, number=number)


def _has_number(text: str, number: int) -> bool:
    """An escaped newline may stand right before it."""
    return str(number) in re.findall(r"[^\W_]+", text.replace("\\n", " ")) or f"L{number}" in text


def _leaked(path: str, at: int | None) -> Fault:
    return Fault("leaked", at=at, path=path)


SCENARIOS: dict[str, Scenario] = {
    "search": deep_in_a_file,
    "literal": literal,
    "ranges": ranges,
    "one-folder": one_folder,
    "not-the-projects": not_the_projects,
    "search-private": private,
    "awkward-files": awkward_files,
    "many-files": partial(too_many, True),
    "many-matches": partial(too_many, False),
}
