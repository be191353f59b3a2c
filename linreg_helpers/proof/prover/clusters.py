"""The variables of a polynomial: symbols, entries and whole sums.

A *factor* is a name with indices, such as ("x", ("m:i",)). A *cluster* is a product of factors tied
together by summed indices: Σxᵢyᵢ is one cluster, and (Σxᵢ)(Σyᵢ) is two.

An index is a whole number, or starts with the size that it runs to. "m:i" is fixed, "m:?i" stands
for every value, "m!7" belongs to a sum that is open, and "m#0" is summed and named canonically.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from .workspace import workspace

Factor = tuple[str, tuple[str, ...]]
Cluster = tuple[Factor, ...]

SYMMETRIC = "="  # starts the name of a factor whose two indices may be swapped
DELTA = "=delta"


def new_index(size: str) -> str:
    return f"{size}!{next(workspace().serial_numbers)}"


@lru_cache(maxsize=20_000)
def size_of(index: str) -> str:
    return re.split("[:!#]", index)[0]


def renamed(factor: Factor, names: dict[str, str]) -> Factor:
    indices = [names.get(index, index) for index in factor[1]]
    return factor[0], tuple(sorted(indices) if factor[0].startswith(SYMMETRIC) else indices)


def indices_in(factors: Iterable[Factor]) -> set[str]:
    return {index for _, indices in factors for index in indices}


def summed_in(factors: Iterable[Factor]) -> set[str]:
    return {index for index in indices_in(factors) if "#" in index}


def opened(clusters: Iterable[Cluster]) -> tuple[list[Factor], set[str]]:
    """The factors of the clusters, and their summed indices, renamed apart."""
    factors: list[Factor] = []
    summed: set[str] = set()
    for cluster in clusters:
        names = {index: new_index(size_of(index)) for index in sorted(summed_in(cluster))}
        factors += [renamed(factor, names) for factor in cluster]
        summed |= set(names.values())
    return factors, summed


def cluster_of(members: list[Factor], ties: set[str]) -> Cluster:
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
