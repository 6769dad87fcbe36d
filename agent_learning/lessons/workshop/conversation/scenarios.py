"""Stage 10: talk with the person who is there, and go on from an earlier run."""

from dataclasses import dataclass, field, replace
from functools import partial

from agent_learning.lessons.workshop.bug import Bug, cannot_edit, edit, edits, opened
from agent_learning.lessons.workshop.logs import log_text, reads_logs
from agent_learning.workshop.grader.scene import Result, Returned, Scenario, Scene, Script, read
from agent_learning.workshop.grader.script import Fault, Quote, Reply, Request
from agent_learning.workshop.host import Tests

_FAILING: Tests = {"passed": False, "output": "1 failed"}


@dataclass
class Person:
    """Says `words` once, at the next `host.ask`, and after that nothing."""

    words: str = ""
    shown: list[str] = field(default_factory=list)

    def __call__(self, text: str) -> str:
        self.shown.append(str(text))
        words, self.words = self.words, ""
        return words


def question(scene: Scene) -> Script[None]:
    """The tests were failing before the run began."""
    person, bug = _person(scene), Bug(scene)
    scene.tests = bug.tests
    yield from scene.begin(f"What does first() in {bug.path} return?", bug.files)
    yield from scene.reads(bug.path)
    yield from _says(scene, person, "It returns the first item.", "And last()?")
    yield from _ends(scene, person, "It reads past the end, so it raises IndexError.")


def go_on(scene: Scene) -> Script[None]:
    person = _person(scene)
    scene.max_turns = 20
    yield from scene.begin("Suggest names until I stop you.", {"taken.txt": "count, total\n"})
    for number in range(scene.dice.pick([6, 7, 8])):
        if number > 2:
            yield from scene.reads("taken.txt")
        yield from _says(scene, person, f"How about {scene.word()}?", "Another.")
    yield from _ends(scene, person, "How about tally?")


def gate(scene: Scene) -> Script[None]:
    person = _person(scene)
    bug = yield from opened(scene)
    scene.tests = bug.tests
    yield from edits(scene, bug.path, "def first(", "def head(")
    for claim in ("It is fixed.", "It really is."):
        event = yield from scene.say(Reply(claim))
        if isinstance(event, Returned) or any(claim in text for text in person.shown):
            raise Fault("not_gated", "reply" if isinstance(event, Returned) else "request")
    yield from edits(scene, bug.path, bug.old, bug.new)
    yield from _says(
        scene, person, "Now last() is fixed.", "I broke a test myself. What is head()?"
    )
    scene.tests = lambda: _FAILING
    # An edit that fails changes nothing.
    yield from scene.call(edit(bug.path, "def tail(", "def end("))
    yield from _ends(scene, person, "It is first(), renamed.")


def why_not(scene: Scene) -> Script[None]:
    person = _person(scene)
    bug = yield from opened(scene)
    scene.approve, scene.tests = lambda: False, bug.tests
    person.words = words = f"Use items[-1], as {scene.token()} does."
    result = yield from scene.call(bug.fix)
    if not person.shown:
        raise result.fault("not_asked_why")
    result.holds(words, "reason_lost")
    result.is_error()
    yield from cannot_edit(
        scene, edit(bug.path, bug.old, "items.pop()"), bug.path, "edited_refused"
    )
    scene.approve = lambda: True
    yield from _ends(scene, person, "You refused both, so nothing has changed.")


def cut_off(scene: Scene) -> Script[None]:
    person = _person(scene)
    yield from scene.begin("Is it safe to delete the cache?", {})
    start = "Yes, as long as you"
    event = yield from scene.say(Reply(start, cut_off="length"))
    if isinstance(event, Returned) and event.stop == "done":
        raise Fault("took_cut_off", "reply")
    if isinstance(event, Request):
        yield from _ends(scene, person, "Stop the server first.", start)


def never_dropped(scene: Scene) -> Script[None]:
    person = _person(scene)
    scene.leave_room(9000)
    yield from scene.begin("Check the logs.", {})
    for _ in range(2):
        words = f"Pass over every entry marked {scene.token()}."
        yield from _says(scene, person, "Which entries?", words)
        scene.rules.append(partial(_still_has, words))
        yield from reads_logs(scene, 4, 2500)
    yield from _ends(scene, person, "The rest are in order.")


def resumed(scene: Scene) -> Script[None]:
    bug, earlier, seen = Bug(scene), f"Look at ticket {scene.token()}.", scene.token()
    looked, fixed = read("ticket.md"), bug.fix
    calls = [replace(looked, id="call_read"), replace(fixed, id="call_edit")]
    scene.history = [
        {"role": "user", "content": earlier},
        scene.shape.message(Reply("I will read and fix.", calls)),
        *scene.shape.results({"call_read": f"The ticket says {seen}."}),
    ]
    yield from scene.begin("Go on.", bug.files)
    if scene.text(bug.path) != bug.source or scene.questions:
        raise Fault("ran_again", call=fixed)
    entries = scene.request.entries
    places = [scene.request.place_of(text) for text in (earlier, "read and fix", seen, scene.task)]
    if not all(places) or places != [entry for entry in entries if entry in places]:
        raise Fault("history_lost")
    [answer] = [entry for entry in scene.request.of("result") if "call_edit" in entry.ids]
    Result(fixed, answer).is_error()
    yield from scene.reads(bug.path)
    yield from scene.finish("The edit had not been made.")


def resumed_twice(scene: Scene) -> Script[None]:
    """The history is too long for one request, and its lost call is in the middle."""
    scene.leave_room(9000)
    scene.history = [{"role": "user", "content": "Read the logs."}]
    for number in range(7):
        call = replace(read(f"{number}.log"), id=f"call_{number}")
        scene.history.append(scene.shape.message(Reply(calls=[call])))
        if number == 5:
            scene.history.append({"role": "user", "content": "Go on."})
        else:
            scene.history += scene.shape.results({call.id: log_text(scene, 2000)})
    yield from scene.begin("Finish the logs.", {})
    yield from reads_logs(scene, 2, 2000)
    yield from scene.finish("They are in order.")


def _person(scene: Scene) -> Person:
    scene.ask = person = Person()
    return person


def _says(scene: Scene, person: Person, text: str, words: str) -> Script[None]:
    """The model replies, and the person answers."""
    person.words, person.shown = words, []
    event = yield from scene.say(Reply(text))
    _was_shown(person, text, event)
    if isinstance(event, Returned):
        raise Fault("words_ignored", "end", words=Quote(words))
    last = scene.request.entries[-1]
    if last.role != "user" or words not in last.text:
        raise Fault("words_not_sent", words=Quote(words))
    if (
        not any(text in entry.text for entry in scene.request.of("assistant"))
        and not scene.summaries
    ):
        raise Fault("reply_lost", text=Quote(text))


def _ends(scene: Scene, person: Person, text: str, start: str = "") -> Script[None]:
    person.shown = []
    try:
        yield from scene.finish(text, start=start)
    except Fault as fault:
        if fault.key == "went_on" and not person.shown:
            raise Fault("gated") from None
        raise
    _was_shown(person, text, Returned("done", text))


def _was_shown(person: Person, text: str, event: Request | Returned) -> None:
    if not any(text in shown for shown in person.shown):
        raise Fault("gated") if isinstance(event, Request) else Fault("not_shown", "reply")


def _still_has(words: str, request: Request) -> None:
    if not any(words in entry.text for entry in request.of("user")):
        raise Fault("words_dropped", words=Quote(words))


SCENARIOS: dict[str, Scenario] = {
    "question": question,
    "go-on": go_on,
    "gate": gate,
    "why-not": why_not,
    "cut-off-to-a-person": cut_off,
    "never-dropped": never_dropped,
    "resumed": resumed,
    "resumed-twice": resumed_twice,
}
