"""What a solver hands back, before it is dressed as a result."""

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from .blocks import dot
from .problems import Array, out_of_range


@dataclass(frozen=True)
class Solution:
    """f(x) = wᵀx + b = wᵀ(x − centre) + height. The second form keeps its digits far from zero.

    `centre` is about x̄, or 0 without an intercept. A spread is the root mean square distance from
    the mean, or from 0 without an intercept.
    """

    w: Array
    b: float
    centre: Array
    height: float
    residuals: Array
    x_spreads: Array
    y_spread: float
    notes: tuple[str, ...] = ()

    def moved_to(self, w: Array, b: float, X: Array) -> "Solution":
        """Other coefficients for the same data, with their own residuals."""
        height = Fraction(b) + exact_dot(self.centre, map(Fraction, w))
        change = (X - self.centre) @ (w - self.w) + float(height - Fraction(self.height))
        return replace(self, w=w, b=b, height=float(height), residuals=self.residuals - change)


def exact_dot(a: Iterable[float], b: Iterable[Fraction]) -> Fraction:
    return sum((Fraction(p) * q for p, q in zip(a, b, strict=True)), Fraction(0))


def rounded(coefficient: Fraction) -> float:
    """The nearest float64, unless the coefficient is too large or too small to have one."""
    if coefficient and not sys.float_info.min <= abs(coefficient) <= sys.float_info.max:
        raise out_of_range()
    return float(coefficient)


def root_mean_square(values: Array) -> float:
    """Right even where the squares overflow or underflow."""
    with np.errstate(over="ignore", under="ignore"):
        squares = dot(values, values)
        if 1e-250 < squares < math.inf:
            return math.sqrt(squares / len(values))
        largest = float(max(values.max(), -values.min()))
        return largest * math.sqrt(np.mean((values / largest) ** 2)) if largest else 0.0
