"""The `calc` tool: exact arithmetic by a small parser. A model's text never reaches `eval`."""

import math
import operator
import re
from collections import deque
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction

MAX_LENGTH = 500
MAX_DEPTH = 32
MAX_DIGITS = 1000
DECIMALS = 12

# Not NFKC, which would turn 3² into 32.
PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "×✕x·÷−–ー[]［］", "****/---()()"
)
TOKEN = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+|\*\*|//|\S", re.ASCII)
# A remainder is written 7 % 3, 7%3 or 7 % -3. Read as one, the 15% in "15% + 30" gives a wrong sum.
PERCENT = re.compile(r"%(?! ?-?[\d(.])|(?<! )%[-( ]", re.ASCII)
OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
}
USAGE = "calc takes only numbers, + - * / ** and brackets, like (2 + 3) * 4"
TOO_LARGE = f"the result would need more than {MAX_DIGITS} digits"


class CalcError(Exception):
    """Its text becomes the observation."""


def calc(expression: str) -> str:
    """Return the value as text, or a line that starts with `Error:`."""
    if len(expression) > MAX_LENGTH:
        return f"Error: the expression is longer than {MAX_LENGTH} characters."
    plain = " ".join(expression.translate(PLAIN).split()).strip("`").rstrip("=? ")
    if PERCENT.search(plain):
        return "Error: % gives the remainder of a division. Write 15% as (15 / 100)."
    tokens = deque(TOKEN.findall(plain))
    try:
        value = _sum(tokens, 0)
        if tokens:
            raise CalcError(USAGE)
    except ZeroDivisionError:
        return "Error: division by zero."
    except CalcError as error:
        return f"Error: {error}."
    return _written(value)


def _sum(tokens: deque[str], depth: int) -> Fraction:
    value = _product(tokens, depth)
    while sign := _take(tokens, "+", "-"):
        value = _bounded(OPERATIONS[sign](value, _product(tokens, depth)))
    return value


def _product(tokens: deque[str], depth: int) -> Fraction:
    value = _factor(tokens, depth)
    while sign := _take(tokens, "*", "/", "//", "%"):
        value = _bounded(OPERATIONS[sign](value, _factor(tokens, depth)))
    return value


def _factor(tokens: deque[str], depth: int) -> Fraction:
    if depth > MAX_DEPTH:
        raise CalcError(f"the expression is nested more than {MAX_DEPTH} deep")
    if sign := _take(tokens, "+", "-"):
        value = _factor(tokens, depth + 1)
        return -value if sign == "-" else value
    if _take(tokens, "("):
        value = _sum(tokens, depth + 1)
        if not _take(tokens, ")"):
            raise CalcError(USAGE)
    elif tokens and tokens[0][-1] in "0123456789":
        value = Fraction(tokens.popleft().replace(",", ""))
    else:
        raise CalcError(USAGE)
    return _power(value, _factor(tokens, depth + 1)) if _take(tokens, "**", "^") else value


def _take(tokens: deque[str], *wanted: str) -> str | None:
    return tokens.popleft() if tokens and tokens[0] in wanted else None


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    # Estimate the size first: working out 9**9**9 would take gigabytes and hours.
    digits = math.log10(max(abs(base.numerator), base.denominator))
    if abs(exponent) * Fraction(digits) > MAX_DIGITS:
        raise CalcError(TOO_LARGE)
    if exponent.denominator == 1:
        return _bounded(base**exponent.numerator)
    if base < 0:
        raise CalcError("the result is not a real number")
    if base == 0 and exponent < 0:
        raise ZeroDivisionError
    # Decimal, unlike float, gives the same digits on every platform.
    root = Context(prec=40).power(_decimal(base, 40), _decimal(exponent, 40))
    return _bounded(Fraction(root))


def _bounded(value: Fraction | int) -> Fraction:
    if max(abs(value.numerator), value.denominator) >= 10**MAX_DIGITS:
        raise CalcError(TOO_LARGE)
    return Fraction(value)


def _decimal(value: Fraction, digits: int) -> Decimal:
    return Context(prec=digits).divide(Decimal(value.numerator), Decimal(value.denominator))


def _written(value: Fraction) -> str:
    text = format(_decimal(value, len(str(abs(int(value)))) + DECIMALS), "f")
    return text.rstrip("0").rstrip(".") if "." in text else text
