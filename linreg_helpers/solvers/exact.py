"""The normal equations in fractions, with no rounding at all."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

from ..data.arrays import as_data_set, as_fractions, as_weights
from ..data.columns import Columns
from ..data.complaints import PrecisionError
from ..data.dataset import Array
from ..data.entries import fractions_in
from ..errors import InputError
from ..language import tr
from ..markup import format_number
from . import uniqueness
from .accurate.best import best_fit
from .result import Fit, Writer

MOST_CELLS = 20_000
MOST_FEATURES = 20
MOST_BITS = 3000  # in one row, once each column is scaled to whole numbers


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ExactFit(Fit):
    """Square roots, such as σ and the standard errors, are floats."""

    XtX: np.ndarray
    variance: Fraction  # of y

    @cached_property
    def sse(self) -> Fraction:
        return (self.weights * self.residuals) @ self.residuals

    @cached_property
    def rmse(self) -> float:
        return _root(self.mse)

    @property
    def r2(self) -> Any:
        return 1 - self.mse / self.variance if self.variance else math.nan

    def _predictions(self, table: Columns) -> np.ndarray:
        return fractions_in(table) @ self.w + self.b

    @cached_property
    def _inverse(self) -> np.ndarray:
        """(XᵀX/m)⁻¹."""
        n = len(self.XtX)
        reduced, _ = _eliminate(np.hstack([self.XtX, np.eye(n, dtype=int)]))
        return reduced[:, n:] * self._total_weight

    def _coefficient_spreads(self) -> Array:
        return np.array(list(map(_root, self._inverse.diagonal())))

    def _prediction_spreads(self, table: Columns) -> Array:
        rows = [[*x, 1] if self.intercept else x for x in fractions_in(table)]
        return np.array([_root(row @ self._inverse @ row) for row in rows])

    def shown(self, digits: int = 6, write: Writer = format_number) -> list[str]:
        return [write(value, digits) for value in [*self.w, self.b, self.mse]]


def exact_fit(x: Columns, y: Columns, intercept: bool, weights: Any, ridge: Any) -> ExactFit:
    m, d, names = x.rows, len(x.columns), x.names
    if d > MOST_FEATURES or m * (d + 1) > MOST_CELLS:
        raise InputError(
            tr(
                "The data is too large for method='exact', which takes up to {cells} numbers and "
                "{features} features. Use the default method, or fewer rows and columns.",
                cells=MOST_CELLS,
                features=MOST_FEATURES,
            )
        )
    data, weights = as_data_set(x, y, exact=True), as_weights(weights, x, y, exact=True)
    ridge = as_fractions(ridge, "ridge").item()
    _check_bits(max(ridge.as_integer_ratio()).bit_length())
    if not ridge:
        X = data.X[weights > 0]
        uniqueness.check_row_count(len(X), d + intercept)
        if constant := [k for k in range(d) if (X[:, k] == (X[0, k] if intercept else 0)).all()]:
            raise uniqueness.constant_columns([names[k] for k in constant], intercept)

    X = np.column_stack([data.X, np.full(m, Fraction(1))]) if intercept else data.X
    n = X.shape[1]
    # Whole numbers multiply much faster than fractions do.
    table, scales = _whole_numbers(np.column_stack([X, data.y, weights]))
    table, counts, scales, per = table[:, :-1], table[:, -1], scales[:-1], scales[-1]
    products = (table.T * counts) @ table * Fraction(1, per) / np.outer(scales, scales)
    system = products[:n].copy()
    system[range(d), range(d)] += ridge  # b has no penalty
    reduced, pivots = _eliminate(system)
    if free := sorted(set(range(n)) - set(pivots)):  # a combination of the columns before it
        dependent = [*np.flatnonzero(reduced[:, free[0]]), free[0]]
        raise uniqueness.dependent_columns([names[k] for k in dependent if k < d], d in dependent)

    w_hat = reduced[:, -1]  # XᵀXŵ = XᵀY, the zero of (27)
    factors, divisor = _common_denominator(np.array([*-w_hat, Fraction(1)]) / scales)
    b, total = w_hat[d] if intercept else Fraction(0), weights.sum()
    means = products[d] / total if intercept else 0
    variances = np.delete(products.diagonal() / total - means**2, np.s_[d:n])
    return ExactFit(
        data,
        intercept,
        w=w_hat[:d],
        b=b,
        residuals=table @ factors * Fraction(1, divisor),
        centre=np.zeros(d),
        height=b,
        spreads=np.array(list(map(_root, variances))),
        notes=() if ridge else _rounded_input_note(x, y, intercept),
        method="exact",
        weights=weights,
        ridge=ridge,
        XtX=products[:n, :n],
        variance=variances[-1],
    )


def _eliminate(system: np.ndarray) -> tuple[np.ndarray, tuple[int, ...]]:
    """The reduced row echelon form, and the columns of its pivots."""
    rows = [_common_denominator(row)[0].tolist() for row in system]
    reduced, divisor, pivots = DomainMatrix.from_list(rows, ZZ).rref_den()
    cells = [[Fraction(int(cell), int(divisor)) for cell in row] for row in reduced.to_list()]
    return np.array(cells), pivots


def _common_denominator(cells: np.ndarray) -> tuple[np.ndarray, int]:
    """The numerators over it, and the denominator."""
    scale = math.lcm(*(cell.denominator for cell in cells))
    return np.array([cell.numerator * (scale // cell.denominator) for cell in cells], object), scale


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


def _root(value: Fraction) -> float:
    """Right even where the value itself is beyond floating point."""
    return float((Decimal(value.numerator) / value.denominator).sqrt())


def _rounded_input_note(x: Columns, y: Columns, intercept: bool) -> tuple[str, ...]:
    """Exact arithmetic takes the last digit of 0.30000000000000004 seriously."""
    if any(column.dtype.kind == "f" for column in x.columns):
        try:
            best_fit(as_data_set(x, y), intercept)
        except uniqueness.NoUniqueFit:
            note = tr(
                "The columns are constant or dependent except in their last digits. This is the "
                "exact fit to those digits, which may be nothing but rounding."
            )
            return (note,)
        except PrecisionError:
            pass  # floating point has no opinion on this data
    return ()
