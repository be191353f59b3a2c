"""Points at which a formula is worked out: given by a user, or tried in a search."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from numbers import Rational, Real
from random import Random
from typing import Any

import numpy as np
import sympy

from ...errors import InputError
from ...language import tr
from ..errors import Budget
from ..expression.operations import Op
from ..expression.shapes import ONE, describe
from ..expression.tree import Node
from ..reading.notation import ALIASES, INDICES, SIZES
from .valuation import Point, Undefined, eliminate, filled

DATA = ("x", "y", "X", "x_table")
POSITIVE = ("lambda", "eta")
CHOICES = [(1, 2)] * 4 + [(0, 1, 2)] * 3 + [(1, 2, 3)] * 2 + [range(-3, 4)] * 3 + [range(-9, 10)]
SAMPLES = [(m, 1) for m in (1, 2, 3, 4, 5, 6, 8, 12)]
TABLES = [(1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (4, 2), (2, 3), (5, 3), (7, 4)]


def symbols_in(nodes: Sequence[Node]) -> list[Node]:
    """The variables, data first."""
    found = dict.fromkeys(part for node in nodes for part in node.walk() if part.op == Op.SYMBOL)
    rank = (*DATA, "w", "b")
    return sorted(found, key=lambda s: (rank.index(s.value) if s.value in rank else 9, s.value))


def sizes_in(nodes: Sequence[Node]) -> set[str]:
    """Which of m and d the formulas depend on."""
    parts = [part for node in nodes for part in node.walk()]
    found = {size for part in parts for side in part.shape for size in side}
    found |= {part.value for part in parts if part.op == Op.SIZE}
    return {"d" if size == "n" else size for size in found - {"1"}}


def small_points(nodes: Sequence[Node], sizes: dict[str, int], budget: Budget) -> Iterator[Point]:
    """The same points on every run, smallest sizes and numbers first."""
    random, variables = Random(0), symbols_in(nodes)
    free = sorted(frozenset().union(*(node.free for node in nodes)))
    pairs = TABLES if "d" in sizes_in(nodes) else SAMPLES
    for m, d in [(sizes["m"], sizes["d"])] * 3 if sizes else pairs:
        for choices in CHOICES:
            indices = {name: random.randint(1, random.choice((m, d))) for name in free}
            point = Point({"m": m, "d": d, "n": d + 1}, {}, indices, budget)
            for symbol in variables:
                rows, columns = map(point.length, symbol.shape)
                allowed = [c for c in choices if c > 0 or symbol.value not in POSITIVE]
                drawn = random.choices(allowed, k=rows * columns)
                point.values[symbol] = np.array(drawn, dtype=object).reshape(rows, columns)
            yield point


def satisfied(point: Point, equation: Node) -> bool:
    return not any(point.value(equation).flat)


def solved(point: Point, equations: Sequence[Node]) -> Iterator[Point]:
    """Points near this one that satisfy the equations, found by solving for one or two symbols."""
    if not equations:
        yield point
        return
    unknowns = symbols_in(equations)[::-1]
    free = [symbol for symbol in unknowns if symbol.value not in DATA]
    for chosen in [[], *([s] for s in unknowns), *[free[:2]] * (len(free) > 1)]:
        try:
            moved = _as_if_linear(point, equations, chosen)
            is_allowed = all(v.item() > 0 for s, v in moved.values.items() if _is_positive(s))
            if is_allowed and all(satisfied(moved, equation) for equation in equations):
                yield moved
                return
        except Undefined:
            continue


def _is_positive(symbol: Node) -> bool:
    return symbol.value in POSITIVE and symbol.shape == (ONE, ONE)


def _as_if_linear(point: Point, equations: Sequence[Node], unknowns: list[Node]) -> Point:
    if not unknowns:
        return point
    values = point.values | {symbol: point.values[symbol].copy() for symbol in unknowns}
    moved = Point(point.sizes, values, point.indices, point.budget)

    def residual() -> np.ndarray:
        return np.concatenate([moved.value(equation).ravel() for equation in equations])

    entries = [(values[s], place) for s in unknowns for place in np.ndindex(values[s].shape)]
    start, slopes = residual(), []
    for array, place in entries:
        array[place] += 1
        slopes.append(residual() - start)
        array[place] -= 1
    point.budget.spend(len(start) * len(entries) * min(len(start), len(entries)))
    table, pivots, _ = eliminate(np.column_stack([*slopes, -start]), len(entries))
    for row, column in enumerate(pivots):
        array, place = entries[column]
        array[place] += table[row, -1]
    return moved


def given_point(nodes: Sequence[Node], given: Mapping[str, Any], budget: Budget) -> Point:
    """The point with the user's values. m and d are read from their lengths."""
    given = {ALIASES.get(name, name): value for name, value in given.items()}
    point = Point({}, {}, {}, budget)
    for name in (*SIZES, *INDICES):
        if name in given:
            (point.sizes if name in SIZES else point.indices)[name] = _whole(name, given[name])
    if "x" in given:
        point.sizes.setdefault("m", _array("x", given["x"]).shape[0])
    for symbol in symbols_in(nodes):
        name = symbol.value
        if name == "y" and "y" not in given and (symbol.label or "Y" in given):
            name = "Y"
        if name not in given:
            raise _missing(name)
        array = point.values[symbol] = _array(name, given[name])
        for side, count in zip(symbol.shape, array.shape, strict=True):
            if len(side) == 1 and side != ONE:
                point.sizes.setdefault(side[0], count)
            _link_sizes(point.sizes)
            if point.length(side) != count:
                shape = describe(symbol.shape)
                raise InputError(
                    tr("{name} must be {shape}, to fit the other values.", name=name, shape=shape)
                )
    _link_sizes(point.sizes)
    for name in sorted(sizes_in(nodes).union(*(node.free for node in nodes))):
        if name not in point.sizes | point.indices:
            raise _missing(name)
    return point


def _link_sizes(sizes: dict[str, int]) -> None:
    if "n" in sizes:
        sizes["d"] = sizes["n"] - 1
    elif "d" in sizes:
        sizes["n"] = sizes["d"] + 1


def _missing(name: str) -> InputError:
    return InputError(tr("The formula needs a value for {name}. Add {name}=…", name=name))


def _whole(name: str, value: Any) -> int:
    if not isinstance(value, int | np.integer | sympy.Integer) or not 0 <= value <= 10**4:
        raise InputError(tr("{name} must be a small whole number.", name=name))
    return int(value)


def _array(name: str, value: Any) -> np.ndarray:
    """Fractions in two dimensions. A float counts as the decimal that it prints as."""
    raw = np.array(value.tolist() if hasattr(value, "tolist") else value, dtype=object)
    problem = InputError(tr("{name} must be a number, or a list or table of numbers.", name=name))
    if raw.ndim > 2 or raw.size == 0:
        raise problem
    array = filled(len(raw) if raw.ndim else 1, raw.shape[1] if raw.ndim == 2 else 1, 0)
    for place, entry in enumerate(raw.flat):
        if isinstance(entry, Rational):
            array.flat[place] = Fraction(int(entry.numerator), int(entry.denominator))
        elif isinstance(entry, Real) and np.isfinite(float(entry)):
            array.flat[place] = Fraction(repr(float(entry)))
        else:
            raise problem
    return array


def as_sympy(array: np.ndarray) -> sympy.Basic:
    table = [[sympy.Rational(v.numerator, v.denominator) for v in row] for row in array]
    return table[0][0] if array.shape == (1, 1) else sympy.ImmutableMatrix(table)
