"""The laws of logarithms, exponentials and roots.

The stand-ins are ln|u| and √|u|, which split over any product, whatever the signs of its factors.
That u itself is positive is a condition of the claim, and is recorded where the claim is read.
"""

from fractions import Fraction

import sympy

from . import stand_ins
from .clusters import Factor, Index
from .polynomials import Poly, Term, atom, monomial, product, scalar, summed_by_terms, total
from .quotients import divided_out, factored, numerator, raised_to, reciprocal
from .signs import NONNEGATIVE, signs, times
from .stand_ins import EXP, LOG, RECIPROCAL, ROOT, general, inside, operand_of, stand_in, workspace

LARGEST_POWER = 40
LARGEST_PRIME = 1000
HALF = Fraction(1, 2)


def function_of(kind: str, poly: Poly) -> Poly:
    """A function with no laws of its own is just a stand-in."""
    laws = {LOG: log, EXP: exp, ROOT: root, "abs": _absolute, RECIPROCAL: reciprocal}
    return laws[kind](poly) if kind in laws else stand_in(kind, poly)


def log(poly: Poly) -> Poly:
    """ln|uᵏ v| = k ln|u| + ln|v|."""
    return total(exponent * _log_of_base(base) for base, exponent in _powers(poly))


def _log_of_base(base: Poly) -> Poly:
    if u := inside(EXP, base):
        return u
    if u := inside(ROOT, base):
        return HALF * log(u)
    return stand_in(LOG, base)


def exp(poly: Poly) -> Poly:
    """exp(u + v) = exp(u) exp(v)."""
    return lowered(product(_exp_of_term(term, value) for term, value in poly.items()))


def _exp_of_term(term: Term, value: Fraction) -> Poly:
    def exp_of(multiple: Fraction) -> Poly:
        return stand_in(EXP, Poly({term: multiple}))

    if max(abs(value.numerator), value.denominator) > LARGEST_POWER:
        return raised_to(exp_of(abs(value)), 1 if value > 0 else -1)
    if value.denominator <= 2 and (u := inside(LOG, Poly({term: Fraction(1)}))):
        return raised_to(root(u), int(2 * value))
    whole, rest = divmod(value.numerator, value.denominator)
    once = exp_of(Fraction(1))
    result = raised_to(once, whole) if whole else scalar(1)
    if rest:
        piece = exp_of(Fraction(1, value.denominator))
        _relate(piece**value.denominator - once)
        result *= piece**rest
    return result


def root(poly: Poly) -> Poly:
    """√|uᵏ v| = √|u|ᵏ √|v|."""
    if not numerator(poly):
        return Poly()
    return lowered(product(raised_to(_root_of_base(base), k) for base, k in _powers(poly)))


def _absolute(poly: Poly) -> Poly:
    return lowered(root(poly) ** 2)


def _root_of_base(base: Poly) -> Poly:
    return exp(HALF * u) if (u := inside(EXP, base)) else stand_in(ROOT, base)


def _powers(poly: Poly) -> list[tuple[Poly, int]]:
    """Bases and exponents whose product is the polynomial, but for its sign."""
    unit, above, below = factored(poly)
    [((_, power), value)] = unit.items()
    primes = sympy.factorrat(sympy.Rational(abs(value)), limit=LARGEST_PRIME)
    found = [(scalar(int(prime)), int(count)) for prime, count in primes.items()]
    found += [(scalar(1, m_power=1), power)] if power else []
    return found + [(base, 1) for base in above] + [(base, -1) for base in below]


def _relate(zero: Poly) -> None:
    if (zero := general(zero).poly) and zero not in workspace().relations:
        workspace().relations.append(zero)


def take_as_nonnegative(poly: Poly, strictly: bool = False) -> None:
    """That tells the sign of one factor if the others are known, and cannot be zero."""
    if not numerator(poly):
        return
    unit, above, below = factored(poly)
    bases = [unit, *above, *below]
    odd = [base for base in bases if bases.count(base) % 2]
    if not (unknown := [base for base in odd if signs(base) >= {-1, 1}]):
        return
    others = [base for base in bases if base != unknown[0]]
    rest = times(*(signs(base) for base in others if base in odd))
    can_vanish = any(0 in signs(base) for base in others if base not in below)
    if len(rest - {0}) == 1 and (strictly or not can_vanish):
        workspace().never_negative.append(general(sum(rest) * unknown[0]).poly)
    else:
        _relate(root(poly) ** 2 - poly)


def _root_rule(factor: Factor) -> tuple[int, Poly]:
    """The lowest power of a root that has no root in it, and its value."""
    base = operand_of(factor)
    for signed in (base, -base):
        if signs(signed) <= NONNEGATIVE or general(signed).poly in workspace().never_negative:
            return 2, signed
    return 4, base**2


def lowered(poly: Poly) -> Poly:
    """With each root to as low a power as can be: √|u|⁵ is u² √|u|."""
    for name in stand_ins.newest(ROOT):
        for factor in stand_ins.outermost(poly, name):
            parts = poly.by_power(factor)
            if max(parts, default=0) > 1:
                step, value = _root_rule(factor)
                poly = total(
                    product([part, monomial([(factor,)] * (k % step)), value ** (k // step)])
                    for k, part in parts.items()
                )
    return poly


def sum_over(index: Index, poly: Poly) -> Poly:
    """The term is simplified first, since nothing cancels once it is under the Σ."""
    return summed_by_terms(index, divided_out(lowered(poly)))


def relations_in(polys: list[Poly]) -> list[Poly]:
    """For the reciprocals and roots that are under a sum, where they cannot be cleared away."""
    found, known = [], workspace().stand_ins
    indexed = {name for poly in polys for name, indices in poly.factors if indices}
    for name in sorted(indexed & known.keys()):
        kind, operand, slots = known[name]
        if kind == RECIPROCAL:
            found.append(atom(name, slots) * operand - scalar(1))
        elif kind == ROOT:
            step, value = _root_rule((name, slots))
            found.append(atom(name, slots) ** step - value)
    return found
