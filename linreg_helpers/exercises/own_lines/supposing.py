"""Equations that a writer supposes without saying so, such as a gradient set to zero."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse, permutations
from typing import Any, NamedTuple

from ...formula import (
    SCALAR,
    FormulaError,
    Names,
    Node,
    Op,
    Reading,
    Undecided,
    build,
    constant,
    equation,
    is_zero,
    number,
    read,
    readings,
    substitute,
    symbols_in,
)
from ...symbols import E, b, w
from ..premises import Premises
from ..slips import find_slip

DATA_LETTERS = ("x", "y", "X", "Y", "x_table")
NOISE_LETTERS = ("epsilon", "epsilon_col")
KNOWN_LETTERS = (*DATA_LETTERS, *NOISE_LETTERS, "lambda", "r")  # any other is an unknown
MOST_DERIVATIVES = 3


class Supposition(NamedTuple):
    """An answer, read as plain equations that could be taken as given."""

    typed: str
    reading: Reading
    claims: list[Node]


def suppositions(answer: Any, names: Names, context: Sequence[Node]) -> Iterator[Supposition]:
    """First with letters of its own, and then in those of the lines before.

    A line that works out a derivative is none. It must hold everywhere, and cannot be supposed.
    """
    for new_letters in (True, False):
        with suppress(FormulaError, Undecided):
            reading = readings(answer, names, context, new_letters=new_letters)[0]
            if all(s.signs == ("=",) and not (s.label or s.continues) for s in reading.statements):
                claims = [equation(*statement.sides) for statement in reading.statements]
                if not any(map(_works_out_a_derivative, claims)):
                    yield Supposition(str(answer), reading, claims)


def _works_out_a_derivative(claim: Node) -> bool:
    return any(part.op == Op.DIFF for part in claim.walk()) and not is_zero(claim.args[1])


def claims_an_identity(left: Node, right: Node) -> bool:
    """No one supposes an equation with no unknown, or one that is a slip away from always true."""
    if is_zero(right) or constant(right) is not None:
        return False
    is_about_data = all(part.value in ("x", "y") for part in symbols_in([left, right]))
    return is_about_data or find_slip(right, [left]) is not None


def holds_at_the_fit(
    claims: list[Node], supposed: Sequence[Node], loss: Node | None, names: Names
) -> bool:
    """With no `loss` defined, it is the squared error, if that suits all that was `supposed`."""
    if any(claims_an_identity(*claim.args) for claim in claims):
        return False
    if loss is None:
        claims = [*claims, *filterfalse(_has_noise, supposed)]
    premises = Premises(names)
    for each in [loss] if loss else _squared_errors(_unknowns(claims)):
        levels = [equation(build(Op.DIFF, each, by), number(0)) for by in _unknowns([each])]
        if 0 < len(levels) <= MOST_DERIVATIVES and all(
            any(premises.follows(level, claim) for level in levels)
            or premises.holds(claim, *levels)
            for claim in claims
        ):
            return True
    return False


def _has_noise(line: Node) -> bool:
    return any(letter.value in NOISE_LETTERS for letter in symbols_in([line]))


def _unknowns(lines: Sequence[Node]) -> list[Node]:
    return [part for part in symbols_in(lines) if part.value not in KNOWN_LETTERS]


def _squared_errors(unknowns: list[Node]) -> Iterator[Node]:
    """The course's error, in each way that these letters could be its weights."""
    if len(unknowns) == 2 and all(part.shape == SCALAR for part in unknowns):
        for slope, intercept in permutations(unknowns):
            yield substitute(read(E), {read(w): slope, read(b): intercept})
    for weights in unknowns:
        if weights.shape == read("w_hat").shape:
            yield read("(Y - X w_hat)^T (Y - X w_hat)", {"w_hat": weights})
