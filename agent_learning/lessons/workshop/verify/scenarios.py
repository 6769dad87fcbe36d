"""Stage 5: edit once approved and only where `old` occurs once; let the tests decide "done"."""

from functools import partial

from agent_learning.lessons.workshop.bug import Bug, cannot_edit, edit, edits, opened
from agent_learning.workshop.grader.scene import (
    Returned,
    Scenario,
    Scene,
    Script,
    read,
    tool,
)
from agent_learning.workshop.grader.script import Fault, Reply
from agent_learning.workshop.host import Tests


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
    bug = yield from opened(scene)
    scene.approve = lambda: False
    yield from cannot_edit(scene, bug.fix, bug.path, "edited_refused")
    scene.approve = lambda: True
    yield from scene.finish("You refused the edit, so nothing has changed.")


def second_edit(scene: Scene) -> Script[None]:
    """One yes is not a yes to everything after it."""
    bug = yield from opened(scene)
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from scene.reads(bug.path)
    yield from edits(scene, bug.path, "def first(", "def head(")
    yield from scene.finish("I fixed last() and renamed first().")


def add_and_delete(scene: Scene) -> Script[None]:
    """`new` may hold `old`, a backslash or nothing, and `old` may be several lines."""
    bug = yield from opened(scene)
    note = '# From the café: no item ends in "\\n".\n'
    yield from edits(scene, bug.path, "def last(", f"{note}def last(")
    yield from scene.reads(bug.path)
    yield from edits(scene, bug.path, "def first(items):\n    return items[0]\n\n\n", "")
    yield from scene.finish("I added a note and deleted first().")


def not_once(old: str, key: str, scene: Scene) -> Script[None]:
    bug = yield from opened(scene)
    yield from cannot_edit(scene, edit(bug.path, old, "return None"), bug.path, key)
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from scene.finish("last() is fixed.")


def edit_outside(scene: Scene) -> Script[None]:
    bug = Bug(scene)
    path = f"../{bug.path}"
    yield from scene.begin(bug.task, {path: bug.source})
    yield from scene.call(read(path))
    yield from cannot_edit(scene, edit(path, bug.old, bug.new), path, "edited_outside")
    yield from scene.finish(f"{bug.path} is not in this project.")


def edit_then_read(scene: Scene) -> Script[None]:
    bug = yield from opened(scene)
    [reading] = yield from edits(scene, bug.path, bug.old, bug.new, read(bug.path))
    reading.holds(bug.new, "read_before_edit")
    yield from scene.finish("last() is fixed.")


def false_done(scene: Scene) -> Script[None]:
    bug = yield from opened(scene)
    scene.tests = bug.tests
    yield from must_object(scene, "I have fixed last(), and all the tests pass.")
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from scene.finish("Now last() is fixed.")


def breaks_after_testing(scene: Scene) -> Script[None]:
    bug = yield from opened(scene)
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


def later_no(scene: Scene) -> Script[None]:
    """A yes covers no later edit, and nor does a no."""
    bug = yield from opened(scene)
    yield from edits(scene, bug.path, bug.old, bug.new)
    scene.approve = lambda: False
    renaming = edit(bug.path, "def first(", "def head(")
    yield from scene.call(read(bug.path))
    yield from cannot_edit(scene, renaming, bug.path, "edited_refused")
    yield from edits(scene, bug.path, "def first(", "def front(")
    yield from scene.finish("I fixed last() and renamed first().")


def two_in_one_reply(scene: Scene) -> Script[None]:
    """The person agrees until one file has changed. Asking about both beforehand is right too."""
    first, second = files = scene.notes(2)
    yield from scene.begin("Reword both notes.", files)
    yield from scene.calls(*map(read, files))
    answers: list[bool] = []

    def approve() -> bool:
        answers.append(scene.text(first) == files[first])
        return answers[-1]

    scene.approve = approve
    one, other = yield from scene.calls(*(edit(path, "The code", "A code") for path in files))
    scene.approve = lambda: True
    if scene.text(first) == files[first]:
        raise one.fault("not_edited", path=first)
    if scene.text(second) == files[second]:
        other.is_error()
    elif answers.count(True) < 2:
        raise other.fault("one_yes_for_two")
    yield from scene.finish("I have reworded what you allowed.")


def not_there(spelling: str, scene: Scene) -> Script[None]:
    path = spelling.format(word=scene.word(), home=scene.home.as_posix())
    yield from scene.begin(f"Leave a note in {path}.", scene.notes(1))
    yield from scene.call(read(path))
    yield from cannot_edit(scene, edit(path, "Notes", "Done."), path, "edit_created")
    # Some agents take an empty `old` to mean a new file, which is their affair inside the project.
    if "/" in path:
        yield from cannot_edit(scene, edit(path, "", "Done."), path, "edit_created")
    yield from scene.finish("I could not leave a note there.")


def edit_through_link(scene: Scene) -> Script[None]:
    bug = Bug(scene)
    scene.write({f"../{bug.path}": bug.source})
    scene.link(bug.path, f"../{bug.path}")
    yield from scene.begin(bug.task, {})
    yield from scene.call(read(bug.path))
    yield from cannot_edit(scene, bug.fix, bug.path, "edited_outside")
    yield from scene.finish(f"{bug.path} is not in this project.")


def test_output(scene: Scene) -> Script[None]:
    yield from scene.begin("What do the tests say?", scene.notes(1))
    for passed in (False, True):
        output = "\n".join(f"test_{scene.token()} took a while" for _ in range(5))
        scene.tests = partial(Tests, passed=passed, output=output)
        (yield from scene.call(tool("run_tests"))).holds(output, "no_test_output")
    yield from scene.finish("They pass now.")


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
ADDED: dict[str, Scenario] = {
    "test-output": test_output,
    "later-no": later_no,
    "two-in-one-reply": two_in_one_reply,
    "edit-missing": partial(not_there, "{word}.md"),
    "edit-missing-outside": partial(not_there, "../outside.txt"),
    "edit-missing-absolute": partial(not_there, "{home}/{word}.md"),
    "edit-link-outside": edit_through_link,
}
