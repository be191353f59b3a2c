"""Looks for one exact point at which all that a proof assumes is true together."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from ...formula.faults import Budget, Undecided
from ...formula.shapes import SCALAR
from ...formula.tree import Node
from .assumptions import Assumptions, residuals_at
from .numbers import Undefined, all_zero, function_value, one_over, sign, tidy
from .valuation import Point

WORK = 100_000

Path = Callable[[Any], Point]  # a point for each number


def has_a_case(
    defined: Sequence[Node],
    hypotheses: Sequence[Node],
    sizes: dict[str, int],
    true: Sequence[Node] = (),
) -> bool:
    """Whether the formulas are seen to have values where the hypotheses and `true` hold."""
    assumed = Assumptions([*defined, *true], hypotheses, any_x=True)
    starts = assumed.points(sizes, Budget(WORK), wide=True)
    if not (hypotheses or true or sizes):  # what is defined for one sample alone is so by chance
        starts = (start for start in starts if max(start.sizes["m"], start.sizes["d"]) > 1)
    with suppress(Undecided):
        for start in _defined_first(starts, defined):
            with suppress(Undefined):
                point = assumed.met_near(start, true)
                point = point or assumed.met_near(_tuned(assumed, start, true), true)
                if point and is_defined(point, defined):
                    return True
    return False


def _defined_first(starts: Iterator[Point], formulas: Sequence[Node]) -> Iterator[Point]:
    """Solving costs most, and seldom mends a point that has too few samples for an inverse."""
    later = []
    for start in starts:
        if is_defined(start, formulas):
            yield start
        else:
            later.append(start)
    yield from later


def is_defined(point: Point, formulas: Sequence[Node]) -> bool:
    try:
        for formula in formulas:
            point.value(formula)
    except Undefined:
        return False
    return True


def _tuned(assumed: Assumptions, point: Point, true: Sequence[Node]) -> Point:
    """Meets one line after another by changing one number, as for w² = 2 or Var(εᵢ) = 4."""
    lines = [*assumed.moments, *assumed.others, *true]
    for count, line in enumerate(lines, 1):
        if not all_zero(residuals_at(point, [line], [])):
            moved = (path(t) for path in _paths(assumed, point, line) for t in _roots(path, line))
            point = next((p for p in moved if all_zero(residuals_at(p, lines[:count], []))), point)
    return point


def _paths(assumed: Assumptions, point: Point, line: Node) -> Iterator[Path]:
    involved = assumed.sources(line)
    for symbol in (symbol for symbol in assumed.chosen[::-1] if symbol in involved):
        if symbol in point.means:
            yield from (partial(path, point, symbol) for path in (_with_mean, _with_spread))
        elif symbol.shape == SCALAR:
            yield partial(_with_value, point, symbol)


def _with_value(point: Point, symbol: Node, value: Any) -> Point:
    return point.having({symbol: np.full((1, 1), value, dtype=object)})


def _with_spread(point: Point, symbol: Node, spread: Any) -> Point:
    return point.having({symbol: point.means[symbol] + spread})


def _with_mean(point: Point, symbol: Node, mean: Any) -> Point:
    old = point.means[symbol]
    moved = replace(point, means=point.means | {symbol: old * 0 + mean})
    return moved.having({symbol: point.values[symbol] - old + mean})


def _roots(path: Path, line: Node) -> list[Any]:
    """Where the line would hold if it were at most quadratic along the path."""
    samples = zip(*(residuals_at(path(t), [line], []) for t in (1, 2, 3)), strict=True)
    first, middle, last = next((each for each in samples if not all_zero(each)), (0, 0, 0))
    curve, slope = Fraction(1, 2) * (first + last) - middle, Fraction(1, 2) * (last - first)
    if not sign(curve):
        return [tidy(2 - middle * one_over(slope))] if sign(slope) else []
    if sign(square := slope**2 - 4 * curve * middle) < 0:
        return []
    root = function_value("sqrt", square)
    return [tidy(2 + (side - slope) * one_over(2 * curve)) for side in (root, -root)]
