"""Tells a real step from a trivial rewrite. The checker cannot: it proves any leap."""

from collections import Counter

import sympy

from ..formula import SCALAR, Node, Op, build
from .rewriting import factors, is_mean


def as_written(node: Node) -> Node:
    """The tree without its brackets and names, by which a copy of a line is known."""
    node = node.meaning
    return node.with_args(*map(as_written, node.args))


def restates(line: Node, other: Node) -> bool:
    """Whether they differ only in names, brackets, order, indices, a + 0 or a factor of 1."""
    return _outline(_unfolded(line)) == _outline(_unfolded(other))


def is_a_step(line: Node, start: Node, goal: Node) -> bool:
    """Whether a line on the way from `start` to `goal` is more than a disguise of either.

    Where the two are only one move apart there is little else to write, so less is asked.
    """
    if restates(line, goal):
        return False
    here, first, last = (_outline(_unfolded(each), collect=True) for each in (line, start, goal))
    multiplies_out = _normal(first.expand()) == _normal(last.expand())
    cancels = Counter(sympy.Mul.make_args(last)) < Counter(sympy.Mul.make_args(first))
    if multiplies_out or cancels:
        return _normal(_outline(line, collect=True)) != _normal(_outline(start, collect=True))
    return _normal(here) not in (_normal(first), _normal(last))


def _unfolded(node: Node) -> Node:
    """With each name replaced by what it stands for. A mean counts as one symbol."""
    if node.op == Op.NAMED:
        return node if is_mean(node) else _unfolded(node.args[0])
    return node.with_args(*map(_unfolded, node.args))


def _normal(difference: sympy.Expr) -> sympy.Expr:
    """Without the number and the sign by which an equation may be multiplied."""
    rest = difference.as_content_primitive()[1]
    return -rest if rest.could_extract_minus_sign() else rest


def _either_way_round(parts: list[Node]) -> sympy.Expr:
    """A product that is a number, which equals its transpose."""
    turned = [part if part.shape == SCALAR else build(Op.TRANSPOSE, part) for part in parts[::-1]]
    ways = [sympy.Mul(*(_outline(part, collect=True) for part in way)) for way in (parts, turned)]
    return min(ways, key=str)


def _outline(node: Node, collect: bool = False) -> sympy.Expr:
    """The formula as SymPy tidies it. With `collect`, like terms are joined, across an = too."""
    parts = [_outline(arg, collect) for arg in node.args]
    match node.op:
        case Op.NUMBER:
            return sympy.Rational(node.value.numerator, node.value.denominator)
        case Op.ZERO:
            return sympy.S.Zero
        case Op.IDENTITY if collect:
            return sympy.S.One
        case Op.INDEX:
            return sympy.Symbol("i")
        case Op.GROUP:
            return parts[0]
        case Op.NEG:
            return -parts[0]
        case Op.DIV:
            return parts[0] / parts[1]
        case Op.MUL if collect and node.shape == SCALAR:
            return _either_way_round(factors(node))
        case Op.MUL:
            return sympy.Mul(*parts)
        case Op.POW if node.shape == SCALAR:
            return sympy.signsimp(parts[0] ** parts[1]) if collect else parts[0] ** parts[1]
        case Op.TRANSPOSE if node.args[0].bare.op == Op.TRANSPOSE:
            return _outline(node.args[0].bare.args[0], collect)
        case Op.ADD if collect:
            return sympy.Add(*parts)
        case Op.EQUATION if collect:
            return parts[0] - parts[1]
        case Op.ADD:
            terms = [term for part in parts for term in sympy.Add.make_args(part) if term != 0]
            return sympy.Add(*sorted(terms, key=str), evaluate=False)
    written = sorted(parts, key=str) if node.op == Op.EQUATION else parts
    name = None if node.op == Op.SUM else node.value
    return sympy.Symbol(f"{node.op} {name} {written}", commutative=node.shape == SCALAR)
