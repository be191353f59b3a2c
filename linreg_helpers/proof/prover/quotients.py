"""Division. A reciprocal, like the value of a function, is a *stand-in*: one more variable.

It has the free indices of its operand, so 1/xᵢ is one more column of data.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from ...language import tr
from ..faults import Budget, Undecided, beyond
from .factoring import factors_of
from .sum_polynomials import (
    Algebra,
    Factor,
    Poly,
    atom,
    clusters_in,
    free_indices,
    monomial,
    order,
    scalar,
    size_of,
)

RECIPROCAL = "reciprocal"
MAX_INDICES = 3


class StandIn(NamedTuple):
    kind: str
    operand: Poly
    slots: tuple[str, ...] = ()  # the operand's free indices, in the order of the factor's


class Factored(NamedTuple):
    unit: Poly  # a number times a power of m
    above: list[Poly]
    below: list[Poly]


class Quotients(Algebra):
    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.stand_ins: dict[str, StandIn] = {}  # each holds only earlier ones

    def general(self, poly: Poly) -> tuple[Poly, tuple[str, ...], tuple[str, ...]]:
        """The same for 1 + xᵢ and 1 + xⱼ: a polynomial in slots, the slots, and the indices."""
        if len(free := sorted(free_indices(poly))) > MAX_INDICES:
            raise beyond()
        options = []
        for indices in permutations(free):
            slots = tuple(f"{size_of(index)}:?{k}" for k, index in enumerate(indices))
            names = dict(zip(indices, slots, strict=True))
            options.append((self.reindexed(poly, names) if free else poly, slots, indices))
        return min(options, key=lambda option: sorted(option[0].items()))

    def stand_in(self, kind: str, poly: Poly) -> Poly:
        operand, slots, indices = self.general(poly)
        new = StandIn(kind, operand, slots)
        self.budget.spend(len(self.stand_ins))
        known = (name for name, old in self.stand_ins.items() if old == new)
        name = next(known, f"{kind} {len(self.stand_ins)}")
        self.stand_ins[name] = new
        return atom(name, *indices)

    def kind(self, factor: Factor) -> str:
        return self.stand_ins[factor[0]].kind if factor[0] in self.stand_ins else ""

    def operand(self, factor: Factor) -> Poly:
        _, operand, slots = self.stand_ins[factor[0]]
        return (
            self.reindexed(operand, dict(zip(slots, factor[1], strict=True))) if slots else operand
        )

    def outermost(self, poly: Poly, name: str) -> list[Factor]:
        """This stand-in wherever it is not under a sum over one of its indices."""
        alone = (c[0] for c in clusters_in(poly) if len(c) == 1 and c[0][0] == name)
        return sorted(factor for factor in alone if not any("#" in i for i in factor[1]))

    def newest(self, kind: str) -> Iterator[str]:
        return (name for name in reversed([*self.stand_ins]) if self.stand_ins[name].kind == kind)

    def monic(self, poly: Poly) -> tuple[Poly, Poly]:
        """A unit, and the polynomial divided by it. Multiples of one polynomial give the same."""
        general = self.general(poly)[0]
        lead = max(general, key=order)
        unit = scalar(general[lead], lead[1])
        return unit, self.multiply(poly, _inverted(unit))

    def fraction(self, poly: Poly, in_sum: bool = False) -> tuple[Poly, list[Factor]]:
        """A numerator, and the reciprocals to multiply it by. In a sum, 1/(Σ… + …) stays."""
        below: list[Factor] = []
        for name in self.newest(RECIPROCAL):
            _, operand, slots = self.stand_ins[name]
            if in_sum and not slots and len(operand) > 1:
                continue
            for factor in self.outermost(poly, name):
                parts, divisor = self.by_power(poly, (factor,)), self.operand(factor)
                highest = max(parts, default=0)
                poly = self.add(
                    self.multiply(part, self.power(divisor, highest - k))
                    for k, part in parts.items()
                )
                below += [factor] * highest
        return poly, below

    def cleared(self, poly: Poly) -> Poly:
        """The numerator: zero exactly where the polynomial is, if no divisor is zero."""
        return self.fraction(poly)[0]

    def factored(self, poly: Poly) -> Factored:
        """In lowest terms, with monic factors."""
        top, reciprocals = self.fraction(poly)
        if not top:
            raise Undecided(tr("The formula divides by zero."))
        unit, above = self.monic_factors(top)
        below: list[Poly] = []
        for factor in reciprocals:
            inner = self.factored(self.operand(factor))
            unit = self.multiply(unit, _inverted(inner.unit))
            above, below = above + inner.below, below + inner.above
        for part in list(below):
            if part in above:
                above.remove(part)
                below.remove(part)
        return Factored(unit, above, below)

    def monic_factors(self, poly: Poly) -> tuple[Poly, list[Poly]]:
        factors = [self.monic(factor)[1] for factor in factors_of(self, poly)]
        leads = self.product({(t := max(f, key=order)): f[t]} for f in factors)
        [((_, power), value)], lead = leads.items(), max(poly, key=order)
        return scalar(poly[lead] / value, lead[1] - power), factors

    def reciprocal(self, poly: Poly) -> Poly:
        """One with an index is split into factors, since a sum cannot be cleared of it."""
        if free_indices(poly) or len(poly) == 1:
            unit, above, below = self.factored(poly)
            return self.product([_inverted(unit), *map(self.one_over_factor, above), *below])
        if not self.cleared(poly):
            raise Undecided(tr("The formula divides by zero."))
        unit, rest = self.monic(poly)
        return self.multiply(_inverted(unit), self.stand_in(RECIPROCAL, rest))

    def one_over_factor(self, factor: Poly) -> Poly:
        return self.stand_in(RECIPROCAL, factor)

    def sum_over(self, index: str, poly: Poly) -> Poly:
        return super().sum_over(index, self.reduced(poly))

    def reduced(self, poly: Poly) -> Poly:
        """The term of a sum in lowest terms, and divided out: xᵢ/(1 + xᵢ) is 1 − 1/(1 + xᵢ)."""
        indexed = (name for name in self.newest(RECIPROCAL) if self.stand_ins[name].slots)
        if not any(self.outermost(poly, name) for name in indexed):
            return poly
        poly, reciprocals = self.fraction(poly, in_sum=True)
        for factor in list(reciprocals):
            if (smaller := self.quotient(poly, self.operand(factor))) is not None:
                poly = smaller
                reciprocals.remove(factor)
        poly = self.multiply(poly, monomial((factor,) for factor in reciprocals))
        for factor in sorted(set(reciprocals), key=lambda f: (len(self.operand(f)), f)):
            parts, divisor = self.by_power(poly, (factor,)), self.operand(factor)
            for k in range(max(parts, default=0), 0, -1):
                whole, parts[k] = self.divided(parts.get(k, {}), divisor)
                parts[k - 1] = self.add([parts.get(k - 1, {}), whole])
            poly = self.add(self.multiply(p, monomial([(factor,)] * k)) for k, p in parts.items())
        return poly


def _inverted(unit: Poly) -> Poly:
    [((_, power), value)] = unit.items()
    return scalar(1 / value, -power)
