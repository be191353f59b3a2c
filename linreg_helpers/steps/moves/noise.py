"""Moves for expectations and variances. Whatever holds no ε is taken to be fixed."""

import sympy as sp

from ...symbols import Expect, Var, epsilon
from ..move import move
from .algebra import each


@move
def expectation_inside(line: sp.Expr) -> sp.Expr:
    """The expectation of a sum is the sum of the expectations. A constant factor comes out."""

    def mean(part: sp.Expr) -> sp.Expr:
        fixed, random = part.as_independent(epsilon, as_Add=False)
        if random.is_Add:
            return fixed * sp.Add(*map(mean, random.args))
        if isinstance(random, sp.Sum):
            return fixed * sp.Sum(mean(random.function), *random.limits)
        return fixed * Expect(random) if random.has(epsilon) else part

    return each(Expect, lambda whole: mean(whole.args[0]), line)


@move
def variance_inside(line: sp.Expr) -> sp.Expr:
    """Variances of uncorrelated terms add. A constant drops out, and a factor is squared."""

    def variance(part: sp.Expr) -> sp.Expr:
        shifted = part.as_independent(epsilon, as_Add=True)[1]
        fixed, random = shifted.as_independent(epsilon, as_Add=False)
        if isinstance(random, sp.Sum):
            return fixed**2 * sp.Sum(variance(random.function), *random.limits)
        return fixed**2 * Var(random) if random.has(epsilon) else sp.S.Zero

    return each(Var, lambda whole: variance(whole.args[0]), line)
