"""The fast solver, for many rows and well-conditioned columns: the normal equations, corrected.

One pass over the data builds XᵀX and XᵀY. A second finds the residuals of their solution, with
extra digits, for one Newton step. Both go a block at a time, so X is never copied.
"""

from fractions import Fraction

import numpy as np

from ...data.dataset import Array, DataSet
from ..result import Fit
from .blocks import dot, dots, repeated, shifted_blocks, times
from .compensated import exact_dot, rounded
from .rank import blur

WORST_CONDITION = 1e6  # the first solution then has about 10 digits, and one step doubles them
COARSE_BITS = 20


def corrected_fit(data: DataSet, intercept: bool) -> Fit | None:
    """None if the data needs the accurate solver."""
    X, y, m = data.X, data.y, len(data.y)
    with np.errstate(all="ignore"):
        x_shift, y_shift = _shift(X) * intercept, float(_shift(y[:, None])[0]) * intercept
        residuals = y - y_shift
        products, means = _moments(X, x_shift, residuals)
        means *= intercept
        covariance = products - np.outer(means, means)
        sizes, spreads = np.sqrt(np.diag(products)), np.sqrt(np.diag(covariance))
        if not (np.all(spreads > 1e-100) and np.all(sizes < 1e100)):
            return None
    x_means, x_spreads = means[:-1], spreads[:-1]
    correlation = covariance[:-1, :-1] / np.outer(x_spreads, x_spreads)
    least = np.linalg.eigvalsh(correlation)[0]
    blurs = blur(abs(x_shift) + sizes[:-1], x_spreads, np.array(data.epsilons))
    if (
        least * WORST_CONDITION < max(sizes / spreads) ** 2
        or least < max(4 * blurs / x_spreads) ** 2
    ):
        return None

    def normal_equations(XtY: Array, y_mean: float) -> tuple[Array, float]:
        w = np.linalg.solve(correlation, (XtY - x_means * y_mean) / x_spreads) / x_spreads
        return w, float(y_mean - x_means @ w)  # equation (9)

    w, b = normal_equations(products[:-1, -1], means[-1])
    Xtr = _subtract_predictions(X, x_shift, residuals, w, b, sizes)
    dw, db = normal_equations(Xtr / m, residuals.mean() * intercept)
    mse_at_least = covariance[-1, -1] - w @ covariance[:-1, -1] - 1e-8 * sizes[-1] ** 2
    if (abs(dw) @ sizes[:-1] + abs(db)) ** 2 > 1e-20 * mse_at_least:  # else the change is invisible
        for rows, block in shifted_blocks(X, x_shift):
            residuals[rows] -= times(block, dw) + db

    weights = [Fraction(first) + Fraction(step) for first, step in zip(w, dw, strict=True)]
    at_zero = Fraction(y_shift) + Fraction(b) + Fraction(db) - exact_dot(x_shift, weights)
    centre = x_shift + x_means
    height = float(at_zero + exact_dot(centre, weights))
    return Fit(data, intercept, w + dw, rounded(at_zero), residuals, centre, height, spreads)


def _shift(X: Array) -> Array:
    """The mean of each column that lies far from zero, where subtracting it is exact; else 0."""
    sample = X[:: max(1, len(X) // 500) | 1]
    mean = sample.mean(axis=0)
    return np.where(abs(mean) > 8 * sample.std(axis=0), mean, 0)


def _moments(X: Array, shift: Array, y: Array) -> tuple[Array, Array]:
    """For the table [X − shift, y]: the mean product of each two columns, and each mean."""
    m, d = X.shape
    products, sums, ones = np.zeros((d + 1, d + 1)), np.zeros(d + 1), None
    for rows, block in shifted_blocks(X, shift, at_least=min(1024, m // 8 + 1)):
        ones = np.ones(len(block)) if ones is None else ones[: len(block)]
        products[:-1, :-1] += dots(block[:, 0], block) if d == 1 else block.T @ block
        products[:-1, -1] += dots(y[rows], block)
        sums[:-1] += dots(ones, block)
        products[-1, -1] += dot(y[rows], y[rows])
        sums[-1] += dot(ones, y[rows])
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
    for rows, block in shifted_blocks(X, shift):
        big = repeated(1.5 * 2.0**52 * x_steps, block) if big is None else big[: len(block)]
        part = block + big  # this rounds to a whole number of steps
        part -= big
        r = y[rows]
        coarse = times(part, w_coarse)
        coarse += b_coarse
        r -= coarse
        fine = times(np.subtract(block, part, out=part), w_coarse)
        fine += times(block, w_fine)
        fine += b_fine
        r -= fine
        Xtr += dots(r, block)
    return Xtr
