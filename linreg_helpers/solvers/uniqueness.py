"""Whether there is one best fit. Equation (27) has one zero only if X has independent columns.

Stored numbers are rounded, so columns count as dependent when a change no larger than that
rounding would make them so.
"""

from collections.abc import Sequence

import numpy as np

from ..language import tr
from .problems import EPSILON, Array, NoUniqueFit, named_columns, quoted

SOLVER_BLUR = 1e-12  # as a share of a column's spread; below it, QR cannot be refined reliably


def blur(sizes: Array, spreads: Array, epsilons: Array) -> Array:
    """How far rounding may have moved each column, as a root mean square.

    `epsilons` is the precision of each column's type, or 0 for a column known to be exact.
    A float64 is allowed more than its last bit, since spreadsheets keep only 15 digits.
    """
    stored = np.where(epsilons > EPSILON, 2 * epsilons, 32 * epsilons) * sizes
    return np.maximum(np.minimum(stored, spreads / 4), SOLVER_BLUR * spreads)


def dependence(R: Array, blurs: Array) -> tuple[int, list[int]]:
    """The rank, and the columns that take part in a dependence. RᵀR is XᵀX/m, centred."""
    M = R / blurs  # in these units, a combination of columns shorter than 1 is lost in rounding
    rank = int(np.sum(np.linalg.svd(M, compute_uv=False) > 1))
    if rank == M.shape[1]:
        return rank, []
    vanishing = np.linalg.svd(M)[2][rank:]
    parts = np.linalg.norm(vanishing, axis=0) * np.linalg.norm(M, axis=0)
    return rank, np.flatnonzero(parts >= min(1, parts.max() / 2)).tolist()


def spanning_columns(R: Array, blurs: Array, rank: int) -> list[int]:
    """`rank` columns that span the rest: again and again, the one with most left to add."""
    M, chosen = R / blurs, []
    for _ in range(rank):
        lengths = np.linalg.norm(M, axis=0)
        chosen.append(int(lengths.argmax()))
        direction = M[:, chosen[-1]] / lengths.max()
        M = M - np.outer(direction, direction @ M)
    return sorted(chosen)


def check_row_count(rows: int, unknowns: int) -> None:
    if rows < unknowns:
        raise NoUniqueFit(
            tr(
                "There are too few rows: {unknowns} unknowns need at least as many samples, and "
                "with only {rows} there are many best fits. Add samples or drop columns, or let "
                "method='pseudoinverse' pick one of those fits.",
                rows=rows,
                unknowns=unknowns,
            )
        )


def constant_columns(names: Sequence[str], intercept: bool) -> NoUniqueFit:
    if not intercept:
        return NoUniqueFit(
            tr(
                "The values in {columns} are constant at zero, so any weight will do and there "
                "are many best fits. Drop every such column, or let method='pseudoinverse' pick "
                "one of those fits.",
                columns=named_columns(names),
            )
        )
    return NoUniqueFit(
        tr(
            "The values in {columns} are constant: all equal, to within rounding. The weight of "
            "such a column cannot be told apart from the intercept b, so there are many best "
            "fits. Give values that vary or drop the column, or let method='pseudoinverse' pick "
            "one of those fits.",
            columns=named_columns(names),
        )
    )


def dependent_columns(names: Sequence[str], with_ones: bool) -> NoUniqueFit:
    """`with_ones` says whether the dependence needs the intercept's column of ones."""
    if not with_ones:
        return NoUniqueFit(
            tr(
                "The columns {names} are linearly dependent (collinear): to within rounding, one "
                "is a combination of the others. So there are many best fits. Drop one of these "
                "columns, or let method='pseudoinverse' pick one of those fits.",
                names=quoted(names),
            )
        )
    return NoUniqueFit(
        tr(
            "The columns {names} are linearly dependent (collinear): to within rounding, one is a "
            "combination of the others and the intercept's column of ones. So there are many best "
            "fits. Drop one of these columns, or let method='pseudoinverse' pick one of those "
            "fits.",
            names=quoted(names),
        )
    )
