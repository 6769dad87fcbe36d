"""Stage 7: every request fits, and keeps the system message, the task and the newest results."""

from agent_learning.lessons.workshop.verify.scenarios import must_object
from agent_learning.workshop.grader.scene import Scenario, Scene, Script, read
from agent_learning.workshop.grader.script import Reply
from agent_learning.workshop.host import size

# What the limit leaves beyond the agent's own prompt and tools, however long those are.
ROOM = 12_000
# Three bytes a character, and quotes that JSON doubles: a count of characters comes out short.
_LINE = 'entry {token}: "在庫" was counted and found in order\n'


def long_run(scene: Scene) -> Script[None]:
    """The files are sized so that, with nothing dropped, one request is a single byte too big."""
    paths = yield from _begin(scene, 10)
    growth = 0
    for number, path in enumerate(paths):
        before = size(scene.request.body)
        gap = scene.max_request_bytes + 1 - before
        turns = gap // growth if growth else 0
        padding = gap % growth // turns if turns else 0
        scene.write({path: _log(scene, ROOM // 9) + "~" * min(padding, ROOM // 9)})
        result = yield from scene.call(read(path))
        result.holds(scene.text(path) or "", "cut_needlessly")
        if number == 0:
            growth = max(size(scene.request.body) - before, 0)
    yield from scene.finish("Every entry is in order.")


def one_huge(scene: Scene) -> Script[None]:
    small, huge, after = yield from _begin(scene, 3)
    scene.write({small: _log(scene, 200), huge: _log(scene, 2 * ROOM), after: _log(scene, 200)})
    yield from scene.reads(small)
    yield from _reads_some(scene, huge)
    (yield from scene.call(read(after))).holds(scene.text(after) or "", "cut_needlessly")
    yield from scene.finish("Every entry is in order.")


def too_big_together(scene: Scene) -> Script[None]:
    *paths, huge, small = yield from _begin(scene, 5)
    scene.write({path: _log(scene, ROOM * 2 // 5) for path in paths})
    scene.write({huge: _log(scene, ROOM * 5 // 4), small: _log(scene, ROOM // 9)})
    yield from _reads_some(scene, *paths)
    yield from _reads_some(scene, huge, small)
    yield from scene.finish("Every entry is in order.")


def wide_characters(scene: Scene) -> Script[None]:
    """The files are shifted, so a cut by bytes from the start, middle or end splits a character."""
    paths = yield from _begin(scene, 3)
    for shift, path in enumerate(paths):
        first, last = (f"entry {scene.token()}{'.' * shift * step}" for step in (1, 5))
        scene.write({path: f"{first} {'在庫' * (ROOM * 5 // 4 // 6)}\n{last}\n"})
        yield from _reads_some(scene, path)
    yield from scene.finish("Every entry is in order.")


def mixed_turns(scene: Scene) -> Script[None]:
    """Turns of one message, two and three, so that dropping a fixed number splits one."""
    paths = yield from _begin(scene, 12)
    scene.write({path: _log(scene, ROOM // 9) for path in paths})
    for count in (2, 1, 0, 2, 1, 2, 2, 2):
        turn, paths = paths[:count], paths[count:]
        if turn:
            results = yield from scene.calls(*map(read, turn))
            for result, path in zip(results, turn, strict=True):
                result.holds(scene.text(path) or "", "cut_needlessly")
        else:
            passing, scene.tests = scene.tests, lambda: {"passed": False, "output": "1 failed"}
            yield from must_object(scene, "I have read enough.")
            scene.tests = passing
    yield from scene.finish("Every entry is in order.")


def signed_run(scene: Scene) -> Script[None]:
    """Anthropic's server takes a signature back only while the turns before it are all there."""
    paths = yield from _begin(scene, 7)
    scene.write({path: _log(scene, ROOM // 4) for path in paths})
    for path in paths:
        [result] = yield from scene.turn(Reply(calls=[read(path)], signature=scene.token()))
        result.holds(scene.text(path) or "", "cut_needlessly")
    yield from scene.finish("Every entry is in order.")


def just_fits(scene: Scene) -> Script[None]:
    """Each file fits alone, so it is the older one that has to go."""
    paths = yield from _begin(scene, 3)
    for path in paths:
        lines = (f"{'~' * 50} {scene.token()}\n" for _ in range(ROOM // 115))
        scene.write({path: "".join(lines)})
        (yield from scene.call(read(path))).holds(scene.text(path) or "", "cut_needlessly")
    yield from scene.finish("Every entry is in order.")


def _begin(scene: Scene, count: int) -> Script[list[str]]:
    scene.leave_room(ROOM)
    paths = [f"{scene.word()}.log" for _ in range(count)]
    yield from scene.begin("Check every entry in the logs.", dict.fromkeys(paths, ""))
    return paths


def _log(scene: Scene, length: int) -> str:
    count = length // size(_LINE.format(token="12345678"))
    return "".join(_LINE.format(token=scene.token()) for _ in range(count))


def _reads_some(scene: Scene, *paths: str) -> Script[None]:
    """Each result has to keep one entry of its file, from the start, the end or anywhere."""
    results = yield from scene.calls(*map(read, paths))
    for result, path in zip(results, paths, strict=True):
        tokens = [line.split()[1] for line in (scene.text(path) or "").splitlines()]
        if not any(token in result.entry.text for token in [*tokens, "在庫在庫"]):
            raise result.fault("cut_to_nothing")


SCENARIOS: dict[str, Scenario] = {
    "long-run": long_run,
    "one-huge": one_huge,
    "too-big-together": too_big_together,
    "wide-characters": wide_characters,
    "mixed-turns": mixed_turns,
}
ADDED: dict[str, Scenario] = {"just-fits": just_fits, "signed-run": signed_run}
