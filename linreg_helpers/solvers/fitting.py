"""`fit`: check the input, and run a method."""

import math
import sys
from dataclasses import replace
from typing import Any

from ..data.arrays import as_data_set, as_weights, paired
from ..errors import InputError
from ..language import tr
from .accurate.best import LARGE, best_fit, weighted_fit
from .guarded import formula_fit
from .result import Fit
from .settings import check_intercept, check_ridge

METHODS = (
    "auto",
    "closed_form",
    "normal_equations",
    "qr",
    "pseudoinverse",
    "gradient_descent",
    "exact",
)


def fit(
    xs: Any,
    ys: Any = None,
    intercept: bool = True,
    method: str = "auto",
    *,
    weights: Any = None,
    ridge: Any = 0,
) -> Fit:
    """The w and b that minimise E = Σ(yᵢ − wᵀxᵢ − b)², equation (4). Without `intercept`, b = 0.

    `xs` has one number or one row per sample, and `ys` one number per sample. Both may be lists,
    arrays or pandas objects, or one data set may stand for both. `weights` multiplies each sample's
    squared residual. `ridge` is λ: it adds the penalty λwᵀw, which leaves b free.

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
    intercept = check_intercept(intercept)
    check_ridge(ridge)
    x, y = paired(xs, ys)
    if method == "exact":
        from .exact import exact_fit  # only this needs SymPy

        found: Fit = exact_fit(x, y, intercept, weights, ridge)
        return replace(found, notes=x.notes + found.notes + _flat_note(found))

    data = as_data_set(x, y)
    if data.X.size <= LARGE:  # the standard errors read it later
        data = replace(data, X=data.X.copy(), y=data.y.copy())
    if weights is not None or ridge:
        if method != "auto":
            raise InputError(tr("weights and ridge need the default method, or method='exact'."))
        found = weighted_fit(data, intercept, as_weights(weights, x, y), float(ridge))
    elif method == "auto":
        found = best_fit(data, intercept)
    else:
        found = formula_fit(data, intercept, method)

    found = replace(found, method=method, notes=x.notes + found.notes + _flat_note(found))
    if found.rmse and not sys.float_info.min <= found.mse < math.inf:
        note = tr(
            "The squared residuals lie outside the range of floating point, so E and the MSE are "
            "not accurate. The coefficients and R² are. Measure y in other units."
        )
        return replace(found, notes=(*found.notes, note))
    return found


def _flat_note(found: Fit) -> tuple[str, ...]:
    if found.spreads[-1]:
        return ()
    return (tr("All y are equal, so there is no variation to explain and R² is undefined."),)
