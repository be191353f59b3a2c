"""One line of a derivation. Steps never change, so running a cell again is harmless."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import sympy

from ..language import tr
from ..proof.errors import StepError, Undecided
from ..proof.expression.latex import latex
from ..proof.expression.to_sympy import to_sympy
from ..proof.expression.tree import Node
from ..proof.prover.counterexample import Counterexample
from ..proof.prover.equality import Condition
from ..proof.reading.formulas import Formula, equation, read, read_names
from ..proof.reading.notation import Names
from ..proof.verdict import Verdict, as_equation, condition_text, decide, listed, proved_text

Kind = Literal["definition", "given", "rule", "notation", "proved", "checked", "refuted"]
Label = int | str | None
LONGEST_REPEATED = 6  # leaves in a left side that is written again on each line


@dataclass(frozen=True, repr=False, eq=False)
class Step:
    kind: Kind
    reason: str
    number: Label = None
    book: Label = None
    written: Node | None = None  # the line as it was given: an equation, or a new right side
    previous: "Step | None" = None
    using: tuple["Step", ...] = ()
    names: Names = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)  # only for a line checked at one size
    needs: tuple[Condition, ...] = ()
    counterexample: Counterexample | None = None
    display: str = ""  # the LaTeX of a line that has no tree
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
        used = tuple(listed(using))
        known = read_names(used, self, names)
        kind: Kind = "checked" if self.sizes else "proved"
        written = read_line(
            line.lstrip().removeprefix("=") if isinstance(line, str) else line, known
        )
        return Step(kind, reason, number, book, written, self, used, known, self.sizes).verified()

    def judge(self, written: Node) -> Verdict:
        """The verdict on any line that stands in this step's place."""
        if self.previous is None:
            claim = [as_equation(written)]
        elif written.op == "equation":
            claim = [as_equation(self.previous.line), written]
        else:
            claim = [equation(_right(self.previous.line), written)]
        if any(step.sizes not in ({}, self.sizes) for step in self.using):
            raise StepError(tr("A line checked at one size cannot be used at any other."))
        earlier = [*self.using, *filter(None, [self.previous])]
        hypotheses = [as_equation(step.line) for step in self.using]
        return decide(claim, hypotheses, self.sizes, [n for step in earlier for n in step.needs])

    def verified(self) -> "Step":
        assert self.written is not None
        verdict = self.judge(self.written)
        if verdict.status == "refuted":
            example = verdict.counterexample
            raise StepError(tr("This line does not follow. Take {example}.", example=example))
        if verdict.status == "undecided":
            raise StepError(tr("This line is not proved. {obstacle}", obstacle=verdict.obstacle))
        return replace(self, needs=verdict.needs)

    @property
    def continues(self) -> bool:
        """Whether this is a new right side for the line before."""
        return bool(self.previous and self.written and self.written.op != "equation")

    @property
    def line(self) -> Node:
        """The whole line, with its left side."""
        if self.written is None or self.kind == "refuted":
            raise StepError(tr("A stated rule or a false line cannot be built on."))
        if self.previous and self.continues:
            return equation(_left(self.previous.line), self.written)
        return self.written

    @property
    def lhs(self) -> sympy.Basic | None:
        """The left side for SymPy, or None for a line that is only displayed."""
        if self.written is None:
            return None
        return to_sympy(_left(self.line if self.continues else self.written))

    @property
    def rhs(self) -> sympy.Basic | None:
        return to_sympy(_right(self.written)) if self.written else None

    @property
    def chain(self) -> tuple["Step", ...]:
        return (*self.previous.chain, self) if self.previous else (self,)

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(map(str, self.needs))

    @property
    def assumptions(self) -> tuple["Step", ...]:
        """The steps that this line uses, with those that its left side was reached by."""
        earlier = self.previous.assumptions if self.previous and self.continues else ()
        return tuple(dict.fromkeys((*earlier, *self.using)))

    @property
    def latex(self) -> str:
        if self.written is None:
            return self.display
        if not self.continues:
            return latex(self.written)
        is_short = _leaves(self.line.args[0]) <= LONGEST_REPEATED
        return latex(self.line) if is_short else f"= {latex(self.line.args[1])}"

    @property
    def status_text(self) -> str:
        match self.kind:
            case "definition":
                return tr("Definition")
            case "given":
                return tr("Starting point")
            case "rule":
                return tr("Rests on a stated rule")
            case "notation":
                return tr("Notation")
            case "refuted":
                return tr("False")
            case "checked":
                return tr("Checked for m = {m} and d = {d} only", **self.sizes)
        return proved_text([self.line, *([self.previous.line] if self.previous else [])])

    @property
    def notes(self) -> tuple[str, ...]:
        """What follows the status: the lines used, the conditions and the book's number."""
        notes = []
        if self.previous and not self.continues:
            notes.append(tr("equivalent to the line before"))
        if self.assumptions:
            used = [f"({s.number})" if s.number else f"${latex(s.line)}$" for s in self.assumptions]
            notes.append(tr("using {lines}", lines=", ".join(used)))
        notes += map(condition_text, self.needs)
        return (*notes, *([tr("({number}) in the book", number=self.book)] if self.book else []))

    def _repr_markdown_(self) -> str:
        heading = f"**({self.number})** {self.reason}" if self.number else self.reason
        if self.kind == "refuted":  # said first, so that a false line is never taken for a true one
            working = (
                self.counterexample._repr_markdown_() if self.counterexample else self.obstacle
            )
            return f"✗ **{self.status_text}** · {heading}\n\n$${self.latex}$$\n\n{working}"
        status = "✓ " * (self.kind == "proved") + f"*{self.status_text}*"
        parts = [
            heading,
            f"$${self.latex}$$",
            f"<small>{' · '.join([status, *self.notes])}</small>",
        ]
        return "\n\n".join(filter(None, parts))

    def __repr__(self) -> str:
        head = f"({self.number}) {self.reason}" if self.number else self.reason
        return f"{head} [{self.status_text}]"


def read_line(line: Formula, names: Names) -> Node:
    try:
        return read(line, names)
    except Undecided as obstacle:
        raise StepError(tr("This line is not proved. {obstacle}", obstacle=obstacle)) from None


def _left(line: Node) -> Node:
    return line.args[0] if line.op == "equation" else line


def _right(line: Node) -> Node:
    return line.args[1] if line.op == "equation" else line


def _leaves(node: Node) -> int:
    if node.op in ("named", "entry", "row") or not node.args:
        return 1
    return sum(map(_leaves, node.args))
