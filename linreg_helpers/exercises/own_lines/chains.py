"""A derivation with no goal, as a run of chains.

A first line, a definition or a new derivative begins one, and so does setting a derivative to zero.
An equation that was given holds in all the chains after it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self, cast

from ... import symbols
from ...formula import (
    INDICES,
    SCALAR,
    Definition,
    FormulaError,
    Names,
    Node,
    Op,
    Reading,
    Statement,
    Undecided,
    UnknownName,
    defined,
    equation,
    is_zero,
    latex,
    readings,
)
from ...language import tr
from ..derivations import Derivation
from ..feedback import Feedback, Line, ambiguous
from ..premises import Premises
from ..reasoning import Reasoning
from ..typed import new_letters
from .supposing import DATA_LETTERS, Supposition, claims_an_identity, holds_at_the_fit, suppositions


@dataclass(frozen=True, kw_only=True)
class ChainLine(Line):
    reasoning: Reasoning  # of the chain that it is in
    loss: Node | None = None  # the last quantity that was defined


class Scratch(Derivation):
    def shown(self) -> Any:
        return []

    def is_goal(self, tree: Node) -> bool:
        return False

    def is_repeat(self, shown: str) -> bool:
        return False

    def context(self) -> list[Node]:
        return [line.tree for line in self.lines]

    def right_lines(self) -> list[Node]:
        return self.context()[-2:][::-1]

    def reset(self) -> None:
        with self._lock:
            self.lines.clear()

    @property
    def last(self) -> ChainLine | None:
        return cast(ChainLine, self.lines[-1]) if self.lines else None

    def premises_at(self, line: Line | None) -> Premises:
        return line.reasoning.premises if isinstance(line, ChainLine) else self.premises

    @property
    def names(self) -> Names:
        return self.premises_at(self.last).names

    def readings(self, answer: Any, free: str = "") -> list[Reading]:
        """An E that was never defined is the course's error."""
        with suppress(UnknownName):
            found = readings(answer, self.names, self.context(), free)
            if not any(map(_is_derivative_label, found[0].statements)):
                return found
        error = defined("E(w, b)", symbols.E, {})
        note = tr("$E$ was taken for the course's error.")
        found = readings(answer, error | self.names, self.context(), free)
        return [replace(reading, notes=(*reading.notes, note)) for reading in found]

    def suppositions(self, answer: Any) -> Iterator[Supposition]:
        return suppositions(answer, self.names, self.context())

    def judge(self, answer: Any, pick: int | None) -> Feedback:
        """Before a line is called wrong, the other things that it may be are tried."""
        feedback = super().judge(answer, None)
        if feedback.status == "ambiguous":
            return super().judge(answer, pick)
        if feedback.status != "wrong" or pick == 0:
            return feedback
        possible = list(self.suppositions(answer))
        if at_the_fit := next(filter(self._holds_at_the_fit, possible), None):
            note = tr(
                "This does not follow from the line before alone. It is true where the "
                "gradient of the error is zero, so it is taken as given."
            )
            return self.suppose(at_the_fit, note)
        for rivals, retold in self._retellings():
            if (rescued := retold._accepted(answer, None)) is not None:
                if pick != 1:
                    doubt = tr("This line follows from one reading of an earlier line.")
                    return ambiguous(doubt, rivals)
                self.lines[:] = retold.lines
                return rescued
        if possible and self.lines and not feedback.slip:
            for letter in new_letters(possible[-1].claims, self.context()):
                if letter.value not in DATA_LETTERS:
                    shown = f"${latex(letter)}$"
                    note = tr("{letter} is new here, so this may be a new equation.", letter=shown)
                    return Feedback("undecided", tr("No verdict yet."), (note,), feedback.reading)
        return feedback

    def suppose(self, given: Supposition, note: str = "") -> Feedback:
        """Begin anew from these equations, whatever came before."""
        line = self.last
        for claim in given.claims:
            line = _begun(claim, line, self.premises_at(line))
        assert line is not None
        self.lines.append(line := replace(line, typed=given.typed, reading=0))
        shown, letters = given.reading.latex, given.reading.notes
        notes = (note or _taken_as_given(shown),)
        return Feedback("accepted", tr("Starting point"), notes, shown, letters=letters, line=line)

    def _holds_at_the_fit(self, supposition: Supposition) -> bool:
        supposed = [line.tree for line in self.lines if line.is_supposed]
        loss = self.last.loss if self.last else None
        return holds_at_the_fit(supposition.claims, supposed, loss, self.names)

    def _accepted(self, answer: Any, pick: int | None) -> Feedback | None:
        """The feedback on an answer that follows as it stands, and is then added."""
        with suppress(FormulaError, Undecided):
            feedback = super().judge(answer, pick)
            return feedback if feedback.line else None
        return None

    def _retellings(self) -> Iterator[tuple[list[Reading], Self]]:
        """The same lines with one starting point read otherwise, if they then all follow."""
        for place, line in enumerate(self.lines):
            goes_on = place and self.premises_at(line) is self.premises_at(self.lines[place - 1])
            if goes_on or line.reading is not None:
                continue
            first, *others = self._before(place).readings(line.typed, INDICES)
            for other in others:
                retold, later = self._before(place), self.lines[place + 1 :]
                with suppress(FormulaError, Undecided):
                    if start := retold.mark(other).line:
                        retold.lines.append(replace(start, typed=line.typed, reading=1))
                        if all(retold._accepted(n.typed, n.reading) is not None for n in later):
                            yield [first, other], retold

    def _before(self, place: int) -> Self:
        earlier = replace(self)
        earlier.lines = self.lines[:place]
        return earlier

    def mark(self, reading: Reading) -> Feedback:
        feedback = super().mark(reading)
        if not (feedback.line and feedback.line.is_given):
            return feedback
        notes = (_taken_as_given(latex(feedback.line.tree)),) if feedback.line.is_supposed else ()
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
        elif not isinstance(line, ChainLine) or _is_new_derivative(first, line):
            is_given = first.bare.op != Op.DIFF and not _is_identity(sides[:2], premises)
            if is_given and claims_an_identity(*sides[:2]):
                claim = equation(*sides[:2])
                return Reasoning(premises, [first]).refusal(premises.holds(claim), first, claim)
            line = _begun(equation(*sides[:2]) if is_given else first, line, premises)
            sides = [first, *sides[2:]] if is_given else sides
        if line is not before and len(sides) == 1:
            return line
        if _sets_to_zero(sides, line):
            further = line.reasoning.carried(line, sides[:-1])
            if isinstance(further, Feedback):
                return further
            level = _begun(
                equation(line.reasoning.start, sides[-1]), further, self.premises_at(line)
            )
            return replace(level, tree=equation(*sides[-2:]))
        return line.reasoning.carried(line, sides)


def _taken_as_given(shown: str) -> str:
    return tr("{formula} is taken as given. It is not proved for all values.", formula=f"${shown}$")


def _is_identity(sides: Sequence[Node], premises: Premises) -> bool:
    return len(sides) == 1 or bool(premises.holds(equation(*sides)))


def _sets_to_zero(sides: Sequence[Node], line: ChainLine) -> bool:
    start, premises = line.reasoning.start, line.reasoning.premises
    return (
        start.bare.op == Op.DIFF and is_zero(sides[-1]) and not _is_identity(sides[-2:], premises)
    )


def _is_derivative_label(statement: Statement) -> bool:
    return "/" in statement.label or "∇" in statement.label


def _is_new_derivative(side: Node, line: ChainLine) -> bool:
    return side.bare.op == Op.DIFF and side.bare not in line.reasoning.start.walk()


def _begun(start: Node, before: Line | None, premises: Premises) -> ChainLine:
    if before and before.tree.op == Op.EQUATION:
        premises = replace(premises, hypotheses=(*premises.hypotheses, before.tree))
    needs = before.needs if before else ()
    loss = before.loss if isinstance(before, ChainLine) else None
    return ChainLine.first(start, needs=needs, reasoning=Reasoning(premises, [start]), loss=loss)


def scratch() -> Scratch:
    return Scratch(tr("Check your own lines"), "", "", "", "", [], Premises({}))
