"""Compute on tiny data. The answer is the value of a formula."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import Any

import numpy as np
import sympy

from ..errors import InputError
from ..formula import (
    SCALAR,
    Definition,
    Formula,
    FormulaError,
    Node,
    Op,
    Reading,
    Statement,
    build,
    constant,
    equation,
    latex,
    read,
    read_names,
    same_shape,
    substitute,
    symbols_in,
)
from ..language import tr
from ..proof import evaluate
from . import judging
from .feedback import Feedback, undecided, unfinished
from .labels import INTERCEPT, SLOPE, Labels
from .premises import Premises
from .slips import slip_giving
from .typed import Typed, claims

MAX_DIGITS = 15
BEST_LINES = (  # what w and b mean where one of these is asked for, and the author has not said
    {"w": "sum((x_i - xbar)(y_i - ybar)) / sum((x_i - xbar)^2)", "b": "ybar - w xbar"},
    {"w": "sum(x_i y_i) / sum(x_i^2)"},
    {"b": "ybar"},
)


@dataclass(eq=False, repr=False)
class Compute(Typed):
    values: dict[str, Any]  # fractions, or lists of them
    digits: int | None = None  # how many significant digits are enough
    called: Node | None = None  # the left side, if the formula was given as an equation

    def __post_init__(self) -> None:
        super().__post_init__()
        self.formula = self.route[0]
        self.value_of = lru_cache(maxsize=1000)(self.worked_out)  # each slip is worked out once

    @property
    def answer(self) -> Any:
        return self.value_of(self.formula)

    def shown(self) -> Any:
        return self.values

    def substance(self) -> Any:
        exact = [self.formula, self.values, self.premises.hypotheses]
        return [*exact, self.digits] if self.digits else exact

    def syntax(self) -> str:
        if self.formula.shape != SCALAR:
            return tr("Type the entries row by row: `[1, 2/3; 0, -4]`. Enter checks it.")
        if self.digits:
            return tr("Type a number, such as `-12`, `2/9` or `0.25`. Enter checks it.")
        return tr("Type an exact number, such as `-12`, `2/9` or `0.25`. Enter checks it.")

    @cached_property
    def weights(self) -> dict[Node, Node]:
        """What w and b stand for, where they are results and not given values."""
        names = self.premises.names
        if not {"w", "b"} & {*names, *self.values}:
            lines = map(read_names, BEST_LINES)
            names = next((line for line in lines if any(map(self.asks_for, line.values()))), {})
        meanings = {letter: names.get(letter.value) for letter in (SLOPE, INTERCEPT)}
        return {
            letter: meaning.use(letter.value)
            for letter, meaning in meanings.items()
            if isinstance(meaning, Definition) and meaning.body.shape == SCALAR
        }

    def asks_for(self, meaning: Any) -> bool:
        with suppress(InputError):
            is_possible = self.value_of(meaning.body) == self.answer
            return is_possible and bool(self.premises.follows(self.formula, meaning.body))
        return False

    def labels(self) -> Labels:
        """The reader takes w and b as letters, for then it knows other books' names for them."""
        names = {
            name: meaning
            for name, meaning in self.premises.names.items()
            if name not in (letter.value for letter in self.weights)
        }
        lines = [*super().labels().lines, *self.weights]
        if self.called:  # with both weights, so that Var(b) is not taken for Var(w)
            lines += [self.called, *([INTERCEPT] if SLOPE in self.called.walk() else [])]
        return Labels(names, lines, takes_letters=True, called=self.called)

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
        statements = [*map(self.with_weights, statements or claims(reading))]
        if any(set(statement.signs) - {"=", "≈"} for statement in statements):
            return judging.one_at_a_time()
        subjects = [next(filterfalse(_is_number, s.sides), None) for s in statements]
        asked = [subject is not None and self.is_formula(subject) for subject in subjects]
        if not any(asked):
            asked = [subject is None for subject in subjects]
            if sum(asked) > 1:
                return self.mark_entries(statements)
        answer, checked, is_whole = None, "", True
        for statement, subject, is_asked in zip(statements, subjects, asked, strict=True):
            quantity = self.formula if is_asked else subject
            # After a step of gradient descent, b = … may be the old value or the new one.
            if quantity is None or (quantity in (SLOPE, INTERCEPT) and self.labels().updated):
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

    def with_weights(self, statement: Statement) -> Statement:
        used = {s: self.weights[s] for s in symbols_in(statement.sides) if s in self.weights}
        return replace(statement, sides=tuple(substitute(side, used) for side in statement.sides))

    def mark_entries(self, statements: list[Statement]) -> Feedback:
        """A column may be given as C = 1, D = 4, if the names leave no doubt about the order."""
        entries = [statement.sides[-1] for statement in statements]
        if np.shape(self.answer) != (len(entries), 1) or not all(
            s.label and len(s.sides) == 1 and s.sides[0].shape == SCALAR for s in statements
        ):
            return judging.one_at_a_time()
        labels = [statement.label for statement in statements]
        column = build(Op.MATRIX, *entries, value=1)
        feedback = self.mark_value(Statement((column,)), self.formula)
        has_the_entries = sorted(map(self.value_of, entries)) == sorted(self.answer)
        if labels != sorted(set(labels)) or (has_the_entries and not feedback):
            note = tr("Write the entries as one column, such as `[1; 2]`, to show their order.")
            return undecided(note)
        order = tr(
            "Your values were taken for the entries of {column}.", column=f"${latex(column)}$"
        )
        return replace(feedback, letters=(order,))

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
        if not any(map(_is_number, statement.sides)):
            note = tr("Put in the values, so that no letter is left.")
            return Feedback("unfinished", tr("A number is needed here."), (note,))
        is_enough = False
        for side in statement.sides:
            try:
                value, wanted = self.value_of(side), self.value_of(quantity)
            except InputError:
                if _is_number(side) and quantity is self.formula:
                    raise FormulaError(tr("This has no value as a fraction.")) from None
                return judging.meaningless(quantity if _is_number(side) else side)
            if value == wanted or _agrees_to(self.digits, value, wanted):
                is_enough = is_enough or _is_number(side)
            elif not _is_rounded(side, value, wanted):
                return self.wrong(statement, side, value, quantity)
        if is_enough:
            return Feedback("right", tr("Right."))
        note = _digits_wanted(self.digits) or tr("Give the exact value, as a fraction.")
        return Feedback("unfinished", tr("Close, but rounded."), (note,))

    def wrong(self, statement: Statement, side: Node, value: Any, quantity: Node) -> Feedback:
        notes = [tr("Work through it again, and write down every number on the way.")]
        if slip := slip_giving(value, quantity, self.value_of):
            notes = [tr("Check for this slip, which gives exactly your number:"), slip.explanation]
        elif np.shape(value) != np.shape(self.value_of(quantity)):
            notes = [tr("Check the shape. A comma separates columns, and a semicolon rows.")]
        headline = tr("That is not the value.")
        if quantity is not self.formula:
            headline = tr("That is not the value of {formula}.", formula=f"${latex(quantity)}$")
        elif sum(map(_is_number, statement.sides)) > 1:
            headline = tr("{formula} is not the value.", formula=f"${latex(side)}$")
        return Feedback("wrong", headline, tuple(notes), slip=slip)


def _digits_wanted(digits: int | None) -> str:
    return tr("Give at least {digits} significant digits.", digits=digits) if digits else ""


def _agrees_to(digits: int | None, value: Any, wanted: Any) -> bool:
    """Whether each entry is within half a unit of that significant digit of the exact one."""
    if not digits or np.shape(value) != np.shape(wanted):
        return False

    def slack(exact: Any) -> Any:
        first = Decimal(str(exact.evalf(30))).adjusted()  # the power of ten of its first digit
        return sympy.Integer(10) ** (first + 1 - digits) / 2 if exact else 0

    pairs = zip(np.ravel(value), np.ravel(wanted), strict=True)
    return all(abs(given - exact) <= slack(exact) for given, exact in pairs)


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
        exact = Fraction(str(value))
    except ValueError:
        raise InputError(tr("The values must be numbers, or lists or tables of them.")) from None
    return int(exact) if exact.denominator == 1 else exact


def compute(
    question: str,
    formula: Formula,
    values: Mapping[str, Any],
    *,
    digits: int | None = None,
    names: Any = None,
    show_names: bool = True,
    using: Any = (),
    hint: str = "",
    solution: str = "",
) -> Compute:
    """Ask for the value of `formula` at `values`, such as {"x": [1, 2, 3], "w": 2}.

    The answer must be exact, unless that many significant `digits` are enough. Without
    `show_names`, the definitions are not shown, and only tell what a student's letters mean.
    """
    if digits is not None and (type(digits) is not int or digits not in range(1, MAX_DIGITS + 1)):
        raise InputError(tr("digits must be a whole number from 1 to {most}.", most=MAX_DIGITS))
    premises = Premises.of(names, using, formula)
    tree = premises.read(formula)
    called, asked = tree.args if tree.op == Op.EQUATION else (None, tree)
    exact = {
        name: _as_fractions(np.array(values[name], dtype=object).tolist())
        for name in sorted(values)
    }
    posed = premises.posed(question, None if show_names else ())
    posed = f"{posed}\n\n{_digits_wanted(digits)}".rstrip()
    task = tr("Compute by hand")
    made = Compute(task, question, posed, hint, solution, [asked], premises, exact, digits, called)
    shown = latex(read(made.answer))
    for hypothesis in premises.hypotheses:
        if np.any(np.ravel(made.value_of(hypothesis.args[0]) - made.value_of(hypothesis.args[1]))):
            raise InputError(tr("The values do not satisfy {line}.", line=f"${latex(hypothesis)}$"))
    if digits:
        shown += rf" \approx {sympy.latex(made.answer.evalf(digits), full_prec=True)}"
    made.solution = f"{solution}\n\n{tr('The answer is {value}.', value=f'${shown}$')}"
    return made
