"""Finds a point at which a claim fails, and works it out for a student."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from ...language import tr
from ..errors import Budget, Undecided
from ..expression.latex import latex, matrix_latex, name_latex, number_latex
from ..expression.operations import Op
from ..expression.shapes import SCALAR
from ..expression.tree import Node
from .points import as_sympy, given_point, satisfied, sizes_in, small_points, solved
from .valuation import Point, Undefined

WORK = 100_000
LONGEST_WORKING = 330


@dataclass(frozen=True, repr=False)
class Counterexample:
    """One equation that fails, or two of which only one holds."""

    values: dict[str, sympy.Basic]
    left: sympy.Basic  # the two sides of the equation that fails
    right: sympy.Basic
    setting: str  # the values, in LaTeX
    workings: tuple[str, str]
    holding: str = ""
    failing: str = ""

    def _repr_markdown_(self) -> str:
        lines = [tr("Take {values}.", values=f"${self.setting}$")] if self.setting else []
        if self.holding:
            lines.append(
                tr(
                    "Then {holding} is true, but {failing} is not.",
                    holding=f"${self.holding}$",
                    failing=f"${self.failing}$",
                )
            )
        sides = [
            "- " + tr("Left side: {working}", working=rf"$\displaystyle {self.workings[0]}$"),
            "- " + tr("Right side: {working}", working=rf"$\displaystyle {self.workings[1]}$"),
        ]
        return f"{' '.join(lines)}\n\n{sides[0]}\n\n{sides[1]}".lstrip()

    def __repr__(self) -> str:
        values = [f"{name} = {_plain(value)}" for name, value in self.values.items()]
        return f"{', '.join(values)}: {_plain(self.left)} ≠ {_plain(self.right)}".lstrip(": ")


def search(
    claim: Sequence[Node], hypotheses: Sequence[Node], sizes: dict[str, int]
) -> Counterexample | None:
    """`claim` is one equation said to hold always, or two said to be equivalent."""
    cases = [([], claim[0])] if len(claim) == 1 else [([p], q) for p, q in (claim, claim[::-1])]
    try:
        for start in small_points([*claim, *hypotheses], sizes, Budget(WORK)):
            for holding, failing in cases:
                try:
                    for point in solved(start, [*hypotheses, *holding]):
                        if not satisfied(point, failing):
                            return worked_out(point, failing, holding)
                except Undefined:
                    continue
    except Undecided:
        pass
    return None


def counterexample_at(equation: Node, values: Mapping[str, Any]) -> Counterexample | None:
    """The equation worked out at these values, if it is false there."""
    point = given_point([equation], values, Budget(10 * WORK))
    try:
        return None if satisfied(point, equation) else worked_out(point, equation)
    except (Undefined, Undecided):
        return None


def is_ever_defined(claim: Sequence[Node], sizes: dict[str, int]) -> bool:
    """Whether the claim's conditions can be met at all. If not, a proof would be empty."""
    for point in small_points(claim, sizes, Budget(WORK)):
        if max(point.sizes["m"], point.sizes["d"]) > 1 or sizes:
            try:
                for equation in claim:
                    point.value(equation)
            except Undefined:
                continue
            return True
    return False


def worked_out(point: Point, failing: Node, holding: Sequence[Node] = ()) -> Counterexample:
    point = replace(point, budget=Budget(5 * WORK))
    sizes = sorted(sizes_in([failing, *holding, *point.values]), reverse=True)
    wholes = {name: point.sizes[name] for name in sizes} | point.indices
    values = {name: sympy.Integer(value) for name, value in wholes.items()}
    # The matrices show their own number of columns; d would only suggest one fewer.
    setting = [f"{name} = {value}" for name, value in wholes.items() if name != "d"]
    for symbol, array in point.values.items():
        values[symbol.label or symbol.value] = as_sympy(array)
        if symbol.value in ("x", "y") and not symbol.label and symbol.shape != SCALAR:
            listed = ", ".join(number_latex(Fraction(value)) for value in array.flat)
            setting.append(f"{name_latex(symbol.value)} = ({listed})")
        else:
            setting.append(f"{latex(symbol)} = {_array_latex(array)}")
    left, right = failing.args
    return Counterexample(
        values,
        as_sympy(point.value(left)),
        as_sympy(point.value(right)),
        r",\; ".join(setting),
        (_working(left, point), _working(right, point)),
        *([latex(holding[0]), latex(failing)] if holding else []),
    )


def _working(side: Node, point: Point) -> str:
    middle = latex(_in_numbers(side, point).bare)
    stages = [latex(side), *[middle] * (len(middle) <= LONGEST_WORKING)]
    return " = ".join(dict.fromkeys([*stages, _array_latex(point.value(side))]))


def _in_numbers(node: Node, point: Point) -> Node:
    """The formula with its sums written out and its symbols replaced by their values."""
    if node.op == Op.SUM:
        places = range(point.whole(node.args[1]), point.whole(node.args[2]) + 1)
        inner = [replace(point, indices=point.indices | {node.value: k}) for k in places]
        terms = tuple(_in_numbers(node.args[0], at) for at in inner)
        if terms:
            return Node(Op.ADD, terms, shape=node.shape) if terms[1:] else terms[0]
    elif node.args and node.op not in (Op.ENTRY, Op.ROW, Op.DIFF, Op.NAMED):
        return replace(node, args=tuple(_in_numbers(arg, point) for arg in node.args))
    array = point.value(node)
    cells = [Node(Op.NUMBER, value=abs(Fraction(value))) for value in array.flat]
    cells = [Node(Op.NEG, (c,)) if v < 0 else c for c, v in zip(cells, array.flat, strict=True)]
    return Node(Op.MATRIX, tuple(cells), array.shape[1], node.shape) if cells[1:] else cells[0]


def _array_latex(array: np.ndarray) -> str:
    rows = [[number_latex(Fraction(value)) for value in row] for row in array]
    return rows[0][0] if array.size == 1 else matrix_latex(rows)


def _plain(value: sympy.Basic) -> str:
    if not value.is_Matrix:
        return str(value)
    return str(list(value) if value.cols == 1 else value.tolist())
