"""What a student is told about one answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Literal

from ..formula import FormulaError, Reading, which_one
from ..language import tr
from .line import Line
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
    letters: tuple[str, ...] = ()  # what the answer's letters were taken for
    line: Line | None = field(default=None, compare=False)  # what it adds to a derivation

    def __bool__(self) -> bool:
        return self.status == "right"

    @property
    def is_true(self) -> bool:
        return self.status in ("right", "accepted", "unfinished")

    def __repr__(self) -> str:
        return f"{SIGNS.get(self.status, '?')} {self.headline}"

    def _repr_markdown_(self) -> str:
        formula = rf"$\displaystyle {self.reading}$"
        reading = tr("Read as: {formula}", formula=formula) if self.reading else ""
        return "\n\n".join(
            filter(None, [reading, " ".join(self.letters), f"**{self!r}**", *self.notes])
        )


def pointed_at(error: FormulaError) -> str:
    """The message, and under it the typed text as a code block, where no markup is obeyed."""
    return f"{escape(error.message, quote=False)}\n\n{error.pointer}".rstrip()


def unreadable(error: FormulaError) -> Feedback:
    return Feedback("unreadable", tr("This could not be read."), (pointed_at(error),))


def unfinished(lack: str) -> Feedback:
    return Feedback("unfinished", tr("True, but not finished."), (lack,))


def ambiguous(headline: str, rivals: Sequence[Reading]) -> Feedback:
    shown = tuple(rival.latex for rival in rivals)
    return Feedback("ambiguous", headline, (which_one(rivals),), readings=shown)


def undecided(obstacle: str) -> Feedback:
    advice = tr("This does not count as wrong. Check it, or write it more simply.")
    notes = (escape(obstacle, quote=False), advice)
    return Feedback("undecided", tr("Undecided: neither proved nor refuted."), notes)
