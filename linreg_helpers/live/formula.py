"""SymPy expressions, run by NumPy for still pictures and by the browser for live ones."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray

from .code import Writer
from .operations import OPERATIONS

Expression = Any  # a SymPy expression or condition, or a plain number
Values = Mapping[str, Any]

k = sympy.Symbol("k", integer=True)  # counts the pieces of a mark, or the entries of an array
t = sympy.Symbol("t", integer=True)  # counts the steps along one piece
pointer_x, pointer_y = sympy.symbols("pointer_x pointer_y", real=True)


def clip(value: Expression, low: Expression, high: Expression) -> Expression:
    return sympy.Min(sympy.Max(value, low, evaluate=False), high, evaluate=False)


def at_most(value: Expression, limit: Expression) -> Expression:
    """`value <= limit`, without the time that SymPy spends on trying to settle it."""
    return sympy.Le(value, limit, evaluate=False)


def without_noise(value: Expression, noise: Expression) -> Expression:
    """0 where a value is no larger than rounding could have made it. An endless one stays."""
    small = at_most(sympy.Abs(value, evaluate=False) - noise, 0)
    return sympy.Piecewise((0, small), (value, True), evaluate=False)


def holds(condition: Any) -> Any:
    """As in the browser, neither 0 nor NaN is true."""
    return np.abs(condition) > 0


class Formula:
    """A row of expressions, evaluated for each k below `pieces` and each t below `steps`."""

    def __init__(self, row: Sequence[Expression], pieces: int = 1, steps: int = 1) -> None:
        writer, counters = Writer(), {k.name: "k", t.name: "t"}
        entries = [writer.write(sympy.sympify(entry, strict=True), counters) for entry in row]
        self.code, self.reads = ", ".join(entries), writer.reads
        self.pieces, self.steps = pieces, steps

    @cached_property
    def _function(self) -> Callable[..., list[Any]]:
        names = "".join(f", v{n}" for n in range(len(self.reads)))
        code = re.sub(r"\((u\d+)\) =>", r"lambda \1:", self.code)
        return eval(f"lambda k, t{names}: [{code}]", dict(OPERATIONS))

    def __call__(self, values: Values) -> NDArray[np.float64]:
        """The table of results, with shape (pieces, steps, len(row))."""
        each_k, each_t = np.indices((self.pieces, self.steps), float, sparse=True)
        arguments = [np.asarray(values[name], float) for name in self.reads]
        with np.errstate(all="ignore"):  # a Piecewise computes the branches that it discards, too
            columns = self._function(each_k, each_t, *arguments)
        table = np.empty((self.pieces, self.steps, len(columns)))
        for n, column in enumerate(columns):
            table[..., n] = column
        return table

    def scalar(self, values: Values) -> float:
        """The sum of the table, which for one expression in one piece is just its value."""
        return float(self(values).sum())

    def for_browser(self) -> dict[str, Any]:
        return {"code": self.code, "reads": self.reads, "pieces": self.pieces, "steps": self.steps}


class Computed(dict[str, Any]):
    """A state, and each definition over it once it is asked for: a number, or else an array."""

    def __init__(
        self, state: Values, definitions: Mapping[str, Formula], arrays: Sequence[str]
    ) -> None:
        super().__init__(state)
        self._definitions, self._arrays = definitions, arrays

    def __missing__(self, name: str) -> Any:
        formula = self._definitions[name]
        self[name] = formula(self).ravel() if name in self._arrays else formula.scalar(self)
        return self[name]
