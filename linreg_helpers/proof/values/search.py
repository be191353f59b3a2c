"""Looks among small points for one at which a claim fails."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from ...formula.as_latex import latex
from ...formula.faults import Budget, Undecided
from ...formula.meanings import NOISE, stated_random
from ...formula.operation_table import Op
from ...formula.tree import Node
from ...formula.variables import INDICES, sizes_in, symbols_in
from ...language import tr
from .assumptions import Assumptions, draw
from .counterexample import Counterexample, worked_out
from .numbers import Undefined, all_zero
from .valuation import Point, Valuation
from .witness import is_defined

WORK = 100_000
QUICK_WORK = 40_000


def search(
    claim: Sequence[Node],
    hypotheses: Sequence[Node],
    sizes: dict[str, int],
    defined: Sequence[Node] = (),
) -> Counterexample | None:
    """`claim` is one equation said to hold always, or two said to be equivalent.

    A point counts only if those of `defined` that are in its letters have values there.
    """
    cases = [([], claim[0])] if len(claim) == 1 else [([p], q) for p, q in (claim, claim[::-1])]
    assumed, stated = Assumptions(claim, hypotheses), stated_random(hypotheses)
    for symbol in assumed.random:
        if symbol.value != NOISE and symbol not in stated:
            raise Undecided(
                tr(
                    "No hypothesis says how {name} depends on the noise. Add one with using=…",
                    name=f"${latex(symbol)}$",
                )
            )
    defined = [each for each in defined if {*symbols_in([each])} <= {*assumed.symbols}]
    with suppress(Undecided):
        for start in assumed.points(sizes, Budget(WORK)):
            for holding, failing in cases:
                with suppress(Undefined):
                    point = assumed.met_near(start, holding)
                    if point and not point.satisfies(failing) and is_defined(point, defined):
                        return worked_out(point, failing, holding)
    return None


def spot_check(line: Node, others: Sequence[Node]) -> Callable[[Node], bool]:
    """Whether a formula has `line`'s value, or holds where `line` does, at one ordinary point."""
    assumed, is_equation = Assumptions([line, *others], []), line.op == Op.EQUATION
    sizes = dict.fromkeys(sizes_in(assumed.nodes), 2) | {"m": 3, "d": 1, "n": 2}
    start = Point(sizes, {}, dict.fromkeys([*INDICES, *assumed.free], 1), Budget(QUICK_WORK))
    try:
        draw(start, assumed.symbols, range(2, 99), Random(0))
        assumed.add_noise(start, 0)
        if not (point := assumed.met_near(start, [line] if is_equation else [])):
            return lambda _: False
        value = point.value(line)
    except (Undefined, Undecided):
        return lambda _: False

    # The formulas share most of their parts, which are known by identity and so must stay alive.
    valuation, tested = Valuation(point), []

    def agrees(other: Node) -> bool:
        tested.append(other)
        try:
            found = valuation.value(other, point.indices)
            if is_equation:
                return all_zero(found.flat)
            return found.shape == value.shape and all_zero((found - value).flat)
        except (Undefined, Undecided):
            return False

    return agrees
