"""The one inequality that a derivation may end with: a sum of squares is at least zero."""

import re
from contextlib import suppress
from dataclasses import replace

from ..formula import SCALAR, FormulaError, Node, Op, equation, number, substitute, symbols_in
from ..language import tr
from ..proof import is_sum_of_squares
from .feedback import Feedback, undecided
from .line import Line
from .premises import Premises
from .steering.offers import mention

CLOSING = re.compile(r"\s*(?:>=|≥|\\geq?)\s*0\s*$")


def closed(line: Line, sign: str, premises: Premises) -> Line | Feedback:
    """The line with "≥ 0" or "> 0" behind it."""
    if sign == ">":
        return _not_strictly(line.tree, premises)
    if not is_sum_of_squares(line.tree):
        advice = tr("First write it as a square, or as a sum of squares.")
        return Feedback("unfinished", tr("This form does not show the sign."), (advice,))
    return replace(line, closes=True)


def _not_strictly(tree: Node, premises: Premises) -> Feedback:
    for letter in reversed(symbols_in([tree])):
        zero = number(0) if letter.shape == SCALAR else Node(Op.ZERO, shape=letter.shape)
        with suppress(FormulaError):
            at_zero = equation(substitute(tree, {letter: zero}), number(0))
            if not (letter.facts or premises.hypotheses) and premises.holds(at_zero):
                example = tr(
                    "Take {values}. Then it is zero.", values=mention(equation(letter, zero))
                )
                return Feedback("wrong", tr("It need not be greater than zero."), (example,))
    return undecided(tr("Of inequalities, only a closing ≥ 0 is checked."))
