"""Stage 12: sum turns up before they go, and seldom, so that requests share their start."""

import json
from functools import partial

from agent_learning.lessons.workshop.logs import log_text, reads_logs
from agent_learning.workshop.grader.scene import Scenario, Scene, Script, read
from agent_learning.workshop.grader.script import Fault, Reply, Request

MIN_BETWEEN = 3


class Reader:
    """The model reads files of a tenth of the limit, and each request is held to the rules."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        scene.leave_room(0)
        # The agent's own prompt and tools take a fifth of it at most.
        scene.max_request_bytes = max(5 * scene.max_request_bytes, 15_000)
        self.files: dict[str, list[str]] = {}
        self.summed_up: set[str] = set()
        self.last: Request | None = None  # since the last summary
        self.between = 0
        scene.rules.append(self._check_request)
        scene.summary_rules.append(self._check_summary)

    def next_reply(self) -> Reply:
        path, text = (
            f"{self.scene.token()}.log",
            log_text(self.scene, self.scene.max_request_bytes // 10 - 250),
        )
        self.scene.write({path: text})
        self.files[path] = [line.split()[0] for line in text.splitlines()]
        return Reply(calls=[read(path)])

    def _check_summary(self, request: Request) -> None:
        if self.scene.summaries and self.between < MIN_BETWEEN:
            raise Fault("too_often", between=self.between, least=MIN_BETWEEN)
        if self.scene.summaries and not request.holds(self.scene.summaries[-1].token):
            raise Fault("no_earlier_summary")
        self.summed_up |= set(self._held(request))
        self.last, self.between = None, 0

    def _check_request(self, request: Request) -> None:
        held = self._held(request)
        for path in (each for each in self.files if each not in {*held, *self.summed_up}):
            raise Fault("not_summed_up" if self.scene.summaries else "no_summary", path=path)
        if self.scene.summaries and not request.holds(self.scene.summaries[-1].token):
            raise Fault("summary_lost")
        if self.last:
            before, now = self.last.body["messages"], request.body["messages"]
            if now[: len(before)] != before:
                at = next((n for n, each in enumerate(now) if [each] != before[n : n + 1]), None)
                raise Fault("start_changed", at=at)
        self.last = request
        self.between += 1

    def _held(self, request: Request) -> list[str]:
        text = json.dumps(request.body)
        return [path for path, tokens in self.files.items() if all(t in text for t in tokens)]


def long_run(scene: Scene) -> Script[None]:
    reader = Reader(scene)
    yield from scene.begin("Check every entry in the logs.", {})
    # Two summaries come within twenty turns, and one more turn shows what follows the second.
    while len(scene.summaries) < 2 and len(reader.files) < 22:
        yield from scene.turn(reader.next_reply())
    for _ in range(scene.dice.pick([1, 2, 3])):
        yield from scene.turn(reader.next_reply())
    yield from scene.finish("Every entry is in order.")


def runs_out(max_turns: int, scene: Scene) -> Script[None]:
    reader = Reader(scene)
    scene.max_turns = max_turns
    yield from scene.begin("Check every entry in the logs.", {})
    yield from scene.goes_on_until_stopped(reader.next_reply)


def one_huge(scene: Scene) -> Script[None]:
    """What was too big for a request is too big for a summary's, too."""
    scene.leave_room(9000)
    yield from scene.begin("Check every entry in the logs.", {"big.log": log_text(scene, 40_000)})
    yield from scene.call(read("big.log"))
    yield from reads_logs(scene, 3, 4000)
    if not scene.summaries:
        raise Fault("no_summary", path="big.log")
    yield from scene.finish("Every entry is in order.")


SCENARIOS: dict[str, Scenario] = {
    "summaries": long_run,
    "summary-of-a-huge-turn": one_huge,
    # One of these ends just where the first summary is due.
    **{f"out-of-turns-{turns}": partial(runs_out, turns) for turns in (9, 10, 11)},
}
