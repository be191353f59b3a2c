"""Derivations from one starting line: solve it for an unknown, or show that it gives a goal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..formula import Formula, Node, Op, Reading, Statement, equation, is_zero, latex, number
from ..language import tr
from ..proof import as_equation, is_sum_of_squares
from ..steps.likeness import restates
from . import forms, judging, signs
from .derivation import Derivation, citations_of
from .facts import eliminated_by
from .feedback import Feedback, unfinished
from .line import Line
from .premises import Premises
from .steering import hints
from .steering.offers import Offer, mention, substitution_key


@dataclass(eq=False, repr=False)
class FromOneLine(Derivation):
    def is_goal(self, tree: Node) -> bool:
        raise NotImplementedError

    def rewriting(self, offers: Mapping[str, Offer]) -> Iterator[str]:
        """The keys of the moves that take the last line towards the goal."""
        raise NotImplementedError

    def answers_in(self, line: Line) -> list[Node]:
        return [line.tree] if line.found and self.is_goal(line.tree) else []

    def plan(self, offers: Mapping[str, Offer]) -> Iterator[str]:
        yield from (
            key for key, offer in offers.items() if offer.result and self.is_goal(offer.result)
        )
        if self.lines[-1].move != "as_the_author":
            yield from self.rewriting(offers)
        yield from ("as_the_author", "start_again")

    def further_offers(self, offers: Mapping[str, Offer]) -> Iterator[Offer]:
        """Where no move helps, the author's own lines do, or else a return to the start."""
        last = self.lines[-1]
        helpful = (offers[key] for key in self.rewriting(offers) if key in offers)
        if self.complete or (last.move != "as_the_author" and any(map(self.changes, helpful))):
            return
        if self.route[1:]:
            passed = [
                k for k, line in enumerate(self.route[:-1], 1) if restates(line, last.subject)
            ]
            further = self.route[max(passed, default=-1)]
            name = tr("Rearrange towards the goal")
            why = tr("No single move is left. Compare your line with the goal.")
            yield Offer("as_the_author", name, why, tr("Rearrange."), lambda: further)
        elif any(line.typed for line in self._since_the_start()):
            why = tr("No move leads on from the last line.")
            name, reason = tr("Return to the start"), tr("The start again.")
            yield Offer("start_again", name, why, reason, lambda: self.route[0])

    def _since_the_start(self) -> list[Line]:
        returns = [place for place, line in enumerate(self.lines) if line.move == "start_again"]
        return self.lines[max(returns, default=0) :]

    def substitutions(self, letters_only: bool) -> list[str]:
        """The keys of those that do not bring back what they remove, and so come to an end."""
        facts = self.facts()
        return [
            substitution_key(fact, facts)
            for fact in facts
            if not any(other.old in fact.new.walk() for other in facts[: facts.index(fact) + 1])
            if not letters_only or fact.old.op == Op.SYMBOL
        ]


@dataclass(eq=False, repr=False)
class Solve(FromOneLine):
    goal: forms.CourseForm
    wanted: list[forms.Form] = field(default_factory=list)
    eliminated: list[Node] = field(default_factory=list)  # letters that may not remain

    def shown(self) -> Any:
        return [self.route[0], self.goal]

    def substance(self) -> Any:
        return [*super().substance(), *self.wanted]

    @property
    def unknowns(self) -> Sequence[Node]:
        return [self.goal.argument]

    def lack(self, tree: Node) -> str | None:
        """What a true line still needs, to be the answer."""
        if lack := forms.differentiated(tree) or self.goal(tree):
            return lack
        if remaining := [letter for letter in self.eliminated if letter in tree.walk()]:
            return tr(
                "{letters} is still in it. Use what you are given to remove it.",
                letters=mention(*remaining),
            )
        return next(filter(None, (form(tree) for form in self.wanted)), None)

    def is_goal(self, tree: Node) -> bool:
        return not self.lack(tree)

    def told(self, line: Line) -> tuple[str, ...]:
        lack = None if line.is_aside or self.goal(line.tree) else self.lack(line.tree)
        return (*super().told(line), *filter(None, [lack]))

    def rewriting(self, offers: Mapping[str, Offer]) -> Iterator[str]:
        if self.lines[-1].head is not None:
            yield from hints.towards_zero(offers)
        yield from hints.tidying(self.lines[-1].subject, offers)
        yield from self.substitutions(letters_only=True)
        yield from hints.solving(self.goal.argument) if self.is_linear() else ()


@dataclass(eq=False, repr=False)
class ShowThat(FromOneLine):
    """The goal is the last line of the route. With `is_about_sign`, it ends with "≥ 0"."""

    is_about_sign: bool = False
    has_goal_line: bool = True  # False if any sum of squares will do

    def shown(self) -> Any:
        ends = [self.route[0], self.route[-1]] if self.has_goal_line else [self.route[0]]
        return [*ends, "≥ 0"] if self.is_about_sign else ends

    def is_goal(self, tree: Node) -> bool:
        if self.has_goal_line:
            return restates(tree, self.route[-1])
        return not restates(tree, self.route[0]) and is_sum_of_squares(tree)

    def finishes(self, lines: Sequence[Line]) -> bool:
        last = lines[-1]
        return super().finishes(lines) and (
            last.closes or bool(last.move) or not self.is_about_sign
        )

    def told(self, line: Line) -> tuple[str, ...]:
        if self.is_about_sign and self.answers_in(line):
            return tr("This follows. Write the next line."), tr(
                "What is its sign? End with `>= 0`."
            )
        return super().told(line)

    def readings(self, answer: Any, free: str = "") -> list[Reading]:
        if not self.givens and isinstance(answer, str) and signs.CLOSING.fullmatch(answer):
            return [Reading((Statement((self.lines[-1].tree, number(0)), ("≥",), continues=True),))]
        return super().readings(answer, free)

    def carried(self, line: Line, statement: Statement) -> Line | Feedback:
        """A copy of the goal is known for one, even if the checker cannot prove the leap."""
        *sides, last = statement.sides
        if not self.givens and statement.signs[-1:] in (("≥",), (">",)) and is_zero(last):
            chain = replace(statement, sides=tuple(sides), signs=statement.signs[:-1])
            carry = self.carried if statement.signs[-1] == "≥" else super().carried
            further = carry(line, chain)
            return (
                signs.closed(further, statement.signs[-1], self.premises)
                if isinstance(further, Line)
                else further
            )
        is_first = not (self.lines[1:] or line.found)
        if is_first and self.has_goal_line and self._is_only_the_goal(statement):
            return unfinished(tr("That is the goal itself. First write a step on the way to it."))
        return super().carried(line, statement)

    def _is_only_the_goal(self, statement: Statement) -> bool:
        sides = statement.sides
        if set(statement.signs) - {"="} or len(sides) > 2:
            return False
        if self.givens:
            return (
                len(sides) == 2
                and sides[0].shape == sides[1].shape
                and self.is_goal(equation(*sides))
            )
        return self.is_goal(sides[-1]) and all(restates(s, self.route[0]) for s in sides[:-1])

    def rewriting(self, offers: Mapping[str, Offer]) -> Iterator[str]:
        subject, goal = self.lines[-1].subject, self.route[-1]
        if not self.givens:
            yield from hints.simplifying(subject, offers, self.substitutions(letters_only=False))
            return
        if self.lines[-1].head is not None:
            yield from hints.towards_zero(offers)
        yield from hints.tidying(subject, offers)
        yield from self.substitutions(letters_only=True)
        for unknown in self.unknowns:
            yield from (
                hints.solving(unknown) if goal.args[0].bare == unknown and self.is_linear() else ()
            )

    @property
    def unknowns(self) -> Sequence[Node]:
        """The letter that the goal is solved for, or else any that a derivative is taken by."""
        left = self.route[-1].args[0].bare if self.givens else None
        if left is not None and left.op == Op.SYMBOL:
            return [left]
        return [*dict.fromkeys(p.args[1] for p in self.route[0].walk() if p.op == Op.DIFF)]


def derive(
    question: str,
    start: Formula,
    unknown: Formula,
    *,
    via: Sequence[Formula] = (),
    form: forms.Form | Sequence[forms.Form] | None = None,
    moves: bool = False,
    names: Any = None,
    using: Any = (),
    hint: str = "",
    solution: str = "",
) -> Solve:
    """Ask for the equation `start` to be solved for `unknown`, line by line.

    `via` is one way there. Its lines are proved, shown in the solution, and searched for slips.
    With `moves`, the student may choose each step, and SymPy carries it out.
    """
    premises = Premises.of(names, using, start, *via)
    route = [as_equation(line) for line in premises.chain([start, *via], one_way=True)]
    letter = premises.read(unknown, route)
    if letter not in route[0].walk():
        raise InputError(tr("The equation has no {unknown} to solve for.", unknown=unknown))
    wanted = forms.in_notation(form or (), lambda name: premises.read(name, route))
    eliminated = [eliminated_by(hypothesis, [letter]) for hypothesis in premises.hypotheses]
    kept = list(route[-1].walk()) if via else []  # by the author's own answer
    solution = f"{solution}\n\n{judging.on_the_board(route)}" if via else solution
    exercise = Solve(
        tr("Derive it yourself"),
        question,
        premises.posed(question, route[:1]),
        hint,
        solution,
        route,
        premises,
        forms.solved_for(letter),
        wanted,
        [each for each in eliminated if each is not None and each not in kept],
        moves=moves,
        citations=citations_of(using),
    )
    if via and (lack := exercise.lack(route[-1])):
        raise InputError(tr("This exercise would not accept its own answer. {lack}", lack=lack))
    return exercise


def show_that(
    question: str,
    start: Formula,
    goal: Formula,
    *,
    via: Sequence[Formula] = (),
    moves: bool = False,
    names: Any = None,
    using: Any = (),
    hint: str = "",
    solution: str = "",
) -> ShowThat:
    """Ask for the steps from `start` to `goal`: two equal expressions, or two equations.

    A goal may end with ">= 0" after a sum of squares, or be only that. `via` is one way there.
    With `moves`, the student may choose each step, and SymPy carries it out.
    """
    closing = signs.CLOSING.search(goal) if isinstance(goal, str) else None
    goals = [text for text in [goal[: closing.start()]] if text] if closing else [goal]
    premises = Premises.of(names, using, start, *via, *goals)
    route = premises.chain([start, *via, *goals], one_way=True)
    first, last = route[0], route[-1]
    if goals and restates(first, last):
        raise InputError(tr("The goal only restates the start, so there is nothing to show."))
    if closing and (first.op == Op.EQUATION or (route[1:] and not is_sum_of_squares(last))):
        raise InputError(tr("A goal may end with >= 0 only after a sum of squares."))
    if first.op == Op.EQUATION:
        aim = tr("From the starting point, derive {goal}", goal=f"$${latex(last)}$$")
    else:
        claim = latex(equation(first, last) if goals else first) + (r" \geq 0" if closing else "")
        aim = tr("Show, line by line, that {goal}", goal=f"$${claim}$$")
    return ShowThat(
        tr("Show it yourself"),
        question,
        f"{premises.posed(question, [first, last] if goals else [first])}\n\n{aim}",
        hint,
        f"{solution}\n\n{judging.on_the_board(route)}" if via else solution,
        route,
        premises,
        bool(closing),
        bool(goals),
        moves=moves,
        citations=citations_of(using),
    )
