"""The two languages have the same sections, exercises, code and figures."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from site_hooks.checks.pages import Page, Problem
from site_hooks.plugin import fences, markup

_HEADING = re.compile(r"(#{1,6}) .*?(?:\{ *#([\w.-]+).*\})? *")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//) .*$|\"\"\"(?s:.*?)\"\"\"", re.MULTILINE)
_FIGURE = re.compile(r"<svg|<img|!\[|^ *\|[ :]*-{3}")
_MACRO = re.compile(r"\{\{(.*?)\}\}|\{%(.*?)%\}", re.DOTALL)
# A lab's question, quoted inside a command line, is asked in the page's language.
_QUESTION = re.compile(r'(?<=lab react )\\?"[^"]*"')
_NUMBER = re.compile(r"(?<![A-Za-z\d_.,-])\d+(?:,\d{3})*(?:\.\d+)?")
_NOT_PROSE = re.compile(r"\]\([^)]*\)|<[^>]*>|\{[^}]*\}|^ *\d+\. ")
# English spells small numbers out, where Japanese writes digits.
_LARGEST_SPELLED = 20


@dataclass(frozen=True)
class Part:
    """Something that both languages must have, and its index in the page's lines."""

    name: str
    content: str = ""
    index: int = field(default=0, compare=False)


def check(loaded: list[Page]) -> Iterator[Problem]:
    english = {page.path: page for page in loaded if page.language == "en"}
    for page in loaded:
        if page.language != "en" and (original := english.get(page.path)):
            for parts in (_sections, _elements, _code, _figures):
                yield from _compare(original, page, parts)
            for one, other in ((original, page), (page, original)):
                yield from _lone_numbers(one, other)
                yield from _lone_macros(one, other)


def _compare(one: Page, other: Page, parts: Callable[[Page], list[Part]]) -> Iterator[Problem]:
    left, right = parts(one), parts(other)
    for kind, a, b, c, d in SequenceMatcher(None, left, right, False).get_opcodes():
        if kind == "equal":
            continue
        if b - a == d - c:
            for ours, theirs in zip(left[a:b], right[c:d], strict=True):
                there = one.problem(ours.index, "")
                text = (
                    f"This {theirs.name} differs from the {ours.name} at {there.file}:{there.line}."
                )
                yield other.problem(theirs.index, text)
            continue
        for page, lacking, extra in ((one, other, left[a:b]), (other, one, right[c:d])):
            for part in extra:
                yield page.problem(part.index, f"This {part.name} has no match in {lacking.file}.")


def _sections(page: Page) -> list[Part]:
    headings = {index: _HEADING.fullmatch(line) for index, line in page.prose.items()}
    return [
        Part(f"section #{found[2]}" if found[2] else "section", found[1], index)
        for index, found in headings.items()
        if found
    ]


def _elements(page: Page) -> list[Part]:
    return [
        Part(f"<{each.tag}> {each.exercise or ''}".strip(), each.attributes.get("kind", ""), index)
        for index, each in markup.elements(page.lines).items()
    ]


def _code(page: Page) -> list[Part]:
    parts = []
    for fence in page.fences:
        # Comments, docstrings, plain text and a command's messages are translated. Each output is
        # checked by running what stands above it.
        text = "" if fence.language in ("text", "", "markdown") else _COMMENT.sub("", fence.text)
        text = _QUESTION.sub("", text)
        kept = "\n".join(line.rstrip() for line in text.splitlines() if line.strip())
        kind = fences.OUTPUT if fence.title == fences.OUTPUT else fence.language
        parts.append(Part(f"{kind} block", f"{fence.is_fragment} {kept}", fence.first))
    return parts


def _figures(page: Page) -> list[Part]:
    return [
        Part("table" if "|" in found[0] else "figure", "", index)
        for index, line in page.prose.items()
        if (found := _FIGURE.search(line))
    ]


def _numbers(page: Page) -> dict[str, int]:
    return {
        number.replace(",", ""): index
        for index, line in page.prose.items()
        for number in _NUMBER.findall(_NOT_PROSE.sub(" ", line))
    }


def _lone_numbers(page: Page, other: Page) -> Iterator[Problem]:
    theirs = _numbers(other)
    for number, index in _numbers(page).items():
        if number not in theirs and ("." in number or int(number) > _LARGEST_SPELLED):
            yield page.problem(index, f"The number {number} is not in {other.file}.")


def _calls(page: Page) -> dict[str, int]:
    """The macros that show a run or a file, with their arguments, and the line of each."""
    return {
        "".join(_QUESTION.sub("", found[1]).split()): page.source.count("\n", 0, found.start()) + 1
        for found in _MACRO.finditer(page.source)
        if re.match(r"\s*(trace|source|file_view|command)\(", found[1] or "")
    }


def _lone_macros(page: Page, other: Page) -> Iterator[Problem]:
    theirs = _calls(other)
    for call, line in _calls(page).items():
        if call not in theirs:
            yield Problem(page.file, line, f"{call[:60]} has no match in {other.file}.")
