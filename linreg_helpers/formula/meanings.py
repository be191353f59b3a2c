"""What a reader takes the symbols of a claim to mean, beyond their own facts."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..language import tr
from .faults import FormulaError, Undecided, beyond
from .operation_table import MOMENTS, RANGES, Op
from .shapes import ONE, SCALAR, Side
from .tree import Node, build, number, parts_in, size
from .variables import DESIGN, FEATURES, WEIGHTS, column, index_sides, sizes_in, symbols_in

NOISE = "epsilon"
ESTIMATE = re.compile("e|.*_(hat|star|tilde)(_.*)?")  # a residual, or a letter with a mark
WEIGHT_FAMILIES = (re.compile("(w|b|beta|theta)(_.*)?"), re.compile("a|alpha"))
INPUTS = ("x", "X", "x_table", "x_vec", "x_hat")
PARAMETERS = ("w", "b", "w_vec", "w_hat", "sigma", "lambda")  # where constant, that goes unsaid
STACKED = {"w_hat": ("w", "b"), "w_hat_star": ("w_star", "b_star")}


def has_moments(nodes: Sequence[Node]) -> bool:
    return bool(parts_in(nodes, *MOMENTS))


def stated_random(hypotheses: Sequence[Node]) -> set[Node]:
    """The symbols whose own mean or variance a hypothesis speaks of."""
    inside = [symbols_in([arg]) for moment in parts_in(hypotheses, *MOMENTS) for arg in moment.args]
    return {symbols[0] for symbols in inside if len(symbols) == 1}


def random_symbols(symbols: Sequence[Node], hypotheses: Sequence[Node]) -> list[Node]:
    """The noise, y, every estimate, and all that a hypothesis ties to one of these.

    A line such as yᵢ = w xᵢ + b + εᵢ gives one random thing from another, and ties nothing else.
    """
    stated = stated_random(hypotheses)
    noise = {symbol for symbol in symbols if symbol in stated or symbol.value == NOISE}
    lines = [line for line in hypotheses if not has_moments([line])]
    held = [{*symbols_in([line])} for line in lines]
    model = {symbol for each in held if each & noise and column("y") in each for symbol in each}
    random = noise | {s for s in symbols if s.value == "y" or _is_estimate(s, model)}
    for _ in lines:  # each turn follows the ties one line further
        for line in lines:
            random |= _tied(line, random)
    return [symbol for symbol in symbols if symbol in random]


def _is_estimate(symbol: Node, model: set[Node]) -> bool:
    """It has a mark, or is a weight that the noise model's own weights do not include.

    The course's ŵ is (w; b), and so it is the true value in Y = X ŵ + ε.
    """
    if symbol.value in INPUTS or (symbol.value == "w_hat" and symbol in model):
        return False
    if ESTIMATE.fullmatch(symbol.label or symbol.value):
        return True
    return symbol not in model and any(
        family.fullmatch(symbol.value) and family.fullmatch(true.value)
        for family in WEIGHT_FAMILIES
        for true in model
    )


def _tied(line: Node, random: set[Node]) -> set[Node]:
    alone = {
        symbol
        for side, other in (line.args, line.args[::-1])
        if (symbol := _lone_symbol(side)) and random & {*symbols_in([other])} - {symbol}
    }
    held = {symbol for symbol in symbols_in([line]) if symbol.value not in INPUTS}
    return alone or (held if held & random else set())


def _lone_symbol(side: Node) -> Node | None:
    whole = side.meaning.args[0] if side.meaning.op == Op.ENTRY else side.meaning
    return whole if whole.op == Op.SYMBOL else None


def require_one_meaning(claim: Sequence[Node], hypotheses: Sequence[Node]) -> None:
    """Refuse what books mean in more than one way."""
    lines = [*claim, *hypotheses]
    symmetric = [s for s in symbols_in(lines) if {"symmetric", "diagonal"} & s.facts]
    for part in parts_in(lines, Op.DIFF):
        if any(leaf in symmetric for leaf in part.args[1].walk()):
            raise Undecided(
                tr("Books differ on the derivative with respect to a symmetric matrix.")
            )
    for left, right in (line.args for line in hypotheses):
        is_own = len(left.free) == 2 and len(symbols_in([left])) == 1
        if left.meaning.op in MOMENTS and is_own and right.bare == number(0):
            raise Undecided(
                tr(
                    "A hypothesis holds for every i and j, and so for i = j too. For noise that "
                    "is uncorrelated, write Cov(εᵢ, εⱼ) = σ² δᵢⱼ."
                )
            )


def reach(node: Node, name: str) -> Side | None:
    """The side of the first vector or matrix that this free index runs along."""
    if name not in node.free:
        return None
    own = [side for other, side in index_sides(node) if other == name]
    return own[0] if own else next(filter(None, (reach(arg, name) for arg in node.args)), None)


def with_sizes(nodes: Sequence[Node]) -> list[Node]:
    """A letter that counts rows or terms is a size. One that counts the samples is m."""
    sums = parts_in(nodes, *RANGES)
    limits = [(s.args[2], reach(s.args[0], s.value)) for s in sums if s.args[1] == number(1)]
    letters = sizes_in(nodes) - {"m", "d"}
    letters |= {limit.value for limit, _ in limits if limit.op == Op.SYMBOL}
    counts = {
        limit.value
        for limit, side in limits
        if side == ("m",) and limit.op in (Op.SYMBOL, Op.SIZE) and limit.value not in ("m", "d")
    }
    if not letters and not counts:
        return list(nodes)
    is_n_taken = "n" in counts and any(map(runs_over_features, symbols_in(nodes)))
    writes_m = any(size("m") in node.shown() for node in nodes)
    if counts and (len(counts) > 1 or writes_m or is_n_taken):
        raise Undecided(
            tr(
                "A sum over the samples runs to {letter} here. Use one letter for their number, "
                "and for nothing else.",
                letter=min(counts),
            )
        )

    def leaf(node: Node) -> Node:
        if node.op in (Op.SYMBOL, Op.SIZE) and node.shape == SCALAR:
            if node.value in counts:
                return replace(size("m", node.value), source=node.source)
            if node.value in letters:
                return replace(node, op=Op.SIZE)
        return _resized(node, dict.fromkeys(counts, ("m",)))

    return [_rewritten(node, leaf) for node in nodes]


def runs_over_features(symbol: Node) -> bool:
    return bool({"n", "d"} & {*symbol.shape[0], *symbol.shape[1]})


class Intercept:
    """x̂ᵢ is (xᵢ; 1) and ŵ is (w; b). Beside the numbers xᵢ or w, there is one feature."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        symbols = symbols_in(nodes)
        numbers = {symbol.value for symbol in symbols if symbol.shape == SCALAR}
        # A function of both ŵ and b, such as ‖Y − Xŵ − b1‖², has an intercept apart from ŵ.
        functions = [part.args[0] for part in parts_in(nodes, Op.DIFF)]
        apart = [whole for function in functions for whole in _stacked(symbols_in([function]))]
        self.stacked = [whole for whole in _stacked(symbols) if whole not in apart]
        self.has_design = DESIGN in symbols
        self.is_line = (self.has_design and column("x") in symbols) or any(
            STACKED[symbol.value][0] in numbers for symbol in self.stacked
        )
        has_parts = self.is_line or (self.has_design and FEATURES in symbols)
        self.is_mixed = has_parts or bool(self.stacked)  # a whole stands beside its own parts

    def spelled_out(self, nodes: Sequence[Node]) -> list[Node]:
        """With X and ŵ as blocks, and every side n split to match."""
        try:
            return [_rewritten(node, self.leaf) for node in nodes]
        except FormulaError:
            raise beyond() from None

    def leaf(self, node: Node) -> Node:
        if node == DESIGN:
            ones = Node(Op.ONES, shape=column("x").shape)
            whole = build(Op.MATRIX, column("x") if self.is_line else FEATURES, ones, value=2)
        elif node in self.stacked:
            slope, offset = (Node(Op.SYMBOL, value=name) for name in STACKED[node.value])
            whole = build(Op.MATRIX, slope if self.is_line else _weights(node), offset, value=1)
        elif not self.is_line:
            return _resized(node, {"n": ("d", "1")})
        elif node in (size("d"), size("n")):
            return number(1 if node.value == "d" else 2)
        elif node in (FEATURES, WEIGHTS):
            return column("x") if node == FEATURES else Node(Op.SYMBOL, value="w")
        else:
            return _resized(node, {"n": ("1", "1"), "d": ONE})
        return build(Op.NAMED, whole, value=(node.label or node.value, False))


def _stacked(symbols: list[Node]) -> list[Node]:
    """ŵ and ŵ*, where they stand beside one of their own parts."""
    return [
        whole
        for whole in symbols
        if whole.value in STACKED
        and whole.shape == (("n",), ONE)
        and (not whole.label or "hat" in whole.label)
        and any(
            part == _weights(whole) or (part.shape == SCALAR and part.value in STACKED[whole.value])
            for part in symbols
        )
    ]


def _weights(stacked: Node) -> Node:
    return replace(WEIGHTS, value=stacked.value.replace("hat", "vec"))


def _resized(leaf: Node, sides: dict[str, Side]) -> Node:
    rows, columns = (sum((sides.get(name, (name,)) for name in side), ()) for side in leaf.shape)
    return replace(leaf, shape=(rows, columns))


def _rewritten(node: Node, leaf: Callable[[Node], Node]) -> Node:
    if not node.args:
        return leaf(node)
    args = [_rewritten(arg, leaf) for arg in node.args]
    if node.op == Op.DIFF and (blocks := args[1].meaning).op == Op.MATRIX and blocks.value == 1:
        slopes = [build(Op.DIFF, args[0], block) for block in blocks.args]
        return build(Op.MATRIX, *slopes, value=1 if args[0].shape == SCALAR else len(slopes))
    return node.with_args(*args)
