"""A derivation of the student's own. Each line is typed, or made by a move that they choose."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from typing import Any

from ..errors import InputError
from ..formula import (
    INDICES,
    FormulaError,
    Node,
    Op,
    Reading,
    Statement,
    equation,
    is_zero,
    latex,
    number,
    symbols_in,
    two_meanings,
)
from ..language import tr
from ..private_names import brackets_kept
from ..proof import as_a_list
from ..steps import moves
from ..steps.likeness import restates, same_line
from ..steps.minimum.losses import degree
from . import judging
from .facts import as_fact
from .feedback import Feedback, undecided, unfinished
from .line import Line
from .reasoning import Reasoning
from .steering.offers import Fact, Offer, Offers
from .steering.translation import Translation
from .typed import Typed, claims


@dataclass(eq=False, repr=False)
class Derivation(Typed):
    """Any line that follows is accepted, so no answer is stored."""

    moves: bool = field(default=False, kw_only=True)  # whether moves are offered
    citations: tuple[str, ...] = field(default=(), kw_only=True)  # the hypotheses' numbers

    def __post_init__(self) -> None:
        super().__post_init__()
        self.lines[:] = [self.first_line()]
        self._offered: tuple[list[Line], list[Offer]] = [], []

    # What each kind of derivation says for itself.

    def first_line(self) -> Line:
        return Line.first(self.route[0])

    @property
    def givens(self) -> tuple[Node, ...]:
        """The equations to solve. A chain of equal expressions has none."""
        return tuple(start for start in self.route[:1] if start.op == Op.EQUATION)

    @property
    def unknowns(self) -> Sequence[Node]:
        return ()

    def answers_in(self, line: Line) -> list[Node]:
        """What the line gives of the goal."""
        raise NotImplementedError

    def finishes(self, lines: Sequence[Line]) -> bool:
        return bool(self.answers_in(lines[-1]))

    def objection(self, line: Line) -> Feedback | None:
        """Why a line that is proved is not taken here."""
        return None

    def number_of(self, tree: Node) -> str:
        """The number that the lessons give to a result."""
        return ""

    def standing(self, line: Line) -> str:
        """What was proved of a typed line, for the margin of the board."""
        return tr("Side calculation") if line.is_aside else tr("Proved")

    def told(self, line: Line) -> tuple[str, ...]:
        """The headline and any notes for a line that does not finish the derivation."""
        if line.is_aside:
            return (tr("This is a side calculation: it is true for all values."),)
        return (tr("This follows. Write the next line."),)

    def hypotheses(self) -> Sequence[Node]:
        return self.premises.hypotheses

    def facts(self) -> list[Fact]:
        """What may be substituted."""
        labelled = zip(self.hypotheses(), chain(self.citations, repeat("")), strict=False)
        return [as_fact(line, label, self.unknowns, self.translation()) for line, label in labelled]

    def further_offers(self, offers: Mapping[str, Offer]) -> Iterator[Offer]:
        """Those that do more than rewrite the last line."""
        yield from ()

    def plan(self, offers: Mapping[str, Offer]) -> Iterator[str]:
        """The keys of the moves that lead towards the goal, the most useful first."""
        raise NotImplementedError

    # Typed lines.

    def substance(self) -> Any:
        return [self.shown(), self.premises.hypotheses]

    def context(self) -> list[Node]:
        return [*self.route, *(line.subject for line in self.lines[1:])]

    def readings(self, answer: Any, free: str = "") -> list[Reading]:
        """A letter of the start keeps its meaning, so its b is never the slope of a + b x."""
        own = {latex(letter): letter for letter in symbols_in(self.route[:1])}

        def misused(reading: Reading) -> list[Node]:
            return [s for s in symbols_in(reading.trees) if own.get(latex(s), s).value != s.value]

        found = super().readings(answer, free)
        if all(map(misused, found)):
            raise two_meanings(latex(misused(found[0])[0]))
        return [reading for reading in found if not misused(reading)]

    def right_lines(self) -> list[Node]:
        return [self.lines[-1].tree, *self.route]

    @property
    def complete(self) -> bool:
        return bool(self.lines[1:]) and self.finishes(self.lines)

    @property
    def is_leap(self) -> bool:
        start, *others = self.lines
        repeats = (line for line in others if line.found and restates(line.tree, start.tree))
        working = set(others) - set(repeats)
        return self.complete and all(self.is_only_answers(line) for line in working)

    def is_only_answers(self, line: Line) -> bool:
        return bool(line.found) and len(self.answers_in(line)) == len(line.found)

    def judge(self, answer: Any, pick: int | None) -> Feedback:
        feedback = self.considered(answer, pick)
        if feedback.line:
            line = replace(feedback.line, typed=str(answer), reading=pick)
            self.lines.append(line)
            return replace(feedback, line=line)
        return feedback

    def considered(self, answer: Any, pick: int | None) -> Feedback:
        """The feedback on a typed line, which is not added yet."""
        try:
            return self.settled(answer, pick)
        except FormulaError:
            # A line that is true for every i is welcome. In any other, the index is pointed out.
            feedback = self.settled(answer, pick, free=INDICES)
            if not feedback.line:
                raise
            return feedback

    def mark(self, reading: Reading) -> Feedback:
        line = self._begun()
        for statement in claims(reading):
            further = self.carried(line, statement)
            if isinstance(further, Feedback):
                return further
            line = further
        first = reading.statements[0]
        is_bare = not (self.givens or first.continues or first.label or "=" in first.signs)
        shown = f"= {reading.latex}" if is_bare else reading.latex
        if shown.removeprefix("= ") == self.lines[-1].latex.removeprefix("= "):
            return unfinished(tr("That is the same as the line before. Take the next step."))
        line = replace(line, latex=shown)
        objection = self.objection(line)
        return self._taken(line) if objection is None else objection

    def carried(self, line: Line, statement: Statement) -> Line | Feedback:
        if set(statement.signs) - {"="}:
            return judging.one_at_a_time()
        reasoning, sides = self.reasoning(), statement.sides
        # After a side calculation, "= …" may go on with either chain.
        if statement.continues and (self.givens or not reasoning.equal(line.tree, sides[0])):
            sides = (line.left, *sides)
        return reasoning.carried(line, sides)

    def reasoning(self, *cited: Node) -> Reasoning:
        return Reasoning(self.premises, self.route, self.givens, cited)

    def _begun(self) -> Line:
        """The next line, before anything is written on it."""
        last = self.lines[-1]
        return Line("", last.tree, last.left, last.subject, last.head, last.part, needs=last.needs)

    def _taken(self, line: Line) -> Feedback:
        if answers := self.answers_in(line):
            checked = self.reasoning().answered(line, answers)
            if isinstance(checked, Feedback):
                return checked
            line = replace(checked, is_result=True, number=self.number_of(checked.tree))
        line = replace(line, reason=line.reason or f"✓ {self.standing(line)}")
        provisos = judging.provisos(line.needs)
        if self.finishes([*self.lines, line]):
            return Feedback("right", tr("Done, and every line is proved."), provisos, line=line)
        headline, *notes = self.told(line)
        return Feedback("accepted", headline, (*notes, *provisos), line=line)

    # Chosen moves.

    @property
    def offers(self) -> list[str]:
        """The names of the moves that would change the last line, or begin the next part."""
        return [offer.name for offer in self.on_offer()]

    def play(self, offer: int) -> Feedback:
        """Make the move that has this place in `offers`, from 0."""
        with self._lock:
            offered = self.on_offer()
            if type(offer) is not int or offer not in range(len(offered)):
                raise InputError(
                    tr(
                        "There is no offer {offer}. There are {count}, numbered from 0.",
                        offer=repr(offer),
                        count=len(offered),
                    )
                )
            return self.make(offered[offer].key)

    def make(self, key: str) -> Feedback:
        with self._lock, brackets_kept():
            is_known = self._offered[0] == self.lines
            offers = {o.key: o for o in self._offered[1]} if is_known else self._candidates()
            if key not in offers or not self.changes(offers[key]):
                return super().make(key)
            feedback = self._tried(offers[key])
            self.lines += [feedback.line] if feedback.line else []
            return feedback

    def suggest(self) -> int | None:
        """The place in `offers` of a move that leads towards the goal. None if there is none."""
        with self._lock, brackets_kept():
            offered = self.on_offer()
            offers = {offer.key: offer for offer in offered}
            for key in () if self.complete else self.plan(offers):
                if key in offers and self._tried(offers[key]).line:
                    return offered.index(offers[key])
            return None

    def advice(self, offer: int | None) -> str:
        """The hint that goes with what `suggest` gave, in Markdown."""
        if offer is not None:
            return "**{0.name}.** {0.why}".format(self.on_offer()[offer])
        if self.complete:
            return tr("You have finished. Any further move only rewrites the result.")
        return tr("No move leads on from here. Type the next line, or undo the last one.")

    def on_offer(self) -> list[Offer]:
        with self._lock, brackets_kept():
            if self._offered[0] != self.lines:
                offered = filter(self.changes, self._candidates().values())
                self._offered = list(self.lines), list(offered)
            return self._offered[1]

    def is_linear(self) -> bool:
        """Whether the last line is an equation of the first degree, which the moves can solve."""
        translation = self.translation()
        with suppress(FormulaError):
            sides = translation.sympy(self.lines[-1].subject).args
            unknowns = [translation.sympy(unknown) for unknown in self.unknowns]
            return all(degree(side, unknowns) < 2 for side in sides)
        return False

    def translation(self) -> Translation:
        return Translation([self.route[0], *self.hypotheses(), *self.context()], self.unknowns)

    def _candidates(self) -> dict[str, Offer]:
        if not self.moves:
            return {}
        last = self.lines[-1]
        rewriting = Offers(last.subject, self.translation(), self.unknowns, self.facts())
        offers = {offer.key: offer for offer in (*rewriting, *self._setting_to_zero(last))}
        return offers | {offer.key: offer for offer in self.further_offers(offers)}

    def _setting_to_zero(self, last: Line) -> Iterator[Offer]:
        zeros = [given.args[0] for given in self.givens if is_zero(given.args[1])]
        if last.head is not None and any(restates(last.head, side) for side in zeros):
            why = tr("At the minimum, the derivative is zero.")
            level = equation(last.subject, number(0))
            yield Offer(
                "set_to_zero", tr("Set it to zero"), why, moves.set_to_zero.reason, lambda: level
            )

    def changes(self, offer: Offer) -> bool:
        if offer.result is None:
            return False
        return offer.part is not None or not same_line(offer.result, self.lines[-1].subject)

    def _tried(self, offer: Offer) -> Feedback:
        """SymPy's line is judged as a typed one is."""
        last, tree = self.lines[-1], offer.result
        assert tree is not None
        head = offer.head or last.head
        if tree.op == Op.EQUATION:
            sides, shown = tree.args, latex(tree)
        else:
            sides = (head, tree) if head else (tree,)
            shown = latex(equation(offer.head, tree)) if offer.head else f"= {latex(tree)}"
        begun = replace(self._begun(), part=offer.part or last.part)
        line = self.reasoning(*offer.cited).carried(begun, sides)
        if isinstance(line, Line):
            head = None if tree.op == Op.EQUATION else head
            line = replace(line, latex=shown, subject=tree, head=head)
            feedback = self._taken(replace(line, move=offer.key, reason=offer.reason))
            if feedback.line:
                return feedback
        return undecided(tr("The checker could not prove the line that this move gives."))


def citations_of(using: Any) -> tuple[str, ...]:
    """The numbers of the steps among the hypotheses."""
    return tuple(str(getattr(each, "number", None) or "") for each in as_a_list(using))
