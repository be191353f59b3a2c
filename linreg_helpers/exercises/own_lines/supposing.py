"""Equations that a writer supposes without saying so, such as a gradient set to zero."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations
from typing import Any, NamedTuple

from ...proof import (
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
    latex,
    number,
    read,
    readings,
    symbols_in,
)
from ..feedback import Line
from ..premises import Premises
from ..reasoning import is_zero
from ..slips import find_slip

DATA = ("x", "y", "X", "Y", "x_table")
NOISE = ("epsilon", "epsilon_col")
SETTINGS = ("lambda", "r")
MOST_UNKNOWNS = 3


class Equations(NamedTuple):
    typed: str
    reading: Reading
    claims: list[Node]

    def new_letter(self, before: Sequence[Node]) -> str:
        """The LaTeX of one that the lines `before` lack, if there are any such lines."""
        known = symbols_in(before)
        new = (s for s in symbols_in(self.claims) if s not in known and s.value not in DATA)
        return next(map(latex, new), "") if before else ""


def as_equations(answer: Any, names: Names, context: Sequence[Node]) -> list[Equations]:
    """The answer as plain equations: with letters of its own, and in those of the lines before.

    A line that works out a derivative is none. It must hold everywhere, and cannot be supposed.
    """
    found = []
    for new_letters in (True, False):
        with suppress(FormulaError, Undecided):
            reading = readings(answer, names, context, new_letters=new_letters)[0]
            if all(s.signs == ("=",) and not (s.label or s.continues) for s in reading.statements):
                claims = [equation(*statement.sides) for statement in reading.statements]
                if not any(map(_works_out_a_derivative, claims)):
                    found.append(Equations(str(answer), reading, claims))
    return found


def _works_out_a_derivative(claim: Node) -> bool:
    return any(part.op == Op.DIFF for part in claim.walk()) and not is_zero(claim.args[1])


def claims_an_identity(left: Node, right: Node) -> bool:
    """No one supposes an equation with no unknown, or one that is a slip away from always true."""
    if is_zero(right) or constant(right) is not None:
        return False
    is_about_data = all(part.value in ("x", "y") for part in symbols_in([left, right]))
    return is_about_data or find_slip(right, [left]) is not None


def holds_at_the_fit(
    claims: list[Node], before: Sequence[Line], loss: Node | None, names: Names
) -> bool:
    """With no `loss` defined, it is the squared error, if that suits all the equations given."""
    if any(claims_an_identity(*claim.args) for claim in claims):
        return False
    if loss is None:
        given = [line.tree for line in before if line.is_given and line.tree.op == Op.EQUATION]
        claims = claims + [
            line for line in given if all(part.value not in NOISE for part in symbols_in([line]))
        ]
    premises = Premises(names)
    for each in [loss] if loss else _squared_errors(_unknowns(claims)):
        levels = [equation(build(Op.DIFF, each, by), number(0)) for by in _unknowns([each])]
        if 0 < len(levels) <= MOST_UNKNOWNS and all(
            any(premises.follows(level, claim) for level in levels)
            or premises.holds(claim, *levels)
            for claim in claims
        ):
            return True
    return False


def _unknowns(lines: Sequence[Node]) -> list[Node]:
    return [part for part in symbols_in(lines) if part.value not in (*DATA, *NOISE, *SETTINGS)]


def _squared_errors(unknowns: list[Node]) -> Iterator[Node]:
    if len(unknowns) == 2 and all(part.shape == SCALAR for part in unknowns):
        for slope, intercept in permutations(unknowns):
            yield read("sum((y_i - w x_i - b)^2)", {"w": slope, "b": intercept})
    for weights in unknowns:
        if weights.shape == read("w_hat").shape:
            yield read("(Y - X w_hat)^T (Y - X w_hat)", {"w_hat": weights})
