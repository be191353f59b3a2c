"""Standardised units, in which each attribute and y have mean 0 and spread 1."""

import numpy as np

from .problems import Array
from .solution import Solution
from .teaching import design_matrix


class Standardised:
    """Converts ŵ = (w, b), or a path of them. Without an intercept it only scales."""

    def __init__(self, fit: Solution, intercept: bool) -> None:
        self.centre, self.height, self.x_units = fit.centre, fit.height, fit.x_spreads
        self.y_unit = fit.y_spread or abs(fit.height) or 1.0
        self.intercept = intercept
        slopes = fit.w * self.x_units / self.y_unit
        self.best = np.append(slopes, 0.0) if intercept else slopes

    def table(self, X: Array) -> Array:
        Z = (X - self.centre) / self.x_units
        return design_matrix(Z) if self.intercept else Z

    def from_original(self, w_hat: Array) -> Array:
        w, b = np.split(w_hat, [len(self.centre)], axis=-1)
        lift = b + (w @ self.centre)[..., None] - self.height
        return np.concatenate([w * self.x_units, lift], axis=-1) / self.y_unit

    def to_original(self, w_hat: Array) -> Array:
        slopes, lift = np.split(w_hat * self.y_unit, [len(self.centre)], axis=-1)
        w = slopes / self.x_units
        return np.concatenate([w, lift + self.height - (w @ self.centre)[..., None]], axis=-1)
