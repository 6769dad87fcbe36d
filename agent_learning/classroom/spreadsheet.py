"""CSV that a spreadsheet opens as it was written."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

# What a number, a date or a time may hold besides digits: 21E0345, Mar 3, 1 PM, R6.4.1, 4月1日.
_PART_OF_A_VALUE = re.compile(
    r"""jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t(ember)?)?
    |oct(ober)?|nov(ember)?|dec(ember)?|(mon|tues|wednes|thurs|fri|satur|sun)day|[ap]m|[emtshrz]
    |(明治|大正|昭和|平成|令和|午前|午後|[元年月日時分秒円])+""",
    re.IGNORECASE | re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d_]+")


def to_csv_text(rows: Iterable[Sequence[str | int]]) -> str:
    """Without the byte order mark, Excel would misread UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)  # Some locales split at semicolons.
    writer.writerows(rows)
    return "\ufeff" + out.getvalue()


def as_text(cell: str) -> str:
    """An apostrophe keeps a cell from being read as a formula, a number, a date or an error."""
    plain = unicodedata.normalize("NFKC", cell).strip()
    is_value = any(map(str.isdigit, plain)) and all(
        map(_PART_OF_A_VALUE.fullmatch, _WORD.findall(plain))
    )
    is_formula = plain.startswith(("=", "+", "-", "@", "#"))
    return f"'{cell}" if is_value or is_formula or plain.lower() in ("true", "false") else cell
