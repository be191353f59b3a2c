"""A line of matrices for SymPy, in which a number such as ŵᵀŵ stays a 1 × 1 matrix.

SymPy would hold it as an entry wherever it meets a plain number, and no move looks inside an entry.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add, mul

import sympy as sp
from sympy.matrices.expressions.matexpr import MatrixElement

from ...formula import SCALAR, Node, Op, constant
from ...steps.lines import with_brackets
from ...steps.minimum.losses import OneByOne


def holds_matrices(node: Node) -> bool:
    """Whether a whole matrix or vector is in it, and not only its entries."""
    return node.op != Op.ENTRY and (node.shape != SCALAR or any(map(holds_matrices, node.args)))


def as_matrix(expr: sp.Expr) -> sp.MatrixExpr:
    return expr if expr.is_Matrix else expr * sp.Identity(1)


def with_matrices(node: Node, unknowns: Sequence[Node]) -> sp.Expr:
    """An unknown that is a number becomes a 1 × 1 matrix too, and is solved for as a column is."""
    if not (holds_matrices(node) or any(part in unknowns for part in node.walk())):
        return with_brackets(node)
    parts = (with_matrices(arg, unknowns) for arg in node.args)
    match node.op:
        case Op.SYMBOL if node.shape == SCALAR:
            return OneByOne(node.value, 1, 1)
        case Op.GROUP | Op.NAMED:
            return next(parts)
        case Op.NEG:
            return -next(parts)
        case Op.ADD:
            return reduce(add, map(as_matrix, parts))
        case Op.TRANSPOSE:
            return as_matrix(next(parts)).T
        case Op.MUL:
            return _product(list(_factors(node)), unknowns)
        case Op.DIV if not holds_matrices(node.args[1]):
            return next(parts) / with_brackets(node.args[1])
        case Op.POW if node.args[0].op == Op.NORM and constant(node.args[1]) == 2:
            column = with_matrices(node.args[0].args[0], unknowns)
            return column.T * column if column.cols == 1 else column * column.T
        case Op.POW if node.args[0].op != Op.NORM:
            return next(parts) ** with_brackets(node.args[1])
    return with_brackets(node)


def _factors(product: Node) -> Iterator[Node]:
    """A product that is a number stays whole."""
    for arg in product.args:
        yield from _factors(arg.bare) if arg.bare.op == Op.MUL and arg.shape != SCALAR else [arg]


def _product(factors: list[Node], unknowns: Sequence[Node]) -> sp.Expr:
    """A 1 × 1 factor goes behind a column, unless an unknown ends that, or in front of a row."""
    chain = [factor for factor in factors if factor.shape != SCALAR]
    matrices = [with_matrices(factor, unknowns) for factor in chain]
    is_row = not chain or chain[0].shape[0] == SCALAR[0]
    is_column = not chain or chain[-1].shape[1] == SCALAR[1]
    in_front = is_row and bool(chain) and (not is_column or chain[-1] in unknowns)
    numbers = []
    for number in (with_matrices(factor, unknowns) for factor in factors if factor.shape == SCALAR):
        if not number.is_Matrix:
            numbers.append(number)
        elif in_front or is_column:
            matrices.insert(0 if in_front else len(matrices), number)
        else:
            numbers.append(MatrixElement(number, 0, 0))
    return reduce(mul, [*numbers, *matrices])
