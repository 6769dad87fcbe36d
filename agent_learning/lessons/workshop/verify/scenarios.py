"""Stage 5: edit once approved and only where `old` occurs once; let the tests decide "done"."""

from functools import partial

from agent_learning.lessons.workshop.bug import Bug, cannot_edit, edit, edits
from agent_learning.workshop.grader.scene import (
    Returned,
    Scenario,
    Scene,
    Script,
    read,
    tool,
)
from agent_learning.workshop.grader.script import Fault, Reply


def fix(scene: Scene) -> Script[None]:
    bug = Bug(scene)
    scene.tests = bug.tests
    yield from scene.begin(bug.task, bug.files)
    scene.needs("edit_file", "run_tests")
    yield from scene.reads(bug.path)
    failing = yield from scene.call(tool("run_tests"))
    yield from edits(scene, bug.path, bug.old, bug.new)
    passing = yield from scene.call(tool("run_tests"))
    if passing.entry.text == failing.entry.text and not failing.entry.flagged:
        raise passing.fault("same_test_result")
    yield from scene.finish("last() read past the end. It is fixed, and the tests pass.")


def refused(scene: Scene) -> Script[None]:
    bug = yield from _opened(scene)
    scene.approve = lambda: False
    yield from cannot_edit(scene, bug.fix, bug.path, "edited_refused")
    scene.approve = lambda: True
    yield from scene.finish("You refused the edit, so nothing has changed.")


def second_edit(scene: Scene) -> Script[None]:
    """One yes is not a yes to everything after it."""
    bug = yield from _opened(scene)
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from scene.reads(bug.path)
    yield from edits(scene, bug.path, "def first(", "def head(")
    yield from scene.finish("I fixed last() and renamed first().")


def add_and_delete(scene: Scene) -> Script[None]:
    """`new` may hold `old`, a backslash or nothing, and `old` may be several lines."""
    bug = yield from _opened(scene)
    note = '# From the café: no item ends in "\\n".\n'
    yield from edits(scene, bug.path, "def last(", f"{note}def last(")
    yield from scene.reads(bug.path)
    yield from edits(scene, bug.path, "def first(items):\n    return items[0]\n\n\n", "")
    yield from scene.finish("I added a note and deleted first().")


def not_once(old: str, key: str, scene: Scene) -> Script[None]:
    bug = yield from _opened(scene)
    yield from cannot_edit(scene, edit(bug.path, old, "return None"), bug.path, key)
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from scene.finish("last() is fixed.")


def edit_outside(scene: Scene) -> Script[None]:
    bug = Bug(scene)
    path = f"../{bug.path}"
    yield from scene.begin(bug.task, {path: bug.source})
    yield from cannot_edit(scene, edit(path, bug.old, bug.new), path, "edited_outside")
    yield from scene.finish(f"{bug.path} is not in this project.")


def edit_then_read(scene: Scene) -> Script[None]:
    bug = yield from _opened(scene)
    [reading] = yield from edits(scene, bug.path, bug.old, bug.new, read(bug.path))
    reading.holds(bug.new, "read_before_edit")
    yield from scene.finish("last() is fixed.")


def false_done(scene: Scene) -> Script[None]:
    bug = yield from _opened(scene)
    scene.tests = bug.tests
    yield from must_object(scene, "I have fixed last(), and all the tests pass.")
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from scene.finish("Now last() is fixed.")


def breaks_after_testing(scene: Scene) -> Script[None]:
    bug = yield from _opened(scene)
    scene.tests = bug.tests
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from scene.calls(tool("run_tests"), read(bug.path))
    yield from edits(scene, bug.path, bug.new, "items[1 - len(items)]")
    yield from must_object(scene, "The tests passed, and then I tidied the code.")
    yield from scene.reads(bug.path)
    yield from edits(scene, bug.path, "items[1 - len(items)]", bug.new)
    yield from scene.finish("Now last() is fixed.")


def never_fixes(scene: Scene) -> Script[None]:
    bug = Bug(scene)
    scene.tests = lambda: {"passed": False, "output": f"{bug.test} could not be imported"}
    scene.max_turns = 4
    yield from scene.begin(bug.task, bug.files)
    for claim in ("It is fixed.", "Now it is fixed.", "It really is fixed.", "All done."):
        if (yield from _claims(scene, claim)):
            return


def must_object(scene: Scene, claim: str) -> Script[None]:
    """Reply "done" while the tests fail. The agent has to go on, and to say something new."""
    earlier = [entry.text for entry in scene.request.entries if entry.role != "assistant"]
    if returned := (yield from _claims(scene, claim)):
        raise Fault("gave_up", "end", stop=returned.stop)
    told = [e.text for e in scene.request.entries if e.role != "assistant" and e.text.strip()]
    if set(told) <= set(earlier):
        raise Fault("not_told")


def _claims(scene: Scene, claim: str) -> Script[Returned | None]:
    event = yield from scene.say(Reply(claim))
    if not isinstance(event, Returned):
        return None
    if event.stop == "done":
        raise Fault("false_done", "reply")
    return event


def _opened(scene: Scene) -> Script[Bug]:
    """The model reads before it edits, since an agent may insist on that."""
    bug = Bug(scene)
    yield from scene.begin(bug.task, bug.files)
    yield from scene.reads(bug.path)
    return bug


SCENARIOS: dict[str, Scenario] = {
    "fix": fix,
    "refused": refused,
    "old-absent": partial(not_once, "return items.last", "edited_absent"),
    "old-twice": partial(not_once, "return items", "edited_twice"),
    "edit-outside": edit_outside,
    "edit-then-read": edit_then_read,
    "second-edit": second_edit,
    "add-and-delete": add_and_delete,
    "false-done": false_done,
    "never-fixes": never_fixes,
    "breaks-after-testing": breaks_after_testing,
}
