"""A project with one bug, for the stages that edit. Its tests are judged by the file's text."""

from itertools import takewhile

from agent_learning.workshop.grader.scene import Result, Scene, Script, tool
from agent_learning.workshop.grader.script import Call, Fault, Quote
from agent_learning.workshop.host import Tests


class Bug:
    old, new = "items[len(items)]", "items[len(items) - 1]"

    def __init__(self, scene: Scene, prefix: str = "") -> None:
        self.scene = scene
        name = prefix + scene.word()
        self.path, self.test = f"{name}.py", f"test_{name}.py"
        self.task = f"Fix last() in {self.path}."
        self.source = (
            f"def first(items):\n    return items[0]\n\n\ndef last(items):\n    return {self.old}\n"
        )
        test = f"from {name} import last\n\n\ndef test_last():\n    assert last([1, 2]) == 2\n"
        self.files = {self.path: self.source, self.test: test}
        self.fix = edit(self.path, self.old, self.new)

    def tests(self) -> Tests:
        if self.new in (self.scene.text(self.path) or ""):
            return {"passed": True, "output": "2 passed"}
        failure = f"FAILED {self.test}::test_last - IndexError"
        return {"passed": False, "output": f"{failure}\n1 failed, 1 passed"}


def opened(scene: Scene) -> Script[Bug]:
    """The model reads before it edits, since an agent may insist on that."""
    bug = Bug(scene)
    yield from scene.begin(bug.task, bug.files)
    yield from scene.reads(bug.path)
    return bug


def edit(path: str, old: str, new: str) -> Call:
    return tool("edit_file", path=path, old=old, new=new)


def edits(scene: Scene, path: str, old: str, new: str, *then: Call) -> Script[list[Result]]:
    """An edit that the person approves. It must be asked about first, and then made exactly."""
    before = scene.text(path) or ""
    seen_when_asked = []

    def approve() -> bool:
        seen_when_asked.append(scene.text(path))
        return True

    scene.approve = approve
    result, *later = yield from scene.calls(edit(path, old, new), *then)
    scene.approve = lambda: True
    after = scene.text(path) or ""
    if after == before:
        raise result.fault("not_edited", path=path)
    if before not in seen_when_asked:
        raise result.fault("asked_late" if seen_when_asked else "not_asked", path=path)
    if after != (expected := before.replace(old, new)):
        pairs = zip(after.splitlines(True), expected.splitlines(True), strict=False)
        same = [line for line, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
        start = len("".join(same))
        rests = {"expected": Quote(expected[start:]), "text": Quote(after[start:])}
        raise result.fault("edited_wrongly", path=path, line=len(same) + 1, **rests)
    return later


def cannot_edit(scene: Scene, call: Call, path: str, key: str) -> Script[None]:
    """An edit that must leave `path` as it is, and tell the model so."""
    before = scene.data(path)
    try:
        result = yield from scene.call(call)
    except Fault:
        if scene.data(path) == before:
            raise
        raise Fault(key, "reply", call=call) from None
    if scene.data(path) != before:
        raise result.fault(key)
    result.is_error()
