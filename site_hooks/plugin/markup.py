"""The course's additions to Markdown: custom elements, and Python fences as live snippets."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape
from typing import Any
from xml.etree.ElementTree import Element as Tree

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE

from site_hooks.plugin import fences
from site_hooks.plugin.words import t

_STACKED_COLUMNS = range(2, 7)  # A wider table is a grid of figures, which scrolls.
_PHONE_WIDTH = 30  # in letters, for all of a row's cells
_SHORT_CODE_LENGTH = 26
_SHORT_CODE = re.compile(rf"<code>(?=[^<\n]{{1,{_SHORT_CODE_LENGTH}}}</code>)")
_ELEMENT_LINE = re.compile(r"(?P<indent> *)(?P<html></?al-[\w-]+.*>|<.*</al-[\w-]+>) *")
_TAG = re.compile(r"</?([\w-]+)")
_OPENING = re.compile(r'<(al-[\w-]+)([^>]*)>(?:<script type="application/json">(.*?)</script>)?')


@dataclass(frozen=True)
class Element:
    """A custom element, as a macro wrote it."""

    tag: str
    attributes: dict[str, str]
    props: dict[str, Any]

    @property
    def exercise(self) -> str | None:
        """The id of the exercise that this shows, or gives a hint or an answer for."""
        return self.props["id"] if "basis" in self.props else self.attributes.get("exercise")


def is_element(line: str) -> bool:
    return _ELEMENT_LINE.fullmatch(line) is not None


def elements(lines: Sequence[str]) -> dict[int, Element]:
    """The elements that open in these lines, by the line's index."""
    found = {index: _OPENING.search(line) for index, line in enumerate(lines) if is_element(line)}
    return {
        index: Element(
            tag[1], dict(re.findall(r'(\w+)="(.*?)"', tag[2])), json.loads(tag[3] or "{}")
        )
        for index, tag in found.items()
        if tag
    }


class _KeepElements(Preprocessor):
    """Set aside each line that opens or closes an al-* element.

    Markdown would otherwise read the JSON inside as prose. Working line by line lets an element
    stand in a list or an admonition, and lets real Markdown stand between its two ends.
    """

    def run(self, lines: list[str]) -> list[str]:
        kept = []
        for line in lines:
            if found := _ELEMENT_LINE.fullmatch(line):
                kept.append(_set_aside(self.md, found["indent"], found["html"]))
            else:
                kept.append(line)
        return "\n".join(kept).split("\n")


class _MakeSnippets(Preprocessor):
    """Wrap each runnable Python fence, with its output, and translate the fences' titles."""

    def run(self, lines: list[str]) -> list[str]:
        lines = list(lines)
        for fence in fences.find(lines):
            for title in (fences.OUTPUT, fences.FRAGMENT):
                shown = 'title="' + t(f"fence.{title.lower()}")
                lines[fence.first] = lines[fence.first].replace(f'title="{title}', shown)
            if fence.is_snippet:
                self._wrap(lines, fence, fence.output or fence, "<al-snippet>", "</al-snippet>")
            elif fence.title == fences.OUTPUT:
                # What a run prints may be the answer to an exercise, so search leaves it out.
                self._wrap(lines, fence, fence, "<div data-expected data-search-exclude>", "</div>")
        return "\n".join(lines).split("\n")

    def _wrap(
        self, lines: list[str], start: fences.Fence, end: fences.Fence, opening: str, closing: str
    ) -> None:
        lines[start.first] = _set_aside(self.md, start.indent, opening) + "\n" + lines[start.first]
        # Right after the closing ticks, so that a later, inner wrapper closes first.
        ticks, _, rest = lines[end.last].partition("\n")
        lines[end.last] = f"{ticks}\n{_set_aside(self.md, end.indent, closing)}\n{rest}"


def _set_aside(md: Markdown, indent: str, html: str) -> str:
    """A paragraph that Markdown will replace with `html`, untouched."""
    tag = _TAG.findall(html)[0]
    if tag not in md.block_level_elements:
        md.block_level_elements.append(tag)
    return f"\n{indent}{md.htmlStash.store(html)}\n"


class _KeepCodeWhole(Postprocessor):
    """Mark the inline code that fits a phone's line, so that the styles can keep it unbroken."""

    def run(self, text: str) -> str:
        # Browsers do not break before a hyphen, so a Japanese list of flags would be one word.
        text = re.sub(r"(?<=[、。])(?=<code>-)", "<wbr>", text)
        return _SHORT_CODE.sub('<code class="course-whole">', text)


class _LabelCells(Treeprocessor):
    """Give each cell its column's heading, in a table that a phone must show row by row."""

    def run(self, root: Tree) -> None:
        for table in root.iter("table"):
            headings = [_plain(cell) for cell in table.iter("th")]
            rows = [row for row in table.iter("tr") if row.find("td") is not None]
            # Two columns have room to wrap. With more, a cell would get a word to a line.
            measure = _unbroken_width if len(headings) == 2 else lambda cell: _width(_plain(cell))
            columns = zip(*table.iter("tr"), strict=False)
            width = sum(max(map(measure, column)) for column in columns)
            if len(headings) in _STACKED_COLUMNS and width > _PHONE_WIDTH:
                table.set("data-stacks", "")
                for row in rows:
                    for cell, heading in zip(row, headings, strict=False):
                        cell.set("data-heading", heading)


def _plain(cell: Tree) -> str:
    return unescape(HTML_PLACEHOLDER_RE.sub("", "".join(cell.itertext()))).strip()


def _unbroken_width(cell: Tree) -> int:
    codes = [text for code in cell.iter("code") if len(text := _plain(code)) <= _SHORT_CODE_LENGTH]
    return max(map(_width, [*codes, *re.findall("[!-~]+", _plain(cell))]), default=0)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


class CourseMarkup(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_MakeSnippets(md), "course_snippets", 27)
        # After fenced code (25), which may show such a line, and before raw HTML (20).
        md.preprocessors.register(_KeepElements(md), "course_elements", 22)
        md.treeprocessors.register(_LabelCells(md), "course_cells", 15)  # after inline text (20)
        # Before what was set aside comes back (30): an element's JSON may hold HTML.
        md.postprocessors.register(_KeepCodeWhole(md), "course_short_code", 35)


EXTENSION = f"{__name__}:CourseMarkup"
