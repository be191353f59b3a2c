"""The tree of a SymPy expression. What SymPy has left unevaluated keeps its structure."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import reduce

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from ..language import tr
from .faults import FormulaError, LimitError, Undecided, beyond
from .operation_table import SYMPY_CLASSES, Op, function_name
from .order import ordered_factors, ordered_terms, shows_sum
from .shapes import ONE, SCALAR, Shape
from .tree import MAX_DEPTH, MAX_DIGITS, MAX_NODES, Node, build, function, index, number, product_of
from .variables import FEATURES, WEIGHTS, column, from_one, side_of, sliced, trace, variable

MAX_FLOAT_DIGITS = 12


def from_sympy(expr: sympy.Basic, count: str = "m") -> Node:
    """`count` is the letter for the number of samples."""
    pending = [(expr, 0)]
    for parts, (part, depth) in enumerate(pending):
        if parts > 3 * MAX_NODES or depth > MAX_DEPTH:
            raise LimitError(tr("This formula is too large to check. Split it into smaller steps."))
        pending += [(arg, depth + 1) for arg in getattr(part, "args", ())]
    return _Reader(count).tree(expr)


@dataclass(frozen=True)
class _Reader:
    count: str
    bound: dict[sympy.Basic, str] = field(default_factory=dict)  # the name of each sum's index

    def trees(self, parts: tuple[sympy.Basic, ...]) -> list[Node]:
        return [self.tree(part) for part in parts]

    def tree(self, expr: sympy.Basic) -> Node:
        match expr:
            case sympy.MatrixBase() if expr.rows and expr.cols:
                return build(Op.MATRIX, *self.trees(tuple(expr)), value=expr.cols)
            case sympy.BlockMatrix():
                return self.tree(expr.blocks)
            case sympy.Rational():
                return number(Fraction(expr.p, expr.q))
            case sympy.Float():
                return number(_as_spelled(expr))
            case sympy.S.Pi:
                return Node(Op.PI)
            case sympy.S.Exp1:
                return function("exp", number(1))
            case sympy.Symbol() | sympy.Idx() if expr in self.bound:
                name = self.bound[expr]
                return replace(index(name), source=expr if name == str(expr) else None)
            case sympy.Symbol() | sympy.Idx() if expr.is_real is not False:
                return variable(expr, self.count)
            case sympy.MatrixSymbol() | sympy.IndexedBase():
                return variable(expr, self.count)
            case sympy.Indexed():
                return build(Op.ENTRY, self.base(expr), *self.trees(expr.indices))
            case sympy.KroneckerDelta():
                identity = Node(Op.IDENTITY, shape=(("m",), ("m",)))
                return build(Op.ENTRY, identity, *self.trees(expr.args[:2]))
            case MatrixElement():
                matrix, *places = self.trees(expr.args)
                is_number = matrix.shape == SCALAR
                return matrix if is_number else build(Op.ENTRY, matrix, *map(from_one, places))
            case sympy.MatrixSlice() if expr.shape == (1, expr.parent.cols):
                return sliced(*self.trees((expr.parent, expr.rowslice[0])))
            case sympy.Transpose() if isinstance(expr.arg, sympy.MatrixSlice):
                return self.tree(expr.arg).args[0]
            case sympy.Identity():
                return Node(Op.IDENTITY, shape=self.shape(expr))
            case sympy.ZeroMatrix():
                return Node(Op.ZERO, shape=self.shape(expr))
            case sympy.OneMatrix():
                return Node(Op.ONES, shape=self.shape(expr))
            case sympy.Add():
                return build(Op.ADD, *ordered_terms(self.trees(expr.args)))
            case sympy.Mul():
                return self.product(expr)
            case sympy.Pow() if _is_reciprocal(expr):
                return self.product(expr)
            case sympy.Pow() if expr.exp == sympy.S.Half:
                return function("sqrt", self.tree(expr.base))
            case sympy.Pow() | sympy.MatPow():
                return build(Op.POW, *self.trees((expr.base, expr.exp)))
            case sympy.Sum():
                return self.ranging(Op.SUM, expr.function, expr.limits)
            case sympy.Product():
                return self.ranging(Op.PRODUCT, expr.function, expr.limits)
            case sympy.Derivative() if all(times.is_Integer for _, times in expr.variable_count):
                inner, *variables = self.trees((expr.expr, *expr.variables))
                return reduce(lambda node, by: build(Op.DIFF, node, by), variables, inner)
            case sympy.Trace():
                return trace(self.tree(expr.arg))
            case sympy.logic.boolalg.BooleanAtom():
                raise FormulaError(
                    tr(
                        "SymPy has already turned this equation into True or False. Give its two "
                        "sides instead, or write it as text. In SymPy, a matrix is never equal to "
                        "0: use ZeroMatrix."
                    )
                )
        for op, kind in SYMPY_CLASSES.items():
            if isinstance(expr, kind):
                return build(op, *self.trees(expr.args))
        if isinstance(expr, sympy.Function) and len(expr.args) == 1:
            node = function(function_name(expr.func), self.tree(expr.args[0]))
            return replace(node, source=expr.func)
        raise beyond()

    def shape(self, matrix: sympy.MatrixExpr) -> Shape:
        return side_of(matrix.rows, self.count), side_of(matrix.cols, self.count)

    def base(self, entry: sympy.Indexed) -> Node:
        """With no shape given, w[k] and x[i, k] run over the features, and all else over m."""
        node = variable(entry.base, self.count)
        if node == column("w") and not entry.base.shape:
            return replace(node, value=WEIGHTS.value, shape=WEIGHTS.shape)
        if entry.rank == 2 and node.shape[1] == ONE:
            name = FEATURES.value if node.value == "x" else node.value
            return replace(node, value=name, shape=FEATURES.shape)
        return node

    def ranging(self, op: Op, body: sympy.Basic, limits: tuple[sympy.Tuple, ...]) -> Node:
        if not limits:
            return self.tree(body)
        symbol, first, last = limits[-1]
        inside = sympy.Tuple(body, *limits[:-1]).free_symbols - {symbol}
        taken = {self.bound.get(other, str(other)) for other in inside}
        wishes = [*str(symbol)[: len(str(symbol)) == 1], *"ijklpqrs", f"i{len(self.bound)}"]
        name = next(wish for wish in wishes if wish not in taken)
        inner = replace(self, bound=self.bound | {symbol: name}).ranging(op, body, limits[:-1])
        return build(op, inner, self.tree(first), self.tree(last), value=name)

    def product(self, expr: sympy.Expr) -> Node:
        above, below, matrices, negative = [], [], [], False
        for factor in _factors(expr):
            if factor.is_Rational:
                negative ^= factor.p < 0
                above += [number(abs(factor.p))] if abs(factor.p) != 1 else []
                below += [number(factor.q)] if factor.q != 1 else []
            elif _is_reciprocal(factor):
                turned = sympy.Pow(factor.base, -factor.exp, evaluate=False)
                below.append(self.tree(factor.base if factor.exp == -1 else turned))
            elif (node := self.tree(factor)).shape != SCALAR or factor.is_Matrix:
                matrices.append(node)
            else:
                above.append(node)
        above = ordered_factors(above)
        if below:
            is_plain = all(part.op in (Op.NUMBER, Op.SIZE) for part in below)
            outside = [part for part in above if is_plain and shows_sum(part)]
            top = [part for part in above if part not in outside]
            above = [build(Op.DIV, product_of(*top), product_of(*ordered_factors(below))), *outside]
        whole = product_of(*above, *matrices)
        return build(Op.NEG, whole) if negative else whole


def _factors(expr: sympy.Expr) -> list[sympy.Expr]:
    """A product of matrices may hold all its numbers as one factor."""
    factors = sympy.Mul.make_args(expr)
    if not expr.is_Matrix:
        return list(factors)
    return [part for f in factors for part in ([f] if f.is_Matrix else sympy.Mul.make_args(f))]


def _is_reciprocal(expr: sympy.Expr) -> bool:
    return bool(expr.is_Pow and expr.exp.is_Rational and expr.exp < 0)


def _as_spelled(value: sympy.Float) -> Fraction:
    """0.1 is 1/10. A float that fills its digits, as 1/3 does, has been rounded."""
    spelled = Decimal(str(value)).normalize()
    if len(spelled.as_tuple().digits) > MAX_FLOAT_DIGITS or abs(spelled.adjusted()) > MAX_DIGITS:
        raise Undecided(
            tr("A float may have been rounded. Use a fraction, such as Rational(1, 3).")
        )
    return Fraction(spelled)
