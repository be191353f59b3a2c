"""The normal equations in fractions, with no rounding at all."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..data.entries import fractions_in
from ..errors import InputError
from ..language import tr
from . import uniqueness
from .inputs import Samples

MOST_CELLS = 20_000
MOST_ATTRIBUTES = 20
MOST_BITS = 3000  # in one row, once each column is scaled to whole numbers


class ExactSolution(NamedTuple):
    w: np.ndarray
    b: Fraction
    residuals: np.ndarray
    sse: Fraction
    total: Fraction  # the denominator in R²


def solve(samples: Samples, intercept: bool) -> ExactSolution:
    m, d, names = samples.x.rows, len(samples.x.columns), samples.x.names
    if d > MOST_ATTRIBUTES or m * (d + 1) > MOST_CELLS:
        raise InputError(
            tr(
                "The data is too large for method='exact', which takes up to {cells} numbers and "
                "{attributes} attributes. Use the default method, or fewer rows and columns.",
                cells=MOST_CELLS,
                attributes=MOST_ATTRIBUTES,
            )
        )
    X, y = fractions_in(samples.x), fractions_in(samples.y)
    uniqueness.check_row_count(m, d + intercept)
    if constant := [k for k in range(d) if (X[:, k] == X[0, k] * intercept).all()]:
        raise uniqueness.constant_columns([names[k] for k in constant], intercept)

    # Whole numbers multiply much faster than fractions do.
    table, scales = _whole_numbers(np.hstack([X, np.full((m, int(intercept)), Fraction(1)), y]))
    design, Y = table[:, :-1], table[:, -1]
    solved, divisor, dependent = _eliminate(design.T @ table)  # XᵀXŵ = XᵀY, the zero of (27)
    if dependent:
        raise uniqueness.dependent_columns([names[k] for k in dependent if k < d], d in dependent)
    unit = Fraction(1, divisor * scales[-1])
    w_hat, misses = solved * scales[:-1] * unit, Y * divisor - design @ solved
    return ExactSolution(
        w=w_hat[:d],
        b=w_hat[d] if intercept else Fraction(0),
        residuals=misses * unit,
        sse=misses @ misses * unit**2,
        total=(Y @ Y - Fraction(Y.sum() ** 2, m) * intercept) / scales[-1] ** 2,
    )


def _whole_numbers(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column times its common denominator, and those denominators."""
    columns, scales, bits = [], [], 0
    for column in table.T:
        scale = 1
        for cell in column:
            scale = math.lcm(scale, cell.denominator)
            _check_bits(scale.bit_length())
        columns.append([cell.numerator * (scale // cell.denominator) for cell in column])
        scales.append(scale)
        bits += max(scale, *map(abs, columns[-1])).bit_length()
        _check_bits(bits)
    return np.array(columns, dtype=object).T, np.array(scales, dtype=object)


def _check_bits(bits: int) -> None:
    if bits > MOST_BITS:
        raise InputError(
            tr(
                "The fractions would grow too long for method='exact'. Round the data to fewer "
                "digits, or use the default method."
            )
        )


def _eliminate(system: np.ndarray) -> tuple[np.ndarray, int, list[int]]:
    """Gauss–Jordan elimination on [XᵀX | XᵀY], in Bareiss's form, where every division is exact.

    Returns the solution's numerators and their common denominator. In XᵀX a zero pivot means that
    its column is a combination of earlier ones; the third value then lists all those columns.
    """
    divisor = 1
    for k in range(len(system)):
        row = system[k]
        if row[k] == 0:
            return row, 0, [*np.flatnonzero(system[:k, k]).tolist(), k]
        system = (row[k] * system - np.outer(system[:, k], row)) // divisor
        system[k], divisor = row, row[k]
    return system[:, -1], divisor, []
