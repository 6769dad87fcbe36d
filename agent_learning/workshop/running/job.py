"""`workshop run` as a job for `wire.drive`, so that the terminal and the model panel share it."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from agent_learning.execution.output import CappedOutput
from agent_learning.labs.fix_tests.project import FILES as SAMPLE
from agent_learning.messages import Message, Refusal
from agent_learning.wire.recording import Command
from agent_learning.wire.session import Session
from agent_learning.workshop import project
from agent_learning.workshop.grader.reproducible import new_home, reproducible, shown
from agent_learning.workshop.host import Json
from agent_learning.workshop.program import NoAgent, Program
from agent_learning.workshop.running.options import Options
from agent_learning.workshop.running.person import Person, say, visible
from agent_learning.workshop.running.run import Run, Workplace
from agent_learning.workshop.running.saved_runs import EarlierRun, RunFile

IN_PAGE = sys.platform == "emscripten"


@dataclass
class AgentJob:
    """With no `workspace`, the agent works on a copy of the coding lab's project."""

    command: Command
    source: str
    path: str | None
    shape: str
    options: Options
    workspace: Path | None
    earlier: EarlierRun
    person: Person
    # In the panel nothing is printed and no program is started, on whichever Python.
    in_panel: bool = IN_PAGE
    run_file: RunFile = field(default_factory=RunFile)
    document: Json | None = None

    def play(self, session: Session) -> list[Message]:
        if self.workspace:
            return self._play(session, self.workspace)
        with _sample(self.earlier.changed) as folder:
            try:
                return self._play(session, folder)
            finally:
                if self.document:  # The folder is about to go, and the edits with it.
                    changed = dict(project.read(folder).items() - SAMPLE.items())
                    self.document["changed"] = dict(sorted(changed.items()))
                    self.document = shown(self.document, folder.parent)

    def view(self) -> None:
        """The panel shows the conversation itself."""

    def _play(self, session: Session, folder: Path) -> list[Message]:
        program, printed = Program(self.source, graded=False, path=self.path), CappedOutput()
        with self._workplace(folder) as place:
            run = Run(self.options, session, self.shape, place, self.person, self.earlier)
            run.on_end = partial(setattr, program, "ending")
            if not self.in_panel:
                run.say = say
            if self.workspace:
                run.save = self.run_file.save
            # In a terminal the agent's prints go beside the progress, and stdout is the artifact's.
            with reproducible(folder.parent, printed) if IN_PAGE else redirect_stdout(sys.stderr):
                run.play(program.run)
        if run.began:
            self.document = run.document()
        if run.failure:
            raise run.failure
        if isinstance(run.error, NoAgent):
            raise run.error
        notices = []
        if run.error:
            raised = Refusal("host.raised", traceback=visible(program.traceback(run.error)))
            if not run.began:
                raise raised
            notices.append(raised.message)
        self.document = run.document()
        if text := printed.take():
            notices.append(Message("running.printed", text=visible(text)))
        return notices

    def _workplace(self, folder: Path) -> AbstractContextManager[Workplace]:
        sample_tests = partial(project.run_tests, folder)
        if self.in_panel:
            return nullcontext(Workplace(folder, sample_tests))
        from agent_learning.workshop.running import computer  # The page has no use for it.

        return computer.opened(folder, self.options, None if self.workspace else sample_tests)


@contextmanager
def _sample(changed: dict[str, str]) -> Iterator[Path]:
    """The page plays a run again for each reply, so there the folder's name has to stay."""
    fixed = Path(tempfile.gettempdir(), "workshop")
    with nullcontext(fixed) if IN_PAGE else new_home() as home:
        try:
            project.write(home / "project", SAMPLE | changed)
            yield home / "project"
        finally:
            shutil.rmtree(home, ignore_errors=True)
