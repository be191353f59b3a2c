"""Sums over indices. Clusters are *opened* to work on their factors, and then *closed* again."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from .polynomials import (
    DELTA,
    Cluster,
    Factor,
    Poly,
    atom,
    indices_in,
    monomial,
    of_size,
    product,
    renamed,
    scalar,
    summed_in,
    total,
)
from .workspace import spend, workspace


def new_index(size: str) -> str:
    return f"{size}!{next(workspace().serial_numbers)}"


@lru_cache(maxsize=20_000)
def size_of(index: str) -> str:
    return re.split("[:!#]", index)[0]


def opened(clusters: Iterable[Cluster]) -> tuple[list[Factor], set[str]]:
    """The factors of the clusters, and their summed indices, renamed apart."""
    factors: list[Factor] = []
    summed: set[str] = set()
    for cluster in clusters:
        names = {index: new_index(size_of(index)) for index in sorted(summed_in(cluster))}
        factors += [renamed(factor, names) for factor in cluster]
        summed |= set(names.values())
    return factors, summed


def closed(factors: list[Factor], summed: set[str]) -> Poly:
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
    groups: list[tuple[set[str], list[Factor]]] = []
    for factor in (factor for factor in factors if factor[0] != DELTA):
        ties, members = summed.intersection(factor[1]), [factor]
        for group in [group for group in groups if group[0] & ties]:
            groups.remove(group)
            ties, members = ties | group[0], members + group[1]
        groups.append((ties, members))
    unused = summed.difference(*(ties for ties, _ in groups))  # Σᵢ 1 = m
    counts = product(of_size(size_of(index)) for index in unused)
    return counts * monomial(_cluster(members, ties) for ties, members in groups)


def _others(factors: list[Factor], delta: Factor, names: dict[str, str]) -> list[Factor]:
    place = factors.index(delta)
    return [renamed(factor, names) for factor in factors[:place] + factors[place + 1 :]]


def summed_by_terms(index: str, poly: Poly) -> Poly:
    """What does not hold the index is taken out of the sum."""
    parts = []
    for (clusters, power), value in poly.items():
        inside = [cluster for cluster in clusters if index in indices_in(cluster)]
        outside = monomial((c for c in clusters if c not in inside), value, power)
        factors, summed = opened(inside)
        parts.append(outside * closed(factors, summed | {index}))
    return total(parts)


def reindexed(poly: Poly, names: dict[str, str]) -> Poly:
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


def _cluster(members: list[Factor], ties: set[str]) -> Cluster:
    """Names in order of appearance let equal clusters share one entry of the cache."""
    seen = dict.fromkeys(index for _, indices in members for index in indices if index in ties)
    names = {index: f"{size_of(index)}#{place}" for place, index in enumerate(seen)}
    return _canonical(tuple(renamed(f, names) for f in members), frozenset(names.values()))


@lru_cache(maxsize=20_000)
def _canonical(factors: Cluster, summed: frozenset[str]) -> Cluster:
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
