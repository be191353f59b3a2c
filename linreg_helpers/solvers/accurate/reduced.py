"""The MSE as gradient descent sees it, in the data's own units and in standardised ones."""

import numpy as np

from ...data.dataset import Array
from .centred import Centred


class ReducedRows:
    """Standardised, each feature and y have mean 0 and spread 1. No intercept, no centring.

    The rows (X, Y) come from the R of a QR factorisation. There are at most d + 2 of them, but they
    give every ŵ the same MSE and gradient as the data does. So a step costs nothing per sample.
    """

    def __init__(self, table: Centred) -> None:
        self.table, d = table, table.d
        if table.constant.all() and not table.intercept:
            table.check_unique()
        self.units = np.where(table.constant, 1, table.spreads[:-1])
        R = table.R * np.sqrt(len(table.R) / table.m)
        ones, centred = R[:, : -d - 1], np.ldexp(R[:, -d - 1 :], table.powers)
        raw = centred + ones.sum(axis=1, keepdims=True) * table.means
        self.original_rows = np.hstack([raw[:, :-1], ones]), raw[:, -1]
        Z = np.hstack([np.where(table.constant, 0, centred[:, :-1]) / self.units, ones])
        self.standard_rows = Z, centred[:, -1] / table.y_unit

        rank = len(table.independent_columns()) + table.intercept
        _, stretches, axes = np.linalg.svd(Z, full_matrices=False)
        self.curvatures, self.axes = 2 * stretches[:rank] ** 2 / len(Z), axes[:rank]
        self.unique = rank == Z.shape[1]

    def distance(self, w_hat: Array) -> Array:
        """From a standardised ŵ to the nearest best fit: on each axis, slope over curvature."""
        Z, Y = self.standard_rows
        slopes = 2 * (w_hat @ Z.T - Y) @ Z @ self.axes.T / len(Z)
        return abs(slopes / self.curvatures @ self.axes).max(axis=-1)

    def to_standard(self, w_hat: Array) -> Array:
        """For one ŵ, or a path of them."""
        (w, b), means = np.split(w_hat, [self.table.d], axis=-1), self.table.means
        lift = b + (w @ means[:-1])[..., None] - means[-1]
        return np.concatenate([w * self.units, lift], axis=-1) / self.table.y_unit

    def from_standard(self, w_hat: Array) -> Array:
        slopes, lift = np.split(w_hat * self.table.y_unit, [self.table.d], axis=-1)
        w, means = slopes / self.units, self.table.means
        return np.concatenate([w, lift + means[-1] - (w @ means[:-1])[..., None]], axis=-1)
