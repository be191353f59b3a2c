"""A row of a board, and the two forms of a board that need no browser: LaTeX and Markdown."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from ..formula import Node
from ..language import FORMULA

MARGIN = 34  # letters in a line of the Markdown form's margin

Label = int | str | None


@dataclass(frozen=True)
class Row:
    """`left` and `right` are LaTeX, and the texts are Markdown with `$…$`."""

    left: str
    right: str  # with its equals sign
    reason: str = ""
    number: Label = None
    notes: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()  # those that arise in this row
    is_result: bool = False
    continues: bool = False  # it gives a new right side to the left side above it
    follows: bool = True  # it comes from the row above, so that what has changed can be marked
    tree: Node | None = None  # the whole line, if it may be tried on the blackboard numbers

    @property
    def shown_left(self) -> str:
        """A left side is repeated only on a result, and on a line that can be cited."""
        return "" if self.continues and not (self.is_result or self.number) else self.left


def as_latex(rows: Sequence[Row]) -> str:
    """For a document that uses amsmath and amssymb."""
    lines = [
        f"{row.shown_left} &{row.right} && {_as_text(' '.join([row.reason, *row.conditions]))}"
        + (rf" \tag{{{row.number}}}" if row.number else "")
        for row in rows
    ]
    return "\\begin{align*}\n" + " \\\\\n".join(lines) + "\n\\end{align*}"


def as_markdown(rows: Sequence[Row]) -> str:
    """One aligned formula."""
    lines = []
    for row in rows:
        texts = [row.reason, " · ".join(row.notes), *row.conditions]
        margin = r" \\ ".join(_as_text(line) for text in texts for line in _wrapped(text))
        label = rf"\text{{({row.number})}}" if row.number else ""
        aside = rf"{{\small \begin{{array}}{{l}} {margin} \end{{array}}}}" if margin else ""
        lines.append(f"{row.shown_left} &{row.right} && {label} && {aside}")
    return "$$\\begin{aligned}\n" + " \\\\[0.5em]\n".join(lines) + "\n\\end{aligned}$$"


def _wrapped(text: str) -> list[str]:
    """Lines that fit the margin. A formula is never cut, and a Chinese letter counts double."""
    formulas = iter(FORMULA.findall(text))
    width = MARGIN if max(text, default="") < "\u2e80" else MARGIN // 2
    lines = textwrap.wrap(FORMULA.sub("\ue000", text), width)
    return [re.sub("\ue000", lambda _: next(formulas), line) for line in lines]


def _as_text(text: str) -> str:
    """Markdown with `$…$`, for use inside a formula."""

    def words(part: str) -> str:
        plain = re.sub(r"[*`]", "", part)
        pieces = re.split(r"([\\{}$%&#_^~])", plain)
        names = {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim "}
        return "".join(
            names.get(piece, "\\" + piece) if place % 2 else rf"\text{{{piece}}}"
            for place, piece in enumerate(pieces)
            if piece
        )

    formulas = [rf"{{\textstyle {found.strip('$')}}}" for found in FORMULA.findall(text)]
    return "".join(
        words(part) + formula
        for part, formula in zip(FORMULA.split(text), [*formulas, ""], strict=True)
    )
