"""The tree of a step's line, whether it was typed or SymPy computed it."""

from typing import Any

import sympy

from ..formula import Formula, Names, Node, Op, StepError, Undecided, build, read, to_sympy
from ..language import tr
from ..private_names import brackets_kept
from .likeness import outline
from .moves.algebra import exact


def read_line(line: Formula, names: Names, *before: Node) -> Node:
    """Letters keep their roles from the lines `before`, and SymPy's terms their order."""
    try:
        tree = read(line, names, after=before)
    except Undecided as obstacle:
        raise StepError(tr("This line is not proved. {obstacle}", obstacle=obstacle)) from None
    if isinstance(line, str) or not before:
        return tree
    earlier = [part.args for part in before[-1].walk() if part.op == Op.ADD]

    def as_before(node: Node) -> Node:
        if node.op == Op.NAMED:
            return node
        node = node.with_args(*map(as_before, node.args))
        return _in_order(node, earlier) if node.op == Op.ADD else node

    return as_before(tree)


def _in_order(total: Node, earlier: list[tuple[Node, ...]]) -> Node:
    """In the order of an earlier bracket that has the same terms, or all but one of them."""
    for old in (terms for terms in earlier if len(terms) == len(total.args)):
        places = [outline(term) for term in old]
        kept = {outline(term) for term in total.args} & set(places)
        new = [term for term in total.args if outline(term) not in kept]
        if len(kept) + len(new) == len(old) and (not new or len(new) == 1 < len(kept)):
            pairs = zip(old, places, strict=True)
            return total.with_args(*(term if like in kept else new[0] for term, like in pairs))
    return total


def held_in(line: Formula) -> tuple[Any, Any]:
    """The left and right side of a line, where they are SymPy objects. One side is both."""
    sides = line.args if isinstance(line, sympy.Eq) else line
    left, right = sides if isinstance(sides, tuple) else (line, line)
    kinds = sympy.Basic | sympy.MatrixBase
    left, right = (exact(side) if isinstance(side, kinds) else None for side in (left, right))
    return left, right


def with_brackets(node: Node) -> sympy.Basic:
    """The SymPy object in which 2 (a + b) is not multiplied out."""
    with brackets_kept():
        return to_sympy(node)


def left_of(line: Node) -> Node:
    return line.args[0] if line.op == Op.EQUATION else line


def right_of(line: Node) -> Node:
    return line.args[1] if line.op == Op.EQUATION else line


def derivative_of(function: Node, variable: Node) -> Node:
    """∂E/∂w, without the (w, b) that E was defined with."""
    if function.op == Op.NAMED and all(part.op == Op.SYMBOL for part in function.args[1:]):
        function = function.with_args(function.args[0])
    return build(Op.DIFF, function, variable)
