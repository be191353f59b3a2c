"""What a single cell holds, judged by its spelling alone."""

import re
from functools import cache, lru_cache
from typing import NamedTuple


class FileRow(NamedTuple):
    """Stripped cells, and the number of their line or spreadsheet row, counted from 1."""

    line: int
    cells: list[str]
    quoted: bool = False  # Whether the line starts with a quotation mark.
    sums: bool = False  # Whether a formula here sums up other rows of its own column.

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


class Stored(str):
    """A number that a workbook stores as a number, so that its point is surely a decimal point."""


class Uncalculated(str):
    """A formula whose result the workbook does not hold."""


MISSING = frozenset(
    {"", "?", "??", "-", "--", "---", "—", "——", ".", "..", "...", "…", "/", "\\n"}
    | {"na", "n/a", "n.a.", "<na>", "nan", "-nan", "nat", "null", "none", "nil", "missing"}
    | {"unknown", "nd", "n.d.", "k.a.", "缺失", "缺", "缺考", "无", "空", "未知", "暂无"}
    | {"#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
    | {"*" * count for count in range(1, 13)}
)

# Not NFKC, which would turn 10² into 102.
_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    **dict.fromkeys(map(ord, "−–‐‑"), ord("-")),
    **dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), ord(" ")),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff"), None),
    ord("’"): ord("'"),
    ord("￥"): ord("¥"),
}

_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽₺₫฿₪]|USD|EUR|GBP|CHF|CNY|RMB|JPY|INR|CAD|AUD|Rs\.?|Fr\.|kr\.?"
# An exponent as Fortran or a book writes it. In "5 x10^9/L" it is a part of the unit.
_OTHER_EXPONENT = (
    r"[dD](?P<fortran>[-+]\d\d+)"
    r"| ?[×xX*·⋅] ?10(?P<power>\^[-+]?\d++|[⁺⁻]?[⁰¹²³⁴-⁹]++)(?!/)"
)
_POWER = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789", "^")
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<currency>{_CURRENCY}) *(?P<late_sign>[-+]?))?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)"
    rf"(?:[eE](?P<exponent>[-+]?\d+)|{_OTHER_EXPONENT})? *"
    r"(?P<unit>(?![²³¹⁰-⁹¼-¾⅐-⅞]|\W-?\d|[dD][-+]?\d)"
    r"(?:[^\W\d_]|[%‰°℃℉$€£¥₹₩₽₺₫฿₪㎀-㏟])"
    r"[^\s,;()]{0,15}(?: [^\W\d]+)?)?"
)
_BRACKETS = re.compile(r"^([^\d(+-]*)\(([^()+-]+)\)")
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|(?P<groups>[1-9]\d{{0,2}}([{group}' ])\d{{3}}(?:\2\d{{3}})*"
        rf"|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}))"  # Indian: 12,34,567
        rf"(?:{re.escape(mark)}\d*)?"
    )
    for mark, group in ((".", ","), (",", r"\."))
}
_TO_PYTHON = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


class Number(NamedTuple):
    """The value if the decimal mark is a point, and if it is a comma; None if it cannot be."""

    point: float | None
    comma: float | None
    unit: str
    bracketed: bool = False

    def value(self, mark: str | None) -> float | None:
        return self.comma if mark == "," else self.point


def unwrapped(cell: str) -> str:
    """Without the spaces around it, or the ="…" that keeps Excel from changing an export."""
    cell = cell.strip()
    is_wrapped = cell.startswith('="') and cell.find('"', 2) == len(cell) - 1
    return cell[2:-1].strip() if is_wrapped else cell


def plain(cell: str) -> str:
    """The cell with full-width characters, minus signs and special spaces in ASCII."""
    return cell if cell.isascii() else cell.translate(_ASCII).strip()


def is_missing(cell: str) -> bool:
    return plain(cell).lower() in MISSING


def _value(sign: str, parts: re.Match[str], mark: str) -> float | None:
    digits, exponent = parts["digits"], parts["exponent"] or parts["fortran"]
    match = _DIGITS[mark].fullmatch(digits)
    if not match or (match["groups"] and exponent):  # A program writes no marks for thousands.
        return None
    if match["groups"] or mark == ",":
        digits = digits.translate(_TO_PYTHON[mark])
    return float(f"{sign}{digits}e{exponent or (parts['power'] or '0').translate(_POWER)}")


@lru_cache(maxsize=4096, typed=True)
def as_number(cell: str) -> Number | None:
    text = plain(cell)
    if len(text) > 400:
        return None
    if text.isdecimal():
        return Number(float(text), float(text), "")
    bracketed = 0
    if "(" in text:
        text, bracketed = _BRACKETS.subn(r"\1\2", text)
    match = _NUMBER.fullmatch(text)
    if not match or (match["sign"] and match["late_sign"]):
        return None
    if match["fortran"] and match["digits"].isdecimal():  # "3D-10" is a label.
        return None
    sign = "-" if bracketed else match["sign"] or match["late_sign"] or ""
    point, comma = _value(sign, match, "."), _value(sign, match, ",")
    if point is None and comma is None:
        return None
    unit = " ".join(filter(None, match.group("currency", "unit")))
    return Number(point, point if isinstance(cell, Stored) else comma, unit, bool(bracketed))


_CLOCK = (
    r"(?P<hours>\d\d?):(?P<minutes>\d\d)(?::(?P<seconds>\d\d)(?:[.,](?P<fraction>\d+))?)?"
    r"(?: ?(?P<half>[ap]m))?"
)
_ZONE = r"(?P<zone>z|utc|gmt|[-+](?P<zone_hours>\d\d)(?::?(?P<zone_minutes>\d\d))?)"
_TIME = rf"(?:(?:t|,? +|(?<=日)){_CLOCK} ?{_ZONE}?)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_NAME = r"(?P<name>[^\W\d_]{3,10})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_DATES = [
    re.compile(_WEEKDAY + pattern + _TIME)
    for pattern in (
        r"(?P<year>\d{4})([-/.]) ?(?P<month>\d\d?)\2 ?(?P<day>\d\d?)",
        r"(?P<year>\d{4}) ?年 ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?[日号]?)?",
        r"(?P<first>\d\d?)([-/.]) ?(?P<second>\d\d?)\2 ?(?P<year>\d{4}|\d\d)",
        r"(?P<year>\d{4})[-/](?P<month>0?[1-9]|1[012])",
        r"(?P<month>\d\d?)[-/](?P<year>\d{4})",
        r"(?P<year>\d{4})[- ]?q(?P<quarter>[1-4])",
        r"q(?P<quarter>[1-4])[- ](?P<year>\d{4})",
        rf"{_DAY}(?: de | of |[-/ ])?{_NAME}(?: de |, |[-/ ])?(?P<year>\d{{4}}|\d\d)",
        rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ])(?P<year>\d{{4}}|\d\d)",
        rf"(?P<year>\d{{4}})[-/ ]{_NAME}(?:[-/ ]{_DAY})?",
        rf"{_NAME}[-/ ](?P<year>\d{{4}})",
    )
]


@cache
def months() -> dict[str, int]:
    from babel.dates import get_month_names

    return {"sept": 9, "mrz": 3} | {
        name.lower().rstrip("."): number
        for locale in ("de", "es", "fr", "it", "pt", "en")
        for names in (
            get_month_names("wide", locale=locale),
            get_month_names("abbreviated", locale=locale),
        )
        for number, name in names.items()
    }


def as_date(cell: str) -> re.Match[str] | None:
    """A date's parts. Day and month are called first and second where either could be which."""
    text = plain(cell).lower()
    for pattern in _DATES:
        match = pattern.fullmatch(text)
        if match and ("name" not in pattern.groupindex or match["name"] in months()):
            return match
    return None


@lru_cache(maxsize=4096, typed=True)
def kind(cell: str) -> str:
    """One of "missing", "date", "number", "time" and "word"."""
    if is_missing(cell):
        return "missing"
    if as_date(cell):
        return "date"
    if isinstance(cell, Uncalculated) or as_number(cell):
        return "number"
    return "time" if re.fullmatch(_CLOCK, plain(cell).lower()) else "word"


def is_value(cell: str) -> bool:
    return kind(cell) not in ("missing", "word")


def is_word(cell: str) -> bool:
    return kind(cell) == "word"


def holds_data(row: FileRow) -> bool:
    """Whether the row has enough values to be a sample."""
    return sum(map(is_value, row.cells)) >= 2
