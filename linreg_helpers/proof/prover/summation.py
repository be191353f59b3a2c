"""Sums over indices. Factors of opened clusters are *closed* into a polynomial again."""

from .clusters import DELTA, Factor, cluster_of, indices_in, opened, renamed, size_of
from .polynomials import Poly, atom, monomial, of_size, product, scalar, total
from .workspace import spend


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
    return counts * monomial(cluster_of(members, ties) for ties, members in groups)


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
