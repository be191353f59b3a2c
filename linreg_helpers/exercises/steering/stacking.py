"""Three or more linear equations are solved together, as one matrix equation."""

from collections.abc import Iterator, Sequence

import sympy as sp

from ...formula import Node, Op, build, equation
from ...formula.tree import inverse_of
from ...language import tr
from ...steps import moves
from ...steps.minimum.curvature import System
from ...steps.moves.algebra import expanded
from ...steps.moves.summation import taken_apart
from .offers import Offer
from .translation import Translation


def stack(equations: Sequence[Node], unknowns: Sequence[Node], translation: Translation) -> Offer:
    def carry_out() -> Node:
        sides = (translation.sympy(line).args for line in equations)
        zeros = [expanded(taken_apart(left - right)) for left, right in sides]
        symbols = [translation.sympy(unknown) for unknown in unknowns]
        rows = [
            -z if z.coeff(s).could_extract_minus_sign() else z
            for z, s in zip(zeros, symbols, strict=True)
        ]
        system = System(rows, symbols)
        parts = (system.matrix, sp.ImmutableMatrix(symbols), system.right)
        matrix, column, right = (translation.tree(part, equations[0]) for part in parts)
        return equation(build(Op.MUL, matrix, column), right)

    why = tr("With three or more unknowns, that is shorter than substituting.")
    reason = tr("Write the equations as one matrix equation.")
    return Offer("stack", tr("Stack the equations"), why, reason, carry_out, cited=tuple(equations))


def is_stacked(line: Node) -> bool:
    return line.op == Op.EQUATION and any(part.op == Op.MATRIX for part in line.shown())


def for_stacked(line: Node) -> Iterator[Offer]:
    left, right = line.args
    if left.op == Op.MUL and left.args[0].shape[0] == left.args[0].shape[1]:
        matrix, column = left.args
        solved = equation(column, build(Op.MUL, inverse_of(matrix), right))
        why = tr("One cannot divide by a matrix, but its inverse undoes it.")
        name, reason = tr("Multiply by the inverse"), moves.multiply_by_inverse.reason
        yield Offer("invert", name, why, reason, lambda: solved)
