"""Exercises answered with one click: choose, predict, and find the false line."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import normalize

from ..errors import InputError
from ..formula import Formula, FormulaError, Names, Node, Op, ShapeError, latex, read
from ..language import FORMULA, tr
from . import judging
from .base import Exercise, ListedOption
from .feedback import Feedback
from .premises import Premises


@dataclass(eq=False, repr=False)
class Choice(Exercise):
    """The browser gets the feedback on every option, so marking needs no Python."""

    is_prediction: bool = False  # then any option finishes it

    def judge(self, answer: Any, pick: int | None) -> Feedback:
        """The answer is an option's number, or its text."""
        for number, text, feedback in self.options:
            if normalize("NFKC", str(answer)).strip() == str(number) or str(answer) == text:
                return feedback
        first, last = self.options[0].number, self.options[-1].number
        raise FormulaError(
            tr("Answer with a number from {first} to {last}.", first=first, last=last)
        )

    def shown(self) -> Any:
        return [option.text for option in self.options]

    def substance(self) -> Any:
        """The words of an option are translated, but its formulas are not."""
        return [
            (bool(option.feedback), sorted(set(FORMULA.findall(option.text))))
            for option in self.options
        ]


def choose(
    question: str,
    options: Mapping[str, str],
    answer: int,
    *,
    using: Any = (),
    hint: str = "",
    solution: str = "",
) -> Choice:
    """`options` maps each option to the reply that it gets. `answer` counts them from 1."""
    if not isinstance(options, Mapping) or answer not in range(1, len(options) + 1):
        raise InputError(
            tr("Give a dictionary of options and replies, and the right one's number, from 1.")
        )
    right, wrong = Feedback("right", tr("Right.")), Feedback("wrong", tr("Not this one."))
    listed = [
        ListedOption(number, text, replace(right if number == answer else wrong, notes=(reply,)))
        for number, (text, reply) in enumerate(options.items(), 1)
    ]
    solution = "\n\n".join([f"**{listed[answer - 1].text}**", solution])
    posed = Premises.of(None, using).posed(question, ())
    return Choice(tr("Choose"), question, posed, hint, solution, options=tuple(listed))


def predict(
    question: str,
    options: Mapping[str, str],
    answer: int,
    *,
    using: Any = (),
    hint: str = "",
    solution: str = "",
) -> Choice:
    """A choice about what will happen. The `solution` is shown after any answer, never before."""
    choice = choose(question, options, answer, using=using, hint=hint)
    outcome = tr("The right prediction: {option}", option=f"**{choice.options[answer - 1].text}**")

    def explained(feedback: Feedback) -> Feedback:
        if feedback:
            headline, notes = tr("You predicted it."), [*feedback.notes, solution]
        else:
            headline = tr("Not what happens. A wrong prediction does not count against you.")
            notes = [*feedback.notes, outcome, solution]
        return replace(feedback, headline=headline, notes=tuple(filter(None, notes)))

    listed = tuple(
        option._replace(feedback=explained(option.feedback)) for option in choice.options
    )
    task = tr("Predict, then try it")
    return replace(choice, task=task, solution="", options=listed, is_prediction=True)


def _first_fault(lines: Sequence[Formula], premises: Premises) -> tuple[int, Feedback]:
    """The number of the first line that does not follow, and what is wrong with it."""
    true = [premises.read(lines[0])]
    for number, formula in enumerate(lines[1:], 2):
        try:
            line = premises.read(formula, true)
            judging.require_shape(line, true[-1])
        except ShapeError as error:
            error.position = None  # the student sees the line typeset, and not its text
            return number, judging.misshapen(error, formula, true[-1:], premises.names)
        verdict = premises.follows(true[-1], line)
        if verdict.status == "undecided":
            raise InputError(
                tr("Line {number} is neither proved nor refuted. Rewrite it.", number=number)
            )
        if not verdict:
            return number, judging.rejection(verdict, line, true[-1:])
        true.append(line)
    raise InputError(tr("Every line follows from the one before. One of them must be false."))


def _line_latex(formula: Formula, names: Names, start: Node) -> str:
    try:
        return latex(read(formula, names, [start]))
    except ShapeError:
        return judging.sketched(str(formula), names, [start])


def find_false_line(
    question: str,
    lines: Sequence[Formula],
    *,
    names: Any = None,
    using: Any = (),
    hint: str = "",
    solution: str = "",
) -> Choice:
    """Ask for the first of `lines` that does not follow. The checker finds which it is."""
    if isinstance(lines, str) or len(lines) < 3:
        raise InputError(tr("Give a list of at least three lines."))
    premises = Premises.of(names, using, lines[0])
    first = premises.read(lines[0])
    false, fault = _first_fault(lines, premises)

    def reply(number: int) -> Feedback:
        if number < false:
            return Feedback("wrong", tr("Not this one: it is proved from the line before."))
        if number > false:
            return Feedback("wrong", tr("Not this one: the first mistake comes earlier."))
        found = tr("Right: line {number} does not follow.", number=false)
        return Feedback("right", found, fault.notes, slip=fault.slip)

    sign = "" if first.op == Op.EQUATION else "= "
    options = [
        ListedOption(
            number,
            rf"$\displaystyle {sign}{_line_latex(line, premises.names, first)}$",
            reply(number),
        )
        for number, line in enumerate(lines[1:], 2)
    ]
    shown = [first]
    for line in lines[1:]:
        with suppress(ShapeError):
            shown.append(premises.read(line, [first]))
    start = tr("Line 1 is {formula}.", formula=rf"$\displaystyle {latex(first)}$")
    ask = tr("Which is the first line that does not follow from the one before?")
    verdict = tr("The first false line is line {number}.", number=false)
    return Choice(
        tr("Find the false line"),
        question,
        "\n\n".join([premises.posed(question, shown), ask, start]),
        hint,
        "\n\n".join([f"**{verdict}**", *fault.notes, solution]),
        options=tuple(options),
    )
