"""A derivation of the student's own. Each line is checked against their line before."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..errors import InputError
from ..language import tr
from ..proof import ShapeError
from ..proof.expression.latex import latex
from ..proof.expression.tree import Node
from ..proof.prover.equality import Condition, merged
from ..proof.prover.points import symbols_in
from ..proof.reading.formulas import Formula, read_names
from ..proof.reading.notation import Names
from ..proof.verdict import as_equation
from . import forms, judging
from .base import Exercise
from .feedback import Feedback, undecided
from .slips import find_slip


class Line(NamedTuple):
    tree: Node
    needs: tuple[Condition, ...] = ()  # with those of the lines before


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


class Derivation(Exercise):
    def __init__(
        self,
        question: str,
        route: list[Node],
        goal: forms.Form,
        names: Names,
        hint: str,
        solution: str,
    ) -> None:
        solution = f"{solution}\n\n{judging.on_the_board(route)}" if route[1:] else solution
        super().__init__(tr("Derive it yourself"), question, hint, solution)
        self.route, self.goal, self.names = route, goal, names
        self.lines = [Line(route[0])]

    @property
    def complete(self) -> bool:
        last = self.lines[-1].tree
        return not (forms.differentiated(last) or self.goal(last))

    def syntax(self) -> str:
        return judging.syntax_for(self.route)

    def judge(self, answer: Any) -> Feedback:
        """A line that follows is added to the derivation."""
        before = self.lines[-1]
        right = [before.tree, *self.route]
        try:
            line = judging.read_answer(answer, self.names)
        except ShapeError as error:
            return judging.misshapen(error, answer, right, self.names)
        if line.op != "equation":
            return judging.needs_equation(line)
        if line == before.tree:
            note = tr("That is the same as the line before. Take the next step.")
            return Feedback("unfinished", tr("True, but not finished."), (note,), latex(line))
        if line.args[0].bare.op == "diff" and symbols_in(line.args[1:]):
            return _on_derivative(line)
        if not (verdict := judging.follows(before.tree, line)):
            return judging.rejection(verdict, line, right)
        self.lines.append(Line(line, merged([*before.needs, *verdict.needs])))
        notes = judging.provisos([str(need) for need in self.lines[-1].needs])
        if self.complete:
            return Feedback("right", tr("Solved, and every line is proved."), notes, latex(line))
        return Feedback("accepted", tr("This follows. Write the next line."), notes, latex(line))

    def undo(self) -> None:
        """Take back the last accepted line."""
        with self._lock:
            if self.lines[1:]:
                self.lines.pop()

    def fallback(self) -> dict[str, Any]:
        question = super().fallback()["text/markdown"]
        return {"text/markdown": f"{question}\n\n$${latex(self.route[0])}$$"}


def derive(
    question: str,
    start: Formula,
    unknown: str,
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
    goal = forms.solved_for(unknown)
    if via and (lack := goal(route[-1])):
        raise InputError(tr("This exercise would not accept its own answer. {lack}", lack=lack))
    return Derivation(question, route, goal, known, hint, solution)
