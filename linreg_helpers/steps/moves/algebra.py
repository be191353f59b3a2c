"""SymPy's algebra, held back so that it changes only what a move asks it to."""

from collections.abc import Callable, Iterable
from math import comb, prod

import sympy as sp

from ...formula import LimitError
from ...language import tr
from ...symbols import x, y

MOST_TERMS = 1000  # of a product that is multiplied out, before like terms are collected

terms, factors = sp.Add.make_args, sp.Mul.make_args


class Bracket(sp.UnevaluatedExpr):
    """A factor such as (−xᵢ), whose sign stays where it arose."""

    is_commutative = True


def opened(expr: sp.Basic) -> sp.Basic:
    return expr.xreplace({bracket: bracket.args[0] for bracket in expr.atoms(Bracket)})


def exact(expr: sp.Basic) -> sp.Basic:
    """With each float as the decimal that it spells, so that no move rounds."""
    return expr.xreplace({part: sp.Rational(str(part)) for part in expr.atoms(sp.Float)})


def each(kind: type, change: Callable[[sp.Expr], sp.Expr], expr: sp.Expr) -> sp.Expr:
    """Change each part of this kind, the innermost first."""
    return expr.replace(lambda part: isinstance(part, kind), change)


def sealed(
    change: Callable[[sp.Expr], sp.Expr], expr: sp.Expr, parts: Iterable[sp.Expr] | None = None
) -> sp.Expr:
    """Change an expression while each of `parts`, or else each sum and function, is one symbol."""
    parts = expr.atoms(sp.Sum, sp.Function) if parts is None else parts
    seals = {part: sp.Dummy() for part in sp.ordered(parts)}
    return change(expr.xreplace(seals)).xreplace({seal: part for part, seal in seals.items()})


def within_limit(expr: sp.Expr) -> sp.Expr:
    """Refuses what SymPy would take too long to multiply out."""
    if any(_count_of_terms(part) > MOST_TERMS for part in sp.postorder_traversal(expr)):
        raise LimitError(
            tr(
                "Multiplied out, this would have more than {limit} terms. Work on a part of it.",
                limit=MOST_TERMS,
            )
        )
    return expr


def _count_of_terms(expr: sp.Basic) -> int:
    if isinstance(expr, sp.Add | sp.Mul):
        return (sum if isinstance(expr, sp.Add) else prod)(map(_count_of_terms, expr.args))
    if isinstance(expr, sp.Transpose):
        return _count_of_terms(expr.arg)
    if isinstance(expr, sp.Pow | sp.MatPow) and expr.exp.is_Rational:
        inside, power = _count_of_terms(expr.base), min(int(abs(expr.exp)), MOST_TERMS)
        return inside**power if expr.is_Matrix else comb(inside + power - 1, power)
    return 1


def expanded(expr: sp.Expr) -> sp.Expr:
    """Every bracket multiplied out, except inside a sum or a divisor."""
    if expr.is_Matrix:
        matrix = within_limit(expr).doit().expand().doit()
        is_number = isinstance(matrix, sp.MatrixBase) and matrix.shape == (1, 1)
        return matrix[0] if is_number else matrix
    expr = opened(expr)
    divisors = [part for part in expr.atoms(sp.Pow) if part.exp.is_negative and part.base.is_Add]
    return sealed(
        lambda plain: sp.expand(within_limit(plain)),
        expr,
        {*divisors, *expr.atoms(sp.Sum, sp.Function)},
    )


def factorised(expr: sp.Expr) -> sp.Expr:
    """As a product, with yᵢ or else xᵢ leading each bracket: −(yᵢ − b) xᵢ and not xᵢ (b − yᵢ)."""
    product = sp.S.One
    for factor in factors(sealed(lambda plain: sp.factor(within_limit(plain)), opened(expr))):
        base, power = factor.as_base_exp()
        if base.is_Add and power.is_Integer and _leader(base).could_extract_minus_sign():
            factor = (-1) ** power * negated(base) ** power
        product *= factor
    return product


def _leader(bracket: sp.Add) -> sp.Expr:
    return max(bracket.as_ordered_terms(), key=lambda term: (term.has(y), term.has(x)))


def negated(expr: sp.Expr) -> sp.Expr:
    return added((-term for term in terms(expr)), like=expr)


def added(parts: Iterable[sp.Expr], like: sp.Expr) -> sp.Expr:
    """The total of `parts`, which have the shape of `like`. Matrices are not merged."""
    parts = list(parts)
    if not like.is_Matrix:
        return sp.Add(*parts)
    parts = [part for part in parts if not part.is_ZeroMatrix] or [sp.ZeroMatrix(*like.shape)]
    return sp.MatAdd(*parts) if parts[1:] else parts[0]


def number_and_matrices(term: sp.MatrixExpr) -> tuple[sp.Expr, list[sp.MatrixExpr]]:
    matrices, numbers = sp.sift(factors(term), lambda part: part.is_Matrix, binary=True)
    return sp.Mul(*numbers), matrices


def chained(matrices: list[sp.MatrixExpr], size: sp.Expr) -> sp.MatrixExpr:
    """Their product, in this order. The product of none is the identity."""
    return sp.MatMul(*matrices) if matrices[1:] else (*matrices, sp.Identity(size))[0]
