"""How far a Σ, a derivative or a slash reaches in a product that has no brackets."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, NamedTuple

from ...language import tr
from ..faults import FormulaError
from ..operation_table import Op
from ..shapes import ONE, SCALAR
from ..tree import Node, build, constant, free_in
from .functions import dot
from .options import Option
from .scanner import BARS, CLOSING, DEES, OPENERS, Token

if TYPE_CHECKING:
    from .parser import Parser


class Prefix(NamedTuple):
    """Something that acts on what follows it."""

    kind: str  # "sum", "derivative" or "function"
    make: Callable[..., Node]  # from its operand and, for a sum, its index
    bound: str = ""  # the index of a sum, where it was given


class Item(NamedTuple):
    sign: Token | None  # the *, · or / before it
    token: Token  # its first
    node: Node
    is_sum: bool = False

    @property
    def divides(self) -> bool:
        return self.sign is not None and self.sign.text == "/"


def read_product(parser: "Parser", until: str) -> Node:
    return _multiplied(parser, _items(parser, until))


def _items(parser: "Parser", until: str) -> list[Item]:
    """The factors of a product. A prefix such as Σ has taken those that belong to it."""
    items: list[Item] = []
    sign = None
    while True:
        token, is_negative = parser.next, False
        while minus := parser.take("-", "+"):
            is_negative ^= minus.text == "-"
        first = parser.factor()
        if isinstance(first, Prefix):
            (node, rest), is_sum = _prefixed(parser, token, first, until), first.kind == "sum"
        else:
            node, rest, is_sum = first, [], False
        node = parser.at(token, build, Op.NEG, node) if is_negative else node
        items += [Item(sign, token, node, is_sum), *rest]
        if parser.next.text == until != "":
            return items
        if not (sign := parser.take("*", "·", "/")) and not _goes_on(parser, token):
            return items
        if sign and sign.text == "/" and _is_count_less_one(parser):
            raise FormulaError(tr("Put brackets round the divisor."), parser.next.at)


def _is_count_less_one(parser: "Parser") -> bool:
    """The n-1 of 1/n-1, which is typed for 1/(n − 1)."""
    count, minus, number, after = map(parser.peek, range(4))
    is_tight = minus.joined and number.joined and not (after.joined and after.kind == "name")
    return is_tight and count.text in ("m", "n", "N") and minus.text + number.text in ("-1", "-2")


def _prefixed(
    parser: "Parser", token: Token, prefix: Prefix, until: str
) -> tuple[Node, list[Item]]:
    if prefix.kind == "derivative" and _takes_all_terms(parser):
        return parser.at(token, prefix.make, parser.expression()), []
    in_sum = parser.inside_sum(prefix.bound) if prefix.kind == "sum" else nullcontext()
    with parser.deeper(), in_sum:
        items = _items(parser, until)
    return parser.at(token, _applied, parser, prefix, items)


def _goes_on(parser: "Parser", last: Token) -> bool:
    """Whether another factor follows, with no sign before it."""
    token = parser.next
    is_zero = token.text == "0" and (not token.joined or parser.peek(-1).text == "ᵀ")  # as in Xᵀ 0
    if token.kind == "number" and last.text != "⅟" and not is_zero:
        raise FormulaError(tr("Put * or ^ before this number, or write it at the front."), token.at)
    opens_bar = token.text in BARS and token.text != parser.bar
    follows = token.kind in ("name", "word", "number") or token.text in OPENERS or opens_bar
    if follows and _meets_a_tag(parser):
        raise FormulaError(
            tr("A lone number in brackets may be a line's number. Leave it out, or write the *."),
            token.at,
        )
    return follows


def _meets_a_tag(parser: "Parser") -> bool:
    """Whether a space parts the formula from a (2) or a (3.5) at either end of the text."""
    ends = parser.ahead(4)[::2] == ("(", ")") and parser.peek(3).kind == "end"
    begins = parser.place == 3 and parser.peek(-3).text == "("
    inside = parser.peek(1 if ends else -2)
    return (ends or begins) and inside.kind == "number" and not parser.next.joined


def _takes_all_terms(parser: "Parser") -> bool:
    """d/dw f + g is (df/dw) + g, but some leave the brackets round f + g out."""
    end = parser.find(parser.place, "=", ",", ";", "⇒")
    terms = parser.tokens[parser.find(parser.place + 1, "+", "-") : end]
    if not terms or parser.next.text in CLOSING or any(t.text in (*DEES, "∇") for t in terms):
        return False
    return parser.either("terms", remote=True)


def _applied(parser: "Parser", prefix: Prefix, items: list[Item]) -> tuple[Node, list[Item]]:
    """The prefix with the factors that it takes, and those that are left."""
    stops = (k for k, item in enumerate(items) if k and (item.divides or item.is_sum))
    end = next(stops, len(items))
    if prefix.kind == "sum":
        free = free_in(item.node for item in items[:end]) or free_in(item.node for item in items)
        name = prefix.bound or parser.index_among(free)
        end = max([end, *(k + 1 for k, item in enumerate(items) if name in item.node.free)])
        return prefix.make(_multiplied(parser, items[:end]), name), items[end:]
    first = items[0].node
    if prefix.kind == "function" and end > 1:
        end = end if parser.either("function") else 1
    elif prefix.kind == "derivative":
        end = len(items)
        if end > 1 and first.op == Op.GROUP and not items[1].divides:
            end = 1 if parser.either("derivative") else end
    return prefix.make(_multiplied(parser, items[:end])), items[end:]


def _multiplied(parser: "Parser", items: list[Item]) -> Node:
    node, place = items[0].node, 1
    while place < len(items):
        item, place = items[place], place + 1
        token = item.sign or item.token
        if item.divides:
            end = place + _under_the_slash(parser, items[place - 2].node, items[place:])
            if item.node.shape[0] == ONE != item.node.shape[1]:  # xᵀy/xᵀx: as far as the column
                columns = (k for k in range(place, len(items)) if items[k].node.shape[0] != ONE)
                end = next((k + 1 for k in columns if items[k].node.shape[1] == ONE), end)
            divisor = _multiplied(parser, items[place - 1 : end])
            node = parser.at(token, build, Op.DIV, node, divisor)
            place = end
        elif token.text == "·" and node.shape != SCALAR:
            node = parser.at(token, dot, node, item.node)
        else:
            node = parser.at(token, build, Op.MUL, node, item.node)
    return node


def _under_the_slash(parser: "Parser", top: Node, rest: list[Item]) -> int:
    """How many more factors join the divisor. `1/2m` is (1/2)m, but `w/2m` may well be w/(2m)."""
    whole = next((k for k, i in enumerate(rest) if i.sign or i.node.shape != SCALAR), len(rest))
    is_fraction, run = constant(top) is not None, 0
    for item in rest[:whole]:
        is_large = item.is_sum or item.node.op == Op.SUM or item.token.text in ("(", "[")
        if not item.token.joined or (is_large and (run or is_fraction)):
            break
        run += 1
    if not whole:
        return 0
    note = tr("Only the first factor after a slash was taken for the divisor.")
    is_tight = bool(run) and not is_fraction
    options = [
        Option(0, 0, note if run else ""),
        Option(1, remote=not is_tight),
        Option(2, remote=True),
    ]
    return (0, run, whole)[parser.pick(("slash", is_tight), options)]
