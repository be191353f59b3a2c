"""Which signs a polynomial can have, as a set of −1, 0 and 1."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce

from .clusters import DELTA, Cluster, Factor, Index, indices_in, opened, renamed, summed_in
from .polynomials import SIZE, Poly, closed, monomial, scalar
from .quotients import factored, numerator
from .stand_ins import EXP, LOG, RECIPROCAL, ROOT, kind_of, workspace
from .work import spend

Signs = frozenset[int]
NEGATIVE, ZERO, POSITIVE = Signs({-1}), Signs({0}), Signs({1})
NONNEGATIVE, ANY = ZERO | POSITIVE, NEGATIVE | ZERO | POSITIVE
OF_FACTS = {
    "positive": POSITIVE,
    "negative": NEGATIVE,
    "nonnegative": NONNEGATIVE,
    "nonpositive": NEGATIVE | ZERO,
    "nonzero": NEGATIVE | POSITIVE,
}
PI, PLACE = "pi", "place"  # the factors π, and i as a number


def times(*factors: Signs) -> Signs:
    return reduce(lambda s, t: Signs(p * q for p in s for q in t), factors, POSITIVE)


def plus(first: Signs, second: Signs) -> Signs:
    pairs = [(p, q) for p in first for q in second]
    return ANY if any(p * q < 0 for p, q in pairs) else Signs(p or q for p, q in pairs)


def _raised(base: Signs, exponent: int) -> Signs:
    return Signs(sign**exponent for sign in base)


def signs(poly: Poly) -> Signs:
    """From its terms, or else from its factors."""
    if (found := _by_terms(poly)) != ANY:
        return found
    if not numerator(poly):
        return ZERO
    unit, above, below = factored(poly)
    counts = Counter(frozenset(part.items()) for part in above)
    tops = (_raised(_of_irreducible(Poly(top)), count) for top, count in counts.items())
    return times(_by_terms(unit), *tops, *(_of_irreducible(part) - ZERO for part in below))


def _of_irreducible(poly: Poly) -> Signs:
    return _with_spreads(poly) & times(_with_spreads(-poly), NEGATIVE)


def _with_spreads(poly: Poly) -> Signs:
    """Cauchy–Schwarz: Σr Σrf² − (Σrf)² is never negative, so it may be taken away."""
    rest = poly
    for (clusters, power), value in poly.items():
        sums = [c for c, count in Counter(clusters).items() if count == 2 and _is_one_sum(c)]
        if value < 0 and sums:
            others = monomial((c for c in clusters if c != sums[0]), -value, power)
            if _by_terms(others) <= NONNEGATIVE:
                rest -= others * _spread(sums[0])
    return _by_terms(poly) if rest is poly else plus(_by_terms(rest), NONNEGATIVE)


def _is_one_sum(cluster: Cluster) -> bool:
    return len(indices_in(cluster)) == len(summed_in(cluster)) == 1


def _spread(total: Cluster) -> Poly:
    """Σr Σrf² − (Σrf)² for the sum Σrf, where r is its positive factors, if not all."""
    factors, summed = opened([total])
    varying = [factor for factor in factors if signs_of_factor(factor) != POSITIVE] or factors
    weights = [factor for factor in factors if factor not in varying]
    return closed(weights, summed) * closed(factors + varying, summed) - monomial([total, total])


def _by_terms(poly: Poly) -> Signs:
    spend(len(poly))
    found = ZERO
    for (clusters, _), value in poly.items():
        parts = (_raised(signs_of_cluster(c), count) for c, count in Counter(clusters).items())
        found = plus(found, times(POSITIVE if value > 0 else NEGATIVE, *parts))
    return found


def signs_of_cluster(cluster: Iterable[Factor]) -> Signs:
    counts = Counter(cluster)
    term = times(*(_raised(signs_of_factor(factor), count) for factor, count in counts.items()))
    return plus(term, term) if summed_in(counts) else term


def signs_of_factor(factor: Factor) -> Signs:
    name, kind, known = factor[0], kind_of(factor), workspace()
    if name in known.symbols:
        return ANY.intersection(*(OF_FACTS.get(fact, ANY) for fact in known.symbols[name].facts))
    if kind == RECIPROCAL:
        return signs(known.stand_ins[name].operand) - ZERO
    if kind == ROOT:
        return _raised(signs(known.stand_ins[name].operand), 2)
    if kind == LOG:  # of a prime, or of anything
        return POSITIVE if [*known.stand_ins[name].operand] == [((), 0)] else ANY
    if kind == EXP or name in (PI, PLACE) or name.startswith(SIZE):
        return POSITIVE
    return NONNEGATIVE if name == DELTA else ANY


def is_definite(entry: Poly, row: Index, column: Index) -> bool:
    """Whether a matrix is a positive diagonal plus matrices such as XᵀX."""
    found = ZERO
    for (clusters, power), value in entry.items():
        factors = opened(clusters)[0]
        ends = [factor for factor in factors if {row, column} & {*factor[1]}]
        is_diagonal = (DELTA, tuple(sorted((row, column)))) in ends
        is_gram = len(ends) == 2 and any(
            column not in p[1] and renamed(p, {row: column}) == q for p, q in (ends, ends[::-1])
        )
        if not (is_diagonal or is_gram):
            return False
        rest = [f for f in factors if not (f in ends and (is_gram or f[0] == DELTA))]
        weight = times(_by_terms(scalar(value, power)), signs_of_cluster(rest))
        found = plus(found, times(weight, NONNEGATIVE) if is_gram else plus(weight, weight))
    return found == POSITIVE
