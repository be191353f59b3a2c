"""Sums and products that keep their rounding errors, which doubles the digits of float64.

A `Pair` is (rounded result, what rounding dropped). The last steps of a fit are in fractions.
"""

import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from ...data.complaints import out_of_range
from ...data.dataset import Array

Pair = tuple[Array, Array]


def two_sum(a: Any, b: Any) -> Pair:
    """Knuth's sum: the pair adds up to a + b exactly."""
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


def two_product(a: Array, b: Array) -> Pair:
    """Dekker's product: the pair adds up to a·b exactly."""
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    return product, a_low * b_low - (
        ((product - a_high * b_high) - a_low * b_high) - a_high * b_low
    )


def _halves(a: Array) -> Pair:
    """Two numbers of 26 bits that add up to a. The product of two such numbers is exact."""
    stretched = (2.0**27 + 1) * a
    high = stretched - (stretched - a)
    return high, a - high


def sum_rows(high: Array, low: Array) -> Pair:
    """The sum of high + low along the first axis, by adding one half to the other repeatedly."""
    dropped = low.sum(axis=0)
    while len(high) > 1:
        half = len(high) // 2
        folded, error = two_sum(high[:half], high[half : 2 * half])
        dropped = dropped + error.sum(axis=0)
        high = np.concatenate([folded, high[-1:]]) if len(high) % 2 else folded
    return two_sum(high[0], dropped)


def combine_rows(matrix: Pair, weights: Pair) -> Pair:
    """weights @ matrix, where both are pairs."""
    high, low = weights[0][:, None], weights[1][:, None]
    product, error = two_product(matrix[0], high)
    return sum_rows(product, error + (matrix[0] * low + matrix[1] * high))


def exact_dot(a: Iterable[float], b: Iterable[Fraction]) -> Fraction:
    return sum((Fraction(p) * q for p, q in zip(a, b, strict=True)), Fraction(0))


def rounded(coefficient: Fraction) -> float:
    """The nearest float64, unless the coefficient is too large or too small to have one."""
    if coefficient and not sys.float_info.min <= abs(coefficient) <= sys.float_info.max:
        raise out_of_range()
    return float(coefficient)
