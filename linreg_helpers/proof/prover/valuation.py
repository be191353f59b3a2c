"""Works a formula out in fractions. This shares no algebra with the prover."""

from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from typing import Any

import numpy as np

from ..errors import Budget, beyond
from ..expression.operations import Op
from ..expression.shapes import ONE, SCALAR, Side
from ..expression.tree import MAX_DEGREE, Node

GROWING = (Op.ADD, Op.SUM, Op.MUL, Op.DIV, Op.POW, Op.DET)
MAX_BITS = 8000
MAX_ORDER = 4  # of a derivative: each order triples the work


class Undefined(ArithmeticError):
    """The formula has no exact value here: a division by zero, or an index out of range."""


@dataclass(frozen=True)
class Dual:
    """A value together with its derivative."""

    value: Any
    slope: Any

    def __add__(self, other: Any) -> "Dual":
        other = _dual(other)
        return Dual(self.value + other.value, self.slope + other.slope)

    def __mul__(self, other: Any) -> "Dual":
        other = _dual(other)
        return Dual(self.value * other.value, self.value * other.slope + self.slope * other.value)

    def __rtruediv__(self, other: Any) -> "Dual":
        inverse = Fraction(1) / self.value
        return Dual(inverse, -1 * self.slope * inverse * inverse) * other

    def __bool__(self) -> bool:
        return bool(self.value)

    __radd__, __rmul__ = __add__, __mul__


def _dual(value: Any) -> Dual:
    return value if isinstance(value, Dual) else Dual(value, 0)


def _order(value: Any) -> int:
    return 1 + _order(value.value) if isinstance(value, Dual) else 0


def _bits(value: Any) -> int:
    if isinstance(value, Dual):
        return 64 + _bits(value.value) + _bits(value.slope)
    return value.numerator.bit_length() + value.denominator.bit_length()


def filled(rows: int, columns: int, value: Any) -> np.ndarray:
    return np.full((rows, columns), value, dtype=object)


def eliminate(table: np.ndarray, columns: int) -> tuple[np.ndarray, list[int], Any]:
    """Gauss–Jordan on the first columns: the result, its pivot columns, and their determinant."""
    rows, determinant = [list(row) for row in table], Fraction(1)
    pivots: list[int] = []
    for column in range(columns):
        top = len(pivots)
        found = next((k for k in range(top, len(rows)) if rows[k][column]), None)
        if found is None:
            continue
        rows[top], rows[found] = rows[found], rows[top]
        determinant = determinant * rows[top][column] * (1 if found == top else -1)
        scale = Fraction(1) / rows[top][column]
        rows[top] = [value * scale for value in rows[top]]
        for k, row in enumerate(rows):
            if k != top and row[column] != 0:
                factor = -1 * row[column]
                rows[k] = [p + factor * q for p, q in zip(row, rows[top], strict=True)]
        pivots.append(column)
    return np.array(rows, dtype=object), pivots, determinant


@dataclass
class Point:
    """Sizes, and a two-dimensional array of fractions for each symbol."""

    sizes: dict[str, int]
    values: dict[Node, np.ndarray]
    indices: dict[str, int]
    budget: Budget

    def length(self, side: Side) -> int:
        return sum(1 if part == "1" else self.sizes[part] for part in side)

    def value(self, node: Node) -> np.ndarray:
        result = self.worked_out(node)
        bits = max(map(_bits, result.flat)) if node.op in GROWING else 0
        if bits > MAX_BITS:
            raise Undefined
        self.budget.spend(1 + (result.size if node.op != Op.SYMBOL else 0) * (1 + bits // 100))
        return result

    def whole(self, node: Node) -> int:
        value = self.value(node).item()
        if isinstance(value, Dual) or value.denominator != 1:
            raise Undefined
        return int(value)

    def place(self, node: Node, length: int) -> int:
        if not 1 <= (place := self.whole(node)) <= length:
            raise Undefined
        return place - 1

    def chosen(self, entry: Node) -> tuple[int, int]:
        rows, columns = map(self.length, entry.args[0].shape)
        if len(entry.args) == 3:
            return self.place(entry.args[1], rows), self.place(entry.args[2], columns)
        place = self.place(entry.args[1], rows * columns)
        return (place, 0) if entry.args[0].shape[1] == ONE else (0, place)

    def worked_out(self, node: Node) -> np.ndarray:
        args = node.args
        match node.op:
            case Op.NUMBER:
                return filled(1, 1, int(node.value) if node.value.denominator == 1 else node.value)
            case Op.SIZE | Op.INDEX:
                return filled(
                    1, 1, (self.sizes if node.op == Op.SIZE else self.indices)[node.value]
                )
            case Op.SYMBOL:
                return self.values[node]
            case Op.ZERO | Op.ONES:
                rows, columns = map(self.length, node.shape)
                return filled(rows, columns, int(node.op == Op.ONES))
            case Op.IDENTITY:
                return np.identity(self.length(node.shape[0]), dtype=object)
            case Op.GROUP | Op.NAMED:
                return self.value(args[0])
            case Op.NEG:
                return self.value(args[0]) * -1
            case Op.ADD:
                return sum(map(self.value, args[1:]), self.value(args[0]))
            case Op.EQUATION:
                return self.value(args[0]) + self.value(args[1]) * -1
            case Op.MUL:
                left, right = self.value(args[0]), self.value(args[1])
                if SCALAR in (args[0].shape, args[1].shape):
                    return left * right
                self.budget.spend(left.size * right.shape[1] // 4)
                return left @ right
            case Op.DIV:
                return self.value(args[0]) * self.inverse(self.value(args[1]))
            case Op.POW:
                return self.power(args[0], self.whole(args[1]))
            case Op.TRANSPOSE:
                return self.value(args[0]).T
            case Op.SUM:
                return self.total(node)
            case Op.ENTRY:
                return filled(1, 1, self.value(args[0])[self.chosen(node)])
            case Op.ROW:
                table = self.value(args[0])
                return table[[self.place(args[1], len(table))]].T
            case Op.MATRIX:
                cells = [self.value(arg) for arg in args]
                return np.block(
                    [cells[k : k + node.value] for k in range(0, len(args), node.value)]
                )
            case Op.DIFF:
                return self.derivative(node)
        name = node.value or node.op
        if name not in ("abs", "sqrt", Op.DET, Op.NORM):
            raise beyond()
        return filled(1, 1, self.function(name, self.value(args[0])))

    def function(self, name: str, operand: np.ndarray) -> Any:
        if any(isinstance(value, Dual) for value in operand.flat):
            raise Undefined
        if name == Op.DET:
            self.budget.spend(len(operand) ** 3)
            _, pivots, determinant = eliminate(operand, len(operand))
            return determinant if len(pivots) == len(operand) else 0
        square = Fraction(operand.item() if name == "sqrt" else (operand * operand).sum())
        root = Fraction(isqrt(abs(square.numerator)), isqrt(square.denominator))
        if root * root != square:
            raise Undefined
        return root

    def inverse(self, matrix: np.ndarray) -> np.ndarray:
        count = len(matrix)
        self.budget.spend(count**3 * (2 + max(map(_bits, matrix.flat)) // 20))
        table, pivots, _ = eliminate(np.hstack([matrix, np.identity(count, dtype=object)]), count)
        if len(pivots) < count:
            raise Undefined
        return table[:, count:]

    def power(self, base: Node, exponent: int) -> np.ndarray:
        if base.meaning.op == Op.NORM and exponent % 2 == 0:
            vector, exponent = self.value(base.meaning.args[0]), exponent // 2
            factor = filled(1, 1, (vector * vector).sum())
        else:
            factor = self.value(base)
        factor = self.inverse(factor) if exponent < 0 else factor
        bits = abs(exponent) * max(map(_bits, factor.flat))
        if abs(exponent) > MAX_DEGREE or bits > MAX_BITS:
            raise Undefined
        self.budget.spend(abs(exponent) * len(factor) ** 3 * (1 + bits // 200))
        result = np.identity(len(factor), dtype=object)
        for _ in range(abs(exponent)):
            result = result @ factor
        return result

    def total(self, node: Node) -> np.ndarray:
        first, last = self.whole(node.args[1]), self.whole(node.args[2])
        if last < first - 1:
            raise Undefined  # conventions differ on a sum that runs backwards
        result = filled(self.length(node.shape[0]), self.length(node.shape[1]), 0)
        for place in range(first, last + 1):
            inner = Point(self.sizes, self.values, self.indices | {node.value: place}, self.budget)
            result = result + inner.value(node.args[0])
            self.budget.spend(result.size * (_bits(result.flat[0]) // 200))
        return result

    def derivative(self, node: Node) -> np.ndarray:
        function, variable = node.args
        symbol = variable.args[0] if variable.op == Op.ENTRY else variable
        if _order(self.values[symbol].flat[0]) >= MAX_ORDER:
            raise Undefined
        shape = self.values[symbol].shape
        slopes = []
        for place in [self.chosen(variable)] if variable.op == Op.ENTRY else np.ndindex(shape):
            values = {s: np.frompyfunc(Dual, 2, 1)(array, 0) for s, array in self.values.items()}
            values[symbol][place] = Dual(self.values[symbol][place], 1)
            self.budget.spend(sum(2 + _bits(v) // 30 for a in values.values() for v in a.flat))
            result = Point(self.sizes, values, self.indices, self.budget).value(function)
            slopes.append(np.frompyfunc(lambda value: _dual(value).slope, 1, 1)(result))
        if variable.shape == SCALAR:
            return slopes[0]
        return np.hstack(slopes).reshape(shape) if function.shape == SCALAR else np.hstack(slopes)
