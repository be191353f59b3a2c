"""The judge: proved, refuted or undecided."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..formula.as_latex import latex
from ..formula.faults import FormulaError, Undecided
from ..formula.meanings import Intercept, require_one_meaning, with_sizes
from ..formula.operation_table import Op
from ..formula.tree import Node, parts_in
from ..formula.variables import size_letters, sizes_in
from ..language import tr
from .conditions import Condition, condition_text, guards, merged
from .prover.equality import is_contradictory, prove
from .values.counterexample import Counterexample
from .values.search import search
from .values.witness import has_a_case


@dataclass(frozen=True, repr=False)
class Verdict:
    status: Literal["proved", "refuted", "undecided"]
    claim: tuple[Node, ...] = ()  # one equation, or two that are said to be equivalent
    needs: tuple[Condition, ...] = ()
    counterexample: Counterexample | None = None
    obstacle: str = ""  # why it is undecided
    notes: tuple[str, ...] = ()  # what the writer's letters were taken for
    hypotheses: tuple[Node, ...] = ()
    sizes: tuple[tuple[str, int], ...] = ()  # only for a claim judged at one size

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(map(str, self.needs))

    @property
    def latex(self) -> str:
        return r" \quad\Longleftrightarrow\quad ".join(map(latex, self.claim))

    @property
    def status_text(self) -> str:
        if self.status == "proved" and self.sizes:
            return tr("Checked for m = {m} and d = {d} only", **dict(self.sizes))
        if self.status == "proved":
            return proved_text([*self.claim, *self.hypotheses])
        return tr("False") if self.status == "refuted" else tr("Undecided")

    def __bool__(self) -> bool:
        """So that `assert check(…)` passes only on a proof."""
        return self.status == "proved"

    def _repr_markdown_(self) -> str:
        mark = {"proved": "✓", "refuted": "✗", "undecided": "?"}[self.status]
        notes = [f"{mark} **{self.status_text}**", *map(condition_text, self.needs)]
        if self.hypotheses:
            lines = ", ".join(f"${latex(line)}$" for line in self.hypotheses)
            notes.insert(1, tr("using {lines}", lines=lines))
        parts = [f"$${self.latex}$$" if self.claim else "", " · ".join(notes), self.obstacle]
        parts += [self.counterexample._repr_markdown_()] if self.counterexample else []
        return "\n\n".join(filter(None, [*parts, " ".join(self.notes)]))

    def __repr__(self) -> str:
        notes = [*map(condition_text, self.needs), self.obstacle, str(self.counterexample or "")]
        return " · ".join(filter(None, [self.status_text, *notes, *self.notes]))


def proved_text(claim: Sequence[Node]) -> str:
    with suppress(Undecided):
        claim = with_sizes(claim)
    letters = size_letters(claim)
    if letters.get("n", "n") != "n":
        letters.setdefault("d", letters["n"])
    sizes = [letters.get(s, s) for s in sorted(sizes_in(claim), key=lambda s: (s != "m", s))]
    if sizes[1:]:
        return tr(
            "Proved for every {sizes} and {last}", sizes=", ".join(sizes[:-1]), last=sizes[-1]
        )
    return tr("Proved for every {size}", size=sizes[0]) if sizes else tr("Proved")


def as_a_list(formulas: Any) -> list[Any]:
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
    sizes = sizes or {}
    verdict = Verdict(
        "undecided", tuple(claim), hypotheses=tuple(hypotheses), sizes=tuple(sizes.items())
    )
    try:
        lines = with_sizes([*claim, *hypotheses])
        require_one_meaning(lines[: len(claim)], lines[len(claim) :])
        found = _outcome(lines, len(claim), sizes, inherited)
    except Undecided as obstacle:
        return replace(verdict, obstacle=str(obstacle))
    if isinstance(found, Counterexample):
        return replace(verdict, status="refuted", counterexample=found)
    return replace(verdict, status="proved", needs=merged([*inherited, *found]))


def _outcome(
    lines: list[Node], count: int, sizes: dict[str, int], inherited: Sequence[Condition]
) -> list[Condition] | Counterexample:
    """The first `count` lines are the claim. X and ŵ are taken apart only where that matters."""
    intercept = Intercept(lines)
    meant = intercept.spelled_out(lines) if intercept.is_mixed else lines
    obstacle = _no_proof()
    if not (intercept.is_mixed and parts_in(lines, Op.DIFF)):
        try:
            return _proof(lines[:count], lines[count:], sizes, inherited)
        except Undecided as error:
            obstacle = error
    if counterexample := search(meant[:count], meant[count:], sizes, guards(inherited)):
        return counterexample
    if intercept.has_design or intercept.is_mixed:
        with suppress(Undecided):
            meant = intercept.spelled_out(lines)
            needs = _proof(meant[:count], meant[count:], sizes, inherited)
            if intercept.is_line:
                return [*needs, Condition("line")]
            return needs if intercept.is_mixed else [*needs, Condition("intercept")]
    if lines[count:] and _is_impossible(lines[:count], lines[count:], sizes):
        raise Undecided(
            tr("The hypotheses cannot all hold for this formula, so they prove nothing.")
        )
    raise obstacle


def _proof(
    claim: list[Node], hypotheses: list[Node], sizes: dict[str, int], inherited: Sequence[Condition]
) -> list[Condition]:
    """The conditions of a proof. It counts only if all that it assumes is seen to hold together."""
    if (needs := prove(claim, hypotheses, sizes)) is None:
        raise _no_proof()
    if not (needs or hypotheses):
        return needs
    defined = [*claim, *guards(merged([*inherited, *needs]))]
    if needs and claim[1:]:
        if has_a_case(defined, hypotheses, sizes, claim[:1]):
            return needs
        if any(has_a_case([], hypotheses, sizes, [line]) for line in claim):
            raise Undecided(
                tr(
                    "The two equations agree only if {conditions}, and the checker found no "
                    "solution of them for which that is true.",
                    conditions=", ".join(map(str, needs)),
                )
            )
    if has_a_case(defined, hypotheses, sizes):
        return needs
    if hypotheses:
        raise Undecided(
            tr(
                "The checker found no values that meet the hypotheses and for which this formula "
                "is defined. A proof needs such values."
            )
        )
    raise Undecided(tr("The checker found no values for which this formula is defined."))


def can_hold(
    needs: Sequence[Condition], lines: Sequence[Node], hypotheses: Sequence[Node] = ()
) -> bool:
    """Whether a point is found at which the conditions, equations and hypotheses are all true.

    An equation is true only where it is defined. One in `lines` need not hold for every index.
    """
    try:
        nodes = with_sizes([*lines, *hypotheses, *guards(needs)])
        if (intercept := Intercept(nodes)).is_mixed:
            nodes = intercept.spelled_out(nodes)
    except Undecided:
        return False
    first, last = len(lines), len(lines) + len(hypotheses)
    return has_a_case(nodes[last:], nodes[first:last], {}, nodes[:first])


def _is_impossible(claim: list[Node], hypotheses: list[Node], sizes: dict[str, int]) -> bool:
    with suppress(Undecided):
        return is_contradictory(claim, hypotheses, sizes)
    return False


def _no_proof() -> Undecided:
    return Undecided(tr("The checker found neither a proof nor a counterexample."))
