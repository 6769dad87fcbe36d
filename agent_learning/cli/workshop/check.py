"""`workshop check`: each stage's verdict, and the conversation that broke the first to fail."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from agent_learning.cli import files, model_options
from agent_learning.cli.usage import meaning
from agent_learning.conversations import text
from agent_learning.messages import Message, Refusal, printable
from agent_learning.workshop import grader
from agent_learning.workshop.program import read_source
from agent_learning.workshop.report import STAGES, Failure, Report
from agent_learning.workshop.view import run_view


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    about = meaning("running.flag_stage")
    add("--stage", type=int, choices=STAGES, default=STAGES[-1], metavar="N", help=about)
    add("--seed", type=int, metavar="N", help=meaning("running.flag_seed"))
    add("--json", action="store_true", help=meaning("running.flag_json"))


def run(args: Namespace) -> int:
    if sys.platform == "emscripten" and not model_options.in_sandbox.get():
        raise Refusal("running.use_the_page")
    report = grader.check(files.load(args.file, read_source), args.stage, args.shape, args.seed)
    if args.json:
        files.print_json(grader.as_json(report, args.lang))
    else:
        print(*_lines(report, args.lang), sep="\n")
    return 0 if report.passed else 1


def _lines(report: Report, lang: str) -> Iterator[str]:
    """The verdicts come last, where a terminal leaves them in sight."""
    if report.failure:
        yield from _conversation(report.failure, lang)
    for result in report.stages:
        verdict = "passed" if result.passed else "failed" if result.failure else "not_run"
        title = grader.stage_title(result.stage)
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
