"""Student's t distribution, which allows for σ being estimated and not known."""

import math
from functools import cache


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
def critical_t(level: float, freedom: int) -> float:
    """The t with a chance of `level` between −t and t, found by halving an interval."""
    low, high = 0.0, 1.0
    while two_tails(high, freedom) > 1 - level:
        low, high = high, 2 * high
    while high - low > 1e-15 * max(high, 1):
        middle = (low + high) / 2
        low, high = (middle, high) if two_tails(middle, freedom) > 1 - level else (low, middle)
    return high
