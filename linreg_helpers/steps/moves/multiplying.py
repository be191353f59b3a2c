"""Moves that open brackets and make them."""

import sympy as sp

from ..move import move
from .algebra import added, chained, each, expanded, factorised, factors, number_and_matrices, terms


@move
def multiply_out(line: sp.Expr) -> sp.Expr:
    """Multiply out."""
    return each(sp.Sum, lambda s: sp.Sum(expanded(s.function), *s.limits), expanded(line))


@move
def factorise(line: sp.Expr) -> sp.Expr:
    """Factorise inside the sum."""
    return each(sp.Sum, lambda s: sp.Sum(factorised(s.function), *s.limits), line)


@move
def gather(line: sp.Expr, *unknowns: sp.Expr) -> sp.Expr:
    """Collect the terms with {unknowns}."""
    if line.is_Matrix:
        return _gathered_matrices(line, unknowns[0])

    def groups(expr: sp.Expr) -> dict[sp.Expr, sp.Expr]:
        found: dict[sp.Expr, sp.Expr] = {}
        for term in terms(expanded(expr)):
            known, unknown = term.as_independent(*unknowns, as_Add=False)
            found[unknown] = found.get(unknown, 0) + known
        return found

    def inside(total: sp.Sum) -> sp.Expr:
        parts = (unknown * factorised(known) for unknown, known in groups(total.function).items())
        return sp.Sum(sp.Add(*parts), *total.limits) if total.has(*unknowns) else total

    if any(total.has(*unknowns) for total in line.atoms(sp.Sum)):
        return each(sp.Sum, inside, line)
    if not line.has(*unknowns):
        return line
    return sp.Add(*(unknown * known for unknown, known in groups(line).items()))


def _gathered_matrices(line: sp.MatrixExpr, z: sp.MatrixExpr) -> sp.MatrixExpr:
    with_z, others = sp.sift(terms(expanded(line)), lambda t: factors(t)[-1] == z, binary=True)
    if len(with_z) < 2:
        return line
    parts = (number_and_matrices(term) for term in with_z)
    bracket = sp.MatAdd(*(times * chained(matrices[:-1], z.rows) for times, matrices in parts))
    return added([sp.MatMul(bracket, z), *others], like=line)


@move
def transpose_products(line: sp.Expr) -> sp.Expr:
    """Work out the transpose. Transposing a product reverses the order of its factors."""
    return each(sp.Transpose, lambda transposed: transposed.arg.doit().T, line)


@move
def take_out_left(line: sp.MatrixExpr, factor: sp.MatrixExpr) -> sp.MatrixExpr:
    """Take {factor} out on the left."""
    if not line.is_Matrix:
        return line
    common, left = number_and_matrices(factor)
    inside, others = [], []
    for term in terms(expanded(line)):
        coefficient, matrices = number_and_matrices(term)
        if matrices[: len(left)] == left:
            inside.append(coefficient / common * chained(matrices[len(left) :], line.cols))
        else:
            others.append(term)
    if len(inside) < 2:
        return line
    return added([sp.MatMul(*factors(factor), sp.MatAdd(*inside)), *others], like=line)
