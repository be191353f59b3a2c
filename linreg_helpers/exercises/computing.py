"""Compute on tiny data. The answer is the exact value of a formula."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from ..language import tr
from ..proof import FormulaError, Op, evaluate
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


@dataclass(eq=False, repr=False)
class Compute(Exercise):
    formula: Node
    values: dict[str, Any]  # fractions, or lists of them

    def __post_init__(self) -> None:
        super().__post_init__()
        self.point = given_point([self.formula], self.values, Budget(50 * WORK))
        self.value = self.point.value(self.formula)

    def shown(self) -> Any:
        return self.values

    def substance(self) -> Any:
        return [self.formula, self.values]

    def preview(self, text: str) -> str:
        return judging.sketched(text, {})

    def syntax(self) -> str:
        if self.value.size > 1:
            return tr("Type exact entries, row by row: `[1, 2/3; 0, -4]`. Enter checks it.")
        return tr("Type an exact number, such as `-12`, `2/9` or `0.25`. Enter checks it.")

    def judge(self, answer: Any, reading: int | None) -> Feedback:
        if isinstance(answer, float | np.floating | sympy.Float):
            answer = np.format_float_positional(float(answer), trim="-")
        if isinstance(answer, str):
            answer = judging.sides_of(answer)[-1]
        line = judging.read_answer(answer, {})
        line = line.args[1] if line.op == Op.EQUATION else line
        shown = latex(line)
        if any(
            part.op in (Op.SYMBOL, Op.SIZE, Op.INDEX) or set(sum(part.shape, ())) != {"1"}
            for part in line.walk()
        ):
            note = tr("Put in the values, so that no letter is left.")
            return Feedback("unfinished", tr("A number is needed here."), (note,), shown)
        try:
            value = Point({}, {}, {}, Budget(WORK)).value(line)
        except Undefined:
            raise FormulaError(tr("This has no value as a fraction.")) from None
        if np.array_equal(value, self.value):
            return Feedback("right", tr("Right."), (), shown)
        if self.is_rounded(line, value):
            note = tr("Give the exact value, as a fraction.")
            return Feedback("unfinished", tr("Close, but rounded."), (note,), shown)
        notes = [tr("Work through it again, and write down every number on the way.")]
        if slip := slip_giving(value, self.formula, self.point):
            notes = [tr("Check for this slip, which gives exactly your number:"), slip.explanation]
        return Feedback("wrong", tr("That is not the value."), tuple(notes), shown, slip)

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
    tree = value_of(formula, names)
    result = tr("The answer is {value}.", value=f"${latex(read(evaluate(tree, **values)))}$")
    exact = {name: _exact(np.array(values[name], dtype=object).tolist()) for name in sorted(values)}
    task = tr("Compute by hand")
    return Compute(task, question, question, hint, f"{solution}\n\n{result}", tree, exact)


def _exact(value: Any) -> Any:
    """A float counts as the decimal that it prints as."""
    if isinstance(value, list):
        return [_exact(entry) for entry in value]
    number = Fraction(str(value))
    return int(number) if number.denominator == 1 else number
