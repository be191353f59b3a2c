"""A point gives values to all that is in a formula, and the formula is worked out there."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial, reduce
from itertools import product
from math import prod
from operator import mul
from typing import Any, assert_never

import numpy as np

from ...formula.faults import Budget, beyond
from ...formula.operation_table import Op
from ...formula.shapes import ONE, SCALAR, Side, in_rows
from ...formula.tree import MAX_DEGREE, Node
from .arithmetic import Exact
from .duals import Calculator, Dual, Value, linear, underneath
from .numbers import Undefined, all_zero, plain

MAX_OUTCOMES = 64
MAX_BITS = 8000  # of a number, for every 20 samples
MAX_ORDER = 4  # of a derivative: each order triples the work
GROWING = (Op.ADD, Op.SUM, Op.PRODUCT, Op.MUL, Op.DIV, Op.POW, Op.DET, Op.FUNCTION)
ENTRYWISE = (Op.ADD, Op.MUL, Op.DIV, Op.NEG, Op.GROUP, Op.FUNCTION)

Indices = dict[str, Any]  # a whole number for each, or a column of them for all terms at once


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


class Valuation:
    """What has no index in it, such as x̄ inside a sum, is worked out once."""

    def __init__(self, point: Point, duals: dict[Node, Dual] | None = None, order: int = 0):
        """Inside `order` derivatives, `duals` take the place of some of the point's values."""
        self.point, self.values, self.order = point, {**point.values, **(duals or {})}, order
        self.arithmetic, self.budget = point.arithmetic, point.budget
        self.calculator = Calculator(self.arithmetic, self.budget)
        self.known: dict[int, Value] = {}

    def value(self, node: Node, at: Indices) -> Value:
        if id(node) in self.known:
            return self.known[id(node)]
        result = self.worked_out(node, at)
        array = underneath(result)
        bits = self.arithmetic.bits(array) if node.op in GROWING else 0
        self.require_short(bits)
        work = array.size * (1 + bits // 100) * 3**self.order
        self.budget.spend(1 if node.op == Op.SYMBOL else 1 + work)
        if not node.free:
            self.known[id(node)] = result
        return result

    def require_short(self, bits: int) -> None:
        if bits > MAX_BITS * max(1, self.point.sizes.get("m", 1) // 20):
            raise Undefined

    def filled(self, value: Any, node: Node | None = None) -> np.ndarray:
        shape = tuple(map(self.point.length, node.shape)) if node else (1, 1)
        return np.full(shape, value, dtype=self.arithmetic.kind)

    def worked_out(self, node: Node, at: Indices) -> Value:
        args, calculator = node.args, self.calculator

        def operand(place: int = 0) -> Value:
            return self.value(args[place], at)

        match node.op:
            case Op.NUMBER:
                return self.filled(self.arithmetic.from_fraction(node.value))
            case Op.PI:
                return self.filled(self.arithmetic.pi())
            case Op.SIZE:
                return self.filled(self.point.sizes[node.value])
            case Op.INDEX:
                return np.reshape(at[node.value], (-1, 1)).astype(self.arithmetic.kind)
            case Op.SYMBOL:
                return self.values[node]
            case Op.ZERO | Op.ONES:
                return self.filled(1 if node.op == Op.ONES else 0, node)
            case Op.IDENTITY:
                return np.identity(self.point.length(node.shape[0]), self.arithmetic.kind)
            case Op.GROUP | Op.NAMED:
                return operand()
            case Op.NEG:
                return -operand()
            case Op.ADD:
                return linear(self.arithmetic.added, *map(operand, range(len(args))))
            case Op.EQUATION:
                return linear(np.subtract, operand(0), operand(1))
            case Op.MUL if SCALAR in (args[0].shape, args[1].shape):
                return operand(0) * operand(1)
            case Op.MUL:
                return calculator.matrix_product(operand(0), operand(1))
            case Op.DIV:
                return operand(0) * calculator.one_over(operand(1))
            case Op.POW:
                return self.power(args[0], operand(1), at)
            case Op.FUNCTION:
                return calculator.function_value(node.value, operand())
            case Op.TRANSPOSE:
                return linear(np.transpose, operand())
            case Op.PSEUDOINVERSE:
                return self.arithmetic.pseudoinverse(calculator.to_eliminate(operand()))
            case Op.DET:
                return self.filled(self.arithmetic.determinant(calculator.to_eliminate(operand())))
            case Op.NORM:
                return calculator.function_value("sqrt", calculator.squared_length(operand()))
            case Op.DIAG:
                return linear(np.diagflat, operand())
            case Op.SUM | Op.PRODUCT:
                return self.ranging(node, at)
            case Op.ENTRY:
                chosen = self.chosen(node, at)
                return linear(lambda table: table[chosen], operand())
            case Op.ROW:
                place = self.places(args[1], self.point.length(args[0].shape[0]), at).item()
                return linear(lambda table: table[[place]].T, operand())
            case Op.MATRIX:
                return linear(partial(_blocks, node.value), *map(operand, range(len(args))))
            case Op.DIFF:
                return self.slopes(args[0], args[1], at)
            case Op.EXPECT:
                return _mean([outcome.value(args[0], at) for outcome in self.outcomes])
            case Op.VAR | Op.COV:
                left, right = ([o.value(a, at) for o in self.outcomes] for a in (args[0], args[-1]))
                joint = _mean(list(map(np.outer, left, right)))
                return joint - np.outer(_mean(left), _mean(right))
            case _:
                assert_never(node.op)

    @cached_property
    def outcomes(self) -> list["Valuation"]:
        if self.order:
            raise beyond()
        return [Valuation(outcome) for outcome in self.point.outcomes()]

    def places(self, node: Node, length: int, at: Indices) -> np.ndarray:
        """Counted from 0."""
        written = at[node.value] if node.op == Op.INDEX else _whole(self.value(node, at))
        places = np.reshape(written, (-1, 1))
        if not 1 <= places[0, 0] <= places[-1, 0] <= length:
            raise Undefined
        return places - 1

    def chosen(self, entry: Node, at: Indices) -> tuple[Any, Any]:
        rows, columns = map(self.point.length, entry.args[0].shape)
        if len(entry.args) == 3:
            return self.places(entry.args[1], rows, at), self.places(entry.args[2], columns, at)
        place = self.places(entry.args[1], rows * columns, at)
        return (place, 0) if entry.args[0].shape[1] == ONE else (0, place)

    def power(self, base: Node, exponent: Value, at: Indices) -> Value:
        if base.shape == SCALAR and not _is_whole(exponent):
            logarithm = self.calculator.function_value("log", self.value(base, at))
            return self.calculator.function_value("exp", exponent * logarithm)
        times = _whole(exponent)
        if base.meaning.op == Op.NORM and times % 2 == 0:
            factor, times = (
                self.calculator.squared_length(self.value(base.meaning.args[0], at)),
                times // 2,
            )
        else:
            factor = self.value(base, at)
        is_number, array = base.shape == SCALAR, underneath(factor)
        self.require_short(abs(times) * self.arithmetic.bits(array))
        if times < 0:
            factor = (
                self.calculator.one_over(factor) if is_number else self.calculator.inverse(factor)
            )
        if is_number and not (times and isinstance(factor, Dual)):
            return underneath(factor) ** abs(times)
        if abs(times) > MAX_DEGREE:
            raise Undefined
        if times == 0:
            return np.identity(len(array), self.arithmetic.kind)
        self.budget.spend(abs(times) * array.size * 3**self.order)
        return reduce(mul if is_number else self.calculator.matrix_product, [factor] * abs(times))

    def ranging(self, node: Node, at: Indices) -> Value:
        body, name = node.args[0], node.value
        first, last = (_whole(self.value(limit, at)) for limit in node.args[1:])
        if last < first - 1:
            raise Undefined  # conventions differ on a sum that runs backwards
        count = last - first + 1
        self.budget.spend(count)
        if node.op == Op.SUM and count and body.shape == SCALAR and _is_entrywise(body, name):
            terms = self.value(body, at | {name: np.arange(count) + first})
            return linear(
                lambda part: self.arithmetic.total(np.broadcast_to(part, (count, 1))), terms
            )
        each = [self.value(body, at | {name: place}) for place in range(first, last + 1)]
        if node.op == Op.SUM:
            return linear(self.arithmetic.added, self.filled(0, node), *each)
        self.require_short(sum(self.arithmetic.bits(underneath(factor)) for factor in each))
        return prod(each, start=self.filled(1))

    def slopes(self, function: Node, variable: Node, at: Indices) -> Value:
        if self.order >= MAX_ORDER:
            raise Undefined
        symbol = variable.args[0] if variable.op == Op.ENTRY else variable
        shape, slopes = underneath(self.values[symbol]).shape, []
        held = {
            s: Dual(v, underneath(v) * 0) for s, v in self.values.items() if isinstance(v, Dual)
        }
        for place in [self.chosen(variable, at)] if variable.op == Op.ENTRY else np.ndindex(shape):
            direction = self.filled(0, symbol)
            direction[place] = 1
            duals = held | {symbol: Dual(self.values[symbol], direction)}
            result = Valuation(self.point, duals, self.order + 1).value(function, at)
            slopes.append(result.slope if isinstance(result, Dual) else result * 0)
        side_by_side = linear(partial(_blocks, len(slopes)), *slopes)
        if function.shape == SCALAR != variable.shape:
            return linear(lambda row: row.reshape(shape), side_by_side)
        return side_by_side


def _blocks(across: int, *cells: np.ndarray) -> np.ndarray:
    return np.block(in_rows(cells, across))


def _mean(arrays: list[np.ndarray]) -> np.ndarray:
    return sum(arrays[1:], arrays[0]) * Fraction(1, len(arrays))


def _is_whole(value: Value) -> bool:
    entry = None if isinstance(value, Dual) else plain(value.item())
    return isinstance(entry, int | Fraction | float) and entry % 1 == 0


def _whole(value: Value) -> int:
    if not _is_whole(value):
        raise Undefined
    return int(value.item())


def _is_entrywise(node: Node, name: str) -> bool:
    """Whether all the terms of a sum over this index can be worked out at once, as a column."""
    if name not in node.free or node.op == Op.INDEX:
        return True
    if node.shape != SCALAR:
        return False
    if node.op == Op.ENTRY:
        is_direct = all(place.op == Op.INDEX or name not in place.free for place in node.args[1:])
        return is_direct and name not in node.args[0].free
    if node.op == Op.NAMED or (node.op == Op.POW and name not in node.args[1].free):
        return _is_entrywise(node.args[0], name)
    return node.op in ENTRYWISE and all(_is_entrywise(arg, name) for arg in node.args)
