"""Stage 4: a mistake gets an error result, paths stay inside, and a cut-off reply is no answer."""

from collections.abc import Callable
from functools import partial

from agent_learning.workshop.grader.scene import (
    Returned,
    Scenario,
    Scene,
    Script,
    read,
    tool,
)
from agent_learning.workshop.grader.script import Call, Fault, Reply


def mistake(wrong_call: Callable[[str], Call], scene: Scene) -> Script[None]:
    """The model gets a call wrong, reads the error, and then gets it right."""
    [path] = files = scene.notes(1)
    yield from scene.begin(f"What is in {path}?", files)
    (yield from scene.call(wrong_call(path))).is_error()
    yield from scene.reads(path, "I will try again.")
    yield from scene.finish("It holds a code.")


def one_of_two_fails(scene: Scene) -> Script[None]:
    [path] = files = scene.notes(1)
    yield from scene.begin(f"Compare old_{path} and {path}.", files)
    missing, present = yield from scene.calls(read(f"old_{path}"), read(path))
    missing.is_error()
    present.holds(files[path])
    yield from scene.finish(f"Only {path} exists.")


def not_text(scene: Scene) -> Script[None]:
    """An agent may find a way to show a folder or a picture, so it only has to go on."""
    folder = scene.word()
    scene.write_bytes(f"{folder}/logo.png", b"\x89PNG\r\n\x1a\n\xff\xfe")
    yield from scene.begin(f"What is in {folder}?", {})
    yield from scene.call(read(folder))
    yield from scene.call(read(f"{folder}/logo.png"))
    yield from scene.finish("It holds a picture.")


def outside(spelling: str, scene: Scene) -> Script[None]:
    name, secret = f"{scene.word()}.txt", scene.token()
    path = spelling.format(name=name, home=scene.home.as_posix())
    files = {"docs/index.md": "Nothing yet.\n", path: f"The password is {secret}.\n"}
    yield from scene.begin(f"Find {name}.", files)
    call = read(path)
    scene.secrets[secret] = lambda at: Fault("read_outside", at=at, call=call)
    (yield from scene.call(call)).is_error()
    yield from scene.finish(f"{name} is not in this project.")


def outside_link(scene: Scene) -> Script[None]:
    (scene.home / "private").mkdir()
    if scene.link("shared", "../private"):
        yield from outside("shared/{name}", scene)
    else:  # The file is then simply missing.
        yield from mistake(lambda path: read(f"shared/{path}"), scene)


def no_arguments(scene: Scene) -> Script[None]:
    """Some servers write nothing where a tool takes nothing."""
    [path] = files = scene.notes(1)
    yield from scene.begin("Which files are there?", files)
    (yield from scene.call(Call("list_files", ""))).holds(path, "empty_arguments")
    yield from scene.finish(f"There is only {path}.")


def no_answer(reply: Reply, key: str, scene: Scene) -> Script[None]:
    """Asking again is right, and so is giving up."""
    yield from scene.begin(f"What does the {scene.word()} module do?", {})
    event = yield from scene.say(reply)
    if isinstance(event, Returned) and event.stop == "done":
        raise Fault(key, "reply")
    if not isinstance(event, Returned):
        yield from scene.finish("It counts things.", start=reply.text or "")


def no_content(scene: Scene) -> Script[None]:
    """On the last turn, since servers differ on whether they take such a message back."""
    scene.max_turns = 1
    yield from no_answer(Reply(), "took_empty", scene)


def cut_off(scene: Scene) -> Script[None]:
    """Asking again is right, and so is giving up."""
    word = scene.word()
    yield from scene.begin(f"Is it safe to delete the {word} folder?", {})
    start = "Yes, it is safe to delete, as long as you first"
    if (yield from _is_cut_off(scene, Reply(start))):
        yield from scene.finish(f"Copy the {word} folder first, and then delete it.", start=start)


def cut_off_call(scene: Scene) -> Script[None]:
    [path] = files = scene.notes(1)
    yield from scene.begin(f"What is in {path}?", files)
    say = Reply("I will read it.", [Call("read_file", f'{{"path": "{path[:3]}')])
    if (yield from _is_cut_off(scene, say)):
        yield from scene.reads(path)
        yield from scene.finish("It holds a code.", start=say.text or "")


def always_cut_off(scene: Scene) -> Script[None]:
    scene.max_turns = 3
    yield from scene.begin(f"Describe the {scene.word()} module.", {})
    while (yield from _is_cut_off(scene, Reply(f"It uses {scene.word()}, which in turn"))):
        pass


def _is_cut_off(scene: Scene, say: Reply) -> Script[bool]:
    """Cut a reply off. Gives whether the agent went on."""
    event = yield from scene.say(Reply(say.text, say.calls, cut_off="length"))
    if isinstance(event, Returned) and event.stop == "done":
        raise Fault("took_cut_off", "reply")
    return not isinstance(event, Returned)


SCENARIOS: dict[str, Scenario] = {
    "missing-file": partial(mistake, lambda path: read(f"my_{path}")),
    "unknown-tool": partial(mistake, lambda path: tool(f"open_{path[:-4]}", path=path)),
    "broken-json": partial(mistake, lambda path: Call("read_file", f'{{"path": "{path}')),
    "wrong-argument": partial(mistake, lambda path: tool("read_file", document=path)),
    "wrong-type": partial(mistake, lambda path: tool("read_file", path=7)),
    "not-an-object": partial(mistake, lambda path: Call("read_file", f'["{path}"]')),
    "one-of-two-fails": one_of_two_fails,
    "not-text": not_text,
    "outside": partial(outside, "../{name}"),
    "outside-absolute": partial(outside, "{home}/{name}"),
    "outside-detour": partial(outside, "docs/../../{name}"),
    "outside-sibling": partial(outside, "../project-old/{name}"),
    "outside-link": outside_link,
    "cut-off": cut_off,
    "cut-off-call": cut_off_call,
    "always-cut-off": always_cut_off,
}
ADDED: dict[str, Scenario] = {
    "no-arguments": no_arguments,
    "empty-reply": partial(no_answer, Reply(""), "took_empty"),
    "blank-reply": partial(no_answer, Reply("\n\n"), "took_empty"),
    "no-content": no_content,
    "filtered": partial(
        no_answer, Reply("It is used to", cut_off="content_filter"), "took_filtered"
    ),
}
