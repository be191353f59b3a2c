"""The teaching formulas with a safety net: each answer is compared with the accurate one."""

import warnings
from dataclasses import replace

import numpy as np

from ..data.complaints import PrecisionError
from ..data.dataset import Array, DataSet
from ..errors import InputError
from ..language import tr
from . import teaching
from .accurate.best import best_fit, fit_at
from .accurate.blocks import root_mean_square
from .accurate.centred import Centred
from .descending import descend
from .result import Fit
from .uniqueness import NoUniqueFit

DOUBTFUL = 1e-6  # a relative error that reaches the six digits on show
USELESS = 1e-2


def formula_fit(data: DataSet, intercept: bool, method: str) -> Fit:
    d = data.X.shape[1]
    if method == "closed_form" and (d > 1 or not intercept):
        raise InputError(
            tr(
                "The closed form, equations (9) and (14), is for one feature and an intercept. "
                "Use method='normal_equations', which is its general form."
            )
        )
    table = Centred(data, intercept)
    try:
        best = best_fit(data, intercept)
    except NoUniqueFit:
        if method not in ("pseudoinverse", "gradient_descent"):
            raise
        return _one_of_many(table, method)
    found = _run(table, method, rank=d + intercept)
    errors = [root_mean_square(found.residuals - best.residuals) / table.y_unit]
    if method != "gradient_descent":  # which has its own test of arrival
        # A coefficient that should be about zero is measured against the spread of y instead.
        floor = 1e-6 * table.y_unit
        with np.errstate(all="ignore"):
            errors += [*abs(found.w - best.w) / np.maximum(abs(best.w), floor / best.spreads[:-1])]
            errors.append(abs(found.b - best.b) / max(abs(best.b), floor))
    return replace(found, notes=best.notes + found.notes + _judge(np.max(errors), method))


def _one_of_many(table: Centred, method: str) -> Fit:
    """All best fits predict alike, so the fit to a spanning set of columns serves as the check."""
    data, kept = table.data, table.independent_columns()
    least = data.y - table.means[-1]
    if len(kept):
        epsilons = tuple(data.epsilons[k] for k in kept)
        fewer = DataSet(data.X[:, kept], data.y, ("",) * len(kept), "", epsilons=epsilons)
        least = best_fit(fewer, table.intercept).residuals
    found = _run(table, method, rank=len(kept) + table.intercept)
    error = root_mean_square(found.residuals - least) / table.y_unit
    return replace(found, unique=False, notes=found.notes + _judge(error, method))


def _run(table: Centred, method: str, rank: int) -> Fit:
    if method == "gradient_descent":
        return descend(table).fit
    X, Y, notes = table.data.X, table.data.y, []
    design = teaching.design_matrix(X) if table.intercept else X
    if rank < design.shape[1]:
        notes.append(
            tr(
                "There are many best fits to this data. This is the one that the pseudoinverse "
                "picks: its coefficients, b included, have the smallest sum of squares."
            )
        )
    try:
        with np.errstate(over="raise", divide="raise", invalid="raise"):
            if method == "closed_form":
                w_hat = np.array(teaching.closed_form(X, Y))
            elif method == "normal_equations":
                w_hat = teaching.normal_equations(design, Y)
            elif method == "qr":
                w_hat = teaching.qr(design, Y)
            else:
                w_hat = teaching.pseudoinverse(design, Y, _cutoff(design, rank))
            return replace(fit_at(table, w_hat), notes=tuple(notes))
    except (np.linalg.LinAlgError, ArithmeticError, ValueError):  # singular, or not finite
        raise _ruined(method) from None


def _cutoff(design: Array, rank: int) -> float:
    """The cut-off that keeps exactly `rank` singular values."""
    values = np.linalg.svd(design, compute_uv=False)
    if rank in (0, len(values)):
        return 0.0
    return float(values[rank - 1] / values[0] + values[rank] / values[0]) / 2


def _judge(error: float, method: str) -> tuple[str, ...]:
    if error <= DOUBTFUL:
        return ()
    if not error < USELESS:
        raise _ruined(method)
    note = tr(
        "Rounding leaves method={method} with fewer than six correct digits on this data. "
        "Centre and scale the columns, or use the default method.",
        method=repr(method),
    )
    warnings.warn(note, RuntimeWarning, stacklevel=4)
    return (note,)


def _ruined(method: str) -> PrecisionError:
    return PrecisionError(
        tr(
            "Rounding ruins method={method} on this data: fewer than two digits of its answer "
            "are right. Centre and scale the columns, or use the default method. To watch the "
            "bare formula fail, call it from linreg_helpers.solvers.teaching.",
            method=repr(method),
        )
    )
