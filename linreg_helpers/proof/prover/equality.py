"""Proves that an equation always holds, or that two equations say the same."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...language import tr
from ..errors import Budget, Undecided
from ..expression.latex import latex
from ..expression.operations import Op
from ..expression.shapes import SCALAR
from ..expression.tree import Node
from ..reading.parser import parse
from .consequences import follows
from .normal_form import ONLY, Expander
from .polynomial import Poly, factors_in, free_indices, scalar

WORK = 120_000
NAMED_DIVISORS = {"spread": "m sum(x_i^2) - sum(x_i)^2", "squares": "sum(x_i^2)"}


@dataclass(frozen=True)
class Condition:
    """Something that a proof needs. It is put into words when it is shown."""

    kind: str
    formula: str = ""

    def __str__(self) -> str:
        match self.kind:
            case "spread":
                return tr("the xᵢ are not all equal")
            case "squares":
                return tr("the xᵢ are not all zero")
            case "rank":
                return tr("XᵀX is invertible (rank X = d + 1)")
            case "invertible":
                return tr("{matrix} is invertible", matrix=f"${self.formula}$")
            case "definite":
                return tr("{matrix} is positive definite", matrix=f"${self.formula}$")
            case "positive":
                return f"${self.formula} > 0$"
        return rf"${self.formula} \neq 0$"


class Prover(Expander):
    def __init__(self, hypotheses: Sequence[Node], sizes: dict[str, int] | None = None) -> None:
        super().__init__(Budget(WORK), sizes)
        self.values: dict[str, Poly] = {}
        self.zeros: list[Poly] = []
        self.cancelled: list[Condition] = []
        self.named = {kind: self.entries(parse(text))[0] for kind, text in NAMED_DIVISORS.items()}
        for hypothesis in hypotheses:
            self.assume(hypothesis)

    def assume(self, equation: Node) -> None:
        """A hypothesis solved for a number is substituted; any other is a known zero."""
        left, right = equation.args[0].meaning, equation.args[1]
        if left.op == Op.SYMBOL and left.shape == SCALAR:
            name, value = self.factor(left, ONLY, ONLY)[0], self.entries(right)[0]
            if not (name in self.values or free_indices(value) or self.depends(value, name)):
                self.values[name] = value
                return
        self.zeros += self.entries(equation)

    def settled(self, poly: Poly) -> Poly:
        """The numerator after the substitutions, which come after every derivative is taken."""
        poly = self.cleared(poly)
        for _ in self.values:
            for name, value in self.values.items():
                poly = self.cleared(self.replace(poly, name, value, scalar(1)))
        return poly

    def vanish(self, goals: list[Poly], also: Sequence[Poly] = ()) -> bool:
        goals = [poly for goal in goals if (poly := self.settled(goal))]
        if not goals:
            return True
        zeros = [self.settled(zero) for zero in (*self.zeros, *self.relations, *also)]
        return all(follows(self, goal, zeros) for goal in goals)

    def holds(self, equation: Node) -> bool:
        return self.vanish(self.entries(equation))

    def equivalent(self, first: Node, second: Node) -> bool:
        before, after = self.entries(first), self.entries(second)
        if len(before) == len(after) and all(map(self.proportional, before, after)):
            return True
        self.cancelled.clear()
        return self.vanish(after, also=before) and self.vanish(before, also=after)

    def proportional(self, first: Poly, second: Poly) -> bool:
        """Whether one is the other times something that is not zero under the conditions."""
        first, second = self.settled(first), self.settled(second)
        if not first or not second:
            return first == second
        for divisor in self.reciprocals.values():
            if known := self.settled(divisor.poly):
                first, second = self.without(first, known), self.without(second, known)
        for top, bottom in ((first, second), (second, first)):
            if ratio := self.quotient(top, bottom):
                kinds = self.in_words(ratio)
                if kinds == [] or (kinds and _has_unknown(bottom)):
                    self.cancelled += kinds
                    return True
        return False

    def without(self, poly: Poly, factor: Poly) -> Poly:
        while not _is_unit(factor) and (smaller := self.quotient(poly, factor)):
            poly = smaller
        return poly

    def in_words(self, poly: Poly) -> list[Condition] | None:
        """The named conditions under which the polynomial is not zero, if they are enough."""
        found = []
        for kind, divisor in self.named.items():
            if divisor and (rest := self.without(poly, divisor)) != poly:
                poly = rest
                found.append(Condition(kind))
        return found if _is_never_zero(poly) else None

    def conditions(self) -> list[Condition]:
        found = list(self.cancelled)
        for poly, written in list(self.reciprocals.values()):
            if not self.settled(poly):
                raise Undecided(tr("The formula divides by zero."))
            words = self.in_words(self.cleared(poly))
            found += [Condition("nonzero", latex(written.bare))] if words is None else words
        for poly, written in list(self.inverses.values()):
            is_gram = poly == self.entries(parse("X^T X"))[0]
            found.append(
                Condition("rank") if is_gram else Condition("invertible", latex(written.bare))
            )
        return found


def merged(conditions: Sequence[Condition]) -> tuple[Condition, ...]:
    """Each condition once. If the xᵢ are not all equal, then they are not all zero."""
    implied = Condition("squares") if Condition("spread") in conditions else None
    return tuple(condition for condition in dict.fromkeys(conditions) if condition != implied)


def _is_unit(poly: Poly) -> bool:
    return len(poly) == 1 and not factors_in(poly)


def _is_never_zero(poly: Poly) -> bool:
    """A polynomial in the sizes whose coefficients have one sign."""
    return factors_in(poly) <= {("d", ())} and len({value > 0 for value in poly.values()}) == 1


def _has_unknown(poly: Poly) -> bool:
    return any(name.startswith("'") and not indices for name, indices in factors_in(poly))
