"""The accurate solver: QR, then Newton's method with the gradient (27) in doubled precision.

E is quadratic, so in exact arithmetic one Newton step, ŵ ← ŵ + (XᵀX)⁻¹Xᵀ(Y − Xŵ), lands on the
minimum. With RᵀR from a rounded QR in place of XᵀX, each step only gains some digits. But the
steps stop where the gradient is zero, so ŵ ends up as accurate as the gradient is.
"""

from fractions import Fraction

import numpy as np

from ...data.complaints import out_of_range
from ...data.dataset import EPSILON, Array
from ...language import tr
from ..result import Fit
from .centred import Centred
from .compensated import Pair, combine_rows, exact_dot, rounded, two_product, two_sum

MOST_STEPS = 12
SENSITIVE = 1e8  # the condition number beyond which the weights hang on the data's last digits


def refined_fit(table: Centred) -> Fit:
    table.check_unique()
    n = table.d + table.intercept
    R, QtY = table.R[:n, :n], table.R[:n, n]
    condition = float(np.linalg.cond(R / np.linalg.norm(R, axis=0)))
    w_hat = np.linalg.solve(R, QtY), np.zeros(n)
    residuals, last = np.empty(table.m), np.inf
    for _ in range(MOST_STEPS):
        gain = np.linalg.solve(R.T, _downhill(table, w_hat, residuals))
        size = np.linalg.norm(gain) / np.sqrt(table.mass)  # how far the step moves the predictions
        noise = 16 * EPSILON**2 * (1 + abs(w_hat[0]).sum())
        if size <= noise or size > last / 2:
            break
        w_hat, last = two_sum(w_hat[0], w_hat[1] + np.linalg.solve(R, gain)), size
    if max(residuals.max(), -residuals.min()) <= 16 * noise:
        residuals[:] = 0
    return _in_original_units(table, w_hat, residuals, noise * condition, condition)


def _downhill(table: Centred, w_hat: Pair, residuals: Array) -> Array:
    """Xᵀ(Y − Xŵ), which is −½ times (27). Fills `residuals` with Y − Xŵ on the way."""
    weights = np.append(-w_hat[0], 1), np.append(-w_hat[1], 0)
    total, dropped = np.zeros((2, len(w_hat[0])))
    for rows, (high, low) in table.blocks():
        r = combine_rows((high, low), weights)
        residuals[rows] = r[0]
        if table.weights is not None:
            product, error = two_product(r[0], table.weights[rows])
            r = product, error + r[1] * table.weights[rows]
        part = combine_rows((high[:-1].T, low[:-1].T), r)
        total, error = two_sum(total, part[0])
        dropped += error + part[1]
    return total + dropped


def _in_original_units(
    table: Centred, w_hat: Pair, residuals: Array, noise: float, condition: float
) -> Fit:
    """Undo the scaling, and find b by equation (9), in fractions, so that nothing cancels."""
    found = [
        Fraction(a) + Fraction(b) if abs(a) > noise else 0 for a, b in zip(*w_hat, strict=True)
    ]
    lift = found.pop(0) if table.intercept else 0
    *x_units, y_unit = (Fraction(2) ** int(power) for power in table.powers)
    w = [weight * y_unit / unit for weight, unit in zip(found, x_units, strict=True)]
    centre = table.means[:-1]
    height = Fraction(table.means[-1]) + lift * y_unit
    b = height - exact_dot(centre, w)
    reach = 1 + abs(np.ldexp(table.centre, -table.q)[:-1]).sum()  # from the data back to x = 0
    if any(w) and abs(b) <= Fraction(noise * reach) * y_unit:
        b = Fraction(0)
    try:
        with np.errstate(over="raise"):
            np.ldexp(residuals, table.powers[-1], out=residuals)
    except FloatingPointError:
        raise out_of_range() from None
    return Fit(
        table.data,
        table.intercept,
        np.array([rounded(weight) for weight in w]),
        rounded(b),
        residuals,
        centre,
        float(height),
        table.spreads,
        notes=(_sensitive(),) if condition > SENSITIVE else (),
    )


def _sensitive() -> str:
    return tr(
        "The columns are nearly dependent. This is the best fit to the numbers as given, but a "
        "tiny change in them can change the weights greatly."
    )
