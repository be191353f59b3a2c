"""A derivation of the student's own. Each line is checked against their line before."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..language import tr
from ..proof import Op, ShapeError
from ..proof.expression.latex import latex
from ..proof.expression.tree import Node
from ..proof.prover.equality import merged
from ..proof.prover.points import symbols_in
from ..proof.reading.formulas import Formula, read_names
from ..proof.reading.notation import Names
from ..proof.verdict import as_equation
from . import forms, judging
from .base import Exercise, Line
from .feedback import Feedback, undecided
from .slips import find_slip


def _on_derivative(line: Node) -> Feedback:
    """The feedback on "∂E/∂w = …", which works out a derivative and leaves the equation behind."""
    derivative, result = line.args
    if verdict := judging.follows(derivative, result):
        note = tr("That is the derivative. Put it into the equation, in place of the left side.")
        return Feedback("unfinished", tr("True, but not finished."), (note,), latex(line))
    if verdict.counterexample is None:
        return undecided(verdict.obstacle, latex(line))
    slip = find_slip(result, [derivative])
    notes = (*judging.named(slip), verdict.counterexample._repr_markdown_())
    return Feedback("wrong", tr("That is not the derivative."), notes, latex(line), slip)


@dataclass(eq=False, repr=False)
class Derivation(Exercise):
    route: list[Node]
    goal: forms.Form
    names: Names

    def __post_init__(self) -> None:
        super().__post_init__()
        self.lines.append(Line(self.route[0]))

    def shown(self) -> Any:
        return [self.route[0], self.goal]

    def substance(self) -> Any:
        return self.shown()

    def preview(self, text: str) -> str:
        return judging.sketched(text, self.names)

    @property
    def complete(self) -> bool:
        last = self.lines[-1].tree
        return not (forms.differentiated(last) or self.goal(last))

    def syntax(self) -> str:
        return judging.syntax_for(self.route)

    def judge(self, answer: Any, reading: int | None) -> Feedback:
        """A line that follows is added to the derivation."""
        before = self.lines[-1]
        right = [before.tree, *self.route]
        try:
            line = judging.read_answer(answer, self.names)
        except ShapeError as error:
            return judging.misshapen(error, answer, right, self.names)
        if line.op != Op.EQUATION:
            return judging.needs_equation(line)
        if line == before.tree:
            note = tr("That is the same as the line before. Take the next step.")
            return Feedback("unfinished", tr("True, but not finished."), (note,), latex(line))
        if line.args[0].bare.op == Op.DIFF and symbols_in(line.args[1:]):
            return _on_derivative(line)
        if not (verdict := judging.follows(before.tree, line)):
            return judging.rejection(verdict, line, right)
        self.lines.append(Line(line, merged([*before.needs, *verdict.needs]), str(answer), reading))
        notes = judging.provisos([str(need) for need in self.lines[-1].needs])
        if self.complete:
            return Feedback("right", tr("Solved, and every line is proved."), notes, latex(line))
        return Feedback("accepted", tr("This follows. Write the next line."), notes, latex(line))


def derive(
    question: str,
    start: Formula,
    unknown: Formula,
    *,
    via: Sequence[Formula] = (),
    names: Any = None,
    hint: str = "",
    solution: str = "",
) -> Derivation:
    """Ask for the equation `start` to be solved for `unknown`, line by line.

    `via` is one way there. Its lines are proved, shown in the solution, and searched for slips.
    """
    known = read_names(names)
    route = [as_equation(line) for line in judging.checked_chain([start, *via], known)]
    goal = forms.solved_for(unknown).under(known)
    if via and (lack := goal(route[-1])):
        raise InputError(tr("This exercise would not accept its own answer. {lack}", lack=lack))
    solution = f"{solution}\n\n{judging.on_the_board(route)}" if via else solution
    task = tr("Derive it yourself")
    return Derivation(task, question, question, hint, solution, route, goal, known)
