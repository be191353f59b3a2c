"""Shows that a polynomial is zero because others are.

Wherever a term of a known zero occurs inside a term of the goal, multiplying the known zero by the
rest of that term gives another zero. The goal follows if it is a linear combination of those.
"""

import heapq
from collections.abc import Iterable, Iterator

from .clusters import SYMMETRIC, Factor, Index, Kind, indices_in, opened, renamed
from .polynomials import Poly, Term, closed, scalar, total
from .work import spend


def follows(goal: Poly, zeros: list[Poly], also: Iterable[Term] = ()) -> bool:
    """In a known zero, an index of the kind EVERY may be replaced by any other.

    The search starts from the terms of the goal, and those in `also`.
    """
    basis: dict[Term, Poly] = {}
    seen = {*goal, *also}
    queue = sorted(map(_rank, seen))
    largest = max((size for size, _ in queue), default=0) + 4
    while queue and goal:
        _, term = heapq.heappop(queue)
        for zero in zeros:
            for multiple in _multiples(zero, term):
                for other in multiple.keys() - seen:
                    seen.add(other)
                    if _rank(other)[0] <= largest:
                        heapq.heappush(queue, _rank(other))
                if multiple := _reduced(multiple, basis):
                    basis[max(multiple, key=_rank)] = multiple
        goal = _reduced(goal, basis)
    return not goal


def _rank(term: Term) -> tuple[int, Term]:
    return sum(map(len, term[0])), term


def _reduced(poly: Poly, basis: dict[Term, Poly]) -> Poly:
    while poly and (lead := max(poly, key=_rank)) in basis:
        poly -= poly[lead] / basis[lead][lead] * basis[lead]
    return poly


def _multiples(zero: Poly, term: Term) -> Iterator[Poly]:
    factors, summed = opened(term[0])
    terms = [(*opened(clusters), power, value) for (clusters, power), value in zero.items()]
    general = {i for pattern, *_ in terms for i in indices_in(pattern) if i.kind == Kind.EVERY}
    for pattern, inner, power, _ in terms:
        if not pattern:
            continue
        for names, rest in _matches(pattern, factors, inner | general, {}):
            used = {names[index] for index in inner}
            outer = {index: names[index] for index in general if index in names}
            elsewhere = indices_in(rest) | set(outer.values())
            if (
                len(outer) == len(general)
                and used <= summed - elsewhere
                and len(used) == len(inner)
            ):
                yield total(
                    scalar(value, term[1] - power + own_power)
                    * closed(rest + [renamed(f, outer) for f in own], summed - used | own_summed)
                    for own, own_summed, own_power, value in terms
                )


def _matches(
    pattern: list[Factor], factors: list[Factor], loose: set[Index], names: dict[Index, Index]
) -> Iterator[tuple[dict[Index, Index], list[Factor]]]:
    """Each way to find the pattern among the factors: its indices' names, and the other factors."""
    if not pattern:
        yield names, factors
        return
    spend(1 + len(factors) // 4)
    name, wanted = pattern[0]
    for place, factor in enumerate(factors):
        if factor[0] != name or factor in factors[:place]:
            continue
        for found in [factor[1], factor[1][::-1]] if name.startswith(SYMMETRIC) else [factor[1]]:
            more = dict(names)
            if all(
                new.size in (old.size, "") and more.setdefault(old, new) == new
                if old in loose
                else old == new
                for old, new in zip(wanted, found, strict=True)
            ):
                rest = factors[:place] + factors[place + 1 :]
                yield from _matches(pattern[1:], rest, loose, more)
