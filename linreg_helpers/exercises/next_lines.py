"""Write the next line: any spelling is right if it is proved and has the form asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError
from ..language import tr
from ..proof import Op, ShapeError
from ..proof.expression.latex import latex
from ..proof.expression.tree import Node, constant
from ..proof.reading.formulas import Formula, equation, read_names
from ..proof.reading.notation import Names
from . import forms, judging
from .base import Exercise
from .feedback import Feedback


@dataclass(eq=False, repr=False)
class NextLine(Exercise):
    route: list[Node]
    wanted: list[forms.Form]
    names: Names

    def shown(self) -> Any:
        return self.route[0]

    def substance(self) -> Any:
        return [self.route[0], self.wanted]

    def preview(self, text: str) -> str:
        return judging.sketched(text, self.names)

    def syntax(self) -> str:
        return judging.syntax_for(self.route)

    def lack(self, line: Node) -> str | None:
        """What a true line still needs, to be the answer."""
        if forms.as_written(line) == forms.as_written(self.route[0]):
            return tr("That is the line you were given. Take the next step.")
        return next(filter(None, (form(line) for form in self.wanted)), None)

    def judge(self, answer: Any, reading: int | None) -> Feedback:
        start, model = self.route[0], self.route[-1]
        is_equation = start.op == Op.EQUATION
        labels: list[str] = []
        if isinstance(answer, str) and not is_equation:
            *labels, answer = judging.sides_of(answer)
        right = self.route
        try:
            line = judging.read_answer(answer, self.names, start.free)
            if line.op == Op.EQUATION and not is_equation:
                line = line.args[1]
            if line.op != Op.EQUATION and is_equation:
                if model.args[0].op != Op.SYMBOL:
                    return judging.needs_equation(line)
                judging.require_shape(line, model.args[0])
                line = equation(model.args[0], line)
            judging.require_shape(line, start)
        except ShapeError as error:
            if is_equation and model.args[0].op == Op.SYMBOL:
                right = [*right, model.args[1]]
            return judging.misshapen(error, answer, right, self.names)
        if not (verdict := judging.follows(start, line)):
            feedback = judging.rejection(verdict, line, right)
            if labels and constant(line) == 0:
                note = tr(
                    "Only what follows the last equals sign was checked. An expression is asked "
                    "for here: if you set yours to zero, leave out the “= 0”."
                )
                return replace(feedback, notes=(note, *feedback.notes))
            return feedback
        if lack := self.lack(line):
            return Feedback("unfinished", tr("True, but not finished."), (lack,), latex(line))
        notes = (verdict.status_text, *judging.provisos(verdict.conditions))
        return Feedback("right", tr("Right."), notes, latex(line))


def next_line(
    question: str,
    line: Formula,
    answer: Formula,
    *,
    form: forms.Form | Sequence[forms.Form] = (),
    via: Sequence[Formula] = (),
    names: Any = None,
    hint: str = "",
    solution: str = "",
) -> NextLine:
    """Ask for an expression equal to `line`, or an equivalent equation, such as `answer`.

    `via` holds the lines between. They are proved, shown in the solution, and searched for slips.
    """
    known = read_names(names)
    lines = judging.checked_chain([line, *via, answer], known)
    listed = [form] if callable(form) else form
    wanted = [each.under(known) if isinstance(each, forms.CourseForm) else each for each in listed]
    if forms.differentiated(lines[-1]) is None:
        wanted.insert(0, forms.differentiated)
    shown = latex(lines[0]) + ("" if lines[0].op == Op.EQUATION else r" = \; ?")
    texts = question, f"{question}\n\n$${shown}$$", hint
    solution = f"{solution}\n\n{judging.on_the_board(lines)}"
    exercise = NextLine(tr("Write the next line"), *texts, solution, lines, wanted, known)
    if lack := exercise.lack(lines[-1]):
        raise InputError(tr("This exercise would not accept its own answer. {lack}", lack=lack))
    return exercise
