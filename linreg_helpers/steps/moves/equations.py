"""Moves that solve an equation."""

from typing import Any

import sympy as sp

from ...formula import StepError
from ...language import tr
from ...symbols import i
from ..move import equal, equation_move, expression_move, move
from .algebra import (
    added,
    chained,
    each,
    exact,
    expanded,
    factors,
    negated,
    number_and_matrices,
    terms,
)


@expression_move
def set_to_zero(line: sp.Expr) -> sp.Eq:
    """Set it to zero."""
    return equal(line, sp.S.Zero)


@equation_move
def divide_by(line: sp.Eq, divisor: sp.Expr) -> sp.Eq:
    """Divide both sides by {divisor}."""
    divisor = exact(sp.sympify(divisor, strict=True))
    if divisor == 0:
        raise StepError(tr("Nothing can be divided by zero."))
    return equal(*(added((t / divisor for t in terms(side)), like=side) for side in line.args))


@equation_move
def move_across(line: sp.Eq, *unknowns: sp.Expr) -> sp.Eq:
    """Bring the terms with {unknowns} to the left, and the others to the right."""
    if line.lhs.is_Matrix != line.rhs.is_Matrix:  # such as a gradient that is yet to be worked out
        return line
    parts = terms(expanded(line.lhs - line.rhs))
    left = added((term for term in parts if term.has(*unknowns)), like=line.lhs)
    right = added((-term for term in parts if not term.has(*unknowns)), like=line.lhs)
    if all(number_and_matrices(term)[0].could_extract_minus_sign() for term in terms(left)):
        left, right = negated(left), negated(right)
    return equal(left, right) if left.has(*unknowns) else line


@equation_move
def isolate(line: sp.Eq, unknown: sp.Symbol) -> sp.Eq:
    """Divide both sides by the coefficient of {unknown}."""
    multiplier, rest = line.lhs.as_independent(unknown, as_Add=False)
    return equal(unknown, line.rhs / multiplier) if rest == unknown else line


@equation_move
def multiply_by_inverse(line: sp.Eq) -> sp.Eq:
    """Multiply both sides on the left by the inverse."""
    if not (line.lhs.is_Matrix and line.lhs.is_MatMul):
        return line
    coefficient, [*matrices, unknown] = number_and_matrices(line.lhs)
    is_square = chained(matrices, unknown.rows).rows == unknown.rows
    if not (is_square and isinstance(unknown, sp.MatrixSymbol | sp.MatrixBase)):
        return line
    inverse = [sp.Inverse(chained(matrices, unknown.rows))] if matrices else []
    return equal(unknown, sp.MatMul(1 / coefficient, *inverse, line.rhs))


@equation_move
def transpose_both_sides(line: sp.Eq) -> sp.Eq:
    """Transpose both sides, which reverses each product."""
    return equal(line.lhs.T, line.rhs.T) if line.lhs.is_Matrix else line


@move
def substitute(line: sp.Expr, *steps: Any) -> sp.Expr:
    """Substitute {steps}."""
    for step in steps:
        old, new = step.sides
        if old.is_Matrix:
            line = _in_products(line, {old.T: new.T, old: new})
            line = sp.S.Zero if line == sp.ZeroMatrix(1, 1) else line
        else:
            is_entry = i in old.free_symbols  # which `subs` would not touch inside a sum
            line = line.xreplace({old: new}) if is_entry else line.subs(old, new)
    return each(sp.Sum, lambda total: total.doit() if total.function == 0 else total, line)


def _in_products(line: sp.Basic, changes: dict[sp.MatrixExpr, sp.MatrixExpr]) -> sp.Basic:
    """SymPy's `subs` does not find a run of matrices inside a longer product."""
    if line in changes or line.is_Atom or isinstance(line, sp.MatrixSymbol):
        return changes.get(line, line)
    parts = list(line.args)
    for old, new in reversed(changes.items()) if isinstance(line, sp.MatMul) else ():
        run = list(factors(old))
        for start in range(len(parts)):
            if parts[start : start + len(run)] == run:
                product = sp.MatMul(*parts[:start], new, *parts[start + len(run) :])
                return product.doit() if new.is_ZeroMatrix or new.is_MatMul else product
    parts = [_in_products(part, changes) for part in parts]
    return added(parts, like=line) if isinstance(line, sp.MatAdd) else line.func(*parts)
