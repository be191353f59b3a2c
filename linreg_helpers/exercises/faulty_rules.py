"""False rules of algebra that learners use. Each yields what it would make of one node."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, pairwise

from ..formula import (
    SCALAR,
    FormulaError,
    Node,
    Op,
    build,
    constant,
    number,
    product_of,
    size,
    substitute,
    symbols_in,
)
from .rewriting import factors, terms, total, with_arg, with_body

TWO = number(2)
MOST_MATRICES = 8  # in a product whose factors are swapped


def lost_minus(node: Node) -> Iterator[Node]:
    if node.op == Op.NEG:
        yield node.args[0]
    elif node.op == Op.EQUATION:
        yield with_arg(node, 1, build(Op.NEG, node.args[1]))
    elif node.op == Op.DIFF:
        yield build(Op.NEG, node)
    elif node.op == Op.ADD:
        yield build(Op.NEG, node)
        for place, term in enumerate(node.args):
            yield with_arg(node, place, build(Op.NEG, term))


def lost_term(node: Node) -> Iterator[Node]:
    if node.op == Op.ADD:
        for place in range(len(node.args)):
            yield total([*node.args[:place], *node.args[place + 1 :]])


def lost_two(node: Node) -> Iterator[Node]:
    if node.op == Op.DIFF or (node.op == Op.NUMBER and node.value and node.value % 2 == 0):
        yield build(Op.DIV, node, TWO)


def lost_m(node: Node) -> Iterator[Node]:
    if node == size("m"):
        yield number(1)
    elif node.op == Op.SUM or (node.op == Op.POW and node.args[0] == size("m")):
        yield build(Op.DIV, node, size("m"))


def _outer_derivative(node: Node, variable: Node, inner: Node) -> Node:
    """The derivative of `node`, with `inner` in place of that of each bracket under a power."""
    node = node.meaning
    varying = [place for place, arg in enumerate(node.args) if variable in arg.walk()]
    if node.op in (Op.ADD, Op.NEG):
        return node.with_args(*(_outer_derivative(arg, variable, inner) for arg in node.args))
    if (node.op in (Op.SUM, Op.DIV) and varying == [0]) or (
        node.op == Op.MUL and len(varying) == 1
    ):
        return with_arg(node, varying[0], _outer_derivative(node.args[varying[0]], variable, inner))
    if node.op == Op.POW and varying == [0] and node.args[0].meaning != variable:
        base, exponent = node.args[0], constant(node.args[1])
        if exponent is not None and base.meaning.op != Op.NORM:
            lowered = base if exponent == 2 else build(Op.POW, base, number(exponent - 1))
            return product_of(node.args[1], lowered, inner)
    return build(Op.DIFF, node, variable)


def lost_inner_derivative(node: Node) -> Iterator[Node]:
    """The derivative of (y − w x)² is 2(y − w x), with or without the inner minus sign."""
    if node.op == Op.DIFF:
        for sign in (1, -1):
            yield _outer_derivative(node.args[0], node.args[1], number(sign))


def sum_of_constant(node: Node) -> Iterator[Node]:
    """Σb = b: whatever has no index is counted once."""
    if node.op == Op.SUM:
        body = node.args[0]
        entries = [part for part in body.walk() if part.op == Op.ENTRY and node.value in part.free]
        fixed = substitute(body, dict.fromkeys(entries, number(0)))
        if node.value not in fixed.free:
            yield total([node, build(Op.NEG, with_body(node, fixed)), fixed])


def _by_index(summed: Node) -> tuple[list[Node], list[Node]]:
    """The factors of a sum's body that are the same in every term, and those that vary."""
    parts = factors(summed.args[0])
    varying = [part for part in parts if summed.value in part.free]
    return [part for part in parts if part not in varying], varying


def _joined_sums(node: Node, alike: bool) -> Iterator[Node]:
    parts = factors(node) if node.op in (Op.MUL, Op.POW) else []
    for (j, first), (k, second) in combinations(enumerate(parts), 2):
        if first.op == second.op == Op.SUM and (first == second) == alike:
            joined = with_body(first, product_of(first.args[0], second.args[0]))
            if joined.free == first.free | second.free:
                yield product_of(*parts[:j], joined, *parts[j + 1 : k], *parts[k + 1 :])


def sum_of_products(node: Node) -> Iterator[Node]:
    """Σxy = Σx Σy, in either direction."""
    if node.op == Op.SUM:
        fixed, varying = _by_index(node)
        powers = [product_of(*[part] * varying.count(part)) for part in dict.fromkeys(varying)]
        if powers[1:]:
            yield product_of(*fixed, *(with_body(node, power) for power in powers))
    yield from _joined_sums(node, alike=False)


def sum_of_squares(node: Node) -> Iterator[Node]:
    """Σx² = (Σx)², in either direction."""
    if node.op == Op.SUM:
        fixed, varying = _by_index(node)
        if varying[1:] and len(set(varying)) == 1:
            yield product_of(*fixed, *[with_body(node, varying[0])] * len(varying))
            if len(varying) == 4:
                yield product_of(*fixed, *[with_body(node, product_of(*varying[:2]))] * 2)
    yield from _joined_sums(node, alike=True)


def _without(node: Node, factor: Node) -> Node:
    parts = factors(node)
    if factor in parts:
        parts.remove(factor)
    return product_of(*parts)


def _struck_from_sums(node: Node, factor: Node) -> Node:
    if node.op == Op.SUM and factor in factors(node.args[0]):
        rest = _without(node.args[0], factor)
        return with_body(node, rest) if node.value in rest.free else rest
    if node.op in (Op.NAMED, Op.ENTRY, Op.ROW, Op.DIFF):
        return node
    return node.with_args(*(_struck_from_sums(arg, factor) for arg in node.args))


def cancelled_in_sum(node: Node) -> Iterator[Node]:
    """Σxy / Σx² = Σy / Σx, the same across an equals sign, and (m b + c) / m = b + c."""
    if node.op not in (Op.DIV, Op.EQUATION):
        return
    above, below = (
        [factor for part in side.walk() if part.op == Op.SUM for factor in _by_index(part)[1]]
        for side in node.args
    )
    for factor in dict.fromkeys(above):
        if factor in below:
            yield _struck_from_sums(node, factor)
    added, divisor = terms(node.args[0]), node.args[1].bare
    if node.op == Op.DIV and added[1:] and any(divisor in factors(term) for term in added):
        yield total([_without(term, divisor) for term in added])


def _without_mixed_terms(added: tuple[Node, ...]) -> list[Node]:
    """In a square that is multiplied out, a cross term has the letters of two other terms."""
    letters = [frozenset(symbols_in([term])) for term in added]
    squares = {own for own, term in zip(letters, added, strict=True) if term.degree >= 2}
    mixed = {p | q for p, q in combinations(squares, 2) if p - q and q - p}
    return [term for term, own in zip(added, letters, strict=True) if own not in mixed]


def lost_cross_term(node: Node) -> Iterator[Node]:
    """(a + b)² = a² + b², (a − b)² = a² − b², and the same for two brackets or a norm."""
    if node.op == Op.POW and constant(node.args[1]) == 2:
        base = node.args[0].bare
        added = terms(base.args[0] if base.op == Op.NORM else base)
        sized = [build(Op.NORM, term) for term in added] if base.op == Op.NORM else added
        squares = [build(Op.POW, term, TWO) for term in sized]
        if added[1:]:
            yield total(squares)
            signed = zip(added, squares, strict=True)
            yield total([build(Op.NEG, s) if term.op == Op.NEG else s for term, s in signed])
        for pair in combinations(added, 2) if added[2:] and base.op != Op.NORM else ():
            yield total([node, product_of(number(-2), *pair)])
    elif node.op == Op.MUL:
        parts = factors(node)
        for place, (left, right) in enumerate(pairwise(map(terms, parts))):
            if len(left) == len(right) > 1:
                straight = total([product_of(*pair) for pair in zip(left, right, strict=True)])
                yield product_of(*parts[:place], straight, *parts[place + 2 :])
    elif node.op == Op.ADD and (kept := _without_mixed_terms(node.args)) != list(node.args):
        yield total(kept)


def _each_transposed(node: Node) -> Node:
    node = node.bare
    if node.op in (Op.ADD, Op.NEG, Op.MUL):
        return node.with_args(*map(_each_transposed, node.args))
    return node if node.shape == SCALAR else build(Op.TRANSPOSE, node)


def transposed_in_order(node: Node) -> Iterator[Node]:
    """(AB)ᵀ = AᵀBᵀ, whether the right line says (AB)ᵀ or BᵀAᵀ."""
    if node.op == Op.TRANSPOSE and any(part.op == Op.MUL for part in node.walk()):
        yield _each_transposed(node.args[0])
    elif node.op == Op.MUL:
        parts = factors(node)
        for place, (left, right) in enumerate(pairwise(parts)):
            if left.op == right.op == Op.TRANSPOSE:
                yield product_of(*parts[:place], right, left, *parts[place + 2 :])


def swapped_factors(node: Node) -> Iterator[Node]:
    """AB = BA, for any two neighbouring runs of factors."""
    parts = factors(node) if node.op == Op.MUL else []
    numbers = [part for part in parts if part.shape == SCALAR]
    rest = [part for part in parts if part.shape != SCALAR]
    if len(rest) <= MOST_MATRICES:
        for j, k, end in combinations(range(len(rest) + 1), 3):
            with suppress(FormulaError):
                yield product_of(*numbers, *rest[:j], *rest[k:end], *rest[j:k], *rest[end:])


def inverted_factors(node: Node) -> Iterator[Node]:
    """(AB)⁻¹ = B⁻¹A⁻¹, which is false when A and B are not square."""
    if node.op == Op.POW and constant(node.args[1]) == -1 and node.shape != SCALAR:
        parts = factors(node.args[0])
        if parts[1:]:
            yield product_of(*[build(Op.POW, part, number(-1)) for part in reversed(parts)])
