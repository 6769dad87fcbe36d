"""`workshop check`: each stage's verdict, and the conversation that broke the first to fail."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from agent_learning.cli import files, model_options
from agent_learning.cli.usage import meaning
from agent_learning.conversations import text
from agent_learning.execution.process import NoResult, call_apart
from agent_learning.execution.watchdog import MAX_SECONDS
from agent_learning.lessons.workshop.stages import END_OF_PART_ONE, STAGES, leading_to
from agent_learning.messages import Message, Refusal, printable
from agent_learning.workshop.check import Checker, as_json, report_of
from agent_learning.workshop.program import FILENAME, read_source
from agent_learning.workshop.report import Conversation, Failure, Mark, Report
from agent_learning.workshop.view import run_view

# Between two requests. The watchdog goes first, because it can show the conversation.
MAX_WAIT_SECONDS = MAX_SECONDS + 5


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    about = meaning("running.flag_stage")
    add("--stage", type=int, choices=STAGES, default=END_OF_PART_ONE, metavar="N", help=about)
    add("--seed", type=int, metavar="N", help=meaning("running.flag_seed"))
    add("--json", action="store_true", help=meaning("running.flag_json"))


def run(args: Namespace) -> int:
    in_page = sys.platform == "emscripten"
    if in_page and not model_options.in_sandbox.get():
        raise Refusal("running.use_the_page")
    path = None if in_page else str(Path(args.file).resolve())
    checker = Checker(files.load(args.file, read_source), args.shape, args.seed, path=path)
    job = asdict(checker), args.stage, args.lang
    try:
        passed, as_data, as_text = (
            _check(*job) if in_page else call_apart(_check, *job, seconds=MAX_WAIT_SECONDS)
        )
    except NoResult as ended:
        passed, as_data, as_text = _written(_unfinished(ended, args.stage), args.lang)
    if args.json:
        files.print_json(as_data)
    else:
        print(as_text)
    return 0 if passed else 1


def _check(checker: dict[str, Any], stage: int, lang: str) -> tuple[bool, str, str]:
    return _written(Checker(**checker).check(leading_to(stage)), lang)


def _written(report: Report, lang: str) -> tuple[bool, str, str]:
    return report.passed, as_json(report, lang), "\n".join(_lines(report, lang))


def _unfinished(ended: NoResult, last: int) -> Report:
    """The verdict on an agent whose process is gone, and its conversation with it."""
    number, name = ended.note or (1, next(iter(STAGES[1].scenarios)))
    found = re.search(rf'File "{FILENAME}", line (\d+)', ended.stacks)
    line = int(found[1]) if found else None
    stalled = Message("grader.stalled", seconds=MAX_WAIT_SECONDS, line=line or "?")
    title = Message(f"{STAGES[number].area}.scenario.{name}")
    conversation = Conversation(name, title, "", 0, 0, "", [], None, None)
    said = stalled if ended.stacks else Message("grader.vanished")
    failure = Failure(said, Mark("end", line=line), conversation)
    return report_of(leading_to(last), STAGES[number], failure)


def _lines(report: Report, lang: str) -> Iterator[str]:
    """The verdicts come last, where a terminal leaves them in sight."""
    if report.failure:
        yield from _conversation(report.failure, lang)
    for result in report.stages:
        verdict = "passed" if result.passed else "failed" if result.failure else "not_run"
        title = STAGES[result.stage].title
        yield Message(f"running.{verdict}", stage=result.stage, title=title).text(lang)
        if result.failure:
            yield f"    {result.failure.sentence.text(lang)}"


def _conversation(failure: Failure, lang: str) -> Iterator[str]:
    view = run_view(failure.conversation, failure)
    yield Message("running.scenario", title=failure.conversation.title).text(lang)
    yield ""
    if view.requests:
        yield from [*text.lines(view, lang), ""]
    between = [detail for request in view.requests for detail in request.afterwards]
    for detail in [*view.opening, *between, *view.ending]:
        yield detail.label.text(lang) if isinstance(detail.label, Message) else detail.label
        yield from (f"    {printable(line, 500)}" for line in detail.text.rstrip().split("\n"))
        yield ""
