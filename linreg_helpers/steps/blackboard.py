"""A line with the blackboard's three points put in, and its sums written out."""

import sympy

from ..data import blackboard
from ..formula import (
    SCALAR,
    FormulaError,
    Node,
    Op,
    Undecided,
    build,
    constant,
    index,
    latex,
    read,
    substitute,
    to_sympy,
)
from ..symbols import b, b_star, w, w_star
from .lines import left_of, right_of
from .moves.algebra import expanded

XS, YS = (sympy.Matrix([*map(int, column.flat)]) for column in (blackboard().X, blackboard().y))
SIZES = {"m": len(XS), "d": 1, "n": 2}
MOMENTS = (Op.EXPECT, Op.VAR, Op.COV)  # one set of numbers says nothing about these
VALUES = {
    "x": XS,
    "y": YS,
    "X": XS.row_join(sympy.ones(len(XS), 1)),
    "w_hat": sympy.Matrix([w, b]),
    "w_hat_star": sympy.Matrix([w_star, b_star]),
}


class NoNumbers(Exception):
    """The line holds something for which the blackboard has no value."""


def with_numbers(line: Node) -> list[str]:
    """The line in LaTeX, cut before each equals sign and then worked out; or else nothing."""
    left, right = left_of(line), right_of(line)
    if not any(part.op == Op.SYMBOL and part.value in ("x", "y", "X") for part in line.walk()):
        return []
    try:
        is_label = left.op in (Op.NAMED, *MOMENTS) or (
            left.op == Op.DIFF and left.args[0].op != Op.SUM
        )
        sides = [left if is_label else _put_in(left), _put_in(right)]
        worked = [side if side is left else _worked_out(side) for side in sides]
    except (NoNumbers, FormulaError, Undecided):
        return []
    if sides == [left, right]:
        return []
    (first, second), (short_first, short_second) = map(latex, sides), map(latex, worked)
    parts = [first, f"= {second}"] if line.op == Op.EQUATION else [second]
    if short_first != first and line.op == Op.EQUATION:
        return [*parts, rf"\quad \rightarrow \quad {short_first} = {short_second}"]
    return parts if short_second == second else [*parts, f"= {short_second}"]


def _put_in(node: Node) -> Node:
    if node.op in MOMENTS or not {*node.shape[0], *node.shape[1]} <= {"1", *SIZES}:
        raise NoNumbers
    match node.op:
        case Op.SUM:
            first, last = (constant(_put_in(limit)) for limit in node.args[1:])
            if first is None or last is None:
                raise NoNumbers
            counter, places = index(node.value), range(int(first), int(last) + 1)
            parts = [_put_in(substitute(node.args[0], {counter: read(k)})) for k in places]
            return build(Op.ADD, *parts) if parts[1:] else parts[0]
        case Op.SIZE if node.value in SIZES:
            return read(SIZES[node.value])
        case Op.SYMBOL if node.shape == SCALAR:
            return node
        case Op.SYMBOL if node.value in VALUES:
            return read(VALUES[node.value])
        case Op.ENTRY | Op.ROW:
            return _picked(node)
        case Op.PSEUDOINVERSE:
            return read(sympy.Matrix(to_sympy(_put_in(node.args[0])).doit()).pinv())
        case Op.NAMED:
            meaning = _put_in(node.args[0])
            _, has_subscripts = node.value
            return meaning if node.args[1:] and not has_subscripts else _worked_out(meaning)
        case Op.IDENTITY | Op.ZERO | Op.ONES:
            lengths = {size: SIZES.get(str(size)) for size in to_sympy(node).free_symbols}
            return read(to_sympy(node).subs(lengths).as_explicit())
        case Op.SYMBOL | Op.SIZE | Op.INDEX:
            raise NoNumbers
    return node.with_args(*map(_put_in, node.args))


def _picked(node: Node) -> Node:
    """An entry or a row, counted from 1."""
    table, *places = (to_sympy(_put_in(part)).doit() for part in node.args)
    if not all(1 <= place <= max(table.shape) for place in places):
        raise NoNumbers
    if node.op == Op.ROW:
        return read(table[places[0] - 1, :].T)
    return read(table[places[0] - 1, places[1] - 1] if places[1:] else table[places[0] - 1])


def _worked_out(node: Node) -> Node:
    """Multiplied out, unless that gives more terms than the eye takes in."""
    value = expanded(to_sympy(node).doit())
    return node if value.is_Add and len(value.args) > 3 else read(value)
