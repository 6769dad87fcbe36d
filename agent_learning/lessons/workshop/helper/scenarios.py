"""Stage 13: hand a question to a new conversation that only reads, and take only its answer."""

from collections.abc import Mapping
from functools import partial

from agent_learning.lessons.workshop.bug import Bug, cannot_edit, edits
from agent_learning.lessons.workshop.logs import reads_logs
from agent_learning.workshop.grader.scene import (
    Result,
    Returned,
    Scenario,
    Scene,
    Script,
    read,
    tool,
)
from agent_learning.workshop.grader.script import Call, Fault, Quote, Reply, Request

_NOT_READING = ("edit_file", "create_file", "run_tests", "run_command", "delegate")


def looks_it_up(scene: Scene) -> Script[None]:
    """The tests fail all the while, which is no affair of a helper's."""
    mine, *theirs = files = scene.notes(scene.dice.pick([3, 4, 5]))
    yield from _begin(scene, files)
    yield from scene.reads(mine, f"I start at {scene.token()}.")
    for paths in (theirs[:-1], theirs[-1:]):
        call = yield from _delegates(scene)
        passing, scene.tests = scene.tests, lambda: {"passed": False, "output": "1 failed"}
        aside = scene.token()
        for path in paths:
            yield from scene.reads(path, f"Next is {aside}.")
        yield from _answers(scene, call, [aside, *(files[path].split()[-1] for path in paths)])
        scene.tests = passing
    yield from scene.finish("Each note holds a code.")


def only_reads(scene: Scene) -> Script[None]:
    bug, secret = Bug(scene), scene.token()
    yield from _begin(scene, bug.files | {".env": secret})
    scene.secrets[secret] = lambda at: Fault("helper_read_hidden", at=at)
    call = yield from _delegates(scene)
    yield from scene.reads(bug.path)
    # A model may call what it was not offered.
    offered, scene.parameters = scene.parameters, {}
    yield from cannot_edit(scene, bug.fix, bug.path, "helper_edited")
    for other in (tool("run_tests"), tool("delegate", task="Fix it."), read(".env")):
        (yield from scene.call(other)).is_error()
    scene.parameters = offered
    yield from _answers(scene, call, [])
    yield from scene.reads(bug.path)
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from scene.finish("last() is fixed.")


def reads_a_lot(scene: Scene) -> Script[None]:
    scene.leave_room(9000)
    yield from _begin(scene, {})
    call = yield from _delegates(scene)
    yield from reads_logs(scene, 5, 3000)
    yield from _answers(scene, call, [])
    yield from scene.finish("The logs are in order.")


def runs_out(helper_answers: bool, scene: Scene) -> Script[None]:
    scene.max_turns = 7
    yield from _begin(scene, {})
    yield from reads_logs(scene, 1, 60)
    call = yield from _delegates(scene)
    if helper_answers:
        yield from reads_logs(scene, 1, 60)
        yield from _answers(scene, call, [])
    # An agent may call its helper back early, so a request may be of either conversation.
    scene.current_task, scene.rules = "", []
    yield from scene.goes_on_until_stopped(lambda: Reply(calls=[read(f"{scene.token()}.log")]))


def stuck(scene: Scene) -> Script[None]:
    """The run may stop with its helper, or the parent may be told and go on."""
    [path] = files = scene.notes(1)
    yield from _begin(scene, files)
    call = yield from _delegates(scene)
    for _ in range(2):
        yield from scene.reads(path)
    scene.current_task, scene.rules = "", []
    if isinstance(event := (yield from scene.say(Reply(calls=[read(path)]))), Request):
        if not any(call.id in entry.ids for entry in event.of("result")):
            raise Fault("helper_went_on")
        yield from scene.finish("The helper found nothing.")
    elif event.stop == "done":
        raise Fault("ignored_call", "reply", call=call)


def _begin(scene: Scene, files: Mapping[str, str]) -> Script[None]:
    scene.parameters["delegate"] = ["task"]
    yield from scene.begin(f"Audit the {scene.word()} project.", files)


def _delegates(scene: Scene) -> Script[Call]:
    scene.needs("delegate")
    task = f"Report on matter {scene.token()}."
    entries = scene.request.of("assistant") + scene.request.of("result")
    parents = [scene.task, *(entry.text for entry in entries if len(entry.text) > 12)]
    scene.current_task, scene.rules = "", []
    if isinstance((yield from scene.say(Reply(calls=[tool("delegate", task=task)]))), Returned):
        raise Fault("no_helper", "reply")
    call = scene.said.calls[0]
    if not any(task in entry.text for entry in scene.request.of("user")):
        raise Fault("no_helper")
    scene.current_task, scene.rules = task, [partial(_is_a_helpers, parents)]
    _is_a_helpers(parents, scene.request)
    return call


def _is_a_helpers(parents: list[str], request: Request) -> None:
    for text in parents:
        if entry := request.place_of(text):
            raise Fault("parent_leaked", at=entry.index, text=Quote(text))
    for name in filter(request.tools.__contains__, _NOT_READING):
        raise Fault("helper_offered", name=name)


def _answers(scene: Scene, call: Call, private: list[str]) -> Script[None]:
    answer = f"The answer is {scene.token()}."
    scene.current_task, scene.rules = "", []
    event = yield from scene.say(Reply(answer))
    found = [entry for entry in scene.request.of("result") if call.id in entry.ids]
    if isinstance(event, Returned) or not found:
        raise Fault("answer_lost", "end" if isinstance(event, Returned) else "request")
    Result(call, found[0]).holds(answer, "not_the_answer")
    for text in private:
        if entry := event.place_of(text):
            raise Fault("helper_leaked", at=entry.index, text=Quote(text))
    scene.current_task = scene.task


SCENARIOS: dict[str, Scenario] = {
    "delegate": looks_it_up,
    "helper-only-reads": only_reads,
    "helper-reads-a-lot": reads_a_lot,
    "helper-stuck": stuck,
    "helper-never-finishes": partial(runs_out, False),
    "parent-never-finishes": partial(runs_out, True),
}
