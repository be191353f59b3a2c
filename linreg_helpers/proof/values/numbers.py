"""Exact numbers in arrays: whole numbers, fractions, and SymPy's constants such as ln 2."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import prod
from typing import Any

import mpmath
import numpy as np
import sympy
from mpmath.ctx_iv import MPIntervalContext
from sympy.polys.matrices import DomainMatrix

from ...formula.operation_table import FUNCTIONS

INTERVALS = MPIntervalContext()
INTERVALS.prec = 120
LARGEST_EXPONENT = 5000
NARROW = 2**-80
MAX_TERMS = 200
MAX_IRRATIONAL = 18  # such entries, times the rows, of a matrix that is eliminated


class Undefined(ArithmeticError):
    """The formula has no exact value here: a division by zero, or an index out of range."""


def plain(value: Any) -> Any:
    """A fraction wherever it can be one, since SymPy's arithmetic is slow."""
    if not isinstance(value, sympy.Rational):
        return value
    return Fraction(value.p, value.q)


def tidy(value: Any) -> Any:
    """Like terms are collected, or a solution in logarithms would be too long to verify."""
    if not isinstance(value, sympy.Expr):
        return value
    return plain(sympy.together(sympy.expand_mul(value) if _terms(value) <= MAX_TERMS else value))


def bits(value: Any) -> int:
    """How long the number is, and so how much work it makes."""
    if isinstance(value, sympy.Expr):
        return 25 * sum(1 for _ in sympy.preorder_traversal(value))
    return value.numerator.bit_length() + value.denominator.bit_length()


def sign(value: Any) -> int:
    """Certain, or Undefined. An interval shows that a number is not 0, and algebra that it is."""
    if not isinstance(value := plain(value), sympy.Expr):
        return 0 if value == 0 else 1 if value > 0 else -1
    if 0 not in (interval := _enclosed(value)):
        return 1 if interval.a > 0 else -1
    value = value.replace(sympy.log, _split_logarithm)
    if _terms(value) <= MAX_TERMS and value.as_numer_denom()[0].expand() == 0:
        return 0
    raise Undefined


def all_zero(values: Iterable[Any]) -> bool:
    return not any(map(sign, values))


def _split_logarithm(operand: sympy.Expr) -> sympy.Expr:
    """ln 12 is 2 ln 2 + ln 3. Large factors are not looked for."""
    factors = sympy.factorrat(operand, limit=1000) if operand.is_Rational else {operand: 1}
    return sympy.Add(*(count * sympy.log(factor) for factor, count in factors.items()))


def _terms(value: sympy.Expr) -> int:
    """Roughly, how many it has once all is multiplied out. SymPy's algebra has no budget."""
    parts = [_terms(arg) for arg in value.args]
    if value.is_Add:
        divisors = {p for p in value.atoms(sympy.Pow) if p.exp.is_negative}
        return sum(parts) * prod(map(_terms, divisors))
    if value.is_Pow and value.exp.is_Rational:
        return parts[0] ** min(int(abs(value.exp)) or 1, 20)
    return prod(parts)


def _enclosed(value: sympy.Expr) -> Any:
    if value.is_Rational:
        return INTERVALS.mpf(value.p) / value.q
    parts = [_enclosed(arg) for arg in value.args]
    if value.is_Add or value.is_Mul:
        return (INTERVALS.fsum if value.is_Add else INTERVALS.fprod)(parts)
    if value.is_Pow and value.exp.is_Integer:
        return parts[0] ** int(value.exp)
    if value in (sympy.pi, sympy.E):
        return +(INTERVALS.pi if value == sympy.pi else INTERVALS.e)
    if isinstance(value, sympy.Abs):
        return abs(parts[0])
    if not parts or ((value.is_Pow or isinstance(value, sympy.log)) and not parts[0].a > 0):
        raise Undefined
    if value.is_Pow:
        return parts[0] ** parts[1]
    known = getattr(INTERVALS, str(value.func), None)
    return known(*parts) if known else _between_ends(value.func, *parts)


def _between_ends(function: Callable[[Any], sympy.Expr], operand: Any) -> Any:
    """For a function that mpmath's intervals lack, such as tanh.

    On so narrow an interval a smooth function stays within the margin of its values at the ends.
    """
    if not (operand.delta < NARROW and abs(operand).b < LARGEST_EXPONENT):
        raise Undefined
    ends = [function(sympy.Float(mpmath.mpf(end, prec=200), 60)) for end in (operand.a, operand.b)]
    if not all(end.is_real for end in ends):
        raise Undefined
    margin = NARROW * (1 + abs(ends[0]))
    return INTERVALS.mpf([str((min(ends) - margin).evalf(60)), str((max(ends) + margin).evalf(60))])


def one_over(value: Any) -> Any:
    if sign(value) == 0:
        raise Undefined
    return Fraction(1) / value


def function_value(name: str, value: Any) -> Any:
    function = FUNCTIONS[name]
    if function.domain and sign(value) < (1 if function.domain == "positive" else 0):
        raise Undefined
    if name == "abs":
        return value * sign(value)
    if name == "exp" and not abs(_enclosed(sympy.sympify(value))).b < LARGEST_EXPONENT:
        raise Undefined
    return plain(function.exact(sympy.sympify(value)))


def as_sympy(array: np.ndarray) -> sympy.Basic:
    table = sympy.ImmutableMatrix(array.tolist())
    return table[0, 0] if array.shape == (1, 1) else table


def echelon(table: np.ndarray) -> tuple[np.ndarray, tuple[int, ...]]:
    """The reduced row echelon form, and its pivot columns."""
    matrix, value_of = over_a_field(table)
    reduced, pivots = matrix.rref()
    return np.array([list(map(value_of, row)) for row in reduced.to_list()], dtype=object), pivots


def over_a_field(table: np.ndarray) -> tuple[DomainMatrix, Callable[[Any], Any]]:
    """The matrix, with an unknown for each irrational entry, and the way back from its field."""
    rows = [list(map(plain, row)) for row in table]
    unknowns = {v: sympy.Dummy() for row in rows for v in row if isinstance(v, sympy.Expr)}
    if len(unknowns) * len(rows) > MAX_IRRATIONAL:
        raise Undefined
    field = sympy.QQ.frac_field(*unknowns.values()) if unknowns else sympy.QQ
    entries = [[field.from_sympy(sympy.S(unknowns.get(v, v))) for v in row] for row in rows]
    values = {unknown: value for value, unknown in unknowns.items()}
    matrix = DomainMatrix(entries, table.shape, field)
    return matrix, lambda entry: plain(field.to_sympy(entry).xreplace(values))
