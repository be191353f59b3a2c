"""Whether one statement carries a derivation on, and if not, why not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..formula import Node, Op, is_zero, latex, same_shape
from ..language import tr
from ..proof import Verdict, merged
from . import judging
from .feedback import Feedback, Line, undecided
from .premises import Premises, equations
from .slips import find_slip


@dataclass(frozen=True)
class Reasoning:
    premises: Premises
    route: list[Node]  # the start, and any other lines in which a slip may have been made
    is_work: Callable[[Node], bool] = lambda tree: True  # whether the goal may follow this line

    @property
    def start(self) -> Node:
        return self.route[0]

    def carried(self, line: Line, sides: Sequence[Node]) -> Line | Feedback:
        """The derivation after the statement that the `sides` are equal."""
        if any(self.premises.is_row_of(p, q) for p in (self.start, sides[0]) for q in sides):
            return judging.as_a_row()
        trees = equations(sides)
        if self.start.op == Op.EQUATION and not trees:
            return judging.needs_equation()
        if self.start.op != Op.EQUATION and (not trees or self.same(line.tree, sides[0])):
            trees = list(sides)
            judging.require_shape(sides[0], self.start)
        line = replace(line, left=sides[0], is_given=False)
        for tree in trees:
            verdict = self.same(line.tree, tree)
            moves_on = bool(verdict)
            if not verdict and tree.op == Op.EQUATION:
                verdict, moves_on = self.consequence(line.tree, tree, verdict)
            if not verdict or (moves_on and self.works_out_derivative(tree)):
                return self.refusal(verdict, line.tree, tree)
            line = replace(line, needs=merged([*line.needs, *verdict.needs]))
            if moves_on:
                line = replace(line, tree=tree, worked=line.worked or self.is_work(tree))
        return line

    def same(self, before: Node, tree: Node) -> Verdict:
        """Whether it is equal, or equivalent, to the line before or else to the start."""
        if before.op != Op.EQUATION and (
            tree.op == Op.EQUATION or not same_shape(before.shape, tree.shape)
        ):
            return Verdict("undecided")
        verdict = self.premises.follows(before, tree)
        if verdict or before is self.start:
            return verdict
        return self.premises.follows(self.start, tree) or verdict

    def consequence(self, before: Node, tree: Node, same: Verdict) -> tuple[Verdict, bool]:
        """An equation may be a side calculation, or move on by saying less than the line before."""
        aside = self.premises.holds(tree)
        if aside or before.op != Op.EQUATION:
            return aside, False
        implied = self.premises.holds(tree, *dict.fromkeys([before, self.start]))
        if example := implied.counterexample:
            example = replace(example, holding=latex(before), failing=latex(tree))
            return replace(implied, counterexample=example), False
        # A point where only the new line holds is no reason to refuse a consequence.
        refutes = same.counterexample and same.counterexample.failing == latex(tree)
        return same if refutes and not implied else implied, bool(implied)

    def works_out_derivative(self, tree: Node) -> bool:
        """Whether it reads "∂E/∂w = …". It must then be an identity: 0 is any multiple of 0."""
        if tree.op != Op.EQUATION or self.start.op != Op.EQUATION:
            return False
        (left, right), (derivative, level) = tree.args, self.start.args
        return (
            left.bare.op == Op.DIFF
            and is_zero(level)
            and not is_zero(right)
            and same_shape(left.shape, derivative.shape)
            and bool(self.premises.follows(derivative, left))
        )

    def refusal(self, verdict: Verdict, before: Node, tree: Node) -> Feedback:
        if self.works_out_derivative(tree):
            headline, verdict = tr("That is not the derivative."), self.premises.holds(tree)
        elif tree.op == Op.EQUATION and before.op != Op.EQUATION:
            headline = tr("These two sides are not equal.")
        else:
            return judging.rejection(verdict, tree, [before, *self.route])
        if verdict.counterexample is None:
            return undecided(verdict.obstacle)
        slip = find_slip(tree.args[1], tree.args[:1])
        notes = (*judging.explained(slip), verdict.counterexample._repr_markdown_())
        return Feedback("wrong", headline, notes, slip=slip)
