"""How sure a fit is, if the noise in y is independent, Gaussian and of one size at weight 1."""

import math
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..language import tr
from ..markup import card, format_number

if TYPE_CHECKING:
    from .result import Fit


def number_or_undefined(value: Any, digits: int = 6) -> str:
    return format_number(value, digits) if value == value else tr("undefined")


def two_tails(t: float, freedom: int) -> float:
    """The chance that Student's t falls further from 0 than `t` does."""
    import mpmath

    if math.isnan(t):
        return math.nan
    if freedom / 2 * math.log1p(t * t / freedom) > 700:
        return 0.0  # less than 1e-300
    with mpmath.workdps(30):
        x = freedom / (freedom + mpmath.mpf(t) ** 2)
        return float(mpmath.betainc(freedom / 2, 0.5, 0, x, regularized=True))


@cache
def t_for_95_percent(freedom: int) -> float:
    """By halving an interval. The answer falls from 12.71 towards 1.96 as `freedom` grows."""
    low, high = 1.9, 13.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if two_tails(middle, freedom) > 0.05 else (low, middle)
    return middle


class Summary:
    """`estimates`, `se`, `t`, `p`, `low` and `high` have an entry for each of `names`, b last.

    `t` and `p` test whether that coefficient is 0, and `f` whether all of w is. `low` and `high`
    bound the 95% interval. What is undefined is NaN.
    """

    def __init__(self, fit: "Fit") -> None:
        self._fit, freedom, d = fit, fit.degrees_of_freedom, len(fit.w)
        n = d + fit.intercept
        self.names = (*fit.x_names, tr("intercept b"))[:n]
        self.estimates = np.array([*fit.w, fit.b][:n], float)
        self.se = np.append(fit.se_w, fit.se_b)[:n]
        self.f, reach = math.nan, math.nan
        with np.errstate(all="ignore"):
            self.t = self.estimates / self.se
            if not math.isnan(fit.sigma):
                self.f = float(fit.r2 * freedom / d * (fit.spreads[-1] / fit.rmse) ** 2)
                reach = t_for_95_percent(freedom)
        self.p = np.array([two_tails(t, freedom) for t in self.t.tolist()])
        self.low, self.high = self.estimates - reach * self.se, self.estimates + reach * self.se

    def _rows(self) -> list[list[str]]:
        rows = [["", tr("estimate"), tr("standard error"), "t", "p", tr("95% interval")]]
        shown = self._fit.shown()
        for k, name in enumerate(self.names):
            with np.errstate(all="ignore"):  # enough digits to tell the interval's ends apart
                digits = int(np.clip(np.nan_to_num(np.log10(abs(self.t[k]))) + 3, 4, 15))
            ends = [number_or_undefined(end[k], digits) for end in (self.low, self.high)]
            interval = ends[0] if math.isnan(self.se[k]) else "[" + ", ".join(ends) + "]"
            se, t = (number_or_undefined(column[k], 4) for column in (self.se, self.t))
            p = "< 1e-300" if self.p[k] < 1e-300 else number_or_undefined(self.p[k], 3)
            rows.append([name, shown[k], se, t.replace("inf", "∞"), p, interval])
        return rows

    def _notes(self) -> list[str]:
        fit = self._fit
        if fit.ridge:
            note = tr("Under ridge, the formulas for σ and the standard errors do not hold.")
        elif not fit.unique:
            note = tr("With many best fits, σ and the standard errors are undefined.")
        elif fit.degrees_of_freedom < 1:
            note = tr("There are no more samples than unknowns, so none is left to estimate σ.")
        elif fit.shown()[-1] == "0":
            note = tr("The fit is exact to within rounding. With no noise, t and p mean nothing.")
        else:
            note = tr(
                "σ = {sigma}, degrees of freedom = {freedom}, F = {f}. The p-values and "
                "intervals assume independent Gaussian noise.",
                sigma=format_number(fit.sigma),
                freedom=fit.degrees_of_freedom,
                f=number_or_undefined(self.f).replace("inf", "∞"),
            )
        return [" = ".join(fit.shown_r2()), note, *fit.notes]

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join([self._fit.equation, *lines, *self._notes()])

    def _repr_html_(self) -> str:
        return card(self._fit.equation, self._rows(), self._notes())
