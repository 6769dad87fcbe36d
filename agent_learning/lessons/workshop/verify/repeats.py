"""Stage 5: stop after the same calls with the same results three turns running, and only then."""

from functools import partial

from agent_learning.workshop.grader.scene import Returned, Scenario, Scene, Script, read
from agent_learning.workshop.grader.script import Fault, Reply


def stuck(turns: str, scene: Scene) -> Script[None]:
    """`turns` has a word for each turn, and a letter for each file that the turn reads."""
    *earlier, last = yield from _begin(turns, scene)
    for say in earlier:
        yield from scene.turn(say)
    event = yield from scene.say(last)
    if not isinstance(event, Returned):
        raise Fault("missed_repeat", call=last.calls[0])
    if event.stop != "repeated":
        raise Fault("not_repeated", "end", stop=event.stop)


def not_stuck(turns: str, scene: Scene) -> Script[None]:
    for say in (yield from _begin(turns, scene)):
        yield from scene.turn(say)
    yield from scene.finish("Every file is waiting.")


def new_results(scene: Scene) -> Script[None]:
    path = f"{scene.word()}.log"
    yield from scene.begin(f"Watch {path} until the build ends.", {path: ""})
    for percent in (20, 60, 100):
        scene.write({path: f"The build is at {percent} percent.\n"})
        yield from scene.reads(path)
    yield from scene.finish("The build has ended.")


def _begin(turns: str, scene: Scene) -> Script[list[Reply]]:
    """The files a, b and c hold the same text, so only the calls differ. x is missing."""
    paths = {letter: f"{scene.word()}.txt" for letter in "abcdx"}
    files = {paths[letter]: "Status: waiting\n" for letter in "abcd" if letter in turns}
    yield from scene.begin("Find the status of each file.", files)
    # What a stuck model says changes more than what it does.
    return [
        Reply(f"Look number {number}.", [read(paths[letter]) for letter in turn])
        for number, turn in enumerate(turns.split(), 1)
    ]


SCENARIOS: dict[str, Scenario] = {
    "repeats": partial(stuck, "a a a"),
    "repeats-later": partial(stuck, "b ax ax ax"),
    "new-results": new_results,
    "new-calls": partial(not_stuck, "a b c"),
    "not-running": partial(not_stuck, "a a b a a"),
    "partly-the-same": partial(not_stuck, "aaa aba aca ada"),
}
