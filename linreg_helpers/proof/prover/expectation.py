"""Means and covariances of polynomials in the noise."""

from collections.abc import Collection

from ...formula.faults import Undecided
from ...formula.tree import Node
from ...language import tr
from .calculus import names_in, substituted
from .clusters import SYMMETRIC, Factor, opened
from .polynomials import Poly, closed, monomial, total
from .stand_ins import workspace

MEAN, COVARIANCE = "mean", "covariance"


class Noise:
    def __init__(self, random: Collection[Node]) -> None:
        self.random = random
        self.fixed: set[Node] = set()  # what an expectation has taken not to be random

    def expectation(self, poly: Poly) -> Poly:
        """εᵢ becomes its mean, and εᵢεⱼ its covariance plus the product of the means.

        These are variables like any other. Only hypotheses give them values.
        """
        self.note_fixed(poly := substituted(poly))
        parts = []
        for (clusters, power), value in poly.items():
            inside = [cluster for cluster in clusters if self.is_noisy(monomial([cluster]))]
            factors, summed = opened(inside)
            noise = sorted(factor for factor in factors if self.is_random(factor[0]))
            rest = [factor for factor in factors if factor not in noise]
            if noise[2:] or self.is_noisy(closed(rest, set())):
                raise Undecided(
                    tr("The checker takes expectations of products of at most two random numbers.")
                )
            moments = [[(f"{MEAN} {name}", indices) for name, indices in noise]]
            moments += [[_covariance(*noise)]] if noise[1:] else []
            outside = monomial((c for c in clusters if c not in inside), value, power)
            parts += [outside * closed(rest + own, summed) for own in moments]
        return substituted(total(parts))

    def covariance(self, first: Poly, second: Poly) -> Poly:
        first, second = self.noisy_part(first), self.noisy_part(second)
        means = self.expectation(first) * self.expectation(second)
        return self.expectation(first * second) - means

    def noisy_part(self, poly: Poly) -> Poly:
        """Without the terms that are constant, which no variance sees."""
        self.note_fixed(poly := substituted(poly))
        return Poly({t: value for t, value in poly.items() if self.is_noisy(Poly({t: value}))})

    def is_random(self, name: str) -> bool:
        return workspace().symbols.get(name) in self.random

    def is_noisy(self, poly: Poly) -> bool:
        return any(map(self.is_random, names_in(poly)))

    def note_fixed(self, poly: Poly) -> None:
        symbols, names = workspace().symbols, names_in(poly) - workspace().values.keys()
        self.fixed |= {symbols[name] for name in names & symbols.keys() if not self.is_random(name)}


def is_moment(name: str) -> bool:
    return name.lstrip(SYMMETRIC).startswith((MEAN, COVARIANCE))


def _covariance(first: Factor, second: Factor) -> Factor:
    mark = SYMMETRIC if first[0] == second[0] and len(first[1]) == 1 else ""
    return f"{mark}{COVARIANCE} {first[0]} {second[0]}", first[1] + second[1]
