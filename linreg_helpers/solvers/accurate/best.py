"""The default method: fast where that is safe, and accurate always."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...data.complaints import PrecisionError
from ...data.dataset import EPSILON, Array, DataSet
from ...errors import InputError
from ...language import tr
from ..result import Fit
from ..teaching import design_matrix
from ..uniqueness import NoUniqueFit, check_row_count
from . import gram, refined_qr
from .centred import Centred
from .compensated import exact_dot, rounded

LARGE = 50_000  # cells in [X, y]; below this the accurate solver takes only milliseconds
MOST_RIDGE_FEATURES = 2000
MOST_UNEVEN = 1e20  # the ratio among the weights of the few samples that a fit needs


def best_fit(data: DataSet, intercept: bool) -> Fit:
    """The one best fit. Raises NoUniqueFit if there are many."""
    m, d = data.X.shape
    check_row_count(m, d + intercept)
    if m * (d + 1) > LARGE and (found := gram.corrected_fit(data, intercept)):
        return found
    return refined_qr.refined_fit(Centred(data, intercept))


def weighted_fit(data: DataSet, intercept: bool, weights: Array, ridge: float) -> Fit:
    """Samples of weight 0 play no part, but get their residuals."""
    used = weights > 0
    heaviest = np.sort(weights[used])[-(data.X.shape[1] + 2) :]
    if heaviest[0] < heaviest[-1] / MOST_UNEVEN or heaviest[-1] > 1e300 / len(weights):
        raise PrecisionError(
            tr(
                "The largest weights are too large for floating point: they drown the other "
                "samples. Make them smaller, or use method='exact'."
            )
        )
    table = Centred(replace(data, X=data.X[used], y=data.y[used]), intercept, weights[used])
    if ridge:
        found = _ridge(table, weights[used], ridge)
    else:
        check_row_count(table.m, table.d + intercept)
        found = refined_qr.refined_fit(table)
    residuals = np.empty(len(weights))
    residuals[used] = found.residuals
    residuals[~used] = data.y[~used] - found.predict(data.X[~used])
    return replace(found, data=data, residuals=residuals, weights=weights, ridge=ridge)


def _ridge(table: Centred, weights: Array, ridge: float) -> Fit:
    """λwⱼ² is the weighted squared error of one more sample: x̂ points along axis j, and y is 0.

    b has no such sample, and so no penalty.
    """
    data, intercept, d = table.data, table.intercept, table.d
    if d > MOST_RIDGE_FEATURES:
        raise InputError(tr("ridge takes up to {most} features.", most=MOST_RIDGE_FEATURES))
    shift = _exact_shift(data.X) if intercept else np.zeros(d)
    X = design_matrix(data.X - shift) if intercept else data.X
    n, length = X.shape[1], math.ldexp(1, math.frexp(math.sqrt(ridge / weights.max()))[1])
    X, y = np.vstack([X, length * np.eye(d, n)]), np.append(data.y, np.zeros(d))
    padded = DataSet(X, y, ("",) * n, "", epsilons=(EPSILON,) * n)
    try:
        weights = np.append(weights, np.full(d, ridge / length / length))
        found = refined_qr.refined_fit(Centred(padded, False, weights))
    except NoUniqueFit:
        raise PrecisionError(
            tr("This ridge is lost in the rounding of the data. Raise it, or centre the columns.")
        ) from None
    w, height = found.w[:d], float(found.w[d]) if intercept else 0.0
    b = rounded(Fraction(height) - exact_dot(shift, map(Fraction, w)))
    return Fit(data, intercept, w, b, found.residuals[:-d], shift, height, table.spreads)


def _exact_shift(X: Array) -> Array:
    """The first row, in the columns that lie so close to it that subtracting it is exact."""
    with np.errstate(over="ignore"):
        return np.where((abs(X - X[0]) <= abs(X[0]) / 2).all(axis=0), X[0], 0)


def fit_at(table: Centred, w_hat: Array) -> Fit:
    """The model with these coefficients, best or not, and its residuals."""
    w, b = w_hat[: table.d].copy(), float(w_hat[-1]) if table.intercept else 0.0
    centre, y_centre = table.means[:-1], table.means[-1]
    height = Fraction(b) + exact_dot(centre, map(Fraction, w))
    lift = float(height - Fraction(y_centre))
    residuals = (table.data.y - y_centre) - (table.data.X - centre) @ w - lift
    return Fit(table.data, table.intercept, w, b, residuals, centre, float(height), table.spreads)
