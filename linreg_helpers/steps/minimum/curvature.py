"""Which way a quadratic loss curves, and whether it has one minimum, many or none."""

from collections.abc import Sequence
from itertools import combinations
from math import prod

import sympy as sp
from sympy.polys.matrices import DomainMatrix

from ...formula import read
from .. import moves
from ..moves.algebra import (
    added,
    chained,
    each,
    expanded,
    factorised,
    number_and_matrices,
    sealed,
    terms,
)


def evident_sign(expr: sp.Expr) -> int:
    """1 if the way it is written shows that it is never negative, −1 if never positive, else 0."""
    if isinstance(expr, sp.Sum):
        return evident_sign(expr.function)
    if expr.is_Add:
        signs = set(map(evident_sign, expr.args))
        return signs.pop() if len(signs) == 1 else 0
    if isinstance(expr, sp.MatrixExpr):
        return _sign_of_product(expr)
    if expr.is_Mul:
        return prod(map(evident_sign, expr.args))
    if expr.is_Pow and expr.exp.is_Integer:
        return 1 if expr.exp.is_even else evident_sign(expr.base)
    return 1 if expr.is_nonnegative else -1 if expr.is_nonpositive else 0


def _sign_of_product(product: sp.MatrixExpr) -> int:
    """A row times its own column is a sum of squares, also with positive weights between them."""
    if product.is_ZeroMatrix:
        return 1
    coefficient, parts = number_and_matrices(product)
    half = len(parts) // 2
    row, column = (
        expanded(chained(part, 1)) for part in (parts[:half], parts[len(parts) - half :])
    )
    weighs = all(map(_is_positive_diagonal, parts[half : len(parts) - half]))
    return evident_sign(coefficient) if half and weighs and expanded(row.T) == column else 0


def _is_positive_diagonal(matrix: sp.MatrixExpr) -> bool:
    return {"positive", "diagonal"} <= read(matrix).facts


def curvature(loss: sp.Expr, direction: dict[sp.Expr, sp.Expr]) -> sp.Expr:
    """The second derivative along a direction, as a sum of squares where it is one."""
    if loss.is_Matrix:
        return added((_curved(term, direction) for term in terms(loss)), like=loss)
    t = sp.Dummy(real=True)
    bent = loss.xreplace({at: at + t * way for at, way in direction.items()}).diff(t).diff(t)

    def squares(total: sp.Sum) -> sp.Expr:
        parts = [factorised(part) for part in terms(total.function)]
        whole = parts if evident_sign(sp.Add(*parts)) else [factorised(total.function)]
        return sp.Add(*(sp.Sum(part, *total.limits) for part in whole))

    written = moves.constants_out(each(sp.Sum, squares, bent))
    tidy = sp.Add(*map(factorised, terms(written)))
    joined = moves.constants_out(moves.factorise(moves.join_sums(expanded(written))))
    return next(filter(evident_sign, (tidy, factorised(written), joined)), tidy)


def _curved(term: sp.MatrixExpr, direction: dict[sp.Expr, sp.Expr]) -> sp.MatrixExpr:
    """Twice the product with the direction in place of the unknowns, if two factors hold them."""
    coefficient, parts = number_and_matrices(term)
    moving = [part for part in parts if part.has(*direction)]
    if len(moving) < 2:
        opens = any(part.is_Add for part in moving) and term.expand() != term
        return curvature(expanded(term), direction) if opens else sp.ZeroMatrix(1, 1)

    def linear(part: sp.MatrixExpr) -> sp.MatrixExpr:
        kept = (term for term in terms(expanded(part)) if term.has(*direction))
        return added(kept, like=part).xreplace(direction)

    return 2 * coefficient * sp.MatMul(*(linear(p) if p in moving else p for p in parts)).doit()


class System:
    """Linear equations in the unknowns, as `matrix * unknowns = right`."""

    def __init__(self, zeros: Sequence[sp.Expr], unknowns: Sequence[sp.Symbol]) -> None:
        """`zeros` holds the expressions that are set to zero."""
        column = sp.ImmutableMatrix(zeros)
        self.matrix = column.jacobian(unknowns)
        self.right = -column.xreplace(dict.fromkeys(unknowns, sp.S.Zero))

    def minors(self) -> dict[tuple[int, ...], sp.Expr]:
        """The determinants that decide the curvature, by the unknowns that each is about."""
        places = range(self.matrix.rows)
        chosen = (part for size in places for part in combinations(places, size + 1))
        return {part: factorised(determinant(self.matrix[part, part])) for part in chosen}

    def has_solutions(self) -> bool:
        extended = self.matrix.row_join(self.right)
        return _rank(extended) == _rank(self.matrix)

    def solution(self) -> list[sp.Expr]:
        """By Cramer's rule."""
        matrix, whole = self.matrix, determinant(self.matrix)
        return [
            determinant(matrix[:, :k].row_join(self.right).row_join(matrix[:, k + 1 :])) / whole
            for k in range(matrix.cols)
        ]


def determinant(matrix: sp.Matrix) -> sp.Expr:
    def exact(plain: sp.Matrix) -> sp.Expr:
        table = DomainMatrix.from_Matrix(plain)
        return table.domain.to_sympy(table.det())

    return sealed(exact, matrix)


def _rank(matrix: sp.Matrix) -> int:
    return sealed(lambda plain: sp.S(len(DomainMatrix.from_Matrix(plain).rref_den()[2])), matrix)
