"""Write the next line: any spelling is right if it is proved and has the form asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError
from ..formula import Formula, Node, Op, Reading, Statement, constant, latex
from ..language import tr
from ..proof import Verdict
from ..steps.likeness import same_line
from . import forms, judging
from .feedback import Feedback, unfinished
from .labels import Labels
from .premises import Premises, equations
from .rewriting import written_out
from .typed import Typed, claims

Proved = list[tuple[Node, Verdict]]


@dataclass(eq=False, repr=False)
class NextLine(Typed):
    wanted: list[forms.Form]

    def shown(self) -> Any:
        return self.route[0]

    def substance(self) -> Any:
        return [self.route[0], self.wanted, self.premises.hypotheses]

    @property
    def unknown(self) -> Node | None:
        """What the answer is solved for. Its value alone will then do."""
        model = self.route[-1]
        return model.args[0] if model.op == Op.EQUATION and model.args[0].op == Op.SYMBOL else None

    def labels(self) -> Labels:
        return replace(super().labels(), takes_letters=self.route[0].op != Op.EQUATION)

    def right_lines(self) -> list[Node]:
        return [*self.route, self.route[-1].args[1]] if self.unknown else self.route

    def lack(self, line: Node) -> str | None:
        """What a true line still needs, to be the answer."""
        start, answer, written = map(written_out, (self.route[0], self.route[-1], line))
        only_reorders = same_line(answer, start)  # and then that is what is asked
        if line == self.route[0] or (same_line(written, start) and not only_reorders):
            return tr("That is the line you were given. Take the next step.")
        return next(filter(None, (form(line) for form in self.wanted)), None)

    def mark(self, reading: Reading) -> Feedback:
        """Of several parts, one is the answer, and it is right only if the others are true."""
        runs = [run for statement in claims(reading) for run in _runs(statement)]
        mark = self.mark_equation if self.route[0].op == Op.EQUATION else self.mark_expression
        if len(runs) == 1:
            return mark(runs[0])
        marked = [(run, mark(run)) for run in runs]
        answer = next(((run, feedback) for run, feedback in marked if feedback), None)
        if answer is None:
            return judging.one_at_a_time()
        if len(runs) == len(claims(reading)) and all(
            feedback.is_true or (run[1:] and all(map(self.premises.holds, equations(run))))
            for run, feedback in marked
        ):
            return answer[1]
        return judging.only_a_part(" = ".join(map(latex, answer[0])))

    def mark_expression(self, sides: list[Node]) -> Feedback:
        start = self.route[0]
        proved: Proved = []
        for side in sides:
            if self.premises.is_row_of(start, side):
                return judging.as_a_row()
            if proved and constant(side) == 0 and not self.premises.follows(start, side):
                return unfinished(tr("An expression is asked for here: leave out the “= 0”."))
            judging.require_shape(side, start)
            if not (verdict := self.premises.follows(start, side)):
                return judging.rejection(verdict, side, self.route)
            proved.append((side, verdict))
        return self.finished(proved)

    def mark_equation(self, sides: list[Node]) -> Feedback:
        if len(sides) == 1:
            if not self.unknown:
                return judging.needs_equation()
            judging.require_shape(sides[0], self.unknown)
            sides = [self.unknown, *sides]
        proved = []
        for line in equations(sides):
            if verdict := self.premises.follows(self.route[0], line):
                proved.append((line, verdict))
            elif not self.premises.holds(line):
                return judging.rejection(verdict, line, self.route)
        if not proved:
            return unfinished(tr("That always holds. Now use it on the line you were given."))
        return self.finished(proved)

    def finished(self, proved: Proved) -> Feedback:
        for line, verdict in reversed(proved):
            if not self.lack(line):
                notes = (verdict.status_text, *judging.provisos(verdict.needs))
                return Feedback("right", tr("Right."), notes)
        return unfinished(self.lack(proved[-1][0]) or "")


def _runs(statement: Statement) -> list[list[Node]]:
    """Each run of sides that equals signs join."""
    runs = [[statement.sides[0]]]
    for sign, side in zip(statement.signs, statement.sides[1:], strict=True):
        if sign == "=":
            runs[-1].append(side)
        else:
            runs.append([side])
    return runs


def next_line(
    question: str,
    line: Formula,
    answer: Formula,
    *,
    form: forms.Form | Sequence[forms.Form] = (),
    via: Sequence[Formula] = (),
    names: Any = None,
    using: Any = (),
    hint: str = "",
    solution: str = "",
) -> NextLine:
    """Ask for an expression equal to `line`, or an equivalent equation, such as `answer`.

    `via` holds the lines between. They are proved, shown in the solution, and searched for slips.
    """
    premises = Premises.of(names, using, line, *via, answer)
    route = premises.chain([line, *via, answer])
    wanted = forms.in_notation(form, lambda name: premises.read(name, route))
    # These go without saying, where the author's own answer has them.
    about_sums = any(
        getattr(each, "rule", "") in ("sums_at_most", "outside_sums") for each in wanted
    )
    implied = [forms.differentiated, forms.numbers_only] if about_sums else [forms.differentiated]
    wanted[:0] = [each for each in implied if each(route[-1]) is None]
    shown = latex(route[0]) + ("" if route[0].op == Op.EQUATION else r" = \; ?")
    posed = f"{premises.posed(question, route[:1])}\n\n$${shown}$$"
    solution = f"{solution}\n\n{judging.on_the_board(route)}"
    task = tr("Write the next line")
    exercise = NextLine(task, question, posed, hint, solution, route, premises, wanted)
    if lack := exercise.lack(route[-1]):
        raise InputError(tr("This exercise would not accept its own answer. {lack}", lack=lack))
    return exercise
