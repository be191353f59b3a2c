"""The order in which a teacher writes the terms and factors that SymPy holds in its own."""

from .operations import Op
from .tree import Node

FACTOR_ORDER = ("m", "n", "d", "eta", "lambda", "mu", "u", "w", "w_star", "b", "b_star")
KINDS = (Op.NUMBER, Op.PI, Op.SIZE, Op.SYMBOL, Op.NAMED, Op.ENTRY, Op.ADD)


def ordered_terms(terms: list[Node]) -> list[Node]:
    """Added terms before subtracted ones; y, then w, then b; plain numbers last."""

    def key(node: Node) -> tuple[bool, int, bool]:
        names = {part.value for part in node.walk() if part.op == Op.SYMBOL}
        rank = 2 if names & {"b", "b_star"} else 1 if names & {"w", "w_star", "w_hat"} else 0
        return node.op == Op.NEG, rank if names else 3, "lambda" in names

    return sorted(terms, key=key)


def ordered_factors(factors: list[Node]) -> list[Node]:
    """Numbers, constants, means, entries, brackets, and sums last."""

    def key(node: Node) -> tuple[int, int]:
        base = node.args[0] if node.op == Op.POW else node
        place = FACTOR_ORDER.index(base.value) if base.value in FACTOR_ORDER else len(FACTOR_ORDER)
        return KINDS.index(base.op) if base.op in KINDS else len(KINDS), place

    return sorted(factors, key=key)
