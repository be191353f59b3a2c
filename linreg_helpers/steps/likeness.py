"""Whether two lines are the same as they are written. Whether they are equal is for the checker."""

from collections.abc import Iterable
from functools import lru_cache

import sympy as sp

from ..formula import SCALAR, Node, Op

MEANS = ("x_bar", "y_bar")


def same_line(line: Node, other: Node) -> bool:
    """Whether they differ only in order, in needless brackets, or in the letter of a sum's index.

    Terms may come in any order, and so may factors that are numbers. a/b · c is the same as ac/b.
    """
    return outline(line) == outline(other)


def restates(line: Node, other: Node) -> bool:
    """Whether they are the same line once their names are written out and their numbers tidied.

    So 2(a − b) restates −2b + 2a + 0, and an equation may be read in either direction.
    """
    return _tidied(line) == _tidied(other)


@lru_cache(maxsize=4096)
def _tidied(node: Node) -> sp.Expr:
    """SymPy multiplies the factors. Like terms stay apart, and all else becomes one symbol."""
    if node.op == Op.NAMED and node.value[0] not in MEANS:
        return _tidied(node.args[0])
    parts = [_tidied(arg) for arg in node.args]
    match node.op:
        case Op.NUMBER | Op.ZERO:
            return sp.Rational(node.value or 0)
        case Op.GROUP:
            return parts[0]
        case Op.ADD:
            return _sum(term for part in parts for term in sp.Add.make_args(part))
        case Op.NEG:
            return _times(sp.S.NegativeOne, parts[0])
        case Op.MUL:
            return _times(*parts)
        case Op.DIV:
            return _times(parts[0], parts[1] ** -1)
        case Op.POW if node.shape == SCALAR:
            return parts[0] ** parts[1]
        case Op.TRANSPOSE if node.args[0].bare.op == Op.TRANSPOSE:
            return _tidied(node.args[0].bare.args[0])
        case Op.EQUATION:
            parts.sort(key=str)
    name = None if node.op in (Op.SUM, Op.INDEX) else node.value
    return sp.Symbol(f"{node.op} {name} {parts}", commutative=node.shape == SCALAR)


def _sum(terms: Iterable[sp.Expr]) -> sp.Expr:
    return sp.Add(*sorted((term for term in terms if term != 0), key=str), evaluate=False)


def _times(left: sp.Expr, right: sp.Expr) -> sp.Expr:
    """A number goes into a bracket, whether or not SymPy is keeping brackets just now."""
    if left.is_Rational or right.is_Rational:
        return _sum(p * q for p in sp.Add.make_args(left) for q in sp.Add.make_args(right))
    return left * right


def outline(node: Node, indices: tuple[str, ...] = ()) -> str:
    """A text that two lines share if they are the same. `indices` are those of the sums outside."""
    node = node.bare
    match node.op:
        case Op.ADD:
            return f"+({' '.join(sorted(outline(term, indices) for term in _terms(node)))})"
        case Op.MUL | Op.DIV | Op.NEG | Op.NUMBER:
            return _Product(node, indices).outline()
        case Op.ZERO:
            return "0"
        case Op.INDEX if node.value in indices:
            return f"index({indices[::-1].index(node.value)})"
        case Op.SUM | Op.PRODUCT:
            body, *limits = node.args
            parts = [outline(body, (*indices, node.value)), *(outline(x, indices) for x in limits)]
            return f"{node.op}({' '.join(parts)})"
    return f"{node.op}:{node.value}({' '.join(outline(part, indices) for part in node.args)})"


def _terms(node: Node) -> list[Node]:
    if node.bare.op != Op.ADD:
        return [node]
    return [term for part in node.bare.args for term in _terms(part)]


class _Product:
    """A product as its signs, its numerator, its denominator, and its matrices in their order."""

    def __init__(self, node: Node, indices: tuple[str, ...]) -> None:
        self.indices, self.signs = indices, ""
        self.numerator: list[str] = []
        self.denominator: list[str] = []
        self.matrices: list[str] = []
        self.take(node)

    def take(self, factor: Node) -> None:
        node = factor.bare
        if node.op == Op.MUL:
            self.take(node.args[0])
            self.take(node.args[1])
        elif node.op == Op.DIV:
            self.take(node.args[0])
            self.denominator.append(outline(node.args[1], self.indices))
        elif factor.op == Op.NEG:  # but the sign of a factor (−xᵢ) stays in its bracket
            self.signs += "-"
            self.take(node.args[0])
        elif node.op == Op.NUMBER:
            self.numerator.append(str(node.value.numerator))
            self.denominator.append(str(node.value.denominator))
        else:
            kind = self.numerator if node.shape == SCALAR else self.matrices
            kind.append(outline(node, self.indices))

    def outline(self) -> str:
        factors = [*sorted(part for part in self.numerator if part != "1"), *self.matrices] or ["1"]
        divisors = sorted(part for part in self.denominator if part != "1")
        if len(factors) == 1 and not (self.signs or divisors):
            return factors[0]
        return f"*({self.signs} {' '.join(factors)} / {' '.join(divisors)})"
