"""Polynomials whose variables are symbols, entries and whole sums.

A *factor* is a name with indices, such as ("x", ("m:i",)). An index starts with the size that it
runs to, or is a whole number. A *cluster* is a product of factors tied together by summed indices,
which hold a "#" and are named canonically: Σxᵢyᵢ is one cluster, and (Σxᵢ)(Σyᵢ) is two. A *term*
is a product of clusters and a power of m, which may be negative since m is never zero.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import count

from ..errors import Budget

Factor = tuple[str, tuple[str, ...]]
Cluster = tuple[Factor, ...]
Term = tuple[tuple[Cluster, ...], int]
Poly = dict[Term, Fraction]

SYMMETRIC = "="  # starts the name of a factor whose two indices may be swapped
DELTA = "=delta"


def scalar(value: int | Fraction, m_power: int = 0) -> Poly:
    return {((), m_power): Fraction(value)} if value else {}


def atom(name: str, *indices: str) -> Poly:
    if name == DELTA and (indices[0] == indices[1] or all(map(str.isdigit, indices))):
        return scalar(indices[0] == indices[1])
    return {(((renamed((name, indices), {}),),), 0): Fraction(1)}


def of_size(name: str) -> Poly:
    return {"m": scalar(1, 1), "d": atom("d"), "n": atom("d") | scalar(1)}[name]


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
    colours = {index: index[0] + "#" for index in summed}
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
        colours = {index: f"{index[0]}#{ranks[roles[index]]}" for index in summed}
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
        result = scalar(1)
        for _ in range(exponent):
            result = self.multiply(result, poly)
        return result

    def quotient(self, top: Poly, bottom: Poly) -> Poly | None:
        """top / bottom, if that leaves no remainder."""
        result: Poly = {}
        lead = max(bottom, key=order)
        lowest = min((power for _, power in top), default=0) - min(power for _, power in bottom)
        while top:
            term = max(top, key=order)
            rest = Counter(term[0])
            rest.subtract(lead[0])
            if min(rest.values(), default=0) < 0 or term[1] - lead[1] < lowest:
                return None
            part = {(tuple(sorted(rest.elements())), term[1] - lead[1]): top[term] / bottom[lead]}
            result |= part
            top = self.subtract(top, self.multiply(part, bottom))
        return result

    def opened(self, clusters: Iterable[Cluster]) -> tuple[list[Factor], set[str]]:
        """The factors of the clusters, and their summed indices, renamed apart."""
        factors: list[Factor] = []
        summed: set[str] = set()
        for cluster in clusters:
            inner = sorted({i for _, indices in cluster for i in indices if "#" in i})
            names = {index: self.fresh(index[0]) for index in inner}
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
        result = scalar(1)
        groups: list[tuple[set[str], list[Factor]]] = []
        for factor in factors:
            if factor[0] == DELTA:
                result = self.multiply(result, atom(DELTA, *factor[1]))
                continue
            ties, members = summed.intersection(factor[1]), [factor]
            for group in [group for group in groups if group[0] & ties]:
                groups.remove(group)
                ties, members = ties | group[0], members + group[1]
            groups.append((ties, members))
        for index in summed.difference(*(ties for ties, _ in groups)):
            result = self.multiply(result, of_size(index[0]))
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

    def replace(self, poly: Poly, name: str, top: Poly, bottom: Poly) -> Poly:
        """Put top / bottom for a symbol, and multiply through by a power of bottom."""
        symbol: Cluster = ((name, ()),)
        self.budget.spend(1 + len(poly) * (1 + _weight(poly) // 8))
        by_power: dict[int, Poly] = {}
        for (clusters, power), value in poly.items():
            rest = tuple(cluster for cluster in clusters if cluster != symbol)
            by_power.setdefault(len(clusters) - len(rest), {})[rest, power] = value
        highest = max(by_power, default=0)
        if highest == 0:
            return poly
        return self.add(
            self.multiply(self.multiply(part, self.power(top, k)), self.power(bottom, highest - k))
            for k, part in by_power.items()
        )


def _cluster(members: list[Factor], ties: set[str]) -> Cluster:
    """Names in order of appearance let equal clusters share one entry of the cache."""
    seen = dict.fromkeys(index for _, indices in members for index in indices if index in ties)
    names = {index: f"{index[0]}#{place}" for place, index in enumerate(seen)}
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
