"""A factor with what follows it: a power, a transpose, a subscript or one of SymPy's methods."""

from typing import TYPE_CHECKING

from ...language import tr
from ..expression.operation_table import Op
from ..expression.shapes import SCALAR
from ..expression.tree import Node, build, parts_in
from ..faults import FormulaError
from . import subscripts
from .functions import REWRITINGS, call
from .products import Prefix
from .scalars import WEIGHTS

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
        elif node.op == Op.NORM and (parser.take_all("_", "2") or parser.take_all(*"_{2}")):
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
    return parser.take_all("^", "t") or parser.take_all(*"^{t}")


def _exponent(parser: "Parser", base: Node) -> Node:
    """The t of w⁽ᵗ⁾ counts the steps of a descent."""
    at, exponent = parser.next.at, parser.signed(parser.exponent)
    is_weight = base.op == Op.SYMBOL and base.value.partition("_")[0] in (*WEIGHTS, "b")
    if is_weight and any(part.value in ("t", "k") for part in exponent.walk()):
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
