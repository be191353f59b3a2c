"""Names the slip behind a wrong line.

Each faulty rule is applied to the right lines. A result that agrees with the wrong line at one
point is a suspect, and the slip is named only if the two are then proved to be the same.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache
from itertools import islice, product
from typing import Any

from ..errors import InputError
from ..formula import INDICES, FormulaError, Names, Node, Op, constant, is_zero, parse, size
from ..language import tr
from ..proof import spot_check
from . import faulty_rules
from .premises import Premises
from .rewriting import (
    all_square,
    at_every_place,
    at_one_place,
    factors,
    means_as_letters,
    multiplied_out,
    square_names,
    terms,
)

MAX_SUSPECTS = 400
MAX_PROOFS = 2
SIMPLE = 50  # a fraction is simple if its numerator times its denominator is at most this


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
    LOST_TWO = "lost_two"
    LOST_TERM = "lost_term"
    LOST_MINUS = "lost_minus"
    LOST_M = "lost_m"
    LOST_INNER_DERIVATIVE = "lost_inner_derivative"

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
        Slip.LOST_TERM: tr(
            "**A lost term.** Your line is what is left when one term is forgotten. Follow each "
            "term of the line before into yours."
        ),
        Slip.LOST_TWO: tr(
            "**A lost factor of 2.** Differentiating a square brings down a 2, and multiplying "
            "one out gives the cross term twice."
        ),
        Slip.LOST_M: tr(
            r"**A lost factor of $m$.** A sum and a mean differ by the number of samples: "
            r"$\sum x_i = m \bar{x}$, and $E$ is $m$ times the MSE."
        ),
        Slip.LOST_INNER_DERIVATIVE: tr(
            "**A lost inner derivative.** By the chain rule, the derivative of $u^2$ is $2u$ times "
            "the derivative of $u$. Differentiate what is inside the bracket, and multiply by that."
        ),
    }


def _has_derivative(line: Node) -> bool:
    return any(part.op == Op.DIFF for part in line.walk())


def _misapplied(slip: Slip, line: Node) -> Iterator[Node]:
    if slip not in AFTER_DIFFERENTIATING or not _has_derivative(line):
        rule = getattr(faulty_rules, slip.value)
        yield from islice(at_one_place(line, rule), MAX_SUSPECTS // 8)
        with suppress(FormulaError):
            yield at_every_place(line, rule)


@lru_cache(maxsize=100)
def _suspects(*lines: Node) -> list[tuple[Slip, Node]]:
    """What each slip makes of the lines. An exercise asks for this at every wrong answer."""
    found: dict[Node, Slip] = {}
    for slip, line in product(Slip, lines):
        for result in _misapplied(slip, line):
            found.setdefault(result, slip)
    return [(slip, line) for line, slip in found.items() if line not in lines][:MAX_SUSPECTS]


def _converted(lines: Sequence[Node], convert: Callable[[Node], Node]) -> list[Node]:
    """Those of the lines that can be converted."""
    results = []
    for line in lines:
        with suppress(FormulaError):
            results.append(convert(line))
    return results


def find_slip(written: Node, lines: Sequence[Node], misshapen: bool = False) -> Slip | None:
    """The slip that turns one of the right `lines`, which all say the same, into `written`."""
    lines = [line for line in lines if (line.op == Op.EQUATION) == (written.op == Op.EQUATION)]
    lines = list(dict.fromkeys([*lines, *_converted(lines, multiplied_out)]))
    if not lines or constant(written) is not None:  # too many slips leave a bare 0
        return None
    agrees = spot_check(written, lines)
    possible = list(Slip)
    if agrees(lines[0]):  # a line that is right for square matrices errs only in what it inverts
        possible = [Slip.INVERTED_FACTORS] if misshapen else []
    ranked = _suspects(*lines)
    if _has_derivative(lines[0]) and written.op == Op.EQUATION and any(map(is_zero, written.args)):
        # Σ(y − w x) = 0 also comes from cancelling x, but the derivative was the step at hand.
        ranked = sorted(ranked, key=lambda suspect: suspect[0] != Slip.LOST_INNER_DERIVATIVE)
    suspects = ((s, line) for s, line in ranked if s in possible and agrees(line))
    with suppress(FormulaError):
        for slip, line in islice(suspects, MAX_PROOFS):
            if Premises({}).follows(line, written):
                return slip
    return None


def find_slip_in_identity(written: Node, lines: Sequence[Node]) -> Slip | None:
    """The same for an equation that always holds, and so is equivalent to every other such one.

    A slip explains it only if it gives this very equation, before the means make it 0 = 0. To show
    that some terms of a line are zero is honest work, although it looks like losing the others.
    """
    written = means_as_letters(written)
    if Premises({}).holds(written):
        return None
    slip = find_slip(written, _converted(lines, means_as_letters))
    return None if slip == Slip.LOST_TERM else slip


def find_slip_in_shapes(text: str, lines: Sequence[Node], names: Names) -> Slip | None:
    """The same for text whose shapes do not fit. It is compared as if all matrices were square."""
    try:
        written = parse(text, square_names(names), free=INDICES)
    except FormulaError:
        return None
    return find_slip(written, _converted(lines, all_square), misshapen=True)


def slip_giving(value: Any, formula: Node, value_of: Callable[[Node], Any]) -> Slip | None:
    """The likely cause of a wrong number. On one data set, many slips give it by chance.

    A sign or a factor can be lost at so many places that only one lost from a whole term counts.
    A mix-up of two sums counts if the number is not a simple one. No rival may be as likely.
    """
    found = set()
    for slip, line in _suspects(formula):
        with suppress(InputError):
            if value_of(line) == value:
                found.add(slip)
    likely = {slip for slip, result in _rescaled(formula, value_of) if result == value}
    if getattr(value, "is_Rational", False) and abs(value.p) * value.q > SIMPLE:
        likely |= {Slip.SUM_OF_SQUARES, Slip.SUM_OF_PRODUCTS}
    likely &= found
    return likely.pop() if len(likely) == 1 and value != 0 else None


def _rescaled(formula: Node, value_of: Callable[[Node], Any]) -> Iterator[tuple[Slip, Any]]:
    """The formula's value when the whole of it, or of one term, loses its sign, a 2 or an m."""
    for term in dict.fromkeys([formula.meaning, *terms(formula.meaning)]):
        part = value_of(term)
        rest = value_of(formula) - part
        yield Slip.LOST_MINUS, rest - part
        yield Slip.LOST_TWO, rest + part / 2
        if any(factor.op == Op.SUM for factor in factors(term)):  # not a quotient of two sums
            with suppress(InputError):
                count = value_of(size("m"))
                yield from ((Slip.LOST_M, rest + part * scale) for scale in (count, 1 / count))
