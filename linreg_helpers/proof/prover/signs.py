"""Which signs a polynomial can have, as a set of −1, 0 and 1."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce

from ..expression.operation_table import Op
from ..expression.tree import Node, constant
from ..faults import Budget
from .quotients import RECIPROCAL, Quotients
from .sum_polynomials import DELTA, SIZE, Cluster, Factor, Poly, monomial, renamed

Signs = frozenset[int]
ANY, POSITIVE, NONNEGATIVE = Signs({-1, 0, 1}), Signs({1}), Signs({0, 1})
OF_FACTS = {
    "positive": POSITIVE,
    "negative": Signs({-1}),
    "nonnegative": NONNEGATIVE,
    "nonpositive": Signs({-1, 0}),
    "nonzero": Signs({-1, 1}),
}
PI, PLACE, EXP, LOG, ROOT = "pi", "place", "exp", "log", "root"


def times(factors: Iterable[Signs]) -> Signs:
    return reduce(lambda s, t: Signs(p * q for p in s for q in t), factors, POSITIVE)


def plus(first: Signs, second: Signs) -> Signs:
    pairs = [(p, q) for p in first for q in second]
    return ANY if any(p * q < 0 for p, q in pairs) else Signs(p or q for p, q in pairs)


def signs_as_written(node: Node) -> Signs:
    """A sum of squares is plain to see in the tree, and hard to see once multiplied out."""
    node = node.meaning
    if node.op in (Op.NUMBER, Op.SIZE):
        return POSITIVE if node.value else Signs({0})
    if node.op in (Op.NORM, Op.VAR) or (node.op == Op.POW and constant(node.args[1]) in (2, 4)):
        return NONNEGATIVE
    if node.op == Op.SUM:
        return NONNEGATIVE if signs_as_written(node.args[0]) <= NONNEGATIVE else ANY
    if node.op == Op.ADD:
        return reduce(plus, map(signs_as_written, node.args))
    return times(map(signs_as_written, node.args)) if node.op in (Op.MUL, Op.DIV) else ANY


class Signed(Quotients):
    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.symbols: dict[str, Node] = {}  # the variable, with its facts, behind a factor's name

    def signs(self, poly: Poly) -> Signs:
        if (found := self.by_terms(poly)) != ANY:
            return found
        if not self.cleared(poly):
            return Signs({0})
        unit, above, below = self.factored(poly)
        tops = (
            self.raised(self.of_irreducible(dict(top)), count)
            for top, count in Counter(frozenset(part.items()) for part in above).items()
        )
        return times([self.by_terms(unit), *tops, *(self.of_irreducible(p) - {0} for p in below)])

    def of_irreducible(self, poly: Poly) -> Signs:
        negated = self.subtract({}, poly)
        return self.with_spreads(poly) & times([self.with_spreads(negated), Signs({-1})])

    def with_spreads(self, poly: Poly) -> Signs:
        """Cauchy–Schwarz: Σr Σrf² − (Σrf)² is never negative, so it may be taken away."""
        rest = poly
        for (clusters, power), value in poly.items():
            sums = [c for c, count in Counter(clusters).items() if count == 2 and _is_one_sum(c)]
            if value < 0 and sums:
                others = monomial((c for c in clusters if c != sums[0]), -value, power)
                if self.by_terms(others) <= NONNEGATIVE:
                    rest = self.subtract(rest, self.multiply(others, self.spread(sums[0])))
        return self.by_terms(poly) if rest is poly else plus(self.by_terms(rest), NONNEGATIVE)

    def spread(self, total: Cluster) -> Poly:
        """Σr Σrf² − (Σrf)² for the sum Σrf, where r is its positive factors, if not all."""
        factors, summed = self.opened([total])
        varying = [factor for factor in factors if self.of_factor(factor) != POSITIVE] or factors
        weights = [factor for factor in factors if factor not in varying]
        outer = self.multiply(self.closed(weights, summed), self.closed(factors + varying, summed))
        return self.subtract(outer, monomial([total, total]))

    def by_terms(self, poly: Poly) -> Signs:
        self.budget.spend(len(poly))
        found = Signs({0})
        for (clusters, _), value in poly.items():
            parts = (self.raised(self.of_cluster(c), k) for c, k in Counter(clusters).items())
            found = plus(found, times([Signs({1 if value > 0 else -1}), *parts]))
        return found

    def of_cluster(self, cluster: Iterable[Factor]) -> Signs:
        counts = Counter(cluster)
        term = times(self.raised(self.of_factor(factor), k) for factor, k in counts.items())
        is_sum = any("#" in index for _, indices in counts for index in indices)
        return plus(term, term) if is_sum else term

    def of_factor(self, factor: Factor) -> Signs:
        name, kind = factor[0], self.kind(factor)
        if name in self.symbols:
            return ANY.intersection(*(OF_FACTS.get(fact, ANY) for fact in self.symbols[name].facts))
        if kind == RECIPROCAL:
            return self.signs(self.stand_ins[name].operand) - {0}
        if kind == ROOT:
            return self.raised(self.signs(self.stand_ins[name].operand), 2)
        if kind == LOG:  # of a prime, or of anything
            return POSITIVE if [*self.stand_ins[name].operand] == [((), 0)] else ANY
        if kind == EXP or name in (PI, PLACE) or name.startswith(SIZE):
            return POSITIVE
        return NONNEGATIVE if name == DELTA else ANY

    @staticmethod
    def raised(signs: Signs, exponent: int) -> Signs:
        return Signs(sign**exponent for sign in signs)

    def is_definite(self, entry: Poly, row: str, column: str) -> bool:
        """Whether a matrix is a positive diagonal plus matrices such as XᵀX."""
        found = Signs({0})
        for (clusters, power), value in entry.items():
            factors = self.opened(clusters)[0]
            ends = [factor for factor in factors if {row, column} & {*factor[1]}]
            is_diagonal = (DELTA, tuple(sorted((row, column)))) in ends
            is_gram = len(ends) == 2 and any(
                column not in p[1] and renamed(p, {row: column}) == q for p, q in (ends, ends[::-1])
            )
            if not (is_diagonal or is_gram):
                return False
            rest = [
                f
                for f in factors
                if (f[0] != DELTA or f not in ends) and not (is_gram and f in ends)
            ]
            weight = times([self.by_terms(monomial([], value, power)), self.of_cluster(rest)])
            found = plus(found, times([weight, NONNEGATIVE]) if is_gram else plus(weight, weight))
        return found == POSITIVE


def _is_one_sum(cluster: Cluster) -> bool:
    indices = {index for _, inner in cluster for index in inner}
    return len(indices) == 1 and "#" in min(indices)
