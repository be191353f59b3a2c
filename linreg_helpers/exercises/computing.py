"""Compute on tiny data. The answer is the exact value of a formula."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from ..language import tr
from ..proof import FormulaError, evaluate
from ..proof.errors import Budget
from ..proof.evaluation import value_of
from ..proof.expression.latex import latex
from ..proof.expression.tree import Node
from ..proof.prover.points import given_point
from ..proof.prover.valuation import Point, Undefined
from ..proof.reading.formulas import Formula, read
from . import judging
from .base import Exercise
from .feedback import Feedback
from .slips import WORK, slip_giving


class Compute(Exercise):
    def __init__(
        self, question: str, formula: Node, values: Mapping[str, Any], hint: str, solution: str
    ) -> None:
        self.formula, self.answer = formula, evaluate(formula, **values)
        self.point = given_point([formula], values, Budget(50 * WORK))
        self.value = self.point.value(formula)
        result = tr("The answer is {value}.", value=f"${latex(read(self.answer))}$")
        super().__init__(tr("Compute by hand"), question, hint, f"{solution}\n\n{result}")

    def syntax(self) -> str:
        if self.value.size > 1:
            return tr("Type exact entries, row by row: `[1, 2/3; 0, -4]`. Enter checks it.")
        return tr("Type an exact number, such as `-12`, `2/9` or `0.25`. Enter checks it.")

    def judge(self, answer: Any) -> Feedback:
        if isinstance(answer, float | np.floating | sympy.Float):
            answer = np.format_float_positional(float(answer), trim="-")
        if isinstance(answer, str):
            answer = judging.sides_of(answer)[-1]
        line = judging.read_answer(answer, {})
        line = line.args[1] if line.op == "equation" else line
        reading = latex(line)
        if any(
            part.op in ("symbol", "size", "index") or set(sum(part.shape, ())) != {"1"}
            for part in line.walk()
        ):
            note = tr("Put in the values, so that no letter is left.")
            return Feedback("unfinished", tr("A number is needed here."), (note,), reading)
        try:
            value = Point({}, {}, {}, Budget(WORK)).value(line)
        except Undefined:
            raise FormulaError(tr("This has no value as a fraction.")) from None
        if np.array_equal(value, self.value):
            return Feedback("right", tr("Right."), (), reading)
        if self.is_rounded(line, value):
            note = tr("Give the exact value, as a fraction.")
            return Feedback("unfinished", tr("Close, but rounded."), (note,), reading)
        notes = [tr("Work through it again, and write down every number on the way.")]
        if slip := slip_giving(value, self.formula, self.point):
            notes = [tr("Check for this slip, which gives exactly your number:"), slip.explanation]
        return Feedback("wrong", tr("That is not the value."), tuple(notes), reading, slip)

    def is_rounded(self, line: Node, value: np.ndarray) -> bool:
        """Whether a decimal is right as far as it goes."""
        decimals = max(len(part.label.partition(".")[2]) for part in line.walk())
        if not decimals or value.shape != self.value.shape:
            return False
        slack = Fraction(1, 10**decimals if decimals > 1 else 20)
        return bool(np.all(abs(value - self.value) < slack))


def compute(
    question: str,
    formula: Formula,
    values: Mapping[str, Any],
    *,
    names: Any = None,
    hint: str = "",
    solution: str = "",
) -> Compute:
    """Ask for the value of `formula` at `values`, such as {"x": [1, 2, 3], "w": 2}."""
    return Compute(question, value_of(formula, names), values, hint, solution)
