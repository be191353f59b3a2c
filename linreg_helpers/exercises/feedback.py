"""What a student is told about one answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal, Self

from ..formula import FormulaError, Node, Op, Reading, latex, which_one
from ..language import tr
from ..proof import Condition, condition_text
from .slips import Slip

Status = Literal["right", "accepted", "unfinished", "wrong", "ambiguous", "undecided", "unreadable"]
SIGNS = {"right": "✓", "accepted": "✓", "unfinished": "→", "wrong": "✗"}


@dataclass(frozen=True)
class Line:
    """A line of a derivation. `check(typed, reading)` adds it again; the start was not typed."""

    tree: Node  # where the derivation now stands, which a side calculation leaves as it was
    latex: str
    left: Node  # what a next line that begins with "=" continues
    needs: tuple[Condition, ...] = ()  # with those of the lines before
    worked: bool = False  # whether there has been a real step, here or before
    is_given: bool = False
    typed: str = ""
    reading: int | None = None

    @classmethod
    def first(cls, start: Node, **more: Any) -> Self:
        left = start.args[0] if start.op == Op.EQUATION else start
        return cls(start, latex(start), left, is_given=True, **more)

    @property
    def is_supposed(self) -> bool:
        """Whether it is an equation that was taken as given, and not proved."""
        return self.is_given and self.tree.op == Op.EQUATION

    @property
    def note(self) -> str:
        """Its status and conditions, in Markdown."""
        status = tr("Starting point") if self.is_given else f"✓ {tr('Proved')}"
        return " · ".join([status, *map(condition_text, self.needs)])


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
