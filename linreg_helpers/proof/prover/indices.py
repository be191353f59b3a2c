"""Turns written indices and limits into a polynomial's."""

from collections import Counter

from ...formula.faults import Undecided, beyond
from ...formula.operation_table import Op
from ...formula.shapes import ONE, Side
from ...formula.tree import Node, size
from ...language import tr
from .clusters import Index, Kind, whole
from .matrices import NO_INDEX, ONLY, Place

Scope = dict[str, tuple[Index, int]]  # a written index is a polynomial's index plus an offset


class Indices:
    """The free indices of one claim, or of one hypothesis, where they stand for every value."""

    def __init__(self, sizes: dict[str, int], for_every: bool = False) -> None:
        self.sizes = sizes
        self.kind = Kind.EVERY if for_every else Kind.FIXED
        self.free: Scope = {}

    def linear(self, node: Node) -> tuple[int, Node | None]:
        """A limit or subscript as a whole number plus at most one size or index."""
        counts = self.counts(node)
        offset, letters = counts.pop(None, 0), [letter for letter in counts if counts[letter]]
        if len(letters) > 1 or any(counts[letter] != 1 for letter in letters):
            raise beyond()
        return offset, next(iter(letters), None)

    def counts(self, node: Node) -> Counter[Node | None]:
        """How often each letter is added. None counts the ones."""
        total: Counter[Node | None] = Counter()
        if node.op == Op.NUMBER and node.value.denominator == 1:
            total[None] = int(node.value)
        elif node.op == Op.SIZE and node.value in self.sizes:
            total[None] = self.sizes[node.value]
        elif node.op in (Op.SIZE, Op.INDEX):
            total.update([size("d"), None] if node == size("n") else [node])
        elif node.op in (Op.ADD, Op.GROUP, Op.NEG):
            for arg in node.args:
                (total.subtract if node.op == Op.NEG else total.update)(self.counts(arg))
        else:
            raise beyond()
        return total

    def named(self, name: str, length: str, offset: int, scope: Scope) -> tuple[Index, int]:
        """A free index runs over the first side that it is used on."""
        new = Index(length, self.kind, name), offset
        return scope.get(name) or self.free.setdefault(name, new)

    def place(self, node: Node, side: Side, scope: Scope) -> Place:
        offset, letter = self.linear(node)
        index = NO_INDEX
        if letter and letter.op == Op.INDEX:
            index, shift = self.named(letter.value, side[0], -offset, scope)
            offset += shift
        elif side == ("d", "1") and (letter, offset) == (size("d"), 1):
            return 1, NO_INDEX
        elif letter:
            raise beyond()
        is_fixed, is_open = index == NO_INDEX, index.kind == Kind.OPEN
        if is_fixed and set(side) == {"1"} and 1 <= offset <= len(side):
            return offset - 1, NO_INDEX
        is_one_block = len(side) == 1 and side != ONE
        if is_fixed and is_one_block and 1 <= offset <= self.sizes.get(side[0], offset):
            return 0, whole(offset)
        if index.size == side[0] != "1" and offset == 0 and (len(side) == 1 or is_open):
            return 0, index
        if (is_open and side == (index.size,)) or (is_fixed and offset < 1):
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
