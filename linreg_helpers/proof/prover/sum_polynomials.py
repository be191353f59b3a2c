"""Polynomials whose variables are symbols, entries and whole sums.

A *factor* is a name with indices, such as ("x", ("m:i",)). An index starts with the size that it
runs to, or is a whole number. A *cluster* is a product of factors tied together by summed indices,
which hold a "#" and are named canonically: Σxᵢyᵢ is one cluster, and (Σxᵢ)(Σyᵢ) is two. A *term*
is a product of clusters and a power of m, which may be negative since m is never zero.

A free index holds a ":" and is fixed, or ":?" and stands for every value, or "!" while a sum over
it is open.
"""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import count

from ..faults import Budget

Factor = tuple[str, tuple[str, ...]]
Cluster = tuple[Factor, ...]
Term = tuple[tuple[Cluster, ...], int]
Poly = dict[Term, Fraction]

SYMMETRIC = "="  # starts the name of a factor whose two indices may be swapped
DELTA = "=delta"
SIZE = "size"


def scalar(value: int | Fraction, m_power: int = 0) -> Poly:
    return {((), m_power): Fraction(value)} if value else {}


def atom(name: str, *indices: str) -> Poly:
    if name == DELTA and (indices[0] == indices[1] or all(map(str.isdigit, indices))):
        return scalar(indices[0] == indices[1])
    return {(((renamed((name, indices), {}),),), 0): Fraction(1)}


def monomial(clusters: Iterable[Cluster], value: int | Fraction = 1, m_power: int = 0) -> Poly:
    return {(tuple(sorted(clusters)), m_power): Fraction(value)}


def of_size(name: str) -> Poly:
    if name == "n":
        return of_size("d") | scalar(1)
    return scalar(1, 1) if name == "m" else atom(f"{SIZE} {name}")


@lru_cache(maxsize=20_000)
def size_of(index: str) -> str:
    return re.split("[:!#]", index)[0]


def is_unit(poly: Poly) -> bool:
    """A number times a power of m."""
    return len(poly) == 1 and not clusters_in(poly)


def lone_factor(poly: Poly) -> Factor | None:
    """The factor that the polynomial is, if it is nothing more."""
    if len(poly) == len(factors := factors_in(poly)) == 1:
        [(name, indices)] = factors
        if poly == atom(name, *indices) and not any("#" in index for index in indices):
            return name, indices
    return None


def clusters_in(poly: Poly) -> set[Cluster]:
    return {cluster for clusters, _ in poly for cluster in clusters}


def common_clusters(poly: Poly) -> list[Cluster]:
    """Those that every term has, as often as it has them."""
    return sorted(reduce(Counter.__and__, (Counter(clusters) for clusters, _ in poly)).elements())


def renamed(factor: Factor, names: dict[str, str]) -> Factor:
    indices = [names.get(index, index) for index in factor[1]]
    return factor[0], tuple(sorted(indices) if factor[0].startswith(SYMMETRIC) else indices)


def factors_in(poly: Poly) -> set[Factor]:
    return {factor for clusters, _ in poly for cluster in clusters for factor in cluster}


def free_indices(poly: Poly) -> set[str]:
    return {i for _, indices in factors_in(poly) for i in indices if ":" in i or "!" in i}


def order(term: Term) -> tuple[int, Term]:
    """An order that multiplication keeps, as long division needs."""
    return len(term[0]), term


@lru_cache(maxsize=20_000)
def canonical(factors: Cluster, summed: frozenset[str]) -> Cluster:
    """Name the summed indices by the part that they play. Any naming keeps the value."""
    colours = {index: size_of(index) + "#" for index in summed}
    while True:
        classes = len(set(colours.values()))
        roles = {
            index: (
                colours[index],
                tuple(sorted(renamed(f, colours | {index: "*"}) for f in factors if index in f[1])),
            )
            for index in summed
        }
        ranks = {role: rank for rank, role in enumerate(sorted(set(roles.values())))}
        colours = {index: f"{size_of(index)}#{ranks[roles[index]]}" for index in summed}
        if len(ranks) == len(summed):
            return tuple(sorted(renamed(factor, colours) for factor in factors))
        if len(ranks) == classes:
            tied = min(colour for colour, times in Counter(colours.values()).items() if times > 1)
            colours[min(index for index in summed if colours[index] == tied)] += "'"


class Algebra:
    """Arithmetic on polynomials, paid for from a budget."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.counter = count()

    def fresh(self, size: str) -> str:
        return f"{size}!{next(self.counter)}"

    def add(self, polys: Iterable[Poly]) -> Poly:
        total: Poly = {}
        for poly in polys:
            self.budget.spend(len(poly))
            for term, value in poly.items():
                if term in total:
                    value += total[term]
                    self.budget.spend(value.denominator.bit_length() // 256)
                total[term] = value
        return {term: value for term, value in total.items() if value}

    def subtract(self, left: Poly, right: Poly) -> Poly:
        return self.add([left, {term: -value for term, value in right.items()}])

    def multiply(self, left: Poly, right: Poly) -> Poly:
        self.budget.spend(len(left) * len(right) * (2 + _weight(left) * _weight(right) // 64))
        return self.add(
            {
                (tuple(sorted(clusters + others)), power + more): value * factor
                for (others, more), factor in right.items()
            }
            for (clusters, power), value in left.items()
        )

    def power(self, poly: Poly, exponent: int) -> Poly:
        self.budget.spend(exponent)
        return self.product([poly] * exponent)

    def product(self, polys: Iterable[Poly]) -> Poly:
        return reduce(self.multiply, polys, scalar(1))

    def divided(self, top: Poly, bottom: Poly, exactly: bool = False) -> tuple[Poly, Poly]:
        """Quotient and remainder. With `exactly`, it stops at the first remainder."""
        result: Poly = {}
        remainder: Poly = {}
        lead = max(bottom, key=order)
        lowest = min((power for _, power in top), default=0) - min(power for _, power in bottom)
        while top and not (exactly and remainder):
            term = max(top, key=order)
            rest = Counter(term[0])
            rest.subtract(lead[0])
            if min(rest.values(), default=0) < 0 or term[1] - lead[1] < lowest:
                remainder[term] = top[term]
                top = self.subtract(top, {term: top[term]})
            else:
                part = monomial(rest.elements(), top[term] / bottom[lead], term[1] - lead[1])
                result |= part
                top = self.subtract(top, self.multiply(part, bottom))
        return result, remainder

    def quotient(self, top: Poly, bottom: Poly) -> Poly | None:
        """top / bottom, if that leaves no remainder."""
        result, remainder = self.divided(top, bottom, exactly=True)
        return None if remainder else result

    def without(self, poly: Poly, factor: Poly) -> Poly:
        """Divided by the factor as often as it goes."""
        while not is_unit(factor) and (smaller := self.quotient(poly, factor)):
            poly = smaller
        return poly

    def opened(self, clusters: Iterable[Cluster]) -> tuple[list[Factor], set[str]]:
        """The factors of the clusters, and their summed indices, renamed apart."""
        factors: list[Factor] = []
        summed: set[str] = set()
        for cluster in clusters:
            inner = sorted({i for _, indices in cluster for i in indices if "#" in i})
            names = {index: self.fresh(size_of(index)) for index in inner}
            factors += [renamed(factor, names) for factor in cluster]
            summed |= set(names.values())
        return factors, summed

    def closed(self, factors: list[Factor], summed: set[str]) -> Poly:
        """The product of the factors, summed over the given indices."""
        self.budget.spend(2 + len(factors) * (1 + len(summed) ** 2 // 3))
        for place, (name, indices) in enumerate(factors):
            if name == DELTA and indices[0] != indices[1] and summed.intersection(indices):
                old, new = indices if indices[0] in summed else indices[::-1]
                rest = factors[:place] + factors[place + 1 :]
                return self.closed([renamed(f, {old: new}) for f in rest], summed - {old})
        for place, (name, indices) in enumerate(factors):
            if name == DELTA and indices[0] != indices[1]:
                kept, dropped = sorted(indices)
                rest = factors[:place] + factors[place + 1 :]
                others = self.closed([renamed(f, {dropped: kept}) for f in rest], summed)
                return self.multiply(atom(DELTA, *indices), others)
        result = scalar(1)
        groups: list[tuple[set[str], list[Factor]]] = []
        for factor in (factor for factor in factors if factor[0] != DELTA):
            ties, members = summed.intersection(factor[1]), [factor]
            for group in [group for group in groups if group[0] & ties]:
                groups.remove(group)
                ties, members = ties | group[0], members + group[1]
            groups.append((ties, members))
        for index in summed.difference(*(ties for ties, _ in groups)):
            result = self.multiply(result, of_size(size_of(index)))
        clusters = sorted(_cluster(members, ties) for ties, members in groups)
        return self.multiply(result, {(tuple(clusters), 0): Fraction(1)})

    def sum_over(self, index: str, poly: Poly) -> Poly:
        parts = []
        for (clusters, power), value in poly.items():
            inside = [c for c in clusters if any(index in indices for _, indices in c)]
            outside = tuple(c for c in clusters if c not in inside)
            factors, summed = self.opened(inside)
            total = self.closed(factors, summed | {index})
            parts.append(self.multiply({(outside, power): value}, total))
        return self.add(parts)

    def reindexed(self, poly: Poly, names: dict[str, str]) -> Poly:
        """With other free indices."""
        parts = []
        for (clusters, power), value in poly.items():
            factors, summed = self.opened(clusters)
            moved = self.closed([renamed(factor, names) for factor in factors], summed)
            parts.append(self.multiply(scalar(value, power), moved))
        return self.add(parts)

    def aligned(self, poly: Poly) -> Poly:
        """Beside δᵢⱼ, everything is written with i."""
        if any(cluster[0][0] == DELTA for cluster in clusters_in(poly)):
            return self.reindexed(poly, {})
        return poly

    def by_power(self, poly: Poly, variable: Cluster) -> dict[int, Poly]:
        """The coefficient of each power of the variable."""
        self.budget.spend(1 + len(poly) * (1 + _weight(poly) // 8))
        found: dict[int, Poly] = {}
        for (clusters, power), value in poly.items():
            rest = tuple(cluster for cluster in clusters if cluster != variable)
            found.setdefault(len(clusters) - len(rest), {})[rest, power] = value
        return found


def _cluster(members: list[Factor], ties: set[str]) -> Cluster:
    """Names in order of appearance let equal clusters share one entry of the cache."""
    seen = dict.fromkeys(index for _, indices in members for index in indices if index in ties)
    names = {index: f"{size_of(index)}#{place}" for place, index in enumerate(seen)}
    return canonical(tuple(renamed(f, names) for f in members), frozenset(names.values()))


def _weight(poly: Poly) -> int:
    """Long coefficients and long terms cost more to multiply."""
    return max(
        (
            len(term[0]) + (value.numerator.bit_length() + value.denominator.bit_length()) // 64
            for term, value in poly.items()
        ),
        default=0,
    )
