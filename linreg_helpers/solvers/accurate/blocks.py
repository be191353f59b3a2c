"""Working through a long table a block of rows at a time, which keeps it in the cache."""

import math
from collections.abc import Iterator

import numpy as np

from ...data.dataset import Array

BLOCK_CELLS = 2**15
SHORT = 2**13  # BLAS does a dot product of this length without waking its threads


def row_blocks(rows: int, columns: int, at_least: int = 1) -> Iterator[slice]:
    size = max(BLOCK_CELLS // columns, at_least)
    return (slice(start, start + size) for start in range(0, rows, size))


def shifted_blocks(X: Array, shift: Array, at_least: int = 1) -> Iterator[tuple[slice, Array]]:
    """The rows of X − shift. Each block overwrites the one before it."""
    blocks = list(row_blocks(len(X), X.shape[1], at_least))
    if not shift.any():
        yield from ((rows, X[rows]) for rows in blocks)
        return
    space = np.empty_like(X[blocks[0]])
    shifts = repeated(shift, space)
    for rows in blocks:
        count = len(X[rows])
        yield rows, np.subtract(X[rows], shifts[:count], out=space[:count])


def repeated(row: Array, like: Array) -> Array:
    """`row` over and over. NumPy is slow to broadcast a short row, so that is written out."""
    if like.flags.f_contiguous or len(row) >= 100:
        return np.broadcast_to(row, like.shape)
    return np.full_like(like, row)


def times(block: Array, w: Array) -> Array:
    """block @ w, which NumPy is slow at for one column."""
    return block[:, 0] * w[0] if len(w) == 1 else block @ w


def dots(values: Array, block: Array) -> Array | float:
    """values @ block, likewise."""
    return dot(values, block[:, 0]) if block.shape[1] == 1 else values @ block


def dot(a: Array, b: Array) -> float:
    """a @ b, in short pieces: threads would cost more than they save."""
    if len(a) <= SHORT:
        return float(a @ b)
    whole = len(a) - len(a) % SHORT
    pieces = np.vecdot(a[:whole].reshape(-1, SHORT), b[:whole].reshape(-1, SHORT))
    return sum(pieces.tolist()) + dot(a[whole:], b[whole:])


def root_mean_square(values: Array) -> float:
    """Right even where the squares overflow or underflow."""
    with np.errstate(over="ignore", under="ignore"):
        squares = dot(values, values)
        if 1e-250 < squares < math.inf:
            return math.sqrt(squares / len(values))
        largest = float(max(values.max(), -values.min()))
        return largest * math.sqrt(np.mean((values / largest) ** 2)) if largest else 0.0
