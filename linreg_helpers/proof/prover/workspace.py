"""What one proof shares: its budget, and what the names in its polynomials stand for.

Like the context of `decimal`, it is current inside a `with` block, and only in that thread. That
lets the algebra be written with + and *, and still be paid for.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from ...formula.faults import Budget
from ...formula.shapes import Side
from ...formula.tree import Node

if TYPE_CHECKING:
    from .matrices import Matrix
    from .polynomials import Poly

WORK = 150_000


class StandIn(NamedTuple):
    kind: str
    operand: "Poly"
    slots: tuple[str, ...] = ()  # the operand's free indices, in the order of the factor's


class Workspace:
    def __init__(self) -> None:
        self.budget = Budget(WORK)
        self.serial_numbers = count()  # for new indices
        self.symbols: dict[str, Node] = {}  # the variable, with its facts, behind a factor's name
        self.stand_ins: dict[str, StandIn] = {}  # each holds only earlier ones
        self.inverses: list[tuple[Side, list[Poly], Matrix]] = []  # each after its matrix's blocks
        self.values: dict[str, tuple[tuple[str, ...], Poly]] = {}  # by hypothesis, with the slots
        self.never_negative: list[Poly] = []  # by the claim's conditions, in general form
        self.relations: list[Poly] = []  # zeros that tie the stand-ins to their operands


_current: ContextVar[Workspace] = ContextVar("workspace")


@contextmanager
def new_workspace() -> Iterator[None]:
    token = _current.set(Workspace())
    try:
        yield
    finally:
        _current.reset(token)


def workspace() -> Workspace:
    return _current.get()


def spend(units: int) -> None:
    _current.get().budget.spend(units)
