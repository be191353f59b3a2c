"""A derivation with no goal, as a run of chains.

A first line, a definition or a new derivative begins one, and so does setting a derivative to zero.
An equation that was given holds in all the chains after it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ... import symbols
from ...language import tr
from ...proof import (
    SCALAR,
    Definition,
    FormulaError,
    Node,
    Op,
    Reading,
    Statement,
    Undecided,
    UnknownName,
    defined,
    equation,
    latex,
    readings,
    which_one,
)
from ..derivations import Derivation
from ..feedback import Feedback, Line
from ..premises import Premises
from ..reasoning import Reasoning, is_zero
from ..slips import INDICES
from .supposing import Equations, as_equations, claims_an_identity, holds_at_the_fit


@dataclass(frozen=True, kw_only=True)
class Place(Line):
    reasoning: Reasoning  # of the chain that the line is in
    loss: Node | None = None  # the last quantity that was defined


class Scratch(Derivation):
    def shown(self) -> Any:
        return []

    def is_goal(self, tree: Node) -> bool:
        return False

    def is_work(self, tree: Node) -> bool:
        return False

    def is_repeat(self, shown: str) -> bool:
        return False

    def context(self) -> list[Node]:
        return [line.tree for line in self.lines]

    def right_lines(self) -> list[Node]:
        return self.context()[:-3:-1]

    def reset(self) -> None:
        with self._lock:
            self.lines.clear()

    @property
    def last(self) -> Line | None:
        return self.lines[-1] if self.lines else None

    @property
    def loss(self) -> Node | None:
        return self.last.loss if isinstance(self.last, Place) else None

    def premises_at(self, line: Line | None) -> Premises:
        return line.reasoning.premises if isinstance(line, Place) else self.premises

    def readings(self, answer: Any, free: str = "") -> list[Reading]:
        """An E that was never defined is the course's error."""
        names = self.premises_at(self.last).names
        with suppress(UnknownName):
            found = readings(answer, names, self.context(), free)
            if not any(map(_is_derivative_label, found[0].statements)):
                return found
        error = defined("E(w, b)", symbols.E, {})
        note = tr("$E$ was taken for the course's error.")
        found = readings(answer, error | names, self.context(), free)
        return [replace(reading, notes=(*reading.notes, note)) for reading in found]

    def judge(self, answer: Any, reading: int | None, free: str = "") -> Feedback:
        """Before a line is called wrong, the other things that it may be are tried."""
        feedback = super().judge(answer, None, free)
        if feedback.status == "ambiguous":
            return super().judge(answer, reading, free)
        if feedback.status != "wrong" or reading == 0:
            return feedback
        equations, names = self.as_equations(answer), self.premises_at(self.last).names
        for each in equations:
            if holds_at_the_fit(each.claims, self.lines, self.loss, names):
                note = tr(
                    "This does not follow from the line before alone. It is true where the "
                    "gradient of the error is zero, so it is taken as given."
                )
                return self.assume(each, note)
        for rivals, retold in self._retellings():
            if (rescued := retold._goes_on(answer, None)) is not None:
                if reading == 1:
                    self.lines[:] = retold.lines
                    return rescued
                doubt = tr("This line follows from one reading of an earlier line.")
                shown = tuple(rival.latex for rival in rivals)
                return Feedback("ambiguous", doubt, (which_one(rivals),), readings=shown)
        if equations and not feedback.slip and (letter := equations[-1].new_letter(self.context())):
            note = tr("{letter} is new here, so this may be a new equation.", letter=f"${letter}$")
            return Feedback("undecided", tr("No verdict yet."), (note,), feedback.reading)
        return feedback

    def as_equations(self, answer: Any) -> list[Equations]:
        return as_equations(answer, self.premises_at(self.last).names, self.context())

    def assume(self, given: Equations, note: str = "") -> Feedback:
        """Begin anew from these equations, whatever came before."""
        line = self.last
        for claim in given.claims:
            line = _begun(claim, line, self.premises_at(line))
        assert line is not None
        self.lines.append(line := replace(line, typed=given.typed, reading=0))
        told = (note or _taken_as_given(given.reading.latex),), given.reading.latex
        return Feedback(
            "accepted", tr("Starting point"), *told, letters=given.reading.notes, line=line
        )

    def _goes_on(self, answer: Any, reading: int | None) -> Feedback | None:
        with suppress(FormulaError, Undecided):
            feedback = super().judge(answer, reading)
            return feedback if feedback.line else None
        return None

    def _retellings(self) -> Iterator[tuple[list[Reading], "Scratch"]]:
        """The same lines with one starting point read otherwise, if they then all follow."""
        for place, line in enumerate(self.lines):
            if place and self.premises_at(line) is self.premises_at(self.lines[place - 1]):
                continue
            retold = replace(self)
            retold.lines = self.lines[:place]
            first, *others = retold.readings(line.typed, INDICES)
            for other in others if line.reading is None else ():
                retold.lines = self.lines[:place]
                with suppress(FormulaError, Undecided):
                    if start := retold.mark(other).line:
                        retold.lines.append(replace(start, typed=line.typed, reading=1))
                        later = self.lines[place + 1 :]
                        if all(
                            retold._goes_on(each.typed, each.reading) is not None for each in later
                        ):
                            yield [first, other], retold

    def mark(self, reading: Reading) -> Feedback:
        feedback = super().mark(reading)
        if not (feedback.line and feedback.line.is_given):
            return feedback
        tree = feedback.line.tree
        notes = (_taken_as_given(latex(tree)),) if tree.op == Op.EQUATION else ()
        return replace(feedback, headline=tr("Starting point"), notes=notes)

    def carried(self, line: Line | None, statement: Statement) -> Line | Feedback:
        if _is_derivative_label(statement):
            raise FormulaError(tr("First say what is differentiated, as in J = sum((y_i - b)^2)."))
        sides = [line.left, *statement.sides] if line and statement.continues else statement.sides
        first, premises, before = sides[0], self.premises_at(line), line
        if statement.label:
            meaning = first if "(" in statement.label else Definition(first)
            names = premises.names | defined(statement.label, meaning, premises.names)
            line = _begun(first, line, replace(premises, names=names))
            line = replace(line, loss=first) if first.shape == SCALAR else line
        elif not isinstance(line, Place) or _is_new_derivative(first, line):
            is_given = first.bare.op != Op.DIFF and not _is_identity(sides[:2], premises)
            if is_given and claims_an_identity(*sides[:2]):
                claim = equation(*sides[:2])
                return Reasoning(premises, first, []).refusal(premises.holds(claim), first, claim)
            line = _begun(equation(*sides[:2]) if is_given else first, line, premises)
            sides = [first, *sides[2:]] if is_given else sides
        if line is not before and len(sides) == 1:
            return line
        if _sets_to_zero(sides, line):
            further = line.reasoning.carried(line, sides[:-1], self.is_work)
            if isinstance(further, Feedback):
                return further
            level = _begun(
                equation(line.reasoning.start, sides[-1]), further, self.premises_at(line)
            )
            return replace(level, tree=equation(*sides[-2:]))
        return line.reasoning.carried(line, sides, self.is_work)


def _taken_as_given(shown: str) -> str:
    return tr("{formula} is taken as given. It is not proved for all values.", formula=f"${shown}$")


def _is_identity(sides: Sequence[Node], premises: Premises) -> bool:
    return len(sides) == 1 or bool(premises.holds(equation(*sides)))


def _sets_to_zero(sides: Sequence[Node], line: Place) -> bool:
    start, premises = line.reasoning.start, line.reasoning.premises
    return (
        start.bare.op == Op.DIFF and is_zero(sides[-1]) and not _is_identity(sides[-2:], premises)
    )


def _is_derivative_label(statement: Statement) -> bool:
    return "/" in statement.label or "∇" in statement.label


def _is_new_derivative(side: Node, line: Place) -> bool:
    return side.bare.op == Op.DIFF and side.bare not in line.reasoning.start.walk()


def _begun(start: Node, before: Line | None, premises: Premises) -> Place:
    if before and before.tree.op == Op.EQUATION:
        premises = replace(premises, hypotheses=(*premises.hypotheses, before.tree))
    needs = before.needs if before else ()
    loss = before.loss if isinstance(before, Place) else None
    return Place.first(start, needs=needs, reasoning=Reasoning(premises, start, [start]), loss=loss)


def scratch(names: Any = None, using: Any = ()) -> Scratch:
    return Scratch(tr("Check your own lines"), "", "", "", "", [], Premises.of(names, using))
