"""The tree of a SymPy expression, with terms and factors in the order a teacher writes them."""

from fractions import Fraction
from functools import reduce

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from ...language import tr
from ..errors import FormulaError, LimitError, Undecided
from ..reading.functions import from_one, sliced, subscripted, trace
from ..reading.notation import side_of, variable
from .shapes import ONE, SCALAR
from .tree import MAX_DEPTH, MAX_NODES, Node, build, index, number

Bound = dict[sympy.Basic, str]
WRAPPERS = {sympy.Transpose: "transpose", sympy.Abs: "abs", sympy.Determinant: "det"}
FACTOR_ORDER = ("m", "n", "d", "eta", "lambda", "mu", "u", "w", "w_star", "b", "b_star")


def from_sympy(expr: sympy.Basic) -> Node:
    pending = [(expr, 0)]
    for count, (part, depth) in enumerate(pending):
        if count > 3 * MAX_NODES or depth > MAX_DEPTH:
            raise LimitError(tr("This formula is too large to check. Split it into smaller steps."))
        pending += [(arg, depth + 1) for arg in getattr(part, "args", ())]
    return _tree(expr, {})


def _tree(expr: sympy.Basic, bound: Bound) -> Node:
    def trees(parts: tuple[sympy.Basic, ...]) -> list[Node]:
        return [_tree(part, bound) for part in parts]

    match expr:
        case sympy.MatrixBase() if expr.rows and expr.cols:
            return build("matrix", *trees(tuple(expr)), value=expr.cols)
        case sympy.BlockMatrix():
            return _tree(expr.blocks, bound)
        case sympy.Rational():
            return number(Fraction(expr.p, expr.q))
        case sympy.Float() if (exact := _short_binary(expr)) is not None:
            return number(exact)
        case sympy.Symbol() | sympy.Idx() if expr.is_commutative is not False:
            return index(bound[expr]) if expr in bound else variable(expr)
        case sympy.MatrixSymbol():
            return variable(expr)
        case sympy.Indexed():
            return subscripted(variable(expr.base), trees(expr.indices))
        case MatrixElement():
            matrix, *places = trees(expr.args)
            is_number = matrix.shape == SCALAR
            return matrix if is_number else build("entry", matrix, *map(from_one, places))
        case sympy.MatrixSlice() if expr.shape == (1, expr.parent.cols):
            return sliced(*trees((expr.parent, expr.rowslice[0])))
        case sympy.Identity() | sympy.ZeroMatrix():
            op = "identity" if isinstance(expr, sympy.Identity) else "zero"
            return Node(op, shape=(side_of(expr.rows), side_of(expr.cols)))
        case sympy.OneMatrix() if expr.cols == 1:
            return Node("ones", shape=(side_of(expr.rows), ONE))
        case sympy.Add():
            return build("add", *sorted(trees(expr.args), key=_term_order))
        case sympy.Mul():
            return _product(expr, bound)
        case sympy.Pow() if expr.exp == sympy.S.Half:
            return build("sqrt", _tree(expr.base, bound))
        case sympy.Pow() if expr.exp.is_Integer and expr.exp < 0:
            return _product(expr, bound)
        case sympy.Pow() | sympy.MatPow():
            return build("pow", *trees((expr.base, expr.exp)))
        case sympy.Sum():
            return _sum(expr.function, expr.limits, bound)
        case sympy.Derivative() if all(times.is_Integer for _, times in expr.variable_count):
            function, *variables = trees((expr.expr, *expr.variables))
            return reduce(lambda inner, by: build("diff", inner, by), variables, function)
        case sympy.Trace():
            return trace(_tree(expr.arg, bound))
        case sympy.Equality():
            return build("equation", *trees(expr.args))
        case sympy.logic.boolalg.BooleanAtom():
            raise FormulaError(
                tr(
                    "SymPy has already turned this equation into True or False. Give its two "
                    "sides instead, or write it as text. In SymPy, a matrix is never equal to 0: "
                    "use ZeroMatrix."
                )
            )
    for kind, op in WRAPPERS.items():
        if isinstance(expr, kind):
            inner = _tree(expr.args[0], bound)
            return inner.args[0] if op == inner.op == "transpose" else build(op, inner)
    if isinstance(expr, sympy.Float):
        raise Undecided(
            tr("A float may have been rounded. Use a fraction, such as Rational(1, 3).")
        )
    raise Undecided(tr("The formula uses something that the checker has no rules for."))


def _short_binary(value: sympy.Float) -> Fraction | None:
    """A float such as 0.5, which is just what it looks like."""
    if not 2**-16 <= abs(value) <= 2**24:
        return None if abs(value) > 0 else Fraction(0)
    exact = sympy.Rational(value)
    return Fraction(exact.p, exact.q) if exact.q <= 2**16 else None


def _sum(body: sympy.Basic, limits: tuple[sympy.Tuple, ...], bound: Bound) -> Node:
    if not limits:
        return _tree(body, bound)
    symbol, first, last = limits[-1]
    inside = sympy.Tuple(body, *limits[:-1]).free_symbols - {symbol}
    taken = {bound.get(other, str(other)) for other in inside}
    wishes = [*str(symbol)[: len(str(symbol)) == 1], *"ijklpqrs", f"i{len(bound)}x{len(taken)}"]
    name = next(wish for wish in wishes if wish not in taken)
    inner = _sum(body, limits[:-1], bound | {symbol: name})
    return build("sum", inner, _tree(first, bound), _tree(last, bound), value=name)


def _product(expr: sympy.Expr, bound: Bound) -> Node:
    above, below, matrices, negative = [], [], [], False
    for factor in sympy.Mul.make_args(expr):
        if factor.is_Rational:
            negative ^= factor.p < 0
            above += [number(abs(factor.p))] * (abs(factor.p) != 1)
            below += [number(factor.q)] * (factor.q != 1)
        elif factor.is_Matrix:
            matrices.append(_tree(factor, bound))
        elif factor.is_Pow and factor.exp.is_Integer and factor.exp < 0:
            base = _tree(factor.base, bound)
            below.append(base if factor.exp == -1 else build("pow", base, number(-int(factor.exp))))
        else:
            above.append(_tree(factor, bound))
    above.sort(key=_factor_order)
    if below:
        is_plain = all(part.op in ("number", "size") for part in below)
        outside = [part for part in above if is_plain and _has_sum(part)]
        top = [part for part in above if part not in outside]
        above = [build("div", _times(top), _times(sorted(below, key=_factor_order))), *outside]
    whole = _times(above + matrices)
    return build("neg", whole) if negative else whole


def _times(factors: list[Node]) -> Node:
    return reduce(lambda left, right: build("mul", left, right), factors) if factors else number(1)


def _has_sum(node: Node) -> bool:
    return node.op == "sum" or (node.op != "named" and any(map(_has_sum, node.args)))


def _factor_order(node: Node) -> tuple[int, int]:
    """Numbers, constants, means, entries, brackets, and sums last."""
    base = node.args[0] if node.op == "pow" else node
    kinds = ("number", "size", "symbol", "named", "entry", "add")
    place = FACTOR_ORDER.index(base.value) if base.value in FACTOR_ORDER else len(FACTOR_ORDER)
    return kinds.index(base.op) if base.op in kinds else len(kinds), place


def _term_order(node: Node) -> tuple[bool, int, bool]:
    """Added terms before subtracted ones; y, then w, then b; plain numbers last."""
    names = {part.value for part in node.walk() if part.op == "symbol"}
    rank = 2 if names & {"b", "b_star"} else 1 if names & {"w", "w_star", "w_hat"} else 0
    return node.op == "neg", rank if names else 3, "lambda" in names
