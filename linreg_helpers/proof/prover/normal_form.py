"""Expands one entry of a formula into a polynomial that is the same for every m and d.

Matrices and sums meet here: a product of matrices is a sum over an index. A reciprocal or an
inverse becomes a new symbol, and is recorded so that it can be stated as a condition.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from itertools import product

from ...language import tr
from ..errors import Budget, Undecided, beyond
from ..expression.operations import Op
from ..expression.shapes import ONE, SCALAR, Shape, Side
from ..expression.tree import Node, build, constant, number
from .polynomial import DELTA, Poly, atom, of_size, scalar
from .quotients import Quotients

Place = tuple[int, str]  # a block of a side, and the index within it ("" in a block of one)
Scope = dict[str, tuple[str, int]]  # a written index is a polynomial's index plus an offset
ONLY: Place = (0, "")


def places(shape: Shape) -> Iterator[tuple[Place, Place]]:
    """One general entry for each block of a matrix."""
    rows, columns = (
        [(block, "" if size == "1" else f"{size}:{name}") for block, size in enumerate(side)]
        for side, name in zip(shape, ("?row", "?column"), strict=True)
    )
    return product(rows, columns)


class Expander(Quotients):
    def __init__(self, budget: Budget, sizes: dict[str, int] | None = None) -> None:
        super().__init__(budget)
        self.sizes = sizes or {}
        self.free: Scope = {}
        self.factored: set[Node] = set()

    def entries(self, node: Node) -> list[Poly]:
        return [self.entry(node, row, column, {}) for row, column in places(node.shape)]

    def entry(self, node: Node, row: Place, column: Place, scope: Scope) -> Poly:
        self.budget.spend(2)
        args = node.args
        match node.op:
            case Op.NUMBER:
                return scalar(node.value)
            case Op.SIZE:
                return scalar(self.sizes[node.value]) if self.sizes else of_size(node.value)
            case Op.INDEX:
                name, offset = self.index(node.value, "m", 0, scope)
                place = scalar(int(name)) if name.isdigit() else atom("place", name)
                return self.add([place, scalar(offset)])
            case Op.SYMBOL:
                return atom(*self.factor(node, row, column))
            case Op.ZERO | Op.ONES:
                return scalar(node.op == Op.ONES)
            case Op.IDENTITY:
                return self.identity(row, column)
            case Op.GROUP | Op.NAMED:
                return self.entry(args[0], row, column, scope)
            case Op.NEG:
                return self.subtract({}, self.entry(args[0], row, column, scope))
            case Op.ADD | Op.EQUATION:
                if any(arg.shape != node.shape for arg in args):
                    raise beyond()
                terms = [self.entry(arg, row, column, scope) for arg in args]
                return self.add(terms) if node.op == Op.ADD else self.subtract(*terms)
            case Op.MUL:
                return self.product(args[0], args[1], row, column, scope)
            case Op.DIV:
                below = self.reciprocal(self.entry(args[1], ONLY, ONLY, scope), args[1])
                return self.multiply(self.entry(args[0], row, column, scope), below)
            case Op.POW:
                return self.raised(args[0], args[1], row, column, scope)
            case Op.TRANSPOSE:
                return self.entry(args[0], column, row, scope)
            case Op.SUM:
                return self.total(node, row, column, scope)
            case Op.ENTRY:
                return self.entry(args[0], *self.chosen(node, scope), scope)
            case Op.ROW:
                return self.entry(args[0], self.place(args[1], args[0].shape[0], scope), row, scope)
            case Op.MATRIX:
                down, row = _within([arg.shape[0] for arg in args[:: node.value]], row)
                across, column = _within([arg.shape[1] for arg in args[: node.value]], column)
                return self.entry(args[down * node.value + across], row, column, scope)
            case Op.DIFF:
                return self.differentiated(args[0], args[1], row, column, scope)
            case Op.DET:
                return self.determinant(self.table(args[0], scope))
        raise beyond()

    def factor(self, symbol: Node, row: Place, column: Place) -> tuple[str, ...]:
        """The name and indices of an entry. The name tells apart symbols of different shapes."""
        pairs = zip(symbol.shape, (row, column), strict=True)
        indices = [name or str(block + 1) for side, (block, name) in pairs if side != ONE]
        return f"'{symbol.value} {symbol.shape}", *indices

    def identity(self, row: Place, column: Place) -> Poly:
        return atom(DELTA, row[1], column[1]) if row[0] == column[0] else {}

    def product(self, left: Node, right: Node, row: Place, column: Place, scope: Scope) -> Poly:
        if SCALAR in (left.shape, right.shape):
            factor, other = (left, right) if left.shape == SCALAR else (right, left)
            return self.multiply(
                self.entry(factor, ONLY, ONLY, scope), self.entry(other, row, column, scope)
            )
        if left.shape[1] != right.shape[0]:
            raise beyond()
        parts = []
        for block, size in enumerate(left.shape[1]):
            inner = block, "" if size == "1" else self.fresh(size)
            part = self.multiply(
                self.entry(left, row, inner, scope), self.entry(right, inner, column, scope)
            )
            parts.append(self.sum_over(inner[1], part) if inner[1] else part)
        return self.add(parts)

    def raised(self, base: Node, exponent: Node, row: Place, column: Place, scope: Scope) -> Poly:
        value = constant(exponent)
        if value is None or value.denominator != 1 or base.shape[0] != base.shape[1]:
            raise beyond()
        times = abs(int(value))
        if base.shape == SCALAR:
            if base.meaning.op == Op.NORM and times % 2 == 0:
                vector, times = base.meaning.args[0], times // 2
                pair = (build(Op.TRANSPOSE, vector), vector)[:: 1 if vector.shape[1] == ONE else -1]
                poly = self.product(pair[0], pair[1], ONLY, ONLY, scope)
            else:
                poly = self.entry(base, ONLY, ONLY, scope)
            return self.power(self.reciprocal(poly, base) if value < 0 else poly, times)
        if value == 0:
            self.entry(base, row, column, scope)  # for its conditions
            return self.identity(row, column)
        if value == -1:
            return self.inverted(base, row, column, scope)
        once = build(Op.POW, base, number(-1)) if value < 0 else base
        whole = once
        for _ in range(times - 1):
            whole = Node(Op.MUL, (whole, once), shape=base.shape)
        return self.entry(whole, row, column, scope)

    def inverted(self, base: Node, row: Place, column: Place, scope: Scope) -> Poly:
        if base.meaning.op == Op.POW and constant(base.meaning.args[1]) == -1:
            self.entry(base, row, column, scope)  # for its conditions
            return self.entry(base.meaning.args[0], row, column, scope)
        if len(base.shape[0]) == 1 and not base.free:

            def entry_at(down: str, across: str) -> Poly:
                return self.entry(base, (0, down), (0, across), scope)

            inverse = self.inverse(entry_at, base, row[1], column[1])
            self.invert_factors(base, scope)
            return inverse
        table = self.table(base, scope)
        below = self.reciprocal(self.determinant(table), build(Op.DET, base))
        return self.multiply(self.cofactor(table, column[0], row[0]), below)

    def invert_factors(self, base: Node, scope: Scope) -> None:
        """Record (AB)⁻¹ = B⁻¹A⁻¹. If a product of square matrices has an inverse, so has each."""
        factors = _square_factors(base)
        if factors[1:] and base not in self.factored:
            self.factored.add(base)
            inverses = [build(Op.POW, factor, number(-1)) for factor in reversed(factors)]
            row, column = next(places(base.shape))
            whole = self.inverted(base, row, column, scope)
            turned = reduce(partial(build, Op.MUL), inverses)
            self.relations.append(self.subtract(whole, self.entry(turned, row, column, scope)))

    def table(self, node: Node, scope: Scope) -> list[list[Poly]]:
        if set(node.shape[0] + node.shape[1]) != {"1"}:
            raise beyond()
        blocks = [(block, "") for block in range(len(node.shape[0]))]
        return [[self.entry(node, row, column, scope) for column in blocks] for row in blocks]

    def total(self, node: Node, row: Place, column: Place, scope: Scope) -> Poly:
        body, first, last = node.args
        (start, lower), (stop, upper) = self.linear(first), self.linear(last)
        if not lower and not upper and start <= stop:
            return self.add(
                self.entry(body, row, column, scope | {node.value: ("0", value)})
                for value in range(start, stop + 1)
            )
        size = {("m", 0): "m", ("d", 0): "d", ("d", 1): "n"}.get((upper, stop - start + 1))
        if lower or size is None:
            raise beyond()
        name = self.fresh(size)
        inner = scope | {node.value: (name, start - 1)}
        return self.sum_over(name, self.entry(body, row, column, inner))

    def linear(self, node: Node) -> tuple[int, str]:
        """A limit or subscript as a whole number plus at most one size or index."""
        counts = self.counts(node)
        offset, names = counts.pop("", 0), [name for name in counts if counts[name]]
        if len(names) > 1 or any(counts[name] != 1 for name in names):
            raise beyond()
        return offset, "".join(names)

    def counts(self, node: Node) -> Counter[str]:
        total: Counter[str] = Counter()
        if node.op == Op.NUMBER and node.value.denominator == 1:
            total[""] = int(node.value)
        elif node.op == Op.SIZE and self.sizes:
            total[""] = self.sizes[node.value]
        elif node.op == Op.SIZE:
            total.update(["d", ""] if node.value == "n" else [node.value])
        elif node.op == Op.INDEX:
            total[":" + node.value] = 1
        elif node.op in (Op.ADD, Op.GROUP, Op.NEG):
            for arg in node.args:
                (total.subtract if node.op == Op.NEG else total.update)(self.counts(arg))
        else:
            raise beyond()
        return total

    def index(self, name: str, size: str, offset: int, scope: Scope) -> tuple[str, int]:
        """A free index runs over the first side that it is used on."""
        return scope.get(name) or self.free.setdefault(name, (f"{size}:{name}", offset))

    def place(self, node: Node, side: Side, scope: Scope) -> Place:
        offset, written = self.linear(node)
        name = "0"
        if written.startswith(":"):
            name, shift = self.index(written[1:], side[0], -offset, scope)
            offset += shift
        elif written:
            raise beyond()
        if name == "0" and set(side) == {"1"} and 1 <= offset <= len(side):
            return offset - 1, ""
        if len(side) == 1 and side != ONE:
            if name == "0" and 1 <= offset <= self.sizes.get(side[0], offset):
                return 0, str(offset)
            if name[0] == side[0] and offset == 0:
                return 0, name
        runs_over_side = "!" in name and side == (name[0],)
        if runs_over_side or (name == "0" and offset < 1):
            raise Undecided(
                tr(
                    "An index goes past the first or the last entry. x[i], y[i] and subscripts "
                    "count from 1. The entries X[i, j] of a matrix count from 0, as in SymPy."
                )
            )
        raise beyond()

    def chosen(self, entry: Node, scope: Scope) -> tuple[Place, Place]:
        (rows, columns), written = entry.args[0].shape, entry.args[1:]
        if len(written) == 2:
            return self.place(written[0], rows, scope), self.place(written[1], columns, scope)
        if columns == ONE:
            return self.place(written[0], rows, scope), ONLY
        return ONLY, self.place(written[0], columns, scope)

    def differentiated(
        self, function: Node, variable: Node, row: Place, column: Place, scope: Scope
    ) -> Poly:
        if variable.op == Op.ENTRY:
            of, by = (row, column), self.chosen(variable, scope)
            variable = variable.args[0]
        elif variable.shape == SCALAR:
            of, by = (row, column), (ONLY, ONLY)
        elif function.shape == SCALAR:
            of, by = (ONLY, ONLY), (row, column)
        else:
            of, by = (row, ONLY), (column, ONLY)
        name, *indices = self.factor(variable, *by)
        return self.derivative(self.entry(function, *of, scope), name, indices)


def _square_factors(node: Node) -> list[Node]:
    node = node.meaning
    if node.op == Op.MUL and all(arg.shape == node.shape for arg in node.args):
        return [factor for arg in node.args for factor in _square_factors(arg)]
    if node.op == Op.POW and (times := constant(node.args[1])) in (2, 3, 4):
        return [node.args[0]] * int(times or 0)
    return [node]


def _within(sides: list[Side], place: Place) -> tuple[int, Place]:
    """Which of the sides, laid end to end, holds the place, and where in it."""
    block, which = place[0], 0
    while block >= len(sides[which]):
        block -= len(sides[which])
        which += 1
    return which, (block, place[1])
