"""Splits a polynomial into factors. Any splitting keeps the value, so large ones are left whole."""

from fractions import Fraction

import sympy
from sympy.polys.rings import ring

from .sum_polynomials import Algebra, Poly, clusters_in, common_clusters, is_unit, monomial

MAX_TERMS = 40
MAX_VARIABLES = 7
MAX_DEGREE = 8


def factors_of(algebra: Algebra, poly: Poly) -> list[Poly]:
    """Their product is the polynomial, up to a number and a power of m. It must not be zero."""
    common = common_clusters(poly)
    rest = algebra.divided(poly, monomial(common))[0] if common else poly
    singles = [monomial([cluster]) for cluster in common]
    if is_unit(rest):
        return singles
    variables = sorted(clusters_in(rest))
    degree = max(len(clusters) for clusters, _ in rest)
    is_large = len(rest) > MAX_TERMS or len(variables) > MAX_VARIABLES or degree > MAX_DEGREE
    if is_large or any(sum(clusters.count(v) for clusters, _ in rest) == 1 for v in variables):
        return [*singles, rest]  # what is linear in a variable of one term only has no factors
    algebra.budget.spend(len(rest) * degree * 2 ** len(variables) // 4)
    lowest = min(power for _, power in rest)
    written = {
        (power - lowest, *map(clusters.count, variables)): sympy.QQ(c.numerator, c.denominator)
        for (clusters, power), c in rest.items()
    }
    polynomials = ring([f"v{k}" for k in range(len(variables) + 1)], sympy.QQ)[0]
    for factor, times in polynomials.from_dict(written).factor_list()[1]:
        found: Poly = {}
        for (power, *counts), c in factor.items():
            clusters = [v for v, count in zip(variables, counts, strict=True) for _ in range(count)]
            found |= monomial(clusters, Fraction(int(c.numerator), int(c.denominator)), power)
        singles += [] if is_unit(found) else [found] * times
    return singles
