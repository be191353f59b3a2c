"""The operations that a formula is made of.

Whatever goes through a tree matches on `Op` and ends in `assert_never`, so the type checker finds
each place that a new operation has to be taught to. A function of one number needs no operation:
it is one entry of `FUNCTIONS`.
"""

from collections.abc import Callable
from enum import StrEnum, auto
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
    DIV = auto()  # top, bottom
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


class RealFunction(NamedTuple):
    exact: Callable[[Any], sympy.Expr]
    floating: np.ufunc
    slope: Callable[[Any, Any], tuple[Any, Any]]  # the derivative's top and bottom, from u and f(u)
    command: str = ""  # the LaTeX before its bracket,
    fence: tuple[str, ...] = ()  # or on both sides of its operand
    domain: Literal["positive", "nonnegative", None] = None


FUNCTIONS = {
    "log": RealFunction(sympy.log, np.log, lambda u, f: (1, u), r"\ln", domain="positive"),
    "exp": RealFunction(sympy.exp, np.exp, lambda u, f: (f, 1), r"\exp"),
    "sqrt": RealFunction(
        sympy.sqrt,
        np.sqrt,
        lambda u, f: (1, f + f),
        fence=(r"\sqrt{", "}"),
        domain="nonnegative",
    ),
    "abs": RealFunction(sympy.Abs, np.abs, lambda u, f: (f, u), fence=(r"\left| ", r" \right|")),
}
