"""The SymPy expression of a tree. The means stay as the symbols x̄ and ȳ."""

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from ... import symbols
from ...language import tr
from ..errors import FormulaError
from ..reading.notation import SYMPY_SYMBOLS, column, variable
from .shapes import ONE, SCALAR, Side
from .tree import Node

KNOWN = {variable(s): s for s in SYMPY_SYMBOLS if not isinstance(s, sympy.IndexedBase)}


def length(side: Side) -> sympy.Expr:
    return sympy.Add(*(1 if part == "1" else getattr(symbols, part) for part in side))


def as_number(expr: sympy.Expr) -> sympy.Expr:
    """SymPy tells a 1 × 1 matrix from a number."""
    return MatrixElement(expr, 0, 0) if expr.is_Matrix and expr.shape == (1, 1) else expr


def to_sympy(node: Node) -> sympy.Basic:
    if (not node.args or node.op == "named") and node in KNOWN:
        return KNOWN[node]
    if node.op == "pow" and node.args[0].meaning.op == "norm":
        return _squared_norm(node.args[0].meaning.args[0], to_sympy(node.args[1]) / 2)
    args = [to_sympy(arg) for arg in node.args]
    rows, columns = map(length, node.shape)
    match node.op:
        case "number":
            return sympy.Rational(node.value)
        case "index":
            return sympy.Symbol(node.value, integer=True)
        case "symbol" if node.shape == SCALAR:
            return sympy.Symbol(node.value, real=True)
        case "symbol":
            kind = sympy.MatrixSymbol if rows == columns else symbols.Rectangular
            return kind(node.value + "_col" * (node == column("x")), rows, columns)
        case "identity":
            return sympy.Identity(rows)
        case "zero" | "ones":
            return (sympy.ZeroMatrix if node.op == "zero" else sympy.OneMatrix)(rows, columns)
        case "neg":
            return -args[0]
        case "add" | "equation":
            args = args if all(arg.is_Matrix for arg in args) else list(map(as_number, args))
            return sum(args[1:], args[0]) if node.op == "add" else sympy.Eq(*args, evaluate=False)
        case "mul":
            return as_number(args[0]) * as_number(args[1])
        case "div":
            return args[0] / as_number(args[1])
        case "pow":
            return as_number(args[0]) ** as_number(args[1])
        case "transpose":
            return args[0].T if args[0].is_Matrix else args[0]
        case "sum":
            bound = sympy.Symbol(node.value, integer=True)
            return sympy.Sum(as_number(args[0]), (bound, args[1], args[2]))
        case "entry":
            return _entry(node.args[0], args[0], args[1:])
        case "row":
            return sympy.MatrixSlice(args[0], (args[1] - 1, args[1]), (0, args[0].cols)).T
        case "matrix":
            is_plain = all(arg.shape == SCALAR for arg in node.args)
            cells = [as_number(arg) if is_plain else _as_matrix(arg) for arg in args]
            table = [cells[k : k + node.value] for k in range(0, len(cells), node.value)]
            return sympy.ImmutableMatrix(table) if is_plain else sympy.BlockMatrix(table)
        case "diff":
            return _derivative(node, *args)
        case "norm":
            return _squared_norm(node.args[0], sympy.S.Half)
        case "det":
            return sympy.Determinant(args[0]) if args[0].is_Matrix else args[0]
        case "abs" | "sqrt":
            return (sympy.Abs if node.op == "abs" else sympy.sqrt)(as_number(args[0]))
    return args[0]


def _derivative(node: Node, function: sympy.Expr, by: sympy.Expr) -> sympy.Expr:
    """SymPy cannot calculate with a derivative of matrices until it has been carried out."""
    if node.args[1].op == "symbol":
        if not function.is_Matrix and not by.is_Matrix:
            return sympy.Derivative(function, by)
        if function.is_Matrix and not function.has(sympy.Sum, sympy.Indexed, sympy.OneMatrix):
            return function.diff(by)
        if not by.is_Matrix:
            return function.diff(by)
    elif node.shape == SCALAR and not function.has(symbols.x_bar, symbols.y_bar):
        return sympy.Derivative(as_number(function), by)
    raise FormulaError(tr("SymPy has no form for this derivative. Use a line without it."))


def _as_matrix(expr: sympy.Expr) -> sympy.Expr:
    return expr if expr.is_Matrix else sympy.ImmutableMatrix([[expr]])


def _squared_norm(vector: Node, exponent: sympy.Expr) -> sympy.Expr:
    entries = _as_matrix(to_sympy(vector))
    square = entries.T * entries if vector.shape[1] == ONE else entries * entries.T
    return square if exponent == 1 else as_number(square) ** exponent


def _entry(base: Node, matrix: sympy.Expr, places: list[sympy.Expr]) -> sympy.Expr:
    if base in (column("x"), column("y")):
        return getattr(symbols, base.value)[places[0]]
    if len(places) == 1:
        places = [places[0], 1] if base.shape[1] == ONE else [1, places[0]]
    return MatrixElement(matrix, places[0] - 1, places[1] - 1)
