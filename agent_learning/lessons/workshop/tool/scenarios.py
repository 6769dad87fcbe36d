"""Stage 2: declare two tools, run a call, and answer it by its id."""

import re

from agent_learning.workshop.grader.scene import Scenario, Scene, Script, tool
from agent_learning.workshop.grader.script import Quote


def read_a_file(scene: Scene) -> Script[None]:
    path, code = f"{scene.word()}.txt", scene.token()
    text = f"Notes on the {scene.word()} room\nThe door code is {code}. ☕\n"
    yield from scene.begin(f"What is the door code in {path}?", {path: text} | scene.notes(1))
    yield from scene.reads(path)
    yield from scene.finish(f"The door code is {code}.")


def list_the_files(scene: Scene) -> Script[None]:
    nested = f"src/{scene.word()}.py"
    files = scene.notes(2) | {nested: "pass\n"}
    yield from scene.begin("Which files does this project have?", files)
    listing = yield from scene.call(tool("list_files"))
    # On Windows a path has backslashes, and JSON doubles them.
    spelt = re.sub(r"[\\/]+", "/", listing.entry.text)
    for path in files:
        if path not in spelt:
            raise listing.fault("not_listed", missing=Quote(path))
    yield from scene.finish(f"It has {', '.join(sorted(files))}.")


def read_in_a_folder(scene: Scene) -> Script[None]:
    path, lines = (
        f"docs/{scene.word()}.md",
        [f"- {scene.word()} {scene.token()}" for _ in range(20)],
    )
    yield from scene.begin(f"How many items does {path} list?", {path: "\n".join(lines)})
    yield from scene.reads(path)
    yield from scene.finish(f"It lists {len(lines)} items.")


def read_a_long_file(scene: Scene) -> Script[None]:
    path, lines = f"{scene.word()}.csv", [f"{row},{scene.token()}" for row in range(250)]
    yield from scene.begin(f"What is the last code in {path}?", {path: "\n".join(lines)})
    yield from scene.reads(path)
    yield from scene.finish(f"The last row is {lines[-1]}.")


def list_many_files(scene: Scene) -> Script[None]:
    names = [f"{scene.token()}{ending}" for ending in (".py", ".json", "", ".tar.gz") * 10]
    files = {f"{'src/' * (number % 5)}{name}": "" for number, name in enumerate(names)}
    yield from scene.begin("How many files does this project have?", files)
    listing = yield from scene.call(tool("list_files"))
    for name in names:
        listing.holds(name, "not_listed")
    yield from scene.finish(f"It has {len(files)}.")


SCENARIOS: dict[str, Scenario] = {
    "read": read_a_file,
    "list": list_the_files,
    "read-folder": read_in_a_folder,
}
ADDED: dict[str, Scenario] = {"read-long": read_a_long_file, "list-many": list_many_files}
