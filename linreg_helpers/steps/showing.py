"""SymPy in plain sight: show a formula, or a move's source."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import sympy

from ..formula import (
    Formula,
    FormulaError,
    Names,
    Node,
    Op,
    Undecided,
    latex,
    name_latex,
    read,
    read_names,
)


@dataclass(frozen=True, repr=False)
class Shown:
    latex: str

    def _repr_markdown_(self) -> str:
        return f"$${self.latex}$$"

    def __repr__(self) -> str:
        return self.latex


def show(*formulas: Formula, names: Any = None) -> Shown:
    """Typeset formulas as a teacher writes them, joined by equals signs. Nothing is checked.

    `show("E(w, b)", E)` puts a label in front; a label need not be a known name.
    """
    known = read_names(names)
    return Shown(" = ".join(_latex_of(formula, known) for formula in formulas))


def _latex_of(formula: Formula, names: Names) -> str:
    if isinstance(formula, list):
        return r", \quad ".join(_latex_of(part, names) for part in formula)
    if isinstance(formula, tuple):
        return " = ".join(_latex_of(side, names) for side in formula)
    if isinstance(formula, dict):
        return _latex_of(list(formula.items()), names)
    try:
        return latex(read(formula, names))
    except Undecided:
        return sympy.latex(formula)
    except FormulaError:
        if not isinstance(formula, str):
            raise
    stem, bracket, rest = formula.partition("(")
    if stem.isidentifier() and stem.isascii() and stem != "diff":
        inner = [latex(read(part, names)) for part in rest.rstrip(") ").split(",") if bracket]
        return name_latex(stem) + (f"({', '.join(inner)})" if bracket else "")
    label = rest.split(",")[0].strip()
    stand_in = {label: Node(Op.SYMBOL, value=label)} if label.isalpha() else {}
    return latex(read(formula, {**stand_in, **names}))


@dataclass(frozen=True, repr=False)
class Listing:
    code: str

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}```"

    def __repr__(self) -> str:
        return self.code


def source(*functions: Callable[..., Any]) -> Listing:
    """The Python of moves or of other functions, to be read."""
    texts = (inspect.getsource(getattr(each, "function", each)) for each in functions)
    return Listing("\n\n".join(texts))
