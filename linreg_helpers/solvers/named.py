"""The teaching formulas with a safety net: each answer is compared with the accurate one."""

import warnings
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..language import tr
from . import automatic, refined_qr, teaching, uniqueness
from .automatic import Problem
from .centred import Centred
from .problems import Array, NoUniqueFit, PrecisionError
from .solution import Solution, root_mean_square

DOUBTFUL = 1e-6  # a relative error that reaches the six digits on show
USELESS = 1e-2


def solve(problem: Problem, method: str) -> Solution:
    data, d = problem.data, problem.data.X.shape[1]
    if method == "closed_form" and (d > 1 or not problem.intercept):
        raise InputError(
            tr(
                "The closed form, equations (9) and (14), is for one attribute and an intercept. "
                "Use method='normal_equations', which is its general form."
            )
        )
    try:
        best = automatic.solve(problem)
    except NoUniqueFit:
        if method != "pseudoinverse":
            raise
        return _shortest_best_fit(problem)
    w, b = _run(problem, method, rank=d + problem.intercept)
    with np.errstate(all="ignore"):
        # A coefficient that should be about zero is measured against the spread of y instead.
        floor = 1e-6 * (best.y_spread or abs(best.height) or 1.0)
        errors = abs(w - best.w) / np.maximum(abs(best.w), floor / best.x_spreads)
        error = np.max([*errors, abs(b - best.b) / max(abs(best.b), floor)])
    notes = best.notes + _judge(error, method)
    return replace(best.moved_to(w, b, data.X), notes=notes)


def _run(problem: Problem, method: str, rank: int) -> tuple[Array, float]:
    X, Y = problem.data.X, problem.data.y
    design = teaching.design_matrix(X) if problem.intercept else X
    try:
        with np.errstate(all="ignore"):
            if method == "closed_form":
                w_hat = np.array(teaching.closed_form(X, Y))
            elif method == "normal_equations":
                w_hat = teaching.normal_equations(design, Y)
            elif method == "qr":
                w_hat = teaching.qr(design, Y)
            else:
                w_hat = teaching.pseudoinverse(design, Y, _cutoff(design, rank))
    except np.linalg.LinAlgError:
        w_hat = np.full(design.shape[1], np.nan)
    return (w_hat[:-1], float(w_hat[-1])) if problem.intercept else (w_hat, 0.0)


def _cutoff(design: Array, rank: int) -> float:
    """The cut-off that keeps exactly `rank` singular values."""
    values = np.linalg.svd(design, compute_uv=False)
    if rank in (0, len(values)):
        return 0.0
    return float(values[rank - 1] / values[0] + values[rank] / values[0]) / 2


def _shortest_best_fit(problem: Problem) -> Solution:
    """All best fits predict alike, so the fit to a spanning set of columns serves as the check."""
    X, y, intercept = problem.data.X, problem.data.y, problem.intercept
    table = Centred(X, y, intercept, problem.epsilons)
    varying, R, blurs = table.varying()
    rank = uniqueness.dependence(R, blurs)[0] if len(varying) else 0
    kept = varying[uniqueness.spanning_columns(R, blurs, rank)]
    centre = np.ldexp(table.centre, table.p)
    spreads = np.ldexp(table.spreads, table.p + table.q)
    if rank:
        best = refined_qr.solve(Centred(X[:, kept], y, intercept, problem.epsilons[kept]))
        least = best.residuals
    else:
        least = y - centre[-1]

    w, b = _run(problem, "pseudoinverse", rank + intercept)
    with np.errstate(all="ignore"):
        height = float(b + centre[:-1] @ w)
        residuals = (y - height) - (X - centre[:-1]) @ w
        error = root_mean_square(residuals - least) / (spreads[-1] or abs(centre[-1]) or 1.0)
    note = tr(
        "There are many best fits to this data. This is the one that the pseudoinverse picks: "
        "its coefficients, b included, have the smallest sum of squares."
    )
    if not error < USELESS:
        raise PrecisionError(
            tr(
                "There are many best fits to this data, but rounding keeps the pseudoinverse from "
                "finding one. Centre and scale the columns, or drop the redundant ones."
            )
        )
    notes = (note, *_judge(error, "pseudoinverse"))
    sizes = np.where(table.constant, abs(centre[:-1]), spreads[:-1])
    return Solution(w, b, centre[:-1], height, residuals, sizes, float(spreads[-1]), notes)


def _judge(error: float, method: str) -> tuple[str, ...]:
    if error <= DOUBTFUL:
        return ()
    if not error < USELESS:
        raise PrecisionError(
            tr(
                "Rounding ruins method={method} on this data: fewer than two digits of its answer "
                "are right. Centre and scale the columns, or use the default method. To watch the "
                "bare formula fail, call it from linreg_helpers.solvers.teaching.",
                method=repr(method),
            )
        )
    note = tr(
        "Rounding leaves method={method} with fewer than six correct digits on this data. "
        "Centre and scale the columns, or use the default method.",
        method=repr(method),
    )
    warnings.warn(note, RuntimeWarning, stacklevel=4)
    return (note,)
