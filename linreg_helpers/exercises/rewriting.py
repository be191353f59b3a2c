"""Takes trees apart into terms and factors, and applies a rule to their parts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..formula import (
    COURSE,
    SCALAR,
    FormulaError,
    LimitError,
    Names,
    Node,
    Op,
    build,
    constant,
    number,
    product_of,
)
from ..language import tr

Rule = Callable[[Node], Iterator[Node]]  # what a node may be turned into
N_BY_N = (("n",), ("n",))
MAX_MONOMIALS = 24


def factors(node: Node) -> list[Node]:
    """In order. A minus sign is a factor −1, and a small power of a number is written out."""
    node = node.bare
    if node.op == Op.MUL:
        return factors(node.args[0]) + factors(node.args[1])
    if node.op == Op.NEG:
        return [number(-1), *factors(node.args[0])]
    if node.op == Op.POW and node.shape == SCALAR and constant(node.args[1]) in (2, 3, 4):
        return factors(node.args[0]) * int(constant(node.args[1]) or 1)
    return [node]


def terms(node: Node) -> list[Node]:
    """Each with its own sign and transpose."""
    node = node.bare
    if node.op == Op.ADD:
        return [term for arg in node.args for term in terms(arg)]
    if node.op in (Op.NEG, Op.TRANSPOSE):
        return [node.with_args(term) for term in terms(node.args[0])]
    return [node]


def total(parts: Sequence[Node]) -> Node:
    return build(Op.ADD, *parts) if parts[1:] else parts[0]


def with_arg(node: Node, place: int, new: Node) -> Node:
    return node.with_args(*node.args[:place], new, *node.args[place + 1 :])


def with_body(summed: Node, body: Node) -> Node:
    return with_arg(summed, 0, body)


def is_mean(node: Node) -> bool:
    return node.op == Op.NAMED and node.value[0] in ("x_bar", "y_bar")


def means_as_letters(node: Node) -> Node:
    """With x̄ and ȳ as numbers of which nothing is known, so that Σ(xᵢ − x̄) is no longer 0."""
    if is_mean(node):
        return Node(Op.SYMBOL, value=f"any_{node.value[0]}")
    return node.with_args(*map(means_as_letters, node.args))


def _formula_places(node: Node) -> range:
    """The arguments that hold mathematics, and not an index, a limit or an exponent."""
    if node.op in (Op.ENTRY, Op.ROW):
        return range(0)
    return range(1 if node.op in (Op.NAMED, Op.SUM, Op.DIFF, Op.POW) else len(node.args))


def at_one_place(node: Node, rule: Rule) -> Iterator[Node]:
    """Every well-formed tree that one use of the rule gives."""
    with suppress(FormulaError):
        yield from rule(node)
    for place in _formula_places(node):
        for new in at_one_place(node.args[place], rule):
            with suppress(FormulaError):
                yield with_arg(node, place, new)


def at_every_place(node: Node, rule: Rule) -> Node:
    """The rule used on each outermost part that it fits."""
    with suppress(FormulaError):
        if new := next(rule(node), None):
            return new
    changed = [at_every_place(node.args[place], rule) for place in _formula_places(node)]
    return node.with_args(*changed, *node.args[len(changed) :])


def multiplied_out(node: Node) -> Node:
    """The same formula with its brackets multiplied out and a sum for each term."""
    if node.op in (Op.EQUATION, Op.DIV):
        return node.with_args(*map(multiplied_out, node.args))
    return total([product_of(*monomial) for monomial in _monomials(node)])


def _monomials(node: Node) -> list[list[Node]]:
    node = node.bare
    if node.op == Op.SUM:
        return [[with_body(node, product_of(*inner))] for inner in _monomials(node.args[0])]
    if node.op == Op.ADD:
        return [monomial for arg in node.args for monomial in _monomials(arg)]
    if node.op == Op.TRANSPOSE:
        return [
            [part if part.shape == SCALAR else node.with_args(part) for part in reversed(monomial)]
            for monomial in _monomials(node.args[0])
        ]
    if node == number(-1) or (parts := factors(node)) == [node]:
        return [[multiplied_out(node) if node.op == Op.DIV else node]]
    found: list[list[Node]] = [[]]
    for choices in map(_monomials, parts):
        if len(found) * len(choices) > MAX_MONOMIALS:
            raise LimitError(tr("This formula is too large to check. Split it into smaller steps."))
        found = [left + right for left in found for right in choices]
    return found


def all_square(node: Node) -> Node:
    """The formula with every matrix and vector n × n, so that any product or inverse exists."""
    if node.op in (Op.ENTRY, Op.ROW):
        return node
    if not node.args:
        return node if node.shape == SCALAR else replace(node, shape=N_BY_N)
    return node.with_args(*map(all_square, node.args))


def square_names(names: Names) -> Names:
    """The names under which text is read as `all_square` would make it."""
    known = COURSE | names
    return known | {
        name: all_square(meaning)
        for name, meaning in known.items()
        if isinstance(meaning, Node) and not meaning.args and name not in ("x", "y")
    }


def written_out(node: Node) -> Node:
    """With each name replaced by its definition. The means x̄ and ȳ stay."""
    if node.op == Op.NAMED:
        return node if is_mean(node) else written_out(node.args[0])
    return node.with_args(*map(written_out, node.args))
