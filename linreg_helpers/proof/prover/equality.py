"""Proves that an equation always holds, or that two equations say the same."""

from collections.abc import Iterator, Sequence
from functools import reduce

from ...language import tr
from ..conditions import Condition
from ..expression.meanings import has_moments, random_symbols
from ..expression.shapes import SCALAR
from ..expression.tree import Node
from ..faults import Budget, Undecided
from .calculus import COVARIANCE, MEAN
from .consequences import follows
from .factors import multiplied_through
from .indices import Indices
from .normal_form import Expander
from .signs import ROOT, signs_as_written
from .sum_polynomials import (
    SYMMETRIC,
    Poly,
    clusters_in,
    factors_in,
    free_indices,
    is_unit,
    lone_factor,
    monomial,
    scalar,
    size_of,
)
from .wording import Wording

WORK = 150_000


class Prover(Expander):
    def __init__(self, claim: Sequence[Node], hypotheses: Sequence[Node], sizes: dict[str, int]):
        super().__init__(Budget(WORK), [*claim, *hypotheses], sizes)
        self.claim, self.hypotheses = claim, hypotheses
        self.random = random_symbols([*self.variables], hypotheses)
        self.zeros: list[Poly] = []
        self.wording = Wording(self)
        self.cancelled: list[Condition] = []

    def proves(self) -> bool:
        self.assume()
        return self.holds(*self.claim) if len(self.claim) == 1 else self.equivalent(*self.claim)

    def assume(self) -> None:
        """The model comes first, since an expectation must know what depends on the noise."""
        for line in sorted(self.hypotheses, key=lambda h: h.nodes if has_moments([h]) else 0):
            self.indices = Indices(self.sizes, for_every=True)
            if line.args[0].shape != line.args[1].shape:
                self.zeros += self.entries(line)
                continue
            for left, right in zip(*map(self.entries, line.args), strict=True):
                left, right = self.substituted(left), self.substituted(right)
                if not (self.defines(left, right) or self.defines(right, left)):
                    self.zeros.append(self.subtract(left, right))
        self.indices = Indices(self.sizes)

    def defines(self, left: Poly, right: Poly) -> bool:
        """A hypothesis solved for a symbol, or for its mean or covariance, is substituted."""
        name, slots = lone_factor(left) or ("", ())
        is_variable = name in self.symbols or name.lstrip(SYMMETRIC).startswith((MEAN, COVARIANCE))
        is_general = len(slots) == len(free_indices(left)) and free_indices(right) <= {*slots}
        if is_variable and is_general and name not in self.names_in(right):
            self.values[name] = slots, right
            return True
        return False

    def settled(self, poly: Poly) -> Poly:
        """The numerator after the substitutions, which come after every derivative is taken."""
        poly = self.cleared(self.lowered(self.substituted(self.cleared(poly))))
        return self.aligned(self.lowered(poly))

    def known_zeros(self, goals: list[Poly], also: Sequence[Poly] = ()) -> list[Poly]:
        zeros: list[Poly] = []
        for zero in map(self.settled, [*self.zeros, *self.relations, *also]):
            if zero and zero not in zeros and self.subtract({}, zero) not in zeros:
                zeros.append(zero)
        return zeros + self.relations_in([*goals, *zeros])

    def vanish(self, goals: list[Poly], also: Sequence[Poly] = ()) -> bool:
        goals = [poly for goal in goals if (poly := self.settled(goal))]
        zeros = self.known_zeros(goals, also) if goals else []
        return all(follows(self, goal, zeros) for goal in goals)

    def holds(self, equation: Node) -> bool:
        return self.vanish(self.entries(equation))

    def equivalent(self, first: Node, second: Node) -> bool:
        self.most_cofactors = 2  # to multiply an equation by an inverse, M M⁻¹ = I is all it takes
        before, after = self.entries(first), self.entries(second)
        if self.are_multiples(before, after):
            return True
        plainer = [multiplied_through(first), multiplied_through(second)]
        if plainer != [first, second] and self.are_multiples(*map(self.entries, plainer)):
            return True
        return self.vanish(after, also=before) and self.vanish(before, also=after)

    def are_multiples(self, first: list[Poly], second: list[Poly]) -> bool:
        if len(first) == len(second) and all(map(self.proportional, first, second)):
            return True
        self.cancelled.clear()
        return False

    def proportional(self, first: Poly, second: Poly) -> bool:
        """Whether one is the other times something that is not zero under the conditions."""
        first, second = self.settled(first), self.settled(second)
        if not first or not second:
            return first == second
        known = list(self.never_zero([first, second]))
        roots = [
            monomial([(root,)])
            for name in self.newest(ROOT)
            for root in self.outermost(first | second, name)
            if is_unit(reduce(self.without, known, self.operand(root)))
        ]
        # A root under the line has been moved above it, which hides it as a common factor.
        scales = [scalar(1), *roots, self.product(roots)] if roots else [scalar(1)]
        return any(
            self.differ_by_a_factor(self.lowered(self.multiply(first, scale)), second, known)
            for scale in scales
        )

    def differ_by_a_factor(self, first: Poly, second: Poly, known: list[Poly]) -> bool:
        first, second = (reduce(self.without, known, poly) for poly in (first, second))
        for top, bottom in ((first, second), (second, first)):
            if ratio := self.quotient(top, bottom):
                kinds = self.wording.in_words(ratio)
                if kinds == [] or (kinds and self.has_unknown(bottom)):
                    self.cancelled += kinds
                    return True
        return False

    def never_zero(self, polys: list[Poly]) -> Iterator[Poly]:
        """The factors of every divisor, and the variables that are never zero."""
        for need in list(self.needs):
            if need.kind in ("nonzero", "positive") and (divisor := self.settled(need.poly)):
                yield from self.monic_factors(divisor)[1]
        for cluster in sorted(set().union(*map(clusters_in, polys))):
            if 0 not in self.of_cluster(cluster):
                yield monomial([cluster])

    def has_unknown(self, poly: Poly) -> bool:
        return any(name in self.symbols and not indices for name, indices in factors_in(poly))

    def conditions(self) -> list[Condition]:
        for need in self.needs:
            if need.kind in ("nonzero", "positive") and not self.settled(need.poly):
                raise Undecided(tr("The formula divides by zero."))
        return [*self.cancelled, *self.wording.conditions()]

    def is_contradictory(self) -> bool:
        """Whether the hypotheses are seen to rule each other out, or what the claim needs."""
        self.assume()
        for line in self.claim:
            self.entries(line)
        for name, (_, value) in self.values.items():
            if not self.of_factor((name, ())) & self.signs(self.substituted(value)):
                return True
        for line in (line for line in self.hypotheses if line.shape == SCALAR and not line.free):
            left, right = (signs_as_written(s) & self.signs(self.number(s, {})) for s in line.args)
            if not left & right:
                return True
        needed = [self.settled(n.poly) for n in self.needs if n.kind in ("nonzero", "positive")]
        zeros = self.known_zeros([])
        zeros += [
            self.reindexed(z, {i: f"{size_of(i)}:?0" for i in free_indices(z)}) for z in zeros
        ]
        terms = [term for zero in zeros for term in zero]
        return any(0 not in self.signs(zero) for zero in zeros) or any(
            follows(self, goal, zeros, terms) for goal in [scalar(1), scalar(1, 1), *needed]
        )
