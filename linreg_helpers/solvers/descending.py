"""Gradient descent: from a start, step against the gradient (27) again and again."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..data.arrays import as_data_set, paired
from ..data.complaints import out_of_range
from ..data.dataset import Array
from .accurate.best import fit_at
from .accurate.centred import Centred
from .accurate.reduced import ReducedRows
from .descent_run import Descent, Diverged
from .settings import check_descent, check_intercept, starting_point
from .teaching import descent_step

# Distances from the best fit, as shares of the spread of y.
CONVERGED = 1e-7
FINISHED = 1e-12

STEPS_WHEN_STANDARDISED = 300_000
STEPS_AT_A_GIVEN_RATE = 10_000


def gradient_descent(
    xs: Any,
    ys: Any = None,
    rate: float | None = None,
    steps: int | None = None,
    start: Any = None,
    *,
    loss: str = "mse",
    intercept: bool = True,
) -> Descent:
    """Repeat ŵ ← ŵ − rate · gradient from `start` = (w₁, …, w_d, b), or from zero.

    With a `rate`, this runs on the data as given. Without one, it runs on standardised data at a
    rate that is sure to be stable, and reports the path in the original units. It takes `steps`
    steps, or by default as many as it needs, within a limit.

    `loss` is "mse" (E/m), "half_mse" (E/(2m)) or "sse" (E). The MSE's Hessian is (2/m)XᵀX. That of
    E/(2m) is half of it, so the same path takes twice the rate.
    """
    check_descent(rate, steps, loss)
    table = Centred(as_data_set(*paired(xs, ys)), check_intercept(intercept))
    return descend(table, rate, steps, start, loss)


def descend(
    table: Centred,
    rate: float | None = None,
    steps: int | None = None,
    start: Any = None,
    loss: str = "mse",
) -> Descent:
    factor = {"mse": 1.0, "half_mse": 0.5, "sse": float(table.m)}[loss]  # the loss is factor · MSE
    first, standardised = starting_point(start, table.d + table.intercept), rate is None
    with np.errstate(all="ignore"):
        surface = ReducedRows(table)
        X, Y = surface.standard_rows if standardised else surface.original_rows
        path = [surface.to_standard(first) if standardised else first]
        if not (np.isfinite([X.T @ Y, path[0]]).all() and 0 < np.sum(X * X) < np.inf):
            raise out_of_range()

        # Each step multiplies the error along an axis of the surface by 1 − rate · curvature.
        greatest = factor * 2 * np.linalg.norm(X, 2) ** 2 / len(X)
        if rate is None:
            rate = min(2 / (factor * surface.curvatures[-1] + greatest), 1.9 / greatest)
        rate = float(rate)

        def distance(w_hat: Array) -> Array:
            return surface.distance(w_hat if standardised else surface.to_standard(w_hat))

        limit = STEPS_WHEN_STANDARDISED if standardised else STEPS_AT_A_GIVEN_RATE
        for step in range(limit if steps is None else steps):
            if steps is None and step % 64 == 0 and distance(path[-1]) <= FINISHED:
                break
            path.append(descent_step(X, Y, path[-1], factor * rate))

        visited = np.array(path)
        distances = distance(visited)
        errors = (visited @ X.T - Y) * (table.y_unit if standardised else 1)
        losses = factor * np.mean(errors**2, axis=1)
        if standardised:
            visited = np.vstack([first, surface.from_standard(visited[1:])])

    stable, count = rate < 2 / greatest, len(path)
    if not stable:
        count = max(1, int(np.isfinite(losses).cumprod().sum()))
    elif steps is None and distances[-1] <= FINISHED:
        count = int(np.argmax(distances <= FINISHED)) + 1
    end = None
    if stable and distances[count - 1] <= CONVERGED:
        if not np.isfinite(visited[count - 1]).all():
            raise out_of_range()
        end = replace(
            fit_at(table, visited[count - 1]), method="gradient_descent", unique=surface.unique
        )
    run = Descent(
        visited[:count],
        losses[:count],
        rate,
        float(2 / greatest),
        loss,
        standardised,
        table.intercept,
        end,
    )
    if not stable:
        raise Diverged(run)
    return run
