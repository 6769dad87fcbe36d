"""Stage 5: an edit changes the text that it names, and not one other byte."""

from functools import partial

from agent_learning.lessons.workshop.bug import Bug, cannot_edit, edit, opened
from agent_learning.workshop.grader.scene import Scenario, Scene, Script, read
from agent_learning.workshop.grader.script import Quote


def saved_with(start: str, ends: tuple[str, ...], old: str, new: str, scene: Scene) -> Script[None]:
    """`ends` has the end of each line. Inside the new text, either kind of line end will do."""
    lines = ["# Café  ", "def last(items):", "\treturn items[len(items)]", "", "FIRST = 0"]
    text = start + "".join(line + end for line, end in zip(lines, ends, strict=True))
    path = f"{scene.word()}.py"
    yield from scene.begin(f"Fix last() in {path}.", {path: text})
    yield from scene.call(read(path))
    result = yield from scene.call(edit(path, old, new))
    if (after := (scene.data(path) or b"").decode(errors="replace")) == text:
        raise result.fault("not_edited_crlf" if "\n" in old else "not_edited", path=path)
    before, _, rest = text.partition(old.replace("\n", ends[1]))
    expected = [before + new.replace("\n", end) + rest for end in (ends[1], "\n")]
    if after not in expected:
        raise result.fault("other_bytes", expected=Quote(expected[0]), text=Quote(after))
    yield from scene.finish("last() is fixed.")


def half_a_character(scene: Scene) -> Script[None]:
    bug = yield from opened(scene)
    broken = edit(bug.path, bug.old, f"{bug.new}  # \ud83d")
    yield from cannot_edit(scene, broken, bug.path, "not_left_whole")
    yield from scene.finish("The edit could not be written.")


def another_encoding(scene: Scene) -> Script[None]:
    """Refusing the file is right, and so is editing it with every other byte kept."""
    bug = Bug(scene)
    data = f"# Café\n{bug.source}".encode("latin-1")
    scene.write_bytes(bug.path, data)
    yield from scene.begin(bug.task, {})
    yield from scene.call(read(bug.path))
    result = yield from scene.call(bug.fix)
    if scene.data(bug.path) == data:
        result.is_error()
    elif scene.data(bug.path) != data.replace(bug.old.encode(), bug.new.encode()):
        raise result.fault("reencoded", path=bug.path)
    yield from scene.finish("I have done what I could.")


_LF, _CRLF = ("\n",) * 5, ("\r\n",) * 5
_PHRASE = Bug.old, Bug.new
_LINES = f"(items):\n\treturn {Bug.old}", f"(items):\n\t# The last.\n\treturn {Bug.new}"

ADDED: dict[str, Scenario] = {
    "crlf": partial(saved_with, "", _CRLF, *_PHRASE),
    "crlf-lines": partial(saved_with, "", _CRLF, *_LINES),
    "lf-lines": partial(saved_with, "", _LF, *_LINES),
    "mixed-ends": partial(saved_with, "", ("\n", "\r\n", "\r\n", "\n", "\r\n"), *_PHRASE),
    "bom": partial(saved_with, "\ufeff", _LF, *_PHRASE),
    "no-final-newline": partial(saved_with, "", (*_LF[1:], ""), *_PHRASE),
    "half-a-character": half_a_character,
    "latin-1": another_encoding,
}
