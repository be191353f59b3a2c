"""The operations that a formula is made of.

Whatever goes through a tree matches on `Op` and ends in `assert_never`, so the type checker finds
each place that a new operation has to be taught to. A function of one number needs no operation:
it is one entry of `FUNCTIONS`.
"""

from collections.abc import Callable
from enum import StrEnum, auto
from fractions import Fraction
from functools import reduce
from operator import add, mul
from typing import Any, Literal, NamedTuple

import numpy as np
import sympy

from .. import symbols


class Op(StrEnum):
    """Beside each are its node's arguments and, after a semicolon, its value."""

    NUMBER = auto()  # ; a Fraction
    PI = auto()
    SYMBOL = auto()  # ; its name
    SIZE = auto()  # ; its name
    INDEX = auto()  # ; its name
    IDENTITY = auto()  # its entry is Kronecker's δ
    ZERO = auto()
    ONES = auto()
    ADD = auto()  # terms, where a − b is a + NEG
    MUL = auto()  # left, right
    DIV = auto()  # numerator, denominator
    POW = auto()  # base, exponent
    EQUATION = auto()  # left, right
    NEG = auto()  # operand
    GROUP = auto()  # what is inside the brackets
    FUNCTION = auto()  # a number; the function's name
    TRANSPOSE = auto()  # matrix
    PSEUDOINVERSE = auto()  # matrix
    DET = auto()  # matrix
    NORM = auto()  # vector
    DIAG = auto()  # the vector on the diagonal
    SUM = auto()  # body, first, last; the index's name
    PRODUCT = auto()  # body, first, last; the index's name
    ENTRY = auto()  # matrix, one or two indices
    ROW = auto()  # matrix, index. The row is stood up as a column
    MATRIX = auto()  # blocks, row by row; how many are in a row
    DIFF = auto()  # function, variable
    EXPECT = auto()  # operand
    VAR = auto()  # a number, or a vector for its covariance matrix
    COV = auto()  # two numbers or vectors
    NAMED = auto()  # meaning, arguments; (name or LaTeX, whether the arguments are subscripts)


RANGES = (Op.SUM, Op.PRODUCT)
MOMENTS = (Op.EXPECT, Op.VAR, Op.COV)
SYMPY_CLASSES = {  # those that take the same arguments as their operation
    Op.EQUATION: sympy.Equality,
    Op.GROUP: sympy.UnevaluatedExpr,
    Op.TRANSPOSE: sympy.Transpose,
    Op.DET: sympy.Determinant,
    Op.DIAG: sympy.DiagMatrix,
    Op.EXPECT: symbols.Expect,
    Op.VAR: symbols.Var,
    Op.COV: symbols.Cov,
}


U, F = sympy.symbols("u f")  # a function's operand, and its value there


class RealFunction(NamedTuple):
    exact: Callable[[Any], sympy.Expr]
    floating: np.ufunc
    slope: sympy.Expr  # its derivative, in U, F and functions of this table
    command: str = ""  # the LaTeX before its bracket,
    fence: tuple[str, ...] = ()  # or on both sides of its operand
    domain: Literal["positive", "nonnegative", None] = None


FUNCTIONS = {
    "log": RealFunction(sympy.log, np.log, 1 / U, r"\ln", domain="positive"),
    "exp": RealFunction(sympy.exp, np.exp, F, r"\exp"),
    "sqrt": RealFunction(
        sympy.sqrt, np.sqrt, F / (2 * U), fence=(r"\sqrt{", "}"), domain="nonnegative"
    ),
    "abs": RealFunction(sympy.Abs, np.abs, F / U, fence=(r"\left| ", r" \right|")),
    "tanh": RealFunction(sympy.tanh, np.tanh, 1 - F**2, r"\tanh"),
}


def function_name(kind: Any) -> str:
    """Of a SymPy function, in the table or not."""
    return next((name for name, entry in FUNCTIONS.items() if entry.exact is kind), str(kind))


class Algebra(NamedTuple):
    """What a slope needs, besides + and *, of the prover's polynomials or of arrays of values."""

    from_fraction: Callable[[Fraction], Any]
    one_over: Callable[[Any], Any]
    function_of: Callable[[str, Any], Any]


def slope_of(name: str, operand: Any, value: Any, algebra: Algebra) -> Any:
    """The derivative of the function with this name, which has this value at the operand."""

    def worked_out(expr: sympy.Expr) -> Any:
        if expr in (U, F):
            return operand if expr == U else value
        if expr.is_Rational:
            return algebra.from_fraction(Fraction(expr.p, expr.q))
        if expr.is_Pow:
            times, base = expr.exp, worked_out(expr.base)
            if times.q == 2:
                base = algebra.function_of("sqrt", base)
            return reduce(mul, [algebra.one_over(base) if times < 0 else base] * abs(times.p))
        parts = [worked_out(arg) for arg in expr.args]
        if expr.is_Add or expr.is_Mul:
            return reduce(add if expr.is_Add else mul, parts)
        return algebra.function_of(function_name(expr.func), *parts)

    return worked_out(FUNCTIONS[name].slope)
