"""The verdict on a line as it was written. Where its readings disagree, the writer is asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from ..formula.as_latex import latex
from ..formula.faults import FormulaError, StepError, Undecided
from ..formula.operation_table import RANGES, Op
from ..formula.reading.declaring import read_names
from ..formula.reading.formulas import Formula, equation, require_summed, together
from ..formula.reading.readings import settle, which_one
from ..formula.tree import Node, is_zero, parts_in
from ..formula.variables import DATA, symbols_in
from ..language import tr
from .conditions import merged
from .verdict import Verdict, as_a_list, as_equation, decide


@dataclass(frozen=True)
class Claim:
    """One reading: an equation or a chain of them, or two equations said to be equivalent."""

    lines: list[Node]
    hypotheses: list[Node]
    notes: tuple[str, ...]
    likely: bool

    @property
    def trees(self) -> list[Node]:
        return [*self.lines, *self.hypotheses]

    @property
    def latex(self) -> str:
        lines, given = (
            [" = ".join(map(latex, line.args)) for line in part]
            for part in (self.lines, self.hypotheses)
        )
        return r", \quad ".join([*given, r" \quad\Longleftrightarrow\quad ".join(lines)])


def check(
    lhs: Formula, rhs: Formula = None, *, names: Any = None, using: Sequence[Formula] = ()
) -> Verdict:
    """Whether two expressions are equal, two equations equivalent, or one equation always true.

    `using` lists equations, or steps, that are taken to hold.
    """
    using, sides = as_a_list(using), [lhs] if rhs is None else [lhs, rhs]
    checked = [step.sizes for step in (*using, *sides) if getattr(step, "sizes", None)]
    sizes = checked[0] if checked else {}
    if any(other != sizes for other in checked):
        raise StepError(tr("A line checked at one size cannot be used at any other."))

    def combine(trees: list[Node]) -> list[Node]:
        lines, hypotheses = trees[: len(sides)], trees[len(sides) :]
        if lines[1:] and not all(len(line.args) == 2 and line.op == Op.EQUATION for line in lines):
            lines = [equation(*lines)]
        return [as_equation(line) for line in (*lines, *hypotheses)]

    def judge(claim: Claim) -> Verdict:
        hypotheses = [link for line in claim.hypotheses for link in _links(line)]
        needs = [need for step in using for need in getattr(step, "needs", ())]
        if claim.lines[1:]:
            return decide(claim.lines, hypotheses, sizes, needs)
        for link in _links(claim.lines[0]):
            if not (verdict := decide([link], hypotheses, sizes, needs)):
                return verdict
            needs = [*verdict.needs]
        ends = claim.lines[0].args
        return replace(verdict, claim=(equation(ends[0], ends[-1]),), needs=merged(needs))

    try:
        steps = [step for step in using if hasattr(step, "names")]
        known = read_names(steps, names, beside=[*sides, *using])
        ways = together([*sides, *using], known, (), combine, manner="lenient")
    except Undecided as obstacle:
        return Verdict("undecided", obstacle=str(obstacle))
    count = len(ways[0].result) - len(using)
    claims = [Claim(w.result[:count], w.result[count:], w.notes, w.likely) for w in ways]
    (claim, verdict), *others = settle(claims, judge, bool)
    if others:
        return Verdict("undecided", obstacle=which_one([claim, others[0][0]]))
    if verdict.status == "refuted":
        _point_out_stray_index(verdict.claim, [side for side in sides if isinstance(side, str)])
        if isinstance(lhs, str) and rhs is None and not using and _may_be_a_condition(verdict):
            caveat = tr(
                "This does not hold for all values of its letters, but may be right as a "
                "definition or as an equation to solve. To check that, give the equation that it "
                "comes from too: `check(before, line)`."
            )
            return replace(verdict, notes=(*claim.notes, caveat))
    return replace(verdict, notes=claim.notes)


def _may_be_a_condition(verdict: Verdict) -> bool:
    """Its sides share no unknown, as in b = ȳ − w x̄, and it does not work out a derivative."""
    line = verdict.claim[0]
    left, right = ({s.value for s in symbols_in([side])} - {*DATA} for side in line.args)
    has_zero = any(map(is_zero, line.args))
    return bool(left | right) and not left & right and (has_zero or not parts_in([line], Op.DIFF))


def _links(chain: Node) -> Iterator[Node]:
    return (equation(left, right) for left, right in pairwise(chain.args))


def _point_out_stray_index(claim: Sequence[Node], texts: list[str]) -> None:
    """An index that one side sums over, and the other leaves outside, has no value to try."""
    sides = claim if claim[1:] else claim[0].args
    summed = {part.value for side in sides for part in side.shown() if part.op in RANGES}
    for place, (side, other) in enumerate((sides, sides[::-1])):
        try:
            require_summed(side, side.free - (summed - other.free) if texts else side.free)
        except FormulaError as error:
            error.text = texts[place] if texts[1:] else texts[0]
            raise
