"""SymPy expressions, compiled twice: to NumPy for still pictures, to JavaScript for live ones."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray
from sympy.printing.jscode import JavascriptCodePrinter
from sympy.printing.numpy import NumPyPrinter

Expression = Any  # a SymPy expression or condition, or a plain number
Values = Mapping[str, Any]

k = sympy.Symbol("k", integer=True)  # counts the pieces of a mark, or the entries of an array
t = sympy.Symbol("t", integer=True)  # counts the steps along one piece
pointer_x, pointer_y = sympy.symbols("pointer_x pointer_y", real=True)


class _AllDigits:
    """SymPy prints 15 digits of a float, and a float64 needs up to 17."""

    def _print_Float(self, number: sympy.Float) -> str:
        return repr(float(number))


class _ForNumPy(_AllDigits, NumPyPrinter):
    def _print_And(self, condition: sympy.And) -> str:
        return " & ".join(f"({self._print(part)})" for part in condition.args)


class _ForBrowser(_AllDigits, JavascriptCodePrinter):
    def _print_Symbol(self, symbol: sympy.Symbol) -> str:
        return symbol.name if symbol in (k, t) else f"values.{symbol.name}"

    def _print_Indexed(self, entry: sympy.Indexed) -> str:
        return f"values.{entry.base}[{self._print(entry.indices[0])}]"

    def _print_BooleanAtom(self, truth: sympy.Basic) -> str:
        return "true" if truth else "false"

    _print_BooleanTrue = _print_BooleanFalse = _print_BooleanAtom

    def _print_Mod(self, remainder: sympy.Mod) -> str:
        return "(({}) % ({}))".format(*map(self._print, remainder.args))


def clip(value: Expression, low: Expression, high: Expression) -> Expression:
    return sympy.Min(sympy.Max(value, low, evaluate=False), high, evaluate=False)


class Formula:
    """A row of expressions, evaluated for each k below `pieces` and each t below `steps`."""

    def __init__(self, row: Sequence[Expression], pieces: int = 1, steps: int = 1) -> None:
        self.row = [sympy.sympify(entry, strict=True) for entry in row]
        self.pieces, self.steps = pieces, steps
        symbols = set().union(*(entry.atoms(sympy.Symbol) for entry in self.row))
        self.reads = sorted({symbol.name for symbol in symbols} - {k.name, t.name})

    @cached_property
    def _function(self) -> Callable[..., list[Any]]:
        names = [sympy.Symbol(name) for name in (k.name, t.name, *self.reads)]
        printer = _ForNumPy({"fully_qualified_modules": False, "order": "none"})
        return sympy.lambdify(
            names, self.row, "numpy", printer=printer, use_imps=False, docstring_limit=0
        )

    def __call__(self, values: Values) -> NDArray[np.float64]:
        """The table of results, with shape (pieces, steps, len(row))."""
        each_k, each_t = np.indices((self.pieces, self.steps))
        arguments = [np.asarray(values[name], float) for name in self.reads]
        with np.errstate(all="ignore"):  # a Piecewise computes the branches that it discards, too
            columns = self._function(each_k, each_t, *arguments)
        columns = [np.broadcast_to(column, each_k.shape) for column in columns]
        return np.stack(columns, axis=-1).astype(float)

    def number(self, values: Values) -> float:
        """The sum of the table, which for one expression in one piece is just its value."""
        return float(self(values).sum())

    def for_browser(self) -> dict[str, Any]:
        printer = _ForBrowser({"order": "none"})
        code = ", ".join(printer._print(entry) for entry in self.row)
        return {"code": code, "reads": self.reads, "pieces": self.pieces, "steps": self.steps}
