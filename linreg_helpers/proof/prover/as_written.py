"""Rules that need a formula as it was written, before it is multiplied out."""

from collections.abc import Iterator
from functools import reduce

from ...formula.operation_table import Op
from ...formula.shapes import ONE, SCALAR
from ...formula.tree import Node, build, constant, inverse_of, product_of
from .signs import ANY, NONNEGATIVE, POSITIVE, ZERO, Signs, plus, times


def signs_as_written(node: Node) -> Signs:
    """A sum of squares is plain to see in the tree, and hard to see once multiplied out."""
    node = node.meaning
    if node.op in (Op.NUMBER, Op.SIZE):
        return POSITIVE if node.value else ZERO
    if node.op in (Op.NORM, Op.VAR) or (node.op == Op.POW and constant(node.args[1]) in (2, 4)):
        return NONNEGATIVE
    if node.op == Op.SYMBOL and node.shape == SCALAR and "positive" in node.facts:
        return POSITIVE
    if node.op == Op.ENTRY and node.args[0].facts >= {"positive"} and node.args[0].shape[1] == ONE:
        return POSITIVE
    if node.op == Op.SUM:
        return NONNEGATIVE if signs_as_written(node.args[0]) <= NONNEGATIVE else ANY
    if node.op == Op.ADD:
        return reduce(plus, map(signs_as_written, node.args))
    if node.op == Op.DIV:
        return times(*map(signs_as_written, node.args))
    return _signs_of_product(_factors(node)) if node.op == Op.MUL else ANY


def _signs_of_product(factors: list[Node]) -> Signs:
    """Of numbers, and at most one inner square such as (X v)ᵀ(X v)."""
    numbers = times(*(signs_as_written(factor) for factor in factors if factor.shape == SCALAR))
    match [factor for factor in factors if factor.shape != SCALAR]:
        case []:
            return numbers
        case [row, *column] if row.op == Op.TRANSPOSE and row.shape[0] == ONE:
            return times(numbers, NONNEGATIVE) if _factors(row) == column else ANY
    return ANY


def _factors(product: Node) -> list[Node]:
    """Of a product, or of what a transpose turns."""
    found = []
    for part in (arg.meaning for arg in product.args):
        found += _factors(part) if part.op == Op.MUL and part.shape != SCALAR else [part]
    return found


def is_sum_of_squares(node: Node) -> bool:
    """Whether the form shows that a number is never negative, as that of ‖Xv‖² + λvᵀv does."""
    return node.shape == SCALAR and node.op != Op.EQUATION and signs_as_written(node) <= NONNEGATIVE


def zero_with(node: Node) -> list[Node]:
    """The parts that make the formula zero if one of them is: for 2√w, 2 and w."""
    bare = node.bare
    if bare.op == Op.FUNCTION and bare.value in ("sqrt", "abs"):
        return zero_with(bare.args[0])
    if bare.op == Op.POW and constant(bare.args[1]) in (1, 2, 3, 4):
        return zero_with(bare.args[0])
    if bare.op == Op.MUL and all(arg.shape == SCALAR for arg in bare.args):
        return [part for arg in bare.args for part in zero_with(arg)]
    return [node]


def squared_length(vector: Node) -> Node:
    turned = build(Op.TRANSPOSE, vector)
    return product_of(turned, vector) if vector.shape[1] == ONE else product_of(vector, turned)


def penrose_equations(matrix: Node, pseudoinverse: Node) -> Iterator[Node]:
    """M M⁺ M = M and (M M⁺)ᵀ = M M⁺, and the same with M and M⁺ exchanged."""
    for first, second in ((matrix, pseudoinverse), (pseudoinverse, matrix)):
        pair = product_of(first, second)
        yield build(Op.EQUATION, product_of(pair, first), first)
        yield build(Op.EQUATION, build(Op.TRANSPOSE, pair), pair)


def inverse_by_factors(matrix: Node) -> Node | None:
    """(A B)⁻¹ = B⁻¹ A⁻¹. If a product of square matrices has an inverse, so has each."""
    if len(factors := _square_factors(matrix)) == 1:
        return None
    return build(Op.EQUATION, inverse_of(matrix), product_of(*map(inverse_of, reversed(factors))))


def _square_factors(node: Node) -> list[Node]:
    node = node.meaning
    if node.op == Op.MUL and all(arg.shape == node.shape for arg in node.args):
        return [factor for arg in node.args for factor in _square_factors(arg)]
    if node.op == Op.POW and (count := constant(node.args[1])) in (2, 3, 4):
        return [node.args[0]] * int(count or 0)
    return [node]


def multiplied_through(equation: Node) -> Node:
    """v = M⁻¹ c as M v = c, and vᵀ = cᵀ M⁻¹ as vᵀ M = cᵀ."""
    for order in (1, -1):
        sides = [_matrix_factors(side)[::order] for side in equation.args]
        for outer, *rest in sides:
            if rest and outer.op == Op.POW and constant(outer.args[1]) == -1:
                sides = [s[1:] if s[1:] and s[0] == outer else [outer.args[0], *s] for s in sides]
                return equation.with_args(*(product_of(*side[::order]) for side in sides))
    return equation


def _matrix_factors(node: Node) -> list[Node]:
    node = node.meaning
    if node.op == Op.MUL and SCALAR not in (node.shape, *(arg.shape for arg in node.args)):
        return _matrix_factors(node.args[0]) + _matrix_factors(node.args[1])
    return [node]
