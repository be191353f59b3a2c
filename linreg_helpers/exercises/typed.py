"""Exercises answered by typing. Every plausible reading is judged, and nothing is thrown away."""

from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import Any

from ..language import tr
from ..markup import escaped
from ..proof import (
    FormulaError,
    Node,
    Reading,
    ShapeError,
    Statement,
    Undecided,
    constant,
    latex,
    readings,
    settle,
    symbols_in,
    which_one,
)
from . import judging
from .base import Exercise
from .feedback import Feedback, undecided
from .premises import Premises


@dataclass(eq=False, repr=False)
class Typed(Exercise):
    route: list[Node]  # the start, and any lines of its author's that follow from it
    premises: Premises

    def mark(self, reading: Reading) -> Feedback:
        """The feedback on one reading. This changes nothing."""
        raise NotImplementedError

    def right_lines(self) -> list[Node]:
        """The lines in which a slip may have been made."""
        return self.route

    def context(self) -> list[Node]:
        """The lines that give an answer's letters their roles."""
        return self.route

    def syntax(self) -> str:
        return judging.syntax_for(self.route)

    def readings(self, answer: Any, free: str = "") -> list[Reading]:
        if isinstance(answer, str) and not answer.strip():
            raise FormulaError(tr("The answer is empty. Type a formula first."))
        allowed = set(free).union(*(line.free for line in self.route))
        context = [*self.context(), *self.premises.hypotheses]
        return readings(answer, self.premises.names, context, allowed)

    def preview(self, text: str) -> str:
        try:
            return self.readings(text)[0].latex
        except ShapeError:
            return judging.sketched(text, self.premises.names, self.context())
        except (FormulaError, Undecided):
            return ""

    def judge(self, answer: Any, reading: int | None, free: str = "") -> Feedback:
        def marked(read: Reading) -> Feedback:
            try:
                feedback = self.mark(read)
            except ShapeError as error:
                feedback = self.misshapen(error, answer)
            is_unexplained = feedback.status == "wrong" and not (feedback.slip or feedback.letters)
            if is_unexplained and (stranger := self.stranger(read)):
                note = tr(
                    "{letter} has no meaning in this exercise. Write the line without it.",
                    letter=f"${latex(stranger)}$",
                )
                feedback = undecided(note)
            labels = [taken_as_name(escaped(s.label)) for s in read.statements if s.label]
            assumed = [
                tr("{formula} was taken as an assumption.", formula=f"${statement.latex}$")
                for statement in filter(_is_proviso, read.statements[1:])
            ]
            letters = (*read.notes, *labels, *assumed, *feedback.letters)
            return replace(feedback, reading=read.latex, letters=letters)

        try:
            found = self.readings(answer, free)
        except ShapeError as error:
            return self.misshapen(error, answer)
        outcomes = settle(found, marked, lambda feedback: feedback.is_true)
        if len(outcomes) == 1:
            return outcomes[0][1]
        if reading is not None and reading in range(len(outcomes)):
            return outcomes[reading][1]
        found = [read for read, _ in outcomes]
        headline = tr("No verdict yet.")
        shown = tuple(read.latex for read in found)
        return Feedback("ambiguous", headline, (which_one(found),), readings=shown)

    def stranger(self, reading: Reading) -> Node | None:
        """A letter that the exercise does not have. Only the writer knows what it stands for."""
        known = symbols_in([*self.route, *self.premises.hypotheses])
        written = symbols_in([side for each in reading.statements for side in each.sides])
        return next((s for s in written if s not in known), None) if self.route else None

    def misshapen(self, error: ShapeError, answer: Any) -> Feedback:
        return judging.misshapen(error, answer, self.right_lines(), self.premises.names)


def taken_as_name(label: str) -> str:
    return tr("{label} was taken as your name for what follows it.", label=label)


def equalities(statement: Statement) -> list[list[Node]]:
    """Each run of sides that equals signs join."""
    runs = [[statement.sides[0]]]
    for sign, side in zip(statement.signs, statement.sides[1:], strict=True):
        if sign == "=":
            runs[-1].append(side)
        else:
            runs.append([side])
    return runs


def _is_proviso(statement: Statement) -> bool:
    """Such as Σxᵢ² ≠ 0, or λ > 0 for a letter that is known to be positive."""
    is_positive = statement.signs == (">",) and "positive" in statement.sides[0].facts
    return (is_positive or statement.signs == ("≠",)) and constant(statement.sides[1]) == 0


def claims(reading: Reading) -> list[Statement]:
    """The statements, but for any proviso after the first."""
    return [reading.statements[0], *filterfalse(_is_proviso, reading.statements[1:])]
