"""(XᵀX)⁻¹, which says how far noise in y moves ŵ, to nearly every digit."""

import numpy as np

from ...data.dataset import Array
from .centred import Centred
from .compensated import combine_rows


def inverse_root(table: Centred, at: Array) -> Array:
    """F with FFᵀ = (XᵀX/m)⁻¹, in the data's units. Weights weigh the means.

    With an intercept, the last row belongs to the fit's height at x = `at`, which is b for x = 0.
    """
    n = table.d + table.intercept
    T = np.linalg.inv(table.R[:n, :n])
    large_and_tame = table.m * n > 50_000 and np.linalg.cond(T) < 100  # so T has 14 digits
    correction = np.eye(n) * np.sqrt(table.mass) if large_and_tame else _correction(table, T)
    F = np.ldexp(T[-table.d :], -table.powers[:-1, None])
    if table.intercept:
        point = np.append(1, np.ldexp(at - table.means[:-1], -table.powers[:-1]))
        F = np.vstack([F, combine_rows((T, np.zeros((n, n))), (point, np.zeros(n)))[0]])
    return F @ correction


def _correction(table: Centred, T: Array) -> Array:
    """T = R⁻¹ would do but for rounding. So form XT in doubled precision.

    Its columns are almost orthonormal, and inverting what is left loses nothing.
    """
    columns = [(column, np.zeros(len(T))) for column in T.T]
    products = np.zeros(T.shape)
    for rows, (high, low) in table.blocks():
        XT = np.array([combine_rows((high[:-1], low[:-1]), column)[0] for column in columns])
        products += (XT * table.shares(rows)) @ XT.T
    return np.linalg.inv(np.linalg.cholesky(products / table.mass)).T
