"""Division: reciprocals, common denominators, lowest terms and long division."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import sympy
from sympy.polys.rings import ring

from ...formula.faults import Undecided
from ...language import tr
from .clusters import Factor
from .polynomials import Poly, monomial, product, scalar, total
from .stand_ins import RECIPROCAL, ROOT, general, inside, newest, operand_of, outermost, stand_in
from .work import spend

MAX_TERMS = 40  # of a polynomial that is split into factors
MAX_VARIABLES = 7
MAX_DEGREE = 8


class Factored(NamedTuple):
    unit: Poly  # a number times a power of m
    above: list[Poly]
    below: list[Poly]


def division_by_zero() -> Undecided:
    return Undecided(tr("The formula divides by zero."))


def reciprocal(poly: Poly) -> Poly:
    """One with an index is split into factors, since a sum cannot be cleared of it."""
    if poly.free_indices or len(poly) == 1:
        unit, above, below = factored(poly)
        return product([_one_over_unit(unit), *map(_one_over_factor, above), *below])
    if not numerator(poly):
        raise division_by_zero()
    unit, rest = monic(poly)
    return _one_over_unit(unit) * stand_in(RECIPROCAL, rest)


def _one_over_unit(unit: Poly) -> Poly:
    [((_, power), value)] = unit.items()
    return scalar(1 / value, -power)


def _one_over_factor(factor: Poly) -> Poly:
    """1/√|u| is √|u|³ / u², so that no root is left under the line."""
    if u := inside(ROOT, factor):
        return factor**3 * reciprocal(u) ** 2
    return stand_in(RECIPROCAL, factor)


def raised_to(poly: Poly, exponent: int) -> Poly:
    return (reciprocal(poly) if exponent < 0 else poly) ** abs(exponent)


def fraction(poly: Poly, in_sum: bool = False) -> tuple[Poly, list[Factor]]:
    """A numerator, and the reciprocals to multiply it by. In a sum, 1/(Σ… + …) stays."""
    below: list[Factor] = []
    for name, (_, operand, slots) in newest(RECIPROCAL).items():
        if in_sum and not slots and len(operand) > 1:
            continue
        for factor in outermost(poly, name):
            parts, divisor = poly.by_power(factor), operand_of(factor)
            highest = max(parts, default=0)
            poly = total(part * divisor ** (highest - k) for k, part in parts.items())
            below += [factor] * highest
    return poly, below


def numerator(poly: Poly) -> Poly:
    """It is zero exactly where the polynomial is, if no divisor is zero."""
    return fraction(poly)[0]


def factored(poly: Poly) -> Factored:
    """In lowest terms, with monic factors."""
    top, reciprocals = fraction(poly)
    if not top:
        raise division_by_zero()
    unit, above = monic_factors(top)
    below: list[Poly] = []
    for factor in reciprocals:
        inner = factored(operand_of(factor))
        unit *= _one_over_unit(inner.unit)
        above, below = above + inner.below, below + inner.above
    for part in list(below):
        if part in above:
            above.remove(part)
            below.remove(part)
    return Factored(unit, above, below)


def monic(poly: Poly) -> tuple[Poly, Poly]:
    """A unit, and the polynomial divided by it. Multiples of one polynomial give the same."""
    form = general(poly).poly
    unit = scalar(form[form.lead], form.lead[1])
    return unit, poly * _one_over_unit(unit)


def monic_factors(poly: Poly) -> tuple[Poly, list[Poly]]:
    """A unit and the factors, whose product is the polynomial."""
    factors = [monic(factor)[1] for factor in _factors_of(poly)]
    [((_, power), value)] = product(Poly({f.lead: f[f.lead]}) for f in factors).items()
    return scalar(poly[poly.lead] / value, poly.lead[1] - power), factors


def divided_out(poly: Poly) -> Poly:
    """The term of a sum in lowest terms, and divided out: xᵢ/(1 + xᵢ) is 1 − 1/(1 + xᵢ)."""
    if not any(outermost(poly, name) for name, known in newest(RECIPROCAL).items() if known.slots):
        return poly
    poly, reciprocals = fraction(poly, in_sum=True)
    for factor in list(reciprocals):
        if (smaller := quotient(poly, operand_of(factor))) is not None:
            poly = smaller
            reciprocals.remove(factor)
    poly *= monomial((factor,) for factor in reciprocals)
    for factor in sorted(set(reciprocals), key=lambda f: (len(operand_of(f)), f)):
        parts, divisor = poly.by_power(factor), operand_of(factor)
        for k in range(max(parts, default=0), 0, -1):
            whole, parts[k] = divided(parts.get(k, Poly()), divisor)
            parts[k - 1] = parts.get(k - 1, Poly()) + whole
        poly = total(part * monomial([(factor,)] * k) for k, part in parts.items())
    return poly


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


def _factors_of(poly: Poly) -> list[Poly]:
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
