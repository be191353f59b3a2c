"""The tree of a formula, in the order and grouping in which it was written.

`build` checks shapes and limits, so every tree that exists is well formed.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial, reduce
from typing import Any, assert_never

from ..language import tr
from . import shapes
from .faults import FormulaError, LimitError, ShapeError
from .operation_table import RANGES, Op
from .shapes import ONE, SCALAR, Shape, Side

MAX_DEGREE = 40
MAX_DIGITS = 30
MAX_NODES = 4000
MAX_DEPTH = 80
ANY_SQUARE: Shape = (("any",), ("any",))


@dataclass(frozen=True)
class Node:
    op: Op
    args: tuple["Node", ...] = ()
    value: Any = None
    shape: Shape = SCALAR
    label: str = field(default="", compare=False)  # how a leaf is written, if not as its value
    at: int | None = field(default=None, compare=False, repr=False)  # its place in typed text
    free: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    degree: float = field(default=1, compare=False, repr=False)
    nodes: int = field(default=1, compare=False, repr=False)
    depth: int = field(default=1, compare=False, repr=False)
    facts: frozenset[str] = field(default=frozenset(), compare=False, repr=False)  # see variables
    source: Any = field(default=None, compare=False, repr=False)  # a leaf's own SymPy object

    def walk(self) -> Iterator["Node"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def shown(self) -> Iterator["Node"]:
        """As `walk`, but without what is behind a name."""
        yield self
        for arg in () if self.op == Op.NAMED else self.args:
            yield from arg.shown()

    def with_args(self, *args: "Node") -> "Node":
        return build(self.op, *args, value=self.value, label=self.label) if args else self

    @property
    def bare(self) -> "Node":
        """Without the brackets round it."""
        return self.args[0].bare if self.op == Op.GROUP else self

    @property
    def meaning(self) -> "Node":
        """Without the brackets round it or the name given to it."""
        return self.args[0].meaning if self.op in (Op.GROUP, Op.NAMED) else self


def parts_in(nodes: Iterable[Node], *ops: Op) -> list[Node]:
    """Every part of the trees, or only those with one of these operations."""
    return [part for node in nodes for part in node.walk() if not ops or part.op in ops]


def free_in(nodes: Iterable[Node]) -> frozenset[str]:
    return frozenset().union(*(node.free for node in nodes))


def number(value: int | Fraction, label: str = "") -> Node:
    value = Fraction(value)
    largest = max(abs(value.numerator), value.denominator)
    if largest > 10**MAX_DIGITS:
        raise LimitError(tr("A number may have at most {limit} digits.", limit=MAX_DIGITS))
    if value < 0:
        return build(Op.NEG, number(-value))
    return Node(Op.NUMBER, value=value, label=label, degree=largest.bit_length() / 16)


def index(name: str, at: int | None = None) -> Node:
    return Node(Op.INDEX, value=name, free=frozenset([name]), at=at)


def size(name: str, label: str = "") -> Node:
    """`size("m", "N")` is the number of samples, written as N."""
    return Node(Op.SIZE, value=name, label=label)


def function(name: str, operand: Node) -> Node:
    """One of `FUNCTIONS`, or any other, about which nothing is then decided."""
    return build(Op.FUNCTION, operand, value=name)


def product_of(*factors: Node) -> Node:
    return reduce(partial(build, Op.MUL), factors) if factors else number(1)


def inverse_of(matrix: Node) -> Node:
    return build(Op.POW, matrix, number(-1))


def constant(node: Node) -> Fraction | None:
    """The value of a formula made of numbers alone."""
    if node.op == Op.NUMBER:
        return node.value
    if node.op not in (Op.GROUP, Op.NEG, Op.ADD, Op.MUL, Op.DIV, Op.POW):
        return None
    values = [value for arg in node.args if (value := constant(arg)) is not None]
    if len(values) < len(node.args):
        return None
    first, last = values[0], values[-1]
    match node.op:
        case Op.NEG:
            return -first
        case Op.MUL:
            return first * last
        case Op.DIV:
            return first / last if last else None
        case Op.POW:
            return first ** int(last) if last.denominator == 1 and (first or last >= 0) else None
    return sum(values, Fraction(0))


def is_zero(node: Node) -> bool:
    if node.op in (Op.GROUP, Op.TRANSPOSE):
        return is_zero(node.args[0])
    return node.op == Op.ZERO or constant(node) == 0


def build(op: Op, *args: Node, value: Any = None, label: str = "") -> Node:
    if op in (Op.ADD, Op.EQUATION):
        args = _fitted(args)
    elif op == Op.MUL:
        args = _fitted_factors(*args)
    elif op == Op.MATRIX:
        args = _fitted_blocks(args, value)
    free = free_in(args[:1] if op == Op.NAMED else args)
    if op in RANGES:
        free = args[0].free - {value} | args[1].free | args[2].free
    nodes, depth = 1 + sum(arg.nodes for arg in args), 1 + max(arg.depth for arg in args)
    if nodes > MAX_NODES or depth > MAX_DEPTH:
        raise LimitError(tr("This formula is too large to check. Split it into smaller steps."))
    degree = _degree(op, args)
    if degree > MAX_DEGREE:
        raise LimitError(
            tr("This power is too high. The degree may be at most {limit}.", limit=MAX_DEGREE)
        )
    return Node(op, args, value, _shape(op, args, value), label, None, free, degree, nodes, depth)


def _degree(op: Op, args: tuple[Node, ...]) -> float:
    if op == Op.POW:
        exponent = min(abs(constant(args[1]) or Fraction(1)), Fraction(2 * MAX_DEGREE))
        return max(args[0].degree, 1) * max(float(exponent), 1)
    degrees = [arg.degree for arg in args]
    return sum(degrees) if op in (Op.MUL, Op.DIV) else max(degrees)


def _shape(op: Op, args: tuple[Node, ...], value: Any) -> Shape:
    first = args[0].shape
    match op:
        case Op.ADD | Op.EQUATION:
            for arg in args:
                shapes.require_same(first, arg.shape)
        case Op.MUL:
            return shapes.of_product(first, args[1].shape)
        case Op.DIV | Op.FUNCTION:
            shapes.require_number(args[-1].shape)
        case Op.POW:
            shapes.require_square(first)
            shapes.require_number(args[1].shape)
        case Op.TRANSPOSE | Op.PSEUDOINVERSE:
            return first[1], first[0]
        case Op.DET:
            shapes.require_square(first)
            return SCALAR
        case Op.NORM:
            shapes.side_of_vector(first)
            return SCALAR
        case Op.DIAG | Op.VAR | Op.COV:
            return shapes.side_of_vector(first), shapes.side_of_vector(args[-1].shape)
        case Op.SUM | Op.PRODUCT | Op.ROW:
            for arg in args if op == Op.PRODUCT else args[1:]:
                shapes.require_number(arg.shape)
            return (first[1], ONE) if op == Op.ROW else first
        case Op.ENTRY:
            for arg in args[1:]:
                shapes.require_number(arg.shape)
            if first == SCALAR or len(args) not in (3, 2 + (ONE not in first)):
                raise ShapeError(tr("A vector takes one index, a matrix two, and a number none."))
            return SCALAR
        case Op.MATRIX:
            return shapes.of_blocks(shapes.in_rows([arg.shape for arg in args], value))
        case Op.DIFF:
            if (args[1].args[0] if args[1].op == Op.ENTRY else args[1]).op != Op.SYMBOL:
                raise FormulaError(
                    tr("A derivative is taken with respect to a variable, such as w or b.")
                )
            return shapes.of_derivative(first, args[1].shape)
        case Op.NEG | Op.GROUP | Op.NAMED | Op.EXPECT:
            pass
        case Op.NUMBER | Op.PI | Op.SYMBOL | Op.SIZE | Op.INDEX | Op.IDENTITY | Op.ZERO | Op.ONES:
            raise TypeError(f"{op} takes no arguments")
        case _:
            assert_never(op)
    return first


def _fit(node: Node, shape: Shape) -> Node:
    """A typed 0 or I has no shape of its own. This gives the node `shape`, if they allow it."""
    if node.shape == shape:
        return node
    if node.op == Op.IDENTITY and node.label == "I" and shape[0] == shape[1] != ONE:
        return replace(node, shape=shape)
    if (node.op == Op.NUMBER and node.value == 0) or (node.op == Op.ZERO and node.label == "0"):
        return number(0) if shape == SCALAR else Node(Op.ZERO, shape=shape, label="0")
    for args in _ways_to_fit(node, shape):
        if args != node.args:
            with suppress(ShapeError):
                if shapes.same((fitted := node.with_args(*args)).shape, shape):
                    return fitted
    return node


def _ways_to_fit(node: Node, shape: Shape) -> Iterator[tuple[Node, ...]]:
    if node.op in (Op.NEG, Op.GROUP, Op.ADD):
        yield tuple(_fit(arg, shape) for arg in node.args)
    elif node.op == Op.TRANSPOSE:
        yield (_fit(node.args[0], (shape[1], shape[0])),)
    elif node.op == Op.MATRIX:
        yield _fitted_blocks(node.args, node.value, shape)
    elif node.op == Op.MUL:
        left, right = node.args
        yield left, _fit(right, shape if left.shape == SCALAR else (left.shape[1], shape[1]))
        yield _fit(left, shape if right.shape == SCALAR else (shape[0], right.shape[0])), right


def _fitted(terms: tuple[Node, ...]) -> tuple[Node, ...]:
    """Terms, or sides, with the shape of the first one that all the others can take."""
    for model in sorted(terms, key=lambda term: term.shape == SCALAR):
        fitted = tuple(_fit(term, model.shape) for term in terms)
        if all(shapes.same(term.shape, model.shape) for term in fitted):
            return fitted
    return terms


def _fitted_factors(left: Node, right: Node) -> tuple[Node, Node]:
    (rows, across), (down, columns) = left.shape, right.shape
    if SCALAR in (left.shape, right.shape) or across == down:
        return left, right
    pairs = [
        (_fit(left, (down, down)), right),
        (left, _fit(right, (across, across))),
        (left, _fit(right, (across, columns))),
        (_fit(left, (rows, down)), right),
    ]
    return next(((p, q) for p, q in pairs if p.shape[1] == q.shape[0]), (left, right))


def _fitted_blocks(
    cells: tuple[Node, ...], across: int, whole: Shape = ((), ())
) -> tuple[Node, ...]:
    """A 0 or I among blocks is as large as its row and column are, or as `whole` leaves room."""
    if all(cell.shape == SCALAR for cell in cells):
        return cells
    places = [divmod(place, across) for place in range(len(cells))]
    heights: list[Side] = [()] * (len(cells) // across)
    widths: list[Side] = [()] * across
    is_open = [_fit(cell, ANY_SQUARE).shape == ANY_SQUARE for cell in cells]
    for (row, column), cell, has_no_shape in zip(places, cells, is_open, strict=True):
        if not has_no_shape:
            heights[row], widths[column] = cell.shape
    for (row, column), cell in zip(places, cells, strict=True):
        if not (heights[row] and widths[column]) and parts_in([cell], Op.IDENTITY):
            heights[row] = widths[column] = heights[row] or widths[column] or cell.shape[0]
    heights, widths = shapes.completed(heights, whole[0]), shapes.completed(widths, whole[1])
    return tuple(
        _fit(cell, (heights[row] or cell.shape[0], widths[column] or cell.shape[1]))
        for (row, column), cell in zip(places, cells, strict=True)
    )


def substitute(node: Node, changes: dict[Node, Node]) -> Node:
    """Replace subtrees, all at once, renaming any summation index that would capture another."""
    for old, new in changes.items():
        if node == old:
            return new
    if node.op in RANGES:
        body, name = node.args[0], node.value
        inner = {old: new for old, new in changes.items() if name not in old.free}
        if any(name in new.free for new in inner.values()):
            taken = free_in([body, *inner, *inner.values()])
            while name in taken:
                name += "'"
            body = substitute(body, {index(node.value): index(name)})
        limits = [substitute(arg, changes) for arg in node.args[1:]]
        return build(node.op, substitute(body, inner), *limits, value=name)
    if node.op == Op.DIFF and any(old != new for old, new in changes.items() if old.op != Op.INDEX):
        raise FormulaError(tr("Work out the derivative before you put a value into it."))
    return node.with_args(*(substitute(arg, changes) for arg in node.args))
