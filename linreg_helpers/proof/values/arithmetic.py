"""Arithmetic on two-dimensional arrays: exact, or in floats."""

from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from ...formula.operation_table import FUNCTIONS
from . import numbers
from .numbers import Undefined

CANCELLED = 1e-6  # a result this much smaller than its terms has lost too many digits


class Exact:
    kind: Any = object

    def from_fraction(self, value: Fraction) -> Any:
        return int(value) if value.denominator == 1 else value

    def pi(self) -> Any:
        return sympy.pi

    def bits(self, array: np.ndarray) -> int:
        return max(map(numbers.bits, array.flat), default=0)

    def added(self, *terms: np.ndarray) -> np.ndarray:
        return sum(terms[1:], terms[0])

    def total(self, column: np.ndarray) -> np.ndarray:
        if isinstance(column[0, 0], sympy.Expr):
            return np.full((1, 1), sympy.Add(*column.flat))
        return column.sum(keepdims=True)

    def matrix_product(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return left @ right

    def one_over(self, array: np.ndarray) -> np.ndarray:
        return np.frompyfunc(numbers.one_over, 1, 1)(array)

    def function_value(self, name: str, array: np.ndarray) -> np.ndarray:
        return np.frompyfunc(lambda value: numbers.function_value(name, value), 1, 1)(array)

    def inverse(self, array: np.ndarray) -> np.ndarray:
        if numbers.sign(self.determinant(array)) == 0:
            raise Undefined
        beside = np.hstack([array, np.identity(len(array), dtype=object)])
        return numbers.echelon(beside)[0][:, len(array) :]

    def pseudoinverse(self, array: np.ndarray) -> np.ndarray:
        """From array = C F, where C is its independent columns: Fᵀ (Cᵀ array Fᵀ)⁻¹ Cᵀ."""
        reduced, pivots = numbers.echelon(array)
        if not pivots:
            return array.T
        columns, rows = array[:, pivots], reduced[: len(pivots)]
        return rows.T @ self.inverse(columns.T @ array @ rows.T) @ columns.T

    def determinant(self, array: np.ndarray) -> Any:
        matrix, value_of = numbers.over_a_field(array)
        return value_of(matrix.det())


class Rounded(Exact):
    """Fractions throughout: only the values of functions are rounded."""

    def pi(self) -> Any:
        return Fraction(np.pi)

    def function_value(self, name: str, array: np.ndarray) -> np.ndarray:
        return np.frompyfunc(Fraction, 1, 1)(Floating().function_value(name, array.astype(float)))


class Floating(Exact):
    """Floats. Where rounding could be most of a result, it is Undefined, and not a wrong number."""

    kind = float

    def from_fraction(self, value: Fraction) -> Any:
        return float(value)

    def pi(self) -> Any:
        return np.pi

    def bits(self, array: np.ndarray) -> int:
        return 0

    def added(self, *terms: np.ndarray) -> np.ndarray:
        return _trusted(super().added(*terms), max(abs(term).max() for term in terms))

    def total(self, column: np.ndarray) -> np.ndarray:
        return _trusted(column.sum(keepdims=True), abs(column).sum())

    def matrix_product(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return _trusted(left @ right, (abs(left) @ abs(right)).max())

    def one_over(self, array: np.ndarray) -> np.ndarray:
        if not abs(array).min() > max(CANCELLED**2 * abs(array).max(), np.finfo(float).tiny):
            raise Undefined
        return 1 / array

    def function_value(self, name: str, array: np.ndarray) -> np.ndarray:
        if not np.isfinite(result := FUNCTIONS[name].floating(array)).all():
            raise Undefined
        return result

    def inverse(self, array: np.ndarray) -> np.ndarray:
        return np.linalg.inv(_well_conditioned(array))

    def pseudoinverse(self, array: np.ndarray) -> np.ndarray:
        if not np.linalg.cond(array) < 1 / CANCELLED:
            raise Undefined
        return np.linalg.pinv(array)

    def determinant(self, array: np.ndarray) -> Any:
        return np.linalg.det(_well_conditioned(array))


def _trusted(result: np.ndarray, size_of_terms: float) -> np.ndarray:
    if not CANCELLED * size_of_terms <= abs(result).max() < np.inf:
        raise Undefined
    return result


def _well_conditioned(square: np.ndarray) -> np.ndarray:
    """The units of the rows and columns do not count."""
    scales = np.sqrt(abs(square.diagonal()))
    scaled = square / np.outer(scales, scales) if scales.all() else square
    if not np.isfinite(scaled).all() or not np.linalg.cond(scaled) < 1 / CANCELLED:
        raise Undefined
    return square
