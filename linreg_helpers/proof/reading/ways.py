"""The ways to read some texts together, ranked by how well each fits."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from ...language import tr
from ..expression.operation_table import RANGES, Op
from ..expression.shapes import Side
from ..expression.tree import Node, free_in
from ..expression.variables import index_sides
from ..faults import FormulaError
from . import customs
from .letters import Letters
from .names import COURSE, Names
from .options import Choices, Way, explore
from .parser import Manner, Parser
from .scanner import scan
from .usage import Usage

MAX_TRIES = 60
MAX_TOKENS = 6000  # in all the tries together


def ways_to_read(
    texts: Sequence[str],
    names: Names,
    context: Sequence[Node],
    read: Callable[[list[Parser]], tuple[Any, Sequence[Node]]],
    *,
    answers: bool = False,
    manner: Manner = "strict",
) -> list[Way]:
    """Read texts as one writer's. From a parser for each, `read` makes a result and its trees."""
    tokens = []
    for text in texts:
        try:
            tokens.append(scan(text, [*customs.TOTALS, *COURSE, *names]))
        except FormulaError as error:
            error.text = text
            raise
    usage = Usage(tokens, names, context, answers)

    def attempt(choices: Choices) -> tuple[Any, float]:
        letters = Letters(names, usage, choices)
        parsers = [Parser(each, letters, manner) for each in tokens]
        try:
            result, trees = read(parsers)
        except FormulaError as error:
            choices.progress = sum(parser.place for parser in parsers)
            started = [text for text, parser in zip(texts, parsers, strict=True) if parser.place]
            error.text = error.text or [*texts[:1], *started][-1]
            raise
        reach: dict[str, Side] = {}
        misfits = sum(_misfits(tree, reach) for tree in trees)
        loose = free_in(trees)
        return result, 4 * sum(p.mismatches for p in parsers) + 3 * misfits + len(loose) / 8

    return explore(attempt, max(8, min(MAX_TRIES, MAX_TOKENS // sum(map(len, tokens)))))


def _misfits(node: Node, reach: dict[str, Side]) -> int:
    """How often an index runs over things of different lengths, as in Σ wᵢ xᵢ with d weights."""
    if node.op in RANGES:
        outer, last = reach.pop(node.value, None), node.args[2].bare
        reach |= {node.value: (last.value,)} if last.op == Op.SIZE else {}
        count = _misfits(node.args[0], reach)
        reach.pop(node.value, None)
        reach |= {node.value: outer} if outer else {}
        return count
    count = sum(_misfits(arg, reach) for arg in node.args)
    return count + sum(reach.setdefault(name, side) != side for name, side in index_sides(node))


def require_summed(tree: Node, free: Collection[str]) -> Node:
    if loose := sorted(tree.free - set(free)):
        raise FormulaError(
            tr(
                "The index {name} is outside every sum here. Put the whole term inside sum( ).",
                name=loose[0],
            ),
            _place_of(tree, loose[0]),
        )
    return tree


def _place_of(node: Node, name: str) -> int | None:
    inner = node.args[::-1] if node.op == Op.NAMED else node.args
    return next((_place_of(arg, name) for arg in inner if name in arg.free), node.at)
