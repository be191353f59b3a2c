"""The exact value of a formula."""

from typing import Any

import sympy

from ..errors import InputError
from ..language import tr
from .errors import Budget, Undecided
from .expression.operations import Op
from .expression.tree import Node
from .prover.points import as_sympy, given_point
from .prover.valuation import Undefined
from .reading.formulas import Formula, read, read_names

WORK = 2_000_000


def value_of(formula: Formula, names: Any) -> Node:
    """An expression, or the right side of an equation or step."""
    try:
        node = read(formula, read_names(names))
    except Undecided as obstacle:
        raise InputError(str(obstacle)) from None
    return node.args[1] if node.op == Op.EQUATION else node


def evaluate(formula: Formula, *, names: Any = None, **values: Any) -> sympy.Basic:
    """The exact value of an expression, or of a step's right side: a fraction or a matrix."""
    node = value_of(formula, names)
    try:
        return as_sympy(given_point([node], values, Budget(WORK)).value(node))
    except Undecided as obstacle:
        raise InputError(str(obstacle)) from None
    except Undefined:
        raise InputError(
            tr(
                "The formula has no exact value for these numbers. Look for a division by zero, "
                "a matrix with no inverse, or an index out of range."
            )
        ) from None
