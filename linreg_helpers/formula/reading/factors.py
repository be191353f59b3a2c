"""Brackets, and what may follow a factor: a power, a transpose, a subscript or a SymPy method."""

from typing import TYPE_CHECKING

from ...language import tr
from ..faults import FormulaError
from ..operation_table import Op
from ..shapes import SCALAR
from ..tree import Node, build, constant, function, parts_in
from ..variables import trace
from . import subscripts
from .functions import REWRITINGS, ROWS, between_bars, call
from .names import COEFFICIENTS, stem_of
from .options import Option
from .products import Prefix
from .scanner import BARS, CLOSING

if TYPE_CHECKING:
    from .parser import Parser

METHODS = ("inv", "pinv", "transpose", "det", "trace", *REWRITINGS)
ONLY_ENTRY = ("[0]", "[0,0]")  # of a 1 × 1 matrix, which is a number here


def read_factor(parser: "Parser") -> Node | Prefix:
    node = parser.atom()
    while isinstance(node, Node):
        token = parser.next
        if parser.take("ᵀ") or _takes_small_t(parser, node):
            node = parser.at(token, build, Op.TRANSPOSE, node)
        elif parser.take("'"):
            node = parser.at(token, _primed, node)
        elif parser.take("†"):
            node = parser.at(token, build, Op.PSEUDOINVERSE, node)
        elif parser.take_all(".", "I"):
            node = parser.at(token, call, "inv", [node])
        elif method := next((n for n in METHODS if parser.take_all(".", n, "(", ")")), None):
            node = parser.at(token, call, method, [node])
        elif parser.take_all(".", "diff", "("):
            node = parser.at(token, call, "diff", [node, *parser.derivative_arguments()])
        elif parser.take_all(".", "dot", "("):
            node = parser.at(token, call, "dot", [node, *parser.listed(")")])
        elif parser.take("^"):
            node = parser.at(token, build, Op.POW, node, _exponent(parser, node))
        elif node.op == Op.NORM and parser.take_script("_", "2"):
            pass
        elif parser.take("_"):
            node = parser.at(token, subscripts.entry, node, subscripts.read(parser, is_table=True))
        elif node.shape != SCALAR and subscripts.opens_entry(parser):
            node = parser.at(token, subscripts.read_entry, parser, node)
        elif not (node.shape == SCALAR and any(parser.take_all(*s) for s in ONLY_ENTRY)):
            break
    return node


def _takes_small_t(parser: "Parser", base: Node) -> bool:
    """Aᵗ is a transpose, and (I − ηH)ᵗ a power."""
    if parser.next.text != "^" or base.shape == SCALAR:
        return False
    is_step = "t" in parser.letters.usage.bare or parts_in([base], Op.IDENTITY)
    if is_step and base.shape[0] == base.shape[1]:
        return False
    return parser.take_script("^", "t")


def _exponent(parser: "Parser", base: Node) -> Node:
    """The t of w⁽ᵗ⁾ counts the steps of a descent."""
    at, exponent = parser.next.at, parser.signed(parser.exponent)
    is_weight = base.op == Op.SYMBOL and stem_of(base.value) in COEFFICIENTS
    is_first_step = exponent.op == Op.GROUP and constant(exponent) in (0, 1)
    if is_weight and (is_first_step or any(part.value in ("t", "k") for part in exponent.walk())):
        raise FormulaError(tr("This may be a step's number, and not a power. Leave it out."), at)
    return exponent


def _primed(node: Node) -> Node:
    """On a number that is not made of matrices, a prime would be a derivative by who knows what."""
    if node.shape == SCALAR and not _has_matrices(node):
        raise FormulaError(tr("Write a derivative as dE/dw, or as diff(E, w)."))
    return build(Op.TRANSPOSE, node)


def _has_matrices(node: Node) -> bool:
    if node.op in (Op.NAMED, Op.ENTRY, Op.NORM, Op.SUM, Op.POW, Op.FUNCTION):
        return node.shape != SCALAR
    return node.shape != SCALAR or any(map(_has_matrices, node.args))


def read_bracket(parser: "Parser", opening: str) -> Node:
    """A group, a norm, `[w, b; u, t]`, or a list of rows as in Python: `[[w, b], [u, t]]`."""
    outer, parser.bar = parser.bar, opening
    is_nested = parser.next.text == "["
    rows = [[parser.expression()]]
    if opening == "{" and parser.take("÷"):
        rows = [[build(Op.DIV, rows[0][0], parser.expression())]]
    while opening not in BARS and (sign := parser.take(",", ";")):
        is_nested &= sign.text == "," and parser.next.text == "["
        rows += [[]] if sign.text == ";" else []
        rows[-1].append(parser.expression())
    parser.expect(CLOSING.get(opening, opening))
    parser.bar, first = outer, rows[0][0]
    if opening == "‖" and parser.take_script("_", "F"):
        return function("sqrt", trace(build(Op.MUL, build(Op.TRANSPOSE, first), first)))
    if opening in BARS:
        return between_bars(first) if opening == "|" else build(Op.NORM, first)
    if opening == "⟨":
        return build(Op.GROUP, call("dot", [cell for row in rows for cell in row]))
    if is_nested := is_nested and all(map(_is_row, rows[0])):
        rows = [list(row.args) for row in rows[0]]
    cells = [cell for row in rows for cell in row]
    if len({len(row) for row in rows}) > 1:
        raise FormulaError(tr("Every row of a matrix needs as many entries."))
    if opening == "(" and cells[1:] and not rows[1:]:
        layouts = [Option(len(cells)), Option(1, 1)]  # (1, 4) is a row, unless only a column fits
        return build(Op.MATRIX, *cells, value=parser.pick(parser.peek(-1), layouts))
    if cells[1:]:
        return build(Op.MATRIX, *cells, value=len(rows[0]), label=ROWS if is_nested else "")
    is_whole = opening == "{" or (opening == "[" and cells[0].op == Op.MATRIX)
    return cells[0] if is_whole else build(Op.GROUP, cells[0])


def _is_row(node: Node) -> bool:
    return node.op == Op.GROUP or (node.op == Op.MATRIX and node.value == len(node.args))
