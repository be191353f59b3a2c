"""Reads a formula in any of the forms in which it may be given, and ranks the ways to read it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from numbers import Rational
from typing import Any

import sympy

from ...language import tr
from ..faults import FormulaError
from ..from_sympy import from_sympy
from ..operation_table import RANGES, Op
from ..shapes import Side
from ..tree import Node, build, free_in, number, parts_in, size
from ..variables import INDICES, index_sides
from . import costs, customs, fits
from .factors import FormulaParser
from .functions import FUNCTION_NAMES, SUMS
from .letters import Letters
from .names import COUNT, COURSE, Definition, Names
from .options import Choices, Way, explore
from .parser import Manner, Parser
from .scanner import Token, scan
from .statements import read_formula
from .usage import Usage

Formula = Any  # text, a SymPy object, a number, a tree, a step, or a pair (left side, right side)

MAX_TRIES = 60
MAX_TOKENS = 6000  # in all the tries together


def parse(text: str, names: Names | None = None, free: Collection[str] = "") -> Node:
    """The tree of an expression or equation, in which only the indices in `free` may be free."""
    ways = together([text], names or {}, (), lambda trees: [require_summed(trees[0], free)])
    return ways[0].result[0]


def read(formula: Formula, names: Names | None = None, after: Sequence[Node] = ()) -> Node:
    """The likeliest reading. A name keeps the meaning that it has in the lines `after`."""
    return together([formula], names_in(after) | (names or {}), after, list)[0].result[0]


def read_together(
    formulas: Sequence[Formula], names: Names | None = None, unknowns: Sequence[Formula] = ()
) -> list[Node]:
    """The likeliest reading of an author's lines and then of their unknowns, all at once."""
    varied = [f"∂ {unknown}" for unknown in unknowns if isinstance(unknown, str)]
    return together([*formulas, *unknowns], names or {}, (), list, beside=varied)[0].result


def names_in(trees: Sequence[Node]) -> Names:
    """The definitions that the trees use as they stand, such as E or E(w, b)."""
    return {
        part.value[0]: Definition(part.args[0], part.args[1:], part.value[1])
        for part in parts_in(trees, Op.NAMED)
        if part.value[0].isidentifier() and part.value[0] not in (*COURSE, "sigma")
        if all(argument.op in (Op.SYMBOL, Op.INDEX) for argument in part.args[1:])
    }


def together(
    formulas: Sequence[Formula],
    names: Names,
    context: Sequence[Node],
    combine: Callable[[list[Node]], list[Node]],
    manner: Manner = "strict",
    beside: Sequence[Formula] = (),
) -> list[Way]:
    """The ways to read formulas as one writer's. Each result is what `combine` makes of them.

    A text in `beside` is not read, but shows the role of any letter that it shares with them.
    """
    pieces = [
        piece if isinstance(piece, str) else tree_of(piece, names)
        for formula in formulas
        for piece in _pieces(formula)
    ]

    def read_all(parsers: list[Parser]) -> tuple[list[Node], list[Node]]:
        waiting = iter(parsers)
        trees = (read_formula(next(waiting)) if isinstance(p, str) else p for p in pieces)
        combined = combine([_joined(formula, trees) for formula in formulas])
        return combined, combined

    texts = [piece for piece in pieces if isinstance(piece, str)]
    if not texts:
        return [Way(read_all([])[0], (), True)]
    given = [piece for piece in pieces if isinstance(piece, Node)]
    others = [p for formula in beside for p in _pieces(formula) if isinstance(p, str)]
    return ways_to_read(texts, names, [*context, *given], read_all, manner=manner, beside=others)


def _is_pair(formula: Formula) -> bool:
    return isinstance(formula, tuple) and len(formula) == 2


def _pieces(formula: Formula) -> list[Formula]:
    return [p for side in formula for p in _pieces(side)] if _is_pair(formula) else [formula]


def _joined(formula: Formula, trees: Iterator[Node]) -> Node:
    if _is_pair(formula):
        return equation(*(_joined(side, trees) for side in formula))
    return next(trees)


def tree_of(formula: Formula, names: Names) -> Node:
    """The tree of anything but text."""
    formula = getattr(formula, "line", formula)
    if isinstance(formula, Node):
        return formula
    if isinstance(formula, sympy.Basic | sympy.MatrixBase):
        count = names.get(COUNT)
        tree = from_sympy(formula, count.label or "m" if isinstance(count, Node) else "m")
        return with_names(tree, names) if names else tree
    if isinstance(formula, Rational) and not isinstance(formula, bool):
        return number(Fraction(int(formula.numerator), int(formula.denominator)))
    if isinstance(formula, float):
        return from_sympy(sympy.Float(formula))
    raise FormulaError(tr("A formula is text, a SymPy expression or a number. Use = and not ==."))


def with_names(node: Node, names: Names) -> Node:
    """A symbol that has been declared or defined means what it would in text."""
    if node == size("m") and not node.label and isinstance(count := names.get(COUNT), Node):
        return count
    if node.op == Op.ENTRY and node.args[0].op == Op.SYMBOL:
        meaning = names.get(node.args[0].value)
        if isinstance(meaning, Definition) and meaning.subscript:
            return meaning.use(node.args[0].value, node.args[1:])
    if node.op == Op.SYMBOL:
        name = node.label or node.value
        meaning = names.get(name)
        if isinstance(meaning, Definition) and not meaning.parameters:
            return meaning.use(name)
        if isinstance(meaning, Node) and meaning == node:
            return replace(node, facts=node.facts | meaning.facts)
    if node.op == Op.NAMED or not node.args:
        return node
    args = tuple(with_names(arg, names) for arg in node.args)
    if node.op == Op.DIFF and args[1] != node.args[1]:
        return node
    if all(new is old for new, old in zip(args, node.args, strict=True)):
        return node
    return replace(node.with_args(*args), source=node.source)


def equation(left: Node, right: Node) -> Node:
    if Op.EQUATION in (left.op, right.op):
        raise FormulaError(tr("An equation can only be compared with another equation."))
    return build(Op.EQUATION, left, right)


def ways_to_read(
    texts: Sequence[str],
    names: Names,
    context: Sequence[Node],
    read_all: Callable[[list[Parser]], tuple[Any, Sequence[Node]]],
    *,
    answers: bool = False,
    manner: Manner = "strict",
    beside: Sequence[str] = (),
) -> list[Way]:
    """Read texts as one writer's. From their parsers, `read_all` makes a result and its trees."""
    known, tokens, others = [*customs.TOTALS, *COURSE, *names], [], []
    for text in texts:
        try:
            tokens.append(scan(text, known))
        except FormulaError as error:
            error.text = text
            raise
    for text in beside:
        with suppress(FormulaError):  # which is raised when that text itself is read
            others.append(scan(text, known))
    others = [each for each in others if any(_letters(each) & _letters(own) for own in tokens)]
    usage = Usage([*tokens, *others], names, context, answers)
    model_texts = [each for each in (*tokens, *others) if fits.may_be_a_model(each, usage)]

    def attempt(choices: Choices) -> tuple[Any, float]:
        letters = Letters(names, usage, choices)
        lines = list(context)
        for each in model_texts:
            with suppress(FormulaError):
                lines.append(read_formula(FormulaParser(each, letters)))
        letters.model = fits.model_in(lines) if usage.is_random else None
        parsers: list[Parser] = [FormulaParser(each, letters, manner) for each in tokens]
        try:
            result, trees = read_all(parsers)
        except FormulaError as error:
            choices.progress = sum(parser.place for parser in parsers)
            started = [text for text, parser in zip(texts, parsers, strict=True) if parser.place]
            error.text = error.text or [*texts[:1], *started][-1]
            raise
        reach: dict[str, Side] = {}
        misfits = sum(_misfits(tree, reach) for tree in trees)
        loose = free_in(trees)
        penalty = costs.SIDES_DIFFER_IN_SHAPE * sum(parser.mismatches for parser in parsers)
        return result, penalty + costs.INDEX_MISFITS * misfits + costs.INDEX_IS_FREE * len(loose)

    return explore(attempt, max(8, min(MAX_TRIES, MAX_TOKENS // sum(map(len, tokens)))))


def _letters(tokens: list[Token]) -> set[str]:
    names = {token.text for token in tokens if token.kind == "name"}
    return names - {*INDICES, *SUMS, *FUNCTION_NAMES, "d", "e"}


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
