"""Numbers as people read them, and users' text exactly as they typed it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape

UP = 1 + 2**-52  # takes a tie away from zero, as at school
GAP = "\N{NARROW NO-BREAK SPACE}"  # groups digits; many readers take a comma for a decimal mark
UNIT = re.compile(
    r"[(（]((?:[nµμmckMG]?(?:g|m|s|L|N|Pa|J|W|V|A|K|Hz|Ω|mol)|°C|°F|min|h)[²³]?)[)）]$"
)


def format_number(value: float | Fraction, digits: int = 6) -> str:
    """A number as it could be typed again: −0.5, 1234568, 1.5e-7 or 2/3.

    It has `digits` significant digits, but a whole part below 10⁹ keeps all of its own.
    `live/browser/numbers.js` writes the same in the browser, and likewise for `readable_number`.
    """
    if isinstance(value, Fraction):
        text = str(value)
    elif 10**digits <= abs(value) < 1e9:
        text = f"{value * UP:.0f}"
    else:
        if digits > 15 and float(f"{value:.15g}") == value:
            digits = 15  # 0.3, not 0.29999999999999999
        if digits < 12:  # Its last bits must not decide a tie such as 0.1015625.
            value = float(f"{value:.{digits + 5}g}") * UP
        text = re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{digits}g}")
    return re.sub("^-", "−", text)


def readable_number(value: float | Fraction, digits: int = 4, unit: str = "") -> str:
    """A number as it is printed in a book: 0.05556, 1 284 061 g² or 4.37 × 10⁻¹⁰⁷."""
    if not (isinstance(value, Fraction) or math.isfinite(value)):
        return "?"
    lead, _, power = format_number(value, digits).partition("e")
    return with_unit(power_of_ten(grouped(lead), int(power)) if power else grouped(lead), unit)


def grouped(text: str) -> str:
    """Each whole part of five digits or more, in groups of three."""
    return re.sub(r"(?<![.\d])\d{5,}", lambda whole: f"{int(whole[0]):,}".replace(",", GAP), text)


def power_of_ten(lead: str, power: int) -> str:
    factor = lead.removesuffix("1") if lead in ("1", "−1") else f"{lead}{GAP}×{GAP}"
    return f"{factor}10{raised(power)}"


def raised(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


@dataclass(frozen=True)
class Units:
    """Those of y, of a slope and of a squared residual. Each is "" where it is not known."""

    y: str
    slope: str
    loss: str

    @staticmethod
    def of(x_name: str, y_name: str) -> "Units":
        """From names that end in the symbol of a unit, as "body mass (g)" does."""
        x, y = (found[1] if (found := UNIT.search(name)) else "" for name in (x_name, y_name))
        square = f"({y})²" if y.endswith(("²", "³")) else f"{y}²"
        return Units(y, f"{y}/{x}" if x and y and x != y else "", square if y else "")


def with_unit(text: str, unit: str) -> str:
    return f"{text}\N{NO-BREAK SPACE}{unit}" if unit else text


def labelled(name: str, unit: str) -> str:
    """The label of an axis, a slider or a row: slope w (g/mm)."""
    return f"{name} ({unit})" if unit else name


def escaped(text: str) -> str:
    """`text` as the content of an element, in HTML or Markdown, where none of it is obeyed.

    Punctuation would be a tag, emphasis or a link. MathJax looks for its delimiters inside one run
    of text, so each `$` and each backslash also sits in an element of its own.
    """

    def literal(mark: re.Match[str]) -> str:
        entity = escape(mark[0]) if mark[0] in "<>&" else f"&#{ord(mark[0])};"
        return f"<span>{entity}</span>" if mark[0] in "$\\" else entity

    return re.sub(r"[!-/:-@\[-`{-~\r\n]", literal, text)


def card(heading: str, rows: Sequence[Sequence[str]], notes: Sequence[str]) -> str:
    """A heading, a table of labelled rows, and notes. It sets no colours, to suit any theme."""
    cells = "".join(
        f'<tr><td style="text-align: left; white-space: pre-wrap">{escaped(label)}</td>'
        + "".join(f"<td>{escaped(value)}</td>" for value in values)
        + "</tr>"
        for label, *values in rows
    )
    return (
        f'<div><p style="white-space: pre-wrap"><strong>{escaped(heading)}</strong></p>'
        f'<table style="margin-left: 0"><tbody>{cells}</tbody></table>'
        + "".join(f"<p>{escaped(note)}</p>" for note in notes)
        + "</div>"
    )
