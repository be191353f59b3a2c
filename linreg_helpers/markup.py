"""Numbers as people read them, and users' text exactly as they typed it."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from html import escape

UP = 1 + 2**-52  # takes a tie away from zero, as at school
GAP = "\N{NARROW NO-BREAK SPACE}"  # groups digits; many readers take a comma for a decimal mark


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
    text = re.sub(r"(?<![.\d])\d{5,}", lambda whole: f"{int(whole[0]):,}".replace(",", GAP), lead)
    if power:
        text = re.sub(f"^(−?)1{GAP}×{GAP}", r"\1", f"{text}{GAP}×{GAP}10{raised(power)}")
    return with_unit(text, unit)


def with_unit(text: str, unit: str) -> str:
    return f"{text}\N{NO-BREAK SPACE}{unit}" if unit else text


def raised(whole: str) -> str:
    """A whole number as an exponent: ⁻¹²."""
    return whole.translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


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
