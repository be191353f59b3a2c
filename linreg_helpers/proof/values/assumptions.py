"""Points that meet all that is assumed: the symbols' facts, and the hypotheses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

import numpy as np
import sympy

from ...formula.faults import Budget
from ...formula.meanings import has_moments, random_symbols, reach
from ...formula.operation_table import Op
from ...formula.shapes import ONE, SCALAR
from ...formula.tree import Node, build, free_in, parts_in
from ...formula.variables import DATA, DESIGN, sizes_in, symbols_in
from .numbers import Undefined, all_zero, echelon, tidy
from .valuation import Point, Valuation

ONES_LAST = "last column of ones"
PROPER = (Fraction(1, 2), Fraction(1, 3), Fraction(2, 3))
CHOICES = [(1, 2)] * 4 + [(0, 1, 2)] * 3 + [(1, 2, 3)] * 2 + [range(-3, 4)] * 3 + [range(-9, 10)]
WIDE = [range(1, 10), range(-9, 10), range(2), range(10, 100), (1, 2)]
ANY = (*range(-9, 10), *PROPER, *(-value for value in PROPER))
SAMPLES = [(m, 1) for m in (1, 2, 3, 4, 5, 6, 8, 12)]
TABLES = [(1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (4, 2), (2, 3), (5, 3), (7, 4)]

Cell = tuple[list[int], list[int]]  # the rows and columns of entries that are one number


@lru_cache(maxsize=4096)
def meets(facts: frozenset[str], value: Any) -> bool:
    exact = sympy.sympify(value)
    return all(
        getattr(exact, f"is_{fact.removeprefix('not ')}") == (not fact.startswith("not "))
        for fact in facts - {"symmetric", "diagonal", ONES_LAST}
    )


def is_allowed(symbol: Node, array: np.ndarray) -> bool:
    """Whether these values are what the symbol's facts say."""
    if not symbol.facts:
        return True
    if "diagonal" in symbol.facts:
        if np.count_nonzero(array - np.diagflat(array.diagonal())):
            return False
        array = array.diagonal()
    if "symmetric" in symbol.facts and not np.array_equal(array, array.T):
        return False
    return all(meets(symbol.facts, value) for value in array.flat)


def _cells(symbol: Node, rows: int, columns: int) -> list[Cell]:
    """The entries that may be chosen freely."""
    if "diagonal" in symbol.facts:
        return [([k], [k]) for k in range(rows)]
    if "symmetric" in symbol.facts:
        return [([p, q], [q, p]) for p in range(rows) for q in range(p + 1)]
    free_columns = columns - 1 if ONES_LAST in symbol.facts else columns
    return [([p], [q]) for p, q in np.ndindex(rows, free_columns)]


def draw(point: Point, symbols: Sequence[Node], choices: Sequence[Any], random: Random) -> None:
    for symbol in symbols:
        shape = point.length(symbol.shape[0]), point.length(symbol.shape[1])
        array = np.full(shape, 1 if ONES_LAST in symbol.facts else 0, dtype=object)
        allowed = [value for value in choices if meets(symbol.facts, value)]
        allowed = allowed or [value for value in ANY if meets(symbol.facts, value)]
        if not allowed:
            raise Undefined
        for cell in _cells(symbol, *shape):
            array[cell] = random.choices(allowed)[0]
        point.values[symbol] = array


class Assumptions:
    """The hypotheses, sorted by how a point is made to meet them.

    The last column of X is all ones, unless `any_x`.
    """

    def __init__(
        self, claim: Sequence[Node], hypotheses: Sequence[Node], any_x: bool = False
    ) -> None:
        self.nodes = [*claim, *hypotheses]
        self.free = sorted(free_in(claim))
        self.symbols = [
            replace(s, facts=frozenset([ONES_LAST])) if s == DESIGN and not any_x else s
            for s in symbols_in(self.nodes)
        ]
        self.moments = [line for line in hypotheses if has_moments([line])]
        self.definitions: dict[Node, Node] = {}
        self.others = [h for h in hypotheses if h not in self.moments and not self.defines(h)]
        self.chosen = [symbol for symbol in self.symbols if symbol not in self.definitions]
        is_random = has_moments(self.nodes)
        random = random_symbols(self.symbols, hypotheses) if is_random else []
        self.random = [symbol for symbol in random if symbol in self.chosen]

    def defines(self, line: Node) -> bool:
        """Take `b = …` or `y_i = …` as the way to work a symbol out, unless that is circular."""
        for left, right in (line.args, line.args[::-1]):
            left = left.meaning
            is_entry = left.op == Op.ENTRY and [a.op for a in left.args] == [Op.SYMBOL, Op.INDEX]
            symbol = left.args[0] if is_entry and left.args[0].shape[1] == ONE else left
            if symbol.op != Op.SYMBOL or symbol in (DESIGN, *self.definitions):
                continue
            if right.free <= left.free and symbol not in self.sources(right):
                self.definitions[symbol] = build(Op.EQUATION, left, right)
                return True
        return False

    def sources(self, node: Node) -> set[Node]:
        found = set(symbols_in([node]))
        lines = [self.definitions[symbol] for symbol in found if symbol in self.definitions]
        return found.union(*(self.sources(line.args[1]) for line in lines))

    def in_order(self) -> tuple[Node, ...]:
        """Each definition after those that it uses."""
        return tuple(sorted(self.definitions.values(), key=lambda e: len(self.sources(e.args[1]))))

    def points(self, fixed: dict[str, int], budget: Budget, wide: bool = False) -> Iterator[Point]:
        """The same points on every run, smallest sizes and numbers first.

        `wide` ones begin with three samples, and with numbers that seldom repeat.
        """
        random, used, definitions = Random(0), sizes_in(self.nodes), self.in_order()
        counts = {(part.value, part.facts) for part in parts_in(self.nodes, Op.SIZE)}
        turns: Sequence[Sequence[Any]] = WIDE if wide else CHOICES
        if parts_in(self.nodes, Op.FUNCTION):
            turns = [*turns, PROPER]  # ln(1 − p) needs a fraction
        tables = TABLES if used - {"m"} else SAMPLES
        if fixed:
            tables = [(fixed["m"], fixed["d"])] * 3
        elif wide:
            tables = [(3, 1), *tables]
        for m, d in tables:
            for turn, choices in enumerate(turns):
                sizes = {name: random.randint(1, d + 1) for name in sorted(used - {"m", "d"})}
                sizes |= {"m": m, "d": d, "n": d + 1}
                indices = {name: random.randint(1, random.choice((m, d))) for name in self.free}
                point = Point(sizes, {}, indices, budget, definitions=definitions)
                try:
                    draw(point, self.chosen, choices, random)
                    self.add_noise(point, turn)
                    if all(meets(facts, sizes[name]) for name, facts in counts):
                        yield point.having({})
                except Undefined:
                    continue

    def add_noise(self, point: Point, turn: int) -> None:
        """Mostly ±σ, independently. Every other point breaks one of the usual assumptions."""
        sigma = point.values.get(Node(Op.SYMBOL, value="sigma"), 1)
        broken = ("", "mean", "", "variance", "", "independence")[turn % 6]
        point.in_step = broken == "independence"
        for symbol in self.random:
            drawn = point.values[symbol]
            uneven = np.arange(1, drawn.size + 1, dtype=object).reshape(drawn.shape)
            if symbol.facts:
                mean, spread = drawn, drawn * Fraction(1, 2)
            else:
                mean = uneven if broken == "mean" else drawn * 0
                spread = uneven if broken == "variance" else sigma
            point.means[symbol], point.values[symbol] = mean, mean + spread

    def met_near(self, point: Point, also: Sequence[Node] = ()) -> Point | None:
        """A point at which `also` holds too, found by solving for one, two or all unknowns."""
        if not all_zero(residuals_at(point, self.moments, [])):
            return None
        involved = set().union(*map(self.sources, [*self.others, *also]))
        unknowns = [s for s in self.chosen[::-1] if s in involved and s not in self.random]
        free = [symbol for symbol in unknowns if symbol.value not in DATA]
        groups = [free[:count] for count in {2, len(free)} if 1 < count <= len(free)]
        numbers = [symbol for symbol in free if symbol.shape == SCALAR and not symbol.facts]
        lines = [*self.others, *also]
        is_system = len(lines) > 1 or any(line.shape != SCALAR for line in lines)
        first = [numbers] if is_system and numbers[1:] else []
        for group in [[], *first, *([symbol] for symbol in unknowns), *groups]:
            try:
                moved = _as_if_linear(point, self.others, also, group) if group else point
                if self.is_met(moved, also):
                    return moved
            except Undefined:
                continue
        return None

    def is_met(self, point: Point, also: Sequence[Node]) -> bool:
        outcomes = list(point.outcomes())
        return (
            all(is_allowed(s, outcome.values[s]) for outcome in outcomes for s in self.symbols)
            and all(all_zero(residuals_at(outcome, self.others, also)) for outcome in outcomes)
            and all_zero(residuals_at(point, self.moments, []))
        )


def residuals_at(point: Point, hypotheses: Sequence[Node], also: Sequence[Node]) -> Iterator[Any]:
    """A hypothesis holds for every value of its indices, and `also` for the point's own."""
    valuation = Valuation(point)
    for line in hypotheses:
        names = sorted(line.free)
        ranges = [range(1, point.length(reach(line, name) or ("m",)) + 1) for name in names]
        for places in product(*ranges):
            yield from valuation.value(line, dict(zip(names, places, strict=True))).flat
    for line in also:
        yield from valuation.value(line, point.indices).flat


def _as_if_linear(
    point: Point, hypotheses: Sequence[Node], also: Sequence[Node], unknowns: list[Node]
) -> Point:
    values = {symbol: point.values[symbol].copy() for symbol in unknowns}

    def residuals() -> np.ndarray:
        return np.array(list(residuals_at(point.having(values), hypotheses, also)), dtype=object)

    cells = [(values[s], cell) for s in unknowns for cell in _cells(s, *values[s].shape)]
    start, slopes = residuals(), []
    for array, cell in cells:
        array[cell] += 1
        slopes.append(residuals() - start)
        array[cell] -= 1
    system = np.frompyfunc(tidy, 1, 1)(np.column_stack([*slopes, -start]))
    weight = 1 + point.arithmetic.bits(system) // 20
    point.budget.spend(system.size * min(system.shape) * weight)
    table, pivots = echelon(system)
    if len(cells) in pivots:
        raise Undefined
    for row, column in enumerate(pivots):
        array, cell = cells[column]
        array[cell] = tidy(array[cell][0] + table[row, -1])
    return point.having(values)
