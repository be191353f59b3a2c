"""The data centred and scaled without any rounding, and the R of its QR factorisation."""

from collections.abc import Iterator

import numpy as np

from . import uniqueness
from .blocks import row_blocks
from .compensated import Pair, two_sum
from .problems import Array


class Centred:
    """The table [X, y], with each column turned into (column / 2ᵖ − centre) / 2ᵠ, between ±1.

    Dividing by a power of two is exact, and what the subtraction drops is kept. The table is
    produced a block at a time, so it takes next to no memory.
    """

    def __init__(self, X: Array, y: Array, intercept: bool, epsilons: Array) -> None:
        self.X, self.y, self.intercept = X, y, intercept
        self.m, self.d = X.shape
        low, high = np.append(X.min(axis=0), y.min()), np.append(X.max(axis=0), y.max())
        largest = np.maximum(-low, high)
        self.p = np.frexp(largest)[1]
        low, high = np.ldexp(low, -self.p), np.ldexp(high, -self.p)

        totals, whole = np.zeros(self.d + 1), np.ones(self.d + 1, bool)
        for _, block in self._raw_blocks():
            totals += np.ldexp(block, -self.p[:, None]).sum(axis=1)
            whole &= (block == np.rint(block)).all(axis=1)
        self.centre = np.clip(totals / self.m, low, high) * intercept
        self.q = np.frexp(np.maximum(self.centre - low, high - self.centre))[1]

        # Whole numbers that their type holds exactly have not been rounded.
        self.epsilons = np.where(whole[:-1] & (largest[:-1] <= 2 / epsilons), 0, epsilons)
        if intercept:
            self.constant = (high - low)[:-1] <= 2 * self.epsilons
        else:
            self.constant = largest[:-1] == 0

        self.R = self._triangle()
        # R's first row belongs to the column of ones. The others describe what is left after it.
        self.about_mean = self.R[int(intercept) :, int(intercept) :] / np.sqrt(self.m)
        self.spreads = np.linalg.norm(self.about_mean, axis=0)

    def _raw_blocks(self, at_least: int = 1) -> Iterator[tuple[slice, Array]]:
        for rows in row_blocks(self.m, self.d + 2, at_least):
            block = np.empty((self.d + 1, len(self.y[rows])))
            block[:-1], block[-1] = self.X[rows].T, self.y[rows]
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
        for _, (high, _) in self.blocks(at_least=8 * self.d):
            R = np.asarray(np.linalg.qr(np.vstack([R, high.T]), mode="r"))
        return R

    def varying(self) -> tuple[np.ndarray, Array, Array]:
        """The columns of X that are not constant: their positions, their part of R, their blur."""
        columns = np.flatnonzero(~self.constant)
        spreads = self.spreads[columns]
        sizes = np.hypot(np.ldexp(self.centre, -self.q)[columns], spreads)
        blurs = uniqueness.blur(sizes, spreads, self.epsilons[columns])
        return columns, self.about_mean[:, columns], blurs

    def check_unique(self, names: tuple[str, ...]) -> None:
        if self.constant.any():
            constant = [names[k] for k in np.flatnonzero(self.constant)]
            raise uniqueness.constant_columns(constant, self.intercept)
        _, R, blurs = self.varying()
        if dependent := uniqueness.dependence(R, blurs)[1]:
            with_ones = self.intercept and not self._dependent_uncentred(R, blurs)
            raise uniqueness.dependent_columns([names[k] for k in dependent], with_ones)

    def _dependent_uncentred(self, R: Array, blurs: Array) -> bool:
        """A row of the means, stacked on the R about the means, gives the R about zero."""
        means = np.ldexp(self.centre, -self.q) + self.R[0, 1:] / self.R[0, 0]
        return bool(uniqueness.dependence(np.vstack([means[:-1], R]), blurs)[1])
