"""Compute on tiny data. The answer is the exact value of a formula."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
import sympy

from ..errors import InputError
from ..formula import (
    SCALAR,
    Formula,
    FormulaError,
    Node,
    Op,
    Reading,
    Statement,
    constant,
    equation,
    latex,
    read,
    same_shape,
    substitute,
    symbols_in,
)
from ..language import tr
from ..proof import evaluate
from . import judging
from .feedback import Feedback, unfinished
from .premises import Premises
from .slips import slip_giving
from .typed import Typed, claims, taken_as_name


@dataclass(eq=False, repr=False)
class Compute(Typed):
    values: dict[str, Any]  # fractions, or lists of them

    def __post_init__(self) -> None:
        super().__post_init__()
        self.formula = self.route[0]
        self.value_of = lru_cache(maxsize=1000)(self.worked_out)  # each slip is worked out once
        self.answer = self.value_of(self.formula)

    def shown(self) -> Any:
        return self.values

    def substance(self) -> Any:
        return [self.formula, self.values, self.premises.hypotheses]

    def syntax(self) -> str:
        if self.formula.shape != SCALAR:
            return tr("Type exact entries, row by row: `[1, 2/3; 0, -4]`. Enter checks it.")
        return tr("Type an exact number, such as `-12`, `2/9` or `0.25`. Enter checks it.")

    def worked_out(self, tree: Node) -> sympy.Basic:
        """A letter that has no value of its own may get one from a hypothesis."""
        for left, right in (hypothesis.args for hypothesis in self.premises.hypotheses[::-1]):
            if left.op == Op.SYMBOL and left.value not in self.values:
                tree = substitute(tree, {left: right})
        return evaluate(tree, **self.values)

    def judge(self, answer: Any, pick: int | None) -> Feedback:
        if isinstance(answer, float | np.floating | sympy.Float):
            answer = np.format_float_positional(float(answer), trim="-")
        return self.settled(answer, pick)

    def mark(self, reading: Reading) -> Feedback:
        """Every statement is checked. The answer is the one about the formula, or the only one."""
        statements = [s for s in claims(reading) if not self.repeats_a_value(s)]
        statements = statements or claims(reading)
        if any(set(statement.signs) - {"=", "≈"} for statement in statements):
            return judging.one_at_a_time()
        subjects = [self.subject(statement) for statement in statements]
        asked = [subject is not None and self.is_formula(subject) for subject in subjects]
        if not any(asked):
            asked = [subject is None for subject in subjects]
            if sum(asked) > 1:
                return judging.one_at_a_time()
        answer, checked, is_whole = None, "", True
        for statement, subject, is_asked in zip(statements, subjects, asked, strict=True):
            quantity = self.formula if is_asked else subject
            if quantity is None:
                is_whole = False
                continue
            feedback = self.mark_value(statement, quantity)
            if not feedback.is_true:
                return feedback
            if is_asked and not answer:
                answer, checked = feedback, statement.latex
        if answer is None:
            return unfinished(tr("That is not the quantity that the question asks for."))
        return judging.only_a_part(checked) if answer and not is_whole else answer

    def subject(self, statement: Statement) -> Node | None:
        """The side in letters that the statement gives a value to, if the data give it one too."""
        lettered = [side for side in statement.sides if not _is_number(side)]
        return next((side for side in lettered if not self.is_name(side)), None)

    def is_name(self, side: Node) -> bool:
        """A lone letter, as in the update w = 4/5, or letters that the data give no value."""
        try:
            self.value_of(side)
        except InputError:
            return not _is_number(side)
        return side.op == Op.SYMBOL

    def is_formula(self, side: Node) -> bool:
        """E(1, 0) is the formula E where w = 1 and b = 0, but a chance equality is not."""
        given = [
            equation(symbol, read(self.values[symbol.value]))
            for symbol in symbols_in([self.formula])
            if isinstance(self.values.get(symbol.value), int | Fraction)
        ]
        return same_shape(side.shape, self.formula.shape) and bool(
            self.premises.holds(equation(self.formula, side), *given)
        )

    def repeats_a_value(self, statement: Statement) -> bool:
        letter, value = statement.sides[0], statement.sides[-1]
        is_given = letter.op == Op.SYMBOL and letter.value in self.values
        return (
            is_given and len(statement.sides) == 2 and constant(value) == self.values[letter.value]
        )

    def mark_value(self, statement: Statement, quantity: Node) -> Feedback:
        sides = list(statement.sides)
        letters: tuple[str, ...] = ()
        for end in (0, -1):
            if sides[1:] and self.is_name(sides[end]):
                letters += (taken_as_name(f"${latex(sides.pop(end))}$"),)
        if not any(map(_is_number, sides)):
            note = tr("Put in the values, so that no letter is left.")
            return Feedback("unfinished", tr("A number is needed here."), (note,))
        wanted, is_exact = self.value_of(quantity), False
        for side in sides:
            try:
                value = self.value_of(side)
            except InputError:
                raise FormulaError(tr("This has no value as a fraction.")) from None
            if value == wanted:
                is_exact = is_exact or _is_number(side)
            elif not _is_rounded(side, value, wanted):
                return replace(self.wrong(statement, side, value, quantity), letters=letters)
        if not is_exact:
            note = tr("Give the exact value, as a fraction.")
            return Feedback("unfinished", tr("Close, but rounded."), (note,), letters=letters)
        return Feedback("right", tr("Right."), letters=letters)

    def wrong(self, statement: Statement, side: Node, value: Any, quantity: Node) -> Feedback:
        notes = [tr("Work through it again, and write down every number on the way.")]
        if slip := slip_giving(value, quantity, self.value_of):
            notes = [tr("Check for this slip, which gives exactly your number:"), slip.explanation]
        headline = tr("That is not the value.")
        if quantity is not self.formula:
            headline = tr("That is not the value of {formula}.", formula=f"${latex(quantity)}$")
        elif sum(map(_is_number, statement.sides)) > 1:
            headline = tr("{formula} is not the value.", formula=f"${latex(side)}$")
        return Feedback("wrong", headline, tuple(notes), slip=slip)


def _is_number(side: Node) -> bool:
    return not any(
        part.op in (Op.SYMBOL, Op.SIZE, Op.INDEX) or set(sum(part.shape, ())) != {"1"}
        for part in side.walk()
    )


def _is_rounded(side: Node, value: Any, wanted: Any) -> bool:
    """Whether a decimal is right as far as it goes, or as far as a float does."""
    labels = [part.label for part in side.walk() if part.op == Op.NUMBER and "." in part.label]
    if not labels or np.shape(value) != np.shape(wanted):
        return False
    decimals = max(-int(Decimal(label).as_tuple().exponent) for label in labels)
    slack = sympy.Rational(1, 20) if decimals == 1 else sympy.Rational(1, 10) ** decimals
    pairs = zip(np.ravel(value), np.ravel(wanted), strict=True)
    return all(abs(given - exact) < max(slack, abs(exact) / 10**15) for given, exact in pairs)


def _as_fractions(value: Any) -> Any:
    """A float counts as the decimal that it prints as."""
    if isinstance(value, list):
        return [_as_fractions(entry) for entry in value]
    try:
        number = Fraction(str(value))
    except ValueError:
        raise InputError(tr("The values must be numbers, or lists or tables of them.")) from None
    return int(number) if number.denominator == 1 else number


def compute(
    question: str,
    formula: Formula,
    values: Mapping[str, Any],
    *,
    names: Any = None,
    using: Any = (),
    hint: str = "",
    solution: str = "",
) -> Compute:
    """Ask for the value of `formula` at `values`, such as {"x": [1, 2, 3], "w": 2}."""
    premises = Premises.of(names, using, formula)
    tree = premises.read(formula)
    route = [tree.args[1] if tree.op == Op.EQUATION else tree]
    exact = {
        name: _as_fractions(np.array(values[name], dtype=object).tolist())
        for name in sorted(values)
    }
    task, posed = tr("Compute by hand"), premises.posed(question)
    made = Compute(task, question, posed, hint, solution, route, premises, exact)
    for hypothesis in premises.hypotheses:
        if np.any(np.ravel(made.value_of(hypothesis.args[0]) - made.value_of(hypothesis.args[1]))):
            raise InputError(tr("The values do not satisfy {line}.", line=f"${latex(hypothesis)}$"))
    result = tr("The answer is {value}.", value=f"${latex(read(made.answer))}$")
    made.solution = f"{solution}\n\n{result}"
    return made
