"""Derivatives at a point: each array carries its slope along, by the rules of calculus."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ...formula.faults import Budget, beyond
from ...formula.operation_table import FUNCTIONS, Algebra, slope_of
from .arithmetic import Exact
from .numbers import Undefined


@dataclass(frozen=True)
class Dual:
    """An array together with its derivative. Either may be a Dual itself, for a second one."""

    value: Any
    slope: Any

    __array_ufunc__ = None  # so that NumPy leaves array * Dual to this class

    def __add__(self, other: "Value") -> "Dual":
        return linear(np.add, self, other)

    __radd__ = __add__

    def __neg__(self) -> "Dual":
        return Dual(-self.value, -self.slope)

    def __mul__(self, other: "Value") -> "Dual":
        return _product(np.multiply, self, other)

    __rmul__ = __mul__


Value = Any  # an array or a Dual


def underneath(value: Value) -> np.ndarray:
    return underneath(value.value) if isinstance(value, Dual) else value


def linear(rule: Callable[..., np.ndarray], *operands: Value) -> Value:
    """Apply a rule that only adds or moves entries."""
    if not any(isinstance(operand, Dual) for operand in operands):
        return rule(*operands)
    duals = [part if isinstance(part, Dual) else Dual(part, part * 0) for part in operands]
    return Dual(linear(rule, *(d.value for d in duals)), linear(rule, *(d.slope for d in duals)))


def _product(rule: Callable[..., np.ndarray], left: Value, right: Value) -> Value:
    """(u v)′ = u v′ + u′ v."""
    if not isinstance(left, Dual):
        return linear(lambda part: rule(left, part), right)
    if not isinstance(right, Dual):
        return linear(lambda part: rule(part, right), left)
    slopes = _product(rule, left.value, right.slope), _product(rule, left.slope, right.value)
    return Dual(_product(rule, left.value, right.value), linear(np.add, *slopes))


@dataclass(frozen=True)
class Calculator:
    """An arithmetic's operations, on Duals too, paid for from a budget."""

    arithmetic: Exact
    budget: Budget

    def matrix_product(self, left: Value, right: Value) -> Value:
        self.budget.spend(underneath(left).size * underneath(right).shape[1] // 4)
        return _product(self.arithmetic.matrix_product, left, right)

    def squared_length(self, vector: Value) -> Value:
        return linear(self.arithmetic.total, vector * vector)

    def one_over(self, value: Value) -> Value:
        if not isinstance(value, Dual):
            return self.arithmetic.one_over(value)
        result = self.one_over(value.value)
        return Dual(result, -(result * result * value.slope))

    def function_value(self, name: str, value: Value) -> Value:
        if name not in FUNCTIONS:
            raise beyond()
        if not isinstance(value, Dual):
            self.budget.spend(20 * value.size)
            return self.arithmetic.function_value(name, value)
        result = self.function_value(name, value.value)
        algebra = Algebra(self.constant, self.one_over, self.function_value)
        return Dual(result, slope_of(name, value.value, result, algebra) * value.slope)

    def constant(self, value: Fraction) -> np.ndarray:
        return np.full((1, 1), self.arithmetic.from_fraction(value), self.arithmetic.kind)

    def to_eliminate(self, matrix: Value) -> np.ndarray:
        if isinstance(matrix, Dual):
            raise Undefined
        weight = 2 + self.arithmetic.bits(matrix) // 20
        self.budget.spend(matrix.size * min(matrix.shape) * weight)
        return matrix

    def inverse(self, matrix: Value) -> Value:
        if not isinstance(matrix, Dual):
            return self.arithmetic.inverse(self.to_eliminate(matrix))
        result = self.inverse(matrix.value)
        return Dual(result, -self.matrix_product(self.matrix_product(result, matrix.slope), result))
