"""Exercises answered by typing. Every plausible reading is judged, and nothing is thrown away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import filterfalse
from typing import Any

from ..formula import (
    SCALAR,
    FormulaError,
    Node,
    Op,
    Reading,
    ShapeError,
    Statement,
    Undecided,
    constant,
    readings,
    settle,
    symbols_in,
)
from ..language import tr
from . import judging
from .base import Exercise
from .feedback import Feedback, ambiguous, undecided
from .labels import Labels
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

    def labels(self) -> Labels:
        return Labels(self.premises.names, [*self.context(), *self.premises.hypotheses])

    def syntax(self) -> str:
        return judging.syntax_for(self.route)

    def readings(self, answer: Any, free: str = "") -> list[Reading]:
        if isinstance(answer, str) and not answer.strip():
            raise FormulaError(tr("The answer is empty. Type a formula first."))
        allowed = set(free).union(*(line.free for line in self.route))
        labels = self.labels()
        return labels.readings(lambda names: readings(answer, names, labels.lines, allowed))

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
        rivals = [reading for reading, _ in outcomes]
        if len({reading.latex for reading in rivals}) < len(rivals):
            rivals = [*map(_in_own_letters, rivals)]
        return ambiguous(tr("No verdict yet."), rivals)

    def feedback_on(self, answer: Any, reading: Reading) -> Feedback:
        """The mark of one reading, with how the answer was read."""
        unnamed, labels, unchecked = self.labels().apart(reading)
        doubt = ""
        try:
            feedback = self.mark(unnamed)
        except ShapeError as error:
            feedback = self.misshapen(error, answer)
            doubt = error.message if reading.notes else ""  # a letter's shape was only a guess
        if feedback.status in ("right", "accepted") and unchecked:
            feedback = judging.unchecked_name(unchecked)
        elif feedback.status == "wrong" and not feedback.slip and self.route:
            written = [side for statement in unnamed.statements for side in statement.sides]
            if new := new_letters(written, self.labels().lines):
                feedback = judging.meaningless(new[0])
            elif doubt:
                feedback = undecided(doubt)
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


def _in_own_letters(reading: Reading) -> Reading:
    """With the exercise's letters for the writer's, where only their meanings differ."""

    def respelled(node: Node) -> Node:
        is_letter = node.op in (Op.SYMBOL, Op.SIZE) and node.shape == SCALAR
        return replace(node, label="") if is_letter else node.with_args(*map(respelled, node.args))

    statements = (replace(s, sides=tuple(map(respelled, s.sides))) for s in reading.statements)
    return replace(reading, statements=tuple(statements))


def _is_proviso(statement: Statement) -> bool:
    """Such as Σxᵢ² ≠ 0, or λ > 0 for a letter that is known to be positive."""
    is_positive = statement.signs == (">",) and "positive" in statement.sides[0].facts
    return (is_positive or statement.signs == ("≠",)) and constant(statement.sides[1]) == 0


def claims(reading: Reading) -> list[Statement]:
    """The statements, but for any proviso after the first."""
    return [reading.statements[0], *filterfalse(_is_proviso, reading.statements[1:])]
