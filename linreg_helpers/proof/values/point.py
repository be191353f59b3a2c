"""Values for all that is in a formula."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from ...formula.faults import Budget
from ...formula.operation_table import Op
from ...formula.shapes import Side
from ...formula.tree import Node
from .arithmetic import Exact
from .numbers import Undefined, all_zero
from .valuation import Valuation

MAX_OUTCOMES = 64


@dataclass
class Point:
    """Sizes, and a two-dimensional array for each symbol."""

    sizes: dict[str, int]
    values: dict[Node, np.ndarray]
    indices: dict[str, int]
    budget: Budget
    arithmetic: Exact = Exact()
    # An entry of a random symbol is as likely to be its value as its mirror image in its mean.
    means: dict[Node, np.ndarray] = field(default_factory=dict)
    in_step: bool = False  # whether all entries are mirrored together, or each by itself
    definitions: tuple[Node, ...] = ()  # equations that give a symbol from those before it

    def length(self, side: Side) -> int:
        return sum(1 if part == "1" else self.sizes[part] for part in side)

    def value(self, node: Node) -> np.ndarray:
        return Valuation(self).value(node, self.indices)

    def satisfies(self, equation: Node) -> bool:
        return all_zero(self.value(equation).flat)

    def having(self, values: dict[Node, np.ndarray]) -> "Point":
        """With these values, and those that the definitions then give."""
        point = replace(self, values=self.values | values)
        for left, right in (definition.args for definition in self.definitions):
            if left.op == Op.SYMBOL:
                point.values[left] = point.value(right)
            else:
                symbol, name = left.args[0], left.args[1].value
                places = range(1, point.length(symbol.shape[0]) + 1)
                entries = Valuation(point)
                point.values[symbol] = np.vstack([entries.value(right, {name: k}) for k in places])
        return point

    def outcomes(self) -> Iterator["Point"]:
        """Every way for the noise to fall. All are equally likely."""
        entries = [(s, place) for s, mean in self.means.items() for place in np.ndindex(mean.shape)]
        groups = [entries] if self.in_step else [[entry] for entry in entries]
        if 2 ** len(groups) > MAX_OUTCOMES:
            raise Undefined
        for chosen in product(*([[], group] for group in groups)):
            values = {symbol: self.values[symbol].copy() for symbol in self.means}
            for symbol, place in sum(chosen, []):
                values[symbol][place] = 2 * self.means[symbol][place] - values[symbol][place]
            yield self.having(values)
