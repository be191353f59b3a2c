"""Division: reciprocals, common denominators and lowest terms."""

from typing import NamedTuple

from ...language import tr
from ..faults import Undecided
from .factoring import divided, factors_of, quotient
from .polynomials import Factor, Poly, monomial, product, scalar, total
from .stand_ins import RECIPROCAL, ROOT, general, inside, newest, operand_of, outermost, stand_in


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
    factors = [monic(factor)[1] for factor in factors_of(poly)]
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
