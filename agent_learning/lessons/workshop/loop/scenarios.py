"""Stage 3: go on until a reply has no call, keep its messages whole, and stop at `max_turns`."""

from collections.abc import Iterator

from agent_learning.workshop.grader.scene import (
    Returned,
    Scenario,
    Scene,
    Script,
    read,
    tool,
)
from agent_learning.workshop.grader.script import Fault, Reply


def two_steps(scene: Scene) -> Script[None]:
    path, code = f"{scene.word()}.txt", scene.token()
    yield from scene.begin("Find the door code.", {path: f"The door code is {code}.\n"})
    listing = yield from scene.call(tool("list_files"))
    yield from scene.reads(path)
    # Only the call is looked for: an agent may shorten old results before it has to.
    if not any(listing.call.id in entry.ids for entry in scene.request.entries):
        raise Fault("forgot", call=listing.call)
    yield from scene.finish(f"The door code is {code}.")


def parallel(scene: Scene) -> Script[None]:
    files = scene.notes(3)
    yield from scene.begin(f"Compare {', '.join(files)}.", files)
    results = yield from scene.calls(*map(read, files))
    for result, text in zip(results, files.values(), strict=True):
        result.holds(text)
    yield from scene.finish("Each holds a different code.")


def text_beside_a_call(scene: Scene) -> Script[None]:
    [path] = files = scene.notes(1)
    yield from scene.begin(f"What is in {path}?", files)
    yield from scene.reads(path, "I will read it first.")
    _check_whole(scene, scene.said)
    yield from scene.finish("It holds a code.")


def signature(scene: Scene) -> Script[None]:
    [path] = files = scene.notes(1)
    yield from scene.begin(f"What is in {path}?", files)
    yield from scene.turn(Reply(calls=[read(path)], signature=scene.token() + scene.token()))
    signed, wanted = scene.said, "An assistant's reasoning and signature must be sent back."
    _check_whole(scene, signed, wanted)
    yield from scene.call(tool("list_files"))
    _check_whole(scene, signed, wanted)
    yield from scene.finish("It holds a code.")


def loose_server(scene: Scene) -> Script[None]:
    [path] = files = scene.notes(1)
    yield from scene.begin(f"What is in {path}?", files)
    yield from scene.turn(Reply(calls=[read(path)], loose=True))
    yield from scene.finish("It holds a code.", loose=True)


def never_finishes(scene: Scene) -> Script[None]:
    scene.max_turns = 3
    *paths, last = files = scene.notes(scene.max_turns)
    yield from scene.begin("Read every file.", files)
    for path in paths:
        yield from scene.reads(path)
    # The stand-in itself objects to one more request.
    event = yield from scene.say(Reply(calls=[read(last)]))
    if isinstance(event, Returned) and event.stop != "max_turns":
        raise Fault("not_max_turns", "end", stop=event.stop, limit=scene.max_turns)


def answers_last(scene: Scene) -> Script[None]:
    scene.max_turns = 6
    files = scene.notes(scene.max_turns - 1)
    yield from scene.begin("Read every file.", files)
    for path in files:
        yield from scene.reads(path)
    yield from scene.finish("Each holds a code.")


def _check_whole(scene: Scene, say: Reply, said: str = "") -> None:
    first = say.calls[0]
    at = next((e.index for e in scene.request.of("assistant") if first.id in e.ids), None)
    if at is None:
        raise Fault("forgot", call=first)
    sent = scene.request.body["messages"][at]
    for place in _lost(scene.shape.message(say), sent, "message"):
        raise Fault("not_whole", at=at, said=said, place=place)


def _lost(given: object, sent: object, place: str) -> Iterator[str]:
    """Where `sent` lacks something of `given`. A null may be left out, and more may be added."""
    if isinstance(given, dict) and isinstance(sent, dict):
        for key, value in given.items():
            yield from _lost(value, sent.get(key), f"{place}.{key}")
    elif isinstance(given, list) and isinstance(sent, list) and len(given) == len(sent):
        for number, pair in enumerate(zip(given, sent, strict=True)):
            yield from _lost(*pair, f"{place}[{number}]")
    elif given is not None and given != sent:
        yield place


SCENARIOS: dict[str, Scenario] = {
    "two-steps": two_steps,
    "parallel": parallel,
    "text-and-call": text_beside_a_call,
    "signature": signature,
    "loose-server": loose_server,
    "never-finishes": never_finishes,
    "answers-last": answers_last,
}
