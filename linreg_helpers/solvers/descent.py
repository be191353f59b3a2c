"""Gradient descent: from a start, step against the gradient (27) again and again."""

from dataclasses import replace
from typing import Any

import numpy as np

from . import automatic
from .automatic import Problem
from .descent_run import Descent, Diverged
from .descent_settings import check_settings, starting_point
from .inputs import check_intercept, pair_up
from .problems import Array, out_of_range
from .solution import Solution
from .standardised import Standardised
from .teaching import design_matrix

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
    check_settings(rate, steps, loss)
    problem = Problem.of(pair_up(xs, ys), check_intercept(intercept))
    return _descend(problem, automatic.solve(problem), rate, steps, start, loss)


def solve(problem: Problem) -> Solution:
    best = automatic.solve(problem)
    run = _descend(problem, best, None, None, None, "mse")
    return replace(best.moved_to(run.w, run.b, problem.data.X), notes=best.notes + run.notes)


def _descend(
    problem: Problem, best: Solution, rate: float | None, steps: int | None, start: Any, loss: str
) -> Descent:
    """The best fit plays no part in the steps. It is the yardstick for how far they have come."""
    data, intercept, m = problem.data, problem.intercept, len(problem.data.y)
    factor = {"mse": 1.0, "half_mse": 0.5, "sse": float(m)}[loss]  # the loss is factor · MSE
    units = Standardised(best, intercept)
    w_hat = first = starting_point(start, len(best.w) + intercept)
    standardised = rate is None
    with np.errstate(all="ignore"):
        Z, target = units.table(data.X), units.best
        if standardised:
            X, Y, w_hat = Z, (data.y - best.height) / units.y_unit, units.from_original(w_hat)
        else:
            X, Y = design_matrix(data.X) if intercept else data.X, data.y
        hessian, pull = 2 * factor / m * (X.T @ X), 2 * factor / m * (X.T @ Y)
        if not (np.isfinite([*hessian, pull, w_hat]).all() and hessian.any()):
            raise out_of_range()

        # Each step multiplies the error along an eigenvector by 1 − rate·λ.
        least, greatest = np.linalg.eigvalsh(hessian)[[0, -1]]
        rate = min(2 / (least + greatest), 1.9 / greatest) if rate is None else float(rate)

        def offsets(path: Array) -> Array:
            return (path if standardised else units.from_original(path)) - target

        limit = STEPS_WHEN_STANDARDISED if standardised else STEPS_AT_A_GIVEN_RATE
        visited = [w_hat]
        for step in range(limit if steps is None else steps):
            if steps is None and step % 64 == 0 and abs(offsets(w_hat)).max() <= FINISHED:
                break
            w_hat = w_hat - rate * (hessian @ w_hat - pull)  # (27) is 2XᵀXŵ − 2XᵀY
            visited.append(w_hat)

        path = np.array(visited)
        away = offsets(path)
        distances = abs(away).max(axis=1)
        # E(ŵ) = E(ŵ*) + ‖X(ŵ − ŵ*)‖², in which nothing cancels.
        excess = np.sum(
            (away @ np.transpose(np.linalg.qr(Z, mode="r")) * units.y_unit) ** 2, axis=1
        )
        losses = factor / m * (best.residuals @ best.residuals + excess)
        if standardised:
            path = np.vstack([first, units.to_original(path[1:])])

    stable, count = rate < 2 / greatest, len(path)
    if not stable:
        count = max(1, int(np.isfinite(losses).cumprod().sum()))
    elif steps is None and distances[-1] <= FINISHED:
        count = int(np.argmax(distances <= FINISHED)) + 1
    run = Descent(
        path=path[:count],
        losses=losses[:count],
        converged=bool(stable and distances[count - 1] <= CONVERGED),
        rate=float(rate),
        largest_stable_rate=float(2 / greatest),
        loss=loss,
        standardised=standardised,
        intercept=intercept,
        _best=best,
    )
    if not stable:
        raise Diverged(run)
    return run
