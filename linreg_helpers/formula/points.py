"""A derivative at a point, such as ∂E/∂w(1, 1)."""

import sympy

from .as_latex import latex
from .as_sympy import to_sympy
from .from_sympy import from_sympy
from .operation_table import Op
from .shapes import require_same
from .tree import Node, build, parts_in, substitute


def at_point(written: Node, point: dict[Node, Node]) -> Node:
    """It is shown as it was written, and means the derivative with the values put in."""
    for variable, value in point.items():
        require_same(variable.shape, value.shape)
    meaning = substitute(_worked_out(written), point)
    return build(Op.NAMED, meaning, *point.values(), value=(latex(written), False))


def _worked_out(node: Node) -> Node:
    if not parts_in([node], Op.DIFF):
        return node
    node = node.with_args(*map(_worked_out, node.args))
    if node.op != Op.DIFF:
        return node
    found = to_sympy(node)
    return from_sympy(found.doit(deep=False) if isinstance(found, sympy.Derivative) else found)
