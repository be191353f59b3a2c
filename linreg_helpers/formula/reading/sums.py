"""Sums and products with their limits, and means."""

from ...language import tr
from ..faults import FormulaError
from ..operation_table import Op
from ..tree import Node, build, number, size
from ..variables import index_sides
from . import costs
from .functions import MOMENT_NAMES, SUMS
from .options import Option
from .parser import Parser, Prefix
from .scanner import CLOSING, Token


def read_sum(parser: Parser, token: Token) -> Node | Prefix:
    """`sum(…)` ends at its bracket. `Σ` takes the product after it, as on paper."""
    op = SUMS[token.text]
    name, limits = _limits(parser)
    if token.kind == "sign" or parser.next.text != "(" or _goes_on(parser):
        return Prefix("sum", lambda body, name: summed(parser, op, body, name, limits), name)
    parser.expect("(")
    with parser.inside_sum(name):
        node = parser.expression()
    listed = []
    while parser.take(","):
        parser.expect("(")
        inner = _index_name(parser)
        parser.expect(",")
        listed.append((inner, parser.listed(")")))
    if (listed and name) or any(len(ends) != 2 for _, ends in listed):
        raise FormulaError(tr("Give the limits of a sum only once."), token.at)
    parser.expect(")")
    for bound, ends in listed or [(name or parser.index_among(node.free), limits)]:
        node = summed(parser, op, node, bound, ends)
    return node


def _goes_on(parser: Parser) -> bool:
    """Whether the bracket after `sum` is only the start of the term, as in `sum (y_i - b)^2`."""
    end = parser.find(parser.place + 1)
    after = parser.peek(end + 1 - parser.place)
    if parser.find(parser.place + 1, ",") < end:
        return False
    if after.kind != "name" and after.text not in ("^", "(", "*", "·", "ᵀ"):
        return False
    if parser.next.joined and parser.peek(-1).text not in SUMS and after.kind == "name":
        reaches = [Option(False), Option(True, costs.TERM_GOES_ON), Option(True, remote=True)]
        return parser.pick("sum_k(", reaches)  # as in sum_k(x_k^2) y_j
    if not parser.next.joined or parser.peek(-1).text not in SUMS:
        return parser.either("sum")
    has_terms = parser.find(parser.place + 2, "+", "-") < end
    return has_terms and parser.either("sum(", remote=True)


def _limits(parser: Parser) -> tuple[str, list[Node]]:
    name, first = "", number(1)
    if parser.take("_"):
        opening = parser.take("{", "(")
        if parser.next.kind == "number":  # Σ_1^n
            first = parser.operand()
        else:
            name = _index_name(parser)
            if opening and parser.take("="):
                first = parser.expression()
            elif parser.take("="):  # Σ_i=1^n
                first = parser.operand()
        if opening:
            parser.expect(CLOSING[opening.text])
    if parser.take("ᵀ"):  # the last of T times
        return name, [first, size("m", "T")]
    if parser.take("^"):
        return name, [first, parser.signed(parser.operand).bare]
    return name, [first]


def _index_name(parser: Parser) -> str:
    if parser.next.kind == "name" and parser.letters.is_index(parser.next.text):
        return parser.advance().text
    raise FormulaError(tr("An index is needed here: i, j, k or l."), parser.next.at)


def summed(parser: Parser, op: Op, body: Node, name: str, limits: list[Node]) -> Node:
    """Unless told, a sum runs as far as its index can go."""
    if not limits[1:]:
        parts = [part for part in body.walk() if name in part.free]
        sides = [side for part in parts for other, side in index_sides(part) if other == name]
        reach = next((side[0] for side in sides if len(side) == 1 and side != ("1",)), "m")
        limits = [*limits, parser.letters.count if reach == "m" else size(reach)]
    return build(op, body, *limits, value=name)


def mean_of(parser: Parser, term: Node) -> Node:
    count = parser.letters.count
    total = summed(parser, Op.SUM, term, parser.index_among(term.free), [number(1)])
    return build(Op.GROUP, build(Op.DIV, total, count))


def over_the_samples(parser: Parser, name: str, terms: list[Node]) -> Node:
    """The mean, variance or covariance of data. Books divide the last two by m or by m − 1."""
    if len(terms) > 1 + (MOMENT_NAMES.get(name) == Op.COV):
        raise FormulaError(tr("“{name}” has the wrong number of arguments here.", name=name))
    if name in ("mean", "Expect"):
        return mean_of(parser, terms[0])
    first, last = (
        build(Op.GROUP, build(Op.ADD, term, build(Op.NEG, mean_of(parser, term))))
        for term in (terms[0], terms[-1])
    )
    mean = mean_of(parser, build(Op.MUL, first, last)).bare
    total, count = mean.args
    note = tr("Variances and covariances were taken over the samples.")
    fewer = build(Op.ADD, count, number(-1))
    cost = costs.SAMPLE_VARIANCE_BESIDE_E if parser.letters.usage.has("Expect", "E") else 0
    divisor = parser.pick("divisor", [Option(count, 0, note), Option(fewer, cost, note)])
    return build(Op.GROUP, build(Op.DIV, total, divisor))
