"""A loss in matrices at one size, with exact numbers in place of its data."""

from collections.abc import Sequence
from random import Random

import sympy as sp

from ...symbols import Diagonal, PositiveDiagonal, Symmetric
from .curvature import System


def instance(loss: sp.MatrixExpr, unknowns: Sequence[sp.Expr], draw: Random) -> System:
    """The equations "gradient = 0" in every entry of the unknowns, for data in general position.

    Each letter gets a scale of its own, so that in some draws one term outweighs another.
    """
    sizes = _sizes(loss, unknowns)
    values: dict[sp.Basic, sp.Basic] = {**sizes}
    entries: list[sp.Symbol] = []
    for letter in sp.ordered({*loss.atoms(sp.MatrixSymbol), *unknowns}):
        shape = (
            [sp.S(side).xreplace(sizes) for side in letter.shape] if letter.is_Matrix else [1, 1]
        )
        if letter in unknowns:
            column = sp.ImmutableMatrix(*shape, lambda *_: sp.Dummy(real=True))
            values[letter] = column if letter.is_Matrix else column[0]
            entries += column
        else:
            values[letter] = _scale(draw) * _matrix_like(letter, shape[0], shape[1], draw)
    written = loss.xreplace(values).doit().as_explicit()[0].doit()
    others = {*written.atoms(sp.Indexed), *(written.free_symbols - {*entries})}
    written = written.xreplace({other: _number_like(other, draw) for other in sp.ordered(others)})
    expanded = sp.expand(written)
    return System([expanded.diff(entry) for entry in entries], entries)


def _sizes(loss: sp.MatrixExpr, unknowns: Sequence[sp.Expr]) -> dict[sp.Basic, sp.Basic]:
    """An unknown column has more entries than there are vectors, and other sizes are larger."""
    matrices = sp.ordered(loss.atoms(sp.MatrixSymbol, sp.OneMatrix))
    shapes = [sp.Tuple(*matrix.shape) for matrix in matrices if matrix not in unknowns]
    length = 2 + sum(1 in shape for shape in shapes)
    short = sp.Tuple(*(unknown.rows for unknown in unknowns if unknown.is_Matrix)).free_symbols
    long = sp.Tuple(*shapes, *(limit[2] for s in loss.atoms(sp.Sum) for limit in s.limits))
    fixed = sum(int(u.rows) for u in unknowns if u.is_Matrix and sp.S(u.rows).is_Integer)
    longer = len(unknowns) * (length + 1) + fixed
    return dict.fromkeys(long.free_symbols, sp.S(longer)) | dict.fromkeys(short, sp.S(length))


def _scale(draw: Random) -> sp.Rational:
    return sp.S(1000) ** draw.choice([-1, 0, 1])


def _number_like(letter: sp.Expr, draw: Random) -> sp.Rational:
    sign = 1 if letter.is_nonnegative else -1 if letter.is_nonpositive else draw.choice([1, -1])
    return sign * _scale(draw) ** 2 * draw.randint(1, 999)


def _matrix_like(letter: sp.MatrixSymbol, rows: int, columns: int, draw: Random) -> sp.MatrixBase:
    """A square matrix has a large diagonal of one sign, so that it is definite."""
    matrix = sp.ImmutableMatrix(rows, columns, lambda *_: draw.randint(-999, 999))
    if letter.rows != letter.cols:
        return matrix
    if isinstance(letter, Diagonal):
        matrix = sp.ImmutableMatrix(sp.diag(*matrix.diagonal()))
    elif isinstance(letter, Symmetric):
        matrix += matrix.T
    sign = 1 if isinstance(letter, PositiveDiagonal) else draw.choice([1, -1])
    return matrix + sign * 2000 * rows * sp.eye(rows)
