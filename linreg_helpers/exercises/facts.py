"""What an equation says of one letter: a hypothesis to substitute, or a result that was found."""

from collections.abc import Iterator, Sequence

import sympy as sp

from ..formula import Node, Op, symbols_in
from ..formula.variables import DATA
from ..steps.moves.algebra import sealed
from ..steps.moves.summation import taken_apart
from .reasoning import has_derivative
from .steering.offers import Fact, letters_in
from .steering.translation import Translation


def solved_form(line: Node, unknowns: Sequence[Node]) -> Iterator[Fact]:
    """What the equation gives for an unknown that stands alone, or for a column of unknowns."""
    sides = line.args if line.op == Op.EQUATION and not has_derivative(line) else ()
    for alone, value in zip(sides, sides[::-1], strict=True):
        letters = alone.bare.args if alone.bare.op == Op.MATRIX else (alone.bare,)
        if all(letter in unknowns and letter not in value.walk() for letter in letters):
            yield from (Fact(letter, value, line) for letter in letters)
            return


def triangular(results: Sequence[Fact]) -> dict[Node, Fact]:
    """The latest result for each unknown, leaving out any that would go round in a circle.

    Such results are independent. So when every unknown has one, they are the solution.
    """
    kept: dict[Node, Fact] = {}

    def depends(value: Node, unknown: Node) -> bool:
        letters = symbols_in([value])
        return unknown in letters or any(
            depends(kept[s].new, unknown) for s in letters if s in kept
        )

    for result in results:
        if not depends(result.new, result.old):
            kept[result.old] = result
    for result in reversed(results):  # a later result may have broken the circle
        if result.old not in kept and not depends(result.new, result.old):
            kept[result.old] = result
    return kept


def eliminated_by(hypothesis: Node, unknowns: Sequence[Node]) -> Node | None:
    """The letter that a hypothesis is solved for, or the only one that it ties to an unknown."""
    others = [s for s in symbols_in([hypothesis]) if s not in unknowns and s.value not in DATA]
    if result := next(solved_form(hypothesis, others), None):
        return result.old
    letters = [letter for letter in letters_in(hypothesis) if letter in others]
    is_tied = any(unknown in hypothesis.walk() for unknown in unknowns)
    return letters[0] if is_tied and len(letters) == 1 else None


def as_fact(
    hypothesis: Node, label: str, unknowns: Sequence[Node], translation: Translation
) -> Fact:
    """The hypothesis as a substitution: for the letter that it eliminates, or for its left side."""
    letter = eliminated_by(hypothesis, unknowns)
    if result := next(solved_form(hypothesis, [letter] if letter else unknowns), None):
        return result._replace(number=label)
    if letter and not translation.has_matrices and not has_derivative(hypothesis):
        left, right = translation.sympy(hypothesis).args
        zero, symbol = taken_apart(left - right), translation.sympy(letter)
        factor = sealed(lambda expr: expr.diff(symbol), zero)
        if factor != 0 and not factor.has(symbol):
            value = -zero.xreplace({symbol: sp.S.Zero}) / factor
            return Fact(letter, translation.tree(value, hypothesis), hypothesis, label)
    return Fact(hypothesis.args[0], hypothesis.args[1], hypothesis, label)
