"""Names the slip behind a wrong line.

Each faulty rule is applied to the right lines. A result that agrees with the wrong line at one
point is a suspect, and the slip is named only if the two are then proved to be the same.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from itertools import islice
from random import Random

import numpy as np

from ..language import tr
from ..proof import Op
from ..proof.errors import Budget, FormulaError, Undecided
from ..proof.expression.tree import Node, build
from ..proof.prover.equality import Prover
from ..proof.prover.points import satisfied, solved, symbols_in
from ..proof.prover.valuation import Point, Undefined
from ..proof.reading.notation import INDICES, Names
from ..proof.reading.parser import parse
from . import faulty_rules
from .rewriting import (
    all_square,
    at_every_place,
    at_one_place,
    multiplied_out,
    square_names,
)

WORK = 40_000
MAX_SUSPECTS = 400
MAX_PROOFS = 2


class Slip(StrEnum):
    """Each is named after its rule. The more telling ones come first, and are tried first."""

    INVERTED_FACTORS = "inverted_factors"
    TRANSPOSED_IN_ORDER = "transposed_in_order"
    SWAPPED_FACTORS = "swapped_factors"
    SUM_OF_CONSTANT = "sum_of_constant"
    LOST_CROSS_TERM = "lost_cross_term"
    CANCELLED_IN_SUM = "cancelled_in_sum"
    SUM_OF_SQUARES = "sum_of_squares"
    SUM_OF_PRODUCTS = "sum_of_products"
    LOST_MINUS = "lost_minus"
    LOST_TWO = "lost_two"
    LOST_M = "lost_m"

    @property
    def explanation(self) -> str:
        """Its name, and why it is a slip, in Markdown."""
        return _explanations()[self]


# Used on an error before it is differentiated, these would mimic other slips by accident.
AFTER_DIFFERENTIATING = (Slip.SUM_OF_SQUARES, Slip.SUM_OF_PRODUCTS)


def _explanations() -> dict[Slip, str]:
    return {
        Slip.INVERTED_FACTORS: tr(
            r"**Inverting a matrix that is not square.** $\mathbf{X}$ has $m$ rows and $d + 1$ "
            r"columns, so it has no inverse. Only the square product "
            r"$\mathbf{X}^{\mathsf{T}}\mathbf{X}$ can have one, and it cannot be split."
        ),
        Slip.TRANSPOSED_IN_ORDER: tr(
            r"**Transposing a product without reversing it.** Rows become columns, so the factors "
            r"change places: $(\mathbf{A}\mathbf{B})^{\mathsf{T}} = "
            r"\mathbf{B}^{\mathsf{T}}\mathbf{A}^{\mathsf{T}}$."
        ),
        Slip.SWAPPED_FACTORS: tr(
            r"**Swapped matrix factors.** Unlike numbers, $\mathbf{A}\mathbf{B}$ and "
            r"$\mathbf{B}\mathbf{A}$ usually differ, and one of them may not even exist."
        ),
        Slip.SUM_OF_CONSTANT: tr(
            r"**A constant summed only once.** A term with no index is still added $m$ times: "
            r"$\sum b = mb$, not $b$."
        ),
        Slip.LOST_CROSS_TERM: tr(
            "**A lost cross term.** Every term of one bracket multiplies every term of the other: "
            "$(p - q)^2 = p^2 - 2pq + q^2$."
        ),
        Slip.SUM_OF_SQUARES: tr(
            r"**A sum of squares mixed up with the square of a sum.** $\sum x_i^2$ is not "
            r"$(\sum x_i)^2$, just as $1^2 + 2^2$ is not $(1 + 2)^2$."
        ),
        Slip.SUM_OF_PRODUCTS: tr(
            r"**A sum of products mixed up with a product of sums.** $\sum x_i y_i$ pairs each "
            r"$x_i$ with its own $y_i$, while $(\sum x_i)(\sum y_i)$ pairs it with all of them."
        ),
        Slip.CANCELLED_IN_SUM: tr(
            "**Cancelling inside a sum.** Only a factor that is the same in every term can be "
            "cancelled. $x_i$, for example, is a different number in each term."
        ),
        Slip.LOST_MINUS: tr(
            "**A lost minus sign.** One sign is the wrong way round. Look where the chain rule "
            "gives a minus, where a minus stands before a bracket, or where a term changes sides."
        ),
        Slip.LOST_TWO: tr(
            "**A lost factor of 2.** Differentiating a square brings down a 2, and multiplying "
            "one out gives the cross term twice."
        ),
        Slip.LOST_M: tr(
            r"**A lost factor of $m$.** A sum and a mean differ by the number of samples: "
            r"$\sum x_i = m \bar{x}$, and $E$ is $m$ times the MSE."
        ),
    }


def _slipped(lines: Sequence[Node]) -> Iterator[tuple[Slip, Node]]:
    seen = set(lines)
    for slip in Slip:
        rule = getattr(faulty_rules, slip.value)
        for line in lines:
            if slip in AFTER_DIFFERENTIATING and any(part.op == Op.DIFF for part in line.walk()):
                continue
            results = list(islice(at_one_place(line, rule), MAX_SUSPECTS // 8))
            with suppress(FormulaError):
                results.append(at_every_place(line, rule))
            for result in results:
                if result not in seen:
                    seen.add(result)
                    yield slip, result


def _converted(lines: Sequence[Node], convert: Callable[[Node], Node]) -> list[Node]:
    """Those of the lines that can be converted."""
    results = []
    for line in lines:
        with suppress(FormulaError):
            results.append(convert(line))
    return results


def _witness(written: Node, lines: Sequence[Node]) -> Point | None:
    """A point with nothing special about it, except that a written equation holds there."""
    random = Random(0)
    point = Point({"m": 3, "d": 1, "n": 2}, {}, dict.fromkeys(INDICES, 1), Budget(WORK))
    for symbol in symbols_in([written, *lines]):
        rows, columns = map(point.length, symbol.shape)
        drawn = random.choices(range(2, 99), k=rows * columns)
        point.values[symbol] = np.array(drawn, dtype=object).reshape(rows, columns)
    return next(solved(point, [written] if written.op == Op.EQUATION else []), None)


def _agrees(point: Point, line: Node, value: np.ndarray | None) -> bool:
    """Whether the line has this value at the point or, given none, holds there."""
    try:
        return satisfied(point, line) if value is None else np.array_equal(point.value(line), value)
    except Undefined:
        return False


def _proved_the_same(first: Node, second: Node) -> bool:
    if first.op == Op.EQUATION:
        return Prover([]).equivalent(first, second)
    return Prover([]).holds(build(Op.EQUATION, first, second))


def _search(written: Node, lines: Sequence[Node], misshapen: bool = False) -> Slip | None:
    is_equation = written.op == Op.EQUATION
    lines = [line for line in lines if (line.op == Op.EQUATION) == is_equation]
    lines = list(dict.fromkeys([*lines, *_converted(lines, multiplied_out)]))
    with suppress(Undefined, Undecided, FormulaError):
        if not lines or not (point := _witness(written, lines)):
            return None
        value = None if is_equation else point.value(written)
        # A line that is right for square matrices can only be wrong in what it inverts.
        looks_right = _agrees(point, lines[0], value)
        suspects = (
            (slip, line)
            for slip, line in islice(_slipped(lines), MAX_SUSPECTS)
            if (misshapen and slip is Slip.INVERTED_FACTORS or not looks_right)
            and _agrees(point, line, value)
        )
        for slip, line in islice(suspects, MAX_PROOFS):
            if _proved_the_same(line, written):
                return slip
    return None


def find_slip(written: Node, lines: Sequence[Node]) -> Slip | None:
    """The slip that turns one of the right `lines`, which all say the same, into `written`."""
    return _search(written, lines)


def find_slip_in_shapes(text: str, lines: Sequence[Node], names: Names) -> Slip | None:
    """The same for text whose shapes do not fit. It is compared as if all matrices were square."""
    try:
        written = parse(text, square_names(names), free=INDICES)
    except FormulaError:
        return None
    return _search(written, _converted(lines, all_square), misshapen=True)


def slip_giving(value: np.ndarray, formula: Node, point: Point) -> Slip | None:
    """A slip that gives this wrong value on these data. On one data set that may be chance."""
    point = replace(point, budget=Budget(WORK))
    with suppress(Undecided):
        if not _agrees(point, formula, value):
            suspects = islice(_slipped([formula]), MAX_SUSPECTS)
            return next((slip for slip, line in suspects if _agrees(point, line, value)), None)
    return None
