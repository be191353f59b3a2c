"""The functions of typed text, as trees."""

from functools import reduce

from ...language import tr
from ..faults import FormulaError
from ..operation_table import FUNCTIONS, Op
from ..shapes import ONE, SCALAR, Side
from ..tree import Node, build, constant, function, inverse_of, number, size
from ..variables import MAX_SIDE, trace

SUMS = {"sum": Op.SUM, "Sum": Op.SUM, "SUM": Op.SUM, "Σ": Op.SUM}
SUMS |= {"prod": Op.PRODUCT, "Product": Op.PRODUCT, "∏": Op.PRODUCT}
OF_ONE = {
    "norm": Op.NORM,
    "det": Op.DET,
    "Determinant": Op.DET,
    "transpose": Op.TRANSPOSE,
    "Transpose": Op.TRANSPOSE,
    "pinv": Op.PSEUDOINVERSE,
    "diag": Op.DIAG,
}
UNDECIDED = (
    *("sin", "cos", "tan", "cot", "sinh", "cosh", "arcsin", "arccos", "arctan"),
    *("asin", "acos", "atan", "sign", "sgn", "floor", "ceil", "erf", "relu", "logit"),
)
OF_A_NUMBER = {name: name for name in (*FUNCTIONS, *UNDECIDED)} | {"ln": "log", "Abs": "abs"}
MOMENT_NAMES = {"Expect": Op.EXPECT, "Var": Op.VAR, "var": Op.VAR, "Cov": Op.COV, "cov": Op.COV}
REWRITINGS = ("doit", "expand", "simplify")  # SymPy's methods that keep the value
DERIVATIVES = ("diff", "Derivative")
ROWS = "rows"  # labels a matrix typed as a list of rows; SymPy reads a flat list as a column
UNBRACKETED = (*OF_A_NUMBER, "lg", "det", "tr")  # on paper these need no bracket
FUNCTION_NAMES = (
    *(*OF_ONE, *UNBRACKETED, *MOMENT_NAMES, *REWRITINGS, *DERIVATIVES),
    *("Matrix", "trace", "Trace", "Tr", "inv", "Inverse", "dot", "mean", "sigmoid"),
    *("Rational", "Identity", "ZeroMatrix", "Eq"),
)


def call(name: str, arguments: list[Node]) -> Node:
    match name, arguments:
        case _, [operand] if name in OF_ONE:
            return build(OF_ONE[name], operand)
        case _, [operand] if name in OF_A_NUMBER:
            return function(OF_A_NUMBER[name], operand)
        case "lg", [operand]:
            return logarithm(operand, number(10))
        case "log", [operand, base]:
            return logarithm(operand, base)
        case "sigmoid", [operand]:
            below = build(Op.ADD, number(1), function("exp", build(Op.NEG, operand)))
            return build(Op.NAMED, build(Op.DIV, number(1), below), operand, value=("sigma", False))
        case "Cov" | "cov", [_, _]:
            return build(Op.COV, *arguments)
        case _, [operand] if name in MOMENT_NAMES:
            return build(Op.EXPECT if name == "Expect" else Op.VAR, operand)
        case "inv" | "Inverse", [operand]:
            return inverse_of(operand)
        case "dot", [left, right]:
            return dot(left, right)
        case "diff" | "Derivative", [operand, _, *_]:
            return differentiated(operand, _repeated(arguments[1:]))
        case _, [operand] if name in ("Rational", "S", *REWRITINGS):
            return operand
        case "trace" | "Trace" | "tr" | "Tr", [operand]:
            return trace(operand)
        case "Rational", [top, bottom]:
            return build(Op.DIV, top, bottom)
        case "Identity", [length]:
            return Node(Op.IDENTITY, shape=(side(length), side(length)))
        case "ZeroMatrix", [rows, columns]:
            return Node(Op.ZERO, shape=(side(rows), side(columns)))
        case "Matrix", [listed]:
            if listed.op == Op.MATRIX and listed.value == len(listed.args) and listed.label != ROWS:
                return build(Op.MATRIX, *listed.args, value=1)
            return listed
        case "Eq", [left, right]:
            return build(Op.EQUATION, left, right)
    raise FormulaError(tr("“{name}” has the wrong number of arguments here.", name=name))


def logarithm(operand: Node, base: Node) -> Node:
    return build(Op.DIV, function("log", operand), function("log", base))


def dot(left: Node, right: Node) -> Node:
    """The inner product of two columns, and the usual product of anything else."""
    if left.shape != SCALAR != right.shape and left.shape[1] == right.shape[1] == ONE:
        left = build(Op.TRANSPOSE, left)
    return build(Op.MUL, left, right)


def between_bars(inner: Node) -> Node:
    """|…| is the size of a number, the length of a vector or the determinant of a matrix."""
    if inner.shape == SCALAR:
        return function("abs", inner)
    return build(Op.NORM if ONE in inner.shape else Op.DET, inner)


def differentiated(operand: Node, variables: list[Node]) -> Node:
    return reduce(lambda inner, by: build(Op.DIFF, inner, by.bare), variables, operand)


def _repeated(variables: list[Node]) -> list[Node]:
    """`diff(E, w, 2)` is `diff(E, w, w)`."""
    result: list[Node] = []
    for node in variables:
        is_count = result and node.op == Op.NUMBER and node.value in (1, 2, 3, 4)
        result += result[-1:] * (int(node.value) - 1) if is_count else [node]
    return result


def side(length: Node) -> Side:
    if length.op == Op.SIZE:
        return (length.value,)
    if length.bare == build(Op.ADD, size("d"), number(1)):
        return ("n",)
    if (count := constant(length)) in range(1, MAX_SIDE + 1):
        return ONE * int(count or 0)
    raise FormulaError(tr("The checker knows the sizes m, d and n, and small whole numbers."))
