"""A schema's `pattern`, searched for in a bounded number of steps.

`re` backtracks: `(a+)+$` takes it hours on forty letters, and only a clock could stop it. Here
each part of a pattern turns the set of places where it may start into the set where it may end,
so alternatives are followed together. `re` still says what one character or anchor matches.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, lru_cache

from agent_learning.messages import Refusal, quoted

MAX_LENGTH = 1_000
MAX_DEPTH = 16
# For each character of the text and of the pattern. Counted, so every machine stops alike.
MAX_STEPS_PER_CHARACTER = 50
# In one schema. `re` compiles a range such as [一-龯] by visiting each of its characters.
MAX_WIDE_RANGES = 32

_TOKEN = r"""(?xs)
    (?P<unsupported> \\[1-9] | \\z | \(\?P= )
  | (?P<flags> \(\?[aimsu]+\) )
  | (?P<open> \( (?: \?: | \?<?[=!] | \?P<\w+> | (?!\?) ) )
  | (?P<close> \) )
  | (?P<bar> \| )
  | (?P<repeat> (?: [*+?] | \{ (?: [0-9]+ | [0-9]*,[0-9]* ) \} ) [?+]? )
  | (?P<atom> \[ \^? \]? (?: \\. | [^\]\\] )* \]
      | \\ (?: x.. | u.{4} | U.{8} | N\{.*?\} | 0[0-7]{0,2} | . ) | [^(] )
  | (?P<other> .{1,3} )
"""


@dataclass(frozen=True)
class _Group:
    opening: str
    branches: list[list["_Part"]]

    @property
    def only_looks(self) -> bool:
        return self.opening.endswith(("=", "!"))

    @cached_property
    def width(self) -> int:
        """How many characters it spans. In a lookbehind, `re` allows only one answer."""
        return sum(map(_width, self.branches[0]))


@dataclass(frozen=True)
class _Repeat:
    part: "_Part"
    least: int
    most: int | None


_Part = re.Pattern[str] | _Group | _Repeat


@dataclass
class _Budget:
    steps: int


_shared: ContextVar[_Budget | None] = ContextVar("shared", default=None)


@contextmanager
def sharing(steps: int) -> Iterator[None]:
    """One budget for all the searches inside, since many that are each allowed still add up."""
    token = _shared.set(_Budget(steps))
    try:
        yield
    finally:
        _shared.reset(token)


def search(pattern: str, text: str) -> bool:
    """Whether `re.search` would find it, or a Refusal if that takes too many steps to tell."""
    return bool(_Search(pattern, text).ends(parse(pattern), set(range(len(text) + 1))))


def check_all(patterns: Iterable[str]) -> None:
    """Refuse a schema's patterns unless each can be used and together they compile quickly."""
    wide = 0
    for pattern in patterns:
        wide += len(re.findall(r"-(?:[^\0-\xff]|\\[^\0-\xff]|\\[uUN])", pattern))
        if wide > MAX_WIDE_RANGES:
            raise Refusal("schema.wide_ranges", limit=MAX_WIDE_RANGES)
        parse(pattern)


@lru_cache(maxsize=256)
def parse(pattern: str) -> _Group:
    """The pattern's parts, or a Refusal that says why it cannot be used."""
    if len(pattern) > MAX_LENGTH:
        raise Refusal("schema.pattern_too_big", length=MAX_LENGTH, depth=MAX_DEPTH)
    tokens = list(re.finditer(_TOKEN, pattern))
    depth = 0
    for token in tokens:
        kind = token.lastgroup
        possessive = kind == "repeat" and token[0][1:].endswith("+")
        if possessive or kind in ("unsupported", "other"):
            raise Refusal("schema.pattern_feature", pattern=quoted(pattern), part=quoted(token[0]))
        depth += (kind == "open") - (kind == "close")
        if depth > MAX_DEPTH:
            raise Refusal("schema.pattern_too_big", length=MAX_LENGTH, depth=MAX_DEPTH)
    try:
        flags = re.compile(pattern).flags
    except (re.error, OverflowError, ValueError) as error:
        place = (getattr(error, "pos", None) or 0) + 1
        raise Refusal("schema.bad_pattern", pattern=quoted(pattern), place=place) from None
    return _group("(", iter(tokens), flags)


def _group(opening: str, tokens: Iterator[re.Match[str]], flags: int) -> _Group:
    branches: list[list[_Part]] = [[]]
    for token in tokens:
        parts = branches[-1]
        match token.lastgroup:
            case "atom":
                parts.append(re.compile(token[0], flags))
            case "repeat":
                parts.append(_repeat(parts.pop(), token[0]))
            case "open":
                parts.append(_group(token[0], tokens, flags))
            case "bar":
                branches.append([])
            case "close":
                break
    return _Group(opening, branches)


def _repeat(part: _Part, sign: str) -> _Repeat:
    # A lazy repeat changes which match is found, and not whether there is one.
    counts = {"*": "0,", "+": "1,", "?": "0,1"}.get(sign[0], sign.strip("{}?")).split(",")
    return _Repeat(part, int(counts[0] or 0), int(counts[-1]) if counts[-1] else None)


class _Search:
    def __init__(self, pattern: str, text: str) -> None:
        self.pattern, self.text = pattern, text
        own = _Budget(MAX_STEPS_PER_CHARACTER * (len(text) + len(pattern) + 1))
        self.budgets = [own, shared] if (shared := _shared.get()) else [own]

    def ends(self, part: _Part, starts: set[int]) -> set[int]:
        """Every place at which `part` can end, if it begins at one of `starts`."""
        if not starts:
            return starts
        self._spend(len(starts))
        if isinstance(part, re.Pattern):
            return {found.end() for start in starts if (found := part.match(self.text, start))}
        if isinstance(part, _Repeat):
            return self._repeated(part, starts)
        if part.only_looks:
            wanted = part.opening.endswith("=")
            return {place for place in starts if self._sees(part, place) == wanted}
        return self._any_branch(part, starts)

    def _any_branch(self, group: _Group, starts: set[int]) -> set[int]:
        ends: set[int] = set()
        for branch in group.branches:
            places = starts
            for part in branch:
                places = self.ends(part, places)
            self._spend(len(places))
            ends |= places
        return ends

    def _repeated(self, repeat: _Repeat, places: set[int]) -> set[int]:
        ends: set[int] = set()
        count = 0
        while places:
            if count >= repeat.least:
                places = places - ends  # What was reached sooner has been followed already.
                ends |= places
            if count == repeat.most:
                break
            places, count = self.ends(repeat.part, places), count + 1
        return ends

    def _sees(self, look: _Group, place: int) -> bool:
        """Whether a lookahead matches from this place, or a lookbehind up to it."""
        if "<" not in look.opening:
            return bool(self._any_branch(look, {place}))
        return place in self._any_branch(look, {max(0, place - look.width)})

    def _spend(self, steps: int) -> None:
        for budget in self.budgets:
            budget.steps -= steps
            if budget.steps < 0:
                raise Refusal("schema.slow_pattern", pattern=quoted(self.pattern))


def _width(part: _Part) -> int:
    if isinstance(part, re.Pattern):
        return part.pattern not in ("^", "$", r"\A", r"\Z", r"\b", r"\B")
    if isinstance(part, _Repeat):
        return part.least * _width(part.part)
    return 0 if part.only_looks else part.width
