"""The variables of a polynomial: symbols, entries and whole sums.

A *factor* is a name with indices, such as xᵢ. A *cluster* is a product of factors tied together by
summed indices: Σxᵢyᵢ is one cluster, and (Σxᵢ)(Σyᵢ) is two.
"""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from .work import WORK_IN_HAND


class Kind(IntEnum):
    WHOLE = auto()  # a whole number, as in x₁
    OPEN = auto()  # belongs to a sum that is being worked on, and has a serial number
    SUMMED = auto()  # belongs to a sum inside a cluster, and is numbered canonically
    EVERY = auto()  # stands for every value, as in a hypothesis or a matrix's general entry
    FIXED = auto()  # one value that is not known, as the i of a claim about xᵢ


class Index(NamedTuple):
    size: str  # that it runs to; a whole number has none
    kind: Kind
    name: str = ""
    place: int = 0  # the whole number, or the serial or canonical one


Factor = tuple[str, tuple[Index, ...]]
Cluster = tuple[Factor, ...]

SYMMETRIC = "="  # starts the name of a factor whose two indices may be swapped
DELTA = "=delta"
ITSELF = Index("", Kind.SUMMED)  # marks the index whose part in a cluster is being described


def whole(value: int) -> Index:
    return Index("", Kind.WHOLE, place=value)


def new_index(size: str) -> Index:
    return Index(size, Kind.OPEN, place=next(WORK_IN_HAND.get().serial_numbers))


def renamed(factor: Factor, names: dict[Index, Index]) -> Factor:
    indices = [names.get(index, index) for index in factor[1]]
    return factor[0], tuple(sorted(indices) if factor[0].startswith(SYMMETRIC) else indices)


def indices_in(factors: Iterable[Factor]) -> set[Index]:
    return {index for _, indices in factors for index in indices}


def summed_in(factors: Iterable[Factor]) -> set[Index]:
    return {index for _, indices in factors for index in indices if index.kind is Kind.SUMMED}


def opened(clusters: Iterable[Cluster]) -> tuple[list[Factor], set[Index]]:
    """The factors of the clusters, and their summed indices, renamed apart."""
    factors: list[Factor] = []
    summed: set[Index] = set()
    for cluster in clusters:
        names = {index: new_index(index.size) for index in sorted(summed_in(cluster))}
        factors += [renamed(factor, names) for factor in cluster]
        summed |= set(names.values())
    return factors, summed


def cluster_of(members: list[Factor], ties: set[Index]) -> Cluster:
    """Names in order of appearance let equal clusters share one entry of the cache."""
    seen = dict.fromkeys(index for _, indices in members for index in indices if index in ties)
    names = {index: _summed(index, place) for place, index in enumerate(seen)}
    return _canonical(tuple(renamed(f, names) for f in members), frozenset(names.values()))


def _summed(index: Index, place: int) -> Index:
    return Index(index.size, Kind.SUMMED, place=place)


@lru_cache(maxsize=20_000)
def _canonical(factors: Cluster, summed: frozenset[Index]) -> Cluster:
    """Name the summed indices by the part that they play. Any naming keeps the value."""
    colours = {index: _summed(index, 0) for index in summed}
    while True:
        classes = len(set(colours.values()))
        roles = {
            index: (
                colours[index],
                sorted(renamed(f, colours | {index: ITSELF}) for f in factors if index in f[1]),
            )
            for index in summed
        }
        ranks = [role for role, _ in groupby(sorted(roles.values()))]
        colours = {index: _summed(index, ranks.index(roles[index])) for index in summed}
        if len(ranks) == len(summed):
            return tuple(sorted(renamed(factor, colours) for factor in factors))
        if len(ranks) == classes:
            tied = min(colour for colour, times in Counter(colours.values()).items() if times > 1)
            first = min(index for index in summed if colours[index] == tied)
            colours[first] = tied._replace(name="first")
