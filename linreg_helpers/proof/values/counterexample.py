"""A point at which a claim fails, worked out for a student."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from ...formula.as_latex import latex, matrix_latex, name_latex, number_latex
from ...formula.faults import Budget
from ...formula.operation_table import MOMENTS, Op
from ...formula.tree import Node
from ...formula.variables import column, size_letters, sizes_in
from ...language import tr
from .numbers import as_sympy, plain, sign
from .valuation import Point

WORK = 500_000
LONGEST_WORKING = 330
NOT_OPENED = (Op.ENTRY, Op.ROW, Op.DIFF, Op.NAMED, Op.PRODUCT, Op.PSEUDOINVERSE, *MOMENTS)


@dataclass(frozen=True, repr=False)
class Counterexample:
    """One equation that fails, or two of which only one holds."""

    values: dict[str, sympy.Basic]
    left: sympy.Basic  # the two sides of the equation that fails
    right: sympy.Basic
    setting: str  # the values, each as a formula of its own, so that a line breaks between them
    workings: tuple[str, str]
    holding: str = ""
    failing: str = ""
    chance: str = ""  # how the noise falls, in words

    def _repr_markdown_(self) -> str:
        lines = [tr("Take {values}.", values=self.setting)] if self.setting else []
        lines += [self.chance] if self.chance else []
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
        left, right = (_plain(s, _digits(self.left, self.right)) for s in (self.left, self.right))
        text = f"{', '.join(values)}: {left} ≠ {right}".lstrip(": ")
        return f"{text}. {self.chance}" if self.chance else text


def worked_out(point: Point, failing: Node, holding: Sequence[Node] = ()) -> Counterexample:
    point = replace(point, budget=Budget(WORK))
    nodes = [failing, *holding, *point.values]
    letters, used = size_letters(nodes), sizes_in(nodes)
    sizes = sorted(used, key=lambda name: (name != "m", name))
    wholes = {letters.get(name, name): point.sizes[name] for name in sizes} | point.indices
    values = {name: sympy.Integer(value) for name, value in wholes.items()}
    # The matrices show their own number of columns; d would only suggest one fewer.
    hidden = letters.get("d", "d")
    setting = [f"{name_latex(name)} = {value}" for name, value in wholes.items() if name != hidden]
    for symbol, array in point.values.items():
        name = symbol.label or symbol.value
        values[name] = as_sympy(array)
        if symbol == column(symbol.value) and not symbol.label:
            setting.append(f"{name_latex(name)} = ({', '.join(map(_number_latex, array.flat))})")
        else:
            setting.append(f"{latex(symbol)} = {_array_latex(array)}")
    left, right = (as_sympy(point.value(side)) for side in failing.args)
    first, second = (_working(side, point, _digits(left, right)) for side in failing.args)
    return Counterexample(
        values,
        left,
        right,
        ", ".join(f"${each}$" for each in setting),
        (first, second),
        latex(holding[0]) if holding else "",
        latex(failing) if holding else "",
        _chance(point),
    )


def _chance(point: Point) -> str:
    laws = []
    for symbol, means in point.means.items():
        entries = [
            rf"{_number_latex(mean) if mean else ''} \pm {_number_latex(abs(value - mean))}".strip()
            for mean, value in zip(means.flat, point.values[symbol].flat, strict=True)
        ]
        laws.append(f"${name_latex(symbol.value)} = ({', '.join(entries)})$")
    if not laws:
        return ""
    if point.in_step:
        return tr(
            "That is one outcome of {laws}, with one coin for all signs.", laws=", ".join(laws)
        )
    return tr("That is one outcome of {laws}, with a coin for each sign.", laws=", ".join(laws))


def _digits(left: sympy.Basic, right: sympy.Basic) -> int:
    """Enough to see that they differ."""
    return next((k for k in (6, 15) if str(left.evalf(k)) != str(right.evalf(k))), 40)


def _working(side: Node, point: Point, digits: int) -> str:
    middle, value = latex(_in_numbers(side, point).bare), point.value(side)
    stages = [latex(side), middle] if len(middle) <= LONGEST_WORKING else [latex(side)]
    if value.size == 1 and isinstance(plain(value.item()), sympy.Expr):
        rounded = sympy.latex(value.item().evalf(digits))
        return " = ".join(dict.fromkeys(stages)) + rf" \approx {rounded}"
    return " = ".join(dict.fromkeys([*stages, _array_latex(value)]))


def _in_numbers(node: Node, point: Point) -> Node:
    """The formula with its sums written out and its symbols replaced by their values."""
    if node.op == Op.SUM:
        first, last = (int(point.value(limit).item()) for limit in node.args[1:])
        places = range(first, last + 1)
        inner = [replace(point, indices=point.indices | {node.value: k}) for k in places]
        terms = tuple(_in_numbers(node.args[0], at) for at in inner)
        if terms:
            return Node(Op.ADD, terms, shape=node.shape) if terms[1:] else terms[0]
    elif node.op == Op.PI or (node.args and node.op not in NOT_OPENED):
        return replace(node, args=tuple(_in_numbers(arg, point) for arg in node.args))
    array = point.value(node)
    cells = tuple(_as_leaf(plain(value)) for value in array.flat)
    return Node(Op.MATRIX, cells, array.shape[1], node.shape) if cells[1:] else cells[0]


def _as_leaf(value: Any) -> Node:
    """Only to be typeset."""
    if isinstance(value, sympy.Expr):
        return Node(Op.GROUP, (Node(Op.NUMBER, label=_number_latex(value)),))
    positive = Node(Op.NUMBER, value=abs(Fraction(value)))
    return Node(Op.NEG, (positive,)) if sign(value) < 0 else positive


def _number_latex(value: Any) -> str:
    if isinstance(value := plain(value), sympy.Expr):
        return sympy.latex(value, ln_notation=True)
    return number_latex(Fraction(value))


def _array_latex(array: np.ndarray) -> str:
    rows = [[_number_latex(value) for value in row] for row in array]
    return rows[0][0] if array.size == 1 else matrix_latex(rows)


def _plain(value: sympy.Basic, digits: int = 6) -> str:
    if not value.is_Matrix:
        return str(value) if value.is_Rational else f"{value.evalf(digits)}…"
    rows = [f"[{', '.join(map(_plain, row))}]" for row in value.tolist()]
    return f"[{', '.join(map(_plain, value) if value.cols == 1 else rows)}]"
