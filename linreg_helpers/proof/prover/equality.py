"""Proves that an equation always holds, or that two equations say the same."""

from collections.abc import Iterator, Sequence

from ...formula.meanings import has_moments
from ...formula.operation_table import Op
from ...formula.shapes import ONE, SCALAR
from ...formula.tree import Node, build
from ..conditions import Condition
from .as_written import multiplied_through, signs_as_written
from .calculus import names_in, substituted
from .clusters import Index, Kind
from .consequences import follows
from .expectation import is_moment
from .indices import Indices
from .laws import lowered, relations_in
from .normal_form import Expander
from .polynomials import Poly, aligned, atom, monomial, product, reindexed, scalar
from .quotients import division_by_zero, monic_factors, numerator, quotient, without
from .signs import signs, signs_of_cluster, signs_of_factor
from .stand_ins import ROOT, new_workspace, newest, operand_of, outermost, workspace
from .wording import Wording


def prove(
    claim: Sequence[Node], hypotheses: Sequence[Node], sizes: dict[str, int]
) -> list[Condition] | None:
    """The conditions of a proof, if one is found. The claim is one equation, or two equivalent."""
    with new_workspace():
        prover = Prover(claim, hypotheses, sizes)
        is_proved = prover.holds(*claim) if len(claim) == 1 else prover.equivalent(*claim)
        return prover.conditions() if is_proved else None


def is_contradictory(
    claim: Sequence[Node], hypotheses: Sequence[Node], sizes: dict[str, int]
) -> bool:
    """Whether the hypotheses are seen to rule each other out, or what the claim needs."""
    with new_workspace():
        prover = Prover(claim, hypotheses, sizes)
        for line in claim:
            prover.expander.entries(line)  # for its needs
        return prover.has_impossible_sign(hypotheses) or prover.has_impossible_zero()


class Prover:
    def __init__(self, claim: Sequence[Node], hypotheses: Sequence[Node], sizes: dict[str, int]):
        self.expander = Expander(claim, hypotheses, sizes)
        self.wording = Wording(self.expander)
        self.zeros: list[Poly] = []  # by hypothesis
        self.cancelled: list[Condition] = []
        # The model comes first, since an expectation must know what depends on the noise.
        for line in sorted(hypotheses, key=lambda h: h.nodes if has_moments([h]) else 0):
            self.expander.indices = Indices(sizes, for_every=True)
            self.assume(line)
        self.expander.indices = Indices(sizes)

    def assume(self, line: Node) -> None:
        if line.args[0].shape != line.args[1].shape:
            self.zeros += self.expander.entries(line)
            return
        for left, right in zip(*map(self.expander.entries, line.args), strict=True):
            left, right = substituted(left), substituted(right)
            if not (_defines(left, right) or _defines(right, left)):
                self.zeros.append(left - right)

    def holds(self, equation: Node) -> bool:
        return self.vanish(self.expander.entries(equation))

    def vanish(self, goals: list[Poly], also: Sequence[Poly] = ()) -> bool:
        goals = [poly for goal in goals if (poly := _settled(goal))]
        zeros = self.known_zeros(goals, also) if goals else []
        return all(self.follows(goal, zeros) for goal in goals)

    def follows(self, goal: Poly, zeros: list[Poly]) -> bool:
        """λ vᵀw = 0 gives vᵀw = 0, so the goal is also tried times each letter that is not zero."""
        if follows(goal, zeros):
            return True
        symbols = workspace().symbols
        letters = {f for zero in zeros for f in zero.factors if f[0] in symbols and not f[1]}
        scales = (atom(*letter) for letter in sorted(letters) if 0 not in signs_of_factor(letter))
        return any(follows(goal * scale, zeros) for scale in scales)

    def known_zeros(self, goals: list[Poly], also: Sequence[Poly] = ()) -> list[Poly]:
        zeros: list[Poly] = []
        for zero in map(_settled, [*self.zeros, *workspace().relations, *also]):
            if zero and zero not in zeros and -zero not in zeros:
                zeros.append(zero)
        return zeros + relations_in([*goals, *zeros])

    def equivalent(self, first: Node, second: Node) -> bool:
        # To multiply an equation by an inverse, M M⁻¹ = I is all it takes.
        self.expander.most_cofactors = 2
        is_turned = first.shape == second.shape[::-1] != second.shape

        def entries(line: Node) -> list[Poly]:
            """Of two equations that are each other's transpose, the row is stood up."""
            is_row = is_turned and line.shape[0] == ONE
            return self.expander.entries(build(Op.TRANSPOSE, line) if is_row else line)

        before, after = entries(first), entries(second)
        if self.are_multiples(before, after):
            return True
        plainer = [multiplied_through(first), multiplied_through(second)]
        if plainer != [first, second] and self.are_multiples(*map(entries, plainer)):
            return True
        return self.vanish(after, also=before) and self.vanish(before, also=after)

    def are_multiples(self, first: list[Poly], second: list[Poly]) -> bool:
        if len(first) == len(second) and all(map(self.proportional, first, second)):
            return True
        self.cancelled.clear()
        return False

    def proportional(self, first: Poly, second: Poly) -> bool:
        """Whether one is the other times something that is not zero under the conditions."""
        first, second = _settled(first), _settled(second)
        if not first or not second:
            return first == second
        both = Poly(first | second)
        known = list(self.never_zero(both))
        roots = [
            atom(*root)
            for name in newest(ROOT)
            for root in outermost(both, name)
            if without(operand_of(root), *known).is_unit
        ]
        # A root under the line has been moved above it, which hides it as a common factor.
        scales = [scalar(1), *roots, product(roots)] if roots else [scalar(1)]
        return any(
            self.differ_by_a_factor(
                without(lowered(first * scale), *known), without(second, *known)
            )
            for scale in scales
        )

    def differ_by_a_factor(self, first: Poly, second: Poly) -> bool:
        for top, bottom in ((first, second), (second, first)):
            if ratio := quotient(top, bottom):
                kinds = self.wording.in_words(ratio)
                if kinds == [] or (kinds and _has_unknown(bottom)):
                    self.cancelled += kinds
                    return True
        return False

    def divisors(self) -> Iterator[Poly]:
        """What the conditions say is not zero."""
        needs = self.expander.needs
        return (_settled(need.poly) for need in needs if need.kind in ("nonzero", "positive"))

    def never_zero(self, poly: Poly) -> Iterator[Poly]:
        """The factors of every divisor, and the polynomial's variables that are never zero."""
        for divisor in filter(None, self.divisors()):
            yield from monic_factors(divisor)[1]
        for cluster in sorted(poly.clusters):
            if 0 not in signs_of_cluster(cluster):
                yield monomial([cluster])

    def conditions(self) -> list[Condition]:
        if not all(self.divisors()):
            raise division_by_zero()
        return [*self.cancelled, *self.wording.conditions()]

    def has_impossible_sign(self, hypotheses: Sequence[Node]) -> bool:
        """Whether the two sides of a hypothesis have no sign in common."""
        for name, (_, value) in workspace().values.items():
            if not signs_of_factor((name, ())) & signs(substituted(value)):
                return True
        expand = self.expander.only_entry
        for line in (line for line in hypotheses if line.shape == SCALAR and not line.free):
            left, right = (signs_as_written(side) & signs(expand(side, {})) for side in line.args)
            if not left & right:
                return True
        return False

    def has_impossible_zero(self) -> bool:
        """Whether the hypotheses make zero of what cannot be: 1, m or a divisor."""
        goals = [scalar(1), scalar(1, m_power=1), *self.divisors()]
        zeros = self.known_zeros([])
        zeros += [
            reindexed(z, {i: Index(i.size, Kind.EVERY) for i in z.free_indices}) for z in zeros
        ]
        terms = [term for zero in zeros for term in zero]
        return any(0 not in signs(zero) for zero in zeros) or any(
            follows(goal, zeros, terms) for goal in goals
        )


def _defines(left: Poly, right: Poly) -> bool:
    """A hypothesis solved for a symbol, or for its mean or covariance, is substituted."""
    name, slots = left.lone_factor or ("", ())
    is_variable = name in workspace().symbols or is_moment(name)
    is_general = len(slots) == len(left.free_indices) and right.free_indices <= {*slots}
    if is_variable and is_general and name not in names_in(right):
        workspace().values[name] = slots, right
        return True
    return False


def _settled(poly: Poly) -> Poly:
    """The numerator after the substitutions, which come after every derivative is taken."""
    return aligned(lowered(numerator(lowered(substituted(numerator(poly))))))


def _has_unknown(poly: Poly) -> bool:
    return any(name in workspace().symbols and not indices for name, indices in poly.factors)
