"""Derivations of the student's own. Any line that follows is accepted, so no answer is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError
from ..formula import INDICES, Formula, FormulaError, Node, Op, Reading, Statement, equation, latex
from ..language import tr
from ..proof import as_equation
from . import forms, judging
from .feedback import Feedback, Line, unfinished
from .likeness import is_a_step, restates
from .premises import Premises
from .reasoning import Reasoning
from .typed import Typed, claims


@dataclass(eq=False, repr=False)
class Derivation(Typed):
    """A chain of equal expressions, or of equations that follow from the first."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.lines += [Line.first(start) for start in self.route[:1]]

    def is_goal(self, tree: Node) -> bool:
        raise NotImplementedError

    def is_work(self, tree: Node) -> bool:
        """Whether the goal may come after this line. Finding one that is not given is enough."""
        return True

    def substance(self) -> Any:
        return [self.shown(), self.premises.hypotheses]

    def right_lines(self) -> list[Node]:
        return [self.lines[-1].tree, *self.route]

    @property
    def complete(self) -> bool:
        return any(line.worked and self.is_goal(line.tree) for line in self.lines[-1:])

    def judge(self, answer: Any, pick: int | None) -> Feedback:
        try:
            feedback = self.settled(answer, pick)
        except FormulaError:
            # A line that is true for every i is welcome. In any other, the index is pointed out.
            feedback = self.settled(answer, pick, free=INDICES)
            if not feedback.line:
                raise
        if feedback.line:
            self.lines.append(replace(feedback.line, typed=str(answer), reading=pick))
        return feedback

    def is_repeat(self, shown: str) -> bool:
        return shown.removeprefix("= ") == self.lines[-1].latex.removeprefix("= ")

    def carried(self, line: Line | None, statement: Statement) -> Line | Feedback:
        assert line is not None
        reasoning, sides = Reasoning(self.premises, self.route, self.is_work), statement.sides
        # After a side calculation, "= …" may go on with either chain.
        if statement.continues and (
            line.tree.op == Op.EQUATION or not reasoning.same(line.tree, sides[0])
        ):
            sides = (line.left, *sides)
        return reasoning.carried(line, sides)

    def mark(self, reading: Reading) -> Feedback:
        line = self.lines[-1] if self.lines else None
        for statement in claims(reading):
            if set(statement.signs) - {"="}:
                return judging.one_at_a_time()
            further = self.carried(line, statement)
            if isinstance(further, Feedback):
                return further
            line = further
        assert line is not None
        if self.is_repeat(reading.latex):
            return unfinished(tr("That is the same as the line before. Take the next step."))
        is_bare = not (line.is_given or statement.continues or statement.signs or statement.label)
        line = replace(line, latex=f"= {reading.latex}" if is_bare else reading.latex)
        notes = judging.provisos(line.needs)
        if not self.is_goal(line.tree):
            return Feedback("accepted", tr("This follows. Write the next line."), notes, line=line)
        if not line.worked:
            return _leap()
        return Feedback("right", tr("Done, and every line is proved."), notes, line=line)


@dataclass(eq=False, repr=False)
class Solve(Derivation):
    goal: forms.CourseForm

    def shown(self) -> Any:
        return [self.route[0], self.goal]

    def is_goal(self, tree: Node) -> bool:
        return not (forms.differentiated(tree) or self.goal(tree))


@dataclass(eq=False, repr=False)
class ShowThat(Derivation):
    def shown(self) -> Any:
        return [self.route[0], self.route[-1]]

    def is_goal(self, tree: Node) -> bool:
        return restates(tree, self.route[-1])

    def is_work(self, tree: Node) -> bool:
        return is_a_step(tree, self.route[0], self.route[-1])

    def carried(self, line: Line | None, statement: Statement) -> Line | Feedback:
        """A copy of the goal is known for one, even if the checker cannot prove the leap."""
        copied = statement.sides == self.route[-1].args and self.route[-1].op == Op.EQUATION
        return _leap() if copied and line and not line.worked else super().carried(line, statement)


def _leap() -> Feedback:
    return unfinished(
        tr(
            "That is the goal itself. Show how to get there: first write a step that is more than "
            "the start or the goal in other words."
        )
    )


def derive(
    question: str,
    start: Formula,
    unknown: Formula,
    *,
    via: Sequence[Formula] = (),
    names: Any = None,
    using: Any = (),
    hint: str = "",
    solution: str = "",
) -> Solve:
    """Ask for the equation `start` to be solved for `unknown`, line by line.

    `via` is one way there. Its lines are proved, shown in the solution, and searched for slips.
    """
    premises = Premises.of(names, using, start)
    route = [as_equation(line) for line in premises.chain([start, *via], one_way=True)]
    wanted = premises.read(unknown, route)
    if wanted not in route[0].walk():
        raise InputError(tr("The equation has no {unknown} to solve for.", unknown=unknown))
    goal = forms.solved_for(wanted)
    if via and (lack := goal(route[-1])):
        raise InputError(tr("This exercise would not accept its own answer. {lack}", lack=lack))
    solution = f"{solution}\n\n{judging.on_the_board(route)}" if via else solution
    task, posed = tr("Derive it yourself"), premises.posed(question)
    return Solve(task, question, posed, hint, solution, route, premises, goal)


def show_that(
    question: str,
    start: Formula,
    goal: Formula,
    *,
    via: Sequence[Formula] = (),
    names: Any = None,
    using: Any = (),
    hint: str = "",
    solution: str = "",
) -> ShowThat:
    """Ask for the steps from `start` to `goal`: two equal expressions, or two equations.

    `via` is one way there. Its lines are proved, shown in the solution, and searched for slips.
    """
    premises = Premises.of(names, using, start)
    route = premises.chain([start, *via, goal], one_way=True)
    first, last = route[0], route[-1]
    if restates(first, last):
        raise InputError(tr("The goal only restates the start, so there is nothing to show."))
    if first.op == Op.EQUATION:
        aim = tr("From the starting point, derive {goal}", goal=f"$${latex(last)}$$")
    else:
        aim = tr("Show, line by line, that {goal}", goal=f"$${latex(equation(first, last))}$$")
    solution = f"{solution}\n\n{judging.on_the_board(route)}" if via else solution
    posed = f"{premises.posed(question)}\n\n{aim}"
    return ShowThat(tr("Show it yourself"), question, posed, hint, solution, route, premises)
