"""Whether two lines are the same as they are written. Whether they are equal is for the checker."""

from ..formula import SCALAR, Node, Op

MEANS = ("x_bar", "y_bar")


def same_line(line: Node, other: Node) -> bool:
    """Whether they differ only in order, in needless brackets, or in the letter of a sum's index.

    Terms may come in any order, and so may factors that are numbers. a/b · c is the same as ac/b.
    """
    return outline(line) == outline(other)


def restates(line: Node, other: Node) -> bool:
    """Whether they are the same line once their names are written out, read in either direction."""
    line, other = _without_names(line).bare, _without_names(other).bare
    turned = line.with_args(*reversed(line.args)) if line.op == Op.EQUATION else line
    return same_line(line, other) or same_line(turned, other)


def _without_names(node: Node) -> Node:
    if node.op == Op.NAMED:
        return node if node.value[0] in MEANS else _without_names(node.args[0])
    return node.with_args(*map(_without_names, node.args))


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
