"""How sure a fit is, if the noise in y is independent, Gaussian and of one size at weight 1."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..data.dataset import Array
from ..language import tr
from ..markup import card, readable_number
from .students_t import critical_t, two_tails

SMALLEST_P_SHOWN = 0.0001


def number_or_undefined(value: Any, digits: int) -> str:
    if value != value:
        return tr("undefined")
    if abs(value) == math.inf:
        return "∞" if value > 0 else "−∞"
    return readable_number(value, digits)


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """`estimates`, `se`, `t`, `p`, `low` and `high` have an entry for each of `names`, b last.

    `t` and `p` test whether that coefficient is 0, and `f` whether all of w is. `low` and `high`
    bound the 95% confidence interval. What is undefined is NaN.
    """

    names: tuple[str, ...]
    estimates: Array
    se: Array
    degrees_of_freedom: int
    f: float
    equation: str
    shown_estimates: list[str]
    notes: tuple[str, ...]

    @cached_property
    def t(self) -> Array:
        with np.errstate(all="ignore"):
            return self.estimates / self.se

    @cached_property
    def p(self) -> Array:
        return np.array([two_tails(t, self.degrees_of_freedom) for t in self.t.tolist()])

    @property
    def low(self) -> Array:
        return self.estimates - self._margins

    @property
    def high(self) -> Array:
        return self.estimates + self._margins

    @property
    def _margins(self) -> Array:
        if np.isnan(self.se).all():
            return self.se
        return critical_t(0.95, self.degrees_of_freedom) * self.se

    def _rows(self) -> list[list[str]]:
        rows = [["", tr("estimate"), tr("standard error"), "t", "p", tr("95% confidence interval")]]
        for k, name in enumerate(self.names):
            with np.errstate(all="ignore"):  # enough digits to tell the interval's ends apart
                digits = int(np.clip(np.nan_to_num(np.log10(abs(self.t[k]))) + 3, 4, 15))
            ends = [number_or_undefined(end[k], digits) for end in (self.low, self.high)]
            interval = ends[0] if math.isnan(self.se[k]) else "[" + ", ".join(ends) + "]"
            se, t = (number_or_undefined(column[k], 4) for column in (self.se, self.t))
            tiny = self.p[k] < SMALLEST_P_SHOWN
            p = (
                f"<\N{NO-BREAK SPACE}{SMALLEST_P_SHOWN}"
                if tiny
                else number_or_undefined(self.p[k], 2)
            )
            rows.append([name, self.shown_estimates[k], se, t, p, interval])
        return rows

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join([self.equation, *lines, *self.notes])

    def _repr_html_(self) -> str:
        return card(self.equation, self._rows(), self.notes)
