"""Whether one statement carries a derivation on, and if not, why not.

Nothing is proved from the impossible. That rule is kept here, for typed lines and for moves:
`_possible` looks at a line's conditions, `answered` at a final answer, and `_aside` at a line that
is true whatever the unknowns are.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..formula import Node, Op, equation, is_zero, latex, number, same_shape
from ..language import tr
from ..proof import Verdict, can_hold, merged
from ..steps.likeness import restates
from . import judging
from .feedback import Feedback, undecided
from .line import Line
from .premises import Premises, equations
from .slips import Slip, find_slip, find_slip_in_identity


def has_derivative(tree: Node) -> bool:
    return any(part.op == Op.DIFF for part in tree.walk())


@dataclass(frozen=True)
class Reasoning:
    premises: Premises
    route: list[Node]  # the start, and any other lines in which a slip may have been made
    givens: tuple[Node, ...]  # the equations to solve. A chain of equal expressions has none
    cited: tuple[Node, ...] = ()  # earlier results that a move has substituted

    def carried(self, line: Line, sides: Sequence[Node]) -> Line | Feedback:
        """The derivation after the statement that the `sides` are equal."""
        start = self.route[0]
        if any(self.premises.is_row_of(p, q) for p in (start, sides[0]) for q in sides):
            return judging.as_a_row()
        if self.givens and not sides[1:]:
            return judging.needs_equation()
        is_chain = not self.givens and (not sides[1:] or self.equal(line.tree, sides[0]))
        if is_chain:
            judging.require_shape(sides[0], start)
        line = replace(line, left=sides[0])
        for tree in sides if is_chain else equations(sides):
            further = self._chained(line, tree) if is_chain else self._stated(line, tree)
            if isinstance(further, Feedback):
                return further
            line = further
        return line

    def equal(self, before: Node, tree: Node) -> Verdict:
        """Whether an expression equals the line before, or else the start."""
        if not same_shape(before.shape, tree.shape):
            return Verdict("undecided")
        verdict = self.premises.follows(before, tree)
        if verdict or before is self.route[0]:
            return verdict
        return self.premises.follows(self.route[0], tree) or verdict

    def answered(self, line: Line, answers: Sequence[Node]) -> Line | Feedback:
        """A final answer is checked against the start itself, and has only that proof's conditions.

        If that is undecided, the line's own proof stands.
        """
        verdicts = [self._from_the_start(answer) for answer in answers]
        for answer, verdict in zip(answers, verdicts, strict=True):
            if verdict.counterexample:
                headline = tr("This does not follow from the start.")
                return refusal(headline, verdict, find_slip(answer, self.route))
        if not all(verdicts) or line.tree not in answers:
            return line
        return replace(line, needs=merged([need for each in verdicts for need in each.needs]))

    def _from_the_start(self, tree: Node) -> Verdict:
        if not self.givens:
            return self.premises.follows(self.route[0], tree)
        return self.premises.holds(tree, *self.givens)

    def _chained(self, line: Line, tree: Node) -> Line | Feedback:
        if not (verdict := self.equal(line.tree, tree)):
            return judging.rejection(verdict, tree, [line.tree, *self.route])
        return self._possible(replace(line, tree=tree, subject=tree, found=(tree,)), verdict)

    def _stated(self, line: Line, claim: Node) -> Line | Feedback:
        """An equation is a side calculation, or a consequence of the equations to solve."""
        always = self.premises.holds(claim)
        if always and claim != self.route[-1]:
            return self._aside(line, claim, always)
        if not self.givens or (self._works_out_derivative(claim) and not self.is_reduced(claim)):
            unequal = tr("These two sides are not equal.")
            headline = tr("That is not the derivative.") if self.givens else unequal
            slip = find_slip(claim.args[1], claim.args[:1]) if always.counterexample else None
            return refusal(headline, always, slip)
        if not (verdict := always or self._consequence(line, claim)):
            return self.rejection(verdict, line, claim)
        subject = claim
        if line.head is not None and claim.args[0] == line.head:
            subject = equation(line.subject, claim.args[1])
        elif line.found and has_derivative(claim):  # the two ends of ∂E/∂w = … = 0
            subject = line.subject
        line = replace(line, tree=claim, subject=subject, head=None, found=(*line.found, claim))
        return self._possible(line, verdict)

    def _consequence(self, line: Line, claim: Node) -> Verdict:
        """It may say the same as the line before or the start, or less."""
        premises = replace(self.premises, hypotheses=(*self.premises.hypotheses, *self.cited))
        if same := premises.follows(line.tree, claim):
            return same
        if (implied := self._from_the_start(claim)).status != "undecided":
            return implied
        for given in self.givens:
            example = (same := self.premises.follows(given, claim)).counterexample
            # A point where only the new line holds is no reason to refuse a consequence.
            if same or (example and example.failing == latex(claim) and not self.givens[1:]):
                return same
        return premises.holds(claim, *dict.fromkeys([line.tree, *self.givens]))

    def rejection(self, verdict: Verdict, line: Line, claim: Node) -> Feedback:
        if example := verdict.counterexample:
            example = replace(example, holding=latex(line.tree), failing=latex(claim))
            verdict = replace(verdict, counterexample=example)
        return judging.rejection(verdict, claim, [line.tree, *self.route])

    def _aside(self, line: Line, claim: Node, verdict: Verdict) -> Line | Feedback:
        """It says nothing of the unknowns, so a line that a slip explains is refused."""
        if self.givens and (slip := find_slip_in_identity(claim, [line.tree, *self.route])):
            headline = tr("This line only says 0 = 0, so it cannot give the unknown.")
            return Feedback("wrong", headline, judging.explained(slip), slip=slip)
        left, right = claim.args
        goes_on = line.head is not None and restates(left, line.head)
        if self.givens and not line.found and (goes_on or left.bare.op == Op.DIFF):
            line = replace(line, head=left, subject=right)
        return self._possible(line, verdict)

    def _works_out_derivative(self, claim: Node) -> bool:
        """Whether it reads "∂E/∂w = …". It must then be an identity: 0 is any multiple of 0."""
        with_one = [side for side in claim.args if has_derivative(side)]
        return (
            len(with_one) == 1
            and not any(map(is_zero, claim.args))
            and bool(self._from_the_start(equation(with_one[0], number(0))))
        )

    def is_reduced(self, claim: Node) -> bool:
        """Whether it works out a derivative after other unknowns have been eliminated."""
        return False

    def _possible(self, line: Line, verdict: Verdict) -> Line | Feedback:
        """With the conditions of its proof, if they can hold together with all that is given."""
        needs = merged([*line.needs, *verdict.needs])
        if needs == line.needs:
            return line
        if can_hold(needs, self.givens, self.premises.hypotheses):
            return replace(line, needs=needs)
        new = judging.provisos([need for need in needs if need not in line.needs])
        why = tr("The checker found no values for which that holds together with the start.")
        return Feedback("undecided", tr("This step is not allowed here."), (*new, why))


def refusal(headline: str, verdict: Verdict, slip: Slip | None) -> Feedback:
    if verdict.counterexample is None:
        return undecided(verdict.obstacle)
    notes = (*judging.explained(slip), verdict.counterexample._repr_markdown_())
    return Feedback("wrong", headline, notes, slip=slip)
