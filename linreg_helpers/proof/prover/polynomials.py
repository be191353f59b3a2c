"""Polynomials, their arithmetic, and their sums over an index.

A *term* is a product of clusters and a power of m, which may be negative since m is never zero.
The factors of opened clusters are *closed* into a polynomial again.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from math import prod

from .clusters import (
    DELTA,
    Cluster,
    Factor,
    Index,
    Kind,
    cluster_of,
    indices_in,
    opened,
    renamed,
    summed_in,
)
from .work import spend

Term = tuple[tuple[Cluster, ...], int]

SIZE = "size"


class Poly(dict[Term, Fraction]):
    """The coefficient of each term. None is 0, so the empty polynomial is zero."""

    def __add__(self, other: "Poly") -> "Poly":
        return total([self, other])

    def __sub__(self, other: "Poly") -> "Poly":
        return total([self, {term: -value for term, value in other.items()}])

    def __neg__(self) -> "Poly":
        return Poly() - self

    def __mul__(self, other: "Poly") -> "Poly":
        spend(len(self) * len(other) * (2 + self.weight * other.weight // 64))
        return total(
            {
                (tuple(sorted(clusters + others)), power + more): value * factor
                for (others, more), factor in other.items()
            }
            for (clusters, power), value in self.items()
        )

    def __rmul__(self, multiple: int | Fraction) -> "Poly":
        return scalar(multiple) * self

    def __pow__(self, exponent: int) -> "Poly":
        """The exponent is not negative."""
        spend(exponent)
        return product([self] * exponent)

    @property
    def clusters(self) -> set[Cluster]:
        return {cluster for clusters, _ in self for cluster in clusters}

    @property
    def common_clusters(self) -> list[Cluster]:
        """Those that every term has, as often as it has them."""
        counts = (Counter(clusters) for clusters, _ in self)
        return sorted(reduce(Counter.__and__, counts).elements())

    @property
    def factors(self) -> set[Factor]:
        return {factor for clusters, _ in self for cluster in clusters for factor in cluster}

    @property
    def free_indices(self) -> set[Index]:
        free = (Kind.FIXED, Kind.EVERY, Kind.OPEN)
        return {index for index in indices_in(self.factors) if index.kind in free}

    @property
    def is_unit(self) -> bool:
        """Whether it is a number times a power of m."""
        return len(self) == 1 and not self.clusters

    @property
    def lone_factor(self) -> Factor | None:
        """The factor that the polynomial is, if it is nothing more."""
        if len(self) == len(factors := self.factors) == 1 and not summed_in(factors):
            [factor] = factors
            if self == atom(*factor):
                return factor
        return None

    @property
    def lead(self) -> Term:
        """The highest term, in an order that multiplication keeps, as long division needs."""
        return max(self, key=lambda term: (len(term[0]), term))

    @property
    def weight(self) -> int:
        """Long coefficients and long terms cost more to multiply."""
        weights = (
            len(clusters) + (value.numerator.bit_length() + value.denominator.bit_length()) // 64
            for (clusters, _), value in self.items()
        )
        return max(weights, default=0)

    def by_power(self, variable: Factor) -> dict[int, "Poly"]:
        """The coefficient of each power of the variable."""
        spend(1 + len(self) * (1 + self.weight // 8))
        found: dict[int, Poly] = {}
        for (clusters, power), value in self.items():
            rest = tuple(cluster for cluster in clusters if cluster != (variable,))
            found.setdefault(len(clusters) - len(rest), Poly())[rest, power] = value
        return found


def scalar(value: int | Fraction, m_power: int = 0) -> Poly:
    return monomial([], value, m_power) if value else Poly()


def monomial(clusters: Iterable[Cluster], value: int | Fraction = 1, m_power: int = 0) -> Poly:
    return Poly({(tuple(sorted(clusters)), m_power): Fraction(value)})


def atom(name: str, indices: tuple[Index, ...] = ()) -> Poly:
    """One factor."""
    if name == DELTA and (indices[0] == indices[1] or all(i.kind == Kind.WHOLE for i in indices)):
        return scalar(1 if indices[0] == indices[1] else 0)
    return monomial([(renamed((name, indices), {}),)])


def of_size(name: str) -> Poly:
    if name == "n":
        return Poly(of_size("d") | scalar(1))
    return scalar(1, m_power=1) if name == "m" else atom(f"{SIZE} {name}")


def total(polys: Iterable[dict[Term, Fraction]]) -> Poly:
    sums: dict[Term, Fraction] = {}
    for poly in polys:
        spend(len(poly))
        for term, value in poly.items():
            if term in sums:
                value += sums[term]
                spend(value.denominator.bit_length() // 256)
            sums[term] = value
    return Poly({term: value for term, value in sums.items() if value})


def product(polys: Iterable[Poly]) -> Poly:
    return prod(polys, start=scalar(1))


def closed(factors: list[Factor], summed: set[Index]) -> Poly:
    """The product of the factors, summed over the given indices."""
    spend(2 + len(factors) * (1 + len(summed) ** 2 // 3))
    deltas = [(name, pair) for name, pair in factors if name == DELTA and pair[0] != pair[1]]
    for delta in deltas:
        if summed.intersection(pair := delta[1]):  # Σⱼ δᵢⱼ xⱼ = xᵢ
            old, new = pair if pair[0] in summed else pair[::-1]
            return closed(_others(factors, delta, {old: new}), summed - {old})
    if deltas:  # δᵢⱼ xⱼ = δᵢⱼ xᵢ
        kept, dropped = sorted(deltas[0][1])
        return atom(*deltas[0]) * closed(_others(factors, deltas[0], {dropped: kept}), summed)
    groups: list[tuple[set[Index], list[Factor]]] = []
    for factor in (factor for factor in factors if factor[0] != DELTA):
        ties, members = summed.intersection(factor[1]), [factor]
        for group in [group for group in groups if group[0] & ties]:
            groups.remove(group)
            ties, members = ties | group[0], members + group[1]
        groups.append((ties, members))
    unused = summed.difference(*(ties for ties, _ in groups))  # Σᵢ 1 = m
    counts = product(of_size(index.size) for index in unused)
    return counts * monomial(cluster_of(members, ties) for ties, members in groups)


def _others(factors: list[Factor], delta: Factor, names: dict[Index, Index]) -> list[Factor]:
    place = factors.index(delta)
    return [renamed(factor, names) for factor in factors[:place] + factors[place + 1 :]]


def summed_by_terms(index: Index, poly: Poly) -> Poly:
    """What does not hold the index is taken out of the sum."""
    parts = []
    for (clusters, power), value in poly.items():
        inside = [cluster for cluster in clusters if index in indices_in(cluster)]
        outside = monomial((c for c in clusters if c not in inside), value, power)
        factors, summed = opened(inside)
        parts.append(outside * closed(factors, summed | {index}))
    return total(parts)


def reindexed(poly: Poly, names: dict[Index, Index]) -> Poly:
    """With other free indices."""
    parts = []
    for (clusters, power), value in poly.items():
        factors, summed = opened(clusters)
        parts.append(scalar(value, power) * closed([renamed(f, names) for f in factors], summed))
    return total(parts)


def aligned(poly: Poly) -> Poly:
    """Beside δᵢⱼ, everything is written with i."""
    has_delta = any(cluster[0][0] == DELTA for cluster in poly.clusters)
    return reindexed(poly, {}) if has_delta else poly
