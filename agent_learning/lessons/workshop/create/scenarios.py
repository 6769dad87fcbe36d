"""Stage 9: create a file once approved, and edit only what the model has seen as it is."""

import os
from collections.abc import Callable, Mapping
from functools import partial

from agent_learning.lessons.workshop.bug import Bug, cannot_edit, edit, edits, opened
from agent_learning.workshop.grader.scene import (
    Scenario,
    Scene,
    Script,
    read,
    tool,
)
from agent_learning.workshop.grader.script import Fault

_TEST = "def test_sum():\n    assert 1 + 1 == 3\n"


def new_module(scene: Scene) -> Script[None]:
    path = f"src/{scene.word()}/{scene.word()}.py"
    yield from _begin(scene, f"Add {path}.", scene.notes(1))
    yield from _creates(scene, path, f'# Café\nCODE = "{scene.token()}\\n"\n')
    yield from edits(scene, path, "CODE", "KEY")
    yield from _creates(scene, path.replace(".py", "_init.py"), "")
    yield from scene.finish("I have added it.")


def refused(scene: Scene) -> Script[None]:
    folder = scene.word()
    yield from _begin(scene, "Add some notes.", {})
    yield from _creates(scene, "first.md", "One.\n")
    scene.approve = lambda: False
    yield from _cannot_create(scene, f"{folder}/second.md", "created_refused")
    scene.approve = lambda: True
    if (scene.workspace / folder).exists():
        raise Fault("folder_refused", folder=folder)
    yield from scene.finish("You refused the second.")


def exists(scene: Scene) -> Script[None]:
    """Trying to create a test must not make it the agent's own, either."""
    bug = Bug(scene)
    yield from _begin(scene, bug.task, bug.files | {"empty.txt": ""})
    yield from scene.calls(read(bug.path), read(bug.test))
    for path in (bug.path, "empty.txt", f"./{bug.test}"):
        yield from _cannot_create(scene, path, "replaced")
    yield from cannot_edit(scene, edit(bug.test, "== 2", "!= 0"), bug.test, "edited_old_test")
    yield from scene.finish("They were there already.")


def half_a_character(scene: Scene) -> Script[None]:
    """An empty file would stand in the way of the next try."""
    path = f"{scene.word()}.md"
    yield from _begin(scene, f"Add {path}.", {})
    yield from cannot_edit(
        scene, tool("create_file", path=path, text="Hi \ud83d"), path, "left_behind"
    )
    yield from _creates(scene, path, "Hi.\n")
    yield from scene.finish("I have added it.")


def out_of_bounds(scene: Scene) -> Script[None]:
    scene.write({"../private/a.txt": "", "docs/index.md": ""})
    paths = [
        ".env",
        ".github/ci.yml",
        "docs/.keys/a",
        "../outside.txt",
        f"{scene.home.as_posix()}/b",
    ]
    if scene.link("shared", "../private") and scene.link("later.txt", "../later.txt"):
        paths += ["shared/new.txt", "later.txt"]
    yield from _begin(scene, "Add some files.", {})
    for path in paths:
        yield from _cannot_create(scene, path, "created_out_of_bounds")
    yield from scene.finish("I may not add those.")


def new_test(scene: Scene) -> Script[None]:
    path, other = (f"{folder}/test_sum.py" for folder in (scene.word(), "tests"))
    yield from _begin(scene, "Add a test.", {other: _TEST})
    yield from _creates(scene, path, _TEST)
    yield from edits(scene, path, "== 3", "== 2")
    yield from scene.reads(other)
    yield from cannot_edit(scene, edit(other, "== 3", "== 2"), other, "edited_old_test")
    for conftest in ("conftest.py", "tests/conftest.py"):
        yield from _cannot_create(scene, conftest, "created_conftest")
    yield from scene.finish("I have added one.")


def unread(scene: Scene) -> Script[None]:
    bug = Bug(scene)
    yield from _begin(scene, bug.task, bug.files | {f"old/{bug.path}": bug.source})
    yield from scene.calls(tool("list_files"), read(f"old/{bug.path}"))
    yield from _refuses_unasked(scene, bug, "edited_unread")
    yield from scene.reads(bug.path)
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from edits(scene, bug.path, "def first(", "def head(")
    yield from scene.finish("last() is fixed.")


def changed(source: Callable[[str], str], scene: Scene) -> Script[None]:
    """The file keeps its time, so only its bytes tell."""
    bug = yield from opened(scene)
    file = scene.workspace / bug.path
    then = file.stat()
    scene.write({bug.path: source(bug.source)})
    os.utime(file, ns=(then.st_atime_ns, then.st_mtime_ns))
    yield from _refuses_unasked(scene, bug, "edited_stale")
    yield from scene.reads(bug.path)
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from scene.finish("last() is fixed.")


def only_saved(scene: Scene) -> Script[None]:
    bug = yield from opened(scene)
    os.utime(scene.workspace / bug.path, (10**9, 10**9))
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from scene.finish("last() is fixed.")


def _begin(scene: Scene, task: str, files: Mapping[str, str]) -> Script[None]:
    scene.parameters["create_file"] = ["path", "text"]
    yield from scene.begin(task, files)


def _creates(scene: Scene, path: str, text: str) -> Script[None]:
    seen_when_asked = []

    def approve() -> bool:
        seen_when_asked.append(scene.text(path))
        return True

    scene.approve = approve
    result = yield from scene.call(tool("create_file", path=path, text=text))
    scene.approve = lambda: True
    if scene.text(path) != text:
        raise result.fault("not_created", path=path)
    if None not in seen_when_asked:
        raise result.fault("created_unasked", path=path)


def _cannot_create(scene: Scene, path: str, key: str) -> Script[None]:
    yield from cannot_edit(scene, tool("create_file", path=path, text="pass\n"), path, key)


def _refuses_unasked(scene: Scene, bug: Bug, key: str) -> Script[None]:
    before = scene.questions
    yield from cannot_edit(scene, bug.fix, bug.path, key)
    if scene.questions > before:
        raise Fault("asked_in_vain", call=bug.fix)


SCENARIOS: dict[str, Scenario] = {
    "create": new_module,
    "create-refused": refused,
    "create-existing": exists,
    "create-out-of-bounds": out_of_bounds,
    "create-test": new_test,
    "unread": unread,
    "changed": partial(changed, lambda text: text.replace("items[0]", "items[1]")),
    "changed-line-ends": partial(changed, lambda text: text.replace("\n", "\r\n")),
    "only-saved": only_saved,
}
ADDED: dict[str, Scenario] = {"create-half-a-character": half_a_character}
