"""Long division of polynomials, and splitting them into factors."""

from collections import Counter
from fractions import Fraction

import sympy
from sympy.polys.rings import ring

from .polynomials import Poly, monomial
from .workspace import spend

MAX_TERMS = 40
MAX_VARIABLES = 7
MAX_DEGREE = 8


def divided(top: Poly, bottom: Poly, exactly: bool = False) -> tuple[Poly, Poly]:
    """Quotient and remainder. With `exactly`, it stops at the first remainder."""
    result, remainder, lead = Poly(), Poly(), bottom.lead
    lowest = min((power for _, power in top), default=0) - min(power for _, power in bottom)
    while top and not (exactly and remainder):
        term = top.lead
        rest = Counter(term[0])
        rest.subtract(lead[0])
        if min(rest.values(), default=0) < 0 or term[1] - lead[1] < lowest:
            remainder[term] = top[term]
            top -= Poly({term: top[term]})
        else:
            part = monomial(rest.elements(), top[term] / bottom[lead], term[1] - lead[1])
            result.update(part)
            top -= part * bottom
    return result, remainder


def quotient(top: Poly, bottom: Poly) -> Poly | None:
    """top / bottom, if that leaves no remainder."""
    result, remainder = divided(top, bottom, exactly=True)
    return None if remainder else result


def without(poly: Poly, *factors: Poly) -> Poly:
    """Divided by each factor as often as it goes."""
    for factor in factors:
        while not factor.is_unit and (smaller := quotient(poly, factor)):
            poly = smaller
    return poly


def factors_of(poly: Poly) -> list[Poly]:
    """Their product is the polynomial, up to a number and a power of m. It must not be zero.

    Any splitting keeps the value, so large ones are left whole.
    """
    common = poly.common_clusters
    rest = divided(poly, monomial(common))[0] if common else poly
    singles = [monomial([cluster]) for cluster in common]
    if rest.is_unit:
        return singles
    variables = sorted(rest.clusters)
    degree = max(len(clusters) for clusters, _ in rest)
    is_large = len(rest) > MAX_TERMS or len(variables) > MAX_VARIABLES or degree > MAX_DEGREE
    if is_large or any(sum(clusters.count(v) for clusters, _ in rest) == 1 for v in variables):
        return [*singles, rest]  # what is linear in a variable of one term only has no factors
    spend(len(rest) * degree * 2 ** len(variables) // 4)
    lowest = min(power for _, power in rest)
    written = {
        (power - lowest, *map(clusters.count, variables)): sympy.QQ(c.numerator, c.denominator)
        for (clusters, power), c in rest.items()
    }
    polynomials = ring([f"v{k}" for k in range(len(variables) + 1)], sympy.QQ)[0]
    for factor, times in polynomials.from_dict(written).factor_list()[1]:
        found = Poly()
        for (power, *counts), c in factor.items():
            clusters = [v for v, count in zip(variables, counts, strict=True) for _ in range(count)]
            found.update(monomial(clusters, Fraction(int(c.numerator), int(c.denominator)), power))
        singles += [] if found.is_unit else [found] * times
    return singles
