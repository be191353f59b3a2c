"""Checks on the settings of `fit` and `gradient_descent`."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..data.arrays import as_floats
from ..data.dataset import Array
from ..errors import InputError
from ..language import tr

MOST_STEPS = 1_000_000


def check_intercept(intercept: Any) -> bool:
    if not isinstance(intercept, int | np.bool_) or intercept not in (0, 1):
        raise InputError(
            tr(
                "intercept must be True, to fit b, or False, to keep b at 0. It is {value}.",
                value=repr(intercept),
            )
        )
    return bool(intercept)


def check_ridge(ridge: Any) -> None:
    if not (isinstance(ridge, Real) and (ridge == 0 or _positive(ridge))):
        raise InputError(tr("ridge must be a number, 0 or more. It is {value}.", value=repr(ridge)))


def check_interval(kind: Any, level: Any) -> None:
    if not isinstance(kind, str) or kind not in ("confidence", "prediction"):
        raise InputError(
            tr(
                "There is no interval of kind {kind}. Choose 'confidence' for the mean of y at "
                "each x, or 'prediction' for the y of one new sample.",
                kind=repr(kind),
            )
        )
    if not (isinstance(level, Real) and _positive(level) and level < 1):
        raise InputError(
            tr(
                "level must be a number between 0 and 1, such as 0.95 for 95%. It is {value}.",
                value=repr(level),
            )
        )


def check_descent(rate: Any, steps: Any, loss: Any) -> None:
    if rate is not None and not (isinstance(rate, Real) and _positive(rate)):
        raise InputError(
            tr(
                "The rate must be a positive number, not {rate}. Leave it out to have one chosen.",
                rate=repr(rate),
            )
        )
    if steps is not None and not (isinstance(steps, Integral) and 0 <= int(steps) <= MOST_STEPS):
        raise InputError(
            tr(
                "steps must be a whole number from 0 to {most}, not {steps}.",
                most=MOST_STEPS,
                steps=repr(steps),
            )
        )
    if loss not in ("mse", "half_mse", "sse"):
        raise InputError(
            tr(
                "There is no loss {loss}. Choose 'mse' for E/m, 'half_mse' for E/(2m) or 'sse' "
                "for E.",
                loss=repr(loss),
            )
        )


def _positive(rate: Any) -> bool:
    try:
        return 0 < float(rate) < math.inf
    except OverflowError:
        return False


def starting_point(start: Any, unknowns: int) -> Array:
    if start is None:
        return np.zeros(unknowns)
    w_hat = as_floats(start, "start").flatten()
    if len(w_hat) != unknowns:
        raise InputError(
            tr(
                "start has length {count} but needs {unknowns}: one weight per feature, and "
                "then b if there is an intercept.",
                count=len(w_hat),
                unknowns=unknowns,
            )
        )
    return w_hat
