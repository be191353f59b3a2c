"""What a formula may call, in NumPy. `browser/operations.js` has the same names and meanings."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

SCAN = 24  # stretches into which `lowest` first cuts its range
NARROWINGS = 48  # of the best two, each to 0.618 of its length
GOLDEN = (math.sqrt(5) - 1) / 2
BLOCK = 2**17  # terms of a sum that are held at once


def entry(array: Any, index: Any) -> Any:
    """NaN where there is no such entry."""
    whole = np.asarray(index).astype(int)
    found = array.take(whole, mode="clip")
    return np.where((whole == index) & (whole >= 0) & (whole < len(array)), found, np.nan)


def power(base: Any, exponent: Any) -> Any:
    """Follows JavaScript where C differs: 1 to an endless or undefined power is undefined."""
    return np.where(np.isfinite(exponent) | (abs(base) != 1), np.power(base, exponent), np.nan)


def total(term: Callable[[Any], Any], first: float, last: float) -> Any:
    """The sum of `term` from `first` to `last`. The terms lie along an axis before k's and t's."""
    indices = np.arange(first, last + 1.0).reshape(-1, 1, 1)
    result, start = np.zeros(()), 0
    while start < len(indices):
        block = indices[start : start + (1 + BLOCK // result.size if start else 64)]
        terms = term(block)
        result = result + np.broadcast_arrays(terms, block)[0].sum(axis=0)
        start += len(block)
    return result


def lowest(height: Callable[[Any], Any], low: float, high: float) -> Any:
    """Where `height` is lowest between `low` and `high`: a scan, then a golden-section search."""

    def at(place: Any) -> Any:
        return np.fmin(height(place), np.inf)  # where it is undefined, it is not lowest

    places = np.linspace(low, high, SCAN + 1)
    best = np.argmin([at(place) for place in places], axis=0)
    far, near = places[np.maximum(best - 1, 0)], places[np.minimum(best + 1, SCAN)]
    inner = far + GOLDEN * (near - far)
    least = at(inner)
    for _ in range(NARROWINGS):
        probe = far + GOLDEN * (inner - far)
        found = at(probe)
        better = found < least
        far, near = np.where(better, far, near), np.where(better, inner, probe)
        inner, least = np.where(better, probe, inner), np.minimum(found, least)
    return inner


def _folded(pairwise: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *values: reduce(pairwise, values)


_AS_IN_NUMPY = (
    "abs acos acosh asin asinh atan atan2 atanh ceil cos cosh exp floor log mod sign sin sinh sqrt"
    " square tan tanh where"
)
OPERATIONS: dict[str, Any] = {name: getattr(np, name) for name in _AS_IN_NUMPY.split()} | {
    "NaN": np.nan,
    "Infinity": np.inf,
    "all": _folded(np.logical_and),
    "any": _folded(np.logical_or),
    "max": _folded(np.maximum),
    "min": _folded(np.minimum),
    "entry": entry,
    "power": power,
    "total": total,
    "lowest": lowest,
    "least": lambda height, low, high: height(lowest(height, low, high)),
}
