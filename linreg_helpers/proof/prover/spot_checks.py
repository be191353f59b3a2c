"""A quick test of many formulas against one, to find the few that are worth proving."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from ..errors import Budget, Undecided
from ..expression.operations import Op
from ..expression.tree import Node
from .points import INDICES, satisfied, solved, symbols_in
from .valuation import Point, Undefined

WORK = 40_000


def spot_check(line: Node, others: Sequence[Node]) -> Callable[[Node], bool]:
    """Whether a formula has `line`'s value, or holds where `line` does, at one ordinary point."""
    random = Random(0)
    point = Point({"m": 3, "d": 1, "n": 2}, {}, dict.fromkeys(INDICES, 1), Budget(WORK))
    for symbol in symbols_in([line, *others]):
        rows, columns = map(point.length, symbol.shape)
        drawn = random.choices(range(2, 99), k=rows * columns)
        point.values[symbol] = np.array(drawn, dtype=object).reshape(rows, columns)
    try:
        point = next(solved(point, [line] if line.op == Op.EQUATION else []))
        value = point.value(line)
    except (StopIteration, Undefined, Undecided):
        return lambda _: False

    def agrees(other: Node) -> bool:
        try:
            if line.op == Op.EQUATION:
                return satisfied(point, other)
            return np.array_equal(point.value(other), value)
        except (Undefined, Undecided):
            return False

    return agrees
