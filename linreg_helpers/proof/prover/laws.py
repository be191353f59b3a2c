"""The laws of logarithms, exponentials and roots.

The stand-ins are ln|u| and √|u|, which split over any product, whatever the signs of its factors.
That u itself is positive is a condition of the claim, and is recorded where the claim is read.
"""

from fractions import Fraction

import sympy

from ..faults import Budget
from .quotients import RECIPROCAL
from .signs import EXP, LOG, NONNEGATIVE, ROOT, Signed, times
from .sum_polynomials import Factor, Poly, atom, factors_in, lone_factor, monomial, scalar

LARGEST_POWER = 40
LARGEST_PRIME = 1000


class Laws(Signed):
    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.never_negative: list[Poly] = []  # by the claim's conditions, in general form
        self.relations: list[Poly] = []  # zeros that tie the stand-ins to their operands

    def applied(self, kind: str, poly: Poly) -> Poly:
        """A function with no laws of its own is just a stand-in."""
        laws = {LOG: self.log, EXP: self.exp, ROOT: self.root, RECIPROCAL: self.reciprocal}
        return laws[kind](poly) if kind in laws else self.stand_in(kind, poly)

    def powers(self, poly: Poly) -> list[tuple[Poly, int]]:
        """Bases and exponents whose product is the polynomial, but for its sign."""
        unit, above, below = self.factored(poly)
        [((_, power), value)] = unit.items()
        primes = sympy.factorrat(sympy.Rational(abs(value)), limit=LARGEST_PRIME)
        found = [(scalar(int(prime)), int(count)) for prime, count in primes.items()]
        found += [(scalar(1, 1), power)] if power else []
        return found + [(base, 1) for base in above] + [(base, -1) for base in below]

    def raised_to(self, poly: Poly, exponent: int) -> Poly:
        return self.power(self.reciprocal(poly) if exponent < 0 else poly, abs(exponent))

    def log(self, poly: Poly) -> Poly:
        parts = []
        for base, exponent in self.powers(poly):
            factor = lone_factor(base)
            if factor and self.kind(factor) == EXP:
                part = self.operand(factor)
            elif factor and self.kind(factor) == ROOT:
                part = self.multiply(scalar(Fraction(1, 2)), self.log(self.operand(factor)))
            else:
                part = self.stand_in(LOG, base)
            parts.append(self.multiply(scalar(exponent), part))
        return self.add(parts)

    def exp(self, poly: Poly) -> Poly:
        parts = []
        for term, value in poly.items():
            factor = lone_factor({term: Fraction(1)})
            if abs(value.numerator) > LARGEST_POWER or value.denominator > LARGEST_POWER:
                part = self.raised_to(
                    self.stand_in(EXP, {term: abs(value)}), 1 if value > 0 else -1
                )
            elif factor and self.kind(factor) == LOG and value.denominator <= 2:
                part = self.raised_to(self.root(self.operand(factor)), int(2 * value))
            else:
                whole, rest = divmod(value.numerator, value.denominator)
                once = self.stand_in(EXP, {term: Fraction(1)})
                part = self.raised_to(once, whole) if whole else scalar(1)
                if rest:
                    piece = self.stand_in(EXP, {term: Fraction(1, value.denominator)})
                    self.relate(self.subtract(self.power(piece, value.denominator), once))
                    part = self.multiply(part, self.power(piece, rest))
            parts.append(part)
        return self.lowered(self.product(parts))

    def root(self, poly: Poly) -> Poly:
        if not self.cleared(poly):
            return {}
        parts = []
        for base, exponent in self.powers(poly):
            factor = lone_factor(base)
            if factor and self.kind(factor) == EXP:
                part = self.exp(self.multiply(scalar(Fraction(1, 2)), self.operand(factor)))
            else:
                part = self.stand_in(ROOT, base)
            parts.append(self.raised_to(part, exponent))
        return self.lowered(self.product(parts))

    def one_over_factor(self, factor: Poly) -> Poly:
        """1/√|u| is √|u|³ / u², so that no root is left under the line."""
        if (root := lone_factor(factor)) and self.kind(root) == ROOT:
            return self.multiply(self.power(factor, 3), self.raised_to(self.operand(root), -2))
        return super().one_over_factor(factor)

    def relate(self, zero: Poly) -> None:
        if (zero := self.general(zero)[0]) and zero not in self.relations:
            self.relations.append(zero)

    def take_as_nonnegative(self, poly: Poly, strictly: bool = False) -> None:
        """That tells the sign of one factor if the others are known, and cannot be zero."""
        if not self.cleared(poly):
            return
        unit, above, below = self.factored(poly)
        bases = [unit, *above, *below]
        odd = [base for base in bases if bases.count(base) % 2]
        if not (unknown := [base for base in odd if self.signs(base) >= {-1, 1}]):
            return
        others = [base for base in bases if base != unknown[0]]
        rest = times(self.signs(base) for base in others if base in odd)
        can_vanish = any(0 in self.signs(base) for base in others if base not in below)
        if len(rest - {0}) == 1 and (strictly or not can_vanish):
            signed = self.multiply(scalar(sum(rest)), unknown[0])
            self.never_negative.append(self.general(signed)[0])
        else:
            self.relate(self.subtract(self.power(self.root(poly), 2), poly))

    def root_rule(self, root: Factor) -> tuple[int, Poly]:
        """The lowest power of the root that has no root in it, and its value."""
        base = self.operand(root)
        for signed in (base, self.subtract({}, base)):
            if self.signs(signed) <= NONNEGATIVE or self.general(signed)[0] in self.never_negative:
                return 2, signed
        return 4, self.power(base, 2)

    def lowered(self, poly: Poly) -> Poly:
        for name in self.newest(ROOT):
            for root in self.outermost(poly, name):
                parts = self.by_power(poly, (root,))
                if max(parts, default=0) > 1:
                    step, value = self.root_rule(root)
                    poly = self.add(
                        self.product(
                            [part, monomial([(root,)] * (k % step)), self.power(value, k // step)]
                        )
                        for k, part in parts.items()
                    )
        return poly

    def reduced(self, poly: Poly) -> Poly:
        return super().reduced(self.lowered(poly))

    def relations_in(self, polys: list[Poly]) -> list[Poly]:
        """For the reciprocals and roots that are under a sum, where they cannot be cleared away."""
        found = []
        for name in sorted(
            {name for poly in polys for name, indices in factors_in(poly) if indices}
        ):
            if name in self.stand_ins:
                kind, operand, slots = self.stand_ins[name]
                itself = atom(name, *slots)
                if kind == RECIPROCAL:
                    found.append(self.subtract(self.multiply(itself, operand), scalar(1)))
                elif kind == ROOT:
                    step, value = self.root_rule((name, slots))
                    found.append(self.subtract(self.power(itself, step), value))
        return found
