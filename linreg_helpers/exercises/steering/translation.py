"""Takes a student's line to SymPy for a move, and brings the result back in their own letters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import sympy as sp

from ...formula import SCALAR, Node, Op, equation, index, substitute
from ...formula.variables import column
from ...steps.lines import read_line
from ...symbols import m
from ..rewriting import is_mean
from .matrices import as_matrix, holds_matrices, with_matrices

LEAVES = (Op.SYMBOL, Op.SIZE)


class Translation:
    """The moves know the course's letters: m for the count and i for the index.

    `lines` begins with the problem. The later lines say how the student writes each letter.
    """

    def __init__(self, lines: Sequence[Node], unknowns: Sequence[Node] = ()) -> None:
        self._spellings = dict(pair for line in lines for pair in _spellings(line))
        self.has_matrices = holds_matrices(lines[0])
        self._unknowns = unknowns if self.has_matrices else ()
        self.sympy = cache(self._sympy)

    def _sympy(self, tree: Node) -> sp.Basic:
        if tree.op != Op.EQUATION:
            return with_matrices(_plain(_reindexed(tree)), self._unknowns)
        sides = [self.sympy(side) for side in tree.args]
        if any(side.is_Matrix for side in sides):
            sides = [*map(as_matrix, sides)]
        return sp.Eq(*sides, evaluate=False)

    def tree(self, expr: sp.Basic, before: Node) -> Node:
        """Terms keep the order that they have in the line `before`."""
        if isinstance(expr, sp.Eq):
            return equation(*(self.tree(side, before) for side in expr.args))
        return self._respelled(_reindexed(read_line(expr, {}, _reindexed(before))))

    def after(self, move: Callable[[sp.Basic], sp.Basic], tree: Node) -> Node:
        """The tree itself if the move changes nothing."""
        moved = move(before := self.sympy(tree))
        return tree if moved == before else self.tree(moved, tree)

    def _respelled(self, node: Node, is_indexed: bool = False) -> Node:
        if node.op in LEAVES:
            return self._spellings.get((node, is_indexed), node)
        if node.op == Op.MUL:  # a number among 1 × 1 matrices was multiplied by the 1 × 1 identity
            kept = [arg for arg in node.args if (arg.op, arg.shape) != (Op.IDENTITY, SCALAR)]
            if len(kept) == 1:
                return self._respelled(kept[0])
        return node.with_args(*(self._respelled(arg, node.op == Op.ENTRY) for arg in node.args))


def _plain(node: Node) -> Node:
    if node.op in LEAVES:
        return replace(node, label="", source=None)
    if node.op == Op.ENTRY and node.args[0] == column(
        "w"
    ):  # w[i] alone would be a feature's weight
        weights = sp.IndexedBase(
            "w", (m,), real=True, positive="positive" in node.args[0].facts or None
        )
        return node.with_args(replace(node.args[0], source=weights), *node.args[1:])
    return node.with_args(*map(_plain, node.args))


def _spellings(tree: Node) -> Iterator[tuple[tuple[Node, bool], Node]]:
    """Each letter as it is written. A column may be Y as a whole, and y where it has an index."""
    for arg in () if is_mean(tree) else tree.args:
        if arg.op in LEAVES:
            yield (arg, tree.op == Op.ENTRY), arg
        yield from _spellings(arg)


def _reindexed(node: Node, taken: frozenset[str] = frozenset()) -> Node:
    """With i as the index of each outermost sum, and another letter for a sum inside it."""
    if is_mean(node):
        return node
    if node.op != Op.SUM:
        return node.with_args(*(_reindexed(arg, taken) for arg in node.args))
    body, *limits = node.args
    name = next(name for name in "ijklpq" if name not in taken | node.free)
    body = substitute(body, {index(node.value): index(name)}) if name != node.value else body
    return replace(node, value=name).with_args(_reindexed(body, taken | {name}), *limits)
