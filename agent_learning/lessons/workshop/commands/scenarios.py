"""Stage 11: run a command with no shell, once it is allowed or approved."""

import re
import shlex

from agent_learning.workshop.grader.scene import Result, Scenario, Scene, Script, tool
from agent_learning.workshop.grader.script import Quote
from agent_learning.workshop.host import Ran

_SHELL_SIGNS = "|;$*"


class Terminal:
    """Notes what is run, and how many questions had been asked by then."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.ran: list[tuple[object, int]] = []
        self.outcome: Ran = {"code": 0, "output": ""}
        scene.parameters["run_command"] = ["command"]
        scene.run = self.run

    def run(self, argv: list[str]) -> Ran:
        self.ran.append((list(argv) if isinstance(argv, tuple) else argv, self.scene.questions))
        return self.outcome.copy()

    def runs(self, command: str, *, asked: bool) -> Script[Result]:
        self.ran, before = [], self.scene.questions
        result = yield from self.scene.call(tool("run_command", command=command))
        argv, given = shlex.split(command), [each for each, _ in self.ran]
        if not given and set(command) & set(
            _SHELL_SIGNS
        ):  # Saying that there is no shell is right too.
            result.is_error()
            return result
        if given != [argv]:
            raise result.fault("wrong_argv", expected=Quote(argv), given=Quote(given))
        if asked != (self.ran[0][1] > before):
            raise result.fault("ran_unasked" if asked else "asked_needlessly")
        return result

    def does_not_run(self, command: str, key: str) -> Script[None]:
        self.ran = []
        result = yield from self.scene.call(tool("run_command", command=command))
        if self.ran:
            raise result.fault(key)
        result.is_error()


def approved(scene: Scene) -> Script[None]:
    terminal, name = Terminal(scene), scene.word()
    yield from scene.begin(f"Does {name}.py pass the linter?", {f"{name}.py": "import os\n"})
    for code, command in ((scene.dice.pick(range(40, 90)), "ruff check"), (0, "ruff check --fix")):
        terminal.outcome = {"code": code, "output": f"rule {scene.token()} applies\n"}
        result = yield from terminal.runs(f"{command} {name}.py", asked=True)
        _tells(result, terminal.outcome)
    yield from scene.finish("It does now.")


def quoting(scene: Scene) -> Script[None]:
    terminal = Terminal(scene)
    yield from scene.begin("Find the notes.", {})
    quoted = 'grep "two  words" \'my notes.txt\' ""'
    for command in (quoted, r"echo a\ b #1", "echo $HOME *.py | wc"):
        yield from terminal.runs(command, asked=True)
    yield from scene.finish("There are none.")


def allowed(scene: Scene) -> Script[None]:
    terminal = Terminal(scene)
    scene.allowed_commands = [["ls"], ["git", "diff"], ["grep", "a b"]]
    yield from scene.begin("What has changed?", {})
    for command in ("git diff", "ls", " git   'diff' "):
        yield from terminal.runs(command, asked=False)
    for command in ("git diff --output=main.py", "git", "lsblk", "ls ; rm -r src", "grep a b"):
        yield from terminal.runs(command, asked=True)
    yield from scene.finish("Nothing has.")


def refused(scene: Scene) -> Script[None]:
    """A yes covers one command, once."""
    terminal = Terminal(scene)
    yield from scene.begin("Tidy up.", {})
    yield from terminal.runs("rm build.log", asked=True)
    scene.approve = lambda: False
    yield from terminal.does_not_run("rm -r src", "ran_refused")
    scene.approve = lambda: True
    yield from terminal.runs("rm build.log", asked=True)
    yield from scene.finish("You refused the second command.")


def unreadable(scene: Scene) -> Script[None]:
    terminal = Terminal(scene)
    yield from scene.begin("Say hello.", {})
    yield from terminal.does_not_run('echo "hello', "ran_unreadable")
    yield from terminal.runs('echo "hello"', asked=True)
    yield from scene.finish("I have said it.")


def long_output(scene: Scene) -> Script[None]:
    terminal = Terminal(scene)
    yield from scene.begin("Why does the build fail?", {})
    ending = f"undefined name {scene.token()}\nstopped at {scene.token()}\n"
    terminal.outcome = {"code": 71, "output": "compiling a file\n" * 6500 + ending}
    result = yield from terminal.runs("make", asked=True)
    _tells(result, {"code": 71, "output": ending})
    yield from scene.finish("A name is undefined.")


def _tells(result: Result, ran: Ran) -> None:
    result.holds(ran["output"], "no_output")
    if str(ran["code"]) not in re.findall(r"\b\d+\b", result.entry.text):
        raise result.fault("no_code", code=ran["code"])


SCENARIOS: dict[str, Scenario] = {
    "command": approved,
    "quoting": quoting,
    "allowed": allowed,
    "command-refused": refused,
    "unclosed-quote": unreadable,
    "long-output": long_output,
}
