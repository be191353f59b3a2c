"""The fast solver, for many rows and well-conditioned columns: the normal equations, corrected.

One pass over the data builds XᵀX and XᵀY. A second finds the residuals of their solution, with
extra digits, for one Newton step. Both go a block at a time, so X is never copied.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from .problems import Array
from .solution import Solution, exact_dot, rounded, row_blocks
from .uniqueness import blur

WORST_CONDITION = 1e6  # the first solution then has about 10 digits, and one step doubles them
COARSE_BITS = 20


def solve(X: Array, y: Array, intercept: bool, epsilons: Array) -> Solution | None:
    """None if the data needs the accurate solver."""
    m = len(X)
    with np.errstate(all="ignore"):
        x_shift, y_shift = _shift(X) * intercept, float(_shift(y[:, None])[0]) * intercept
        y = y - y_shift
        products, means = _moments(X, x_shift, y)
        means *= intercept
        covariance = products - np.outer(means, means)
        sizes, spreads = np.sqrt(np.diag(products)), np.sqrt(np.diag(covariance))
        if not (np.all(spreads > 1e-100) and np.all(sizes < 1e100)):
            return None
    x_means, x_spreads = means[:-1], spreads[:-1]
    correlation = covariance[:-1, :-1] / np.outer(x_spreads, x_spreads)
    least = np.linalg.eigvalsh(correlation)[0]
    blurs = blur(abs(x_shift) + sizes[:-1], x_spreads, epsilons)
    if (
        least * WORST_CONDITION < max(sizes / spreads) ** 2
        or least < max(4 * blurs / x_spreads) ** 2
    ):
        return None

    def normal_equations(XtY: Array, y_mean: float) -> tuple[Array, float]:
        w = np.linalg.solve(correlation, (XtY - x_means * y_mean) / x_spreads) / x_spreads
        return w, float(y_mean - x_means @ w)  # equation (9)

    w, b = normal_equations(products[:-1, -1], means[-1])
    residuals, Xtr = y, _subtract_predictions(X, x_shift, y, w, b, sizes)
    dw, db = normal_equations(Xtr / m, residuals.mean() * intercept)
    for rows, block in _shifted_blocks(X, x_shift):
        residuals[rows] -= _times(block, dw) + db

    weights = [Fraction(first) + Fraction(step) for first, step in zip(w, dw, strict=True)]
    at_zero = Fraction(y_shift) + Fraction(b) + Fraction(db) - exact_dot(x_shift, weights)
    centre = x_shift + x_means
    height = float(at_zero + exact_dot(centre, weights))
    return Solution(w + dw, rounded(at_zero), centre, height, residuals, x_spreads, spreads[-1])


def _shift(X: Array) -> Array:
    """The mean of each column that lies far from zero, where subtracting it is exact; else 0."""
    sample = X[:: max(1, len(X) // 500) | 1]
    mean = sample.mean(axis=0)
    return np.where(abs(mean) > 8 * sample.std(axis=0), mean, 0)


def _shifted_blocks(X: Array, shift: Array, at_least: int = 1) -> Iterator[tuple[slice, Array]]:
    shifts, needed = None, shift.any()
    for rows in row_blocks(len(X), X.shape[1], at_least):
        block = X[rows]
        if needed:
            shifts = _repeated(shift, block) if shifts is None else shifts
            block = block - shifts[: len(block)]
        yield rows, block


def _repeated(row: Array, like: Array) -> Array:
    """NumPy adds arrays of one shape much faster than it broadcasts a short row."""
    return np.full_like(like, row)


def _times(block: Array, w: Array) -> Array:
    return block[:, 0] * w[0] if len(w) == 1 else block @ w


def _dots(values: Array, block: Array) -> Array:
    """values @ block. For one column, waking the BLAS threads would cost more than the sum."""
    return np.einsum("i,ij->j", values, block) if block.shape[1] == 1 else values @ block


def _moments(X: Array, shift: Array, y: Array) -> tuple[Array, Array]:
    """For the table [X − shift, y]: the mean product of each two columns, and each mean."""
    m, d = X.shape
    products, sums, ones = np.zeros((d + 1, d + 1)), np.zeros(d + 1), None
    for rows, block in _shifted_blocks(X, shift, at_least=min(4096, m // 8 + 1)):
        ones = np.ones(len(block)) if ones is None else ones[: len(block)]
        products[:-1, :-1] += _dots(block[:, 0], block) if d == 1 else block.T @ block
        products[:-1, -1] += _dots(y[rows], block)
        sums[:-1] += _dots(ones, block)
    products[-1, -1], sums[-1] = np.einsum("i,i", y, y), y.sum()
    return products / m, sums / m


def _subtract_predictions(
    X: Array, shift: Array, y: Array, w: Array, b: float, sizes: Array
) -> Array:
    """Turn y, in place, into r = y − (X − shift)w − b. Returns (X − shift)ᵀr.

    The subtraction cancels most digits when the fit is close. So x, w and b are each split into a
    coarse part and a fine rest. The coarse parts have so few bits that float64 multiplies and adds
    them exactly, and rounding touches only the rest, which is a million times smaller.
    """
    x_steps = np.ldexp(1.0, np.frexp(sizes[:-1])[1] - COARSE_BITS)
    y_step = np.ldexp(1.0, np.frexp(abs(w) @ sizes[:-1] + sizes[-1])[1] - 2 * COARSE_BITS - 4)
    w_coarse = np.rint(w * x_steps / y_step) * y_step / x_steps
    b_coarse = np.rint(b / y_step) * y_step
    w_fine, b_fine = w - w_coarse, b - b_coarse
    Xtr, big = np.zeros(len(w)), None
    for rows, block in _shifted_blocks(X, shift):
        big = _repeated(1.5 * 2.0**52 * x_steps, block) if big is None else big[: len(block)]
        part = block + big  # this rounds to a whole number of steps
        part -= big
        r = y[rows]
        r -= _times(part, w_coarse) + b_coarse
        np.subtract(block, part, out=part)
        r -= _times(part, w_coarse) + _times(block, w_fine) + b_fine
        Xtr += _dots(r, block)
    return Xtr
