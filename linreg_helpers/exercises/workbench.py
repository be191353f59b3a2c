"""The workbench: from a loss to the unknowns that minimise it. See docs/reference/workbench.md."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..formula import (
    Definition,
    Formula,
    FormulaError,
    Node,
    Op,
    Statement,
    Undecided,
    build,
    equation,
    latex,
    number,
    read,
    symbols_in,
)
from ..language import tr
from ..proof import Condition, Verdict, can_hold, merged
from ..steps.likeness import same_line
from ..steps.lines import derivative_of
from ..steps.minimum.shape import shape_of
from . import judging
from .derivation import Derivation, citations_of
from .facts import eliminated_by, solved_form, triangular
from .feedback import Feedback, undecided, unfinished, unreadable
from .line import Line
from .losses import Boxes, read_loss
from .paste_checking import check_each
from .premises import Premises
from .reasoning import Reasoning, refusal
from .rewriting import factors, written_out
from .slips import find_slip
from .steering import hints, parts, stacking
from .steering.offers import Fact, Offer, key_of, letters_in, mention, sums_in
from .steering.translation import Translation

IN_THE_LESSONS = {
    "9": "b = ybar - w xbar",
    "14": "w = sum(y_i (x_i - xbar)) / (sum(x_i^2) - 1/m (sum(x_i))^2)",
}


@dataclass(frozen=True)
class AtTheMinimum(Reasoning):
    is_unique: bool = False  # whether ordinary data give one minimum

    def rejection(self, verdict: Verdict, line: Line, claim: Node) -> Feedback:
        """Among many minima, as for a single sample, a counterexample would show no mistake."""
        if verdict.counterexample and self.is_unique:
            single = Condition("invertible", "H", self._hessian())
            verdict = replace(self.premises, needs=(single,)).holds(claim, *self.givens)
        starts = [] if claim.args[0].op == Op.SYMBOL else self.route  # too far from a result
        sources = [*line.found, line.tree, *starts]
        slip = find_slip(claim, sources) if verdict.counterexample else None
        return refusal(tr("False, even at the minimum."), verdict, slip)

    def _hessian(self) -> Node:
        slopes = [level.args[0] for level in self.route]
        blocks = [derivative_of(p, q.args[1]) for p in slopes for q in slopes]
        return build(Op.MATRIX, *blocks, value=len(slopes))

    def is_reduced(self, claim: Node) -> bool:
        """With b at its best for each w, ∂E/∂w is the derivative of a loss in w alone."""
        written = {
            part
            for side in claim.args
            for part in (side.bare.args[1] if side.bare.op == Op.DIFF else side).walk()
        }
        others = [level for level in self.route if level.args[0].args[1] not in written]
        return bool(others and self.premises.holds(claim, *others))


@dataclass(eq=False, repr=False)
class Workbench(Derivation):
    """Its route holds each derivative of the loss, set to zero."""

    loss: Node  # E(w, b), which holds its formula and then its unknowns
    legend: str  # what any letters stand for that were put into it, in Markdown
    assumed: tuple[Node, ...]  # hypotheses about the unknowns, which are not true for all values
    minima: str  # "one", "many" or "no closed form"
    conclusion: str  # why, in a sentence
    needs: tuple[Condition, ...]  # for the solution to be a minimum

    def first_line(self) -> Line:
        formula = self.loss.args[0]
        start = Line.first(equation(self.loss, formula))
        return replace(
            start,
            subject=formula,
            head=self.loss,
            reason=f"{tr('The loss.')} {self.legend}".strip(),
        )

    @property
    def givens(self) -> tuple[Node, ...]:
        return (*self.route, *self.assumed)

    @property
    def unknowns(self) -> Sequence[Node]:
        return self.loss.args[1:]

    def shown(self) -> Any:
        return [self.loss, *self.unknowns, *self.assumed, self.moves]

    def reasoning(self, *cited: Node) -> Reasoning:
        return AtTheMinimum(self.premises, self.route, self.givens, cited, self.minima == "one")

    # Results.

    def answers_in(self, line: Line) -> list[Node]:
        return [tree for tree in line.found if any(self._results_in(tree))]

    def _results_in(self, tree: Node) -> Iterator[Fact]:
        eliminated = [eliminated_by(each, self.unknowns) for each in self.assumed]
        if not any(part in eliminated for part in tree.walk()):
            yield from solved_form(tree, self.unknowns)

    def results(self, lines: Sequence[Line] | None = None) -> dict[Node, Fact]:
        """The latest result for each unknown that has one."""
        found = [
            result._replace(number=line.number if tree == line.tree else "")
            for line in lines or self.lines
            for tree in line.found
            for result in self._results_in(tree)
        ]
        given = [fact for fact in super().facts() if fact.old in self.unknowns]
        return triangular([*given, *found])

    def finishes(self, lines: Sequence[Line]) -> bool:
        return len(self.results(lines)) == len(self.unknowns)

    def conditions(self) -> tuple[Condition, ...]:
        """Those of the results."""
        sources = [result.source for result in self.results().values()]
        latest = {tree: line for line in self.lines for tree in line.found if tree in sources}
        needs = [need for line in latest.values() for need in line.needs]
        return merged([*needs, *self.needs] if self.complete else needs)

    def summary(self) -> str:
        found = {result.source: result.number for result in reversed(self.results().values())}
        shown = [
            rf"$\displaystyle {latex(tree)}$" + (f" &emsp;({label})" if label else "")
            for tree, label in found.items()
        ]
        if self.minima != "one" and not self.complete:
            return "\n\n".join([*shown, self.conclusion])
        if not shown:
            return ""
        title = tr("The solution") if self.complete else tr("Results so far")
        ending = [self.conclusion] if self.complete and self.minima == "one" else []
        provisos = judging.provisos(self.conditions())
        return "\n\n".join([f"**{title}**", *shown, " ".join([*provisos, *ending])])

    def number_of(self, tree: Node) -> str:
        if tree.op == Op.EQUATION and same_line(self.loss.args[0], read(Boxes().loss)):
            return next(
                (n for n, text in IN_THE_LESSONS.items() if same_line(tree, read(text))), ""
            )
        return ""

    # Typed lines.

    def carried(self, line: Line, statement: Statement) -> Line | Feedback:
        if statement.label:
            raise FormulaError(
                tr(
                    "{name} has not been defined, so write its formula instead. The loss is "
                    "called E.",
                    name=statement.label,
                )
            )
        first = statement.sides[0].bare
        if first.op == Op.DIFF and first.args[1] in self.unknowns and not statement.continues:
            line = replace(line, part=first.args[1])
        return super().carried(line, statement)

    def objection(self, line: Line) -> Feedback | None:
        if self.asked and not self.lines[1:] and self.is_only_answers(line):
            return unfinished(tr("That is the goal itself. First write a step on the way to it."))
        return None

    def standing(self, line: Line) -> str:
        return tr("True for all values.") if line.is_aside else tr("True at the minimum.")

    def told(self, line: Line) -> tuple[str, ...]:
        return (self.standing(line),)

    def check_all(self, text: str) -> list[Feedback]:
        """The feedback on each equation of pasted Markdown or LaTeX. No line is added."""
        return check_each(replace(self, asked=""), text)

    # Chosen moves.

    def hypotheses(self) -> Sequence[Node]:
        return (*self.assumed, *self.premises.hypotheses)

    def facts(self) -> list[Fact]:
        """The hypotheses, and each result but the one that the last line comes from."""
        last = self.lines[-1]
        own = [
            tree
            for line in self.lines
            if line.part == last.part and not last.typed
            for tree in line.found
        ]
        results = self.results().values()
        given = [fact for fact in super().facts() if fact.old not in self.unknowns]
        usable = (
            r
            for r in results
            if r.source not in [*own, last.subject] and r.old.shape == r.new.shape
        )
        # A derivative is worked out for all values, so nothing about the minimum goes into it.
        return [
            f
            for f in (*usable, *given)
            if last.head is None or f.source in self.premises.hypotheses
        ]

    def further_offers(self, offers: Mapping[str, Offer]) -> Iterator[Offer]:
        translation, subject = self.translation(), self.lines[-1].subject
        if stacking.is_stacked(subject):
            yield from stacking.for_stacked(subject)
        elif self.unknowns[2:] and not self.complete and not self._unstacked():
            equations = [self._ready(unknown) for unknown in self.unknowns]
            yield stacking.stack(list(filter(None, equations)), self.unknowns, translation)
        for level in self.route:
            yield from parts.turning_to(level.args[0], self.lines, translation)

    def _ready(self, unknown: Node) -> Node | None:
        """The first equation of its part that a move has left with no unknown in a sum."""
        for line in self.lines:
            in_sums = {letter for total in sums_in(line.subject) for letter in letters_in(total)}
            is_moved = line.part == unknown and line.move and line.head is None
            if is_moved and in_sums.isdisjoint(self.unknowns):
                return line.subject
        return None

    def _unstacked(self) -> list[Node]:
        return [unknown for unknown in self.unknowns if self._ready(unknown) is None]

    def plan(self, offers: Mapping[str, Offer]) -> Iterator[str]:
        last = self.lines[-1]
        if last.head is not None and last.part is not None:
            yield from hints.towards_zero(offers)
        if self.minima != "one":  # the derivatives are as far as one can go
            waiting = [u for u in self.unknowns if parts.last_of(self.lines, u) is None]
        elif self.unknowns[2:]:
            yield from ("invert", "stack")
            if last.head is None and last.part in self._unstacked():
                yield from hints.tidying(last.subject, offers)
            waiting = self._unstacked()
        else:
            if last.head is None and self._follows_from_results(last.subject) != "proved":
                yield from self._eliminating(offers)
            waiting = self._most_useful()
        for unknown in waiting[:1]:
            yield from (key_of("return", unknown), key_of("differentiate", unknown))

    def _eliminating(self, offers: Mapping[str, Offer]) -> Iterator[str]:
        """Substitute the results so far in the last line, and solve it for another unknown."""
        last = self.lines[-1]
        yield from hints.tidying(last.subject, offers)
        if not self.is_linear():
            return
        yield from (key for key in offers if key.startswith("substitute"))
        for unknown in filter(None, [last.part, *reversed(self.unknowns)]):
            yield from () if unknown in self.results() else hints.solving(unknown)

    def _follows_from_results(self, tree: Node) -> str:
        """The status of that claim. A proof under some further condition settles nothing."""
        if not (known := [result.source for result in self.results().values()]):
            return "refuted"
        verdict = self.premises.holds(tree, *known)
        is_plain = set(verdict.needs) <= {*self.conditions(), *self.lines[-1].needs}
        return verdict.status if is_plain else "undecided"

    def _most_useful(self) -> list[Node]:
        """First those whose derivative says more than the results do, and of these an intercept."""
        statuses = dict(
            zip(self.unknowns, map(self._follows_from_results, self.route), strict=True)
        )
        totals = (part for part in self.loss.walk() if part.op == Op.ADD)
        alone = [
            factors(term)[-1]
            for total in totals
            for term in total.args
            if len(symbols_in([term])) == 1
        ]
        order = ("refuted", "undecided", "proved")
        return sorted(
            statuses, key=lambda u: (order.index(statuses[u]), u in self.results(), -alone.count(u))
        )


@dataclass(eq=False, repr=False)
class OpenWorkbench(Workbench):
    """The student states the problem, so no problem is part of its key."""

    boxes: Boxes = field(default_factory=Boxes)

    @property
    def key(self) -> str:
        return "workbench"

    def substance(self) -> Any:
        return []

    def summary(self) -> str:
        """The boxes fold away, but what they assume must stay in view."""
        if not self.hypotheses():
            return super().summary()
        assumed = tr("Assumed: {equations}.", equations=mention(*self.hypotheses()))
        return f"{super().summary()}\n\n{assumed}".strip()

    def state(self, boxes: Boxes) -> Feedback | None:
        """Begin anew from this problem, or say why it cannot be posed."""
        with self._lock:
            self.boxes = boxes
            try:
                posed = _posed(
                    boxes.loss, boxes.listed_unknowns(), boxes.definitions(), boxes.hypotheses()
                )
            except FormulaError as error:
                return unreadable(error)
            except Undecided as obstacle:
                return undecided(str(obstacle))
            except InputError as error:
                return Feedback("unreadable", tr("This problem cannot be posed."), (str(error),))
            vars(self).update(posed)
            self.__post_init__()
            return None


def _posed(loss: Formula, unknowns: Sequence[Formula], names: Any, using: Any) -> dict[str, Any]:
    """The fields of a workbench that its problem decides."""
    formula, letters, known, legend = read_loss(loss, unknowns, names)
    named = Definition(formula, tuple(letters)).use("E", tuple(letters))
    premises = Premises.of(known, using, named)
    translation = Translation([formula])
    shape = shape_of(translation.sympy(written_out(formula)), *map(translation.sympy, letters))
    if shape.status == "none":
        raise InputError(shape.conclusion)
    levels = [equation(derivative_of(named, letter), number(0)) for letter in letters]
    if premises.hypotheses and not can_hold((), levels, premises.hypotheses):
        raise InputError(tr("The checker found no values that meet all the assumptions."))
    assumed = tuple(h for h in premises.hypotheses if any(letter in h.walk() for letter in letters))
    always = tuple(h for h in premises.hypotheses if h not in assumed)
    citations = dict(zip(premises.hypotheses, citations_of(using), strict=True))
    return {
        "route": levels,
        "premises": replace(premises, hypotheses=always),
        "citations": tuple(citations[each] for each in (*assumed, *always)),
        "loss": named,
        "legend": legend,
        "assumed": assumed,
        "minima": shape.status,
        "conclusion": shape.conclusion,
        "needs": shape.needs,
    }


def workbench(
    loss: Formula = None,
    *unknowns: Formula,
    names: Any = None,
    using: Any = (),
    moves: bool = True,
    question: str = "",
    hint: str = "",
    solution: str = "",
) -> Workbench:
    """A derivation from `loss`, which is called E, to the `unknowns` that minimise it.

    The student chooses moves or types lines, and without `moves` types every line. With no loss,
    they state their own in boxes, and can also have pasted work checked.
    """
    task = tr("Derive it yourself") if question else tr("Workbench")
    if loss is None:
        if unknowns or names or using:
            raise InputError(tr("Give the loss first, and then its unknowns."))
        posed = _posed(Boxes().loss, Boxes().listed_unknowns(), None, ())
        return OpenWorkbench(task, question, question, hint, solution, moves=moves, **posed)
    posed = _posed(loss, unknowns, names, using)
    aim = question or tr(
        "Find the {unknowns} for which $E$ is least.", unknowns=mention(*posed["loss"].args[1:])
    )
    everything = replace(
        posed["premises"], hypotheses=(*posed["assumed"], *posed["premises"].hypotheses)
    )
    shown = everything.posed(aim, posed["loss"].args[:1])
    return Workbench(task, question, shown, hint, solution, moves=moves, **posed)
