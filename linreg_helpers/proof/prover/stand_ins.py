"""What the names in one proof's polynomials stand for.

A reciprocal, like the value of a function, is a *stand-in*: one more variable. It has the free
indices of its operand, so 1/xᵢ is one more column of data.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import permutations
from typing import NamedTuple

from ...formula.faults import beyond
from ...formula.shapes import Side
from ...formula.tree import Node
from .clusters import Factor, Index, Kind, summed_in
from .polynomials import Poly, atom, reindexed
from .work import WORK_IN_HAND, Work, holding, spend

RECIPROCAL, EXP, LOG, ROOT, INVERSE = "reciprocal", "exp", "log", "sqrt", "inverse"
MAX_INDICES = 3


class StandIn(NamedTuple):
    kind: str
    operand: Poly
    slots: tuple[Index, ...] = ()  # the operand's free indices, in the order of the factor's


class Workspace:
    def __init__(self) -> None:
        self.symbols: dict[str, Node] = {}  # the variable, with its facts, behind a factor's name
        self.stand_ins: dict[str, StandIn] = {}  # each holds only earlier ones
        self.inverses: list[tuple[Side, list[Poly], Callable[..., Poly]]] = []  # after their blocks
        self.values: dict[str, tuple[tuple[Index, ...], Poly]] = {}  # by hypothesis, with the slots
        self.never_negative: list[Poly] = []  # by the claim's conditions, in general form
        self.relations: list[Poly] = []  # zeros that tie the stand-ins to their operands


_current: ContextVar[Workspace] = ContextVar("workspace")


@contextmanager
def new_workspace() -> Iterator[None]:
    with holding(WORK_IN_HAND, Work()), holding(_current, Workspace()):
        yield


def workspace() -> Workspace:
    return _current.get()


class General(NamedTuple):
    poly: Poly
    slots: tuple[Index, ...]
    indices: tuple[Index, ...]  # those that the slots have replaced


def general(poly: Poly) -> General:
    """The same for 1 + xᵢ and 1 + xⱼ: a polynomial with slots for its free indices."""
    if len(free := sorted(poly.free_indices)) > MAX_INDICES:
        raise beyond()
    options = []
    for indices in permutations(free):
        slots = tuple(Index(index.size, Kind.EVERY, str(k)) for k, index in enumerate(indices))
        options.append(General(filled(poly, indices, slots), slots, indices))
    return min(options, key=lambda option: sorted(option.poly.items()))


def filled(poly: Poly, slots: tuple[Index, ...], indices: tuple[Index, ...]) -> Poly:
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
