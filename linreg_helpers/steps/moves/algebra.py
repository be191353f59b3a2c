"""SymPy's algebra, held back so that it changes only what a move asks it to."""

from collections.abc import Callable, Iterable

import sympy as sp

from ...symbols import x, y

terms, factors = sp.Add.make_args, sp.Mul.make_args


class Bracket(sp.UnevaluatedExpr):
    """A factor such as (−xᵢ), whose sign stays where it arose."""

    is_commutative = True


def opened(expr: sp.Basic) -> sp.Basic:
    return expr.xreplace({bracket: bracket.args[0] for bracket in expr.atoms(Bracket)})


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


def expanded(expr: sp.Expr) -> sp.Expr:
    """Every bracket multiplied out, except inside a sum or a divisor."""
    if expr.is_Matrix:
        matrix = expr.doit().expand().doit()
        is_number = isinstance(matrix, sp.MatrixBase) and matrix.shape == (1, 1)
        return matrix[0] if is_number else matrix
    expr = opened(expr)
    divisors = [part for part in expr.atoms(sp.Pow) if part.exp.is_negative and part.base.is_Add]
    return sealed(sp.expand, expr, {*divisors, *expr.atoms(sp.Sum, sp.Function)})


def factorised(expr: sp.Expr) -> sp.Expr:
    """As a product, with yᵢ or else xᵢ leading each bracket: −(yᵢ − b) xᵢ and not xᵢ (b − yᵢ)."""
    product = sp.S.One
    for factor in factors(sealed(sp.factor, opened(expr))):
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
