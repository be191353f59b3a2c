"""One line of a derivation. Steps never change, so running a cell again is harmless."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import sympy

from ..formula import (
    Formula,
    Names,
    Node,
    Op,
    StepError,
    equation,
    latex,
    read,
    read_names,
    to_sympy,
)
from ..language import tr
from ..proof import (
    Condition,
    Counterexample,
    Verdict,
    as_a_list,
    as_equation,
    condition_text,
    decide,
    proved_text,
)
from .likeness import same_line
from .lines import derivative_of, held_in, left_of, read_line, right_of, with_brackets
from .move import Move, reason_of
from .moves.algebra import opened
from .rows import Label
from .unproved import UnprovedStep, question_about

StepKind = Literal[
    "definition", "given", "rule", "notation", "proved", "checked", "refuted", "unchanged"
]


@dataclass(frozen=True, repr=False, eq=False)
class Step:
    kind: StepKind
    reason: str
    number: Label = None
    book: Label = None
    written: Node | None = None  # the line as it was given: an equation, or a new right side
    previous: "Step | None" = None
    using: tuple["Step", ...] = ()
    names: Names = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)  # only for a line checked at one size
    needs: tuple[Condition, ...] = ()
    cited_needs: tuple[Condition, ...] = ()  # the conditions of the other chains that it cites
    held: tuple[Any, Any] = (None, None)  # the two sides, where SymPy gave them
    stands_alone: bool = False  # a new identity, which is proved without the line before
    counterexample: Counterexample | None = None
    stated: str = ""  # the LaTeX of a line that has no tree
    obstacle: str = ""  # why the shapes of a false line do not fit

    def then(
        self,
        line: Formula,
        reason: str,
        *,
        number: Label = None,
        book: Label = None,
        using: "Step | Sequence[Step]" = (),
        names: Any = None,
    ) -> "Step":
        """The next line: an expression equal to this right side, or an equivalent equation."""
        used = tuple(as_a_list(using))
        known = read_names(used, self, names)
        line = line.lstrip().removeprefix("=") if isinstance(line, str) else line
        written = read_line(line, known, *(step.line for step in (*used, self)))
        step = self._followed_by(written, line, reason, [*used, *as_a_list(names)])
        return replace(step, number=number, book=book, using=used, names=known).verified(line)

    def apply(
        self,
        move: Callable[[Any], Any],
        reason: str | None = None,
        number: Label = None,
        book: Label = None,
        *,
        using: "Step | Sequence[Step]" = (),
    ) -> "Step":
        """The next line, computed by `move` from this one, and then proved.

        The move gets the whole of an equation that is being solved, and otherwise the right side.
        """
        if not callable(move) or (isinstance(move, Move) and move.is_waiting):
            raise StepError(
                tr("Give apply a function of one SymPy object, such as moves.divide_by(2).")
            )
        is_equation = self.line.op == Op.EQUATION
        whole = self.solves or (is_equation and getattr(move, "acts_on", "") == "equation")
        subject = sympy.Eq(*self.sides, evaluate=False) if whole else self.side(1)
        result = move(subject if isinstance(move, Move) else opened(subject))
        if not isinstance(result, sympy.Basic | sympy.MatrixBase):
            kind = type(result).__name__
            raise StepError(tr("A move must return one SymPy object, not a {kind}.", kind=kind))

        cited = [part for part in getattr(move, "arguments", ()) if isinstance(part, Step)]
        supposed = [
            line for step in cited for line in ([step] if step.solves else step.assumptions)
        ]
        used = tuple(dict.fromkeys([*as_a_list(using), *supposed]))
        known = read_names(cited, used, self)
        written = read_line(result, known, *(step.line for step in (*used, self)))
        reason = reason_of(move) if reason is None else reason
        step = self._followed_by(written, result, reason, [*cited, *used])
        step = replace(step, number=number, book=book, using=used, names=known)
        if written.op == Op.EQUATION and not whole:
            return self._opened_by(step, subject).verified()
        if same_line(written, self.line if whole else right_of(self.line)):
            return replace(step, kind="unchanged", needs=self.needs)
        left = left_of(written)
        if whole and left.op == Op.SYMBOL and same_line(left, self.line.args[0]) and not used:
            step = replace(step, written=right_of(written))  # one more form of a solution
        return step.verified()

    def _followed_by(self, written: Node, line: Formula, reason: str, cited: list[Any]) -> "Step":
        """The next step, not yet proved. `written` is the tree of `line`."""
        held = held_in(line)
        return Step(
            "checked" if self.sizes else "proved",
            reason,
            written=written,
            previous=self,
            sizes=self.sizes,
            cited_needs=tuple(dict.fromkeys([*self.cited_needs, *needs_of(cited)])),
            held=held if written.op == Op.EQUATION else (self.held[0], held[1]),
        )

    def _opened_by(self, step: "Step", subject: sympy.Basic) -> "Step":
        """A move has made an equation of this right side, by differentiating it or zeroing it."""
        (left, right), ours = step.held, left_of(self.line)
        if left == subject and (right == 0 or right.is_Matrix and right.is_ZeroMatrix):
            start = Step(
                "given",
                step.reason,
                written=equation(ours, read(0)),
                names=self.names,
                needs=self.needs,
                cited_needs=self.cited_needs,
            )
            reason = tr("Substitute ({number}).", number=self.number) if self.number else ""
            used = tuple(dict.fromkeys([*self.assumptions, *step.using]))
            return replace(step, previous=start, using=used, reason=reason or tr("Write it out."))
        # Two sides that are equal only where an assumption holds need not have one derivative.
        is_slope = isinstance(left, sympy.Derivative) and left.variables and left.has(subject)
        if is_slope and not self.assumptions:
            slope = derivative_of(ours, read_line(left.variables[-1], step.names))
            step = replace(step, written=equation(slope, right_of(step.line)))
        return replace(step, stands_alone=True)

    def judge(self, written: Node) -> Verdict:
        """The verdict on any line that stands in this step's place."""
        if self.previous is None or self.stands_alone:
            claim = [as_equation(written)]
        elif written.op == Op.EQUATION:
            claim = [as_equation(self.previous.line), written]
        else:
            claim = [equation(right_of(self.previous.line), written)]
        if any(step.sizes not in ({}, self.sizes) for step in self.using):
            raise StepError(tr("A line checked at one size cannot be used at any other."))
        earlier = [*self.using, *filter(None, [self.previous])]
        hypotheses = [as_equation(step.line) for step in self.using]
        return decide(claim, hypotheses, self.sizes, [n for step in earlier for n in step.needs])

    def verified(self, line: Formula = None) -> "Step":
        """With its conditions, if it is proved. `line` is what the writer gave."""
        assert self.written is not None
        if verdict := self.judge(self.written):
            return replace(self, needs=verdict.needs)
        if isinstance(line, str) and verdict.counterexample:
            before = [step.line for step in (*self.using, self.previous) if step]
            question = question_about(line, self.names, before, self.judge)
            verdict = verdict if question is None else question
        raise UnprovedStep(verdict)

    @property
    def continues(self) -> bool:
        """Whether this is a new right side for the line before."""
        return bool(self.previous and self.written and self.written.op != Op.EQUATION)

    @property
    def solves(self) -> bool:
        """Whether this line comes from an equation that was supposed, and need not always hold."""
        return self.chain[0].kind == "given" and self.chain[0].line.op == Op.EQUATION

    @property
    def tree(self) -> Node | None:
        """The whole line, with its left side, or None for a line that is only displayed."""
        if self.previous and self.written and self.continues:
            return equation(left_of(self.previous.line), self.written)
        return self.written

    @property
    def line(self) -> Node:
        """The tree of a line that may be built on."""
        if (tree := self.tree) is None or self.kind == "refuted":
            raise StepError(tr("A stated rule or a false line cannot be built on."))
        return tree

    @property
    def lhs(self) -> sympy.Basic | None:
        """The left side for SymPy, or None for a line that is only displayed."""
        return to_sympy(left_of(tree)) if (tree := self.tree) else None

    @property
    def rhs(self) -> sympy.Basic | None:
        if self.written is None:
            return None
        return (to_sympy if self.held[1] is None else with_brackets)(right_of(self.written))

    @property
    def sides(self) -> tuple[sympy.Basic, sympy.Basic]:
        """Both sides as a move gets them, with their brackets and the names that SymPy gave."""
        return self.side(0), self.side(1)

    def side(self, which: int) -> sympy.Basic:
        if self.held[which] is not None:
            return self.held[which]
        return with_brackets((left_of, right_of)[which](self.line))

    @property
    def chain(self) -> tuple["Step", ...]:
        return (*self.previous.chain, self) if self.previous else (self,)

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(map(str, self.needs))

    @property
    def assumptions(self) -> tuple["Step", ...]:
        """The steps that this line uses, with those that its two sides were made equal by."""
        inherits = self.continues or not (self.solves or self.stands_alone)
        earlier = self.previous.assumptions if self.previous and inherits else ()
        return tuple(dict.fromkeys((*earlier, *self.using)))

    @property
    def latex(self) -> str:
        return latex(tree) if (tree := self.tree) else self.stated

    @property
    def status_text(self) -> str:
        match self.kind:
            case "definition":
                return tr("Definition")
            case "given":
                return tr("Starting point")
            case "rule":
                return tr("A known fact, not proved here")
            case "notation":
                return tr("Notation")
            case "refuted":
                return tr("False")
            case "unchanged":
                return tr("This move does not apply here, so the line stays as it is")
            case "checked":
                return tr("Checked for m = {m} and d = {d} only", **self.sizes)
            case "proved":
                return proved_text([step.line for step in (*self.chain[-2:], *self.using)])

    @property
    def notes(self) -> tuple[str, ...]:
        """What follows the status: the lines used, the conditions and the book's number."""
        return (
            *citation(self.assumptions),
            *map(condition_text, self.needs),
            *in_the_book(self.book),
        )

    def _repr_markdown_(self) -> str | None:
        """A false line is shown with its counterexample, and any other on a board."""
        if self.kind != "refuted":
            return None
        heading = f"**({self.number})** {self.reason}" if self.number else self.reason
        working = self.counterexample._repr_markdown_() if self.counterexample else self.obstacle
        return f"✗ **{self.status_text}** · {heading}\n\n$${self.latex}$$\n\n{working}"

    def _repr_mimebundle_(self, **_: object) -> Any:
        from .board import board

        return None if self.kind == "refuted" else board(self)._repr_mimebundle_()

    def __repr__(self) -> str:
        head = f"({self.number}) {self.reason}" if self.number else self.reason
        return f"{head} [{self.status_text}]"


def needs_of(sources: Sequence[Any]) -> tuple[Condition, ...]:
    """The conditions of the steps among `sources`, and of the steps that those cite."""
    steps = [source for source in sources if isinstance(source, Step)]
    return tuple(dict.fromkeys(need for step in steps for need in (*step.cited_needs, *step.needs)))


def citation(used: Sequence[Step]) -> list[str]:
    lines = [f"({step.number})" if step.number else f"${step.latex}$" for step in used]
    return [tr("using {lines}", lines=", ".join(lines))] if used else []


def in_the_book(book: Label) -> list[str]:
    return [tr("({number}) in the book", number=book)] if book else []
