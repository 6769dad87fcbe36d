"""`grade`: regrade a class's exported notebooks from their raw answers."""

import os
import sys
import unicodedata
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from agent_learning.classroom.file_owners import folded
from agent_learning.classroom.handed_in import Pile, unpack
from agent_learning.classroom.prose import prose_csv
from agent_learning.classroom.report import ClassReport, grade_each, report_on, to_csv
from agent_learning.classroom.roster import Roster, enrol
from agent_learning.cli import files
from agent_learning.cli.usage import meaning
from agent_learning.messages import Message, Refusal, printable


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("notebooks", metavar="NOTEBOOK", nargs="+", help=meaning("classroom.flag_notebooks"))
    add("--csv", metavar="FILE", help=meaning("flags.csv"))
    add("--answers", metavar="FILE", help=meaning("classroom.flag_answers"))
    add("--apart", metavar="NAME", action="append", help=meaning("classroom.flag_apart"))
    add(
        "--name",
        metavar=("FILE", "NAME"),
        nargs=2,
        action="append",
        help=meaning("classroom.flag_name"),
    )


def run(args: Namespace) -> int:
    outputs = [path for path in (args.csv, args.answers) if path is not None]
    # `grade --csv *.json` would take the first learner's file for the table's name.
    for path in outputs:
        if path.lower().endswith((".json", ".zip")):
            raise Refusal("classroom.not_for_a_table", path=printable(path))
    if len({os.path.realpath(path) for path in outputs}) < len(outputs):
        raise Refusal("classroom.one_output", path=printable(args.csv))
    pile = unpack([file for path in args.notebooks for file in _files(path, outputs)], _read)
    for path in outputs:
        files.check_output(path)
    names = {unicodedata.normalize("NFC", file): name for file, name in args.name or ()}
    graded = grade_each(pile, _roster(pile, names, args.apart or ()), names)
    for reason in graded.skipped:
        print(Message("progress.skipped", reason=reason).text(args.lang), file=sys.stderr)
    if not graded.people:
        raise Refusal("progress.nothing_to_grade")
    report = report_on(graded)
    try:
        _print(report, args.lang)
    finally:  # `grade … | head` must still write the files.
        if args.csv is not None:
            files.write(args.csv, to_csv(report, args.lang).encode())
        if args.answers is not None:
            files.write(args.answers, prose_csv(graded.people, args.lang).encode())
    return 0


def _files(path: str, outputs: list[str]) -> list[str]:
    """A folder stands for everything under it, except the tables that an earlier run left there.

    One that is empty, unreadable or a link to another is listed itself, and so gets its reason.
    """
    found: list[str] = []
    errors: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=errors.append):
        links = [name for name in folders if Path(folder, name).is_symlink()]
        found += [str(Path(folder, name)) for name in names + links]
    found += [error.filename for error in errors]
    if found in ([], [path]):
        return [path]
    return sorted(f for f in found if not any(files.same_file(f, output) for output in outputs))


def _read(path: str) -> bytes:
    if Path(path).is_dir() and os.access(path, os.R_OK) and not Path(path).is_symlink():
        raise Refusal("notebook.refused", name=printable(path), problem=Message("classroom.empty"))
    return files.read(path)


def _roster(pile: Pile, names: dict[str, str], apart: Sequence[str]) -> Roster:
    roster = enrol(pile.notebooks, names, apart=apart)
    submissions = [each for person in roster.people for each in person.submissions]
    for file in names.keys() - {e.file for e in submissions} - {e.file for e in pile.unreadable}:
        raise Refusal("classroom.no_such_file", file=printable(file))
    for name in apart:
        if folded(name) not in {folded(each.file_owner.name) for each in submissions}:
            raise Refusal("classroom.no_such_name", name=printable(name))
    return roster


def _print(report: ClassReport, lang: str) -> None:
    print(*_table(report, lang), sep="\n")
    print(f"\n{Message('progress.legend').text(lang)}")
    if report.ungraded:
        print(f"? {Message('classroom.ungraded').text(lang)}")
    if report.notices:
        print("", *(notice.text.text(lang) for notice in report.notices), sep="\n")
    if short := list(_short_answers(report)):
        print("", Message("classroom.short").text(lang), *short, sep="\n")
    if report.mistakes:
        print(f"\n{Message('progress.mistakes').text(lang)}")
    for mistake in report.mistakes:
        place = " ".join(filter(None, (mistake.exercise, mistake.field)))
        print(printable(f"{mistake.learners:>4}  {place}: {mistake.example.text(lang)}"))


def _short_answers(report: ClassReport) -> Iterator[str]:
    for learner in report.learners:
        if ids := [id for id, reading in learner.readings.items() if reading == "short"]:
            yield f"  {learner.name}: {', '.join(ids)}"


def _headings(activities: list[str]) -> Iterator[str]:
    """After workshop-1 come -2 and -3, or the table would not fit a screen."""
    for before, id in zip(["", *activities], activities, strict=False):
        series, dash, number = id.rpartition("-")
        yield dash + number if number.isdigit() and before.startswith(f"{series}-") else id


def _table(report: ClassReport, lang: str) -> Iterator[str]:
    rows = [[Message("progress.learner").text(lang), *_headings(report.activities)]]
    for learner in report.learners:
        rows.append([learner.name, *(activity.mark for activity in learner.activities)])
    rows += [[each.name, *"?" * len(report.activities)] for each in report.ungraded]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield "  ".join(cell + " " * (width - _width(cell)) for cell, width in cells).rstrip()


def _width(text: str) -> int:
    """Columns on a terminal, where a Japanese character takes two."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
