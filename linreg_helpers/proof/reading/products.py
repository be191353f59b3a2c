"""How far a Σ, a derivative or a slash reaches in a product that has no brackets."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ...language import tr
from ..expression.operations import Op
from ..expression.shapes import SCALAR
from ..expression.tree import Node, build, constant
from .functions import dot
from .options import Option
from .scanner import Token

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


def applied(parser: "Parser", prefix: Prefix, items: list[Item]) -> tuple[Node, list[Item]]:
    """The prefix with the factors that it takes, and those that are left."""
    end = next(
        (k for k, item in enumerate(items) if k and (item.divides or item.is_sum)), len(items)
    )
    if prefix.kind == "sum":
        free = _free(items[:end]) or _free(items)
        name = prefix.bound or parser.index_among(free)
        end = max([end, *(k + 1 for k, item in enumerate(items) if name in item.node.free)])
        return prefix.make(multiplied(parser, items[:end]), name), items[end:]
    first = items[0].node
    if prefix.kind == "function" and end > 1:
        end = end if parser.pick("function", [Option(False), Option(True)]) else 1
    elif prefix.kind == "derivative":
        end = len(items)
        if end > 1 and first.op == Op.GROUP and not items[1].divides:
            end = 1 if parser.pick("derivative", [Option(False), Option(True)]) else end
    return prefix.make(multiplied(parser, items[:end])), items[end:]


def _free(items: list[Item]) -> frozenset[str]:
    return frozenset().union(*(item.node.free for item in items))


def multiplied(parser: "Parser", items: list[Item]) -> Node:
    node, place = items[0].node, 1
    while place < len(items):
        item, place = items[place], place + 1
        token = item.sign or item.token
        if item.divides:
            end = place + _under_the_slash(parser, items[place - 2].node, items[place:])
            node = parser.at(token, build, Op.DIV, node, multiplied(parser, items[place - 1 : end]))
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
