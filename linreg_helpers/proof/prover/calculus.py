"""What reaches into sums and stand-ins: substitution, derivatives and expectation."""

from collections.abc import Collection
from fractions import Fraction

from ...language import tr
from ..expression.tree import Node
from ..faults import Budget, Undecided, beyond
from .inverses import INVERSE
from .laws import Laws
from .quotients import RECIPROCAL
from .signs import EXP, LOG, ROOT
from .sum_polynomials import (
    DELTA,
    SYMMETRIC,
    Cluster,
    Factor,
    Poly,
    atom,
    clusters_in,
    factors_in,
    monomial,
    scalar,
)

MEAN, COVARIANCE = "mean", "covariance"


class Calculus(Laws):
    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.values: dict[str, tuple[tuple[str, ...], Poly]] = {}  # by hypothesis, with the slots
        self.random: Collection[Node] = ()
        self.fixed: set[Node] = set()  # what an expectation has taken not to be random

    def names_in(self, poly: Poly) -> set[str]:
        """Of all that the polynomial depends on, through stand-ins and hypotheses too."""
        self.budget.spend(len(poly))
        names = {name for name, _ in factors_in(poly)}
        inner = [self.stand_ins[name].operand for name in names if name in self.stand_ins]
        inner += [self.values[name][1] for name in names if name in self.values]
        return names.union(*map(self.names_in, inner))

    def summed(self, poly: Poly, indices: set[str]) -> Poly:
        for index in sorted(indices):
            poly = self.sum_over(index, poly)
        return poly

    def substituted(self, poly: Poly) -> Poly:
        """With the value that a hypothesis gives in the place of each symbol that has one."""
        if not self.values:
            return poly
        changed = {
            cluster: self.cluster_value(cluster)
            for cluster in sorted(clusters_in(poly))
            if self.names_in(monomial([cluster])) & self.values.keys()
        }
        return self.add(
            self.product(
                [
                    monomial((c for c in clusters if c not in changed), value, power),
                    *(changed[c] for c in clusters if c in changed),
                ]
            )
            if changed.keys() & clusters
            else {(clusters, power): value}
            for (clusters, power), value in poly.items()
        )

    def cluster_value(self, cluster: Cluster) -> Poly:
        factors, summed = self.opened([cluster])
        return self.summed(self.product(map(self.factor_value, factors)), summed)

    def factor_value(self, factor: Factor) -> Poly:
        name, indices = factor
        if name in self.values:
            slots, value = self.values[name]
            names = dict(zip(slots, indices, strict=True))
            return self.substituted(self.reindexed(value, names) if slots else value)
        if self.kind(factor) not in ("", INVERSE):
            operand = self.operand(factor)
            if (new := self.substituted(operand)) != operand:
                return self.applied(self.kind(factor), new)
        return atom(name, *indices)

    def derivative(self, poly: Poly, by: Factor) -> Poly:
        """The product rule. One entry differentiated by another is 1 if they are the same."""
        parts, chained = [], {}
        for (clusters, power), value in poly.items():
            for place, cluster in enumerate(clusters):
                if cluster not in chained:
                    chained[cluster] = self.cluster_slope(cluster, by)
                others = monomial(clusters[:place] + clusters[place + 1 :], value, power)
                parts.append(self.multiply(others, chained[cluster]))
        return self.add(parts)

    def cluster_slope(self, cluster: Cluster, by: Factor) -> Poly:
        factors, summed = self.opened([cluster])
        parts = []
        for place, factor in enumerate(factors):
            rest = factors[:place] + factors[place + 1 :]
            if factor[0] == by[0]:
                same = [(DELTA, pair) for pair in zip(factor[1], by[1], strict=True)]
                parts.append(self.closed([*rest, *same], summed))
            elif self.kind(factor) and by[0] in self.held_in(self.stand_ins[factor[0]].operand):
                slope = self.multiply(self.closed(rest, set()), self.chain_rule(factor, by))
                parts.append(self.summed(slope, summed))
        return self.add(parts)

    def held_in(self, poly: Poly) -> set[str]:
        """As `names_in`, but a derivative is taken before any hypothesis is used."""
        self.budget.spend(len(poly))
        names = {name for name, _ in factors_in(poly)}
        inner = (self.stand_ins[name].operand for name in names if name in self.stand_ins)
        return names.union(*map(self.held_in, inner))

    def chain_rule(self, factor: Factor, by: Factor) -> Poly:
        kind, itself = self.kind(factor), atom(factor[0], *factor[1])
        if kind == INVERSE:
            raise Undecided(tr("The checker cannot differentiate an inverse matrix."))
        operand = self.operand(factor)
        if kind == RECIPROCAL:
            outer = [scalar(-1), itself, itself]
        elif kind == EXP:
            outer = [itself]
        elif kind == LOG:
            outer = [self.reciprocal(operand)]
        elif kind == ROOT:
            outer = [scalar(Fraction(1, 2)), itself, self.reciprocal(operand)]
        else:
            raise beyond()
        return self.product([*outer, self.derivative(operand, by)])

    def is_random(self, name: str) -> bool:
        return self.symbols.get(name) in self.random

    def noisy_part(self, poly: Poly) -> Poly:
        """Without the terms that are constant, which no variance sees."""
        self.note_fixed(poly := self.substituted(poly))
        return {t: v for t, v in poly.items() if any(map(self.is_random, self.names_in({t: v})))}

    def note_fixed(self, poly: Poly) -> None:
        names = self.names_in(poly) - self.values.keys()
        self.fixed |= {
            self.symbols[n] for n in names & self.symbols.keys() if not self.is_random(n)
        }

    def covariance(self, first: Poly, second: Poly) -> Poly:
        first, second = self.noisy_part(first), self.noisy_part(second)
        means = self.multiply(self.expectation(first), self.expectation(second))
        return self.subtract(self.expectation(self.multiply(first, second)), means)

    def expectation(self, poly: Poly) -> Poly:
        """εᵢ becomes its mean, and εᵢεⱼ its covariance plus the product of the means.

        These are variables like any other. Only hypotheses give them values.
        """
        self.note_fixed(poly := self.substituted(poly))
        parts = []
        for (clusters, power), value in poly.items():
            inside = [c for c in clusters if any(map(self.is_random, self.names_in(monomial([c]))))]
            factors, summed = self.opened(inside)
            noise = sorted(factor for factor in factors if self.is_random(factor[0]))
            rest = [factor for factor in factors if factor not in noise]
            if noise[2:] or any(map(self.is_random, self.names_in(self.closed(rest, set())))):
                raise Undecided(
                    tr("The checker takes expectations of products of at most two random numbers.")
                )
            moments = [[(f"{MEAN} {name}", indices) for name, indices in noise]]
            moments += [[_covariance(*noise)]] if noise[1:] else []
            outside = monomial((c for c in clusters if c not in inside), value, power)
            parts += [self.multiply(outside, self.closed(rest + own, summed)) for own in moments]
        return self.substituted(self.add(parts))


def _covariance(first: Factor, second: Factor) -> Factor:
    mark = SYMMETRIC if first[0] == second[0] and len(first[1]) == 1 else ""
    return f"{mark}{COVARIANCE} {first[0]} {second[0]}", first[1] + second[1]
