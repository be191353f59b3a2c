"""How a result reads: which digits to show, as plain text and as HTML."""

import html
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .solution import Solution

DIGITS = 6


@dataclass(frozen=True)
class Shown:
    """A fit's numbers as text."""

    w: tuple[str, ...]
    b: str
    mse: str


def shown(solution: Solution, mse: float, precision: float) -> Shown:
    """Six digits, or more if large terms cancel, as they do with timestamps.

    What is both within the rounding noise (`precision`, relative to the largest term) and
    invisible beside the spread of y is shown as 0.
    """
    w, b, spreads = solution.w, solution.b, solution.x_spreads
    with np.errstate(all="ignore"):
        largest = max(abs(solution.height), *(abs(w) * np.hypot(solution.centre, spreads)))
        spread = solution.y_spread or largest
        noise, invisible = precision * max(largest, spread), 1e-8 * spread
        reach = 1 + np.nansum(abs(solution.centre) / spreads)  # from the data back to x = 0
        w = np.where(abs(w) * spreads <= min(noise, invisible), 0, w)
        b = 0 if abs(b) <= min(noise * reach, invisible) else b
        mse = 0 if math.sqrt(mse) <= min(noise, invisible) else mse
        # Enough for four digits of y's spread or, if y is flat, for its whole part.
        needed = np.log10(largest / spread) + 4 if solution.y_spread else np.log10(largest)
    digits = int(np.clip(np.ceil(needed), DIGITS, 17))
    return Shown(tuple(number(weight, digits) for weight in w), number(b, digits), number(mse))


def number(value: float | Fraction, digits: int = DIGITS) -> str:
    if isinstance(value, Fraction):
        return str(value)
    if digits == 17 and float(f"{value:.15g}") == value:
        digits = 15  # 0.3, not 0.29999999999999999
    # Dropping the last bits first keeps them from deciding a tie such as 0.1015625.
    steady = float(f"{value:.{min(digits + 5, 17)}g}")
    return f"{steady + 0.0:.{digits}g}"


def equation(y_name: str, x_names: Sequence[str], weights: Sequence[str], b: str | None) -> str:
    terms = [f"{weight} · {name}" for weight, name in zip(weights, x_names, strict=True)]
    first, *rest = terms if b is None else [*terms, b]
    signed = [f" − {term[1:]}" if term[0] == "-" else f" + {term}" for term in rest]
    return f"{y_name} = {minus(first)}{''.join(signed)}"


def minus(text: str) -> str:
    return "−" + text[1:] if text[0] == "-" else text


def escaped(text: str) -> str:
    """MathJax looks for its delimiters inside one run of text, so each gets a run of its own."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


def card(heading: str, rows: Sequence[tuple[str, str]], notes: Sequence[str]) -> str:
    """A heading, a two-column table and notes. It sets no colours, so it suits any theme."""
    cells = "".join(
        f'<tr><td style="text-align: left; white-space: pre-wrap">{escaped(label)}</td>'
        f"<td>{escaped(minus(value))}</td></tr>"
        for label, value in rows
    )
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f'<p style="white-space: pre-wrap"><strong>{escaped(heading)}</strong></p>'
        f'<table style="margin-left: 0"><tbody>{cells}</tbody></table>'
        + "".join(f"<p>{escaped(note)}</p>" for note in notes)
        + "</div>"
    )
