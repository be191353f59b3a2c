"""A reciprocal, like the value of a function, is a *stand-in*: one more variable.

It has the free indices of its operand, so 1/xᵢ is one more column of data.
"""

from itertools import permutations
from typing import NamedTuple

from ...formula.faults import beyond
from .clusters import Factor, size_of, summed_in
from .polynomials import Poly, atom
from .summation import reindexed
from .workspace import StandIn, spend, workspace

RECIPROCAL, EXP, LOG, ROOT, INVERSE = "reciprocal", "exp", "log", "root", "inverse"
MAX_INDICES = 3


class General(NamedTuple):
    poly: Poly
    slots: tuple[str, ...]
    indices: tuple[str, ...]  # those that the slots have replaced


def general(poly: Poly) -> General:
    """The same for 1 + xᵢ and 1 + xⱼ: a polynomial with slots for its free indices."""
    if len(free := sorted(poly.free_indices)) > MAX_INDICES:
        raise beyond()
    options = []
    for indices in permutations(free):
        slots = tuple(f"{size_of(index)}:?{k}" for k, index in enumerate(indices))
        options.append(General(filled(poly, indices, slots), slots, indices))
    return min(options, key=lambda option: sorted(option.poly.items()))


def filled(poly: Poly, slots: tuple[str, ...], indices: tuple[str, ...]) -> Poly:
    return reindexed(poly, dict(zip(slots, indices, strict=True))) if slots else poly


def stand_in(kind: str, poly: Poly) -> Poly:
    operand, slots, indices = general(poly)
    new, known = StandIn(kind, operand, slots), workspace().stand_ins
    spend(len(known))
    name = next((name for name, old in known.items() if old == new), f"{kind} {len(known)}")
    known[name] = new
    return atom(name, indices)


def kind_of(factor: Factor) -> str:
    """Nothing, if it is no stand-in."""
    known = workspace().stand_ins.get(factor[0])
    return known.kind if known else ""


def operand_of(factor: Factor) -> Poly:
    _, operand, slots = workspace().stand_ins[factor[0]]
    return filled(operand, slots, factor[1])


def inside(kind: str, poly: Poly) -> Poly | None:
    """`inside(EXP, poly)` is u, if the polynomial is just exp(u)."""
    factor = poly.lone_factor
    return operand_of(factor) if factor and kind_of(factor) == kind else None


def newest(kind: str) -> dict[str, StandIn]:
    """Those of one kind, each before any that it holds."""
    return {name: s for name, s in reversed(workspace().stand_ins.items()) if s.kind == kind}


def outermost(poly: Poly, name: str) -> list[Factor]:
    """This stand-in wherever it is not under a sum over one of its indices."""
    return sorted(
        c[0] for c in poly.clusters if len(c) == 1 and c[0][0] == name and not summed_in(c)
    )
