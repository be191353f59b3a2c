"""Exercises answered by typing. Every plausible reading is judged, and nothing is thrown away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import filterfalse
from typing import Any

from ..formula import (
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
)
from ..language import tr
from ..markup import escaped
from . import judging
from .base import Exercise
from .feedback import Feedback, ambiguous, undecided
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

    def judge(self, answer: Any, pick: int | None) -> Feedback:
        return self.settled(answer, pick)

    def settled(self, answer: Any, pick: int | None, free: str = "") -> Feedback:
        """The feedback that the readings agree on, or that on the one picked, or else a question.

        The indices in `free` may stand outside a sum.
        """
        try:
            found = self.readings(answer, free)
        except ShapeError as error:
            return self.misshapen(error, answer)
        outcomes = settle(found, partial(self.feedback_on, answer), lambda each: each.is_true)
        if len(outcomes) == 1:
            return outcomes[0][1]
        if pick is not None and pick in range(len(outcomes)):
            return outcomes[pick][1]
        return ambiguous(tr("No verdict yet."), [reading for reading, _ in outcomes])

    def feedback_on(self, answer: Any, reading: Reading) -> Feedback:
        """The mark of one reading, with how the answer was read."""
        try:
            feedback = self.mark(reading)
        except ShapeError as error:
            feedback = self.misshapen(error, answer)
        is_unexplained = feedback.status == "wrong" and not (feedback.slip or feedback.letters)
        if is_unexplained and self.route:
            written = [side for statement in reading.statements for side in statement.sides]
            if new := new_letters(written, [*self.route, *self.premises.hypotheses]):
                note = tr(
                    "{letter} has no meaning in this exercise. Write the line without it.",
                    letter=f"${latex(new[0])}$",
                )
                feedback = undecided(note)
        labels = [taken_as_name(escaped(s.label)) for s in reading.statements if s.label]
        assumed = [
            tr("{formula} was taken as an assumption.", formula=f"${statement.latex}$")
            for statement in filter(_is_proviso, reading.statements[1:])
        ]
        letters = (*reading.notes, *labels, *assumed, *feedback.letters)
        return replace(feedback, reading=reading.latex, letters=letters)

    def misshapen(self, error: ShapeError, answer: Any) -> Feedback:
        return judging.misshapen(error, answer, self.right_lines(), self.premises.names)


def new_letters(written: Sequence[Node], before: Sequence[Node]) -> list[Node]:
    """Those that the lines `before` do not have. Only their writer knows what they stand for."""
    known = symbols_in(before)
    return [letter for letter in symbols_in(written) if letter not in known]


def taken_as_name(label: str) -> str:
    return tr("{label} was taken as your name for what follows it.", label=label)


def _is_proviso(statement: Statement) -> bool:
    """Such as Σxᵢ² ≠ 0, or λ > 0 for a letter that is known to be positive."""
    is_positive = statement.signs == (">",) and "positive" in statement.sides[0].facts
    return (is_positive or statement.signs == ("≠",)) and constant(statement.sides[1]) == 0


def claims(reading: Reading) -> list[Statement]:
    """The statements, but for any proviso after the first."""
    return [reading.statements[0], *filterfalse(_is_proviso, reading.statements[1:])]
