"""Which columns are dependent.

Stored numbers are rounded, so columns count as dependent when a change no larger than that
rounding would make them so.
"""

import numpy as np

from ...data.dataset import EPSILON, Array

SOLVER_BLUR = 1e-12  # as a share of a column's spread; below it, QR cannot be refined reliably


def blur(sizes: Array, spreads: Array, epsilons: Array) -> Array:
    """How far rounding may have moved each column, as a root mean square.

    `epsilons` is the precision of each column's type, or 0 for a column known to be exact.
    A float64 is allowed more than its last bit, since spreadsheets keep only 15 digits.
    """
    stored = np.where(epsilons > EPSILON, 2 * epsilons, 32 * epsilons) * sizes
    return np.maximum(np.minimum(stored, spreads / 4), SOLVER_BLUR * spreads)


def rank_of(M: Array) -> int:
    """M is the data's R in units of each column's blur, so what is shorter than 1 is rounding."""
    return int(np.sum(np.linalg.svd(M, compute_uv=False) > 1))


def dependent_in(M: Array) -> list[int]:
    """The columns that take part in a dependence."""
    if (rank := rank_of(M)) == M.shape[1]:
        return []
    vanishing = np.linalg.svd(M)[2][rank:]
    parts = np.linalg.norm(vanishing, axis=0) * np.linalg.norm(M, axis=0)
    return np.flatnonzero(parts >= min(1, parts.max() / 2)).tolist()


def spanning(M: Array) -> list[int]:
    """As few columns as span the rest: again and again, the one with most left to add."""
    chosen = []
    for _ in range(rank_of(M)):
        lengths = np.linalg.norm(M, axis=0)
        chosen.append(int(lengths.argmax()))
        direction = M[:, chosen[-1]] / lengths.max()
        M = M - np.outer(direction, direction @ M)
    return sorted(chosen)
