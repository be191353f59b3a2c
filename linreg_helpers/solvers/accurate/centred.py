"""The data centred and scaled without any rounding, and the R of its QR factorisation."""

from collections.abc import Iterator

import numpy as np

from ...data.dataset import Array, DataSet
from .. import uniqueness
from .blocks import row_blocks
from .compensated import Pair, two_sum
from .rank import blur, dependent_in, spanning


class Centred:
    """The table [X, y], with each column turned into (column / 2ᵖ − centre) / 2ᵠ, between ±1.

    Dividing by a power of two is exact, and what the subtraction drops is kept. The table is
    produced a block at a time, so it takes next to no memory. `weights` are all positive.
    """

    def __init__(self, data: DataSet, intercept: bool, weights: Array | None = None) -> None:
        X, y, epsilons = data.X, data.y, np.array(data.epsilons)
        self.data, self.intercept, (self.m, self.d) = data, intercept, X.shape
        self.weights = None if weights is None else np.ldexp(weights, -np.frexp(weights.max())[1])
        self.mass = self.m if self.weights is None else self.weights.sum()
        low, high = np.append(X.min(axis=0), y.min()), np.append(X.max(axis=0), y.max())
        largest = np.maximum(-low, high)
        self.p = np.frexp(largest)[1]
        low, high = np.ldexp(low, -self.p), np.ldexp(high, -self.p)

        totals, whole = np.zeros(self.d + 1), np.ones(self.d + 1, bool)
        for rows, block in self._raw_blocks():
            totals += (np.ldexp(block, -self.p[:, None]) * self.shares(rows)).sum(axis=1)
            whole &= (block == np.rint(block)).all(axis=1)
        self.centre = np.clip(totals / self.mass, low, high) * intercept
        self.q = np.frexp(np.maximum(self.centre - low, high - self.centre))[1]
        self.means, self.powers = np.ldexp(self.centre, self.p), self.p + self.q

        # Whole numbers that their type holds exactly have not been rounded.
        epsilons = np.where(whole[:-1] & (largest[:-1] <= 2 / epsilons), 0, epsilons)
        if intercept:
            self.constant = (high - low)[:-1] <= 2 * epsilons
        else:
            self.constant = largest[:-1] == 0

        self.R = self._triangle()
        # R's first row belongs to the column of ones. The others describe what is left after it.
        self.about_mean = self.R[int(intercept) :, int(intercept) :] / np.sqrt(self.mass)
        spreads = np.linalg.norm(self.about_mean, axis=0)
        self.spreads = np.ldexp(spreads, self.powers)
        self.y_unit = float(self.spreads[-1] or abs(self.means[-1]) or 1)
        sizes = np.hypot(np.ldexp(self.centre, -self.q), spreads)
        self.blurs = blur(sizes[:-1], spreads[:-1], epsilons)

    def shares(self, rows: slice) -> Array | float:
        """The weights of these rows, scaled so that they add up to `mass` over all rows."""
        return 1.0 if self.weights is None else self.weights[rows]

    def _raw_blocks(self, at_least: int = 1) -> Iterator[tuple[slice, Array]]:
        for rows in row_blocks(self.m, self.d + 2, at_least):
            block = np.empty((self.d + 1, len(self.data.y[rows])))
            block[:-1], block[-1] = self.data.X[rows].T, self.data.y[rows]
            yield rows, block

    def blocks(self, at_least: int = 1) -> Iterator[tuple[slice, Pair]]:
        """Some rows of [1, X, y] (or [X, y] without an intercept), transposed, as a pair."""
        shrink = np.ldexp(1.0, -self.q)[:, None]
        for rows, block in self._raw_blocks(at_least):
            high, low = two_sum(np.ldexp(block, -self.p[:, None]), -self.centre[:, None])
            high, low = high * shrink, low * shrink
            if self.intercept:
                high, low = np.insert(high, 0, 1, axis=0), np.insert(low, 0, 0, axis=0)
            yield rows, (high, low)

    def _triangle(self) -> Array:
        """R of the rows so far, stacked on further rows, has the same R as all those rows."""
        R = np.empty((0, self.d + 1 + self.intercept))
        for rows, (high, _) in self.blocks(at_least=8 * self.d):
            weighted = high * np.sqrt(self.shares(rows))
            R = np.asarray(np.linalg.qr(np.vstack([R, weighted.T]), mode="r"))
        return R

    def independent_columns(self) -> np.ndarray:
        """The positions of as few columns of X as can fit all that the whole of X can."""
        varying = np.flatnonzero(~self.constant)
        return varying[spanning(self.about_mean[:, varying] / self.blurs[varying])]

    def check_unique(self) -> None:
        names, R = np.array(self.data.x_names, object), self.about_mean[:, :-1]
        if self.constant.any():
            raise uniqueness.constant_columns(list(names[self.constant]), self.intercept)
        if dependent := dependent_in(R / self.blurs):
            # A row of the means, stacked on the R about the means, gives the R about zero.
            means = np.ldexp(self.centre, -self.q) + self.R[0, -self.d - 1 :] / self.R[0, 0]
            with_ones = self.intercept and not dependent_in(np.vstack([means[:-1], R]) / self.blurs)
            raise uniqueness.dependent_columns(list(names[dependent]), with_ones)
