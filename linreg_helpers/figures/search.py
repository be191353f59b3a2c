"""Nonlinear least squares in one or two unknowns, with no first guess.

Gauss and Newton's method runs from many starts at once, and the best few go on. An unknown in
which the residuals are linear needs no start: it is solved for after every step.
"""

import itertools
from collections.abc import Callable

import numpy as np

from ..data.dataset import Array

# Given points as columns, the residual and its derivatives: an array of rows × points × those.
Tables = Callable[[Array], Array]
STAGES = ((None, 6), (120, 20), (6, 80))  # how many of the best starts go on, for how many steps
MOST_ROWS = 60  # before the last stage
STARTS = {1: 400, 2: 30}  # of each sign and kind, by the number of unknowns that need them


def typical(values: Array) -> float:
    """The root mean square."""
    return float(np.hypot.reduce(values.ravel(), initial=0) / np.sqrt(len(values)))


def least_squares(
    tables_for: Callable[[Array, int], Tables], is_linear: list[bool], xs: Array, ys: Array
) -> Array | None:
    """The best point found, or None if the residuals are undefined at every start.

    `tables_for` is given the rows to use and the number of points.
    """
    trials = [
        [1.0] if linear else _starts(xs, ys, STARTS[is_linear.count(False)]) for linear in is_linear
    ]
    points = np.array(list(itertools.product(*trials))).T
    sample = np.random.default_rng(0).permutation(len(xs))
    for stage, (kept, steps) in enumerate(STAGES, 1):
        points, rows = points[:, :kept], sample if stage == len(STAGES) else sample[:MOST_ROWS]
        with np.errstate(all="ignore"):
            points, costs = _improved(tables_for(rows, points.shape[1]), points, is_linear, steps)
            # A wave fits equally well at many frequencies. The lowest positive one comes first.
            level = np.round(np.log(costs + 1e-20 * np.var(ys) + 1e-300), 5)
        size = np.where(points < 0, -2 * points, points)[np.logical_not(is_linear)].sum(axis=0)
        points = points[:, np.lexsort((size, level))]
    return points[:, 0] if np.isfinite(costs).any() else None


def _starts(xs: Array, ys: Array, count: int) -> list[float]:
    """Values of every size that the data suggest, places among the x, and frequencies."""
    x, y, width = (float(size) or 1.0 for size in (np.abs(xs).max(), np.abs(ys).max(), np.ptp(xs)))
    scales = [1, x, y, 1 / x, 1 / width, y / x]
    sizes = np.geomspace(min(scales) / 100, max(scales) * 100, count)
    places = np.linspace(xs.min() - width / 4, xs.max() + width / 4, count // 4)
    frequencies = np.linspace(0, np.pi * min(len(xs), MOST_ROWS) / width, count // 2)[1:]
    return [*sizes, *-sizes, *places, *-places, *frequencies]


def _improved(
    tables: Tables, points: Array, is_linear: list[bool], steps: int
) -> tuple[Array, Array]:
    """The points after some steps, and the sum of squares at each. A failed step is shortened."""

    def table_at(points: Array) -> Array:
        table = tables(points)
        table[..., 1:][np.isnan(table[..., 1:])] = 0  # as for xᵇ at x = 0, which b does not change
        return table

    def settled(points: Array) -> tuple[Array, Array, Array]:
        table = table_at(points)
        if True in is_linear:
            n, points = is_linear.index(True), points.copy()
            points[n] -= _share(table[..., 0], table[..., 1 + n])
            table = table_at(points)
        is_sound = np.isfinite(table).all(axis=(0, 2)) & table[..., 1:].any(axis=0).all(axis=-1)
        return points, table, np.where(is_sound, (table[..., 0] ** 2).sum(axis=0), np.inf)

    points, table, costs = settled(points)
    lengths = np.ones(len(costs))
    for _ in range(steps):
        tried, its_table, its_costs = settled(points + lengths * _step(table))
        better = its_costs < (1 - 1e-12) * costs
        points, costs = np.where(better, tried, points), np.where(better, its_costs, costs)
        table = np.where(better[:, None], its_table, table)
        lengths = np.where(better, np.minimum(1, 2 * lengths), lengths / 4)
        if lengths.max() < 1e-4:
            break
    return points, costs


def _step(table: Array) -> Array:
    """The change that would be best if the residuals were linear, by Gram and Schmidt's method."""
    residuals, first, *rest = np.moveaxis(table, -1, 0)
    if not rest:
        return -_share(residuals, first)[None]
    across = first - _share(first, rest[0]) * rest[0]
    is_trough = np.abs(across).max(axis=0) <= 1e-13 * np.abs(first).max(axis=0)
    along_first = np.where(is_trough, 0, -_share(residuals, across))
    return np.array([along_first, -_share(residuals + along_first * first, rest[0])])


def _share(target: Array, column: Array) -> Array:
    """The multiple of `column` that is nearest to `target`, for each point."""
    return np.asarray((target * column).sum(axis=0) / (column * column).sum(axis=0))
