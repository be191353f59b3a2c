"""Turns written indices and limits into a polynomial's."""

from collections import Counter

from ...formula.faults import Undecided, beyond
from ...formula.operation_table import Op
from ...formula.shapes import ONE, Side
from ...formula.tree import Node
from ...language import tr
from .clusters import size_of
from .matrices import ONLY, Place

Scope = dict[str, tuple[str, int]]  # a written index is a polynomial's index plus an offset


class Indices:
    """The free indices of one claim, or of one hypothesis, where they stand for every value."""

    def __init__(self, sizes: dict[str, int], for_every: bool = False) -> None:
        self.sizes = sizes
        self.mark = "?" if for_every else ""
        self.free: Scope = {}

    def linear(self, node: Node) -> tuple[int, str]:
        """A limit or subscript as a whole number plus at most one size or index."""
        counts = self.counts(node)
        offset, names = counts.pop("", 0), [name for name in counts if counts[name]]
        if len(names) > 1 or any(counts[name] != 1 for name in names):
            raise beyond()
        return offset, "".join(names)

    def counts(self, node: Node) -> Counter[str]:
        total: Counter[str] = Counter()
        if node.op == Op.NUMBER and node.value.denominator == 1:
            total[""] = int(node.value)
        elif node.op == Op.SIZE and node.value in self.sizes:
            total[""] = self.sizes[node.value]
        elif node.op == Op.SIZE:
            total.update(["d", ""] if node.value == "n" else [node.value])
        elif node.op == Op.INDEX:
            total[":" + node.value] = 1
        elif node.op in (Op.ADD, Op.GROUP, Op.NEG):
            for arg in node.args:
                (total.subtract if node.op == Op.NEG else total.update)(self.counts(arg))
        else:
            raise beyond()
        return total

    def named(self, name: str, size: str, offset: int, scope: Scope) -> tuple[str, int]:
        """A free index runs over the first side that it is used on."""
        return scope.get(name) or self.free.setdefault(name, (f"{size}:{self.mark}{name}", offset))

    def place(self, node: Node, side: Side, scope: Scope) -> Place:
        offset, written = self.linear(node)
        name = "0"
        if written.startswith(":"):
            name, shift = self.named(written[1:], side[0], -offset, scope)
            offset += shift
        elif side == ("d", "1") and (written, offset) == ("d", 1):
            return 1, ""
        elif written:
            raise beyond()
        if name == "0" and set(side) == {"1"} and 1 <= offset <= len(side):
            return offset - 1, ""
        is_whole = len(side) == 1 and side != ONE
        if name == "0" and is_whole and 1 <= offset <= self.sizes.get(side[0], offset):
            return 0, str(offset)
        if size_of(name) == side[0] != "1" and offset == 0 and (len(side) == 1 or "!" in name):
            return 0, name
        runs_over_side = "!" in name and side == (size_of(name),)
        if runs_over_side or (name == "0" and offset < 1):
            raise Undecided(
                tr(
                    "An index goes past the first or the last entry. x[i], y[i] and subscripts "
                    "count from 1. The entries X[i, j] of a matrix count from 0, as in SymPy."
                )
            )
        raise beyond()

    def chosen(self, entry: Node, scope: Scope) -> tuple[Place, Place]:
        (rows, columns), written = entry.args[0].shape, entry.args[1:]
        if len(written) == 2:
            return self.place(written[0], rows, scope), self.place(written[1], columns, scope)
        if columns == ONE:
            return self.place(written[0], rows, scope), ONLY
        return ONLY, self.place(written[0], columns, scope)
