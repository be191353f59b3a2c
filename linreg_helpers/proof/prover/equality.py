"""Proves that an equation always holds, or that two equations say the same."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial, reduce

from ...language import tr
from ..conditions import Condition
from ..errors import Budget, Undecided
from ..expression.latex import latex, name_latex
from ..expression.meanings import PARAMETERS, has_moments, random_symbols
from ..expression.operations import Op
from ..expression.shapes import SCALAR
from ..expression.tree import Node, build, constant
from ..expression.variables import DESIGN, column
from .calculus import COVARIANCE, MEAN
from .consequences import follows
from .indices import Indices
from .inverses import ONLY, places
from .normal_form import Expander, Need
from .polynomial import (
    SYMMETRIC,
    Poly,
    clusters_in,
    factors_in,
    free_indices,
    lone_factor,
    monomial,
    scalar,
    size_of,
)
from .signs import NONNEGATIVE, OF_FACTS, POSITIVE, ROOT, signs_as_written

WORK = 150_000


class Prover(Expander):
    def __init__(self, claim: Sequence[Node], hypotheses: Sequence[Node], sizes: dict[str, int]):
        super().__init__(Budget(WORK), [*claim, *hypotheses], sizes)
        self.claim, self.hypotheses = claim, hypotheses
        self.random = random_symbols([*self.variables], hypotheses)
        self.zeros: list[Poly] = []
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
        plainer = [_multiplied_through(first), _multiplied_through(second)]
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
        for known in self.never_zero([first, second]):
            first, second = self.without(first, known), self.without(second, known)
        for top, bottom in ((first, second), (second, first)):
            if ratio := self.quotient(top, bottom):
                kinds = self.in_words(ratio)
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

    @cached_property
    def named_divisors(self) -> list[tuple[Condition, Poly]]:
        """Σrx² and Σr Σrx² − (Σrx)² for each column x, with positive weights r or without."""
        columns = [symbol for symbol in self.variables if symbol == column(symbol.value)]
        index, found = self.fresh("m"), []
        entries = {symbol: self.factor(symbol, (0, index), ONLY) for symbol in columns}
        weights = [[r] for r in entries.values() if self.of_factor(r) == POSITIVE]
        for symbol, entry in entries.items():
            name = name_latex(symbol.value)
            for weight in [[], *(r for r in weights if r != [entry])]:
                count, total, squares = (
                    self.closed(weight + [entry] * k, {index}) for k in (0, 1, 2)
                )
                spread = self.subtract(self.multiply(count, squares), self.power(total, 2))
                found.append((Condition("spread", name), spread))
                if 0 in self.of_factor(entry):
                    found.append((Condition("squares", name), squares))
        return found

    def in_words(self, poly: Poly) -> list[Condition] | None:
        """The named conditions under which the polynomial is not zero, if they are enough."""
        found = []
        for cluster in sorted(clusters_in(poly)) if len(poly) == 1 else ():
            if (root := lone_factor(monomial([cluster]))) and self.kind(root) == ROOT:
                rest = self.without(poly, monomial([cluster]))
                return self.in_words(self.multiply(rest, self.operand(root)))
        for condition, divisor in self.named_divisors:
            if (rest := self.without(poly, divisor)) != poly:
                poly = rest
                found.append(condition)
        return None if 0 in self.signs(poly) else found

    def conditions(self) -> list[Condition]:
        """All that the proof needs, but for what always holds."""
        found, seen = list(self.cancelled), []
        divisors: list[Poly] = []
        for need in list(self.needs):
            if need.kind == "invertible":
                found += self.for_an_inverse(need)
            elif (key := (need.kind, self.general(need.poly)[0])) not in seen:
                seen.append(key)
                found += self.for_a_number(need, divisors)
        fixed = [s for s in self.variables if s in self.fixed and s.value not in PARAMETERS]
        names = [name_latex(s.value) if s == column(s.value) else latex(s) for s in fixed]
        return [*found, Condition("fixed", ", ".join(names))] if names else found

    def for_a_number(self, need: Need, divisors: list[Poly]) -> list[Condition]:
        """`divisors` gathers the factors that have been said not to be zero."""
        signs = self.signs(need.poly) & signs_as_written(need.written)
        if need.kind != "nonnegative" and not self.settled(need.poly):
            raise Undecided(tr("The formula divides by zero."))
        if signs <= OF_FACTS[need.kind]:
            return []
        written = Condition(need.kind, latex(need.written.bare))
        if need.kind == "nonnegative":
            return [written]
        words = self.in_words(top := self.cleared(need.poly))
        if words is not None and (need.kind == "nonzero" or signs <= NONNEGATIVE):
            return words
        factors = [self.general(part)[0] for part in self.monic_factors(top)[1]]
        is_new = any(part not in divisors and 0 in self.signs(part) for part in factors)
        divisors += factors
        return [written] if is_new or need.kind == "positive" else []

    def for_an_inverse(self, need: Need) -> list[Condition]:
        row, across = next(places(need.written.shape))
        is_whole = len(need.written.shape[0]) == 1
        if is_whole and self.is_definite(need.poly, row[1], across[1]):
            return []
        if DESIGN in self.variables and is_whole and need.poly:
            [gram] = self.entries(build(Op.MUL, build(Op.TRANSPOSE, DESIGN), DESIGN))
            if (ratio := self.quotient(need.poly, gram)) and self.in_words(ratio) == []:
                return [Condition("rank")]
        return [Condition("invertible", latex(need.written.bare))]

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


def _multiplied_through(equation: Node) -> Node:
    """v = M⁻¹ c as M v = c."""
    sides = [_matrix_factors(side) for side in equation.args]
    for first, *rest in sides:
        if rest and first.op == Op.POW and constant(first.args[1]) == -1:
            sides = [s[1:] if s[1:] and s[0] == first else [first.args[0], *s] for s in sides]
            return equation.with_args(*(reduce(partial(build, Op.MUL), side) for side in sides))
    return equation


def _matrix_factors(node: Node) -> list[Node]:
    node = node.meaning
    if node.op == Op.MUL and SCALAR not in (node.shape, *(arg.shape for arg in node.args)):
        return _matrix_factors(node.args[0]) + _matrix_factors(node.args[1])
    return [node]
