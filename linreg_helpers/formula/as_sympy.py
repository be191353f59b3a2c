"""The SymPy expression of a tree, over the very symbols that it was made from."""

from math import prod
from typing import assert_never

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from .. import symbols
from ..language import tr
from .faults import FormulaError, LimitError
from .operation_table import FUNCTIONS, SYMPY_CLASSES, Op
from .shapes import ONE, SCALAR, Side, in_rows
from .tree import Node, constant, index, parts_in
from .variables import column, size_symbols, variable

COURSE_SYMBOLS = {
    variable(symbol): symbol
    for symbol in vars(symbols).values()
    if isinstance(symbol, sympy.Symbol | sympy.MatrixSymbol)
}
# SymPy does not see that these change with a matrix inside them, as ȳ does with Y.
OPAQUE = {Op.ENTRY, Op.ROW, Op.SUM, Op.PSEUDOINVERSE}
MAX_WORK = 4000  # terms, which SymPy multiplies out in about a second


def to_sympy(node: Node) -> sympy.Basic:
    """The means stay as the symbols x̄ and ȳ."""
    if any(_work(part) > MAX_WORK for part in node.walk()):
        raise LimitError(
            tr("This formula is too large for SymPy to work out. Split it into smaller steps.")
        )
    return _Writer(node).write(node)


def _work(node: Node) -> float:
    """SymPy leaves most things as they are, but at these it multiplies matrices out."""
    if node.op == Op.DIFF and any(arg.shape != SCALAR for arg in node.args):
        return _terms(node)
    if node.op not in (Op.MUL, Op.POW) or node.shape == SCALAR:
        return 0
    # A number such as vᵀA v, in front of a matrix, is written out as sums over the entries.
    products = [
        part for arg in node.args if arg.shape == SCALAR for part in parts_in([arg], Op.MUL)
    ]
    sums = [_terms(part) ** 2 for part in products if part.args[1].shape != SCALAR]
    return max([*sums, _terms(node) if parts_in([node], Op.MATRIX) else 0])


def _terms(node: Node) -> float:
    """Roughly, how many an entry has once all is multiplied out."""
    if not node.args or node.op in (Op.SUM, Op.FUNCTION) or not parts_in([node], Op.SYMBOL):
        return 1
    parts = [_terms(arg) for arg in node.args]
    if node.op == Op.POW:
        power = constant(node.args[1]) or 1
        return parts[0] ** float(power if power > 0 else len(node.shape[0]) - 1 - power)
    if node.op == Op.MATRIX:
        return node.value * max(parts)
    if node.op == Op.DIFF:
        return parts[0] * node.degree
    return sum(parts) if node.op == Op.ADD else prod(parts)


class _Writer:
    def __init__(self, whole: Node) -> None:
        parts = [part for part in whole.walk() if part.source is not None]
        self.bases = {p: p.source for p in parts if isinstance(p.source, sympy.IndexedBase)}
        self.symbols = COURSE_SYMBOLS | {
            p: p.source for p in parts if isinstance(p.source, sympy.Symbol | sympy.MatrixSymbol)
        }
        self.sizes = {"1": 1, "m": symbols.m, "d": symbols.d, "n": symbols.n}
        self.sizes |= size_symbols([whole])

    def length(self, side: Side) -> sympy.Expr:
        lengths = (self.sizes.get(name, sympy.Symbol(name, integer=True)) for name in side)
        return sympy.Add(*lengths)

    def write(self, node: Node) -> sympy.Basic:
        if node.op != Op.SIZE and node in self.symbols:
            return self.symbols[node]
        if node.op == Op.POW and node.args[0].meaning.op == Op.NORM:
            return self.norm(node.args[0].meaning.args[0], self.write(node.args[1]))
        args = [self.write(arg) for arg in node.args]
        numbers = [_as_number(arg) for arg in args]
        rows, columns = map(self.length, node.shape)
        match node.op:
            case Op.NUMBER:
                return sympy.Rational(node.value)
            case Op.PI:
                return sympy.pi
            case Op.SIZE:
                return self.length((node.value,))
            case Op.INDEX:
                return sympy.Symbol(node.value, integer=True)
            case Op.SYMBOL:
                return _symbol(node, rows, columns)
            case Op.IDENTITY:
                return sympy.Identity(rows)
            case Op.ZERO:
                return sympy.ZeroMatrix(rows, columns)
            case Op.ONES:
                return sympy.OneMatrix(rows, columns)
            case Op.GROUP | Op.NAMED:
                return args[0]
            case Op.NEG:
                return -args[0]
            case Op.ADD | Op.EQUATION:
                first, *rest = args if all(arg.is_Matrix for arg in args) else numbers
                if node.op == Op.ADD:
                    return sum(rest, first)
                return sympy.Eq(first, *rest, evaluate=False)
            case Op.MUL:
                return numbers[0] * numbers[1]
            case Op.DIV:
                return args[0] / numbers[1]
            case Op.POW:
                return numbers[0] ** numbers[1]
            case Op.FUNCTION if node.value in FUNCTIONS:
                return FUNCTIONS[node.value].exact(numbers[0])
            case Op.FUNCTION:
                return (node.source or sympy.Function(node.value))(numbers[0])
            case Op.TRANSPOSE:
                return args[0].T if args[0].is_Matrix else args[0]
            case Op.PSEUDOINVERSE:
                return symbols.Rectangular(f"{args[0]}_plus", rows, columns)
            case Op.DET:
                return sympy.Determinant(args[0]) if args[0].is_Matrix else args[0]
            case Op.NORM:
                return self.norm(node.args[0], sympy.S.One)
            case Op.DIAG:
                return sympy.DiagMatrix(_as_matrix(args[0]))
            case Op.SUM | Op.PRODUCT:
                kind = sympy.Sum if node.op == Op.SUM else sympy.Product
                return kind(numbers[0], (self.write(index(node.value)), args[1], args[2]))
            case Op.ENTRY:
                return self.entry(node.args[0], args[0], args[1:])
            case Op.ROW:
                return symbols.Row(args[0], (args[1] - 1, args[1]), (0, args[0].cols)).T
            case Op.MATRIX:
                is_plain = all(arg.shape == SCALAR for arg in node.args)
                cells = numbers if is_plain else [_as_matrix(arg) for arg in args]
                table = in_rows(cells, node.value)
                return sympy.ImmutableMatrix(table) if is_plain else sympy.BlockMatrix(table)
            case Op.DIFF:
                return _sympy_derivative(node, args[0], args[1], sympy.ZeroMatrix(rows, columns))
            case Op.EXPECT | Op.VAR | Op.COV:
                return SYMPY_CLASSES[node.op](*numbers)
            case _:
                assert_never(node.op)

    def norm(self, vector: Node, exponent: sympy.Expr) -> sympy.Expr:
        entries = _as_matrix(self.write(vector))
        square = entries.T * entries if vector.shape[1] == ONE else entries * entries.T
        return square if exponent == 2 else _as_number(square) ** (exponent / 2)

    def entry(self, base: Node, matrix: sympy.Expr, places: list[sympy.Expr]) -> sympy.Expr:
        if base.op == Op.IDENTITY:
            return sympy.KroneckerDelta(*places)
        if base in self.bases:
            return self.bases[base][places[:1] if base.shape[1] == ONE else places]
        if base == column(base.value) and not isinstance(base.source, sympy.MatrixSymbol):
            return sympy.IndexedBase(base.value, **_assumptions(base))[places[0]]
        if base in (column("x"), column("y")):
            return getattr(symbols, base.value)[places[0]]
        if len(places) == 1:
            places = [places[0], 1] if base.shape[1] == ONE else [1, places[0]]
        return MatrixElement(matrix, places[0] - 1, places[1] - 1)


def _assumptions(symbol: Node) -> dict[str, bool]:
    return {"real": True} | {f.removeprefix("not "): not f.startswith("not ") for f in symbol.facts}


def _symbol(node: Node, rows: sympy.Expr, columns: sympy.Expr) -> sympy.Expr:
    if node.shape == SCALAR:
        return sympy.Symbol(node.value, **_assumptions(node))
    if {"diagonal", "positive"} <= node.facts:
        kind = symbols.PositiveDiagonal
    elif "symmetric" in node.facts or "diagonal" in node.facts:
        kind = symbols.Diagonal if "diagonal" in node.facts else symbols.Symmetric
    else:
        kind = sympy.MatrixSymbol if rows == columns else symbols.Rectangular
    return kind(f"{node.value}_col" if node == column(node.value) else node.value, rows, columns)


def _sympy_derivative(
    node: Node, function: sympy.Expr, by: sympy.Expr, zero: sympy.Expr
) -> sympy.Expr:
    """SymPy cannot calculate with a derivative of matrices until it has been carried out."""
    if node.args[1].op == Op.SYMBOL:
        if not function.is_Matrix and not by.is_Matrix:
            return sympy.Derivative(function, by)
        if not by.is_Matrix:
            return _carried_out(function, by)
        holders = {part.op for part in node.args[0].walk() if node.args[1] in part.walk()}
        if function.is_Matrix and not holders:
            return zero
        is_plain = not function.has(sympy.Sum, sympy.Indexed, sympy.OneMatrix)
        if function.is_Matrix and is_plain and holders.isdisjoint(OPAQUE):
            found = _carried_out(function, by)
            # SymPy gives a column for each entry of the function, and the course a row.
            return found if node.args[0].shape == SCALAR else found.T
    elif node.shape == SCALAR and not function.has(symbols.x_bar, symbols.y_bar):
        return sympy.Derivative(_as_number(function), by)
    raise _no_form()


def _no_form() -> FormulaError:
    return FormulaError(tr("SymPy has no form for this derivative. Use a line without it."))


def _carried_out(function: sympy.Expr, by: sympy.Expr) -> sympy.Expr:
    """SymPy fails beside a constant row, entry or power of a matrix, so each stands as a letter."""
    letters = {}
    for part in function.atoms(MatrixElement, sympy.MatrixSlice, sympy.MatPow):
        if not part.has(by):
            is_number = isinstance(part, MatrixElement)
            letters[part] = (
                sympy.Dummy() if is_number else symbols.Rectangular(str(part), *part.shape)
            )
        elif isinstance(part, sympy.MatPow) and part.base.is_MatAdd and part.exp != -1:
            raise _no_form()
    try:
        found = function.xreplace(letters).diff(by)
    except (AttributeError, TypeError, ValueError, NotImplementedError):  # all from inside SymPy
        raise _no_form() from None
    if not found.is_Matrix:
        raise _no_form()
    return found.xreplace({letter: part for part, letter in letters.items()})


def _as_number(expr: sympy.Expr) -> sympy.Expr:
    """SymPy tells a 1 × 1 matrix from a number."""
    return MatrixElement(expr, 0, 0) if expr.is_Matrix and expr.shape == (1, 1) else expr


def _as_matrix(expr: sympy.Expr) -> sympy.Expr:
    return expr if expr.is_Matrix else sympy.ImmutableMatrix([[expr]])
