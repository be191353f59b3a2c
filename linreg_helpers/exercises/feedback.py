"""What a student is told about one answer."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from ..language import tr
from ..proof import FormulaError
from .slips import Slip

Status = Literal["right", "accepted", "unfinished", "wrong", "ambiguous", "undecided", "unreadable"]
SIGNS = {"right": "✓", "accepted": "✓", "unfinished": "→", "wrong": "✗"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """An "accepted" line carries a derivation on. An "unfinished" one lacks the form asked for."""

    status: Status
    headline: str
    notes: tuple[str, ...] = ()  # paragraphs of Markdown
    reading: str = ""  # how the answer was read, in LaTeX
    slip: Slip | None = None
    readings: tuple[str, ...] = ()  # in LaTeX: those to pick from, if it is ambiguous

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{SIGNS.get(self.status, '?')} {self.headline}"

    def _repr_markdown_(self) -> str:
        formula = rf"$\displaystyle {self.reading}$"
        reading = tr("Read as: {formula}", formula=formula) if self.reading else ""
        return "\n\n".join(filter(None, [reading, f"**{self!r}**", *self.notes]))


def pointed_at(error: FormulaError) -> str:
    """The message, and under it the typed text as a code block, where no markup is obeyed."""
    return f"{escape(error.message, quote=False)}\n\n{error.pointer}".rstrip()


def unreadable(error: FormulaError) -> Feedback:
    return Feedback("unreadable", tr("This could not be read."), (pointed_at(error),))


def undecided(obstacle: str, reading: str = "") -> Feedback:
    advice = tr("This does not count as wrong. Check it, or write it more simply.")
    notes = (escape(obstacle, quote=False), advice)
    return Feedback("undecided", tr("Undecided: neither proved nor refuted."), notes, reading)
