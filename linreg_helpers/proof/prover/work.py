"""The budget of one proof.

Like the context of `decimal`, it is current inside a `with` block, and only in that thread. That
lets the algebra be written with + and *, and still be paid for.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from typing import TypeVar

from ...formula.faults import Budget

WORK = 150_000

Held = TypeVar("Held")


class Work(Budget):
    def __init__(self) -> None:
        super().__init__(WORK)
        self.serial_numbers = count()  # for new indices


WORK_IN_HAND: ContextVar[Work] = ContextVar("work")


@contextmanager
def holding(variable: ContextVar[Held], value: Held) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def spend(units: int) -> None:
    WORK_IN_HAND.get().spend(units)
