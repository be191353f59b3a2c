"""`fit`: check the input, run a method, and report."""

import math
import sys
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr
from . import automatic, descent, display, exact, named
from .automatic import Problem
from .blocks import dot
from .inputs import Samples, check_intercept, pair_up
from .problems import EPSILON, NoUniqueFit, PrecisionError
from .result import Fit
from .solution import root_mean_square

METHODS = (
    "auto",
    "closed_form",
    "normal_equations",
    "qr",
    "pseudoinverse",
    "gradient_descent",
    "exact",
)


def fit(xs: Any, ys: Any = None, intercept: bool = True, method: str = "auto") -> Fit:
    """The w and b that minimise E = Σ(yᵢ − wᵀxᵢ − b)², equation (4). Without `intercept`, b = 0.

    `xs` has one number or one row per sample, and `ys` one number per sample. Both may be lists,
    arrays or pandas objects, or one data set may stand for both.

    The default method is the most accurate in floating point. "closed_form", "normal_equations",
    "qr", "pseudoinverse" and "gradient_descent" run the lessons' formulas, and say so if rounding
    spoils them. "exact" works in fractions, and reads a float as it prints: 0.1 is 1/10.
    """
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(
            tr(
                "There is no method {method}. Choose from {methods}.",
                method=repr(method),
                methods=", ".join(map(repr, METHODS)),
            )
        )
    samples, intercept = pair_up(xs, ys), check_intercept(intercept)
    if method == "exact":
        return _exact_fit(samples, intercept)
    problem = Problem.of(samples, intercept)
    if method == "auto":
        solution = automatic.solve(problem)
    elif method == "gradient_descent":
        solution = descent.solve(problem)
    else:
        solution = named.solve(problem, method)

    with np.errstate(over="ignore"):
        sse = dot(solution.residuals, solution.residuals)
    mse = sse / len(solution.residuals)
    in_range = sys.float_info.min <= mse < math.inf
    typical = math.sqrt(mse) if in_range else root_mean_square(solution.residuals)
    r2 = 1 - (typical / solution.y_spread) ** 2 if solution.y_spread else math.nan
    notes = samples.notes + solution.notes + _flat_note(r2)
    if typical and not in_range:
        notes += (
            tr(
                "The squared errors lie outside the range of floating point, so E and the MSE are "
                "not accurate. The coefficients and R² are. Measure y in other units."
            ),
        )
    return Fit(
        w=solution.w,
        b=solution.b,
        sse=sse,
        mse=mse,
        r2=max(r2, 0.0) if r2 > -1e-12 else r2,
        residuals=solution.residuals,
        method=method,
        intercept=intercept,
        x_names=samples.x.names,
        y_name=samples.y.names[0],
        notes=notes,
        _shown=display.shown(solution, mse, 16 * EPSILON if method == "auto" else 1e-10),
        _solution=solution,
    )


def _exact_fit(samples: Samples, intercept: bool) -> Fit:
    w, b, residuals, sse, total = exact.solve(samples, intercept)
    mse, r2 = sse / len(residuals), 1 - sse / total if total else math.nan
    return Fit(
        w=w,
        b=b,
        sse=sse,
        mse=mse,
        r2=r2,
        residuals=residuals,
        method="exact",
        intercept=intercept,
        x_names=samples.x.names,
        y_name=samples.y.names[0],
        notes=samples.notes + _rounded_input_note(samples, intercept) + _flat_note(r2),
        _shown=display.Shown(tuple(map(str, w)), str(b), str(mse)),
        _solution=None,
    )


def _flat_note(r2: Any) -> tuple[str, ...]:
    if r2 == r2:
        return ()
    return (tr("All y are equal, so there is no variation to explain and R² is undefined."),)


def _rounded_input_note(samples: Samples, intercept: bool) -> tuple[str, ...]:
    """Exact arithmetic takes the last digit of 0.30000000000000004 seriously."""
    if any(column.dtype.kind == "f" for column in samples.x.columns):
        try:
            automatic.solve(Problem.of(samples, intercept))
        except NoUniqueFit:
            note = tr(
                "The columns are constant or dependent except in their last digits. This is the "
                "exact fit to those digits, which may be nothing but rounding."
            )
            return (note,)
        except PrecisionError:
            pass  # floating point has no opinion on this data
    return ()
