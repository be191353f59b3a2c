"""What `minimise` accepts as a loss, and whether that loss is quadratic."""

from collections.abc import Sequence
from typing import Any

import sympy as sp
from sympy.matrices.expressions.matexpr import MatrixElement

from ...errors import InputError
from ...formula import read, to_sympy
from ...language import tr
from ...symbols import Rectangular
from ..lines import right_of
from ..moves.algebra import added, exact, expanded, number_and_matrices, terms

MOST_UNKNOWNS = 5


def checked_loss(loss: Any, unknowns: Sequence[Any]) -> sp.Expr:
    """The loss as SymPy holds it, with each decimal as the fraction that it spells."""
    if not isinstance(loss, sp.Expr):
        loss = to_sympy(right_of(read(loss)))
    if isinstance(loss, MatrixElement) and loss.parent.shape == (1, 1):
        loss = loss.parent
    if loss.is_Matrix and loss.shape != (1, 1):
        raise InputError(tr("A loss is one number, and this is a matrix."))
    are_symbols = all(isinstance(unknown, sp.Symbol | sp.MatrixSymbol) for unknown in unknowns)
    if not (unknowns and are_symbols and len(set(unknowns)) == len(unknowns)):
        raise InputError(tr("Name each unknown once, by its symbol, as in minimise(loss, w, b)."))
    most = 2 if loss.is_Matrix else MOST_UNKNOWNS
    if len(unknowns) > most:
        raise InputError(
            tr("That is more than {most} unknowns. Stack them into one column.", most=most)
        )
    for unknown in unknowns:
        if unknown not in loss.free_symbols:
            raise InputError(
                tr(
                    "The loss does not hold {unknown}. Give the very symbol that it was made with.",
                    unknown=unknown,
                )
            )
        if unknown.is_Matrix and not (loss.is_Matrix and unknown.cols == 1):
            raise InputError(
                tr("To find a column of unknowns, write the loss as a product of matrices.")
            )
    if any(part.indices[0] in loss.free_symbols for part in loss.atoms(sp.Indexed)):
        loose = {part for part in loss.free_symbols if isinstance(part, sp.Indexed)}
        if any(part.indices[0].is_Symbol for part in loose):
            raise InputError(tr("An index is left outside its sum. Add the terms up with Sum."))
    return exact(loss)


def degree(expr: sp.Basic, unknowns: Sequence[sp.Expr]) -> float:
    """As a polynomial in the unknowns. Anything else has an infinite degree."""
    if expr in unknowns or not expr.has(*unknowns):
        return int(expr in unknowns)
    if isinstance(expr, sp.Sum | sp.Transpose):
        return degree(expr.args[0], unknowns)
    if isinstance(expr, sp.Add | sp.Mul):
        return (max if expr.is_Add else sum)(degree(part, unknowns) for part in expr.args)
    if isinstance(expr, sp.Pow | sp.MatPow) and expr.exp.is_Integer and expr.exp > 0:
        return int(expr.exp) * degree(expr.base, unknowns)
    return float("inf")


def direction_for(loss: sp.Expr, unknowns: Sequence[sp.Expr]) -> tuple[sp.Symbol, list[sp.Expr]]:
    """A time t, and a step for each unknown, in letters that the loss does not use."""
    taken = {str(symbol) for symbol in loss.free_symbols}
    time = next(name for name in ("t", "s", "tau", "t_0") if name not in taken)
    letters = "" if unknowns[2:] else "vu" if loss.is_Matrix else "uv"
    spare = [name for name in (*letters, *(f"u_{k}" for k in range(1, 20))) if name not in taken]
    return sp.Symbol(time, real=True), [
        Rectangular(name, *unknown.shape) if unknown.is_Matrix else sp.Symbol(name, real=True)
        for name, unknown in zip(spare, unknowns, strict=False)
    ]


class OneByOne(sp.MatrixSymbol):
    """A number that takes its place in a product, so that the moves for columns apply to it."""

    def _eval_transpose(self) -> "OneByOne":
        return self


def in_columns(loss: sp.MatrixExpr, columns: dict[sp.Symbol, OneByOne]) -> sp.MatrixExpr:
    """The loss multiplied out, with each unknown number as a factor at one end of its term."""

    def moved(term: sp.MatrixExpr) -> sp.MatrixExpr:
        coefficient, matrices = number_and_matrices(term)
        matrices = [] if matrices == [sp.Identity(1)] and coefficient.has(*columns) else matrices
        known, unknown = coefficient.as_independent(*columns, as_Add=False)
        powers = unknown.as_powers_dict()
        ends = [columns[symbol] for symbol in columns for _ in range(powers.get(symbol, 0))]
        if ends[1:] or not (matrices and isinstance(matrices[-1], sp.MatrixSymbol)):
            return sp.MatMul(known, *ends[1:], *matrices, *ends[:1])
        return sp.MatMul(known, *ends, *matrices)

    return added(map(moved, terms(expanded(loss))), like=loss)
