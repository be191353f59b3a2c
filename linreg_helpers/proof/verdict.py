"""The judge: proved, refuted or undecided."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..language import tr
from .errors import FormulaError, Undecided
from .expression.latex import latex
from .expression.operations import Op
from .expression.tree import Node
from .prover.counterexample import Counterexample, is_ever_defined, search
from .prover.equality import Condition, Prover, merged
from .prover.points import sizes_in


@dataclass(frozen=True, repr=False)
class Verdict:
    status: Literal["proved", "refuted", "undecided"]
    claim: tuple[Node, ...] = ()  # one equation, or two that are said to be equivalent
    needs: tuple[Condition, ...] = ()
    counterexample: Counterexample | None = None
    obstacle: str = ""  # why it is undecided
    notes: tuple[str, ...] = ()  # what the writer's letters were taken for

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(map(str, self.needs))

    @property
    def latex(self) -> str:
        return r" \quad\Longleftrightarrow\quad ".join(map(latex, self.claim))

    @property
    def status_text(self) -> str:
        if self.status == "proved":
            return proved_text(self.claim)
        return tr("False") if self.status == "refuted" else tr("Undecided")

    def __bool__(self) -> bool:
        """So that `assert check(…)` passes only on a proof."""
        return self.status == "proved"

    def _repr_markdown_(self) -> str:
        mark = {"proved": "✓", "refuted": "✗", "undecided": "?"}[self.status]
        notes = [f"{mark} **{self.status_text}**", *map(condition_text, self.needs)]
        parts = [f"$${self.latex}$$" * bool(self.claim), " · ".join(notes), self.obstacle]
        parts += [self.counterexample._repr_markdown_()] if self.counterexample else []
        return "\n\n".join(filter(None, [*parts, " ".join(self.notes)]))

    def __repr__(self) -> str:
        notes = [*map(condition_text, self.needs), self.obstacle, str(self.counterexample or "")]
        return " · ".join(filter(None, [self.status_text, *notes, *self.notes]))


def proved_text(claim: Sequence[Node]) -> str:
    sizes = sizes_in(claim)
    if sizes == {"m", "d"}:
        return tr("Proved for every m and d")
    if sizes == {"m"}:
        return tr("Proved for every m")
    return tr("Proved for every d") if sizes else tr("Proved")


def condition_text(condition: Condition) -> str:
    return tr("provided that {condition}", condition=condition)


def listed(formulas: Any) -> list[Any]:
    return list(formulas) if isinstance(formulas, list | tuple) else [formulas]


def as_equation(node: Node) -> Node:
    if node.op != Op.EQUATION:
        raise FormulaError(tr("An equation is needed here, with a left and a right side."))
    return node


def decide(
    claim: Sequence[Node],
    hypotheses: Sequence[Node] = (),
    sizes: dict[str, int] | None = None,
    inherited: Sequence[Condition] = (),
) -> Verdict:
    """Only equal normal forms prove a claim, and only an exact counterexample refutes it."""
    claim, sizes = tuple(claim), sizes or {}
    obstacle = tr("The checker found neither a proof nor a counterexample.")
    try:
        prover = Prover(hypotheses, sizes)
        if prover.holds(claim[0]) if len(claim) == 1 else prover.equivalent(claim[0], claim[1]):
            needs = prover.conditions()
            if not needs or is_ever_defined(claim, sizes):
                return Verdict("proved", claim, merged([*inherited, *needs]))
            obstacle = tr("The checker found no values for which this formula is defined.")
    except Undecided as error:
        obstacle = str(error)
    if counterexample := search(claim, hypotheses, sizes):
        return Verdict("refuted", claim, counterexample=counterexample)
    return Verdict("undecided", claim, obstacle=obstacle)
